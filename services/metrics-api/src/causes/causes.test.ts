import { Routing } from "@picket/kube/routing";
import { expect, test } from "vitest";
import { gatherEvidence } from "./evidence.ts";
import { describeHealthCheck } from "./health-checks.ts";
import { troubleOfProblem } from "./node-troubles.ts";
import { PEAK_SPAN_MS, UsagePeaks } from "./peaks.ts";

const service = (namespace, name, spec = {}, status = {}) => [
  `${namespace}/${name}`,
  { metadata: { namespace, name }, spec: { selector: { app: name }, ...spec }, status },
];
const path = (path, pathType, name) => ({ path, pathType, backend: { service: { name } } });
const services = new Map([
  service(
    "shop",
    "web",
    { clusterIPs: ["10.96.0.7", "fd00::7"] },
    { loadBalancer: { ingress: [{ hostname: "lb.test" }] } },
  ),
  service("shop", "cart", { externalIPs: ["192.0.2.1"], ports: [{ port: 443 }] }),
  service("shop", "db", { externalIPs: ["192.0.2.1"], ports: [{ port: 5432 }] }),
  service("shop", "outside", { selector: undefined }),
  service("picket", "near"),
]);
const rules = [
  {
    host: "api.test",
    http: { paths: [path("/", "Prefix", "web"), path("/v1(/|$)(.*)", "ImplementationSpecific", "cart")] },
  },
  { host: "shop.test", http: { paths: [path("/cart", "Prefix", "cart"), path("/cart/old", "Exact", "gone")] } },
  { host: "*.shop.test", http: { paths: [path("/", "Prefix", "cart")] } },
];
const ingress = {
  metadata: { namespace: "shop", name: "front" },
  spec: { rules, defaultBackend: { service: { name: "web" } } },
};
const routing = new Routing(services, [ingress], "picket");

test.each([
  ["http://web.shop.svc.cluster.local.:8080/x", "web"],
  ["WEB.shop.svc:53", "web"],
  ["web.shop", "web"],
  ["near:80", "near"],
  ["10.96.0.7", "web"],
  ["tcp://[fd00::7]:80", "web"],
  ["https://me:pw@lb.test", "web"],
  ["web-1.web.shop.svc", "web web-1"],
  ["https://shop.test/cart/", "front cart"],
  ["https://shop.test/cartoon", "front web"],
  ["https://eu.shop.test/", "front cart"],
  ["https://shop.test/cart/old", "front gone there is no Service shop/gone"],
  ["typo.shop.svc", "typo there is no Service shop/typo"],
  ["outside.shop", "outside the Service shop/outside has no selector, so its pods are not known"],
  ["https://192.0.2.1", "cart"],
  ["192.0.2.1:5432", "db"],
  ["api.test/v1/x", "front the Ingress front has a path that is a pattern, whose meaning only its controller knows"],
  ["shop.test:5432", undefined],
  ["https://a.eu.shop.test/", undefined],
  ["web.shop.test.example", undefined],
  ["example.test", undefined],
  ["<not a host>", undefined],
])("%s leads to: %s", (target, expected) => {
  const found = routing.find(target);
  expect(found && [...found.via.map(({ name }) => name), found.pod, found.gap].filter(Boolean).join(" ")).toBe(
    expected,
  );
});

test("a Host header picks the Ingress behind an address", () => {
  expect(routing.find("https://10.96.0.7/cart", "Shop.test").selector).toEqual({ matchLabels: { app: "cart" } });
});

const troublesIn = (problems) => (name) =>
  problems
    .filter(({ node }) => node === name)
    .map((one) => troubleOfProblem({ ...one, since: "1970-01-01T00:02:00Z" }));

test("findings are those of these pods, their nodes and these minutes, the likeliest first", () => {
  const at = (seconds) => new Date(seconds * 1000).toISOString();
  const pod = (name, node, health, peak = {}) => ({
    record: { namespace: "shop", name, cgroupUid: `uid-${name}`, node, health: { ready: true, ...health } },
    peak,
  });
  const event = (node, reason, seconds, more) => ({
    node,
    reason,
    type: "Warning",
    message: "m",
    time: at(seconds),
    count: 1,
    ...more,
  });
  const exit = (reason, seconds) => ({ lastExit: { container: "app", reason, code: 137, at: at(seconds) } });
  const pods = [
    pod("calm", "n3", exit("OOMKilled", 99), { throttling: 0.2, memoryShare: 0.8 }),
    pod("slow", "n1", {}, { throttling: 0.6, memoryShare: 0.95 }),
    pod("fat", "n2", exit("OOMKilled", 150)),
    pod("broken", "n2", { ready: false, waiting: "CrashLoopBackOff", ...exit("Error", 150) }),
  ];
  const events = [
    event("n2", "OOMKilling", 140, { namespace: "shop", pod: "fat", container: "app", count: 2 }),
    event("n2", "OOMKilling", 140, { namespace: "other", pod: "calm" }),
    event("n2", "OOMKilling", 141, { podUid: "uid-stranger" }),
    event("n2", "OOMKilling", 142, { podUid: "uid-fat", container: "app" }),
    event("n1", "OOMKilling", 143, { namespace: "shop", pod: "fat" }),
    event("n1", "Full", 120),
    event("n1", "TaskHung", 120),
    event("n2", "Stuck", 110),
    event("n2", "Sound", 115, { type: "Normal", message: "Node condition Deadlock recovered from Stuck: m" }),
    event("n3", "TaskHung", 99),
    event("elsewhere", "TaskHung", 120),
  ];
  const problems = ["n1", "elsewhere"].map((node) => ({
    node,
    type: "DiskProblem",
    status: "True",
    reason: "Full",
    message: "99%",
  }));
  const evidence = gatherEvidence(
    { via: [], namespace: "shop" },
    pods,
    { events, problems, watched: new Set(["n1", "n2"]), troublesOf: troublesIn(problems) },
    100_000,
  );
  expect(evidence.findings.map(({ text }) => text)).toEqual([
    "fat (app) was killed for lack of memory, 3 times",
    "the node n1 has DiskProblem: 99%",
    "broken (app) exited with code 137",
    "slow was held back by its CPU limit in up to 60% of periods",
    "slow reached 95% of a memory limit",
    "broken is not ready: CrashLoopBackOff",
    "the node n1 reported TaskHung: m",
    "the node n2 reported Stuck, and has recovered: m",
    "the node n3 has no agent, so little is known of it",
  ]);
  expect(evidence.pods.map(({ name }) => name)).toEqual(["slow", "fat", "broken", "calm"]);
});

test("many pods with one trouble do not hide their node's", () => {
  const lastExit = { reason: "OOMKilled", at: new Date(0).toISOString() };
  const pods = Array.from({ length: 30 }, (_, n) => ({
    record: { name: `${n}`, node: "a", health: { lastExit } },
    peak: {},
  }));
  const problems = [{ node: "a", type: "MemoryProblem", status: "True" }];
  const nodes = {
    events: [],
    problems,
    watched: new Set(["a"]),
    troublesOf: troublesIn(problems),
  };
  const { findings, totalFindings } = gatherEvidence({ via: [] }, pods, nodes, 0);
  expect([findings.length, findings.at(-1).kind, totalFindings]).toEqual([6, "node_problem", 31]);
});

test("a burst of throttling shows after it has ended, and not for ever", () => {
  const usage = (ratio) => ({ uid: "a", throttling: { ratio }, containers: [{ workingSetBytes: 1 }] });
  const peaks = new UsagePeaks();
  peaks.add([usage(0.9)], 0);
  peaks.add([usage(0.1)], PEAK_SPAN_MS);
  expect(peaks.of("a", usage(0))).toEqual({ throttling: 0.9, memoryShare: undefined });
  peaks.add([], PEAK_SPAN_MS + 1);
  expect(peaks.of("a", undefined).throttling).toBe(0.1);
});

test.each([
  [{ Accepted: "True", Probing: "True", Ready: "True", Live: "True" }, true, "passing"],
  [{ Accepted: "True", Probing: "True", Ready: "True", Live: "True" }, false, "stale"],
  [{ Accepted: "False", Probing: "True", Ready: "True", Live: "False" }, true, "failing"],
  [{ Accepted: "False", Probing: "False", Ready: "Unknown" }, true, "error"],
  [{ Accepted: "True", Probing: "False", Ready: "Unknown" }, true, "stale"],
  [{ Accepted: "True", Probing: "True", Ready: "Unknown" }, true, "error"],
  [{}, true, "pending"],
])("a HealthCheck with %j, its controller reporting: %s, is %s", (statuses, isReporting, state) => {
  const conditions = Object.entries(statuses).map(([type, status]) => ({ type, status, reason: "NoPods" }));
  expect(
    describeHealthCheck({ metadata: { name: "a" }, status: { conditions } }, isReporting ? undefined : "no controller")
      .state,
  ).toBe(state);
});
