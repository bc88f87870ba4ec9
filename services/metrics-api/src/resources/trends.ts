import type { NodeUsage, TrendPoint } from "@picket/api";

const STEP_MS = 10_000;
/** Half an hour, or more if sweeps are rarer than steps. */
const POINTS_KEPT = 180;

const FIELDS = {
  cpuCores: (node) => node.cpuCores,
  workingSetBytes: (node) => node.workingSetBytes,
  cpuPressure: (node) => node.pressure.cpu?.some,
  memoryPressure: (node) => node.pressure.memory?.some,
  ioPressure: (node) => node.pressure.io?.some,
} satisfies Record<Exclude<keyof TrendPoint, "at">, (node: NodeUsage) => number | undefined>;

const READERS = Object.entries(FIELDS);

interface Ring {
  readonly timesMs: Float64Array;
  readonly values: Float32Array;
  count: number;
}

/** Each node's usage over the last half hour, in 5 kB a node. */
export class NodeTrends {
  readonly #rings = new Map<string, Ring>();

  /** A point is due a second early. Otherwise sweeps that come every 5 s would at times give a point only every 15 s. */
  isDue(node: string, nowMs: number): boolean {
    const ring = this.#rings.get(node);
    return !ring || Math.abs(nowMs - newestMs(ring)) > STEP_MS - 1000;
  }

  add(node: NodeUsage): void {
    const ring = this.#rings.get(node.name) ?? {
      timesMs: new Float64Array(POINTS_KEPT),
      values: new Float32Array(POINTS_KEPT * READERS.length),
      count: 0,
    };
    this.#rings.set(node.name, ring);
    if (newestMs(ring) === node.timestampMs) return;
    const at = ring.count % POINTS_KEPT;
    ring.count++;
    ring.timesMs[at] = node.timestampMs;
    ring.values.set(valuesOf(node), at * READERS.length);
  }

  /** Forgets the nodes that have been silent for the whole span. */
  forgetSilent(nowMs: number): void {
    for (const [name, ring] of this.#rings)
      if (nowMs - newestMs(ring) > POINTS_KEPT * STEP_MS) this.#rings.delete(name);
  }

  /** Oldest first. */
  of(node: string): TrendPoint[] {
    const ring = this.#rings.get(node);
    if (!ring) return [];
    const length = Math.min(ring.count, POINTS_KEPT);
    return Array.from({ length }, (_, index) => {
      const at = (ring.count - length + index) % POINTS_KEPT;
      return pointOf(ring.timesMs[at] as number, ring.values.subarray(at * READERS.length));
    });
  }
}

function newestMs({ timesMs, count }: Ring): number {
  return timesMs[(count - 1) % POINTS_KEPT] ?? 0;
}

/** What was not measured is NaN. The recorder stores them in this order. */
export function valuesOf(node: NodeUsage): number[] {
  return READERS.map(([, read]) => read(node) ?? Number.NaN);
}

export function pointOf(atMs: number, values: ArrayLike<number>): TrendPoint {
  const known = READERS.map(([name], field) => [name, values[field]] as const).filter(
    ([, value]) => !Number.isNaN(value),
  );
  return { at: new Date(atMs).toISOString(), ...Object.fromEntries(known) };
}
