import { type Diagnostic, type Document, fields, type Path, suggest } from "@picket/documents";
import * as z from "zod";
import { duration, isMapping } from "./values.ts";

// What node-problem-detector's two kinds of monitor file have in common.

/** A mapping as Go reads JSON: the case of a key does not matter, and unknown keys are ignored. */
export function goObject<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const names = new Map(Object.keys(shape).map((key) => [key.toLowerCase(), key]));
  const rename = ([key, value]: [string, unknown]): [string, unknown] => [names.get(key.toLowerCase()) ?? key, value];
  return z.preprocess(
    (value) => (isMapping(value) ? Object.fromEntries(Object.entries(value).map(rename)) : value),
    fields.object(shape, { loose: true }),
  );
}

const name = z.string().min(1, "must not be empty").max(253, "must be at most 253 characters");

export const monitorShape = {
  source: z.string().default(""),
  metricsReporting: fields.boolean().default(true),
  conditions: z
    .array(goObject({ type: name, reason: name, message: z.string().default(""), clearAfter: duration().optional() }))
    .default([]),
};

export const ruleShape = {
  type: z.enum(["temporary", "permanent"]),
  condition: z.string().default(""),
  reason: name,
};

/** The value of `plugin`, by which a monitor file is known. */
export function pluginOf({ value }: Document): string | undefined {
  const [, plugin] = Object.entries(isMapping(value) ? value : {}).find(([key]) => /^plugin$/i.test(key)) ?? [];
  return typeof plugin === "string" ? plugin : undefined;
}

/** Warns of the keys at `path` that are ignored and look like slips of the pen. */
export function misspellings(document: Document, path: Path, shape: z.ZodRawShape): Diagnostic[] {
  const { value } = document.at(path);
  const known = Object.keys(shape);
  return Object.keys(isMapping(value) ? value : {}).flatMap((key) => {
    const hint = known.some((each) => each.toLowerCase() === key.toLowerCase()) ? "" : suggest(key, known);
    return hint ? document.diagnose([...path, key], `ignored${hint}`, "warning") : [];
  });
}

/** One diagnostic for each permanent rule whose condition the file does not declare. */
export function undeclared(
  document: Document,
  file: { conditions: readonly { type: string }[]; rules: readonly { type: string; condition: string }[] },
  severity: Diagnostic["severity"],
): Diagnostic[] {
  const types = file.conditions.map(({ type }) => type);
  return file.rules.flatMap(({ type, condition }, index) => {
    if (type !== "permanent" || types.includes(condition)) return [];
    const message = `"${condition}" is not in "conditions", so this rule can set nothing${suggest(condition, types)}`;
    return document.diagnose(["rules", index, "condition"], message, severity);
  });
}
