export { decode, fields } from "./decode.ts";
export {
  clip,
  type Diagnostic,
  DocumentError,
  formatDiagnostic,
  formatField,
  type Path,
  suggest,
} from "./diagnostic.ts";
export { type Document, documentOf, type ParsedFile, parseDocuments, parseFile, readDocuments } from "./document.ts";
export { listFiles } from "./list.ts";
export { kindOf, manifestsOf } from "./manifests.ts";
export { matchFiles, matchNames } from "./patterns.ts";
export { readCredential, readText } from "./text.ts";
export { isMapping } from "./tree.ts";
export { type SettledFiles, watchFiles } from "./watch.ts";
