import { type Diagnostic, type Document, DocumentError, kindOf } from "@picket/documents";
import { holdsCredential } from "./modules/credentials.ts";
import { decodeModules } from "./modules/load.ts";

/** Checks blackbox.yml. Undefined for any other document. `onGuarded` gets each module that holds a credential. */
export async function checkDocument(
  document: Document,
  onGuarded?: (module: string) => void,
): Promise<Diagnostic[] | undefined> {
  if (kindOf(document) || document.at(["modules"]).value === undefined) return undefined;
  try {
    const { modules, warnings } = await decodeModules(document);
    for (const [name, module] of modules) if (holdsCredential(module)) onGuarded?.(name);
    return [...warnings];
  } catch (error) {
    if (error instanceof DocumentError) return [...error.diagnostics];
    throw error;
  }
}
