import type { ProberStatus } from "@picket/bus/probers";
import { suggest } from "@picket/documents";
import type { Finding } from "./notes.ts";

const MAX_LISTED = 20;

/** The modules that every prober of a location has. */
export class Modules {
  readonly #byLocation = new Map<string, readonly string[]>();

  /** Says whether that changes anything. A location whose probers are all away keeps what they last had. */
  update(probers: readonly Pick<ProberStatus, "location" | "modules">[]): boolean {
    const common = new Map<string, readonly string[]>();
    for (const { location, modules } of probers) {
      const own = new Set(modules);
      common.set(location, common.get(location)?.filter((name) => own.has(name)) ?? modules.toSorted());
    }
    const changed = [...common].filter(([location, names]) => `${this.#byLocation.get(location)}` !== `${names}`);
    for (const [location, names] of changed) this.#byLocation.set(location, names);
    return changed.length > 0;
  }

  /** Nothing is said of a location that has never had a prober. */
  check(location: string, module: string): Finding | undefined {
    const names = this.#byLocation.get(location);
    if (!names || names.includes(module)) return undefined;
    const listed = [...names.slice(0, MAX_LISTED), ...(names.length > MAX_LISTED ? ["..."] : [])].join(", ");
    const known = `the probers in the location "${location}" have ${listed || "none"}`;
    const message = `unknown module ${JSON.stringify(module)}: ${known}${suggest(module, names)}`;
    return { reason: "UnknownModule", path: ["spec", "module"], message };
  }
}
