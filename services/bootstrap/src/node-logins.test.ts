import { hash } from "node:crypto";
import { headers } from "@nats-io/transport-node";
import { encodeToken } from "@picket/bus";
import { LoginKey } from "@picket/bus/logins";
import { dismissClients, withServer } from "@picket/bus/move";
import { publishEvents, publishSnapshots, readEvents, readSnapshots } from "@picket/bus/problems";
import { readStats, StatsPublisher } from "@picket/bus/stats";
import { watchTroubles } from "@picket/bus/troubles";
import { Wakeup } from "@picket/service/tasks";
import { background, parseMetrics, valueIn } from "@picket/testkit";
import { beforeAll, describe, expect, test } from "vitest";
import { decideLogin } from "./logins.ts";
import { clientIdentity, natsUsers, natsUsersOfNodes, natsUsersWithCallout, nodeIdentity } from "./nats-users.ts";
import { isRefused, startClosedBus } from "./testing/closed-bus.ts";

/** The longest name, with the most dots. */
const LONG = `${"n.".repeat(126)}n`;
const eventOf = (run) => ({ bootId: "boot", run, sequence: 1, reason: "OOMKilling", count: 1 });
const snapshotOf = (node) => ({ node, bootId: "boot", conditions: [], counters: [], gauges: [] });
let closed;

beforeAll(async () => {
  closed = await startClosedBus();
});

async function agentOn(node, on = closed) {
  const { bus } = on.open("node-agent", nodeIdentity(node));
  await expect.poll(() => bus.connected).toBe(true);
  return bus;
}

/** What metrics-api hears, as `CHANNEL NODE`. */
async function listen(on = closed) {
  const { bus, registry } = on.open("metrics-api");
  const heard = [];
  let isLoaded = false;
  const onEvents = (events) => heard.push(...events.map(({ node, run }) => `event ${node} ${run}`));
  const onSnapshot = ({ node }) => heard.push(`conditions ${node}`);
  const onTroubles = (troubles) => heard.push(...troubles.map(({ service }) => `trouble ${service}`));
  background((signal) => readStats(bus, (node) => heard.push(`stats ${node}`), signal));
  background((signal) => watchTroubles(bus, onTroubles, signal));
  background((signal) => readEvents(bus, { onEvents }, signal));
  background((signal) => readSnapshots(bus, { onSnapshot, onLoaded: () => (isLoaded = true) }, signal));
  await expect.poll(() => isLoaded).toBe(true);
  return { heard, registry };
}

async function report(bus, node) {
  new StatsPublisher(bus, node).publish({ bootId: "boot", intervalMs: 5000, units: [] });
  background((signal) => publishSnapshots(bus, () => snapshotOf(node), new Wakeup(), signal));
  await publishEvents(bus, node, [eventOf("run")]);
  return [`stats ${node}`, `conditions ${node}`, `event ${node} run`];
}

test("an agent's own reports arrive, also under the longest name", async () => {
  const { heard } = await listen();
  const bus = await agentOn(LONG);
  bus.setTrouble("test", { reason: "failing", detail: "it fails" });
  const expected = [...(await report(bus, LONG)), `trouble node-agent/${LONG}`];
  await expect.poll(() => heard).toEqual(expect.arrayContaining(expected));
});

describe.each([
  ["the callout", () => closed],
  ["the users that nats-users prints", () => startClosedBus({ users: natsUsersOfNodes(undefined, ["a", "a.b"]) })],
])("under %s", (_, start) => {
  let on;
  beforeAll(async () => {
    on = await start();
  });
  const mayA = async (attempt) => !(await isRefused(await on.logIn(nodeIdentity("a")), attempt));

  test.each([
    ...["stats", "problems", "conditions"].flatMap((channel) => [
      [`picket.default.${channel}.a`, true],
      [`picket.default.${channel}.${encodeToken("a.b")}`, false],
      [`picket.default.${channel}.*`, false],
    ]),
    ["picket.default.troubles.node-agent_2fa", true],
    ["picket.default.troubles.node-agent_2fb", false],
    ["picket.default.troubles.node-agent", false],
    ["picket.default.troubles.prober", false],
    ["$SYS.REQ.USER.AUTH", false],
    ["$SYS._INBOX.a.b", false],
  ])("whether the node a may publish %s: %s", async (subject, expected) => {
    expect(await mayA((nc) => nc.publish(subject))).toBe(expected);
  });

  test.each([
    ["_INBOX.picket-node-agent.a.x.*", true],
    ["_INBOX.picket-node-agent.b.x.*", false],
    ["_INBOX.picket-node-agent.>", false],
    ["picket.default.stats.b", false],
    ["$SYS.REQ.USER.AUTH", false],
  ])("whether the node a may subscribe to %s: %s", async (subject, expected) => {
    expect(await mayA((nc) => nc.subscribe(subject, { callback() {} }))).toBe(expected);
  });

  test("the shared certificate is refused, whatever name it gives", async () => {
    const tls = await on.secretsOf(clientIdentity("node-agent"));
    await expect(on.connectWith(tls)).rejects.toThrow(/authorization/i);
    await expect(on.connectWith(tls, { user: "CN=picket-prober" })).rejects.toThrow(/authorization/i);
  });
});

test("a server with one user for all agents, as Picket 0.1 wrote it, takes a node's certificate", async () => {
  const old = await startClosedBus({ users: natsUsers(undefined) });
  const { heard } = await listen(old);
  const expected = await report(await agentOn("a", old), "a");
  await expect.poll(() => heard).toEqual(expect.arrayContaining(expected));
});

test("while old agents are left, their certificate is admitted, and a node's is still held to its node", async () => {
  closed.rules.admitsSharedCertificate = true;
  const publishForB = async (identity) =>
    isRefused(await closed.logIn(identity), (nc) => nc.publish("picket.default.stats.b"));
  try {
    expect([await publishForB(clientIdentity("node-agent")), await publishForB(nodeIdentity("a"))]).toEqual([
      false,
      true,
    ]);
  } finally {
    closed.rules.admitsSharedCertificate = false;
  }
});

test("a connection with the shared certificate is given ten minutes", () => {
  const login = { isLeaf: false, certificate: { subject: "CN=picket-node-agent" }, atMs: 1000 };
  expect(decideLogin(login, { admitsSharedCertificate: true })).toMatchObject({ untilMs: 601_000 });
});

test("a connection ends when its certificate expires", async () => {
  const nc = await closed.connectWith(await closed.secretsOf(nodeIdentity("a"), 4000));
  expect(String(await nc.closed())).toMatch(/expired/i);
});

test("a report about another node on one's own subject is dropped and counted, and its id suppresses nothing", async () => {
  const { heard, registry } = await listen();
  const victim = await agentOn("victim");
  const liar = await agentOn("liar");
  const dropped = async () =>
    valueIn(parseMetrics(await registry.metrics()), "picket_bus_dropped_messages_total", { channel: "problems" }) ?? 0;
  const before = await dropped();
  const sent = [];
  // The very bytes that the other node is about to send, under the id that Picket 0.1 would have given them.
  const { js } = victim.link;
  const publish = js.publish.bind(js);
  js.publish = async (subject, bytes, options) => {
    const withId = headers();
    withId.set("Nats-Msg-Id", options?.msgID ?? hash("sha256", bytes, "base64url"));
    sent.push(await liar.link.nc.request("picket.default.problems.liar", bytes, { headers: withId, timeout: 10_000 }));
    return publish(subject, bytes, options);
  };
  await publishEvents(victim, "victim", [eventOf("real")]);
  await expect.poll(() => heard).toContain("event victim real");
  expect([sent.length, heard.filter((one) => one.startsWith("event victim"))]).toEqual([1, ["event victim real"]]);
  expect(await dropped()).toBe(before + 1);
});

test("an answer that an agent aims elsewhere is stored nowhere, reaches no service and dismisses no agent", async () => {
  const on = await startClosedBus();
  const { heard, registry } = await listen(on);
  const bystander = (await agentOn("b", on)).link;
  const bus = await agentOn("a", on);
  const targets = [
    ...["stats", "conditions", "problems", "troubles"].map((channel) => `picket.default.${channel}.b`),
    ...["PURGE", "DELETE"].map((verb) => `$JS.API.STREAM.${verb}.picket-problems-default`),
    "$KV.picket-leases-default.default",
    "picket.leave",
  ];
  for (const reply of targets) {
    const traced = headers();
    traced.set("Nats-Trace-Dest", reply);
    for (const subject of ["problems.a", "conditions.a"])
      bus.link.nc.publish(`picket.default.${subject}`, "", { reply });
    bus.link.nc.publish("$JS.API.STREAM.INFO.picket-problems-default", "", { reply });
    bus.link.nc.publish("picket.default.stats.a", "", { headers: traced });
  }
  const expected = await report(bus, "a");
  await expect.poll(() => heard).toEqual(expect.arrayContaining(expected));

  const storedIn = async (stream) =>
    (await on.bootstrap.link.jsm.streams.info(stream, { subjects_filter: ">" })).state.subjects ?? {};
  expect(await storedIn("picket-problems-default")).toEqual({ "picket.default.problems.a": targets.length + 1 });
  expect(await storedIn("picket-conditions-default")).toEqual({ "picket.default.conditions.a": 1 });
  expect(await storedIn("KV_picket-leases-default")).toEqual({});
  expect(await registry.metrics()).not.toContain('channel="troubles"');
  await bystander.nc.rtt();

  // Bootstrap's own word does reach the agents. It takes a connection of its own, since a Bus would leave too.
  await withServer(
    on.optionsOf(clientIdentity("bootstrap")),
    [on.nats.server],
    dismissClients,
    new AbortController().signal,
  );
  await bystander.nc.closed();
});

test("on a server with one account, such an answer is dropped and counted", async () => {
  const on = await startClosedBus({ users: natsUsersOfNodes(undefined, ["a"]) });
  const { heard, registry } = await listen(on);
  const { nc } = (await agentOn("a", on)).link;
  const channels = ["stats", "conditions", "problems", "troubles"];
  for (const channel of channels) nc.publish("picket.default.problems.a", "", { reply: `picket.default.${channel}.b` });
  for (const channel of channels)
    await expect.poll(() => registry.metrics()).toContain(`{channel="${channel}",reason=`);
  expect(heard).toEqual([]);
});

test("one agent's troubles crowd out neither another's nor a service's", async () => {
  const { heard } = await listen();
  const noisy = await agentOn("noisy");
  for (let n = 0; n < 100; n++) noisy.setTrouble(`test ${n}`, { reason: "failing", detail: "it fails" });
  await expect.poll(() => heard).toContain("trouble node-agent/noisy");
  for (const bus of [await agentOn("quiet"), closed.open("prober").bus]) {
    bus.setTrouble("test", { reason: "failing", detail: "it fails" });
  }
  await expect.poll(() => heard).toEqual(expect.arrayContaining(["trouble node-agent/quiet", "trouble prober"]));
});

test("without bootstrap, agents stay and services connect; a new agent is told why it cannot, and follows", async () => {
  const on = await startClosedBus();
  const { heard } = await listen(on);
  const connected = await agentOn("a", on);
  await on.bootstrap.close();
  const late = on.open("node-agent", nodeIdentity("b"));
  const prober = on.open("prober").bus;
  await expect.poll(() => late.lines.map(({ error }) => error).join()).toMatch(/Authorization Violation.*bootstrap/);
  const expected = await report(connected, "a");
  await expect.poll(() => heard).toEqual(expect.arrayContaining(expected));
  expect(prober.connected).toBe(true);
  await on.startBootstrap();
  await expect.poll(() => late.bus.connected).toBe(true);
});

test("NATS is stopped, to be started again, when the callout's key changes", async () => {
  const { nats } = await startClosedBus();
  nats.write({ "users.conf": natsUsersWithCallout(undefined, LoginKey.generate().issuer) });
  await nats.exited();
  expect(nats.log()).toContain("Server Exiting");
});
