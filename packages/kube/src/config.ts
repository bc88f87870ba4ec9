import { spawn } from "node:child_process";
import { delimiter, dirname, resolve } from "node:path";
import type { KubeConfig, User } from "@kubernetes/client-node";
import { readCredential } from "@picket/documents/text";
import { describeError, UsageError } from "@picket/service/errors";

/** The flag's file, else those in `KUBECONFIG`, else the pod's service account. Never `~/.kube/config` unasked. */
export async function loadKubeConfig(
  kubeconfig: string | undefined,
  env: NodeJS.ProcessEnv,
  contextName?: string,
): Promise<KubeConfig | undefined> {
  const files = kubeconfig ? [kubeconfig] : (env.KUBECONFIG ?? "").split(delimiter).filter(Boolean);
  if (files.length === 0 && !env.KUBERNETES_SERVICE_HOST) return undefined;
  // The library is large, so it is loaded only once a cluster is wanted.
  const { KubeConfig } = await import("@kubernetes/client-node/dist/config.js");
  const config = new KubeConfig();
  if (files.length === 0) {
    if (contextName) throw new UsageError(`there is no kubeconfig that could have the context "${contextName}"`);
    config.loadFromCluster();
    return config;
  }
  for (const file of files) {
    const part = new KubeConfig();
    try {
      const text = await readCredential(file);
      // kubectl passes over a file with no settings, and the library fails on one.
      if (!/^[^#\n]*\w/m.test(text)) continue;
      part.loadFromString(text);
      part.makePathsAbsolute(dirname(file));
      config.users.push(...(await completeUsers(part.users, text, dirname(file))));
    } catch (error) {
      // Only the first line is shown, because a YAML error goes on to quote the file with its credentials.
      throw new UsageError(`cannot read the kubeconfig ${file}: ${describeError(error).split("\n")[0]}`);
    }
    // Names are looked up from the front, so the first file wins, as with kubectl.
    config.clusters.push(...part.clusters);
    config.contexts.push(...part.contexts);
    config.currentContext ||= part.currentContext;
  }
  if (contextName && !config.getContextObject(contextName)) {
    const known = config.contexts.map(({ name }) => name).join(", ") || "none";
    throw new UsageError(`${files.join(", ")} has no context "${contextName}"; it has ${known}`);
  }
  config.currentContext = contextName || config.currentContext;
  if (!config.getCurrentCluster()) {
    throw new UsageError(`${files.join(", ")} has no current context with a cluster; run "kubectl config use-context"`);
  }
  showPluginPrompts(config);
  return config;
}

/** A plugin may print a code to log in with, and wait. The library has no setting for that, and hides the text. */
function showPluginPrompts(config: KubeConfig): void {
  const execFn = (command: string, args: readonly string[], options: object): unknown => {
    const child = spawn(command, args, options);
    child.stderr.on("data", (text) => process.stderr.write(text));
    return child;
  };
  const { authenticators } = config as unknown as { authenticators: readonly object[] };
  for (const authenticator of authenticators) {
    if ("execFn" in authenticator && "tokenCache" in authenticator) Object.assign(authenticator, { execFn });
  }
}

/** Adds what kubectl does and the library does not: `tokenFile`, and the path and environment of an exec plugin. */
async function completeUsers(users: readonly User[], text: string, folder: string): Promise<User[]> {
  const yaml = text.includes("tokenFile") ? await import("js-yaml") : undefined;
  const written = yaml?.load(text) as { users?: { user?: { tokenFile?: string } }[] } | undefined;
  return users.map((user, index) => {
    const tokenFile = written?.users?.[index]?.user?.tokenFile;
    if (tokenFile) {
      // This provider reads the file again every minute, as it does for a pod's token.
      return { ...user, token: undefined, authProvider: { config: { tokenFile: resolve(folder, tokenFile) } } };
    }
    if (!user.exec?.command) return user;
    const { apiVersion, command, env } = user.exec;
    const info = JSON.stringify({ apiVersion, kind: "ExecCredential", spec: { interactive: false } });
    const exec = {
      ...user.exec,
      command: command.includes("/") ? resolve(folder, command) : command,
      env: [...(env ?? []), { name: "KUBERNETES_EXEC_INFO", value: info }],
    };
    return { ...user, exec };
  });
}

/**
 * Whether a server is the API server of the cluster that this pod runs in. It is never reached through a proxy from the
 * environment, though client-go would do so: proxy variables that are put into every pod seldom exempt its address.
 */
export function isOwnApiServer({ hostname }: URL, env: NodeJS.ProcessEnv): boolean {
  const isServiceName = /^kubernetes(?:\.default(?:\.svc(?:\..*)?)?)?$/.test(hostname);
  return isServiceName || hostname.replace(/[[\]]/g, "") === env.KUBERNETES_SERVICE_HOST;
}
