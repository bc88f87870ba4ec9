// The history bucket holds a row for each target and a checkpoint. Their keys end in a lineage: a random word that a
// recorder picks when it finds no history. So when a store that was away is joined with the one that stood in for it,
// neither's rows replace the other's, and the recorder can merge them.
import { picket } from "@picket/proto/history";
import type { Bus } from "../bus.ts";
import { digest } from "../names.ts";
import type { Bucket } from "../stores.ts";
import { readTable } from "../table-reader.ts";
import type { Check } from "./checks.ts";

export type TargetRow = Omit<picket.v1.TargetRow, "maintenance"> & { maintenance?: picket.v1.MaintenanceRow };
export type Checkpoint = picket.v1.Checkpoint;
export type IncidentRow = picket.v1.IncidentRow & { cause: picket.v1.Cause };

/** Stands in a key where a target's would. No digest can equal it. */
export const CHECKPOINT = "=checkpoint";

/** What a target's history goes by. Labels, interval and module are no part of it. */
export function historyKeyOf({ owner, task, location }: Check): string {
  return digest(JSON.stringify([owner.namespace, owner.name, task.target, task.params.hostname ?? "", location]));
}

export function rowKeyOf(name: string, lineage: string): string {
  return `${name}.${lineage}`;
}

export function splitRowKey(key: string): { name: string; lineage: string } {
  const [name = "", lineage = ""] = key.split(".");
  return { name, lineage };
}

/** The lineage that was written last, with its checkpoint. */
export function latestOf(checkpoints: ReadonlyMap<string, Checkpoint>): [string, Checkpoint] | undefined {
  return [...checkpoints].sort(([, a], [, b]) => b.throughMs - a.throughMs)[0];
}

/** Whether anything is missing, for want of room, that should still be kept. */
export function isFull({ throughMs, retentionMs, historyDroppedMs, incidentsDroppedMs }: Checkpoint): boolean {
  return Math.max(historyDroppedMs, incidentsDroppedMs) > Math.max(0, throughMs - retentionMs);
}

export function decodeTargetRow(bytes: Uint8Array): TargetRow {
  const row = picket.v1.TargetRow.decode(bytes);
  if (row.timeline.length === 0) throw new Error("a target with no timeline");
  return row;
}

export function decodeIncidentRow(bytes: Uint8Array): IncidentRow {
  const row = picket.v1.IncidentRow.decode(bytes);
  if (!row.cause) throw new Error("an incident with no cause");
  return row as IncidentRow;
}

/** Every target's history, as last stored. */
export class HistoryTable {
  loaded = false;
  readonly #rows = new Map<string, TargetRow>();
  readonly #recoveries = new Map<string, number>();
  readonly #checkpoints = new Map<string, Checkpoint>();
  #latest: [string, Checkpoint] | undefined;

  /** It is undefined if no recorder has ever run. */
  get checkpoint(): Checkpoint | undefined {
    return this.#latest?.[1];
  }

  get(historyKey: string): TargetRow | undefined {
    return this.#latest && this.#rows.get(rowKeyOf(historyKey, this.#latest[0]));
  }

  /** The keys of the targets that began to pass again after this time, in any lineage. Earlier ones are forgotten. */
  recoveredAfter(timeMs: number): string[] {
    for (const [key, atMs] of this.#recoveries) if (atMs <= timeMs) this.#recoveries.delete(key);
    return [...this.#recoveries.keys()].map((key) => splitRowKey(key).name);
  }

  *entries(): Generator<[historyKey: string, row: TargetRow]> {
    for (const [key, row] of this.#rows) {
      const { name, lineage } = splitRowKey(key);
      if (lineage === this.#latest?.[0]) yield [name, row];
    }
  }

  run(bus: Bus, signal: AbortSignal): Promise<void> {
    const onRow = (key: string, bytes: Uint8Array | undefined): void => {
      const { name, lineage } = splitRowKey(key);
      if (name !== CHECKPOINT) {
        const row = bytes && decodeTargetRow(new Uint8Array(bytes));
        setOrDelete(this.#rows, key, row);
        setOrDelete(this.#recoveries, key, row?.recoveredMs || undefined);
        return;
      }
      setOrDelete(this.#checkpoints, lineage, bytes && picket.v1.Checkpoint.decode(bytes));
      this.#latest = latestOf(this.#checkpoints);
    };
    return readOwnedBucket(bus, "history", onRow, this, signal);
  }
}

/** An incident without its evidence, and with only its first target. */
export type IncidentOutline = Pick<IncidentRow, "id" | "cause" | "startMs" | "endMs" | "targetCount" | "namespaces"> & {
  readonly firstTarget: string;
};

/** The outline of every incident that has targets, as last stored. */
export class IncidentTable {
  loaded = false;
  readonly #outlines = new Map<string, IncidentOutline>();

  get outlines(): ReadonlyMap<string, IncidentOutline> {
    return this.#outlines;
  }

  run(bus: Bus, signal: AbortSignal): Promise<void> {
    const onRow = (key: string, bytes: Uint8Array | undefined): void =>
      setOrDelete(this.#outlines, key, bytes && outlineOf(decodeIncidentRow(bytes)));
    return readOwnedBucket(bus, "incidents", onRow, this, signal);
  }
}

export function outlineOf(row: IncidentRow): IncidentOutline | undefined {
  const { id, cause, startMs, endMs, targetCount, namespaces, targets } = row;
  return targets[0] && { id, cause, startMs, endMs, targetCount, namespaces, firstTarget: targets[0].target };
}

/** `id` must be that of an outline. */
export function fetchIncident(bus: Bus, id: string): Promise<IncidentRow | undefined> {
  const bucket = bus.stores.incidents;
  return bus.request(bucket, async ({ jsm }) => {
    const message = await jsm.streams.getMessage(bucket.stream, { last_by_subj: bucket.prefix + id });
    return message?.data.length ? decodeIncidentRow(message.data) : undefined;
  });
}

function readOwnedBucket(
  bus: Bus,
  channel: "history" | "incidents",
  onRow: (key: string, bytes: Uint8Array | undefined) => void,
  table: { loaded: boolean },
  signal: AbortSignal,
): Promise<void> {
  const bucket: Bucket = bus.stores[channel];
  return readTable(
    bus,
    { channel, bucket, decode: (bytes) => bytes, isOptional: true },
    {
      onSet: (key, bytes) => bus.decode(channel, () => onRow(key, bytes.length > 0 ? bytes : undefined)),
      onDelete: (key) => onRow(key, undefined),
      onLoaded() {
        table.loaded = true;
      },
    },
    signal,
  );
}

function setOrDelete<T>(map: Map<string, T>, key: string, value: T | undefined): void {
  if (value === undefined) map.delete(key);
  else map.set(key, value);
}
