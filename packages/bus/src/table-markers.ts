import { JetStreamApiError } from "@nats-io/jetstream";
import { forEachInGroups } from "./batches.ts";
import { MAX_LAG_MS } from "./follow.ts";
import type { Link } from "./link.ts";
import { isInGap, type TableGaps } from "./table-gaps.ts";

/** How long a marker stays. A reader that is more than MAX_LAG_MS behind starts over, and so needs no older ones. */
const KEEP_MS = 1.5 * MAX_LAG_MS;
/** A reader that starts over keeps the missing rows of a gap, so there only a marker tells it of a deletion. */
const KEEP_IN_GAP_MS = 600_000;
const REMOVALS_AT_ONCE = 100;
/** This keeps a backlog of markers from holding up the writer's rows for long. */
const REMOVALS_PER_ROUND = 5000;

interface Marker {
  readonly revision: number;
  readonly seenAtMs: number;
}

/** The deletion markers in a bucket, which would pile up for ever under churn if nobody removed them. */
export class DeletionMarkers {
  readonly #link: Link;
  readonly #stream: string;
  /** The markers by their keys, oldest first. */
  readonly #markers = new Map<string, Marker>();
  #lastRevision = 0;

  constructor(link: Link, stream: string) {
    this.#link = link;
    this.#stream = stream;
  }

  /** Takes each message of the bucket, in order. */
  record(key: string, revision: number, isMarker: boolean): void {
    this.#lastRevision = revision;
    this.#markers.delete(key);
    if (isMarker) this.#markers.set(key, { revision, seenAtMs: performance.now() });
  }

  /** Removes old markers from the bucket. If it rejects, those that are left wait for the next call. */
  async removeOld(
    gaps: TableGaps,
    onRemoved: (key: string, revision: number) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const remove = async ([key, marker]: [string, Marker]): Promise<void> => {
      // It goes by its revision, so a row that has been written again since then stays.
      await this.#link.jsm.streams.deleteMessage(this.#stream, marker.revision, false).catch((error: unknown) => {
        if (!isAlreadyGone(error)) throw error;
      });
      if (this.#markers.get(key) === marker) this.#markers.delete(key);
      onRemoved(key, marker.revision);
    };
    await forEachInGroups(this.#old(gaps), REMOVALS_AT_ONCE, remove, signal);
  }

  #old(gaps: TableGaps): [string, Marker][] {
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

/** This reads the error's text, because NATS may use the same code as for every other failure to delete. */
export function isAlreadyGone(error: unknown): boolean {
  return error instanceof JetStreamApiError && /no message found|sequence \d+ not found/.test(error.message);
}
