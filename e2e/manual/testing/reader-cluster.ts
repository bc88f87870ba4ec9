// What the reader of a task page has: a clone, Helm, a kubeconfig in the usual place, and nodes that can get the images.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { ROOT, tempDir } from "@picket/testkit";
import { kubectl, labDir, NODES, onNode } from "@picket/testkit/cluster";
import { parse } from "yaml";
import { toolPath } from "../../../scripts/tools.ts";
import { buildImages, importImages } from "../../testing/installation.ts";
import { startSecondCluster } from "../../testing/second-cluster.ts";
import { folderWith, type PageOptions } from "./runner.ts";

export const SPARE_NODE: string = NODES[2];
export const HUB_NAME = "hub.lab.test";

const { images } = parse(readFileSync(join(ROOT, "deploy/base/kustomization.yaml"), "utf8"));
const tagOf = (name: string): string => images.find((image) => image.name === name).newTag;
const NEXT_VERSION = "99.0.0";
export const NEXT_IMAGE = `localhost/picket:${NEXT_VERSION}`;

/** The names under which the chart asks for the lab's images, so that no page needs a flag for the lab's sake. */
const IMAGE_NAMES = [
  ["localhost/picket:lab", `localhost/picket:${tagOf("picket")}`, NEXT_IMAGE],
  ["localhost/nats:lab", `docker.io/library/nats:${tagOf("nats")}`],
];

async function nameImages(onOneNode: (...command: string[]) => Promise<string>): Promise<void> {
  for (const names of IMAGE_NAMES) await onOneNode("ctr", "-n", "k8s.io", "images", "tag", "--force", ...names);
}

/** The lab's kubeconfig, with `name` for its context, cluster and user. */
function kubeconfigOf(dir: string, name: string, address = {}) {
  const { clusters, users } = parse(readFileSync(join(dir, "kubeconfig"), "utf8"));
  return {
    apiVersion: "v1",
    kind: "Config",
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster: { ...clusters[0].cluster, ...address } }],
    users: [{ name, user: users[0].user }],
  };
}

/** The options that every page of one reader shares. */
export async function prepareReader(): Promise<PageOptions> {
  await importImages();
  for (const node of NODES) await nameImages((...command) => onNode(node, ...command));
  const home = tempDir({ ".kube/config": JSON.stringify(kubeconfigOf(labDir(), "hub")) });
  const path = [dirname(await toolPath("helm")), process.env.PATH].join(delimiter);
  return {
    dir: folderWith("deploy/chart"),
    env: { HOME: home, KUBECONFIG: join(home, ".kube/config"), PATH: path },
    replace: { REGISTRY: "localhost", HUB_NAME, "worker-3": SPARE_NODE },
    timeoutMs: 400_000,
  };
}

/** Starts an empty cluster of one node, and resolves with the options of a reader who also has it as the context `eu`. */
export async function withSecondCluster(reader: PageOptions): Promise<PageOptions> {
  const second = await startSecondCluster(HUB_NAME);
  for (const archive of await buildImages()) await second.importImage(archive);
  await nameImages(second.run);
  const overLink = { server: "https://10.250.0.2:6443", "tls-server-name": "localhost" };
  const file = join(tempDir(), "kubeconfig");
  writeFileSync(file, JSON.stringify(kubeconfigOf(join(labDir(), "second"), "eu", overLink)));
  return { ...reader, env: { ...reader.env, KUBECONFIG: [reader.env.KUBECONFIG, file].join(delimiter) } };
}

/** Makes the reader's clone that of a later release, whose image is `NEXT_IMAGE`. */
export function checkOutNextRelease({ dir }: PageOptions): void {
  for (const entry of readdirSync(join(dir, "deploy/chart"), { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = join(entry.parentPath, entry.name);
    const version = new RegExp(`(?<![\\d.])${tagOf("picket").replaceAll(".", "\\.")}(?![\\d.])`, "g");
    writeFileSync(file, readFileSync(file, "utf8").replace(version, NEXT_VERSION));
  }
}

/** A kubelet refreshes a pod's ConfigMaps and Secrets about once a minute, and also whenever the pod changes. */
export async function deliverFiles(): Promise<void> {
  await kubectl(["-n", "picket", "annotate", "pods", "--all", "--overwrite", `lab/refreshed=${Date.now()}`]);
}
