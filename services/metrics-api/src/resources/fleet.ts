import type { ReceivedSweep } from "@picket/bus/stats";
import { type Catalog, NodeHistory } from "./history.ts";

export const MAX_NODES = 20_000;

export type CatalogListener = (node: string, after: Catalog | undefined, before: Catalog | undefined) => void;

/** The histories of all nodes. */
export class Fleet {
  readonly #windowMs: number;
  readonly #nowMs: () => number;
  readonly #nodes = new Map<string, NodeHistory>();
  readonly #listeners: CatalogListener[] = [];

  /** `nowMs` is a monotonic clock. */
  constructor(windowMs: number, nowMs: () => number) {
    this.#windowMs = windowMs;
    this.#nowMs = nowMs;
  }

  onCatalog(listener: CatalogListener): void {
    this.#listeners.push(listener);
  }

  /** False if the node is one too many. */
  add(node: string, sweep: ReceivedSweep): boolean {
    let history = this.#nodes.get(node);
    if (!history) {
      if (this.#nodes.size >= MAX_NODES) return false;
      history = new NodeHistory(this.#windowMs);
      this.#nodes.set(node, history);
    }
    const before = history.catalog;
    history.add(sweep, this.#nowMs());
    if (history.catalog !== before) for (const listener of this.#listeners) listener(node, history.catalog, before);
    return true;
  }

  /** Undefined unless it is fresh. */
  get(node: string): NodeHistory | undefined {
    const history = this.#nodes.get(node);
    return history?.isFresh(this.#nowMs()) ? history : undefined;
  }

  /** The fresh nodes, sorted by name. */
  list(): [string, NodeHistory][] {
    const nowMs = this.#nowMs();
    return [...this.#nodes].filter(([, history]) => history.isFresh(nowMs)).sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** Frees the memory of nodes that have been silent for `graceMs` beyond going stale. */
  forgetSilent(graceMs: number): void {
    for (const [node, history] of this.#nodes) {
      if (!history.isAbandoned(this.#nowMs() - graceMs)) continue;
      this.#nodes.delete(node);
      for (const listener of this.#listeners) listener(node, undefined, history.catalog);
    }
  }
}
