import { picket } from "@picket/proto/probes";
import type { Bus } from "../bus.ts";
import { encodeToken } from "../names.ts";
import { EVERY_ROW } from "../table-gaps.ts";
import { readTable, type TableListener } from "../table-reader.ts";
import { TableWriter } from "../table-writer.ts";

/** A ProbeModule as it is stored. probes.proto describes the fields. */
export type TeamModuleRow = Pick<
  picket.v1.TeamModule,
  "namespace" | "name" | "version" | "problem" | "secretNames" | "secretsVersion"
> & { readonly sealed?: SealedModule };
export type SealedModule = Pick<picket.v1.Sealed, "sender" | "content" | "keys">;

export function teamModuleKey({ namespace, name }: { readonly namespace: string; readonly name: string }): string {
  return `${encodeToken(namespace)}.${encodeToken(name)}`;
}

function decodeRow(bytes: Uint8Array): TeamModuleRow {
  // The bytes are copied, or the sealed parts would hold on to the socket's whole buffer.
  const row = picket.v1.TeamModule.decode(new Uint8Array(bytes));
  const { namespace, name, version, problem, secretNames, secretsVersion } = row;
  const sealed = row.sealed
    ? { sender: row.sealed.sender, content: row.sealed.content, keys: row.sealed.keys }
    : undefined;
  return { namespace, name, version, problem, secretNames, secretsVersion, sealed };
}

/** The stored ProbeModules. It starts with what the bucket holds; changes are stored in the background. */
export interface TeamModuleSet {
  /** The rows, by `teamModuleKey`. */
  readonly rows: ReadonlyMap<string, TeamModuleRow>;
  /** Without a row, it deletes the module. */
  set(key: string, row: TeamModuleRow | undefined): void;
  /** Call once the source has been read. If `isWhole` is false, readers keep the modules that a wiped store has lost. */
  markComplete(isWhole: boolean): void;
}

/** Runs `work` once the bucket has been read, and keeps the bucket equal to the set until `signal` aborts. */
export function writeTeamModules(
  bus: Bus,
  signal: AbortSignal,
  work: (modules: TeamModuleSet, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const table = new TableWriter(bus, bus.stores.modules);
  const rows = new Map<string, TeamModuleRow>();
  const modules: TeamModuleSet = {
    rows,
    set(key, row) {
      if (row) rows.set(key, row);
      else rows.delete(key);
      table.set(key, row && picket.v1.TeamModule.encode(row).finish());
    },
    markComplete: (isWhole) => table.markComplete(new Set(isWhole ? [] : [EVERY_ROW])),
  };
  return table.run(signal, (running) => {
    for (const [key, bytes] of table.rows) {
      const row = bus.decode("modules", () => decodeRow(bytes));
      if (row) rows.set(key, row);
      else table.set(key, undefined);
    }
    return work(modules, running);
  });
}

/** Follows the ProbeModules. Keys are those of `teamModuleKey`. */
export function readTeamModules(bus: Bus, listener: TableListener<TeamModuleRow>, signal: AbortSignal): Promise<void> {
  const table = { channel: "modules", bucket: bus.stores.modules, decode: decodeRow, isOptional: true };
  return readTable(bus, table, listener, signal);
}
