import { setImmediate } from "node:timers/promises";
import { conditionOf } from "@picket/kinds/conditions";
import { isStatus } from "@picket/kube";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DrainWorld, isReady, makePod, START_MS, TEMPLATE, ZONE } from "../testing/drain-world.ts";
import { hasOwnCordon } from "./cordon.ts";
import { nodesBeingDrained } from "./ledger.ts";
import { StaleNodeError } from "./node-turn.ts";
import { runPass } from "./pass.ts";

const ZONES = { a: "east", b: "east", c: "west", d: "west", e: "north", spare: "south" };
const LOST = new Error("the answer was lost");
const MAX_ATTEMPTS = 2;
const BREAKER = 4;
/** Minutes 0 to 49 of every hour. */
const WINDOW = { schedule: "0 * * * *", duration: "50m" };

/** Two leaders that both believe that they lead, whose requests and answers each wait their turn. */
class Race {
  leaders = [0, 1].map(() => ({ cache: undefined, isBusy: false, waiting: [] }));
  broken = [];
  checked = [];
  seen = { starts: [], breaker: false, remediations: new Set() };
  foreignCordons = new Set();

  constructor(limits, counts) {
    const { cap, maxConcurrent, gapMs } = limits;
    const budgets = [{ label: ZONE, max: { nodes: 1 } }];
    const pace = { maxConcurrent, gapMs, budgets, timeoutMs: 60_000, maxAttempts: MAX_ATTEMPTS, windows: [WINDOW] };
    const options = { cap: { nodes: cap }, drains: { ...pace, breaker: { nodes: BREAKER } } };
    const world = new DrainWorld(ZONES, { ...options, rule: { template: TEMPLATE, afterMs: 0 } });
    Object.assign(this, { limits, counts, world });
    // The Service has no disruption budget, so only Picket keeps it up.
    world.addPods(makePod("web-1", "a", { isBackend: true }), makePod("web-2", "c", { isBackend: true }));
    world.addPods(...["a", "b", "c", "d", "e"].map((node) => makePod(`job-${node}`, node)));
    world.onEviction = ({ spec: { nodeName }, metadata }) => {
      counts.evictions++;
      this.holds(nodesBeingDrained(world.ledger).includes(nodeName), "a pod was evicted outside a drain");
      this.holds(
        [...world.pods.values()].some((pod) => pod.metadata.labels.app && isReady(pod)),
        "the Service is down",
      );
      if (metadata.labels.app)
        world.addPods(makePod(`${metadata.name}x`, "spare", { isBackend: true, isReady: false }));
    };
  }

  /** A leader would take a thrown error for a failed request, so what is broken is collected. */
  holds(isKept, otherwise) {
    if (!isKept) this.broken.push(otherwise);
  }

  async step(index, { stale = false, lost = false } = {}) {
    const { world } = this;
    const leader = this.leaders[index];
    if (!leader.isBusy) {
      leader.isBusy = true;
      if (!stale || !leader.cache) leader.cache = new Map(world.cluster.nodes);
      const turn = (isHarmful) => new Promise((resolve) => leader.waiting.push({ resolve, isHarmful }));
      const send = async (request, isHarmful) => {
        await turn(isHarmful);
        const answer = await request();
        this.check();
        if (await turn(false)) throw LOST;
        return answer;
      };
      const isExpected = (error) =>
        error === LOST || error instanceof StaleNodeError || isStatus(error, 409) || /too slowly/.test(error);
      void runPass(world.view(leader.cache), world.store(send), () => world.nowMs)
        .catch((error) => this.holds(isExpected(error), error.stack))
        .then(() => Object.assign(leader, { isBusy: false }));
    }
    leader.waiting.shift()?.resolve(lost);
    await setImmediate();
  }

  /** A process may be paused for any time, but a request that it has sent arrives within seconds. */
  async advance(ms) {
    for (const leader of this.leaders) {
      for (const { resolve } of leader.waiting.filter(({ isHarmful }) => isHarmful)) resolve();
      leader.waiting = leader.waiting.filter(({ isHarmful }) => !isHarmful);
    }
    await setImmediate();
    this.world.nowMs += ms;
  }

  check() {
    const { world, limits, seen, counts } = this;
    const state = [world.cluster.drainLedger, ...world.cluster.nodes.values(), ...world.remediations.values()];
    // Most requests only read, and the model replaces whatever is written.
    if (state.length === this.checked.length && state.every((part, index) => part === this.checked[index])) return;
    this.checked = state;
    const { ledger } = world;
    const cordoned = [...world.cluster.nodes].filter(([, node]) => hasOwnCordon(node)).map(([name]) => name);
    this.holds(cordoned.length <= limits.cap, "too many nodes are cordoned");
    this.holds(new Set(cordoned.map((name) => ZONES[name])).size === cordoned.length, "a zone is over its budget");
    this.holds(nodesBeingDrained(ledger).length <= limits.maxConcurrent, "too many drains run at once");
    for (const name of this.foreignCordons) this.holds(world.cordoned.includes(name), "another's cordon was lifted");
    for (const [node, { startedAtMs }] of ledger.drains) {
      if (seen.starts.some((start) => start.node === node && start.startedAtMs === startedAtMs)) continue;
      const gaps = seen.starts.map((start) => startedAtMs - start.startedAtMs);
      this.holds(limits.gapMs === 0 || gaps.every((ms) => ms >= limits.gapMs), "a drain began within the gap");
      this.holds(!seen.breaker, "a drain began past the breaker");
      this.holds(new Date(startedAtMs).getUTCMinutes() < 50, "a drain began outside the window");
      seen.starts.push({ node, startedAtMs });
      this.holds(
        seen.starts.filter((start) => start.node === node).length <= MAX_ATTEMPTS,
        "a node had too many attempts",
      );
      counts.starts++;
    }
    counts.trips += Number(Boolean(ledger.breaker) && !seen.breaker);
    this.holds(!seen.breaker || ledger.breaker, "the breaker reset itself");
    seen.breaker = Boolean(ledger.breaker);
    for (const [node, object] of world.remediations) {
      if (seen.remediations.has(object)) continue;
      seen.remediations.add(object);
      this.holds(ledger.drains.has(node) && world.podsOn(node).length === 0, "a node in use was handed off");
      counts.handOffs++;
    }
  }
}

const name = fc.constantFrom("a", "b", "c", "d", "e");
const leader = fc.constantFrom(0, 1);
const rarely = fc.integer({ min: 0, max: 9 }).map((roll) => roll === 9);
const of = (weight, kind, fields = {}) => ({ weight, arbitrary: fc.record({ kind: fc.constant(kind), ...fields }) });
const event = fc.oneof(
  of(24, "steps", { leader, count: fc.integer({ min: 1, max: 20 }), stale: rarely, lost: rarely }),
  of(10, "time", { ms: fc.constantFrom(1000, 3000, 3000, 11_000, 11_000, 70_000, 1_500_000) }),
  of(5, "status", { name, status: fc.constantFrom("True", "True", "False", "Unknown") }),
  of(1, "restart", { leader }),
  of(1, "ready"),
  of(1, "cordon", { name }),
  of(1, "uncordon", { name }),
);
const limits = fc.record({
  cap: fc.integer({ min: 1, max: 3 }),
  maxConcurrent: fc.integer({ min: 1, max: 2 }),
  gapMs: fc.constantFrom(0, 0, 10_000),
});

test("no order of events passes a budget, and one leader then gives every node back", async () => {
  const counts = { starts: 0, evictions: 0, handOffs: 0, trips: 0 };
  const events = fc.array(event, { minLength: 30, maxLength: 70, size: "max" });
  const property = fc.asyncProperty(limits, fc.subarray(["a", "b", "c"]), events, async (limits, sick, events) => {
    const race = new Race(limits, counts);
    const { world } = race;
    for (const node of sick) world.set(node, "True");
    for (const event of events) {
      if (event.kind === "steps")
        for (let step = 1; step <= event.count; step++)
          await race.step(event.leader, { ...event, lost: event.lost && step === event.count });
      else if (event.kind === "time") await race.advance(event.ms);
      else if (event.kind === "status") world.set(event.name, event.status);
      else if (event.kind === "restart") race.leaders[event.leader] = { isBusy: false, waiting: [] };
      else if (event.kind === "ready")
        for (const pod of world.podsOn("spare")) pod.status.conditions[0].status = "True";
      else {
        if (event.kind === "uncordon") race.foreignCordons.delete(event.name);
        else if (!world.cordoned.includes(event.name)) race.foreignCordons.add(event.name);
        world.cordon(event.name, event.kind === "cordon");
      }
    }
    expect(race.broken).toEqual([]);
    expect(world.nowMs - START_MS).toBeLessThan(86_400_000);

    for (const [node, object] of world.cluster.nodes)
      if (conditionOf(object, "Sick").status !== "False") world.set(node, "False");
    world.nowMs += 60_000;
    await world.run(2);
    expect([world.cordoned, world.ledger.drains.size, world.remediations.size]).toEqual([
      [...race.foreignCordons].sort(),
      0,
      0,
    ]);
  });
  await fc.assert(property, { seed: 20, numRuns: 150 });
  for (const count of Object.values(counts)) expect(count).toBeGreaterThan(10);
});
