import type { WriteBatch } from "./rounds.ts";

/** The batches that have not been delivered, oldest first. */
export class WriteQueue {
  readonly #maxBytes: number;
  readonly #batches = new Set<WriteBatch>();
  #bytes = 0;
  #samples = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get samples(): number {
    return this.#samples;
  }

  /**
   * Returns how many samples it dropped to make room. The oldest go first. Stale markers go last, since the next round
   * repeats every other series.
   */
  add(round: readonly WriteBatch[]): number {
    for (const batch of round) {
      this.#batches.add(batch);
      this.#bytes += batch.body.length;
      this.#samples += batch.samples;
    }
    const before = this.#samples;
    for (const isStaleMarkers of [false, true]) {
      for (const batch of this.#batches) {
        if (this.#bytes <= this.#maxBytes) break;
        if (batch.isStaleMarkers === isStaleMarkers) this.remove(batch);
      }
    }
    return before - this.#samples;
  }

  /** Up to `limit` batches of the oldest round. They may be sent at once without putting any series out of order. */
  oldest(limit: number): WriteBatch[] {
    const batches: WriteBatch[] = [];
    for (const batch of this.#batches) {
      if (batches.length === limit || batch.timestampMs !== (batches[0] ?? batch).timestampMs) break;
      batches.push(batch);
    }
    return batches;
  }

  /** It is false if the batch had been dropped already. */
  remove(batch: WriteBatch): boolean {
    if (!this.#batches.has(batch)) return false;
    this.#batches.delete(batch);
    this.#bytes -= batch.body.length;
    this.#samples -= batch.samples;
    return true;
  }

  /** Returns how many samples it dropped. */
  clear(): number {
    const samples = this.#samples;
    for (const batch of this.#batches) this.remove(batch);
    return samples;
  }
}
