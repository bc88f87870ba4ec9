import { formatCadvisor } from "@picket/exposition/cadvisor";
import { parseMetrics, select } from "@picket/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseQuantity, podRecordOf } from "../cached-objects.ts";
import { NodeHistories } from "./node-histories.ts";
import { reportedDirectory } from "./reported-directory.ts";
import { UsageStore } from "./store.ts";
import { cgroup, container, MI, node, pod, sweep } from "./testing/sweeps.ts";

/** With `pods`, as in a cluster that has them and the node n1. */
function setUp(pods?) {
  const clock = { nowMs: 0 };
  const histories = new NodeHistories(15_000, () => clock.nowMs);
  const records = pods?.map(podRecordOf);
  const directory = records
    ? {
        node: (name) =>
          name === "n1" ? { uid: "u1", labels: { zone: "a" }, allocatable: { cpuCores: 3 } } : undefined,
        pod: (_, name) => records.find((record) => record.name === name),
        podByCgroupUid: (uid) => records.find((record) => record.cgroupUid === uid),
        pods: () => records,
        podsOn: (node) => records.filter((record) => record.node === node),
      }
    : reportedDirectory(histories);
  const store = new UsageStore({ histories, answers: new Map(), directory }, (localMs) => localMs);
  const send = (seconds, units, { from = "n1", arrives = seconds, ...options } = {}) => {
    clock.nowMs = arrives * 1000;
    histories.add(from, sweep(seconds * 1000, units, options));
  };
  const series = (name, labels) =>
    select(parseMetrics([...formatCadvisor(store.reports(), {})].join("")), name, labels);
  return { clock, histories, store, send, series };
}

const WORKING_SET = "container_memory_working_set_bytes";
const running = (name, id = name) => ({
  name,
  image: `${name}:1`,
  containerID: `containerd://${id}`,
  state: { running: {} },
});
const webPod = (status = {}, metadata = {}) => ({
  metadata: { namespace: "shop", name: "web", uid: "uid-web", labels: { app: "web" }, ...metadata },
  spec: { nodeName: "n1", containers: [{ name: "app", image: "app" }], initContainers: [{ name: "init" }] },
  status,
});

describe("a node's rate", () => {
  test("needs two sweeps, and then covers up to the window", () => {
    const { store, send } = setUp();
    send(0, [node(0)]);
    expect(store.nodes()).toEqual([]);
    send(5, [node(10)]);
    expect(store.node("n1")).toMatchObject({ cpuCores: 2, windowMs: 5000, allocatable: { cpuCores: 4 } });
    for (const seconds of [10, 15, 20]) send(seconds, [node(5 + seconds)]);
    expect(store.node("n1")).toMatchObject({ cpuCores: 1, windowMs: 15_000, timestampMs: 20_000 });
  });

  test("covers about the window however short the interval is", () => {
    const { store, send } = setUp();
    for (let tenths = 0; tenths < 600; tenths++) send(tenths / 10, [node(tenths)]);
    expect(Math.abs(store.node("n1").windowMs - 15_000)).toBeLessThan(1000);
  });

  test("is right for a counter near 2^64 nanoseconds", () => {
    const { store, send } = setUp();
    send(0, [node(Number("18446744000000000001") / 1e9)]);
    send(5, [node(Number("18446744001250000001") / 1e9)]);
    expect(store.node("n1").cpuCores).toBeCloseTo(0.25, 5);
  });

  test("is the same whatever is lost, repeated or reordered, and whatever the node's wall clock says", () => {
    const arrivals = fc.array(fc.tuple(fc.integer({ min: 1, max: 30 }), fc.integer()), { maxLength: 30 });
    const property = fc.property(arrivals, (sweeps) => {
      const { store, send } = setUp();
      for (const [seconds, wallMs] of [[0, 0], ...sweeps, [31, 0]])
        send(seconds, [node(seconds / 4)], { wallMs, arrives: 31 });
      expect(store.node("n1")).toMatchObject({ cpuCores: 0.25, timestampMs: 31_000 });
    });
    fc.assert(property, { seed: 4, numRuns: 50 });
  });

  test("starts over after a reboot, and a late sweep of the former boot changes nothing", () => {
    const { store, send } = setUp();
    send(100, [node(1)]);
    send(2, [node(50)], { bootId: "next", arrives: 105 });
    expect(store.node("n1")).toBeUndefined();
    send(105, [node(2)], { arrives: 106 });
    send(7, [node(55)], { bootId: "next", arrives: 110 });
    expect(store.node("n1").cpuCores).toBe(1);
  });
});

describe("freshness", () => {
  test("a node that is silent for three intervals leaves with its pods and series, and is later forgotten", () => {
    const { clock, histories, store, send, series } = setUp();
    const units = (cpu) => [node(cpu), pod("web", [container("app", cpu)])];
    for (const seconds of [0, 5]) send(seconds, units(seconds));
    clock.nowMs = 20_000;
    expect(store.pods("shop")).toHaveLength(1);
    clock.nowMs = 20_001;
    expect([store.nodes(), store.pods(undefined), series(WORKING_SET)]).toEqual([[], [], []]);
    histories.forgetSilent(0);
    send(25, units(25));
    expect(store.pods("shop")).toEqual([]);
  });

  test("a backlog does not look fresh", () => {
    const { store, send } = setUp();
    send(0, [node(0)]);
    for (const seconds of [5, 10, 15]) send(seconds, [node(seconds)], { arrives: 60 });
    expect(store.nodes()).toEqual([]);
  });

  test("a node whose clock stood still, as in a suspend, comes back", () => {
    const { store, send } = setUp();
    send(0, [node(0)]);
    for (const seconds of [5, 10]) send(seconds, [node(seconds)], { arrives: 3600 + seconds });
    expect(store.node("n1")).toMatchObject({ cpuCores: 1, timestampMs: 3_610_000 });
  });
});

describe("a pod", () => {
  test("is the sum of its containers without the sandbox, which gives its network", () => {
    const { store, send } = setUp();
    for (const t of [0, 5]) {
      const limit = {
        quotaUs: 50_000,
        periodUs: 100_000,
        periods: t * 10,
        throttledPeriods: t * 8,
        throttledSeconds: t / 5,
      };
      const interfaces = [{ name: "eth0", receiveBytes: t * 100 }, ...(t ? [{ name: "new", receiveBytes: 1e9 }] : [])];
      const disks = [{ device: "/dev/sda", writtenBytes: t * 7 }];
      send(t, [
        pod("web", [
          cgroup("/pod", t, { reading: { oomKills: 3, cpuPressure: { someSeconds: t / 2, fullSeconds: t / 5 } } }),
          container("", t, { id: "sandbox", reading: { interfaces } }),
          container("proxy", t / 4, { reading: { disks } }),
          container("app", t / 2, { limit, reading: { oomKills: 1, earlierOomKills: 1 } }),
        ]),
      ]);
    }
    expect(store.pod("shop", "web")).toMatchObject({
      cpuCores: 0.75,
      cpuLimitCores: undefined,
      workingSetBytes: 16 * MI,
      throttling: { ratio: 0.8, secondsPerSecond: 0.2 },
      pressure: { cpu: { some: 0.5, full: 0.2 } },
      network: { receiveBytesPerSecond: 100 },
      disk: { writeBytesPerSecond: 7 },
      oomKills: 3,
      containers: [
        { name: "app", cpuLimitCores: 0.5, oomKills: 2 },
        { name: "proxy", throttling: undefined },
      ],
    });
  });

  test.for([
    ["a new cgroup", { id: "second" }, 0.5],
    ["the same cgroup, whose counter falls", {}, 0.5],
    ["the same cgroup with a new start time, whose counter is already higher", { startedAtMs: 9 }, 900],
  ])("has no rate across a restart into %s", ([, second, cpu]) => {
    const { store, send } = setUp();
    const report = (t, app) => send(t, [pod("web", [app, container("proxy", 0)])]);
    report(0, container("app", 500));
    report(5, container("app", 505));
    report(10, container("app", cpu, second));
    expect(store.pod("shop", "web")).toBeUndefined();
    report(15, container("app", cpu + 1, second));
    expect(store.pod("shop", "web")).toMatchObject({ cpuCores: 0.2, windowMs: 5000 });
  });

  test.for([
    ["its number of restarts", undefined, { restarts: 1 }],
    ["its start time", undefined, { startedAtMs: 1 }],
    ["the Pod's status", [webPod({ containerStatuses: [running("app", "new")] })], {}],
  ])("counts only the new run while the old still has a cgroup, told by %s", ([, pods, mark]) => {
    const { store, send, series } = setUp(pods);
    const runs = [container("app", 9, { id: "old" }), container("app", 1, { id: "new", memory: MI, ...mark })];
    for (const t of [0, 5]) send(t, [pod("web", t ? runs : runs.toReversed())]);
    expect(store.pod("shop", "web")).toMatchObject({ workingSetBytes: MI, containers: [{ name: "app" }] });
    expect(series(WORKING_SET, { container: "app" })).toMatchObject([{ value: MI }]);
  });

  test.for([
    ["the API server", [webPod()], { uid: "uid-old", startedAtMs: 4000, wallMs: 5000 }],
    ["age, even on a node whose clock is ahead", undefined, { uid: "uid-old", startedAtMs: 5e8, wallMs: 1e9 }],
  ])("is told from a leftover of its name on another node by %s", ([, pods, { uid, startedAtMs, wallMs }]) => {
    const { store, send, series } = setUp(pods);
    for (const t of [0, 5]) {
      send(t, [pod("web", [container("app", t, { memory: MI })])]);
      send(t, [pod("web", [container("app", 0, { id: "old", startedAtMs })], { uid })], { from: "n2", wallMs });
    }
    expect(store.pods("shop")).toMatchObject([{ node: "n1", workingSetBytes: MI }]);
    expect(series(WORKING_SET, { pod: "web" })).toMatchObject([{ value: MI }]);
  });
});

describe("in a cluster", () => {
  test("statuses name containers, and leave out an init container and an earlier run that have exited", () => {
    const status = {
      containerStatuses: [{ ...running("app"), lastState: { terminated: { containerID: "containerd://old" } } }],
      initContainerStatuses: [{ ...running("init"), state: { terminated: {} } }],
    };
    const { store, send, series } = setUp([webPod(status)]);
    const nameless = ["app", "init", "old"].map((id) => container("", 1, { id }));
    for (const t of [0, 5]) send(t, [pod("", nameless, { uid: "uid-web", namespace: "" })]);
    expect(store.pods("shop")).toMatchObject([{ labels: { app: "web" }, containers: [{ name: "app" }] }]);
    expect(series(WORKING_SET)).toMatchObject([{ labels: { namespace: "shop", pod: "web", image: "app:1" } }]);
  });

  test.for([
    ["its annotation", {}, { "kubernetes.io/config.mirror": "hash" }],
    ["a container's id", { containerStatuses: [running("app")] }, {}],
  ])("a static pod goes to its mirror pod by %s", ([, status, annotations]) => {
    const { store, send } = setUp([webPod(status, { annotations })]);
    for (const t of [0, 5]) send(t, [pod("web", [container("app", t)], { uid: "hash" })]);
    expect(store.pod("shop", "web")).toMatchObject({ uid: "uid-web", cpuCores: 1 });
  });

  test("what an agent says of another node's pod counts nowhere", () => {
    const { store, send, series } = setUp([webPod({ containerStatuses: [running("app")] })]);
    const claim = (t) => [container("app", t, { reading: { oomKills: 1 } })];
    const units = (t) => [pod("web", claim(t)), { kind: "service", namespace: "shop", name: "web", cgroups: claim(t) }];
    for (const t of [0, 5]) send(t, units(t), { from: "n2" });
    expect([store.pods("shop"), store.podsOn("n1"), store.podsOn("n2")]).toEqual([[], [], []]);
    for (const name of [WORKING_SET, "container_oom_events_total"]) {
      expect(series(name).map(({ labels }) => labels.namespace || labels.pod || "nobody's")).toEqual(["nobody's"]);
    }
  });

  test("only its Nodes are nodes, and they can be filtered by label", () => {
    const { store, send } = setUp([]);
    for (const t of [0, 5]) for (const from of ["n1", "laptop"]) send(t, [node(t)], { from });
    expect(store.nodes()).toMatchObject([{ name: "n1", allocatable: { cpuCores: 3, memoryBytes: 1024 * MI } }]);
    expect(store.nodes(({ labels }) => labels.zone === "b")).toEqual([]);
    expect(store.node("laptop")).toBeUndefined();
    expect(store.machines(() => true).map(({ name }) => name)).toEqual(["laptop", "n1"]);
  });

  test("allocatable amounts are read in every notation", () => {
    const texts = ["2", "3920m", "16Gi", "4Ki", "5k", "1e9", "2E", "many", undefined];
    expect(texts.map(parseQuantity)).toEqual([2, 3.92, 2 ** 34, 4096, 5000, 1e9, 2e18, undefined, undefined]);
  });
});

test("the pods that stay keep their rates, whatever share of the node's pods goes or comes", () => {
  const counts = fc.array(fc.integer({ min: 1, max: 100 }), { minLength: 2, maxLength: 8 });
  fc.assert(
    fc.property(counts, (podCounts) => {
      const { store, send } = setUp();
      for (const [at, count] of podCounts.entries()) {
        const podOf = (index) =>
          pod(`p${index}`, [container("app", 1000 * (index + 1) + 2.5 * at, { id: `c${index}` })]);
        send(5 * at, [node(5 * at), ...Array.from({ length: count }, (_, index) => podOf(index))]);
        const rates = store.pods().map(({ containers }) => containers[0].cpuCores);
        expect(rates.length).toBeGreaterThanOrEqual(Math.min(count, podCounts[at - 1] ?? 0));
        expect(rates.filter((cores) => cores !== 0.5)).toEqual([]);
      }
    }),
  );
});
