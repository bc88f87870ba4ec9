// One installation goes through the task pages from its install to its uninstall, so the tests build on each other.
import { background, cleanUp, runPicket, startHttpTarget } from "@picket/testkit";
import { apply, createNamespace, kubectl, LAB_ADDRESS, onNode } from "@picket/testkit/cluster";
import { beforeAll, expect, test } from "vitest";
import { get, picketPods, SLOW } from "../testing/installation.ts";
import { NAME_SERVER_SLICE } from "../testing/many-nodes.ts";
import { LINK_ADDRESS } from "../testing/second-cluster.ts";
import { applyForNow, exposeServer } from "./testing/old-stack.ts";
import {
  checkOutNextRelease,
  deliverFiles,
  NEXT_IMAGE,
  prepareReader,
  SPARE_NODE,
  withSecondCluster,
} from "./testing/reader-cluster.ts";
import { runPage } from "./testing/runner.ts";

const TOKEN = "token-of-the-lab";
let reader;

const runningImages = async () =>
  new Set((await picketPods()).flatMap(({ spec }) => spec.containers.map(({ image }) => image)));

/** Leaves the cluster empty for the next file, also if a page has failed. */
async function removeEverything() {
  expect(await runPicket(["uninstall", "--delete-crds"])).toMatchObject({ code: 0 });
  const ofRelease = "app.kubernetes.io/managed-by=Helm,app.kubernetes.io/part-of=picket";
  await kubectl(["delete", "clusterroles,clusterrolebindings", "-l", ofRelease]);
  await kubectl(["delete", "--ignore-not-found", "namespace", "picket", "shop"]);
  await kubectl(["uncordon", SPARE_NODE]);
}

beforeAll(async () => {
  reader = await prepareReader();
  cleanUp(removeEverything);
  await apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } });
  // Until the drill, this keeps Picket's services off the node that the drill drains.
  await kubectl(["cordon", SPARE_NODE]);
});

test("install", () => runPage("docs/tasks/install.md", reader));

test("give a team access", async () => {
  const web = await startHttpTarget(undefined, LAB_ADDRESS);
  await exposeServer("shop", "web", 80, web.port);
  await runPage("docs/tasks/give-a-team-access.md", reader);
  expect(web.hits("/")).not.toEqual([]);
});

test("probe with a Secret", async () => {
  const answer = ({ headers }, response) =>
    response.writeHead(headers.authorization === `Bearer ${TOKEN}` ? 200 : 401).end();
  const api = await startHttpTarget(answer, LAB_ADDRESS);
  await exposeServer("shop", "api", 80, api.port);
  await runPage("docs/tasks/probe-with-a-secret.md", { ...reader, replace: { YOUR_TOKEN: TOKEN } });
  expect(api.hits("/orders")).not.toEqual([]);
});

test("find a bad network path", async () => {
  await applyForNow(JSON.stringify(NAME_SERVER_SLICE));
  const pods = "10.245.3.0/25";
  const mendPodRoute = () => onNode(SPARE_NODE, "ip", "route", "flush", "exact", pods);
  const breakPodRoute = () => onNode(SPARE_NODE, "ip", "route", "add", "blackhole", pods);
  cleanUp(mendPodRoute);
  await runPage("docs/tasks/find-a-bad-network-path.md", { ...reader, steps: { breakPodRoute, mendPodRoute } });
});

test("turn on taints and drains", async () => {
  const namespace = await createNamespace();
  const nodesOfWorkload = async () => (await get("pods", "-n", namespace)).items.map(({ spec }) => spec.nodeName);
  async function startWorkload() {
    await kubectl(["uncordon", SPARE_NODE]);
    await apply(`
{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: ${namespace}, name: worker}, spec: {
  selector: {matchLabels: {app: worker}}, template: {metadata: {labels: {app: worker}}, spec: {
    terminationGracePeriodSeconds: 0,
    containers: [{name: worker, image: "localhost/busybox:lab", command: [sleep, "3600"]}],
    affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: {
      matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [${SPARE_NODE}]}]}}]}}}}}}`);
    await expect.poll(nodesOfWorkload, SLOW).toEqual([SPARE_NODE]);
  }
  const expectPodsMoved = async () =>
    expect(await nodesOfWorkload()).toEqual([expect.not.stringContaining(SPARE_NODE)]);
  const steps = { startWorkload, deliverFiles, expectPodsMoved };
  await runPage("docs/tasks/turn-on-taints-and-drains.md", { ...reader, steps });
  const { spec } = await get("node", SPARE_NODE);
  expect([spec.taints, spec.unschedulable]).toEqual([undefined, undefined]);
});

test("federate", async () => {
  const options = await withSecondCluster(reader);
  // This is what a cloud does for a LoadBalancer.
  const loadBalancer = background(async () => {
    await kubectl(["-n", "picket", "wait", "--for=create", "--timeout=120s", "service/picket-hub"]);
    const status = JSON.stringify({ status: { loadBalancer: { ingress: [{ ip: LINK_ADDRESS }] } } });
    await kubectl(["-n", "picket", "patch", "service/picket-hub", "--subresource=status", "-p", status]);
  });
  await runPage("docs/tasks/federate.md", { ...options, steps: { deliverFiles } });
  await loadBalancer.stop();
  // The page renames the cluster and restarts NATS, so the stand-in has served.
  const storage = async () => (await runPicket(["doctor", "storage", `--kubeconfig=${process.env.KUBECONFIG}`])).stdout;
  await expect.poll(storage, SLOW).toMatch(/^ok +storage +NATS keeps its data on data-picket-nats-single-0/);
});

test("upgrade", async () => {
  checkOutNextRelease(reader);
  expect(await runningImages()).not.toContain(NEXT_IMAGE);
  await runPage("docs/tasks/upgrade.md", reader);
  await expect.poll(runningImages, SLOW).toEqual(new Set([NEXT_IMAGE, expect.stringContaining("nats:")]));
});

test("go to ha", async () => {
  await runPage("docs/tasks/go-to-ha.md", reader);
  const nodesOfServers = async () => (await picketPods("nats")).map(({ spec }) => spec.nodeName).sort();
  await expect.poll(nodesOfServers, SLOW).toEqual(["lab-node-1", "lab-node-2", "lab-node-3"]);
});

test("uninstall", () => runPage("docs/tasks/uninstall.md", reader));
