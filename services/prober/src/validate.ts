import { type Diagnostic, type Document, kindOf } from "@picket/documents";
import { PROBE_MODULES } from "@picket/kinds/probe-module";
import { groupOf, isOfKind } from "@picket/kinds/read";
import type { SecretReference } from "@picket/kinds/secret-reference";
import { holdsCredential } from "./modules/credentials.ts";
import { decodeEach, warningsOf } from "./modules/load.ts";
import { checkProbeModule } from "./team/decode.ts";

export { DRIVER_NAMES } from "./drivers.ts";
export { BUILT_IN_NAMES } from "./modules/load.ts";
export { checkProbeModule };

export interface DefinedModule {
  readonly name: string;
  /** It is set for a ProbeModule. */
  readonly namespace?: string;
  /** Whether it holds a credential. It is false for a module that does not load. */
  readonly isGuarded: boolean;
  readonly secrets?: readonly SecretReference[];
}

/** Validates blackbox.yml or a ProbeModule, and resolves with undefined for any other document. */
export async function validateDocument(
  document: Document,
  onModule?: (module: DefinedModule) => void,
): Promise<Diagnostic[] | undefined> {
  if (isOfKind(document, PROBE_MODULES) || (kindOf(document) === PROBE_MODULES.kind && groupOf(document) === "")) {
    const { name = "", namespace } = (document.at(["metadata"]).value ?? {}) as Record<string, string | undefined>;
    const { sound, diagnostics } = await checkProbeModule(document);
    onModule?.({ name, namespace: namespace || "default", isGuarded: false, secrets: sound?.secrets });
    return [...diagnostics];
  }
  if (kindOf(document) || document.at(["modules"]).value === undefined) return undefined;
  const { modules, errors } = await decodeEach(document);
  for (const [name, module] of modules) onModule?.({ name, isGuarded: holdsCredential(module) });
  for (const name of errors.keys()) if (name !== "") onModule?.({ name, isGuarded: false });
  return errors.size > 0 ? [...errors.values()].flat() : warningsOf(document, modules);
}
