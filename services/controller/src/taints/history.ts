import { conditionOf } from "@picket/kinds/conditions";
import type { Node } from "@picket/kinds/core";

/** Since when a node's condition has had its present status, or has been absent. */
export type ConditionSince = (node: Node, type: string) => number;

/**
 * Dates conditions for hold times and the waiting order. `lastTransitionTime` is used because it outlasts a
 * restart, but only for a node that is seen for the first time. A change that is seen as it happens counts from now,
 * since the clock that stamped it may be slow.
 */
export class ConditionHistory {
  readonly #nodes = new Map<string, Map<string, number>>();

  observe(name: string, after: Node | undefined, before: Node | undefined, nowMs: number): void {
    const earlier = before?.metadata.uid === after?.metadata.uid ? before : undefined;
    if (!earlier) this.#nodes.delete(name);
    if (!after) return;
    const times = this.#timesOf(name);
    for (const type of times.keys()) {
      if (conditionOf(earlier, type) && !conditionOf(after, type)) times.set(type, nowMs);
    }
    for (const { type, status, lastTransitionTime } of after.status?.conditions ?? []) {
      if (conditionOf(earlier, type)?.status === status) continue;
      // The stamp is cut to a whole second, and a hold must not end early.
      const stampMs = Date.parse(lastTransitionTime ?? "") + 999;
      times.set(type, !earlier && stampMs < nowMs ? stampMs : nowMs);
    }
  }

  /** A condition that was never seen has been absent since it was first asked about. */
  sinceMs(node: Node, type: string, nowMs: number): number {
    const times = this.#timesOf(node.metadata.name);
    const sinceMs = Math.min(times.get(type) ?? nowMs, nowMs);
    times.set(type, sinceMs);
    return sinceMs;
  }

  #timesOf(name: string): Map<string, number> {
    const times = this.#nodes.get(name) ?? new Map<string, number>();
    this.#nodes.set(name, times);
    return times;
  }
}
