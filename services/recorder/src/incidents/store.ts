import type { Bus } from "@picket/bus";
import { type Checkpoint, decodeIncidentRow, type IncidentRow } from "@picket/bus/history";
import { OVERHEAD_BYTES, type OwnedBucket } from "@picket/bus/recording";
import { picket } from "@picket/proto/history";
import { FULL_SHARE, RELIEVED_SHARE, type RowWrite } from "../history/store.ts";
import type { RecordedTargets } from "../history/targets.ts";
import { Incident } from "./incident.ts";
import { Incidents } from "./incidents.ts";

/** The stored incidents, kept within the retention and the bucket's limit. */
export class IncidentStore {
  readonly incidents = new Incidents();
  readonly #bucket: OwnedBucket;
  readonly #log: Bus["log"];
  /** When each of those that are over ended, by id. */
  readonly #ends = new Map<string, number>();

  constructor(bus: Bus, bucket: OwnedBucket, targets: RecordedTargets, nowMs: number) {
    this.#bucket = bucket;
    this.#log = bus.log;
    for (const bytes of bucket.rows.values()) {
      const row = bus.decode("incidents", () => decodeIncidentRow(bytes));
      if (row?.endMs) this.#ends.set(row.id, row.endMs);
      if (row) this.incidents.restore(new Incident(row), nowMs);
    }
    for (const target of targets.all.values()) this.incidents.restoreMember(target, nowMs);
  }

  /** Takes what has changed up to now. The function that it returns stores that. */
  snapshot(checkpoint: Checkpoint, nowMs: number): (signal: AbortSignal) => Promise<void> {
    const writes: RowWrite[] = [];
    for (const incident of this.incidents.all.values()) {
      if (!incident.isDirty) continue;
      const { row } = incident;
      incident.isDirty = false;
      this.#logChange(row);
      writes.push([row.id, picket.v1.IncidentRow.encode(row).finish()]);
      if (row.endMs) this.#ends.set(row.id, row.endMs);
      else this.#ends.delete(row.id);
    }
    const dropped = [...this.incidents.discarded];
    this.incidents.discarded.clear();
    for (const [id, endMs] of this.#ends) {
      if (endMs < nowMs - checkpoint.retentionMs && !this.incidents.all.has(id)) dropped.push(id);
    }
    const growth = writes.reduce(
      (sum, [id, bytes]) => sum + (bytes?.length ?? 0) + OVERHEAD_BYTES - this.#sizeOf(id),
      0,
    );
    const deletions = new Set([...dropped, ...this.#makeRoom(this.#bucket.bytes + growth, checkpoint)]);
    for (const id of deletions) this.#ends.delete(id);
    return async (signal) => {
      await this.#bucket.write(
        [...deletions].map((id): RowWrite => [id, undefined]),
        signal,
      );
      await this.#bucket.write(writes, signal);
    };
  }

  #logChange({ id, cause, endMs, targetCount }: IncidentRow): void {
    const wasOpen = this.#bucket.rows.has(id) && !this.#ends.has(id);
    if (targetCount === 0 || wasOpen === (endMs === 0)) return;
    this.#log.info(
      { incident: id, cause: cause.text, targets: targetCount },
      endMs ? "an incident is over" : "an incident has begun",
    );
  }

  #sizeOf(id: string): number {
    const bytes = this.#bucket.rows.get(id);
    return bytes ? bytes.length + OVERHEAD_BYTES : 0;
  }

  /** The ids of the oldest incidents, as many as must go. */
  #makeRoom(bytes: number, checkpoint: Checkpoint): string[] {
    const { limitBytes } = this.#bucket;
    if (bytes <= FULL_SHARE * limitBytes) return [];
    const ids: string[] = [];
    let excess = bytes - RELIEVED_SHARE * limitBytes;
    for (const [id, endMs] of [...this.#ends].sort(([, a], [, b]) => a - b)) {
      if (excess <= 0) break;
      ids.push(id);
      excess -= this.#sizeOf(id);
      checkpoint.incidentsDroppedMs = Math.max(checkpoint.incidentsDroppedMs, endMs);
    }
    return ids;
  }
}
