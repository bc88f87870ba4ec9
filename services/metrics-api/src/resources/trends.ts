import type { NodeUsage } from "./usage.ts";

export const TREND_EVERY_MS = 10_000;
/** Half an hour. */
const POINTS_KEPT = 180;

const FIELDS = {
  cpuCores: (node) => node.cpuCores,
  workingSetBytes: (node) => node.workingSetBytes,
  cpuPressure: (node) => node.pressure.cpu?.some,
  memoryPressure: (node) => node.pressure.memory?.some,
  ioPressure: (node) => node.pressure.io?.some,
} satisfies Record<string, (node: NodeUsage) => number | undefined>;

const READERS = Object.entries(FIELDS);

/** What the kernel does not account for is missing. */
export type TrendPoint = { readonly at: string } & Partial<Record<keyof typeof FIELDS, number>>;

interface Ring {
  readonly timesMs: Float64Array;
  readonly values: Float32Array;
  count: number;
}

/** Each node's usage over the last half hour, in 5 kB a node. */
export class Trends {
  readonly #rings = new Map<string, Ring>();

  /** Takes the nodes that are reporting, and forgets those that have been silent for the whole span. */
  add(nodes: readonly NodeUsage[], nowMs: number): void {
    for (const node of nodes) {
      const ring = this.#ringOf(node.name);
      if (newestMs(ring) === node.timestampMs) continue;
      const at = ring.count++ % POINTS_KEPT;
      ring.timesMs[at] = node.timestampMs;
      ring.values.set(
        READERS.map(([, read]) => read(node) ?? Number.NaN),
        at * READERS.length,
      );
    }
    for (const [name, ring] of this.#rings) {
      if (nowMs - newestMs(ring) > POINTS_KEPT * TREND_EVERY_MS) this.#rings.delete(name);
    }
  }

  /** Oldest first. */
  of(node: string): TrendPoint[] {
    const ring = this.#rings.get(node);
    if (!ring) return [];
    const length = Math.min(ring.count, POINTS_KEPT);
    return Array.from({ length }, (_, index) => {
      const at = (ring.count - length + index) % POINTS_KEPT;
      const values = READERS.map(([name], field) => [name, ring.values[at * READERS.length + field]] as const);
      const known = values.filter(([, value]) => !Number.isNaN(value));
      return { at: new Date(ring.timesMs[at] as number).toISOString(), ...Object.fromEntries(known) };
    });
  }

  #ringOf(node: string): Ring {
    const ring = this.#rings.get(node) ?? {
      timesMs: new Float64Array(POINTS_KEPT),
      values: new Float32Array(POINTS_KEPT * READERS.length),
      count: 0,
    };
    this.#rings.set(node, ring);
    return ring;
  }
}

function newestMs({ timesMs, count }: Ring): number {
  return timesMs[(count - 1) % POINTS_KEPT] ?? 0;
}
