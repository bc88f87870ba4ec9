import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanUp, ROOT, runPicket, startNats, startPicket, tempDir } from "@picket/testkit";
import { kubectl } from "@picket/testkit/cluster";
import { startReceiver } from "@picket/testkit/receivers";
import { beforeAll, expect, test, vi } from "vitest";
import { parseAllDocuments } from "yaml";
import { fakeNode } from "../services/node-agent/src/problems/testing/node.ts";
import { startAgent } from "./testing/agent.ts";
import { controllerKubeconfig, openNamespace, podTemplate } from "./testing/health-checks.ts";
import { applyProbe, get } from "./testing/installation.ts";
import { NodeLab, rulesFile, startController } from "./testing/tainting.ts";

// One night in one cluster: the tests of this file build on each other.

const PATIENT = { timeout: 120_000, interval: 500 };
const SERVE = "echo ok > /tmp/index.html; httpd -p 8080 -h /tmp";
const GREEDY = {
  command: ["dd", "if=/dev/zero", "of=/dev/null", "bs=200M", "count=1"],
  resources: { limits: { memory: "32Mi" } },
};

let nats;
let space;
let node;
let hook;
let flags;
const services = {};
const urls = {};

const api = async (path) => (await fetch(`${services["metrics-api"].url}/api/v1/${path}`)).json();
const picket = async (...args) => (await runPicket([...args, `--server=${services["metrics-api"].url}`])).stdout;
const told = (text) => hook.taken.filter(({ commonAnnotations }) => commonAnnotations.summary.includes(text));
const deployment = (name, options, replicas = 1) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name },
  spec: {
    replicas,
    strategy: { type: "Recreate" },
    selector: { matchLabels: { app: name } },
    template: podTemplate(name, options),
  },
});

/** What a test starts ends with it, so only the last test may restart anything. */
async function restart(...names) {
  for (const name of names) services[name]?.kill("SIGKILL");
  await Promise.all(names.map((name) => services[name]?.exited));
  await Promise.all(
    names.map(async (name) => Object.assign(services, { [name]: await startPicket([name, ...flags[name]]) })),
  );
  await Promise.all(names.map((name) => services[name].ready()));
}

async function expose(name, count = 1) {
  await space.apply({
    apiVersion: "v1",
    kind: "Service",
    metadata: { name },
    spec: { selector: { app: name }, ports: [{ port: 8080 }] },
  });
  urls[name] = `http://${(await get("service", name, "-n", space.namespace)).spec.clusterIP}:8080/`;
  const targets = Array.from({ length: count }, (_, index) => `${urls[name]}?n=${index}`);
  return () => applyProbe(space.namespace, name, targets, { interval: count > 1 ? "3s" : "1s" });
}

beforeAll(async () => {
  const lab = await NodeLab.open();
  nats = await startNats();
  space = await openNamespace();
  hook = await startReceiver();
  node = fakeNode();
  lab.restoreAfterwards("lab-node");
  cleanUp(() =>
    kubectl(["delete", "--ignore-not-found", "crd", "receivers.picket.dev", "maintenancewindows.picket.dev"]),
  );
  const shipped = parseAllDocuments(readFileSync(join(ROOT, "deploy/base/recorder.yaml"), "utf8")).map((one) =>
    one.toJS(),
  );
  const kubeconfig = await controllerKubeconfig(shipped.find(({ kind }) => kind === "ClusterRole").rules);
  const bus = `--nats=${nats.url}`;
  flags = {
    "metrics-api": [bus],
    recorder: [bus, `--kubeconfig=${kubeconfig}`],
    prober: [bus],
    operator: [bus, `--namespace=${space.namespace}`],
  };
  const names = ["web", "cart", "search", "login", "batch"];
  await Promise.all([
    restart(...Object.keys(flags)),
    startController(bus, `--config=${rulesFile(["KernelDeadlock:NoSchedule"], { maxTaintedNode: 1 }).path}`),
    startAgent(node, { args: [bus, "--node-name=lab-node", `--data-dir=${tempDir()}`] }),
    space.apply(...names.map((name) => deployment(name, name === "cart" ? { container: GREEDY } : { script: SERVE }))),
  ]);
  const probes = await Promise.all(names.map((name) => expose(name, name === "web" ? 200 : 1)));
  const receiver = {
    apiVersion: "picket.dev/v1alpha1",
    kind: "Receiver",
    metadata: { name: "on-call" },
    spec: { webhook: { url: hook.url } },
  };
  await vi.waitFor(() => space.apply(receiver), PATIENT);
  const isAnswering = async (name) =>
    expect((await fetch(urls[name], { signal: AbortSignal.timeout(1000) })).ok).toBe(true);
  await vi.waitFor(() => Promise.all(names.filter((name) => name !== "cart").map(isAnswering)), PATIENT);
  await Promise.all(probes.map((apply) => apply()));
  await vi.waitFor(async () => expect((await api("targets?limit=0")).counts.passing).toBe(203), PATIENT);
}, 180_000);

test("OOM kills, a rollout and a Service with no endpoints are each told with their cause, and a silenced one is not", async () => {
  expect(await picket("silence", "batch", "--for=1h")).toContain(
    `kubectl -n ${space.namespace} delete maintenancewindow`,
  );
  await expect
    .poll(() => space.kubectl("get", "maintenancewindows", "-o=wide"), PATIENT)
    .toMatch(/Active .*it covers 1 target/);
  await space.apply(
    deployment("search", { script: "true" }),
    deployment("login", { script: SERVE }, 0),
    deployment("batch", { script: SERVE }, 0),
  );

  const causes = () => hook.taken.map(({ commonLabels }) => `${commonLabels.cause} ${commonLabels.cause_name}`).sort();
  const expected = ["no_endpoints NS/login", "oom_kill NS/cart", "rollout NS/search"];
  await expect.poll(causes, PATIENT).toEqual(expected.map((text) => text.replace("NS", space.namespace)));
  expect(space.events("login", "TargetFailing")).toHaveLength(1);
  expect(space.events("batch", "TargetFailing")).toEqual([]);
  expect((await api("uptime?name=batch")).targets).toMatchObject([
    { downSeconds: 0, maintenanceSeconds: expect.toSatisfy((seconds) => seconds > 10) },
  ]);
  expect(await space.kubectl("get", "receivers", "-o=wide")).toMatch(/on-call +Ready .*it hears of the namespace/);
});

test("200 targets behind a sick node are told once and resolved once, through kills, and incidents outlive their pods", async () => {
  const [{ id: ofCart }] = (await api("incidents?search=cart")).incidents;
  await space.kubectl("delete", "probe/cart", "deployment/cart");
  node.log("INFO: task dockerd:77 blocked for more than 120 seconds.");
  await space.kubectl("exec", "deployment/web", "--", "rm", "/tmp/index.html");
  await expect
    .poll(async () => (await api("incidents?search=lab-node")).incidents, PATIENT)
    .toMatchObject([{ firstTarget: expect.stringContaining(urls.web) }]);
  await restart("recorder");
  await expect.poll(() => told("lab-node"), PATIENT).toHaveLength(1);
  expect(told("lab-node")[0].commonAnnotations).toMatchObject({
    summary: "200 targets fail: the node lab-node has KernelDeadlock",
    targets: expect.stringContaining(`${urls.web}?n=199 `),
  });
  const [{ id: ofNode }] = (await api("incidents?search=lab-node")).incidents;

  await restart("metrics-api");
  await nats.stop();
  await nats.start();
  await space.kubectl("scale", "deployment/login", "--replicas=1");
  await space.kubectl("exec", "deployment/web", "--", "sh", "-c", "echo ok > /tmp/index.html");
  await expect
    .poll(() => picket("why", "login"), PATIENT)
    .toContain("Picket's taint picket.dev/KernelDeadlock keeps it off lab-node");
  await expect.poll(() => told("lab-node").map(({ status }) => status), PATIENT).toEqual(["firing", "resolved"]);

  const read = () =>
    Promise.all([ofCart, ofNode].map(async (id) => ({ ...(await api(`incident?id=${id}`)), time: undefined })));
  const before = await read();
  expect(before).toMatchObject([
    {
      cause: { kind: "oom_kill" },
      findings: expect.arrayContaining([
        expect.objectContaining({ kind: "oom_kill", namespace: space.namespace, pod: expect.stringMatching(/^cart-/) }),
      ]),
    },
    { cause: { kind: "node", name: "lab-node" }, targetCount: 200, end: expect.any(String) },
  ]);
  await space.kubectl("delete", "probe/web", "deployment/web");
  await nats.stop();
  await nats.start();
  await restart(...Object.keys(flags));
  await expect.poll(read, PATIENT).toEqual(before);
  const { timeline } = await api("node?name=lab-node");
  expect(timeline.items.map(({ reason }) => reason)).toEqual(expect.arrayContaining(["TaintAdded", "TaskHung"]));
  expect(told("lab-node")).toHaveLength(2);
});
