import { fork } from "node:child_process";
import { createHash } from "node:crypto";
import type { Bus, BusOptions } from "@picket/bus";
import { picket as problems } from "@picket/proto/problems";
import { picket as stats } from "@picket/proto/stats";
import { every, runTogether, untilAborted } from "@picket/service/tasks";

export const PODS_PER_NAMESPACE = 100;
const SNAPSHOT_EVERY_MS = 10_000;
const STEPS = 100;

/** What a real agent sent. */
export interface Original {
  readonly sweep: stats.v1.Sweep;
  readonly snapshot: problems.v1.ProblemSnapshot;
}

export async function overhear(bus: Bus): Promise<Original> {
  const next = async (channel: string): Promise<Uint8Array> => {
    for await (const { data } of bus.link?.nc.subscribe(bus.names.subjects(channel), { max: 1 }) ?? []) return data;
    throw new Error("the bus is not connected");
  };
  const [part, snapshot] = await Promise.all([next("stats"), next("conditions")]);
  const sweep = stats.v1.Sweep.decode(stats.v1.SweepPart.decode(part).bytes);
  return { sweep, snapshot: problems.v1.ProblemSnapshot.decode(snapshot) };
}

export interface Fleet {
  readonly count: number;
  /** The time between an agent's sweeps. */
  readonly intervalMs: number;
}

/** What the process of the simulated agents is told. */
export interface FleetOrder {
  readonly nats: BusOptions["nats"];
  readonly original: Readonly<Record<keyof Original, Uint8Array>>;
  readonly fleet: Fleet;
}

export function decodeOriginal({ sweep, snapshot }: FleetOrder["original"]): Original {
  return { sweep: stats.v1.Sweep.decode(sweep), snapshot: problems.v1.ProblemSnapshot.decode(snapshot) };
}

/** Runs `simulate` in a process of its own, until `signal` aborts. */
export async function runFleet(
  nats: FleetOrder["nats"],
  { sweep, snapshot }: Original,
  fleet: Fleet,
  signal: AbortSignal,
): Promise<void> {
  const original = {
    sweep: stats.v1.Sweep.encode(sweep).finish(),
    snapshot: problems.v1.ProblemSnapshot.encode(snapshot).finish(),
  };
  const script = new URL("fleet-process.ts", import.meta.url);
  const child = fork(script, { execArgv: ["--import=tsx"], serialization: "advanced" });
  child.send({ nats, original, fleet } satisfies FleetOrder);
  await untilAborted(signal);
  child.kill();
}

/** The original's inventory as that of the node `node-INDEX` among `count`, with pods of its own. */
export function inventoryOf({ sweep }: Original, index: number, count: number): stats.v1.Inventory {
  const copy = stats.v1.Inventory.decode(sweep.inventory);
  const units = copy.units.filter(({ kind }) => kind === "pod");
  for (const [position, unit] of units.entries()) {
    const number = index * units.length + position;
    const uid = `${number.toString(16).padStart(8, "0")}${unit.uid.slice(8)}`;
    for (const cgroup of unit.cgroups) cgroup.path = cgroup.path.replace(unit.uid, uid);
    const namespace = `team-${number % Math.ceil((count * units.length) / PODS_PER_NAMESPACE)}`;
    Object.assign(unit, { uid, namespace, name: `web-7d4b9c8f6d-${number}` });
  }
  return copy;
}

/** Sends the original's messages as `count` nodes, each with pods of its own and counters that rise. */
export function simulate(
  bus: Bus,
  original: Original,
  { count, intervalMs }: Fleet,
  signal: AbortSignal,
): Promise<void> {
  const { sweep, snapshot } = original;
  const nodes = Array.from({ length: count }, (_, index) => {
    const node = `node-${index}`;
    const inventory = stats.v1.Inventory.encode(inventoryOf(original, index, count)).finish();
    const inventoryHash = createHash("sha256").update(inventory).digest("base64url").slice(0, 16);
    return {
      node,
      inventory,
      inventoryHash,
      conditions: problems.v1.ProblemSnapshot.encode({ ...snapshot, node }).finish(),
    };
  });

  const readingsAt = (monotonicMs: number): Pick<stats.v1.Sweep, "readings" | "readingEnds"> => {
    const all = sweep.readingEnds.map((end, at) => {
      const reading = stats.v1.Reading.decode(sweep.readings.subarray(sweep.readingEnds[at - 1] ?? 0, end));
      if (reading.cpu) reading.cpu.usageSeconds = monotonicMs / 20_000;
      return stats.v1.Reading.encode(Object.assign(reading, { monotonicMs })).finish();
    });
    let total = 0;
    return { readings: Buffer.concat(all), readingEnds: all.map(({ length }) => (total += length)) };
  };
  const publish = (channel: string, node: string, bytes: Uint8Array): void =>
    bus.link?.nc.publish(bus.names.subject(channel, node), bytes);
  const sendSweeps = (some: typeof nodes): void => {
    const monotonicMs = performance.now();
    const shared = {
      ...sweep,
      ...readingsAt(monotonicMs),
      monotonicMs,
      wallMs: Date.now(),
      intervalMs,
    };
    for (const { node, inventory, inventoryHash } of some) {
      const bytes = stats.v1.Sweep.encode({ ...shared, inventory, inventoryHash }).finish();
      publish("stats", node, stats.v1.SweepPart.encode({ sweepId: monotonicMs, index: 0, count: 1, bytes }).finish());
    }
  };
  const sendSnapshots = (some: typeof nodes): void => {
    for (const { node, conditions } of some) publish("conditions", node, conditions);
  };
  const spread = (periodMs: number, send: typeof sendSweeps) => (running: AbortSignal) => {
    const stepMs = periodMs / STEPS;
    const startMs = performance.now();
    let step = 0;
    // A step that was missed is made up for, or the agents would look late.
    return every(stepMs, running, () => {
      const lastDue = Math.floor((performance.now() - startMs) / stepMs);
      for (step = Math.max(step, lastDue - STEPS + 1); step <= lastDue; step++)
        send(nodes.filter((_, index) => index % STEPS === step % STEPS));
    });
  };
  return runTogether([spread(intervalMs, sendSweeps), spread(SNAPSHOT_EVERY_MS, sendSnapshots)], signal);
}
