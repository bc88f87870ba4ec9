import type { Document } from "./document.ts";

/** The `kind` of a Kubernetes object, or undefined for any other document. */
export function kindOf(document: Document): string | undefined {
  const { value } = document.at(["kind"]);
  return typeof value === "string" ? value : undefined;
}

/** The objects in a document: itself, or the items of a `kubectl get -o yaml` list or of a bare array. */
export function manifestsOf(document: Document): Document[] {
  const list = kindOf(document)?.endsWith("List") ? document.at(["items"]) : document;
  if (!Array.isArray(list.value)) return list === document ? [document] : [];
  return list.value.flatMap((_, index) => manifestsOf(list.at([index])));
}
