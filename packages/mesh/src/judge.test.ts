import { describe, expect, test } from "vitest";
import { conditionsOf } from "./conditions.ts";
import { judgeMesh, verdictKey } from "./judge.ts";
import { LinkHealth, PEER_PATHS } from "./link.ts";
import { withDoubtsOn } from "./observations.ts";
import { assignPeers } from "./ring.ts";
import { membersOf, simulate } from "./testing/simulation.ts";

const zoneOf = (name) => name[0];
const isToPeer = ({ path }) => PEER_PATHS.includes(path);
const touches = (node) => (from, link) => from.name === node || (isToPeer(link) && link.peer === node);
const on = (paths, isHit) => (from, link) => paths.includes(link.path) && isHit(from, link);
const crosses = (a, b) => (from, link) =>
  isToPeer(link) && [from.zone, zoneOf(link.peer)].sort().join() === [a, b].join();
const leaves = (zone) => (from, link) =>
  isToPeer(link) ? (from.zone === zone) !== (zoneOf(link.peer) === zone) : from.zone === zone;
const own = (node) => (from) => from.name === node;
const POD = ["pod", "pod-mtu"];
const MTU = ["host-mtu", "pod-mtu"];

/** The fault gives this verdict within 27 s and no other at any moment, under 1% loss, and it clears within 30 s. */
function expectVerdict(sizes, isBroken, wanted, canReport = () => true) {
  for (const seed of [1, 2]) {
    const scene = simulate(membersOf(...sizes), seed);
    scene.loss = (from, link) => (isBroken(from, link) ? 1 : 0.02);
    scene.canReport = canReport;
    const during = scene.run(60);
    expect(Object.keys(during)).toEqual(wanted ? [wanted] : []);
    if (wanted) expect([during[wanted].first <= 27, during[wanted].last]).toEqual([true, 60]);
    scene.loss = () => 0;
    scene.canReport = () => true;
    expect(Object.keys(scene.run(30)).filter((key) => key !== wanted)).toEqual([]);
    expect(scene.verdicts).toEqual([]);
  }
}

describe.for([[[1, 1, 1]], [[2, 2, 2]], [[5]], [[6, 6, 6]], [[14, 3, 2]]])("in zones of %j nodes", ([sizes]) => {
  test.for([
    ["a node that is cut off", touches("a0"), "node node a0", ({ name }) => name !== "a0"],
    ["a node that is cut off from all but the bus", touches("a0"), "node node a0"],
    ["a node that can open no connection", own("a0"), "node node a0"],
    ["a node's pod network", on(POD, touches("a0")), "pod-network node a0"],
    ["a node's routes to others' pods", on([...POD, "dns", "dns-replica"], own("a0")), "pod-network node a0"],
    ["a node's Service routing", on(["service", "dns"], own("a0")), "services node a0"],
    ["a node's DNS", on(["dns", "dns-replica"], own("a0")), "dns node a0"],
    ["a node's way to the API server", on(["service", "api-server"], own("a0")), "node node a0"],
    ["a node's MTU", on(MTU, (_, { peer }) => peer === "a0"), "mtu node a0"],
    ["the MTU of a node's pods", on(["pod-mtu"], (_, { peer }) => peer === "a0"), "mtu node a0"],
    ["the whole network", () => true, "network cluster cluster"],
    ["the whole pod network", on([...POD, "dns", "dns-replica"], () => true), "pod-network cluster cluster"],
    ["all Service routing", on(["service", "dns"], () => true), "services cluster cluster"],
    ["all DNS", on(["dns", "dns-replica"], () => true), "dns cluster cluster"],
    ["the control plane", on(["service", "api-server"], () => true), "network cluster cluster"],
    ["every MTU", on(MTU, () => true), "mtu cluster cluster"],
    ["a frozen observer", () => false, undefined, ({ name }) => name !== "a0"],
    [
      "an observer that lies about one peer",
      (from, link) => from.name === "a0" && link.peer === (sizes[0] > 1 ? "a1" : "b0"),
      undefined,
    ],
  ])("%s", ([, isBroken, wanted, canReport]) => {
    expectVerdict(sizes, isBroken, wanted, canReport);
  });
});

describe("a cut between zones blames no node", () => {
  const outside = (zone) => (node) => node.zone !== zone;
  test.for([
    [[2, 2, 2], "c", "c", outside("c")],
    [[8, 8, 8], "c", "c", outside("c")],
    [[8, 8, 8], "c", "c"],
    [[8, 8, 8], "a", "a", (node) => node.zone === "a"],
    [[20, 4, 2], "c", "c", outside("c")],
    [[3, 3], "b", "a/b"],
    [Array(10).fill(2), "d", "d", outside("d")],
  ])("zones of %j nodes, with %s cut off", ([sizes, zone, name, canReport]) => {
    expectVerdict(sizes, leaves(zone), `zone zone ${name}`, canReport);
  });

  test.for([[[1, 1, 1]], [[2, 2, 2]], [[8, 8, 8]]])(
    "zones of %j nodes, two of which are cut from each other",
    ([sizes]) => {
      expectVerdict(sizes, crosses("a", "b"), "zone zone a/b");
    },
  );

  test("of two zones, the one that falls silent is named", () => {
    const scene = simulate(membersOf(10, 10));
    scene.loss = (from, link) => Number(leaves("b")(from, link));
    scene.canReport = outside("b");
    expect(Object.keys(scene.run(60)).filter((key) => !key.startsWith("zone "))).toEqual([]);
    expect(scene.verdicts.map(verdictKey)).toEqual(["zone zone b"]);
  });

  describe.for([[[2, 2, 2]], [[3, 2]], [[8, 8, 8]], [[20, 4, 2]]])(
    "in zones of %j nodes, one that fails within as well",
    ([sizes]) => {
      const isFromB = (from, link) => isToPeer(link) && from.zone === "b";
      const isToB = (_, link) => isToPeer(link) && zoneOf(link.peer) === "b";
      test.for([
        ["answers nobody", isToB],
        ["reaches nobody", isFromB],
        ["does neither", (from, link) => isToB(from, link) || isFromB(from, link)],
        ["has no pod that answers", on(POD, isToB)],
      ])("and %s", ([, isBroken]) => {
        expectVerdict(sizes, isBroken, "zone zone b");
      });
    },
  );

  test("a border that drops only full-size packets", () => {
    expectVerdict([8, 8, 8], on(MTU, leaves("c")), "mtu zone c");
  });
});

test("a node that loses a third of its packets is blamed, and stays so", () => {
  const scene = simulate(membersOf(8, 8, 8));
  scene.loss = (from, link) => (touches("b3")(from, link) ? 1 - (2 / 3) ** 2 : 0.02);
  expect(Object.keys(scene.run(90))).toContain("node node b3");
  expect(scene.run(300)).toEqual({ "node node b3": { first: 1, last: 300 } });
});

test("a lying observer can blame only itself, and hides no fault", () => {
  const scene = simulate(membersOf(4, 4));
  scene.loss = (from, link) => Number(from.name === "a0" || (from.name !== "a1" && touches("b0")(from, link)));
  expect(Object.keys(scene.run(60)).sort()).toEqual(["node node a0", "node node b0"]);
});

test.for([
  ["that is dead", touches("b0"), "node node b0", ({ name }) => name !== "b0"],
  ["whose pod network is broken", on(POD, touches("b0")), "pod-network node b0"],
])("the one node of a second zone %s is blamed, and the first zone is not", ([, isBroken, wanted, canReport]) => {
  expectVerdict([5, 1], isBroken, wanted, canReport);
});

test("among many small zones, two dead nodes of one are no cut between zones", () => {
  const scene = simulate(membersOf(...Array(20).fill(5)));
  scene.loss = (from, link) => Number(touches("c0")(from, link) || touches("c1")(from, link));
  scene.canReport = ({ name }) => name !== "c0" && name !== "c1";
  expect(Object.keys(scene.run(60)).sort()).toEqual(["node node c0", "node node c1"]);
});

test("a link that is only doubted upholds a verdict, and gives no new one", () => {
  const node = (name, state) => ({ name, zone: "", reportAgeMs: 0, links: [{ path: "dns", peer: "", state }] });
  const nodes = [node("a", "down"), node("b", "up"), node("c", "up")];
  const blamed = (some, standing) => judgeMesh(some, new Set(standing)).map(({ name }) => name);
  const doubted = withDoubtsOn(["dns"], nodes);
  expect([blamed(nodes, []), blamed(doubted, []), blamed(doubted, ["dns node a"])]).toEqual([["a"], [], ["a"]]);
});

test("two faults at once are told apart", () => {
  const scene = simulate(membersOf(8, 8, 8));
  scene.loss = (from, link) => Number(leaves("c")(from, link) || on(POD, touches("a4"))(from, link));
  expect(Object.keys(scene.run(60)).sort()).toEqual(["pod-network node a4", "zone zone c"]);
});

test("a name server that is down is named, and the nodes that its share of lookups fails are not", () => {
  const scene = simulate(membersOf(15, 15));
  scene.loss = (_, { path, peer }) => (path === "dns" ? 1 / 3 : Number(peer === "dns1"));
  expect(Object.keys(scene.run(600))).toEqual(["dns server dns1"]);
});

test("an hour at 5% loss each way blames nothing", () => {
  const scene = simulate(membersOf(4, 4, 4));
  scene.loss = () => 1 - 0.95 ** 2;
  expect(scene.run(3600)).toEqual({});
});

test("one lost packet changes no link, and a new node's paths count only once they have worked or two minutes are over", () => {
  const lost = new LinkHealth("host", 0);
  for (const passed of [true, false]) lost.record(passed);
  const waiting = new LinkHealth("service", 0);
  for (let count = 0; count < 20; count++) waiting.record(false);
  expect([lost.stateAt(1), waiting.stateAt(119_000), waiting.stateAt(120_000)]).toEqual(["up", "untested", "down"]);
});

test.for([[[3]], [[4, 4, 4]], [[1700, 1700, 1590, 10]]])(
  "in zones of %j nodes, each has ten peers and about ten observers",
  ([sizes]) => {
    const members = membersOf(...sizes);
    const peers = assignPeers(members);
    const wanted = Math.min(10, members.length - 1);
    const observers = new Map(members.map((member) => [member, 0]));
    for (const [member, own] of peers) {
      expect([own.length, own.includes(member), own.some(({ zone }) => zone === member.zone)]).toEqual([
        wanted,
        false,
        true,
      ]);
      for (const peer of own) observers.set(peer, observers.get(peer) + 1);
    }
    expect(Math.min(...observers.values())).toBeGreaterThanOrEqual(Math.min(wanted, 7));
    expect(Math.max(...observers.values())).toBeLessThanOrEqual(13);
    const without = assignPeers(members.slice(1).reverse());
    const changed = members
      .slice(1)
      .filter(
        (member) => `${peers.get(member).map(({ name }) => name)}` !== `${without.get(member).map(({ name }) => name)}`,
      );
    expect(changed.length).toBeLessThanOrEqual(13);
  },
);

test("a condition is False only while its path is seen to work, so neither silence nor a wider fault lifts a taint", () => {
  const node = (name, state, reportAgeMs = 0) => ({
    name,
    zone: "",
    reportAgeMs,
    links: [{ path: "dns", peer: "", state }],
  });
  const nodes = [node("sound", "up"), node("blamed", "down"), node("excused", "down"), node("silent", "up", 60_000)];
  const verdict = { kind: "dns", scope: "node", name: "blamed", reason: "LookupsFail", detail: "why" };
  const statuses = [...conditionsOf(nodes, [verdict], () => true).values()].map(
    (all) => all.find(({ type }) => type === "DNSProblem").status,
  );
  expect(statuses).toEqual(["False", "True", "Unknown", "Unknown"]);
});

test.for([
  ["HostNetworkProblem", "api-server"],
  ["PodNetworkProblem", "pod"],
  ["MTUProblem", "pod-mtu"],
])("%s is not False while a restarted agent has yet to test its %s path", ([type, untested]) => {
  const node = (name, peer, stateOf) => {
    const links = [...PEER_PATHS, "api-server", "dns"].map((path) => ({
      path,
      peer: PEER_PATHS.includes(path) ? peer : "",
      state: stateOf(path),
    }));
    return { name, zone: "", reportAgeMs: 0, links };
  };
  const statusOf = (stateOf) => {
    const conditions = conditionsOf([node("a", "b", stateOf), node("b", "a", () => "up")], [], () => true);
    return conditions.get("a").find((one) => one.type === type).status;
  };
  expect([statusOf(() => "up"), statusOf((path) => (path === untested ? "untested" : "up"))]).toEqual([
    "False",
    "Unknown",
  ]);
});
