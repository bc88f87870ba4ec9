import { type Diagnostic, type Document, DocumentError, kindOf } from "@picket/documents";
import { decodeModules, modulesInConfigMap } from "./modules/load.ts";

/** Checks blackbox.yml, or a ConfigMap that holds it. Undefined for any other document. */
export async function checkDocument(document: Document): Promise<Diagnostic[] | undefined> {
  try {
    const isPlainFile = !kindOf(document) && document.at(["modules"]).value !== undefined;
    const files = isPlainFile ? [document] : modulesInConfigMap(document);
    if (files.length === 0) return undefined;
    return (await Promise.all(files.map(decodeModules))).flatMap(({ warnings }) => warnings);
  } catch (error) {
    if (error instanceof DocumentError) return [...error.diagnostics];
    throw error;
  }
}
