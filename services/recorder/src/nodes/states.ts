import type { Bus, ServerClock } from "@picket/bus";
import { appendNodeState, type NodeState, readNodeStates } from "@picket/bus/node-history";
import { askMetricsApi } from "@picket/bus/questions";
import { DAY_MS } from "@picket/history/timeline";
import { pause } from "@picket/service/tasks";

const ASK_EVERY_MS = 2000;
/** A shorter pause, as for a restart, is not marked. */
const GAP_MS = 60_000;

/**
 * Stores each change of a node's conditions and labels, for `picket replay`. A node that does not change is stored again
 * each day, so that it outlasts the stream's oldest messages. `throughMs` is when the last recorder stopped.
 */
export function recordNodeStates(bus: Bus, clock: ServerClock, throughMs: number, signal: AbortSignal): Promise<void> {
  const heard = { atMs: throughMs };
  return bus.runOnEachConnection("recording the nodes' states", signal, (_, connected) =>
    recordChanges(bus, clock, heard, connected),
  );
}

/** `heard` is when the nodes were last seen, or a gap was marked. It is moved on here, so that it outlasts a failure. */
async function recordChanges(
  bus: Bus,
  clock: ServerClock,
  heard: { atMs: number },
  signal: AbortSignal,
): Promise<void> {
  const stored = new Map<string, Pick<NodeState, "digest" | "atMs">>();
  const note = ({ node, digest, atMs, isGone }: Pick<NodeState, "node" | "digest" | "atMs" | "isGone">): void => {
    if (isGone) stored.delete(node);
    else if (node) stored.set(node, { digest, atMs });
  };
  await readNodeStates(bus, note, signal);
  while (!signal.aborted) {
    const atMs = clock.nowMs();
    const known = [...stored.values()].filter((state) => atMs - state.atMs < DAY_MS).map(({ digest }) => digest);
    const answer = (await askMetricsApi(bus, { nodeStates: { known } }).catch(() => undefined))?.nodeStates;
    // A long gap is marked piece by piece, so that a restart in the middle of it loses none.
    const isGap = stored.size > 0 && atMs - heard.atMs > GAP_MS;
    if (isGap) await appendNodeState(bus, { atMs, gapSinceMs: heard.atMs });
    if (isGap || answer) heard.atMs = atMs;
    if (answer) {
      for (const state of answer.states) state.atMs = atMs;
      await Promise.all(answer.states.map((state) => appendNodeState(bus, state)));
      answer.states.forEach(note);
    }
    if (answer?.hasMore) continue;
    // Every node that is still there now has a state that is current.
    const outdated = new Set(answer?.outdated);
    for (const [node, state] of answer ? stored : []) {
      if (!outdated.has(state.digest) && atMs - state.atMs < DAY_MS) continue;
      await appendNodeState(bus, { node, atMs, isGone: true });
      stored.delete(node);
    }
    await pause(ASK_EVERY_MS, signal);
  }
}
