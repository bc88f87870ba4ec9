import { expect, test, vi } from "vitest";
import { DrainWorld, makePod, TEMPLATE } from "../testing/drain-world.ts";
import { claimsOf } from "./pods.ts";

const WEB = "http://web.shop.svc/";
const backend = (name, node, more = {}) => makePod(name, node, { isBackend: true, ...more });
const annotated = (annotations, spec = {}) => makePod("x-1", "a", { metadata: { annotations }, spec });
const SCRATCH = { volumes: [{ name: "scratch", emptyDir: {} }] };
const onVolume = (spec) => ({ ...makePod("x-1", "a"), volumes: [{ metadata: { name: "pv-1" }, spec }] });
const affinity = (key, value) => ({
  nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: "In", values: [value] }] }] } },
});

function worldWith(pods, options = {}) {
  const world = new DrainWorld({ a: "", b: "", c: "" }, options);
  world.addPods(...pods);
  return world;
}

async function drain(world, seconds = 120) {
  world.set("a", "True");
  await world.run(seconds);
  return world;
}

test.each([
  ["nothing would replace it", makePod("x-1", "a", { metadata: { ownerReferences: [] } }), "barePods"],
  ["it has local data in scratch", annotated({}, SCRATCH), "localData"],
  ["it has local data in logs", annotated({}, { volumes: [{ name: "logs", hostPath: { path: "/l" } }] }), "localData"],
  ["its volume pv-1 is on this node", onVolume({ local: { path: "/mnt" } }), "localData"],
  ["its volume pv-1 is on this node", onVolume(affinity("topology.topolvm.io/node", "a")), "localData"],
  ["it opts out with picket.dev/evict", annotated({ "picket.dev/evict": "false" }), "optedOut"],
  ["it opts out with karpenter.sh/do-not-disrupt", annotated({ "karpenter.sh/do-not-disrupt": "true" }), "optedOut"],
])("a pod is left because %s, unless a setting takes it", async (why, pod, setting) => {
  const world = await drain(worldWith([pod], { rule: { template: TEMPLATE }, drains: { gapMs: 0 } }));
  expect(world.standing("a")).toBe(`blocked: drained; the hand-off waits for shop/x-1 (${why})`);
  expect([world.evicted, world.remediations.size]).toEqual([[], 0]);
  const { drains } = world.policy;
  world.policy = { ...world.policy, drains: { ...drains, evict: { ...drains.evict, [setting]: true } } };
  await world.run(30);
  expect([world.evicted, [...world.remediations.keys()]]).toEqual([["x-1"], ["a"]]);
});

test.each([
  ["opts in", annotated({ "picket.dev/evict": "true" }, SCRATCH)],
  ["is safe for the autoscaler", annotated({ "cluster-autoscaler.kubernetes.io/safe-to-evict": "true" }, SCRATCH)],
  [
    "waives its volume",
    annotated({ "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes": "b, scratch" }, SCRATCH),
  ],
  ["keeps its files in memory", annotated({}, { volumes: [{ name: "shm", emptyDir: { medium: "Memory" } }] })],
  ["has a volume of its zone", onVolume(affinity("topology.kubernetes.io/zone", "east"))],
])("a pod that %s is evicted", async (_, pod) => {
  expect((await drain(worldWith([pod]))).evicted).toEqual(["x-1"]);
});

test("DaemonSet pods, static pods and those that are stuck hold nothing up", async () => {
  const pods = [
    makePod("logs-1", "a", { metadata: { ownerReferences: [{ kind: "DaemonSet", controller: true }] } }),
    makePod("proxy-1", "a", { metadata: { annotations: { "kubernetes.io/config.mirror": "0" } } }),
    makePod("stuck-1", "a", { metadata: { deletionTimestamp: "2027-01-04T12:00:30Z" } }),
  ];
  const world = await drain(worldWith(pods, { rule: { template: TEMPLATE } }), 89);
  expect(world.standing("a")).toBe("draining: draining: waits for shop/stuck-1 to end");
  await world.run(5);
  expect([world.evicted, world.standings.get("a").state]).toEqual([[], "handed_off"]);
});

test("a pod that comes back to the cordoned node is not evicted again and again", async () => {
  const world = worldWith([makePod("x-1", "a")]);
  const creationTimestamp = () => new Date(world.nowMs).toISOString();
  world.onEviction = () => world.addPods(makePod("x-2", "a", { metadata: { creationTimestamp: creationTimestamp() } }));
  await drain(world);
  expect([world.evicted, world.standing("a")]).toEqual([["x-1"], expect.stringContaining("it came after the cordon")]);
});

test("a round takes one pod of each workload, the least important first", async () => {
  const pods = [
    makePod("dns-1", "a", { spec: { priority: 9 } }),
    ...["x-1", "x-2", "y-1"].map((name) => makePod(name, "a")),
  ];
  const { steps } = await drain(worldWith(pods, { drains: { podsAtOnce: 2 } }));
  expect(steps.filter(({ reason }) => reason === "DrainEvicting").map(({ message }) => message)).toEqual([
    "Evicting shop/x-1, shop/y-1",
    "Evicting shop/x-2, shop/dns-1",
  ]);
});

test.each([
  ["is not ready", (world) => world.addPods(backend("web-2", "b", { isReady: false }))],
  ["fails a probe of its address", (world) => world.probe("web-2.ip:80", true)],
  ["fails a probe of its name", (world) => world.probe("web-2.web.shop.svc:80", true)],
  ["is on a node that the mesh blames", (world) => world.set("b", "True", "PodNetworkProblem")],
])("a backend stays while its sibling %s", async (_, spoil) => {
  const world = worldWith([backend("web-1", "a"), backend("web-2", "b"), makePod("other-1", "a")]);
  spoil(world);
  await drain(world);
  const why = "shop/web-1 (it is the last passing backend of the Service shop/web)";
  expect([world.evicted, world.standing("a")]).toEqual([["other-1"], `blocked: the drain is blocked by ${why}`]);
  world.addPods(backend("web-3", "c"));
  await world.run(30);
  expect(world.evicted).toEqual(["other-1", "web-1"]);
});

test("of two workloads behind one Service, one pod stays", async () => {
  const canary = backend("canary-1", "a", { metadata: { labels: { app: "web" } } });
  expect((await drain(worldWith([backend("web-1", "a"), canary]))).evicted).toEqual(["web-1"]);
});

test("a last backend goes if its Service has failed since the node fell sick, but not for a probe that never passed", async () => {
  const wrong = worldWith([backend("web-1", "a")]);
  wrong.probe(WEB, true);
  expect((await drain(wrong)).evicted).toEqual([]);

  const world = worldWith([backend("web-1", "a")]);
  const targets = [world.probe(WEB), world.probe(`${WEB}health`)];
  await world.run(20);
  targets[0].isDown = true;
  expect((await drain(world)).evicted).toEqual([]);
  targets[1].isDown = true;
  await world.run(20);
  expect(world.evicted).toEqual(["web-1"]);
});

test("a target that starts to fail halts the drain for as long as it fails, and no other node gets its turn", async () => {
  const world = worldWith([makePod("x-1", "a"), makePod("x-2", "a")], { drains: { gapMs: 0, timeoutMs: 60_000 } });
  const target = world.probe(WEB);
  world.onEviction = () => Object.assign(target, { isDown: true });
  world.set("b", "True");
  await drain(world, 600);
  expect([world.evicted, world.cordoned]).toEqual([["x-1"], ["a"]]);
  expect(world.standing("a")).toBe(`halted: the drain is halted until these pass again, as they did before it: ${WEB}`);
  world.onEviction = () => {};
  target.isDown = false;
  await world.run(40);
  expect(world.reasons("a")).toEqual([
    "DrainStarted",
    "DrainEvicting",
    "DrainHalted",
    "DrainEvicting",
    "DrainFinished",
  ]);
});

test.each([
  ["a new leader has not read the results", (world) => Object.assign(world, { isRead: false, targets: [] })],
  [
    "a new leader finds no result of the target",
    (world) => {
      Object.assign(world, { isProbing: false, targets: [] });
      world.probe(WEB);
    },
  ],
  ["the node falls silent", (world) => world.set("a", "Unknown")],
])("a halt holds when %s", async (_, change) => {
  const world = worldWith([makePod("x-1", "a"), makePod("x-2", "a")], { drains: { gapMs: 0, timeoutMs: 60_000 } });
  const target = world.probe(WEB);
  world.onEviction = () => Object.assign(target, { isDown: true });
  await drain(world, 200);
  change(world);
  await world.run(100);
  expect([world.evicted, world.standings.get("a").fault]).toEqual([["x-1"], "halted"]);
});

test("a target that fails only when the last pod has ended halts the drain before the hand-off", async () => {
  const world = worldWith([makePod("x-1", "a")], { rule: { template: TEMPLATE } });
  const target = world.probe(WEB);
  world.onEviction = () =>
    world.addPods(makePod("x-1", "a", { metadata: { deletionTimestamp: "2027-01-04T12:05:00Z" } }));
  await drain(world);
  world.pods.clear();
  target.isDown = true;
  await world.run(30);
  expect([world.standings.get("a").state, world.remediations.size]).toEqual(["halted", 0]);
});

test("a last backend stays when every probe breaks at once", async () => {
  const world = worldWith([backend("web-1", "a")]);
  const targets = [WEB, "http://cart.shop.svc/", "http://pay.shop.svc/"].map((address) => world.probe(address));
  await world.run(20);
  for (const target of targets) target.isDown = true;
  expect((await drain(world)).standing("a")).toContain("it is the last passing backend");
});

test("a drain that stays blocked asks the API server less and less often", async () => {
  const world = worldWith([makePod("db-1", "a")]);
  world.refusalOf = vi.fn(() => "its budget allows none");
  await drain(world, 1200);
  expect(world.refusalOf.mock.calls.length).toBeLessThan(100);
  world.refusalOf = () => undefined;
  await world.run(61);
  expect(world.evicted).toEqual(["db-1"]);
});

test("a repair that fails is told although the node is dead, and so is a cordon that lasts a day", async () => {
  const world = await drain(worldWith([], { rule: { template: TEMPLATE } }));
  world.set("a", "Unknown");
  world.nowMs += 86_400_000;
  await world.run(1);
  expect(world.standings.get("a")).toMatchObject({ state: "handed_off", fault: "not_recovering" });
  world.remediations.get("a").status = { conditions: [{ type: "Succeeded", status: "False", message: "no power" }] };
  await world.run(1);
  expect(world.standings.get("a").fault).toBe("hand_off_failed");
});

test("a lost ledger calls the repair off with the cordon", async () => {
  const world = await drain(worldWith([], { rule: { template: TEMPLATE } }));
  expect(world.remediations.size).toBe(1);
  world.set("a", "False");
  world.cluster.drainLedger.text = undefined;
  await world.run(1);
  expect([world.cordoned, world.remediations.size]).toEqual([[], 0]);
});

test("the claim of an ephemeral volume is among a pod's claims", () => {
  const volumes = [
    { name: "data", persistentVolumeClaim: { claimName: "db" } },
    { name: "cache", ephemeral: {} },
  ];
  expect(claimsOf(makePod("x-1", "a", { spec: { volumes } }))).toEqual(["db", "x-1-cache"]);
});

test("a target that was failing or flapping, is new, or is the evicted pod itself halts nothing", async () => {
  const world = worldWith([makePod("x-1", "a"), makePod("x-2", "a")]);
  world.probe("down.test", true);
  const flapping = world.probe("flapping.test", true);
  const ofPod = world.probe("x-1.ip:80");
  await world.run(10);
  flapping.isDown = false;
  world.onEviction = () => {
    flapping.isDown = true;
    ofPod.isDown = true;
    world.probe(`new-${world.nowMs}.test`, true);
  };
  expect((await drain(world)).standings.get("a").state).toBe("drained");
});

test("no pod is evicted while the probes are silent", async () => {
  const world = worldWith([makePod("x-1", "a"), makePod("x-2", "a")]);
  world.probe(WEB);
  world.onEviction = () => Object.assign(world, { isProbing: false });
  await drain(world);
  expect([world.evicted, world.standing("a")]).toEqual([
    ["x-1"],
    expect.stringContaining("1 of 1 targets have no fresh"),
  ]);
});

test("a node is handed off once, a failure is told, and recovery calls the repair off", async () => {
  const world = await drain(worldWith([], { rule: { template: TEMPLATE } }));
  expect(world.standing("a")).toContain("handed off to the Reboot repairs/a");
  world.remediations.get("a").status = { conditions: [{ type: "Succeeded", status: "False", message: "no power" }] };
  await world.run(5);
  expect(world.standings.get("a")).toMatchObject({
    fault: "hand_off_failed",
    detail: expect.stringContaining("no power"),
  });
  const object = world.remediations.get("a");
  world.remediations.clear();
  await world.run(60);
  expect(world.remediations.size).toBe(0);
  world.remediations.set("a", object);
  world.set("a", "False");
  await world.run(60);
  expect(world.remediations.size).toBe(0);
  expect(world.reasons("a").slice(2)).toEqual(["RemediationRequested", "RemediationFailed", "DrainReleased"]);
});

test("another tool's remediation is neither taken over nor deleted", async () => {
  const world = worldWith([], { rule: { template: TEMPLATE } });
  world.remediations.set("a", { metadata: { name: "a" } });
  expect((await drain(world)).standing("a")).toContain("the Reboot repairs/a is there already");
  world.set("a", "False");
  await world.run(70);
  expect([world.cordoned, world.remediations.size]).toEqual([[], 1]);
});

test("a node that its remediator has deleted frees its place and its object", async () => {
  const world = await drain(worldWith([], { rule: { template: TEMPLATE } }));
  world.cluster.nodes.delete("a");
  await world.run(1);
  expect([world.ledger.drains.size, world.remediations.size]).toEqual([0, 0]);
});
