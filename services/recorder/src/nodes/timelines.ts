import { type Bus, encodeToken, type ServerClock } from "@picket/bus";
import { DecisionTable } from "@picket/bus/decisions";
import type { Checkpoint } from "@picket/bus/history";
import { appendNodeEntry, entryOf } from "@picket/bus/node-history";
import { type NodeEvent, readEvents } from "@picket/bus/problems";
import type { OwnedBucket } from "@picket/bus/recording";
import { picket } from "@picket/proto/history";
import { every, runTogether, type Task, Wakeup } from "@picket/service/tasks";

/** A first recorder may find a week of events. Past this many, the oldest that wait are dropped. */
const MAX_WAITING = 50_000;
const BATCH_SIZE = 200;
const COMPARE_TAINTS_EVERY_MS = 1000;

interface TimelineSources {
  readonly bus: Bus;
  readonly clock: ServerClock;
  /** Its `eventsThroughMs` is moved on as events are stored. */
  readonly checkpoint: Checkpoint;
  /** Holds the taints that each node's timeline last showed. */
  readonly bucket: OwnedBucket;
}

/** Copies nodes' events and the changes of their taints to the timelines, which outlast the agents' stream. */
export function recordTimelines(sources: TimelineSources, signal: AbortSignal): Promise<void> {
  const tasks: Task[] = [(running) => recordEvents(sources, running), (running) => recordTaints(sources, running)];
  return sources.bus.runOnEachConnection("recording the nodes' timelines", signal, (_, connected) =>
    runTogether(tasks, connected),
  );
}

function recordEvents({ bus, checkpoint }: TimelineSources, signal: AbortSignal): Promise<void> {
  const fromMs = checkpoint.eventsThroughMs;
  const waiting: { event: NodeEvent; storedAtMs: number }[] = [];
  const arrived = new Wakeup();
  const onEvents = (events: readonly NodeEvent[], storedAtMs: number): void => {
    if (storedAtMs < fromMs) return;
    for (const event of events) waiting.push({ event, storedAtMs });
    if (waiting.length > MAX_WAITING)
      bus.drop("timelines", "queue_full", `${waiting.splice(0, BATCH_SIZE).length} events`);
    arrived.wake();
  };
  const store: Task = async (running) => {
    while (!running.aborted) {
      const batch = waiting.splice(0, BATCH_SIZE);
      await Promise.all(
        batch.map(({ event, storedAtMs }) => appendNodeEntry(bus, event.node, entryOf(event, storedAtMs))),
      );
      checkpoint.eventsThroughMs = batch.at(-1)?.storedAtMs ?? checkpoint.eventsThroughMs;
      if (waiting.length === 0) await arrived.wait(running);
    }
  };
  return runTogether([(running) => readEvents(bus, { onEvents }, running), store], signal);
}

/** It compares states, so a taint that came or went while no recorder ran is entered when one is back. */
function recordTaints({ bus, clock, bucket }: TimelineSources, signal: AbortSignal): Promise<void> {
  const decisions = new DecisionTable();
  const shown = new Map<string, readonly string[]>();
  for (const bytes of bucket.rows.values()) {
    const taints = bus.decode("deliveries", () => picket.v1.RecorderRow.decode(bytes).taints);
    if (taints) shown.set(taints.node, taints.taints);
  }
  const record = async (node: string, taints: string[], running: AbortSignal): Promise<void> => {
    const before = shown.get(node) ?? [];
    const changed = [...before, ...taints].filter((taint) => before.includes(taint) !== taints.includes(taint));
    if (changed.length === 0) return;
    for (const taint of changed) {
      const isAdded = taints.includes(taint);
      const atMs = clock.nowMs();
      const change = { warning: isAdded, reason: isAdded ? "TaintAdded" : "TaintRemoved", message: taint, count: 1 };
      await appendNodeEntry(bus, node, { id: `${node}/${taint}/${atMs}`, atMs, ...change });
    }
    const row = taints.length > 0 ? picket.v1.RecorderRow.encode({ taints: { node, taints } }).finish() : undefined;
    await bucket.write([[`taints.${encodeToken(node)}`, row]], running);
    if (row) shown.set(node, taints);
    else shown.delete(node);
  };
  const compare = async (running: AbortSignal): Promise<void> => {
    // An empty table says nothing until a controller has written to it.
    if (!decisions.loaded || !decisions.controller) return;
    const present = new Map([...shown.keys()].map((node): [string, string[]] => [node, []]));
    for (const { node, taints } of decisions.nodes) {
      present.set(
        node,
        taints.filter((taint) => taint.present).map(({ key, effect }) => `${key}:${effect}`),
      );
    }
    for (const [node, taints] of present) await record(node, taints, running);
  };
  const tasks: Task[] = [
    (running) => decisions.run(bus, running),
    (running) => every(COMPARE_TAINTS_EVERY_MS, running, () => compare(running)),
  ];
  return runTogether(tasks, signal);
}
