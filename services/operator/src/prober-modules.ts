import { isDeepStrictEqual } from "node:util";
import type { Check } from "@picket/bus/checks";
import { explainMissingGrant, isGranted } from "@picket/bus/module-grants";
import type { ProberStatus } from "@picket/bus/probers";
import { suggest } from "@picket/documents";
import type { ProbeNote } from "./notes.ts";

const MAX_LISTED = 20;
const MODULE_PATH = ["spec", "module"];

type ProberReport = Pick<ProberStatus, "location" | "modules" | "guardedModules" | "moduleFaults">;

/** What the probers of one location agree on. */
interface LocationModules {
  /** The modules that all of them have. */
  readonly names: readonly string[];
  /** For each module that holds a credential, the distinct lists of namespaces that probers grant it to. */
  readonly grants: ReadonlyMap<string, readonly (readonly string[])[]>;
  /** The modules that failed to load. An empty name stands for the whole file. */
  readonly broken: ReadonlySet<string>;
}

/** Knows which modules the probers of each location have, and which namespaces may use them. */
export class ProberModules {
  readonly #byLocation = new Map<string, LocationModules>();

  /** Says whether that changes anything. A location whose probers are all away keeps what they last had. */
  update(probers: readonly ProberReport[]): boolean {
    let changed = false;
    for (const location of new Set(probers.map((prober) => prober.location))) {
      const modules = commonModules(probers.filter((prober) => prober.location === location));
      changed ||= !isDeepStrictEqual(modules, this.#byLocation.get(location));
      this.#byLocation.set(location, modules);
    }
    return changed;
  }

  /** Says why the task's module cannot be used. Nothing is said of a location that has never had a prober. */
  noteOn(location: string, task: Check["task"], teamModules: readonly string[]): ProbeNote | undefined {
    const modules = this.#byLocation.get(location);
    if (!modules || task.teamModule) return undefined;
    const { module } = task;
    const isUsable = (name: string): boolean =>
      (modules.grants.get(name) ?? []).every((granted) => isGranted(granted, task));
    if (modules.names.includes(module)) {
      if (isUsable(module)) return undefined;
      return { reason: "ModuleNotGranted", path: MODULE_PATH, message: explainMissingGrant(module, task) };
    }
    // The mistake is then in the modules file, and the probers report it.
    if (modules.broken.has(module) || modules.broken.has("")) return undefined;
    const usable = modules.names.filter(isUsable);
    const listed = usable.slice(0, MAX_LISTED).join(", ") + (usable.length > MAX_LISTED ? ", ..." : "");
    const suggestion = suggest(module, [...teamModules, ...usable]);
    const known = `this namespace has no such ProbeModule, and the probers in the location "${location}" have ${listed || "none"}`;
    const message = `unknown module ${JSON.stringify(module)}: ${known}${suggestion}`;
    return { reason: "UnknownModule", path: MODULE_PATH, message };
  }
}

function commonModules(probers: readonly ProberReport[]): LocationModules {
  const sets = probers.map(({ modules }) => new Set(modules));
  const names = [...(sets[0] ?? [])].filter((name) => sets.every((set) => set.has(name))).sort();
  const grants = new Map<string, (readonly string[])[]>();
  for (const { name, grantedTo } of probers.flatMap((prober) => prober.guardedModules)) {
    const lists = grants.get(name) ?? [];
    if (!lists.some((list) => isDeepStrictEqual(list, grantedTo))) grants.set(name, [...lists, grantedTo]);
  }
  const broken = new Set(probers.flatMap(({ moduleFaults }) => moduleFaults.map(({ module }) => module)));
  return { names, grants, broken };
}
