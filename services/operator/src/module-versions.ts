import type { Check, CheckOwner, CheckSet, CheckSpec } from "@picket/bus/checks";
import type { TeamModules } from "./modules/team-modules.ts";

/** The ProbeModules that Probes may name. */
export type KnownModules = Pick<TeamModules, "versionOf" | "namesIn">;

/** Keeps each check pointing at the present version of its ProbeModule. */
export class ModuleVersions {
  readonly #checks: CheckSet;
  readonly #modules: KnownModules;

  constructor(checks: CheckSet, modules: KnownModules) {
    this.#checks = checks;
    this.#modules = modules;
  }

  /** It is undefined for a central module. */
  referenceFor({ namespace }: CheckOwner, { module }: CheckSpec["task"]): CheckSpec["task"]["teamModule"] {
    const version = this.#modules.versionOf(namespace, module ?? "");
    return version === undefined ? undefined : { namespace, version };
  }

  hasOutdated(owner: CheckOwner): boolean {
    const checks = [...this.#checks.checksOf(owner).values()];
    return checks.some(({ task }) => task.teamModule?.version !== this.referenceFor(owner, task)?.version);
  }

  /** A last good version follows its ProbeModule too, or it would go on with one that has been deleted. */
  update(owner: CheckOwner): void {
    if (!this.hasOutdated(owner)) return;
    const update = (check: Check): CheckSpec => {
      const { location, intervalMs, task } = check;
      return { ...check, location, intervalMs, task: { ...task, teamModule: this.referenceFor(owner, task) } };
    };
    this.#checks.set(owner, Array.from(this.#checks.checksOf(owner).values(), update));
  }
}
