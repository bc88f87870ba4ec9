import { picket } from "@picket/proto/history";
import { expect, test } from "vitest";
import { causeOf, receiverOf, Simulation, START_MS } from "../testing/simulation.ts";

const REFUSED = { reason: "refused", detail: "connection refused" };
const NODE = causeOf("node", "n1");
const DAY = 86_400;
const factOf = (text, atMs, more = {}) => new picket.v1.Fact({ kind: "node_problem", text, atMs, ...more });
const expiring = (seconds) => [
  { series: { name: "probe_ssl_earliest_cert_expiry" }, value: START_MS / 1000 + seconds },
];

function fail(targets, cause) {
  for (const target of targets) Object.assign(target, { failure: REFUSED }, cause && { cause });
}

function mend(targets) {
  for (const target of targets) target.failure = undefined;
}

function makeSick(sim) {
  sim.outlook = { sickNodes: [{ cause: NODE, facts: [factOf("a line of the kernel's log", sim.nowMs)] }] };
}

test("two failures in a row are no incident, and the third is told ten seconds later", async () => {
  const sim = new Simulation();
  const web = sim.probe("web");
  fail([web]);
  await sim.run(15);
  mend([web]);
  await sim.run(185);
  expect(sim.incidents).toEqual([]);
  fail([web]);
  await sim.run(60);
  expect(sim.incidents).toMatchObject([{ startMs: START_MS + 200_000, endMs: 0, targetCount: 1 }]);
  expect(sim.sent).toMatchObject([
    [231, {}, { severity: "critical", targets: ["web (shop/web): connection refused"] }],
  ]);
});

test.for(["the node", "the targets"])(
  "a sick node and its 200 targets are told once, and once more on recovery, first of %s",
  async (first) => {
    const sim = new Simulation();
    const all = Array.from({ length: 200 }, (_, index) =>
      sim.probe(`web-${index}`, { interval: 30, offset: index % 30 }),
    );
    await sim.run(45);
    makeSick(sim);
    fail(all, NODE);
    for (let round = 0; round < 10; round++) {
      await sim.run(17);
      sim.kill();
      sim.pass(3);
    }
    expect(sim.summaries()).toEqual(["200 targets fail: node n1"]);
    if (first === "the node") sim.outlook = {};
    await sim.run(60);
    mend(all);
    await sim.run(200);
    sim.kill();
    await sim.run(60);
    sim.outlook = {};
    await sim.run(60);
    expect(sim.summaries()).toEqual([expect.any(String), "Resolved: 200 targets are passing again after 4m (node n1)"]);
    expect(sim.sent[1][2].details).toEqual(first === "the node" ? [] : ["The node n1 is still sick."]);
    expect(sim.incidents).toMatchObject([{ targetCount: 200, cause: { name: "n1" } }]);
  },
);

test("a node that is only sick is a warning for the platform, and an outage on it later is news", async () => {
  const sim = new Simulation();
  sim.receivers.push(receiverOf("team", "shop"));
  const web = sim.probe("web");
  makeSick(sim);
  await sim.run(100);
  expect(sim.sent).toMatchObject([[31, { name: "all" }, { name: "PicketNodeSick", severity: "warning" }]]);
  fail([web], NODE);
  await sim.run(60);
  expect(sim.summaries()).toEqual(["node n1", "web fails: node n1"]);
  expect(new Set(sim.sent.map(([, , { key }]) => key)).size).toBe(1);
});

test("a sick node stays so while metrics-api is silent, which is told too", async () => {
  const sim = new Simulation();
  makeSick(sim);
  await sim.run(60);
  sim.isAnswering = false;
  await sim.run(200);
  sim.isAnswering = true;
  await sim.run(60);
  sim.outlook = {};
  await sim.run(60);
  expect(sim.summaries()).toEqual([
    "node n1",
    "Picket is partly blind: metrics-api does not answer",
    "Resolved: Picket is partly blind: metrics-api does not answer",
    "Resolved: the node n1 is well again after 5m",
  ]);
});

test.for([
  ["every other run", 20, 10, 2],
  ["for half a minute in each", 40, 30, 2],
  ["for a minute in every five", 300, 60, 4],
])("a target that fails %s is one incident", async ([, period, failing, notifications]) => {
  const sim = new Simulation();
  const web = sim.probe("web");
  await sim.run(3000, (second) => (second % period < failing ? fail([web]) : mend([web])));
  mend([web]);
  await sim.run(1000);
  expect(sim.incidents).toMatchObject([{ targetCount: 1, endMs: expect.toSatisfy((ms) => ms > START_MS + 2_700_000) }]);
  expect(sim.sent).toHaveLength(notifications);
});

test("failures with other causes, or long after, are incidents of their own", async () => {
  const sim = new Simulation();
  const late = sim.probe("c");
  fail([sim.probe("a")], NODE);
  fail([sim.probe("b")], causeOf("oom_kill", "shop/cart"));
  await sim.run(1000);
  fail([late], NODE);
  await sim.run(60);
  expect(sim.summaries()).toEqual(["a fails: node n1", "b fails: oom_kill shop/cart", "c fails: node n1"]);
});

test("a cause that shows before anyone is told joins the failures, and one that shows soon after is put right", async () => {
  const sim = new Simulation();
  const all = ["a", "b", "c"].map((name) => sim.probe(name));
  fail(all);
  await sim.run(25);
  expect(sim.incidents).toHaveLength(3);
  fail(all.slice(0, 2), NODE);
  await sim.run(35);
  fail([all[2]], causeOf("crash", "shop/cart"));
  await sim.run(30);
  expect(sim.summaries().sort()).toEqual(["2 targets fail: node n1", "c fails: unknown c"]);
  expect(sim.incidents.map(({ cause, targetCount }) => `${cause.kind} ${targetCount}`).sort()).toEqual([
    "crash 1",
    "node 2",
  ]);
});

test("evidence and cause outlive the pods that they are about", async () => {
  const sim = new Simulation();
  const web = sim.probe("web");
  fail([web], causeOf("oom_kill", "shop/cart"));
  web.facts = [factOf("cart-1 was killed", START_MS, { kind: "oom_kill", pod: "cart-1" })];
  await sim.run(60);
  Object.assign(web, {
    cause: causeOf("no_endpoints", "shop/cart"),
    facts: [factOf("no pod", 0, { kind: "no_pods" })],
  });
  sim.kill();
  await sim.run(60);
  expect(sim.incidents).toMatchObject([
    { cause: { kind: "oom_kill" }, facts: [{ text: "cart-1 was killed" }, { text: "no pod" }] },
  ]);
});

test("failures wait a minute for metrics-api, and are then one incident of unknown cause", async () => {
  const sim = new Simulation();
  fail(
    ["a", "b"].map((name) => sim.probe(name)),
    NODE,
  );
  sim.isAnswering = false;
  await sim.run(100);
  expect(sim.sent).toMatchObject([
    [91, {}, { summary: "2 targets fail: the cause is unknown, since metrics-api did not answer" }],
  ]);
});

test("an incident does not end because probing has stopped, and the blindness is told once", async () => {
  const sim = new Simulation();
  fail([sim.probe("web")]);
  await sim.run(60);
  Object.assign(sim, { isProbing: false, outlook: { blindSpots: ["No prober runs."] } });
  await sim.run(100);
  sim.kill();
  await sim.run(1000);
  expect(sim.summaries()).toEqual(["web fails: unknown web", "Picket is blind: targets are not being probed"]);
});

test("a team hears only of its own targets, with no log, no other team's workload, and its own recovery", async () => {
  const sim = new Simulation();
  sim.receivers.push(receiverOf("shop", "shop"), receiverOf("billing", "billing"), receiverOf("idle", "idle"));
  const own = sim.probe("cart");
  const others = sim.probe("ledger", { namespace: "billing" });
  fail([own, others], causeOf("oom_kill", "billing/db", { namespace: "billing" }));
  others.facts = [factOf("db-0 was killed", START_MS)];
  await sim.run(60);
  mend([own]);
  await sim.run(60);
  expect(sim.summaries("shop")).toEqual([
    "cart fails: the cause is unknown",
    "Resolved: cart is passing again after 60s (the cause is unknown)",
  ]);
  expect(JSON.stringify(sim.sent.filter(([, to]) => to.name === "shop"))).not.toMatch(/billing|ledger|db-0/);
  expect(["billing", "idle", "all"].map((name) => sim.summaries(name))).toEqual([
    ["ledger fails: oom_kill billing/db"],
    [],
    ["2 targets fail: oom_kill billing/db"],
  ]);
});

test("a selector takes labels of the target and of its Probe, and the severity, and an edit of them resolves nothing", async () => {
  const sim = new Simulation();
  const selecting = (name, matchLabels) => receiverOf(name, "picket", { matchLabels });
  sim.receivers = [
    selecting("tier", { tier: "1" }),
    selecting("team", { team: "db" }),
    selecting("pager", { severity: "critical" }),
  ];
  fail([sim.probe("web", { labels: { tier: "1" } }), sim.probe("db", { probeLabels: '{"team":"db"}' })]);
  sim.outlook = { sickNodes: [{ cause: NODE, facts: [] }] };
  await sim.run(60);
  sim.remove("web");
  await sim.run(3);
  fail([sim.probe("web", { id: "edited", labels: { tier: "1", more: "x" } })]);
  await sim.run(60);
  expect(["tier", "team", "pager"].map((name) => sim.summaries(name).length)).toEqual([1, 1, 2]);
});

test("a silence on a told incident sends no false recovery", async () => {
  const sim = new Simulation();
  const web = sim.probe("web");
  fail([web]);
  await sim.run(60);
  const spec = { start: new Date(sim.nowMs).toISOString(), end: new Date(sim.nowMs + 100_000).toISOString() };
  sim.windows = [{ id: "shop/quiet", namespace: "shop", spec }];
  await sim.run(200);
  expect(sim.summaries()).toEqual(["web fails: unknown web"]);
});

test("a certificate is told once for all its targets, holds while they fail, and is resolved by its renewal", async () => {
  const sim = new Simulation();
  const all = ["a", "b"].map((name) => Object.assign(sim.probe(name), { samples: expiring(10.5 * DAY) }));
  sim.probe("far").samples = expiring(15 * DAY);
  await sim.run(30);
  for (const one of all) Object.assign(one, { failure: REFUSED, samples: [] });
  await sim.run(10);
  sim.kill();
  await sim.run(10);
  expect(sim.summaries()).toEqual(["2 targets have a certificate that expires in 10d"]);
  for (const one of all) Object.assign(one, { failure: undefined, samples: expiring(90 * DAY) });
  await sim.run(120);
  expect(sim.summaries()).toHaveLength(2);
});

test("a certificate that lives for a day is not told again each time that it is renewed", async () => {
  const sim = new Simulation();
  const web = Object.assign(sim.probe("web"), { samples: expiring(DAY / 2) });
  await sim.run(30);
  web.samples = expiring(DAY);
  await sim.run(300);
  expect(sim.sent.map(([, , { endMs }]) => endMs > 0)).toEqual([false, true]);
});

test("scattered failures that burn the budget are told, and one failure or an incident's downtime is not", async () => {
  const sim = new Simulation();
  const probe = (name) => sim.probe(name, { objective: 0.999, interval: 60, namespace: name });
  const once = probe("once");
  const often = probe("often");
  const outage = probe("outage");
  await sim.run(3600, (second) => {
    mend([once, often, outage]);
    if (second === 600) fail([once]);
    if (second % 300 === 0) fail([often]);
    if (second >= 600 && second < 1200) fail([outage]);
  });
  expect(sim.summaries().filter((summary) => summary.includes("budget"))).toEqual([
    "often is spending its error budget fast",
  ]);
});

test("targets that still fail once their Probe is mended are an outage, and are not said to pass", async () => {
  const sim = new Simulation();
  const all = Array.from({ length: 20 }, (_, index) => sim.probe(`web-${index}`));
  for (const target of all)
    Object.assign(target, { failure: { reason: "denied" }, cause: causeOf("probe", "shop/web") });
  await sim.run(100);
  fail(all, causeOf("host", "web"));
  await sim.run(100);
  expect(sim.sent.map(([, , { severity, summary }]) => `${severity} ${summary}`)).toEqual([
    "warning 20 targets fail: probe shop/web",
    expect.stringMatching(/^warning Resolved: 20 targets are probed again/),
    "critical 20 targets fail: host web",
  ]);
});

test.for([
  [1, "unknown"],
  [8, "oom_kill"],
])("a late cause of %i of ten members makes the incident's cause %s", async ([count, kind]) => {
  const sim = new Simulation();
  const all = Array.from({ length: 10 }, (_, index) => sim.probe(`web-${index}`));
  fail(all);
  sim.isAnswering = false;
  await sim.run(120);
  fail(all.slice(0, count), causeOf("oom_kill", "cart"));
  sim.isAnswering = true;
  await sim.run(30);
  expect(sim.incidents).toMatchObject([{ targetCount: 10, cause: { kind } }]);
});

test("an outage of timeouts is told as an incident, and not first as a burning budget", async () => {
  const sim = new Simulation();
  const web = sim.probe("web", { objective: 0.9999, timeout: 9 });
  await sim.run(100);
  Object.assign(web, { failure: { reason: "timeout" }, hangs: 9 });
  await sim.run(100);
  expect(sim.sent.map(([, , { name }]) => name)).toEqual(["PicketIncident"]);
});
