import type { ReceivedSweep } from "@picket/bus/stats";
import { NodeHistory } from "./history.ts";
import type { InventoryIndex } from "./inventory.ts";

export const MAX_NODES = 20_000;

/** The recent sweeps of all nodes. */
export class NodeHistories {
  readonly #windowMs: number;
  /** A monotonic clock, which gives what is called local time. */
  readonly nowMs: () => number;
  readonly #nodes = new Map<string, NodeHistory>();
  /** Told when the units of a node change. */
  onInventory?: (node: string, after?: InventoryIndex, before?: InventoryIndex) => void;

  constructor(windowMs: number, nowMs: () => number) {
    this.#windowMs = windowMs;
    this.nowMs = nowMs;
  }

  /** False if the sweep was dropped, because there are `MAX_NODES` nodes already. */
  add(node: string, sweep: ReceivedSweep): boolean {
    let history = this.#nodes.get(node);
    if (!history) {
      if (this.#nodes.size >= MAX_NODES) return false;
      history = new NodeHistory(this.#windowMs);
      this.#nodes.set(node, history);
    }
    const before = history.inventory;
    history.add(sweep, this.nowMs());
    if (history.inventory !== before) this.onInventory?.(node, history.inventory, before);
    return true;
  }

  /** Undefined unless it is fresh. */
  get(node: string): NodeHistory | undefined {
    const history = this.#nodes.get(node);
    return history?.isFresh(this.nowMs()) ? history : undefined;
  }

  /** Also one that is no longer fresh. */
  last(node: string): NodeHistory | undefined {
    return this.#nodes.get(node);
  }

  /** The fresh nodes, sorted by name. */
  list(): [string, NodeHistory][] {
    const nowMs = this.nowMs();
    return [...this.#nodes].filter(([, history]) => history.isFresh(nowMs)).sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** Frees the memory of nodes that have been silent for `graceMs` beyond going stale. */
  forgetSilent(graceMs: number): void {
    for (const [node, history] of this.#nodes) {
      if (!history.isAbandoned(this.nowMs() - graceMs)) continue;
      this.#nodes.delete(node);
      this.onInventory?.(node, undefined, history.inventory);
    }
  }
}
