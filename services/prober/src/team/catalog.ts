import { SealingKey } from "@picket/bus/sealing";
import { type TeamModuleRow, teamModuleKey } from "@picket/bus/team-modules";
import { until } from "@picket/service/tasks";
import { quote } from "../probe/failure.ts";
import { notMeasured, type ProbeReport, rejected } from "../probe/report.ts";
import { type OpenedModule, openModule } from "./open.ts";

/** A job may overtake its module on the bus, and a prober that has just started may not have been sealed to yet. */
const WAIT_FOR_MODULE = { timeoutMs: 2000, everyMs: 50 };

export interface TeamModuleName {
  readonly namespace: string;
  readonly name: string;
  readonly version: string;
}

interface HeldModule {
  readonly row: TeamModuleRow;
  /** Its first probe opens it, so that a prober pays only for the modules that are in use. */
  opened?: Promise<OpenedModule | string>;
}

/** The ProbeModules as one thread holds them. They serve scheduled checks of their own namespace, and never `/probe`. */
export class TeamModuleCatalog {
  readonly #key: SealingKey;
  readonly #modules = new Map<string, HeldModule>();

  constructor(sealingSeed: Uint8Array) {
    this.#key = new SealingKey(sealingSeed);
  }

  get sealingKey(): string {
    return this.#key.publicKey;
  }

  /** Without a row, it deletes the module. */
  set(key: string, row: TeamModuleRow | undefined): void {
    const held = this.#modules.get(key);
    if (!row) this.#modules.delete(key);
    else this.#modules.set(key, { row, opened: held?.row.version === row.version ? held.opened : undefined });
  }

  /** Gives the module, or else the report of a probe that cannot be made. */
  async find({ namespace, name, version }: TeamModuleName, signal: AbortSignal): Promise<OpenedModule | ProbeReport> {
    const refuse = (why: string): ProbeReport =>
      rejected({ reason: "invalid_module", detail: `the ProbeModule ${quote(name)} cannot be used: ${why}` });
    if (namespace === "") return refuse("it never leaves its own cluster; use a central module of this one");
    const key = teamModuleKey({ namespace, name });
    const isHere = (): boolean => {
      const held = this.#modules.get(key);
      return held !== undefined && this.#canUse(held) && (version === "" || held.row.version === version);
    };
    if (!isHere()) await until(isHere, signal, WAIT_FOR_MODULE);
    // If the versions still differ, it is the check that is behind.
    const held = this.#modules.get(key);
    if (held?.row.problem) return refuse(held.row.problem);
    const content = held?.row.sealed && !held.opened ? this.#key.open(held.row.sealed) : undefined;
    if (held && content) held.opened = openModule(content);
    const opened = await held?.opened;
    if (opened !== undefined) return typeof opened === "string" ? refuse(opened) : opened;
    const detail = `the operator has not sealed the ProbeModule ${quote(name)} to this prober`;
    return notMeasured({ reason: "module_unavailable", detail });
  }

  #canUse({ row, opened }: HeldModule): boolean {
    return row.problem !== "" || opened !== undefined || row.sealed?.keys[this.sealingKey] !== undefined;
  }
}
