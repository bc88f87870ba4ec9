import { compilePattern, type Pattern } from "@picket/go/patterns";
import { type ParsedJson, parseJson } from "../http/body-json.ts";
import { parseJsonPath, scalarAt } from "./json-path.ts";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g;

/** A value to take from a body, by a JSON path or else by a pattern. It is plain data, so that it can be sent to a thread. */
export interface BodyValue {
  readonly name: string;
  readonly json?: string;
  readonly regexp?: string;
}

/** The first group of the pattern's match, or the whole match if it has none. */
export function firstGroup(pattern: Pattern, text: string): string | undefined {
  const groups = pattern.exec(text)?.groups;
  return groups?.[groups.length > 1 ? 1 : 0];
}

/** Makes a function that finds these values in a body. Those that it lacks are left out. */
export function compileBodyValues(wanted: readonly BodyValue[]): (body: Buffer) => Map<string, string> {
  const readers = wanted.map(({ name, json, regexp = "" }) =>
    json === undefined ? { name, pattern: compilePattern(regexp) } : { name, keys: parseJsonPath(json) ?? [] },
  );
  return (body) => {
    const found = new Map<string, string>();
    let json: ParsedJson | undefined;
    for (const { name, pattern, keys } of readers) {
      if (keys) json ??= parseJson(body);
      const value = pattern ? firstGroup(pattern, body.toString()) : jsonText(body, json as ParsedJson, keys);
      if (value !== undefined) found.set(name, value);
    }
    return found;
  };
}

function jsonText(body: Buffer, json: ParsedJson, keys: readonly string[]): string | undefined {
  const value = "value" in json ? scalarAt(json.value, keys) : undefined;
  if (typeof value !== "number" || Number.isSafeInteger(value)) return value?.toString();
  // JavaScript would round a 64-bit id, and a later step would then act on another object.
  const quoted = body
    .toString()
    .replace(STRING_OR_NUMBER, (token, number?: string) => (number ? `"${number}"` : token));
  return jsonText(body, parseJson(Buffer.from(quoted)), keys);
}
