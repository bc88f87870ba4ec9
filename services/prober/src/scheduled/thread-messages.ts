import type { GuardOptions } from "@picket/addresses/guard";
import type { ModuleGrants } from "@picket/bus/module-grants";
import type { Result } from "@picket/bus/results";
import type { TeamModuleRow } from "@picket/bus/team-modules";
import type { ModuleFault } from "../modules/catalog.ts";
import type { PortableModules } from "../modules/portable.ts";

// What passes between a prober and its further threads.

export interface ThreadSettings extends GuardOptions {
  readonly concurrency: number;
  readonly timeoutOffsetMs: number;
  readonly grants: ModuleGrants;
  readonly sealingSeed: Uint8Array;
  readonly env: NodeJS.ProcessEnv;
  readonly logLevel: string;
  readonly isLogReadable: boolean;
}

export type ToThread =
  | { readonly kind: "modules"; readonly modules: PortableModules; readonly faults: readonly ModuleFault[] }
  | { readonly kind: "team-module"; readonly key: string; readonly row: TeamModuleRow | undefined }
  // Jobs travel encoded, since a copy between threads would lose the defaults that decoded messages have on their prototype.
  | { readonly kind: "jobs"; readonly bytes: Uint8Array; readonly clockOffsetMs: number }
  | { readonly kind: "stop" };

export type FromThread = { readonly kind: "room" } | { readonly kind: "results"; readonly results: readonly Result[] };

/** Reads a clock that is the same in every thread, which `performance.now()` is not. */
export function sharedClockMs(): number {
  return Number(process.hrtime.bigint() / 1000n) / 1000;
}
