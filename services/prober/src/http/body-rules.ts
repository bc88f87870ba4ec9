import { isUtf8 } from "node:buffer";
import { compilePattern } from "@picket/go/patterns";
import { type BodyValue, compileBodyValues } from "../journey/body-values.ts";
import type { HttpConfig } from "../modules/http-schema.ts";
import { quote } from "../probe/failure.ts";
import { MAX_JSON_ITEMS, parseJson } from "./body-json.ts";

/** A module's rules for a body. They are plain data, so that they can be sent to a thread. */
export interface BodyRules {
  readonly forbidden: readonly string[];
  readonly required: readonly string[];
  readonly forbiddenCel: string | undefined;
  readonly requiredCel: string | undefined;
  /** What a step of a journey saves from the body. */
  readonly values: readonly BodyValue[];
}

export interface BodyMismatch {
  readonly kind: "regex" | "cel";
  readonly isTooLarge?: boolean;
  readonly detail: string;
}

export interface BodyFindings {
  /** The first rule that the body breaks. */
  readonly mismatch: BodyMismatch | undefined;
  readonly values: ReadonlyMap<string, string>;
}

export type CompiledBodyRules = (body: Uint8Array) => BodyFindings;

export function bodyRulesOf(config: HttpConfig, values: readonly BodyValue[] = []): BodyRules {
  return {
    values,
    forbidden: config.fail_if_body_matches_regexp ?? [],
    required: config.fail_if_body_not_matches_regexp ?? [],
    forbiddenCel: config.fail_if_body_json_matches_cel,
    requiredCel: config.fail_if_body_json_not_matches_cel,
  };
}

export function hasPatterns({ forbidden, required }: BodyRules): boolean {
  return forbidden.length + required.length > 0;
}

export function hasCel({ forbiddenCel, requiredCel }: BodyRules): boolean {
  return forbiddenCel !== undefined || requiredCel !== undefined;
}

export async function compileBodyRules(rules: BodyRules): Promise<CompiledBodyRules> {
  const patterns = [
    ...rules.forbidden.map((source) => ({ pattern: compilePattern(source), wanted: false })),
    ...rules.required.map((source) => ({ pattern: compilePattern(source), wanted: true })),
  ];
  const cel = hasCel(rules) ? await import("./cel.ts") : undefined;
  const expressions = [rules.forbiddenCel, rules.requiredCel].flatMap((source, index) =>
    cel && source !== undefined ? { source, evaluate: cel.compileExpression(source), wanted: index === 1 } : [],
  );
  const findValues = compileBodyValues(rules.values);
  const findMismatch = (body: Buffer): BodyMismatch | undefined => {
    // Patterns take bytes too, and then read invalid ones as Go does, but they search text up to three times faster.
    const subject = patterns.length > 0 && isUtf8(body) ? body.toString() : body;
    const broken = patterns.find(({ pattern, wanted }) => pattern.test(subject) !== wanted);
    if (broken) {
      const verb = broken.wanted ? "does not match" : "matches";
      return { kind: "regex", detail: `the body ${verb} ${quote(broken.pattern.source)}` };
    }
    if (expressions.length === 0) return undefined;
    const json = parseJson(body);
    if ("error" in json) {
      if (json.error === "invalid") return { kind: "cel", detail: "the body is not JSON" };
      return { kind: "cel", isTooLarge: true, detail: `the body has more than ${MAX_JSON_ITEMS} JSON keys and values` };
    }
    for (const { source, evaluate, wanted } of expressions) {
      const value = evaluate(json.value);
      if (value === wanted) continue;
      const found = typeof value === "string" ? `cannot be evaluated: ${quote(value)}` : `is ${value}`;
      return { kind: "cel", detail: `on this body, ${quote(source)} ${found}` };
    }
    return undefined;
  };
  return (view) => {
    const body = Buffer.from(view.buffer, view.byteOffset, view.length);
    return { mismatch: findMismatch(body), values: findValues(body) };
  };
}

/** About how many instructions its patterns run for each byte of a body. */
export function sizeOfPatterns({ forbidden, required, values }: BodyRules): number {
  const sources = [...forbidden, ...required, ...values.flatMap(({ regexp }) => regexp ?? [])];
  return sources.reduce((size, source) => size + compilePattern(source).size, 0);
}
