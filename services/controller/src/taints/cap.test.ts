import { setImmediate } from "node:timers/promises";
import { conditionOf } from "@picket/kinds/conditions";
import type { Node } from "@picket/kinds/core";
import { taintId } from "@picket/kinds/marks";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ModelCluster } from "../replay/model-cluster.ts";
import { makeNode, makePolicy } from "../testing/nodes.ts";
import { applyPlan } from "./apply.ts";
import { planTaints } from "./plan.ts";
import { capFor, type TaintPolicy } from "./policy.ts";
import type { TaintStore } from "./store.ts";

const NAMES = ["a", "b", "c"];
const FOREIGN = "example.test/mine:NoSchedule";
const RULES = {
  sick: [{ type: "Sick" }],
  worse: [{ type: "Worse" }],
  both: [{ type: "Sick" }, { type: "Worse" }],
  none: [],
};

const isTainted = (node: Node) => node.spec?.taints?.some(({ key }) => key.startsWith("picket.dev/"));

async function pass(store: TaintStore, nodes: Node[], policy: TaintPolicy) {
  const ledger = await store.readLedger();
  const plan = planTaints({ nodes, places: ledger.places, policy, since: () => 0, nowMs: 1 });
  return applyPlan(plan, ledger, store, 1);
}

/** Leaders that all believe that they lead, each with rules and a cache of its own, and requests that wait their turn. */
class World {
  readonly cluster = new ModelCluster();
  readonly cap: TaintPolicy["cap"];
  readonly leaders: {
    cache: Node[];
    rules: keyof typeof RULES;
    busy: boolean;
    requests: ((lost: boolean) => void)[];
  }[];

  constructor(cap: TaintPolicy["cap"], statuses: Record<string, string>[]) {
    this.cap = cap;
    for (const [index, name] of NAMES.entries()) this.create(name, statuses[index]);
    this.leaders = [0, 1].map(() => ({ cache: this.nodes, rules: "both", busy: false, requests: [] }));
  }

  get nodes() {
    return [...this.cluster.nodes.values()];
  }

  get tainted() {
    return this.nodes.filter(isTainted).map(({ metadata }) => metadata.name);
  }

  create(name: string, conditions = {}) {
    this.cluster.put(
      makeNode(name, { conditions: { Sick: "False", Worse: "False", ...conditions }, foreign: [FOREIGN] }),
    );
  }

  edit(name: string, change: (node: Node) => Partial<Node>) {
    const node = this.cluster.nodes.get(name);
    if (node) this.cluster.put({ ...node, ...change(node) });
  }

  /** Lets one request of the leader reach the server, starting a pass if it has none under way. */
  async step(index: number, { stale = false, lost = false } = {}) {
    const leader = this.leaders[index] as World["leaders"][number];
    if (!leader.busy) {
      leader.busy = true;
      if (!stale) leader.cache = this.nodes;
      const store = this.cluster.store(async (request) => {
        const isLost = await new Promise((resolve) => leader.requests.push(resolve));
        const answer = request();
        if (isLost) throw new Error("the answer was lost");
        return answer;
      });
      void pass(store, leader.cache, makePolicy(RULES[leader.rules], { cap: this.cap }))
        .catch(() => {})
        .then(() => Object.assign(leader, { busy: false }));
    }
    leader.requests.shift()?.(lost);
    await setImmediate();
    expect(this.tainted.length).toBeLessThanOrEqual(capFor(this.cap, NAMES.length));
    expect([...this.cluster.ledger.places]).toEqual(expect.arrayContaining(this.tainted));
  }
}

const name = fc.constantFrom(...NAMES);
const leader = fc.constantFrom(0, 1);
const status = fc.constantFrom("True", "True", "False", "Unknown");
const rarely = fc.integer({ min: 0, max: 5 }).map((roll) => roll === 0);
const kind = <K extends string>(value: K) => fc.constant(value);
const event = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.record({
      kind: kind("steps"),
      leader,
      count: fc.integer({ min: 1, max: 3 }),
      stale: rarely,
      lost: rarely,
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({ kind: kind("rules"), leader, rules: fc.constantFrom("sick", "worse", "both", "none") }),
  },
  { weight: 3, arbitrary: fc.record({ kind: kind("status"), name, type: fc.constantFrom("Sick", "Worse"), status }) },
  fc.record({ kind: kind("restart"), leader }),
  fc.record({ kind: fc.constantFrom("untaint by hand", "delete", "create"), name }),
);

test("no order of events passes the cap, and one leader then settles everything", async () => {
  const caps = fc.constantFrom<TaintPolicy["cap"]>({ nodes: 1 }, { nodes: 2 }, { percent: 50 });
  const statuses = fc.array(fc.record({ Sick: status, Worse: status }), { minLength: 3, maxLength: 3 });
  let timesFull = 0;
  const property = fc.asyncProperty(
    caps,
    statuses,
    fc.array(event, { maxLength: 40, size: "max" }),
    async (cap, first, events) => {
      const world = new World(cap, first);
      for (const event of events) {
        if (event.kind === "steps")
          for (let step = 0; step < event.count; step++) await world.step(event.leader, event);
        else if (event.kind === "rules") Object.assign(world.leaders[event.leader] ?? {}, { rules: event.rules });
        else if (event.kind === "restart")
          world.leaders[event.leader] = { cache: [], rules: "both", busy: false, requests: [] };
        else if (event.kind === "delete") world.cluster.nodes.delete(event.name);
        else if (event.kind === "create") world.create(event.name, { Sick: "True" });
        else if (event.kind === "status") {
          world.edit(event.name, ({ status }) => ({
            status: {
              conditions: status?.conditions?.map((old) =>
                old.type === event.type ? { ...old, status: event.status } : old,
              ),
            },
          }));
        } else world.edit(event.name, ({ spec }) => ({ spec: { taints: spec?.taints?.slice(0, 1) } }));
      }

      const policy = makePolicy(RULES.both, { cap });
      for (let round = 0; round < 4; round++) await pass(world.cluster.store(), world.nodes, policy);
      const has = (node: Node, ...wanted: string[]) =>
        ["Sick", "Worse"].some((type) => wanted.includes(conditionOf(node, type)?.status ?? ""));
      const isFull = world.tainted.length >= capFor(cap, world.nodes.length);
      timesFull += Number(isFull);
      expect([...world.cluster.ledger.places].sort()).toEqual(world.tainted.sort());
      for (const node of world.nodes) {
        expect(node.spec?.taints?.map(taintId)).toContain(FOREIGN);
        if (isTainted(node)) expect(has(node, "True", "Unknown")).toBe(true);
        else if (has(node, "True")) expect(isFull).toBe(true);
      }
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 500 });
  expect(timesFull).toBeGreaterThan(250);
});

test("a leader that wakes with a place that was given away cannot use it", async () => {
  const world = new World({ nodes: 1 }, [{ Sick: "True" }, { Worse: "True" }]);
  await world.step(0);
  await world.step(0);
  expect([[...world.cluster.ledger.places], world.tainted]).toEqual([["a"], []]);

  // Nothing about the node itself has changed: only the successor's rules have.
  Object.assign(world.leaders[1] ?? {}, { rules: "worse" });
  for (let step = 0; step < 10; step++) await world.step(1);
  await world.step(0);
  expect(world.tainted).toEqual(["b"]);
});
