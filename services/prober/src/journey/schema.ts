import { fields, isMapping, type Path, suggest } from "@picket/documents";
import * as z from "zod";
import { flag, optionalText, pattern, withRule } from "../modules/common-schema.ts";
import { httpFields, httpSchema, validateHttp } from "../modules/http-schema.ts";
import { credentialFile, plain, secretItem } from "../modules/text-fields.ts";
import type { Advice } from "../probe/driver.ts";
import { parseJsonPath } from "./json-path.ts";
import { namesIn, VALUE_NAME } from "./template.ts";

const MAX_STEPS = 20;
const MAX_VALUES = 20;
const FILE_SUFFIX = /_file$/;
const BAD_NAME = 'is not a name; use letters, digits, "_" and "-", and begin with a letter';
/** A step that sets one field of a group takes none of that group from the `http` block. */
const RIVAL_FIELDS = [
  ["basic_auth", "authorization", "bearer_token", "bearer_token_file", "oauth2"],
  ["body", "body_file"],
];

const valuesByName = <Value extends z.ZodType>(value: Value) =>
  withRule(z.record(z.string(), value), (values, refuse) => {
    for (const [index, name] of Object.keys(values).entries()) {
      if (!VALUE_NAME.test(name)) refuse(name, BAD_NAME);
      if (index === MAX_VALUES) refuse(name, `is one more than the limit of ${MAX_VALUES}`);
    }
  });

const savedValue = withRule(
  fields.object({
    json: plain(z.string())
      .refine((path) => parseJsonPath(path) !== undefined, "must be a path such as token or data.items[0].id")
      .optional(),
    header: optionalText,
    regexp: pattern.optional(),
  }),
  ({ json, header, regexp }, refuse) => {
    if (json === undefined && !header && !regexp) refuse("json", "give json, header or regexp");
    if (json !== undefined && (header || regexp)) refuse("json", "cannot be set together with header or regexp");
  },
);

const step = withRule(
  fields.object({
    name: plain(z.string().min(1, "required").max(63, "must be at most 63 characters")),
    url: plain(z.string().regex(/^[^\s\p{Cc}]*$/u, "must hold no space; write %20")).optional(),
    save: valuesByName(savedValue).optional(),
    cleanup: flag,
    ...httpFields,
  }),
  validateHttp,
);
export type StepConfig = z.output<typeof step>;

/** The fields of a module that make it a journey. */
export const journeyFields = {
  /** A name that ends in `_file` gives the value of the name without that. */
  variables: valuesByName(z.string())
    .transform((written) =>
      Object.fromEntries(
        Object.entries(written).map(([name, text]) => [
          name,
          (FILE_SUFFIX.test(name) ? credentialFile : secretItem).parse(text),
        ]),
      ),
    )
    .optional(),
  steps: z
    .array(step)
    .min(1, "needs at least one step")
    .max(MAX_STEPS, `has more than the limit of ${MAX_STEPS} steps`)
    .optional(),
};
export type JourneyConfig = z.output<z.ZodObject<typeof journeyFields>>;

export function variableName(key: string): string {
  return key.replace(FILE_SUFFIX, "");
}

/** Gives each step of a module, as it is written, the settings of the `http` block that it does not set itself. */
export function withStepDefaults(written: Readonly<Record<string, unknown>>): Readonly<Record<string, unknown>> {
  const { http, steps } = written;
  // A mistake in the block is reported there, and not again for each step.
  if (!Array.isArray(steps) || !isMapping(http) || !httpSchema.safeParse(http).success) return written;
  const withDefaults = (own: Readonly<Record<string, unknown>>): object => {
    const replaced = RIVAL_FIELDS.filter((group) => group.some((field) => field in own)).flat();
    const defaults = Object.fromEntries(Object.entries(http).filter(([field]) => !replaced.includes(field)));
    const joined = ["headers", "http_headers"]
      .filter((field) => isMapping(http[field]) && isMapping(own[field]))
      .map((field) => [field, joinHeaders(http[field] as object, own[field] as object)]);
    return { ...defaults, ...own, ...Object.fromEntries(joined) };
  };
  return { ...written, steps: steps.map((own) => (isMapping(own) ? withDefaults(own) : own)) };
}

function joinHeaders(defaults: object, own: object): object {
  const names = Object.keys(own).map((name) => name.toLowerCase());
  return {
    ...Object.fromEntries(Object.entries(defaults).filter(([name]) => !names.includes(name.toLowerCase()))),
    ...own,
  };
}

/** The texts of a step in which `${name}` stands for a value. A body that is bytes or a file is sent as it is. */
export function templatesOf({ url, headers, body }: StepConfig): [path: Path, template: string][] {
  const texts: [Path, unknown][] = [
    [["url"], url],
    ...Object.entries(headers ?? {}).map(([name, value]): [Path, string] => [["headers", name], value.reveal()]),
    [["body"], body?.reveal()],
  ];
  return texts.filter((entry): entry is [Path, string] => typeof entry[1] === "string");
}

/** Finds the mistakes that lie between the steps. The paths start at the module. */
export function* validateJourney({ prober, steps, variables }: JourneyConfig & { prober?: string }): Generator<Advice> {
  if (!steps) {
    if (variables) yield [["variables"], "only the steps of a journey can use them; add steps, or remove this"];
    return;
  }
  if (prober !== "http") yield [["prober"], "must be http in a module with steps"];
  if (steps.every(({ cleanup }) => cleanup)) yield [["steps"], "needs a step that is not for cleanup"];
  const known = new Set(Object.keys(variables ?? {}).map(variableName));
  for (const [index, step] of steps.entries()) {
    const at = (...path: Path): Path => ["steps", index, ...path];
    if (steps.findIndex(({ name }) => name === step.name) < index) yield [at("name"), "an earlier step has this name"];
    const urlMistake = explainBadUrl(step.url ?? "");
    if (urlMistake) yield [at("url"), urlMistake];
    for (const [path, template] of templatesOf(step)) {
      const names = namesIn(template);
      if (names.length > 0 && /^host$/i.test(String(path[1]))) yield [at(...path), "cannot take a value"];
      for (const name of names.filter((one) => !known.has(one))) {
        const mend = suggest(name, known) || "; to send ${ as it is, write $${";
        yield [
          at(...path),
          `no variable and no earlier step gives ${VALUE_NAME.test(name) ? name : "this name"}${mend}`,
        ];
      }
    }
    for (const name of Object.keys(step.save ?? {})) known.add(name);
  }
}

function explainBadUrl(url: string): string | undefined {
  if (/^(?!https?:\/\/)[^/?#]*:/i.test(url)) return "must be a path such as /login, or begin with http:// or https://";
  return /^(?:\w+:)?\/\/[^/?#]*@/.test(url) ? "cannot hold a login; use basic_auth" : undefined;
}
