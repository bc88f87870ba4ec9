import { posix } from "node:path";
import { fields } from "@picket/documents";
import { formatDuration, parseGoDurationMs } from "@picket/go/durations";
import * as z from "zod";

// These are the schemas of the values in the settings file and in monitor files.

export { array as listOf, string as text } from "zod";

/** A timer cannot wait much longer. */
export const LONGEST_MS = 20 * 86_400_000;

/** Takes text and turns it into a value with `parse`. What that throws becomes the message. */
export function parsed<T>(parse: (text: string) => T): z.ZodType<T, string> {
  return z.string().transform((text, context) => {
    try {
      return parse(text);
    } catch (error) {
      context.issues.push({ code: "custom", message: (error as Error).message, input: text });
      return z.NEVER;
    }
  });
}

export function durationMs(text: string, minMs = 0, maxMs = Number.POSITIVE_INFINITY): number {
  const ms = parseGoDurationMs(text);
  if (ms === undefined) throw new Error(`must be a duration with a unit, such as 30s or 1m30s, not "${text}"`);
  if (ms < minMs) throw new Error(`must be at least ${formatDuration(minMs)}`);
  if (ms > maxMs) throw new Error(`must be at most ${formatDuration(maxMs)}`);
  return ms;
}

export const duration = parsed((text) => durationMs(text || "0"));

export const flag = fields.boolean();

/** Takes a duration that a timer can wait for. */
export function period(minMs: number): z.ZodType<number, string> {
  return parsed((text) => durationMs(text, minMs, LONGEST_MS));
}

export function whole(min: number, max: number): z.ZodType<number> {
  const range = `must be from ${min} to ${max}`;
  return fields.number(z.int().min(min, range).max(max, range));
}

export function atLeast(min: number): z.ZodType<number> {
  const number = z.number().min(min, `must be at least ${min}`);
  return fields.number(number.refine(Number.isInteger, "must be a whole number"));
}

export const percentage = parsed((text) => {
  const value = /^\d+(?:\.\d+)?\s*%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  // A bare 0.9 is more likely a fraction than a percentage.
  if (value <= 100 && (text.endsWith("%") ? value > 0 : value >= 1)) return value;
  throw new Error(`must be a percentage such as 90%, not "${text}"`);
});

export const path = parsed((text) => {
  if (!text.startsWith("/")) throw new Error("must be an absolute path on the node, without --host-root");
  return posix.resolve(text);
});

export const url = parsed((text) => {
  if (!/^https?:$/.test(URL.parse(text)?.protocol ?? "")) throw new Error("must be an http:// or https:// URL");
  return text;
});
