import { parseGoDurationMs } from "@picket/go/durations";
import * as z from "zod";
import type { NodeLimit } from "./policy.ts";

/** A scalar that `parse` reads, or refuses with undefined. */
export function scalar<T>(parse: (text: string) => T | undefined, expected: string): z.ZodType<T> {
  return z.unknown().transform((input, context) => {
    const isScalar = typeof input !== "object" && input !== undefined;
    const value = isScalar ? parse(String(input).trim()) : undefined;
    if (value !== undefined) return value;
    const found = isScalar ? `, not ${JSON.stringify(String(input).slice(0, 80))}` : "";
    const message = input === undefined ? "required" : `must be ${expected}${found}`;
    context.issues.push({ code: "custom", input, message });
    return z.NEVER;
  });
}

function parseLimit(text: string): NodeLimit | undefined {
  const [, digits, percent] = /^(\d+) ?(%)?$/.exec(text) ?? [];
  const amount = Number(digits ?? 0);
  if (amount < 1 || (percent && amount > 100)) return undefined;
  return percent ? { percent: amount } : { nodes: amount };
}

export const nodeLimit = scalar(parseLimit, "a whole number of at least 1, or a percentage from 1% to 100%");

export const holdTime = scalar(
  (text) => (text.startsWith("-") ? undefined : parseGoDurationMs(text)),
  "a duration with a unit, such as 30s or 5m",
).optional();
