import { JetStreamApiError } from "@nats-io/jetstream";
import { MAX_LAG_MS } from "./follow.ts";
import type { Link } from "./link.ts";
import { type Gaps, isInGap } from "./table-gaps.ts";

/** A reader that is further behind than MAX_LAG_MS, and finds a message gone, starts over and needs no markers. */
const KEEP_MS = 1.5 * MAX_LAG_MS;
/** A reader that starts over keeps the missing rows of a gap, so there only a marker tells it of a deletion. */
const KEEP_IN_GAP_MS = 600_000;
const REMOVALS_AT_ONCE = 100;
/** So that a backlog does not hold up the writer's rows for long. */
const REMOVALS_PER_ROUND = 5000;

interface Marker {
  readonly revision: number;
  readonly seenAtMs: number;
}

/** The deletion markers in a bucket, which would pile up for ever under churn if nobody removed them. */
export class DeletionMarkers {
  readonly #link: Link;
  readonly #stream: string;
  /** By key, oldest first. */
  readonly #markers = new Map<string, Marker>();
  #lastRevision = 0;

  constructor(link: Link, stream: string) {
    this.#link = link;
    this.#stream = stream;
  }

  /** Takes each message of the bucket, in order. */
  see(key: string, revision: number, isMarker: boolean): void {
    this.#lastRevision = revision;
    this.#markers.delete(key);
    if (isMarker) this.#markers.set(key, { revision, seenAtMs: performance.now() });
  }

  /** Removes old markers from the bucket. If it rejects, those that are left wait for the next call. */
  async removeOld(gaps: Gaps, onRemoved: (key: string, revision: number) => void, signal: AbortSignal): Promise<void> {
    const remove = async ([key, marker]: [string, Marker]): Promise<void> => {
      // Not a purge. For each, NATS 2.9 writes a block's whole index, and moves every reader to the end of the stream.
      await this.#link.jsm.streams.deleteMessage(this.#stream, marker.revision, false).catch((error: unknown) => {
        if (!isAlreadyGone(error)) throw error;
      });
      if (this.#markers.get(key) === marker) this.#markers.delete(key);
      onRemoved(key, marker.revision);
    };
    const old = this.#old(gaps);
    for (let start = 0; start < old.length && !signal.aborted; start += REMOVALS_AT_ONCE) {
      await Promise.all(old.slice(start, start + REMOVALS_AT_ONCE).map(remove));
    }
  }

  #old(gaps: Gaps): [string, Marker][] {
    const old: [string, Marker][] = [];
    for (const [key, marker] of this.#markers) {
      const ageMs = performance.now() - marker.seenAtMs;
      if (old.length === REMOVALS_PER_ROUND || ageMs < KEEP_MS) break;
      if (ageMs < KEEP_IN_GAP_MS && isInGap(gaps, key)) continue;
      // The last message stays, because only a later message shows a reader that one is gone.
      if (marker.revision < this.#lastRevision) old.push([key, marker]);
    }
    return old;
  }
}

/** NATS has two ways to say so, and one shares its code with every other failure to delete. */
function isAlreadyGone(error: unknown): boolean {
  return error instanceof JetStreamApiError && /no message found|sequence \d+ not found/.test(error.message);
}
