import type { KubeletSample } from "./answer.ts";

/** The last two samples of one run of a node or a container. */
export interface SamplePair {
  readonly from?: Pick<KubeletSample, "atMs" | "cpuSeconds">;
  readonly to: KubeletSample;
  /** When `to` was taken, in local time. */
  readonly localMs: number;
}

/** A pair is undefined for a container that the kubelet lists without figures. */
export type ContainerPair = readonly [uid: string, name: string, pair: SamplePair | undefined];

const NUMBERS_PER_PAIR = 8;

/** The pairs of one node's containers, in columns, which take a fraction of the memory that objects would. */
export class PairTable {
  readonly #uids: readonly string[];
  readonly #names: readonly string[];
  /** What is absent is NaN. */
  readonly #numbers: Float64Array;

  /** The containers of one pod must come together. */
  constructor(rows: readonly ContainerPair[]) {
    this.#uids = rows.map(([uid]) => uid);
    this.#names = rows.map(([, name]) => name);
    this.#numbers = new Float64Array(rows.length * NUMBERS_PER_PAIR).fill(Number.NaN);
    for (const [row, [, , pair]] of rows.entries())
      if (pair) this.#numbers.set(numbersOf(pair), row * NUMBERS_PER_PAIR);
  }

  /** By the container's name. */
  ofPod(uid: string): Map<string, SamplePair | undefined> {
    const pairs = new Map<string, SamplePair | undefined>();
    for (let row = this.#uids.indexOf(uid); this.#uids[row] === uid; row++) {
      pairs.set(this.#names[row] as string, this.#pairAt(row));
    }
    return pairs;
  }

  all(): (SamplePair | undefined)[] {
    return this.#uids.map((_, row) => this.#pairAt(row));
  }

  #pairAt(row: number): SamplePair | undefined {
    const read = (field: number): number => this.#numbers[row * NUMBERS_PER_PAIR + field] as number;
    const optional = (field: number): number | undefined => (Number.isNaN(read(field)) ? undefined : read(field));
    if (optional(0) === undefined) return undefined;
    return {
      localMs: read(0),
      to: {
        atMs: read(1),
        cpuSeconds: read(2),
        workingSetBytes: read(3),
        swapBytes: optional(4),
        startedAtMs: optional(5),
      },
      from: optional(6) === undefined ? undefined : { atMs: read(6), cpuSeconds: read(7) },
    };
  }
}

function numbersOf({ localMs, to, from }: SamplePair): number[] {
  const numbers = [
    localMs,
    to.atMs,
    to.cpuSeconds,
    to.workingSetBytes,
    to.swapBytes,
    to.startedAtMs,
    from?.atMs,
    from?.cpuSeconds,
  ];
  return numbers.map((number) => number ?? Number.NaN);
}
