import type { TrendPoint } from "@picket/api";
import type { Bus } from "@picket/bus";
import { fetchNodeEntries, fetchNodeUsage, type NodeEntry } from "@picket/bus/node-history";
import { unlessAborted } from "@picket/service/tasks";
import { pointOf } from "../resources/trends.ts";

/** A page asks again every few seconds. Entries are cheap to read, and the latest usage is in memory anyway. */
const KEEP_MS = { entries: 2000, trend: 60_000 };
const MAX_KEPT = 50;
const FETCH_WITHIN_MS = 3000;

/** Reads one node's past from the bus when it is asked for. What cannot be read in time is left out. */
export class NodePast {
  readonly #bus: Bus;
  readonly #kept = new Map<string, { untilMs: number; value: Promise<unknown[]> }>();

  constructor(bus: Bus) {
    this.#bus = bus;
  }

  entries(node: string): Promise<NodeEntry[]> {
    return this.#fetch("entries", node, (signal) => fetchNodeEntries(this.#bus, node, signal));
  }

  trend(node: string): Promise<TrendPoint[]> {
    return this.#fetch("trend", node, async (signal) => {
      const samples = await fetchNodeUsage(this.#bus, node, signal);
      return samples.sort((a, b) => a.atMs - b.atMs).map(({ atMs, values }) => pointOf(atMs, values));
    });
  }

  #fetch<T>(what: keyof typeof KEEP_MS, node: string, fetch: (signal: AbortSignal) => Promise<T[]>): Promise<T[]> {
    const key = `${what} ${node}`;
    const kept = this.#kept.get(key);
    if (kept && kept.untilMs > performance.now()) return kept.value as Promise<T[]>;
    const signal = AbortSignal.timeout(FETCH_WITHIN_MS);
    const value = unlessAborted(fetch(signal), signal).catch((error: unknown) => {
      this.#bus.warn("cannot read a node's history", error);
      this.#kept.delete(key);
      return [];
    });
    this.#kept.delete(key);
    this.#kept.set(key, { untilMs: performance.now() + KEEP_MS[what], value });
    if (this.#kept.size > MAX_KEPT) this.#kept.delete(this.#kept.keys().next().value as string);
    return value;
  }
}
