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
  cleanUp(() => kubectl(["delete", "namespace", name, "--ignore-not-found", "--wait=false"]));
  await kubectl(["wait", "--for=create", "--timeout=60s", "-n", name, "serviceaccount/default"]);
  return name;
}

/** The nodes of `npm run test:nodes`, in zone-a, zone-b and zone-c. The last one's kubelet signs its own certificate. */
export const NODES: readonly string[] = ["lab-node-1", "lab-node-2", "lab-node-3"];

/** Where pods and nodes reach a server that a test starts. It outlives every node. */
export const LAB_ADDRESS = "10.244.0.1";

/** Runs a command with a node's network, files and processes. Only /run, /var/lib and /var/log are the node's own. */
export function onNode(name: string, ...command: string[]): Promise<string> {
  return lab("on-node", name, ...command);
}

/** Boots a dead node, and resolves once it is Ready. */
export async function startNode(name: string): Promise<void> {
  await lab("start-node", name);
}

/** Ends a node at once, and tells nobody. Its disk is kept, and it is started again after the test. */
export async function killNode(name: string): Promise<void> {
  cleanUp(() => startNode(name));
  await lab("kill-node", name);
}

/** Until the test ends, claims that name no class get this one, or none. e2e/lab/cluster.d/storage.sh describes each. */
export async function useDefaultStorageClass(name: "zonal" | "network" | "none"): Promise<void> {
  const mark = (storageClass: string, isDefault: boolean): Promise<string> => {
    const annotation = `storageclass.kubernetes.io/is-default-class=${isDefault}`;
    return kubectl(["annotate", "--overwrite", "storageclass", storageClass, annotation]);
  };
  cleanUp(() => mark("local", true));
  await mark("local", false);
  if (name === "none") return;
  cleanUp(() => mark(name, false));
  await mark(name, true);
}
