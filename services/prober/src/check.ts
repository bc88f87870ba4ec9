import { type Diagnostic, type Document, DocumentError, kindOf } from "@picket/documents";
import { holdsCredential } from "./modules/credentials.ts";
import { decodeModules, modulesInConfigMap } from "./modules/load.ts";

/**
 * Checks blackbox.yml, or a ConfigMap that holds it. Undefined for any other document. `onGuarded` gets the name of
 * each module that holds a credential.
 */
export async function checkDocument(
  document: Document,
  onGuarded?: (module: string) => void,
): Promise<Diagnostic[] | undefined> {
  try {
    const isPlainFile = !kindOf(document) && document.at(["modules"]).value !== undefined;
    const files = isPlainFile ? [document] : modulesInConfigMap(document);
    if (files.length === 0) return undefined;
    const loaded = await Promise.all(files.map(decodeModules));
    for (const [name, module] of loaded.flatMap(({ modules }) => [...modules])) {
      if (holdsCredential(module)) onGuarded?.(name);
    }
    return loaded.flatMap(({ warnings }) => warnings);
  } catch (error) {
    if (error instanceof DocumentError) return [...error.diagnostics];
    throw error;
  }
}
