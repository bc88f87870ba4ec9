import { formatGrant } from "@picket/bus/module-grants";
import { type Diagnostic, type Document, kindOf, suggest } from "@picket/documents";
import { readSecretKey } from "@picket/kinds/secret-values";
import type { ModuleUse } from "@picket/operator/validate";
import { BUILT_IN_NAMES, type DefinedModule } from "@picket/prober/validate";

/** Joins the modules that some files define with the Probes that use them, in whichever order the files come. */
export class ModuleUses {
  readonly defined: DefinedModule[] = [];
  readonly used: ModuleUse[] = [];
  readonly #secrets = new Map<string, Document>();

  noteIfSecret(document: Document): undefined {
    if (kindOf(document) !== "Secret") return;
    const namespace = document.at(["metadata", "namespace"]).value;
    const name = document.at(["metadata", "name"]).value;
    this.#secrets.set(JSON.stringify([namespace || "default", name]), document);
  }

  /** Errors for the Secrets of these files that their ProbeModules cannot use. One that no file has may be in the cluster. */
  unusableSecrets(): Diagnostic[] {
    const errors = this.defined.flatMap(({ namespace, secrets = [] }) =>
      secrets.flatMap(({ name, key }) => {
        const secret = this.#secrets.get(JSON.stringify([namespace, name]));
        const value = secret && readSecretKey(secret, key);
        return !value || Buffer.isBuffer(value) ? [] : value;
      }),
    );
    return [...new Map(errors.map((error) => [JSON.stringify(error), error])).values()];
  }

  /** Errors for the modules that no file defines. There are none unless a modules file was validated too. */
  unknownModules(): Diagnostic[] {
    const names = new Set(this.#central().map(({ name }) => name));
    if (names.size === 0) return [];
    return this.#usesOfCentral()
      .filter(({ module }) => !names.has(module))
      .map(({ module, probe, path }) => {
        const message = `none of these files has the module ${JSON.stringify(module)}${suggest(module, names)}`;
        return probe.diagnose(path, message);
      });
  }

  /** Without a modules file, a name that is not built in may be right or misspelt. Empty if there is no such name. */
  uncheckedLines(): string[] {
    if (this.#central().length > 0) return [];
    const names = new Set(this.#usesOfCentral().map(({ module }) => module));
    return [...names]
      .filter((name) => !BUILT_IN_NAMES.includes(name))
      .map((name) => `The module ${JSON.stringify(name)} is not built in. To check that it exists, give its file too.`);
  }

  /** The flags that the probers need for these Probes, under a heading. Empty if they need none. */
  grantLines(): string[] {
    const guarded = new Set(
      this.#central()
        .filter(({ isGuarded }) => isGuarded)
        .map(({ name }) => name),
    );
    const tenants = new Map<string, Set<string>>();
    for (const { module, tenant } of this.#usesOfCentral()) {
      if (tenant && guarded.has(module)) tenants.set(module, (tenants.get(module) ?? new Set<string>()).add(tenant));
    }
    const flags = Array.from(tenants, ([module, namespaces]) => `  ${formatGrant(module, [...namespaces].sort())}`);
    if (flags.length === 0) return [];
    return ["These Probes use modules that hold a credential. In a cluster, the probers need:", ...flags.sort()];
  }

  #central(): DefinedModule[] {
    return this.defined.filter(({ namespace }) => namespace === undefined);
  }

  /** A ProbeModule is found before a central module of its name. */
  #usesOfCentral(): ModuleUse[] {
    const own = new Set(this.defined.map(({ namespace, name }) => JSON.stringify([namespace, name])));
    return this.used.filter(({ namespace, module }) => !own.has(JSON.stringify([namespace, module])));
  }
}
