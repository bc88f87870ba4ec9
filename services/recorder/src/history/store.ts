import type { Bus } from "@picket/bus";
import type { Fault } from "@picket/bus/faults";
import { CHECKPOINT, type Checkpoint, isFull, rowKeyOf } from "@picket/bus/history";
import { OVERHEAD_BYTES, type OwnedBucket } from "@picket/bus/recording";
import { RESULTS_KEPT_MS } from "@picket/bus/results";
import { startOfDay } from "@picket/history/timeline";
import { picket } from "@picket/proto/history";
import { readHistory } from "./lineages.ts";
import { RecordedTargets } from "./targets.ts";

/** Shares of a bucket's limit. Past the first, the oldest history is dropped until the rest is within the second. */
export const FULL_SHARE = 0.9;
export const RELIEVED_SHARE = 0.8;
/** The share of the kept time that each step of that drops. */
const DROPPED_SHARE = 0.05;
/** With less history than this left, dropping more makes no room. */
const LEAST_KEPT_MS = 60_000;

export type RowWrite = readonly [key: string, bytes: Uint8Array | undefined];

/** The targets' histories and their checkpoint, kept within the retention and the bucket's limit. */
export class HistoryStore {
  readonly targets: RecordedTargets;
  readonly checkpoint: Checkpoint;
  readonly #bucket: OwnedBucket;
  readonly #lineage: string;
  #obsoleteKeys: readonly string[];
  #droppedBeforeMs = 0;

  constructor(
    bus: Bus,
    bucket: OwnedBucket,
    settings: Pick<Checkpoint, "retentionMs" | "silencesFolder">,
    nowMs: number,
  ) {
    const { lineage, checkpoint, rows, mergedTargets, obsoleteKeys } = readHistory(bus, bucket.rows, nowMs);
    const { throughMs } = checkpoint;
    this.targets = new RecordedTargets(rows, {
      throughMs,
      nowMs,
      hasMissedResults: nowMs - throughMs > RESULTS_KEPT_MS,
    });
    for (const [key, target] of this.targets.all) target.isDirty ||= mergedTargets.has(key);
    this.checkpoint = Object.assign(checkpoint, settings);
    this.#bucket = bucket;
    this.#lineage = lineage;
    this.#obsoleteKeys = obsoleteKeys;
  }

  get fault(): Fault | undefined {
    const { historyDroppedMs, incidentsDroppedMs } = this.checkpoint;
    if (!isFull(this.checkpoint)) return undefined;
    const store = historyDroppedMs > incidentsDroppedMs ? "history" : "incidents";
    const before = new Date(Math.max(historyDroppedMs, incidentsDroppedMs)).toISOString();
    const mend = "raise that bucket's max_bytes, or lower --retention";
    const detail = `the ${store} bucket is full, so what it held from before ${before} was dropped; ${mend}`;
    return { kind: "Service", name: "recorder", reason: "history_full", detail };
  }

  /** Takes what has changed up to now. The function that it returns stores that. */
  snapshot(nowMs: number): (signal: AbortSignal) => Promise<void> {
    const { checkpoint } = this;
    const writes = new Map<string, Uint8Array | undefined>();
    const isFirst = !this.#bucket.rows.has(this.#keyOf(CHECKPOINT));
    const before = picket.v1.Checkpoint.encode(checkpoint).finish();
    this.#dropBefore(startOfDay(nowMs - checkpoint.retentionMs), writes);
    this.#takeDirty(nowMs, writes);
    if (this.#bytesAfter(writes) > FULL_SHARE * this.#bucket.limitBytes) this.#makeRoom(nowMs, writes);
    checkpoint.throughMs = nowMs;
    const after = picket.v1.Checkpoint.encode(checkpoint).finish();
    const obsolete = this.#obsoleteKeys.map((key): RowWrite => [key, undefined]);
    this.#obsoleteKeys = [];
    return async (signal) => {
      // Rows are known by their lineage's checkpoint, so a new lineage needs one before it has any.
      if (isFirst) await this.#bucket.write([[this.#keyOf(CHECKPOINT), before]], signal);
      // Rows that shrink go first, since the others may need their room.
      await this.#bucket.write(
        [...writes].sort((a, b) => this.#growthOf(a) - this.#growthOf(b)),
        signal,
      );
      await this.#bucket.write([[this.#keyOf(CHECKPOINT), after]], signal);
      await this.#bucket.write(obsolete, signal);
    };
  }

  #keyOf(name: string): string {
    return rowKeyOf(name, this.#lineage);
  }

  #takeDirty(nowMs: number, writes: Map<string, Uint8Array | undefined>): void {
    for (const target of this.targets.all.values()) {
      if (!target.isDirty) continue;
      target.isDirty = false;
      target.row.writtenMs = nowMs;
      writes.set(this.#keyOf(target.key), picket.v1.TargetRow.encode(target.row).finish());
    }
  }

  #dropBefore(ms: number, writes: Map<string, Uint8Array | undefined>): void {
    if (ms <= this.#droppedBeforeMs) return;
    this.#droppedBeforeMs = ms;
    this.checkpoint.keptSinceMs = Math.max(this.checkpoint.keptSinceMs, ms);
    for (const key of this.targets.dropBefore(ms)) writes.set(this.#keyOf(key), undefined);
  }

  #makeRoom(nowMs: number, writes: Map<string, Uint8Array | undefined>): void {
    const { checkpoint } = this;
    while (this.#bytesAfter(writes) > RELIEVED_SHARE * this.#bucket.limitBytes) {
      const keptMs = nowMs - checkpoint.keptSinceMs;
      if (keptMs < LEAST_KEPT_MS) return;
      checkpoint.historyDroppedMs = Math.round(checkpoint.keptSinceMs + DROPPED_SHARE * keptMs);
      this.#dropBefore(checkpoint.historyDroppedMs, writes);
      this.#takeDirty(nowMs, writes);
    }
  }

  #growthOf([key, bytes]: RowWrite): number {
    const sizeOf = (row: Uint8Array | undefined): number => (row ? row.length + OVERHEAD_BYTES : 0);
    return sizeOf(bytes) - sizeOf(this.#bucket.rows.get(key));
  }

  #bytesAfter(writes: Iterable<RowWrite>): number {
    return [...writes].reduce((sum, write) => sum + this.#growthOf(write), this.#bucket.bytes);
  }
}
