import { type Diagnostic, type Document, decode, isMapping, kindOf, suggest } from "@picket/documents";
import * as z from "zod";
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

// The messages are fixed, so that none quotes a value.
const MAPPING = { error: "must be a mapping of keys to values; is there a space after each colon?" };
const TEXT = { error: "must be text" };
const NOT_BASE64 = "must be base64; put plain text under stringData";
const base64 = z.string(TEXT).refine((text) => z.base64().safeParse(text.replace(/\s/g, "")).success, NOT_BASE64);
const writtenSecret = z.object({
  data: z.record(z.string(), base64, MAPPING).nullish(),
  stringData: z.record(z.string(), z.string(TEXT), MAPPING).nullish(),
});

/** What the API server would refuse in a Secret of a file, or what would give it another value than was meant. */
export function findSecretMistake(secret: Document): Diagnostic | undefined {
  const decoded = decode(secret, writtenSecret);
  return decoded.ok ? undefined : decoded.errors[0];
}

/** The value of one key of a Secret in a file, or why a ProbeModule cannot have it. */
export function readSecretKey(secret: Document, key: string): Buffer | Diagnostic {
  if (!isUsableSecret(secret)) {
    return secret.diagnose(
      ["metadata"],
      `a ProbeModule names this Secret, which needs the label ${USABLE_LABEL}: "true"`,
    );
  }
  const values = secretValuesOf(secret.value as object);
  const lack = `a ProbeModule needs the key ${key} of this Secret${suggest(key, values.keys())}`;
  return findSecretMistake(secret) ?? values.get(key) ?? secret.diagnose(["metadata", "name"], lack);
}
