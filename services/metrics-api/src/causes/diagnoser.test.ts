import { expect, test } from "vitest";
import { podRecordOf } from "../cached-objects.ts";
import { Diagnoser } from "./diagnoser.ts";

/** The failures begin at this time, and are probed every 10 s. */
const SINCE_MS = Date.UTC(2027, 0, 1);
const at = (seconds) => new Date(SINCE_MS + 1000 * seconds).toISOString();
const ROUTE = { via: [{ kind: "Service", namespace: "shop", name: "web" }], namespace: "shop", selector: {} };

function statusOf(address, reason = "", { location = "default", quorum = 0, ip = 0, since = 0, ...result } = {}) {
  const check = {
    owner: { namespace: "shop", name: "web" },
    task: { target: address },
    intervalMs: 10_000,
    location,
    quorum,
  };
  const freshResult = {
    atMs: SINCE_MS + 20_000,
    layout: { series: [{ id: "probe_ip_addr_hash" }] },
    values: [ip],
    ...result,
  };
  const target = { check, group: quorum > 0 ? address : undefined };
  return {
    target,
    state: reason ? "failing" : "passing",
    reason,
    detail: result.detail ?? "",
    freshResult,
    sinceMs: SINCE_MS + 1000 * since,
  };
}

/** Times are seconds from the start of the failure. */
function pod(
  name,
  { node = "n1", ready = true, readySince = -9999, created = -9999, hash = "aaa", exit, gone, peak = {}, ...more } = {},
) {
  const lastState = exit && { terminated: { reason: exit[0], exitCode: 137, finishedAt: at(exit[1]) } };
  const conditions = [
    { type: "Ready", status: ready ? "True" : "False", lastTransitionTime: at(readySince) },
    ...(more.conditions ?? []),
  ];
  const ownerReferences = [{ controller: true, name: `web-${hash}` }];
  const metadata = {
    namespace: "shop",
    name,
    labels: { "pod-template-hash": hash },
    ownerReferences,
    creationTimestamp: at(created),
  };
  const record = podRecordOf({
    metadata,
    spec: { nodeName: node, containers: [], ...more.spec },
    status: { conditions, containerStatuses: [{ name: "app", lastState }] },
  });
  return { record, peak, goneAtMs: gone === undefined ? undefined : SINCE_MS + 1000 * gone };
}

function diagnose(statuses, { pods, sick = {}, silent = {}, problems = [], left = [] } = {}) {
  const nodes = {
    problems,
    events: [],
    watched: new Set(["n1", "n2"]),
    labelsOf: (node) => (left.includes(node) ? undefined : { pool: "a" }),
    troublesOf: (node) =>
      node in sick ? [{ node, claim: "has DiskProblem", detail: "99%", sinceMs: SINCE_MS + 1000 * sick[node] }] : [],
    silentSinceMsOf: (node) => (node in silent ? SINCE_MS + 1000 * silent[node] : undefined),
  };
  const view = { nodes, podsOf: () => pods, nodeAt: (host) => (host === "10.0.0.1" ? "n1" : undefined) };
  return new Diagnoser(
    statuses,
    view,
    () => pods && ROUTE,
    () => true,
  ).diagnose(statuses[0], SINCE_MS);
}

const nameOf = ({ cause }) => `${cause.kind} ${cause.name}`.trim();
const down = { ready: false, readySince: -2 };

test.for([
  ["a node that fell sick just before", "status", { pods: [pod("a")], sick: { n1: -30 } }, "node n1"],
  ["a node that was marked a minute later", "refused", { pods: [pod("a", down)], sick: { n1: 50 } }, "node n1"],
  ["a node that has been sick for an hour", "status", { pods: [pod("a")], sick: { n1: -3600 } }, "unknown"],
  ["a node that fell sick long after", "status", { pods: [pod("a")], sick: { n1: 600 } }, "unknown"],
  ["another node", "status", { pods: [pod("a")], sick: { n2: -30 } }, "unknown"],
  ["the node of an evicted pod", "refused", { pods: [pod("a", { gone: -1 })], sick: { n1: -300 } }, "node n1"],
  [
    "a node that fell sick after its pod had gone",
    "refused",
    { pods: [pod("a", { gone: -1 })], sick: { n1: 40 } },
    "no_endpoints shop/web",
  ],
  ["a node that has left", "refused", { pods: [pod("a", { gone: -1 })], left: ["n1"] }, "node n1"],
  ["a node that fell silent with its targets", "timeout_connect", { pods: [pod("a")], silent: { n1: -5 } }, "node n1"],
  ["a silent node whose pods still answer", "status", { pods: [pod("a")], silent: { n1: -5 } }, "unknown"],
  ["a kill just before", "refused", { pods: [pod("a", { exit: ["OOMKilled", -5] })] }, "oom_kill shop/web"],
  ["a kill five minutes before", "status", { pods: [pod("a", { exit: ["OOMKilled", -300] })] }, "unknown"],
  ["a kill ten minutes after", "status", { pods: [pod("a", { exit: ["OOMKilled", 600] })] }, "unknown"],
  [
    "the latest of a loop of kills",
    "refused",
    { pods: [pod("a", { ...down, exit: ["OOMKilled", 600] })] },
    "oom_kill shop/web",
  ],
  [
    "the kill of a deleted pod",
    "refused",
    { pods: [pod("a", { exit: ["OOMKilled", -5], gone: 10 })] },
    "oom_kill shop/web",
  ],
  [
    "a pod that has been broken for a day, beside a sound one",
    "status",
    { pods: [pod("a", { ready: false, readySince: -86_400, exit: ["OOMKilled", -200] }), pod("b")] },
    "unknown",
  ],
  [
    "kills, with one pod of three on a sick node",
    "status",
    {
      pods: [pod("a"), ...["b", "c"].map((name) => pod(name, { node: "n2", exit: ["OOMKilled", -5] }))],
      sick: { n1: -30 },
    },
    "oom_kill shop/web",
  ],
  ["a crash", "refused", { pods: [pod("a", { ...down, exit: ["Error", -3] })] }, "crash shop/web"],
  [
    "throttling and timeouts",
    "timeout_processing",
    { pods: [pod("a", { peak: { throttling: 0.9 } })] },
    "throttling shop/web",
  ],
  ["throttling and a wrong answer", "status", { pods: [pod("a", { peak: { throttling: 0.9 } })] }, "unknown"],
  [
    "a new version",
    "status",
    { pods: [pod("old", { gone: -100 }), pod("new", { hash: "bbb", created: -120 })] },
    "rollout shop/web",
  ],
  [
    "a rollout an hour before",
    "status",
    { pods: [pod("old"), pod("new", { hash: "bbb", created: -3600 })] },
    "unknown",
  ],
  [
    "a rollout that tries to mend it",
    "status",
    { pods: [pod("old"), pod("new", { hash: "bbb", created: 60 })] },
    "unknown",
  ],
  ["more pods of the same version", "status", { pods: [pod("old"), pod("new", { created: -20 })] }, "unknown"],
  ["no ready pod", "refused", { pods: [pod("a", down), pod("b", { gone: -3 })] }, "no_endpoints shop/web"],
  ["a pod that was deleted long after", "status", { pods: [pod("a", { gone: 600 })] }, "unknown"],
])("%s", ([, reason, cluster, expected]) => {
  expect(nameOf(diagnose([statusOf("http://web.shop.svc", reason)], cluster))).toBe(expected);
});

test.for([
  ["untolerated taint {picket.dev/DiskProblem: }", {}, true],
  ["untolerated taint(s)", { nodeSelector: { pool: "a" } }, true],
  ["untolerated taint {gpu: true}", {}, false],
  ["untolerated taint(s)", { nodeSelector: { pool: "b" } }, false],
  ["untolerated taint(s)", { tolerations: [{ key: "picket.dev/DiskProblem" }] }, false],
  ["Insufficient cpu", {}, false],
])("a pod that the scheduler refuses for %s, with %j, is kept off by Picket: %s", ([message, spec, isOurs]) => {
  const conditions = [{ type: "PodScheduled", status: "False", message }];
  const problems = [
    {
      node: "n1",
      type: "DiskProblem",
      status: "True",
      taints: [{ key: "picket.dev/DiskProblem", effect: "NoSchedule", present: true }],
    },
  ];
  const found = diagnose([statusOf("web.shop.svc", "refused")], {
    pods: [pod("a", { ...down, node: "", created: -2, conditions, spec })],
    problems,
  });
  expect([nameOf(found), found.facts.some(({ kind }) => kind === "taint")]).toEqual([
    isOurs ? "node n1" : "no_endpoints shop/web",
    isOurs,
  ]);
});

const hosts = (count, reason, more) =>
  Array.from({ length: count }, (_, index) => statusOf(`http://${reason}${index}.test`, reason, more));
const certificate = { refusedCertificate: { names: ["*.shop.test"], sha256: "ab" } };
const from = (location, reason) => statusOf("http://a.test", reason, { location, quorum: 2 });

test.for([
  ["one target alone", [statusOf("http://a.test", "refused")], "unknown"],
  [
    "every path of a host",
    [statusOf("http://a.test/1", "status"), statusOf("http://a.test/2", "status")],
    "host a.test:80",
  ],
  [
    "some paths of a host",
    [statusOf("http://a.test/1", "status"), statusOf("http://a.test/2", "status"), statusOf("http://a.test/3")],
    "unknown",
  ],
  [
    "a path, and one that has failed for an hour",
    [statusOf("http://a.test/1", "status"), statusOf("http://a.test/2", "status", { since: -3600 })],
    "unknown",
  ],
  ["two ports that refuse", [statusOf("a.test:1", "refused"), statusOf("a.test:2", "refused")], "host a.test"],
  ["two ports that answer badly", [statusOf("a.test:1", "status"), statusOf("a.test:2", "status")], "unknown"],
  [
    "names with one address",
    hosts(3, "refused", { ip: 7, detail: "192.0.2.7:80: connection refused" }),
    "host 192.0.2.7",
  ],
  ["most hosts time out", [...hosts(5, "timeout_connect"), ...hosts(3, "")], "location default"],
  ["a few of many time out", [...hosts(5, "timeout_connect"), ...hosts(30, "")], "unknown"],
  ["one location of three", [from("eu", "status"), from("us"), from("asia")], "location eu"],
  ["a quorum of locations", [from("eu", "status"), from("us", "status"), from("asia")], "unknown"],
  [
    "several lookups get no answer",
    hosts(2, "resolver_error", { detail: "cannot look up a (192.0.2.53:53 refused)" }),
    "name_server 192.0.2.53",
  ],
  ["a name is gone", hosts(2, "name_not_found"), "name_server name_not_found0.test"],
  ["a certificate", [statusOf("https://a.shop.test", "certificate_expired", certificate)], "certificate *.shop.test"],
  ["an address that is denied", [statusOf("http://a.test", "denied")], "probe shop/web"],
])("without pods: %s", ([, statuses, expected]) => expect(nameOf(diagnose(statuses))).toBe(expected));

test("a target that is a node's own address has that node's trouble, and the cause quotes no log", () => {
  expect(diagnose([statusOf("10.0.0.1:22", "refused")], { sick: { n1: -5 } })).toMatchObject({
    cause: { text: "the node n1 has DiskProblem" },
    facts: [{ text: "the node n1 has DiskProblem: 99%" }],
  });
});
