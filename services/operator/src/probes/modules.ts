import { isDeepStrictEqual } from "node:util";
import { explainMissingGrant, isGranted, type Requester } from "@picket/bus/module-grants";
import type { ProberStatus } from "@picket/bus/probers";
import { suggest } from "@picket/documents";
import type { Finding } from "./notes.ts";

const MAX_LISTED = 20;
const MODULE_PATH = ["spec", "module"];

type ProberReport = Pick<ProberStatus, "location" | "modules" | "guardedModules" | "moduleFaults">;

/** What the probers of one location agree on. */
interface Offer {
  /** The modules that all of them have. */
  readonly names: readonly string[];
  /** By module that holds a credential, each distinct list of namespaces that a prober grants it to. */
  readonly grants: ReadonlyMap<string, readonly (readonly string[])[]>;
  /** The modules that failed to load. An empty name stands for the whole file. */
  readonly broken: ReadonlySet<string>;
}

/** The modules of each location, and whom they serve. */
export class Modules {
  readonly #byLocation = new Map<string, Offer>();

  /** Says whether that changes anything. A location whose probers are all away keeps what they last had. */
  update(probers: readonly ProberReport[]): boolean {
    let changed = false;
    for (const location of new Set(probers.map((prober) => prober.location))) {
      const offer = offerOf(probers.filter((prober) => prober.location === location));
      changed ||= !isDeepStrictEqual(offer, this.#byLocation.get(location));
      this.#byLocation.set(location, offer);
    }
    return changed;
  }

  /** Nothing is said of a location that has never had a prober. */
  check(location: string, task: Requester & { readonly module: string }): Finding | undefined {
    const offer = this.#byLocation.get(location);
    if (!offer) return undefined;
    const { module } = task;
    const serves = (name: string): boolean =>
      (offer.grants.get(name) ?? []).every((granted) => isGranted(granted, task));
    if (offer.names.includes(module)) {
      if (serves(module)) return undefined;
      return { reason: "ModuleNotGranted", path: MODULE_PATH, message: explainMissingGrant(module, task) };
    }
    // The mistake is then in the modules file, and the probers report it.
    if (offer.broken.has(module) || offer.broken.has("")) return undefined;
    const usable = offer.names.filter(serves);
    const listed = [...usable.slice(0, MAX_LISTED), ...(usable.length > MAX_LISTED ? ["..."] : [])].join(", ");
    const known = `the probers in the location "${location}" have ${listed || "none"}`;
    const message = `unknown module ${JSON.stringify(module)}: ${known}${suggest(module, usable)}`;
    return { reason: "UnknownModule", path: MODULE_PATH, message };
  }
}

function offerOf(probers: readonly ProberReport[]): Offer {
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
