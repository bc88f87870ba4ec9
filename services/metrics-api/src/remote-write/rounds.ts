import { setImmediate } from "node:timers/promises";
import { prometheus } from "@picket/proto/remote-write";
import type { Service } from "@picket/service";
import snappy from "snappyjs";
import { type ExposedSample, TextReader } from "./text-reader.ts";

/** Prometheus's own default, which every receiver is set up to take. */
const SAMPLES_PER_REQUEST = 2000;
/** Long labels must not make a request larger than receivers allow. */
const LABEL_BYTES_PER_REQUEST = 1024 * 1024;
/** The two halves are all that protobufjs reads of a Long. */
const STALE_NAN_BITS = { high: 0x7ff00000, low: 2 } as prometheus.StaleMarker["valueBits"];

/** The body of one request. The batches of one round have the same time, and no series in common. */
export interface WriteBatch {
  readonly body: Uint8Array;
  readonly samples: number;
  readonly timestampMs: number;
  readonly isStaleMarkers: boolean;
}

/** A batch, and the ids of its series in their order. */
interface IndexedBatch {
  readonly batch: WriteBatch;
  readonly seriesIds: Float64Array;
}

export interface RoundOptions {
  readonly nowMs: number;
  /** Whether to include the counters that differ between replicas. */
  readonly withReplicaCounters: boolean;
}

/**
 * Takes a sample of every series, round after round, and marks those that have ended as stale. The labels of the last
 * round are kept only in its compressed batches, which take a tenth of the memory that a map of them would.
 */
export class Rounds {
  readonly #sources: Service["exposed"];
  readonly #countsFromZero: boolean;
  /** The value that each of this replica's counters had in the first round. */
  readonly #baselines = new Map<number, number>();
  #previous: readonly IndexedBatch[] | undefined;
  #timestampMs = 0;

  /**
   * Each replica has counted since its own start. With `countsFromZero`, a change of sender looks like a restart, and
   * not like a burst of runs and failures.
   */
  constructor(sources: Service["exposed"], { countsFromZero }: { countsFromZero: boolean }) {
    this.#sources = sources;
    this.#countsFromZero = countsFromZero;
  }

  /** Other work runs between batches. Calls must not overlap. */
  async take({ nowMs, withReplicaCounters }: RoundOptions): Promise<WriteBatch[]> {
    // A series' times must rise even when the clock is set back.
    this.#timestampMs = Math.max(Math.round(nowMs), this.#timestampMs + 1);
    const timestampMs = this.#timestampMs;
    const writer = new BatchWriter(timestampMs, false);
    const reader = new TextReader();
    for (const { source, ofReplica } of this.#sources()) {
      for await (const piece of source()) {
        for (const sample of reader.read(piece.toString())) {
          const isReplicaCounter = ofReplica && sample.isCumulative;
          if (isReplicaCounter && !withReplicaCounters) continue;
          const value = isReplicaCounter ? this.#sinceFirstRound(sample) : sample.value;
          writer.add(sample.seriesId, sample.labels, prometheus.Sample.encode({ value, timestampMs }).finish());
          if (writer.isFull) await writer.seal();
        }
      }
    }
    await writer.seal();
    const markers = await markEnded(this.#previous ?? [], writer.sealed, timestampMs);
    this.#previous = writer.sealed;
    return [...markers, ...writer.sealed].map(({ batch }) => batch);
  }

  #sinceFirstRound({ seriesId, value }: ExposedSample): number {
    if (this.#countsFromZero && !this.#previous) this.#baselines.set(seriesId, value);
    // A counter that has fallen belongs to a Probe that was made again.
    if (value < (this.#baselines.get(seriesId) ?? 0)) this.#baselines.delete(seriesId);
    return value - (this.#baselines.get(seriesId) ?? 0);
  }
}

async function markEnded(
  before: readonly IndexedBatch[],
  now: readonly IndexedBatch[],
  timestampMs: number,
): Promise<IndexedBatch[]> {
  const changed = before.filter(({ seriesIds }, at) => !isSameIds(seriesIds, now[at]?.seriesIds));
  if (changed.length === 0) return [];
  const liveIds = sortedIds(now);
  const marker = prometheus.StaleMarker.encode({ valueBits: STALE_NAN_BITS, timestampMs }).finish();
  const writer = new BatchWriter(timestampMs, true);
  for (const { batch, seriesIds } of changed) {
    await setImmediate();
    if (seriesIds.every((id) => includesSorted(liveIds, id))) continue;
    const { timeseries } = prometheus.WriteRequest.decode(snappy.uncompress(batch.body));
    for (const [at, id] of seriesIds.entries()) {
      if (includesSorted(liveIds, id)) continue;
      // These are copied, so that a few labels do not keep a whole request in memory.
      const labels = (timeseries[at]?.labels ?? []).map((label) => Buffer.from(label));
      writer.add(id, labels, marker);
      if (writer.isFull) await writer.seal();
    }
  }
  await writer.seal();
  return writer.sealed;
}

function isSameIds(ids: Float64Array, others: Float64Array | undefined): boolean {
  return ids.length === others?.length && ids.every((id, at) => id === others[at]);
}

function sortedIds(batches: readonly IndexedBatch[]): Float64Array {
  const all = new Float64Array(batches.reduce((sum, { seriesIds }) => sum + seriesIds.length, 0));
  let at = 0;
  for (const { seriesIds } of batches) {
    all.set(seriesIds, at);
    at += seriesIds.length;
  }
  return all.sort();
}

function includesSorted(sorted: Float64Array, id: number): boolean {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < id) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === id;
}

/** Packs samples of one time into requests. */
class BatchWriter {
  readonly sealed: IndexedBatch[] = [];
  readonly #timestampMs: number;
  readonly #isStaleMarkers: boolean;
  #timeseries: prometheus.TimeSeries.$Properties[] = [];
  #seriesIds: number[] = [];
  #labelBytes = 0;

  constructor(timestampMs: number, isStaleMarkers: boolean) {
    this.#timestampMs = timestampMs;
    this.#isStaleMarkers = isStaleMarkers;
  }

  get isFull(): boolean {
    return this.#timeseries.length >= SAMPLES_PER_REQUEST || this.#labelBytes >= LABEL_BYTES_PER_REQUEST;
  }

  add(seriesId: number, labels: Uint8Array[], sample: Uint8Array): void {
    this.#timeseries.push({ labels, samples: [sample] });
    this.#seriesIds.push(seriesId);
    for (const label of labels) this.#labelBytes += label.length;
  }

  /** Finishes the batch, and then lets other work run. */
  async seal(): Promise<void> {
    const timeseries = this.#timeseries;
    if (timeseries.length === 0) return;
    const encoded = prometheus.WriteRequest.encode({ timeseries }).finish();
    // As a plain array, so that the result holds no more memory than its length.
    const body = snappy.compress(new Uint8Array(encoded.buffer, encoded.byteOffset, encoded.length));
    const batch = {
      body,
      samples: timeseries.length,
      timestampMs: this.#timestampMs,
      isStaleMarkers: this.#isStaleMarkers,
    };
    this.sealed.push({ batch, seriesIds: Float64Array.from(this.#seriesIds) });
    this.#timeseries = [];
    this.#seriesIds = [];
    this.#labelBytes = 0;
    await setImmediate();
  }
}
