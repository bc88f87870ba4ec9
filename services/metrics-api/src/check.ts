import type { Diagnostic, Document } from "@picket/documents";
import { parseAdapterConfig } from "./kubernetes/adapter/config.ts";

/** For prometheus-adapter's file, and the ConfigMap that holds one. */
export function checkDocument(document: Document): Diagnostic[] | undefined {
  return parseAdapterConfig([document])?.diagnostics.slice();
}
