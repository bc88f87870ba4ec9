import { formatGrant } from "@picket/bus/module-grants";

/** Collects the modules that hold a credential and the Probes that use them, in whichever order the files come. */
export class NeededGrants {
  readonly #guarded = new Set<string>();
  readonly #namespacesByModule = new Map<string, Set<string>>();

  addGuarded(module: string): void {
    this.#guarded.add(module);
  }

  addUse(module: string, namespace: string): void {
    const namespaces = this.#namespacesByModule.get(module) ?? new Set<string>();
    this.#namespacesByModule.set(module, namespaces.add(namespace));
  }

  /** None if no grant is needed. */
  lines(): string[] {
    const flags = [...this.#namespacesByModule]
      .filter(([module]) => this.#guarded.has(module))
      .map(([module, namespaces]) => `  ${formatGrant(module, [...namespaces].sort())}`);
    if (flags.length === 0) return [];
    return ["These Probes use modules that hold a credential. In a cluster, the probers need:", ...flags.sort()];
  }
}
