import { picket } from "@picket/proto/faults";
import { pause, type Wakeup } from "@picket/service/tasks";
import type { Bus } from "../bus.ts";
import { catalogOf } from "../catalog.ts";
import { digest } from "../names.ts";
import { readTable } from "../table-reader.ts";
import { TableWriter } from "../table-writer.ts";

/** Something that Picket was asked to do and is not doing. faults.proto describes the fields. */
export interface Fault {
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
  readonly reason: string;
  readonly field?: string;
  readonly detail: string;
}

export interface FaultReport {
  readonly faults: Iterable<Fault>;
  /** It is false while the writer has not looked at everything. What its predecessor stored then stays. */
  readonly complete: boolean;
}

/** Each writer has a bucket of its own. Probers report theirs with their status. */
export const FAULT_WRITERS = ["operator", "controller", "bootstrap", "recorder"] as const;
export type FaultWriterName = (typeof FAULT_WRITERS)[number];

/** The reason for a field that has no effect. It is shown as a fault only beside a failure that it may explain. */
export const IGNORED_FIELD = "ignored_field";
export const MAX_FAULTS = 5000;
export const MAX_FAULTS_PER_OBJECT = 10;
const MAX_DETAIL_LENGTH = 1000;
const MAX_NAME_LENGTH = 253;

const REPORT_EVERY_MS = 10_000;
/** The pause after each write, so that a burst of changes is written as one. */
const SETTLE_MS = 200;
/** This leaves time for a restart, or for another replica to take over. */
export const WRITER_SILENT_AFTER_MS = 6 * REPORT_EVERY_MS;
/** No hash can equal it. */
const HEARTBEAT_KEY = "=heartbeat";

/**
 * Keeps the writer's bucket equal to `current()`, which is asked every few seconds and whenever `changed` is woken.
 * `replicas` counts only if this is the first to create the bucket.
 */
export function writeFaults(
  bus: Bus,
  writer: FaultWriterName,
  current: () => FaultReport,
  changed: Wakeup,
  signal: AbortSignal,
  replicas = 1,
): Promise<void> {
  const table = new TableWriter(bus, catalogOf(bus.names, replicas)[`faults-${writer}`]);
  /** The keys that this process wrote last time, as opposed to those that its predecessor left. */
  let written: string[] = [];
  const put = (key: string, row: picket.v1.FaultRow.$Properties): void =>
    table.set(key, picket.v1.FaultRow.encode(row).finish());
  const store = ({ faults, complete }: FaultReport): void => {
    const rows = rowsOf(withinLimits(faults, writer));
    for (const key of complete ? table.rows.keys() : written) {
      if (!rows.has(key) && key !== HEARTBEAT_KEY) table.set(key, undefined);
    }
    for (const [key, fault] of rows) put(key, { fault });
    written = [...rows.keys()];
    if (complete) table.markComplete();
  };
  return table.run(signal, async (running) => {
    for (let heartbeat = 1; !running.aborted; heartbeat++) {
      store(current());
      put(HEARTBEAT_KEY, { heartbeat });
      await pause(SETTLE_MS, running);
      await changed.wait(running, REPORT_EVERY_MS);
    }
  });
}

/** One writer's faults, as last stored. */
export class FaultTable {
  readonly writer: FaultWriterName;
  loaded = false;
  /** When the writer last reported, on the server's clock. It is undefined if it never has. */
  heardAtMs: number | undefined;
  readonly #faults = new Map<string, Required<Fault>>();

  constructor(writer: FaultWriterName) {
    this.writer = writer;
  }

  get faults(): Iterable<Required<Fault>> {
    return this.#faults.values();
  }

  run(bus: Bus, signal: AbortSignal, onChange?: () => void): Promise<void> {
    const bucket = bus.stores[`faults-${this.writer}`];
    return readTable(
      bus,
      {
        channel: "faults",
        bucket,
        decode: (bytes) => picket.v1.FaultRow.decode(bytes),
        isOptional: this.writer === "recorder",
      },
      {
        onSet: (key, { fault }, storedAtMs) => {
          if (key === HEARTBEAT_KEY) this.heardAtMs = storedAtMs;
          if (!fault) return;
          this.#faults.set(key, shortened(fault));
          onChange?.();
        },
        onDelete: (key) => {
          this.#faults.delete(key);
          onChange?.();
        },
        onLoaded: () => {
          this.loaded = true;
        },
      },
      signal,
    );
  }
}

/**
 * Past the limit, errors go before ignored fields and namespaces take turns, so that one tenant's mistakes cannot hide
 * another's. A last fault counts the errors that were left out.
 */
function withinLimits(faults: Iterable<Fault>, writer: FaultWriterName): Fault[] {
  const isIgnoredField = (fault: Fault): number => Number(fault.reason === IGNORED_FIELD);
  const ofObject = new Map<string, number>();
  const ofNamespace = new Map<string, number>();
  const turns = [...faults]
    .sort((a, b) => isIgnoredField(a) - isIgnoredField(b))
    .filter(({ kind, namespace, name }) => count(ofObject, [kind, namespace, name]) <= MAX_FAULTS_PER_OBJECT)
    .map((fault) => ({ fault, turn: count(ofNamespace, [fault.namespace, isIgnoredField(fault)]) }));
  const all = turns
    .sort((a, b) => isIgnoredField(a.fault) - isIgnoredField(b.fault) || a.turn - b.turn)
    .map(({ fault }) => fault);
  const kept = all.slice(0, MAX_FAULTS);
  const hidden = all.slice(MAX_FAULTS).filter((fault) => !isIgnoredField(fault)).length;
  if (hidden === 0) return kept;
  const detail = `${hidden} more faults are not listed, since the limit is ${MAX_FAULTS}; the ${writer}'s log has them`;
  return [...kept, { kind: "Service", name: writer, reason: "too_many_faults", detail }];
}

/** A fault keeps its key when its detail changes, so a reader never sees it vanish in between. */
function rowsOf(faults: readonly Fault[]): Map<string, Fault> {
  const seen = new Map<string, number>();
  return new Map(
    faults.map((fault) => {
      const identity = [fault.kind, fault.namespace, fault.name, fault.reason];
      return [`${digest(JSON.stringify(identity))}.${count(seen, identity)}`, shortened(fault)];
    }),
  );
}

/** How often `identity` has been counted, this time included. */
function count(counts: Map<string, number>, identity: readonly unknown[]): number {
  const key = JSON.stringify(identity);
  const total = (counts.get(key) ?? 0) + 1;
  counts.set(key, total);
  return total;
}

function shortened({ kind, namespace = "", name, reason, field = "", detail }: Fault): Required<Fault> {
  // A cut may leave half an emoji, which would make the row undecodable.
  const cut = (text: string, length = MAX_NAME_LENGTH): string =>
    (text.length > length ? `${text.slice(0, length - 1)}…` : text).toWellFormed();
  return {
    kind: cut(kind),
    namespace: cut(namespace),
    name: cut(name),
    reason: cut(reason),
    field: cut(field),
    detail: cut(detail, MAX_DETAIL_LENGTH),
  };
}
