import { type OpenApiSchema, openApiOf } from "@picket/kinds/crd";
import type { Kind } from "@picket/kinds/define";
import { PROBES, PROXY_FIELDS, SCRAPE_ONLY_FIELDS } from "@picket/kinds/probe";
import { PROBE_MODULES } from "@picket/kinds/probe-module";
import { PICKET_KINDS } from "@picket/kinds/registry";
import { moduleSchema } from "../../../services/prober/src/modules/schema.ts";
import { formatCount } from "./constants.ts";
import { blocks, code, linkTo, prose, table } from "./markdown.ts";

interface FieldRow {
  readonly path: string;
  readonly schema: OpenApiSchema;
  readonly isRequired: boolean;
  /** The path of an earlier field that has the same fields below it. They are not listed again. */
  readonly sameAs?: string;
}

const STANDARD_STATUS = /^status\.(conditions|observedGeneration)\b/;
const IGNORED_IN_PROBES = [...SCRAPE_ONLY_FIELDS, ...PROXY_FIELDS.map((field) => `prober.${field}`)];

export function kindsPage(): string {
  const kinds: Kind[] = [PROBES, ...PICKET_KINDS];
  return blocks(
    "# Kinds",
    "These are the Kubernetes objects that Picket reads, with every field. All are namespaced. `picket check FILE` validates them.",
    table(
      ["Kind", "`apiVersion`", "Is for"],
      kinds.map(({ kind, apiVersion, description }) => [linkTo(kind), code(apiVersion), prose(description)]),
    ),
    "In a field's path, `[]` stands for each item of a list. A required field is needed only if its parent is there.",
    "Each kind of `picket.dev` also has `status.conditions`, which says whether the object works and why not, and\n" +
      "`status.observedGeneration`, which is the generation of the spec that the status describes.",
    ...kinds.map(kindSection),
  );
}

function kindSection(kind: Kind): string {
  const spec = openApiOf(kind.spec);
  const isIgnored = ({ path }: FieldRow): boolean =>
    kind === PROBES && IGNORED_IN_PROBES.some((field) => `${path}.`.startsWith(`spec.${field}.`));
  const rows = [...fieldsOf(spec, "spec."), ...fieldsOf(openApiOf(kind.status), "status.")].filter(
    (row) => !isIgnored(row) && !STANDARD_STATUS.test(row.path),
  );
  const undescribed = rows.filter(({ schema }) => !schema.description).map(({ path }) => path);
  if (undescribed.length > 0) throw new Error(`Give ${undescribed.join(", ")} of ${kind.kind} a .describe().`);
  const cells = rows.map((row) => [...cellsOf(row), prose(String(row.schema.description))]);
  return blocks(
    `## ${kind.kind}`,
    prose(kind.description),
    cells.length > 0 ? table(["Field", "Type", "Default", "Meaning"], cells) : "",
    kind === PROBES ? ignoredFieldsNote() : "",
    kind === PROBE_MODULES ? moduleFields() : "",
  );
}

function ignoredFieldsNote(): string {
  return blocks(
    "The following fields of `spec` concern Prometheus's own request to an exporter. Picket accepts them, ignores them and reports\n" +
      "that it does. Put credentials, TLS settings and proxies in a module.",
    IGNORED_IN_PROBES.map((field) => `- ${code(field)}`).join("\n"),
  );
}

function moduleFields(): string {
  const { steps, ...others } = openApiOf(moduleSchema).properties ?? {};
  const ofSteps = Object.entries(steps?.items?.properties ?? {}).filter(([name]) => !others.http?.properties?.[name]);
  const ownSteps = { ...steps, items: { ...steps?.items, properties: Object.fromEntries(ofSteps) } };
  return blocks(
    "Its `spec` is a module, as in `blackbox.yml`. The table has every field of a module, and [The prober](../prober.md) explains them.\n" +
      "A ProbeModule cannot name a file, so write `X_secret: {name, key}` in place of each `X_file`. It also cannot use the `unix` prober,\n" +
      "`resolver`, `proxy_from_environment` or `skip_resolve_phase_with_proxy`. A step also takes every field of `http`.",
    table(["Field", "Type", "Default"], fieldsOf({ properties: { ...others, steps: ownSteps } }, "").map(cellsOf)),
  );
}

/** Every field below `schema`, each parent before its children. */
function fieldsOf(schema: OpenApiSchema, prefix: string, listed = new Map<string, string>()): FieldRow[] {
  const required = (schema.required ?? []) as readonly string[];
  const shown = Object.entries(schema.properties ?? {}).filter(([, field]) => !field.notInCrd);
  return shown.flatMap(([name, field]) => {
    const row = { path: prefix + name, schema: field, isRequired: required.includes(name) };
    const values = typeof field.additionalProperties === "object" ? field.additionalProperties : undefined;
    const inner = field.items ?? (values?.properties ? values : field);
    if (!inner.properties) return [row];
    const shape = JSON.stringify(inner.properties);
    const sameAs = listed.get(shape);
    if (sameAs) return [{ ...row, sameAs }];
    listed.set(shape, row.path);
    const step = inner === values ? ".NAME." : ".";
    return [row, ...fieldsOf(inner, row.path + (field.items ? "[]." : step), listed)];
  });
}

function cellsOf({ path, schema, isRequired, sameAs }: FieldRow): string[] {
  const type = sameAs ? `like ${code(sameAs)}` : typeOf(schema);
  const value = schema.default;
  const isEmpty =
    value === undefined || value === "" || (typeof value === "object" && Object.keys(value ?? {}).length === 0);
  if (!isEmpty) return [code(path), type, code(typeof value === "string" ? value : JSON.stringify(value))];
  return [code(path), type, isRequired && value === undefined ? "required" : defaultIn(String(schema.description))];
}

/** Some defaults are applied by a service and not by the schema. Only the field's description has those. */
function defaultIn(description: string): string {
  const [, before, after] = /(?:^|; )(\S+) by default|Defaults to (\S+)\.(?: |$)/.exec(description) ?? [];
  return prose(before ?? after ?? "");
}

function typeOf(schema: OpenApiSchema): string {
  const { type, items, additionalProperties: values, minimum, maximum } = schema;
  if (Array.isArray(schema.enum)) return schema.enum.filter(Boolean).map(code).join(", ");
  if (schema["x-kubernetes-int-or-string"]) return "integer or string";
  if (Array.isArray(schema.anyOf)) return schema.anyOf.map(typeOf).join(" or ");
  if (items) return `list of ${typeOf(items)}`;
  if (typeof values === "object" && values.type) return `map of ${typeOf(values)}`;
  // zod gives every integer the bounds of a safe one, which say nothing.
  const isBound = (bound: unknown): bound is number => typeof bound === "number" && Math.abs(bound) < 2 ** 31 - 1;
  if (isBound(minimum) && isBound(maximum)) return `${type}, ${formatCount(minimum)} to ${formatCount(maximum)}`;
  if (isBound(minimum)) return `${type}, ${formatCount(minimum)} or more`;
  return type ?? "any";
}
