export { decode, fields } from "./decode.ts";
export { type Diagnostic, DocumentError, formatDiagnostic, formatField, type Path, suggest } from "./diagnostic.ts";
export { type Document, documentOf, parseDocuments, readDocuments } from "./document.ts";
export { listFiles } from "./list.ts";
export { kindOf, manifestsOf } from "./manifests.ts";
export { readText } from "./text.ts";
export { watchFiles } from "./watch.ts";
