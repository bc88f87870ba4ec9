import { type Document, isMapping, kindOf } from "@picket/documents";
import { USABLE_LABEL } from "./secret-reference.ts";

/** Whether a document of a file is a Secret that has opted in. */
export function isUsableSecret(document: Document): boolean {
  return kindOf(document) === "Secret" && document.at(["metadata", "labels", USABLE_LABEL]).value === "true";
}

/** The values of a Secret by their keys, from the API server or as a file has it. */
export function secretValuesOf({ data, stringData }: { data?: unknown; stringData?: unknown }): Map<string, Buffer> {
  return new Map([...bytesOf(data, "base64"), ...bytesOf(stringData, "utf8")]);
}

function bytesOf(data: unknown, encoding: BufferEncoding): [string, Buffer][] {
  const entries = Object.entries(isMapping(data) ? data : {});
  return entries.flatMap(([key, text]) => (typeof text === "string" ? [[key, Buffer.from(text, encoding)]] : []));
}
