import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { Kube } from "@picket/kube";
import { cleanUp } from "./lifetime.ts";
import { ROOT } from "./picket.ts";

/** The test cluster's folder. Throws anywhere else, so that no test can touch someone's own cluster. */
export function labDir(): string {
  if (!process.env.LAB_DIR) throw new Error('cluster tests run under "npm run test:cluster"');
  return process.env.LAB_DIR;
}

function run(command: string, args: readonly string[], input?: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = execFile(command, args, { maxBuffer: 2 ** 26 }, (error, stdout) =>
      error ? reject(error) : resolve(stdout),
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Runs `e2e/lab/cluster VERB DIR ARGS...`. */
export function lab(verb: string, ...args: string[]): Promise<string> {
  return run(join(ROOT, "e2e/lab/cluster"), [verb, labDir(), ...args]);
}

export function kubectl(args: readonly string[], input?: string): Promise<string> {
  return run("kubectl", [`--kubeconfig=${join(labDir(), "kubeconfig")}`, ...args], input);
}

/** `kubectl apply` of YAML text or of objects. */
export function apply(...manifests: (string | object)[]): Promise<string> {
  const documents = manifests.map((manifest) => (typeof manifest === "string" ? manifest : JSON.stringify(manifest)));
  return kubectl(["apply", "-f", "-"], documents.map((document) => `---\n${document}\n`).join(""));
}

/** An administrator's client. */
export async function labKube(): Promise<Kube> {
  const kube = (await Kube.load(join(labDir(), "kubeconfig"), {})) as Kube;
  cleanUp(() => kube.close());
  return kube;
}

/** A namespace that is ready for pods, and is deleted after the test. */
export async function createNamespace(prefix = "test"): Promise<string> {
  const name = `${prefix}-${randomBytes(3).toString("hex")}`;
  await kubectl(["create", "namespace", name]);
  cleanUp(() => kubectl(["delete", "namespace", name, "--wait=false"]));
  await kubectl(["wait", "--for=create", "--timeout=60s", "-n", name, "serviceaccount/default"]);
  return name;
}
