import type { Bus, BusOptions } from "@picket/bus";
import { sealingSeedOf } from "@picket/bus/sealing";
import { readTeamModules, type TeamModuleRow } from "@picket/bus/team-modules";
import { TeamModuleCatalog } from "../team/catalog.ts";

/** There is no row for a module that has been deleted. */
type ModuleListener = (key: string, row: TeamModuleRow | undefined) => void;

/** Follows the ProbeModules on the bus, for the catalog of the main thread and those of the others. */
export class SealedModules {
  readonly seed: Uint8Array;
  readonly catalog: TeamModuleCatalog;
  readonly #listeners: ModuleListener[];

  static async of(options: BusOptions): Promise<SealedModules> {
    return new SealedModules(await sealingSeedOf(options));
  }

  private constructor(seed: Uint8Array) {
    this.seed = seed;
    this.catalog = new TeamModuleCatalog(seed);
    this.#listeners = [(key, row) => this.catalog.set(key, row)];
  }

  /** Call it before any row can have been read. */
  onChange(listener: ModuleListener): void {
    this.#listeners.push(listener);
  }

  run(bus: Bus, signal: AbortSignal): Promise<void> {
    const tell = (key: string, row?: TeamModuleRow): void => {
      for (const listener of this.#listeners) listener(key, row);
    };
    return readTeamModules(bus, { onSet: (key, row) => tell(key, row), onDelete: (key) => tell(key) }, signal);
  }
}
