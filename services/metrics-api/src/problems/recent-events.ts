import type { NodeEventJson } from "@picket/api";
import { entryOf, type NodeEntry } from "@picket/bus/node-history";
import type { NodeEvent } from "@picket/bus/problems";
import { formatPast } from "./list.ts";

const KEPT_MS = 3_600_000;
const MAX_EVENTS = 1000;

/** The last hour's events, or the newest thousand of them. */
export class RecentEvents {
  readonly #kept: { event: NodeEvent; storedAtMs: number }[] = [];

  add(events: readonly NodeEvent[], storedAtMs: number): void {
    for (const event of events) this.#kept.push({ event, storedAtMs });
    this.#kept.splice(0, this.#kept.length - MAX_EVENTS);
  }

  /** The time from which none is missing. */
  completeSinceMs(nowMs: number): number {
    return Math.max(nowMs - KEPT_MS, this.#kept.length < MAX_EVENTS ? 0 : (this.#kept[0]?.storedAtMs ?? 0));
  }

  entriesOf(node: string): NodeEntry[] {
    return this.#kept
      .filter(({ event }) => event.node === node)
      .map(({ event, storedAtMs }) => entryOf(event, storedAtMs));
  }

  list(nowMs: number): NodeEventJson[] {
    return this.#kept
      .filter(({ storedAtMs }) => nowMs - storedAtMs < KEPT_MS)
      .map(({ event, storedAtMs }) => describeEvent(event, storedAtMs));
  }
}

function describeEvent(event: NodeEvent, storedAtMs: number): NodeEventJson {
  const { node, reason, message, count, namespace, pod, podUid, container } = event;
  const time = formatPast(event.timeMs, storedAtMs);
  const type = event.warning ? "Warning" : "Normal";
  const subject = { ...(pod && { namespace, pod }), ...(podUid && { podUid }), ...(container && { container }) };
  return { node, time, type, reason, message, count, ...subject };
}
