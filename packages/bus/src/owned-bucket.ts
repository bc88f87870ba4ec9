import type { JsMsg } from "@nats-io/jetstream";
import { forEachInGroups } from "./batches.ts";
import { MAX_LAG_MS, readToEnd } from "./follow.ts";
import type { Link } from "./link.ts";
import { type Bucket, ensureStore } from "./stores.ts";
import { identityOf } from "./stream-marks.ts";
import { encodeGaps, NO_GAPS } from "./table-gaps.ts";
import { isAlreadyGone } from "./table-markers.ts";
import { SYNCED_KEY } from "./table-reader.ts";

const WRITES_AT_ONCE = 128;
/** What NATS adds to each message, with its subject and the header that names the revision. */
export const OVERHEAD_BYTES = 200;
/** Readers learn of a deletion from its marker, and start over if they are further behind than MAX_LAG_MS. */
const KEEP_MARKERS_MS = 3 * MAX_LAG_MS;
const MARKER = new Uint8Array();

/**
 * A bucket that one process reads whole and then writes, over one connection. Each write names the revision that it
 * replaces, so a writer that was paused and replaced changes nothing. After any rejection, open the bucket again.
 * A deleted row is an empty value, since a move between servers copies values and not headers.
 */
export class OwnedBucket {
  readonly #link: Link;
  readonly #bucket: Bucket;
  readonly #identity: string;
  readonly #rows = new Map<string, Uint8Array>();
  readonly #revisions = new Map<string, number>();
  /** When each marker was written or found, oldest first. */
  readonly #markers = new Map<string, number>();
  /** The highest sequence that the stream can have while nobody else writes. */
  #lastSequence = 0;
  #bytes = 0;
  #maxBytes: number;

  private constructor(link: Link, bucket: Bucket, identity: string, maxBytes: number) {
    this.#link = link;
    this.#bucket = bucket;
    this.#identity = identity;
    this.#maxBytes = maxBytes;
  }

  /** A store that has been wiped or replaced by an empty one gets the rows of `earlier`. */
  static async open(link: Link, bucket: Bucket, signal: AbortSignal, earlier?: OwnedBucket): Promise<OwnedBucket> {
    const info = await ensureStore(link, bucket);
    const owned = new OwnedBucket(link, bucket, identityOf(info), info.config.max_bytes);
    owned.#lastSequence = info.state.last_seq;
    await readToEnd(link, bucket, { onMessage: (message) => owned.#load(message) }, signal);
    signal.throwIfAborted();
    if (earlier && owned.#lastSequence === 0) await owned.write(earlier.rows, signal);
    if (!owned.#revisions.has(SYNCED_KEY)) await owned.#put(SYNCED_KEY, encodeGaps(NO_GAPS));
    return owned;
  }

  get rows(): ReadonlyMap<string, Uint8Array> {
    return this.#rows;
  }

  /** It is the stream's own, which an administrator may have changed. */
  get limitBytes(): number {
    return this.#maxBytes > 0 ? this.#maxBytes : Number.POSITIVE_INFINITY;
  }

  /** The room that the rows take up in the store. */
  get bytes(): number {
    return this.#bytes;
  }

  /** Undefined deletes a row. No key may be in two calls that overlap. */
  async write(rows: Iterable<readonly [string, Uint8Array | undefined]>, signal: AbortSignal): Promise<void> {
    const needed = [...rows].filter(([key, bytes]) => bytes !== undefined || this.#rows.has(key));
    await forEachInGroups(needed, WRITES_AT_ONCE, ([key, bytes]) => this.#put(key, bytes ?? MARKER), signal);
    signal.throwIfAborted();
  }

  /** Removes old markers. It rejects if the bucket has been written by another, as when two stores were joined. */
  async verify(signal: AbortSignal): Promise<void> {
    const { stream } = this.#bucket;
    const messages = this.#revisions.size;
    const info = await this.#link.jsm.streams.info(stream);
    const isForeign = identityOf(info) !== this.#identity || info.state.last_seq > this.#lastSequence;
    if (isForeign || info.state.messages < messages) throw new Error(`${stream} has changed under its writer`);
    this.#maxBytes = info.config.max_bytes;
    const old = [...this.#markers].filter(([, atMs]) => performance.now() - atMs > KEEP_MARKERS_MS);
    await forEachInGroups(old, WRITES_AT_ONCE, ([key]) => this.#removeMarker(key), signal);
  }

  #load({ subject, data, seq }: JsMsg): void {
    this.#lastSequence = Math.max(this.#lastSequence, seq);
    this.#remember(subject.slice(this.#bucket.prefix.length), data, seq);
  }

  async #put(key: string, bytes: Uint8Array): Promise<void> {
    this.#lastSequence++;
    const expect = { lastSubjectSequence: this.#revisions.get(key) ?? 0 };
    const { seq } = await this.#link.js.publish(this.#bucket.prefix + key, bytes, { expect });
    this.#remember(key, bytes, seq);
  }

  #remember(key: string, bytes: Uint8Array, revision: number): void {
    this.#revisions.set(key, revision);
    if (key === SYNCED_KEY) return;
    const before = this.#rows.get(key);
    if (before) this.#bytes -= before.length + OVERHEAD_BYTES;
    this.#markers.delete(key);
    if (bytes.length === 0) {
      this.#rows.delete(key);
      this.#markers.set(key, performance.now());
      return;
    }
    // The bytes are copied, or each row would hold on to the larger buffer that it was cut from.
    this.#rows.set(key, new Uint8Array(bytes));
    this.#bytes += bytes.length + OVERHEAD_BYTES;
  }

  async #removeMarker(key: string): Promise<void> {
    const revision = this.#revisions.get(key) as number;
    await this.#link.jsm.streams.deleteMessage(this.#bucket.stream, revision, false).catch((error: unknown) => {
      if (!isAlreadyGone(error)) throw error;
    });
    if (this.#revisions.get(key) !== revision) return;
    this.#revisions.delete(key);
    this.#markers.delete(key);
  }
}
