import { cleanUp, runPicket, scrape, select, writeTemp } from "@picket/testkit";
import { apply, createNamespace, kubectl, labKube, onNode } from "@picket/testkit/cluster";
import { beforeAll, expect, test, vi } from "vitest";
import { budgetOf, installRemediator, REMEDIATION_TEMPLATE, remediations, serviceOf } from "../testing/draining.ts";
import {
  applyAndWait,
  applyProbe,
  get,
  install,
  METRICS_API,
  overlayOf,
  portForward,
  refusals,
  SLOW,
} from "../testing/installation.ts";
import { NAME_SERVER_SLICE, ON_FIRST_NODE } from "../testing/many-nodes.ts";
import { NodeLab, startController, startDetour } from "../testing/tainting.ts";
import { FAULT_FILE, USERS_SETTINGS } from "../upgrade/testing/sick-node.ts";

// Picket's services run on the first of six nodes. The tests build on each other, since the replay is of them all.

const NODES = [1, 2, 3, 4, 5, 6].map((number) => `lab-node-${number}`);
const SOON = { timeout: 180_000, interval: 1000 };
const ruleFor = (type) => ({
  enable: true,
  condition: { type },
  drain: true,
  remediationTemplate: REMEDIATION_TEMPLATE,
});
const RULES = {
  ...{ enable: true, maxTaintedNode: 6, taintAfter: "5s", releaseAfter: "10s" },
  customConditionToTaint: [ruleFor("DiskFault")],
  drain: { after: "20s", gap: "5s" },
};
let server;

const overlayWith = (...components) =>
  overlayOf("single", {
    ...USERS_SETTINGS,
    components: ["mesh", ...components],
    patches: [...USERS_SETTINGS.patches, ON_FIRST_NODE],
    files: { ...USERS_SETTINGS.files, "rules.yaml": JSON.stringify({ npc: RULES }) },
  });
const picket = async (...args) => (await runPicket([...args, "--server", server])).stdout;
const api = async (path) => (await fetch(`${server}/api/v1/${path}`)).json();
const cordoned = async () =>
  (await get("nodes")).items.filter(({ spec }) => spec.unschedulable).map(({ metadata }) => metadata.name);
const nodesOfPods = async (namespace, app) =>
  (await get("pods", "-n", namespace, "-l", `app=${app}`)).items.map(({ spec }) => spec.nodeName);
const timelineOf = async (node) => (await api(`node?name=${node}`)).timeline.items.toReversed();
const reasonsOf = async (node) => (await timelineOf(node)).map(({ reason }) => reason);
const actionOn = async (node) => (await api(`problems?node=${node}`)).problems.find(({ drain }) => drain)?.action;
const faults = async () =>
  (await api("faults")).faults.filter(({ kind }) => kind === "Drain").map(({ reason }) => reason);

async function fallSick(...nodes) {
  cleanUp(() => Promise.all(nodes.map((node) => onNode(node, "rm", "-f", FAULT_FILE))));
  await Promise.all(nodes.map((node) => onNode(node, "touch", FAULT_FILE)));
}

async function recover(...nodes) {
  await Promise.all(nodes.map((node) => onNode(node, "rm", FAULT_FILE)));
  await expect
    .poll(async () => (await api("problems")).problems.filter(({ type }) => type === "DiskFault"), SLOW)
    .toEqual([]);
  expect([await cordoned(), await remediations()]).toEqual([[], []]);
}

/** Web servers that start on one node, and that serve a while longer when they are told to end, as a careful team's do. */
async function deploy(namespace, name, node, replicas, { app = name, container = {} } = {}) {
  const web = {
    name: "web",
    image: "localhost/busybox:lab",
    command: ["sh", "-c", "trap exit TERM; cd /tmp; echo ok >index.html; httpd -p 8080; sleep 3600 & wait"],
    readinessProbe: { httpGet: { port: 8080 }, periodSeconds: 1, timeoutSeconds: 5 },
    lifecycle: { preStop: { sleep: { seconds: 5 } } },
    ...container,
  };
  const on = (operator, value) => ({
    matchExpressions: [{ key: "kubernetes.io/hostname", operator, values: [value] }],
  });
  const nodeAffinity = {
    preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, preference: on("In", node) }],
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [on("NotIn", NODES[0])] },
  };
  // Without a constraint of its own, the scheduler would spread the pods.
  const topologySpreadConstraints = [
    { maxSkew: 9, topologyKey: "kubernetes.io/os", whenUnsatisfiable: "ScheduleAnyway" },
  ];
  const labels = { app, name };
  const pod = { affinity: { nodeAffinity }, topologySpreadConstraints, containers: [web] };
  const spec = { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } };
  await apply({ apiVersion: "apps/v1", kind: "Deployment", metadata: { namespace, name }, spec });
  const running = async () =>
    (await get("pods", "-n", namespace, "-l", `name=${name}`)).items.map(
      (one) => `${one.spec.nodeName} ${one.status.phase}`,
    );
  await expect.poll(running, SOON).toEqual(Array(replicas).fill(`${node} Running`));
}

async function probe(namespace, name, target) {
  await applyProbe(namespace, name, [target], { interval: "1s", module: "http_2xx" });
  await expect.poll(() => picket("status", "-n", namespace), SOON).toContain("1 passing");
}

beforeAll(async () => {
  await apply(NAME_SERVER_SLICE);
  await installRemediator();
  await install(overlayWith("taints", "drains"));
  server = await portForward();
  await vi.waitFor(async () => expect((await api("node-states")).states).toHaveLength(6), SLOW);
});

test("a sick node's pods move while a probed Service with a budget never fails a probe", async () => {
  const sick = NODES[1];
  const namespace = await createNamespace();
  await deploy(namespace, "web", sick, 3);
  await apply(serviceOf(namespace, "web"), budgetOf(namespace, "web", 2));
  await kubectl(["-n", namespace, "rollout", "status", "deployment/web"]);
  await probe(namespace, "web", `http://web.${namespace}.svc.cluster.local:8080/`);
  const total = async (name) => select(await scrape(`${METRICS_API}/metrics`), name, { namespace })[0].value;
  const before = { runs: await total("picket_probe_runs_total"), failures: await total("picket_probe_failures_total") };

  await fallSick(sick);
  await expect.poll(remediations, SOON).toEqual([[sick, { strategy: "power" }]]);
  expect(await nodesOfPods(namespace, "web")).not.toContain(sick);
  const runs = (await total("picket_probe_runs_total")) - before.runs;
  console.log(`the Service was probed ${runs} times during the drain`);
  expect([runs > 20, await total("picket_probe_failures_total")]).toEqual([true, before.failures]);
  await expect
    .poll(() => picket("problems"), SOON)
    .toMatch(/lab-node-2 +DiskFault .*handed off to the Reboot.*Cordoned: 1/s);
  console.log(await picket("problems"));

  await recover(sick);
  const steps = [
    "DrainStarted",
    ...Array(3).fill("DrainEvicting"),
    "DrainFinished",
    "RemediationRequested",
    "DrainReleased",
  ];
  const isStep = (reason) => steps.includes(reason);
  await expect.poll(async () => (await reasonsOf(sick)).filter(isStep), SOON).toEqual(steps);
  const { items } = await get("events", "--field-selector", `involvedObject.name=${sick}`);
  expect(
    items
      .map(({ reason }) => reason)
      .filter(isStep)
      .sort(),
  ).toEqual(steps.toSorted());
  expect(await refusals()).toEqual([]);
}, 600_000);

test("a Service's only passing backend stays", async () => {
  const sick = NODES[2];
  const namespace = await createNamespace();
  const neverReady = { readinessProbe: { tcpSocket: { port: 1 } } };
  await Promise.all([
    deploy(namespace, "cart", sick, 1),
    deploy(namespace, "broken", NODES[3], 1, { app: "cart", container: neverReady }),
    deploy(namespace, "worker", sick, 1),
    apply(serviceOf(namespace, "cart")),
  ]);
  await fallSick(sick);
  await expect.poll(() => nodesOfPods(namespace, "worker"), SOON).not.toContain(sick);
  await expect.poll(() => actionOn(sick), SOON).toMatch(/blocked by \S+\/cart-\S+ \(it is the last passing backend/);
  expect([await nodesOfPods(namespace, "cart"), await remediations()]).toEqual([expect.arrayContaining([sick]), []]);

  await kubectl(["-n", namespace, "scale", "deployment/cart", "--replicas=2"]);
  await expect.poll(remediations, SOON).toHaveLength(1);
  await recover(sick);
});

test("a drain halts when a target that passed starts to fail, and its incident tells of the drain", async () => {
  const sick = NODES[4];
  const namespace = await createNamespace();
  // Clients know this server only by its node's address, so it cannot move without harm.
  await deploy(namespace, "legacy", sick, 1, { container: { ports: [{ containerPort: 8080, hostPort: 18_080 }] } });
  await deploy(namespace, "worker", sick, 8);
  await probe(namespace, "legacy", "http://10.244.0.15:18080/");
  await fallSick(sick);
  await expect.poll(faults, SOON).toEqual(["halted"]);
  expect(await actionOn(sick)).toContain(`as they did before it: ${namespace}/legacy`);
  const incident = async () => {
    const { incidents } = await api(`incidents?namespace=${namespace}`);
    return incidents[0] && picket("incidents", incidents[0].id);
  };
  await expect
    .poll(incident, SOON)
    .toMatch(/drain +lab-node-5: Cordoning.*Evicting.*drain +lab-node-5: The drain is halted/s);
  console.log(await incident());
  expect(await nodesOfPods(namespace, "worker")).toContain(sick);

  await kubectl(["-n", namespace, "delete", "probe", "legacy"]);
  await expect.poll(remediations, SOON).toHaveLength(1);
  await recover(sick);
});

test("a false alarm on every node drains none, until a person has reset the breaker", async () => {
  const starts = async () =>
    (await Promise.all(NODES.map(reasonsOf))).flat().filter((reason) => reason === "DrainStarted");
  const before = await starts();
  await fallSick(...NODES);
  for (const node of NODES)
    await expect.poll(() => actionOn(node), SOON).toContain("for a person to reset the breaker");
  expect([await cordoned(), await faults()]).toEqual([[], ["breaker_tripped"]]);
  await recover(...NODES);
  expect([await starts(), await faults()]).toEqual([before, ["breaker_tripped"]]);
  const { detail } = (await api("faults")).faults.find(({ kind }) => kind === "Drain");
  await kubectl(detail.split("kubectl ")[1].split(" "));
  await expect.poll(faults, SOON).toEqual([]);
});

test("a replay of that history predicts what happened", async () => {
  const config = `--config=${writeTemp("rules.yaml", JSON.stringify({ npc: RULES }))}`;
  console.log(await picket("replay", config));
  const { steps } = JSON.parse(await picket("replay", config, "-o", "json"));
  const TIMED = ["TaintAdded", "TaintRemoved", "DrainStarted", "DrainReleased"];
  const COMPARED = [...TIMED, "DrainFinished", "RemediationRequested"];
  const errors = [];
  for (const node of NODES) {
    const happened = await timelineOf(node);
    for (const reason of COMPARED) {
      const times = (all) => all.filter((one) => one.reason === reason).map(({ at }) => Date.parse(at));
      const real = times(happened);
      const predicted = times(steps.filter((step) => step.node === node));
      expect({ node, reason, count: predicted.length }).toEqual({ node, reason, count: real.length });
      if (TIMED.includes(reason)) errors.push(...real.map((atMs, index) => Math.abs(atMs - predicted[index])));
    }
  }
  console.log(`${errors.length} times were predicted, the worst within ${Math.round(Math.max(...errors))} ms`);
  expect(steps.filter(({ reason }) => reason === "DrainStarted").map(({ node }) => node)).toEqual([
    NODES[1],
    NODES[2],
    NODES[4],
  ]);
  expect(steps.map(({ reason }) => reason)).toContain("DrainBreakerTripped");
});

test("taking the components out gives a cordoned node back", async () => {
  const sick = NODES[5];
  await fallSick(sick);
  await expect.poll(remediations, SOON).toHaveLength(1);
  await kubectl(["delete", "clusterrolebinding", "picket-taints", "picket-drains", "picket-remediation"]);
  await kubectl(["-n", "picket", "delete", "rolebinding", "picket-drains"]);
  await expect.poll(faults, SOON).toContain("cannot_drain");
  await applyAndWait(overlayWith());
  await expect.poll(cordoned, SOON).toEqual([]);
  await kubectl(["delete", "reboots", "--all", "-n", "default"]);
});

test("a controller that is killed at each step converges", async () => {
  const sick = NODES[3];
  await kubectl(["-n", "picket", "scale", "deployment/picket-controller", "--replicas=0"]);
  const [lab, namespace] = await Promise.all([NodeLab.open(), createNamespace()]);
  cleanUp(() => kubectl(["delete", "--ignore-not-found", "configmap/picket-drain-ledger"]));
  await deploy(namespace, "web", sick, 2);
  await apply(serviceOf(namespace, "web"), budgetOf(namespace, "web", 1));
  const npc = { ...RULES, taintAfter: "0s", customConditionToTaint: [ruleFor("Sick")], drain: { after: "0s" } };
  const config = `--config=${writeTemp("rules.yaml", JSON.stringify({ npc }))}`;

  // Lives take turns to end at their first write and at their second. The write goes through, and is never answered.
  const killedAt = [];
  let life;
  const before = async (request) => {
    const [, what] = /^(?:POST|PATCH|DELETE) .*(drain-ledger|eviction|reboots|nodes)(?!.*dryRun)/.exec(request) ?? [];
    if (!what) return;
    life.writes++;
    if (life.writes !== life.lastWrite) return;
    const controller = await life.controller;
    killedAt.push(what);
    controller.kill("SIGKILL");
    await controller.exited;
    begin();
  };
  const detour = await startDetour(await labKube(), { before });
  const begin = () => {
    const controller = startController(config, `--kubeconfig=${detour.kubeconfig}`, "--lease-duration=3s");
    life = { writes: 0, lastWrite: 1 + (killedAt.length % 2), controller };
  };
  begin();

  await lab.setCondition(sick, "Sick", "True");
  await expect.poll(remediations, SLOW).toHaveLength(1);
  expect([await nodesOfPods(namespace, "web"), await cordoned()]).toEqual([expect.not.arrayContaining([sick]), [sick]]);
  await lab.setCondition(sick, "Sick", "False");
  await expect.poll(() => lab.messages(sick, "DrainReleased"), SLOW).toHaveLength(1);
  await expect.poll(async () => [await cordoned(), await remediations(), lab.taints(sick)], SOON).toEqual([[], [], []]);
  console.log(`killed ${killedAt.length} times, at: ${killedAt.join(", ")}`);
  expect(new Set(killedAt)).toEqual(new Set(["drain-ledger", "eviction", "reboots", "nodes"]));
  const counts = ["DrainStarted", "DrainEvicting", "DrainFinished", "RemediationRequested"].map(
    (reason) => lab.events(sick, reason).length,
  );
  expect(counts).toEqual([1, 2, 1, 1]);
}, 600_000);
