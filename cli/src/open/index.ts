import { spawn } from "node:child_process";
import type { AccessJson } from "@picket/api";
import { untilAborted } from "@picket/service/tasks";
import { ClusterApiClient, type KubeconfigFlags, loadPersonsKube } from "../cluster-api-client.ts";
import type { Context } from "../context.ts";
import { describeNamespace } from "../source.ts";
import { servePage } from "./page-server.ts";

const BROWSER_OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

export interface OpenFlags extends KubeconfigFlags {
  readonly namespace?: string;
  readonly allNamespaces?: boolean;
  readonly port?: number;
  readonly browser: boolean;
}

export async function openPage(flags: OpenFlags, context: Context, webFolder: URL): Promise<void> {
  const { signal, stdout, stderr } = context;
  const kube = await loadPersonsKube(flags, context);
  try {
    const chosen = flags.allNamespaces ? undefined : flags.namespace || kube.namespace;
    const access = await new ClusterApiClient(kube, chosen, signal).get<AccessJson>("access");
    // The whole page is never limited to a namespace, so for its readers -n only says where to begin.
    const client = new ClusterApiClient(kube, access.everything ? undefined : chosen, signal);
    const startsInNamespace = access.everything && chosen !== undefined && chosen === flags.namespace;
    const view = startsInNamespace ? `#/targets?${new URLSearchParams({ namespace: chosen })}` : "";
    const viewer = { ...access, context: kube.contextName };
    const server = await servePage({ client, viewer, webFolder, port: flags.port ?? 0 });
    stderr.write(`Showing ${describeNamespace(client.namespace)} of ${client.cluster}. Ctrl-C stops.\n`);
    stdout.write(`${server.url}${view}\n`);
    if (flags.browser && stdout.isTTY) startBrowser(server.oneTimeUrl + view, context);
    await untilAborted(signal);
    await server.close();
  } finally {
    kube.close();
  }
}

/** If there is none to start, the address that was printed will do. */
function startBrowser(url: string, { env }: Context): void {
  const opener = BROWSER_OPENERS[process.platform] ?? "xdg-open";
  spawn(opener, [url], { env, stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
