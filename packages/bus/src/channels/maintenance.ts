import { picket } from "@picket/proto/history";
import type { Bus } from "../bus.ts";
import { readTable } from "../table-reader.ts";
import { TableWriter } from "../table-writer.ts";

export type TargetMaintenance = Pick<picket.v1.MaintenanceRow, "window" | "untilMs">;

/** Replaces the table's rows, which are by the keys of targets' histories. */
export type SetMaintenance = (covered: ReadonlyMap<string, TargetMaintenance>) => void;

/** Runs `work` once the bucket has been read, and keeps the bucket equal to what `work` last set. */
export function writeMaintenance(
  bus: Bus,
  signal: AbortSignal,
  work: (set: SetMaintenance, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const table = new TableWriter(bus, bus.stores.maintenance);
  const set: SetMaintenance = (covered) => {
    for (const key of table.rows.keys()) if (!covered.has(key)) table.set(key, undefined);
    for (const [key, row] of covered) table.set(key, picket.v1.MaintenanceRow.encode(row).finish());
    table.markComplete();
  };
  return table.run(signal, (running) => work(set, running));
}

/** The targets that a MaintenanceWindow covers, as the recorder last stored them. */
export class MaintenanceTable {
  readonly #rows = new Map<string, TargetMaintenance>();

  /** A window ends on time even while no recorder runs. */
  of(historyKey: string, nowMs: number): TargetMaintenance | undefined {
    const row = this.#rows.get(historyKey);
    return row && row.untilMs > nowMs ? row : undefined;
  }

  run(bus: Bus, signal: AbortSignal): Promise<void> {
    const decode = (bytes: Uint8Array): TargetMaintenance => picket.v1.MaintenanceRow.decode(bytes);
    return readTable(
      bus,
      { channel: "maintenance", bucket: bus.stores.maintenance, decode, isOptional: true },
      { onSet: (key, row) => this.#rows.set(key, row), onDelete: (key) => this.#rows.delete(key) },
      signal,
    );
  }
}
