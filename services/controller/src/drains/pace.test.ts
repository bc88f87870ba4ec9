import { expect, test } from "vitest";
import { DrainWorld, makePod, START_MS, ZONE } from "../testing/drain-world.ts";

const NODES = { a: "", b: "", c: "", d: "", e: "", f: "" };
const startsOf = (world) =>
  world.steps
    .filter(({ reason }) => reason === "DrainStarted")
    .map(({ node, atMs }) => [node, (atMs - START_MS) / 1000]);

test("a problem must last, nodes go one at a time with a gap, and a sound node is released after a while", async () => {
  const world = new DrainWorld(NODES);
  world.addPods(makePod("web-1", "b"), makePod("web-2", "a"));
  world.set("b", "True");
  await world.run(5);
  world.set("a", "True");
  await world.run(24);
  expect([world.cordoned, world.standing("b")]).toEqual([[], expect.stringContaining("whether the problem lasts")]);
  await world.run(60);
  expect([world.cordoned, world.evicted]).toEqual([["b"], ["web-1"]]);
  expect(world.standing("a")).toBe("waiting: the drain waits until 2027-01-04T12:10:35Z, for the gap between drains");
  await world.run(600);
  expect(startsOf(world)).toEqual([
    ["b", 30],
    ["a", 635],
  ]);

  world.set("b", "False");
  await world.run(59);
  expect(world.cordoned).toEqual(["a", "b"]);
  await world.run(1);
  expect(world.cordoned).toEqual(["a"]);
  expect(world.reasons("b")).toEqual(["DrainStarted", "DrainEvicting", "DrainFinished", "DrainReleased"]);
  expect(world.cluster.nodes.get("b").metadata.annotations).not.toHaveProperty(["picket.dev/drain"]);
});

test("a zone's budget and the cap count a node until it is released", async () => {
  const zones = { a: "east", b: "east", c: "west", d: "north", e: "north" };
  const world = new DrainWorld(zones, { cap: { nodes: 2 }, drains: { gapMs: 0, breaker: { nodes: 5 } } });
  for (const name of ["a", "b", "c", "d"]) world.set(name, "True");
  await world.run(60);
  expect(world.cordoned).toEqual(["a", "c"]);
  expect(world.standing("d")).toContain("maxTaintedNode (2) is reached");
  world.policy = { ...world.policy, cap: { nodes: 4 } };
  await world.run(10);
  expect(world.standing("b")).toContain(`release of a: the budget for ${ZONE}=east (1 of 2 nodes) is spent`);
  world.set("a", "False");
  await world.run(70);
  expect(world.cordoned).toEqual(["b", "c", "d"]);
});

test("a drain waits for its window, in that window's time zone", async () => {
  const windows = [{ schedule: "5 13 * * MON", duration: "1h", timeZone: "Europe/Paris" }];
  const world = new DrainWorld(NODES, { drains: { windows } });
  world.set("a", "True");
  await world.run(299);
  expect(world.standing("a")).toBe("waiting: the drain waits for the window at 2027-01-04T12:05:00Z");
  await world.run(1);
  expect(world.cordoned).toEqual(["a"]);
});

test("a blocked drain gives up its turn, tries again, and then waits for a person", async () => {
  const world = new DrainWorld(NODES, { drains: { gapMs: 10_000, timeoutMs: 60_000, maxAttempts: 2 } });
  world.addPods(makePod("db-1", "a"));
  world.refusalOf = () => "its budget allows none";
  world.set("a", "True");
  world.set("b", "True");
  await world.run(60);
  expect(world.standing("a")).toBe("blocked: the drain is blocked by shop/db-1 (its budget allows none)");
  await world.run(300);
  expect(startsOf(world).map(([node]) => node)).toEqual(["a", "b", "a"]);
  expect(world.standings.get("a")).toMatchObject({ state: "stopped", fault: "out_of_attempts" });
  expect(world.steps.find(({ reason }) => reason === "DrainStopped").message).toContain(
    "for 1m (the drain is blocked by",
  );

  world.refusalOf = () => undefined;
  world.cluster.askForReset();
  await world.run(10);
  expect([world.evicted, world.standings.get("a").state]).toEqual([["db-1"], "drained"]);
});

test("nodes that fall sick together trip the breaker, which holds until a person resets it", async () => {
  const world = new DrainWorld(NODES, { drains: { gapMs: 0 } });
  for (const name of ["a", "b", "c"]) world.set(name, "True");
  await world.run(60);
  expect(world.standing("a")).toContain("reset the breaker: 3 of 6 nodes were sick at once (a, b, c)");
  world.set("b", "False");
  world.set("c", "False");
  await world.run(600);
  expect(world.cordoned).toEqual([]);

  world.set("b", "True");
  world.set("c", "True");
  world.cluster.askForReset();
  await world.run(60);
  expect(world.cordoned).toEqual(["a", "b", "c"]);
  for (const name of ["d", "e", "f"]) world.set(name, "True");
  await world.run(1);
  expect(world.ledger.breaker.nodes).toEqual(["d", "e", "f"]);
});

test("the breaker sees one zone's alarm in a large cluster, and stops a drain that is under way", async () => {
  const zones = Object.fromEntries(
    Array.from({ length: 40 }, (_, index) => [`n${index}`, index < 4 ? "small" : "large"]),
  );
  const world = new DrainWorld(zones);
  world.addPods(makePod("web-1", "n9"), makePod("web-2", "n9"));
  world.set("n9", "True");
  await world.run(31);
  for (const name of ["n0", "n1", "n2"]) world.set(name, "True");
  await world.run(60);
  expect(world.ledger.breaker.detail).toBe(`3 of 4 nodes with ${ZONE}=small were sick at once (n0, n1, n2)`);
  expect(world.evicted).toEqual(["web-1"]);
});

test("silence neither evicts nor releases", async () => {
  const world = new DrainWorld(NODES);
  world.addPods(makePod("web-1", "a"), makePod("web-2", "a"));
  world.set("a", "True");
  world.isInDoubt = true;
  await world.run(60);
  expect(world.cordoned).toEqual([]);
  world.isInDoubt = false;
  await world.run(2);
  world.set("a", "Unknown");
  await world.run(600);
  expect([world.evicted, world.standing("a")]).toEqual([["web-1"], "releasing: stays cordoned while Sick is Unknown"]);
  world.set("a", "False");
  world.isInDoubt = true;
  await world.run(600);
  expect(world.cordoned).toEqual(["a"]);
});

test.each([
  ["PodNetworkProblem", "True", "False"],
  ["HostNetworkProblem", "Unknown", "False"],
  ["Ready", "False", "True"],
  ["DiskPressure", "True", "False"],
])("a node is not released while %s is %s, nor just after", async (type, bad, good) => {
  const world = new DrainWorld(NODES);
  world.set("a", "True");
  await world.run(40);
  world.set("a", "False");
  world.set("a", bad, type);
  await world.run(100);
  expect(world.standing("a")).toBe(`releasing: stays cordoned while ${type} is ${bad}`);
  world.set("a", good, type);
  await world.run(59);
  expect(world.cordoned).toEqual(["a"]);
  await world.run(1);
  expect(world.cordoned).toEqual([]);
});

test("the only node that can take pods is not drained", async () => {
  const world = new DrainWorld({ a: "", b: "", c: "" });
  world.cordon("b");
  world.set("c", "Unknown", "Ready");
  world.set("a", "True");
  await world.run(60);
  expect(world.standing("a")).toContain("no other node is ready");
});

test.each([
  ["that the sick node does not have", [], []],
  ["that the sick node has too", [{ key: "gpu", effect: "NoSchedule" }], ["a"]],
])("a node with a taint %s decides whether its pods have somewhere to go", async (_, taints, cordoned) => {
  const world = new DrainWorld({ a: "", b: "" });
  world.set("a", "True");
  world.edit("a", ({ spec }) => ({ spec: { taints: [...spec.taints, ...taints] } }));
  world.edit("b", () => ({ spec: { taints: [{ key: "gpu", effect: "NoSchedule" }] } }));
  await world.run(60);
  expect(world.cordoned).toEqual(cordoned);
});

test("a start is told although hundreds of nodes begin to wait with it", async () => {
  const names = Array.from({ length: 150 }, (_, index) => `n${index}`);
  const zones = Object.fromEntries([...names, "spare"].map((name) => [name, ""]));
  const world = new DrainWorld(zones, { drains: { breaker: { nodes: 500 } }, rule: { afterMs: 0 } });
  for (const name of names) world.set(name, "True");
  await world.run(1);
  expect(world.ledger.steps[0]).toMatchObject({ node: "n0", reason: "DrainStarted" });
});

test("a cordon that is someone else's stays, and a person's uncordon ends the attempt", async () => {
  const world = new DrainWorld(NODES, { drains: { gapMs: 0, breaker: { nodes: 5 } } });
  world.cordon("a");
  for (const name of ["a", "b", "c"]) world.set(name, "True");
  await world.run(60);
  world.policy = { ...world.policy, drains: { ...world.policy.drains, gapMs: 600_000 } };
  world.cordon("b", false);
  world.cordon("b");
  world.cordon("c", false);
  await world.run(5);
  expect(world.steps.findLast(({ reason }) => reason === "DrainStopped")).toMatchObject({ node: "c" });
  for (const name of ["a", "b", "c"]) world.set(name, "False");
  await world.run(70);
  expect([world.cordoned, world.ledger.drains.size]).toEqual([["a", "b"], 0]);
});

test.each([
  ["its rule goes", (world) => Object.assign(world, { policy: { ...world.policy, rules: [] } })],
  [
    "it is excluded",
    (world) =>
      world.edit("a", ({ metadata }) => ({
        metadata: { ...metadata, labels: { "picket.dev/exclude-from-taints": "true" } },
      })),
  ],
])("a sick node is released when %s", async (_, change) => {
  const world = new DrainWorld(NODES);
  world.set("a", "True");
  await world.run(60);
  change(world);
  await world.run(1);
  expect([world.cordoned, world.reasons("a").at(-1)]).toEqual([[], "DrainReleased"]);
});

test.each(["dry_run", "paused"])("the mode %s changes no node, in either direction", async (mode) => {
  const world = new DrainWorld(NODES, { drains: { gapMs: 0 } });
  world.set("a", "True");
  await world.run(60);
  world.policy = { ...world.policy, mode };
  world.set("a", "False");
  world.set("b", "True");
  await world.run(100);
  expect(world.cordoned).toEqual(["a"]);
  expect([world.standing("a"), world.standing("b")].join()).toMatch(/would release the node.*would drain the node/);
});

test("a lost ledger leaves no cordon behind, and one that is damaged or newer stops everything", async () => {
  const world = new DrainWorld(NODES);
  world.set("a", "True");
  await world.run(60);
  world.set("a", "False");
  const storeText = (text) => Object.assign(world.cluster.drainLedger, { text });
  storeText('{"version": 1, "drains": 7}');
  await expect(world.run(1)).rejects.toThrow("picket-drain-ledger is damaged");
  storeText('{"version": 2}');
  await expect(world.run(1)).rejects.toThrow("from a newer Picket");
  storeText(undefined);
  await world.run(1);
  expect(world.cordoned).toEqual([]);
});
