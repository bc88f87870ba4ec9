import * as z from "zod";
import { celRules, type Kind, PICKET_GROUP, STANDARD_COLUMNS } from "./define.ts";
import { type KubeObject, RESOURCES } from "./resources.ts";

const REVISION_ANNOTATION = "picket.dev/crd-revision";
const KEEP_UNKNOWN = { "x-kubernetes-preserve-unknown-fields": true };

export interface Crd extends KubeObject {
  readonly spec: object;
}

type Fields = Readonly<Record<string, OpenApiSchema>>;

/** A part of an OpenAPI schema. */
export interface OpenApiSchema {
  readonly type?: string;
  readonly properties?: Fields;
  readonly items?: OpenApiSchema;
  readonly additionalProperties?: OpenApiSchema | boolean;
  readonly [keyword: string]: unknown;
}

export function crdNameOf({ plural, group }: Kind): string {
  return `${plural}.${group}`;
}

/** A CRD without the annotation has the revision 0. */
export function revisionOf({ metadata }: KubeObject): number {
  return Number(metadata.annotations?.[REVISION_ANNOTATION] ?? 0);
}

/** Whether nothing but Picket has written the CRD. One that another tool has applied since belongs to that tool too. */
export function isOnlyPickets({ metadata }: Crd): boolean {
  const managers = new Set(metadata.managedFields?.map(({ manager }) => manager));
  managers.delete("kube-apiserver");
  return managers.has("picket") && managers.size === 1;
}

export function crdOf(definition: Kind): Crd {
  const { apiVersion, group, kind, plural, shortNames, scale, revision = 1, columns = STANDARD_COLUMNS } = definition;
  const isOwn = group === PICKET_GROUP;
  const annotations = { [REVISION_ANNOTATION]: `${revision}` };
  const marks = isOwn ? { annotations } : { annotations, labels: { "app.kubernetes.io/managed-by": "picket" } };
  const openAPIV3Schema = {
    type: "object",
    description: definition.description,
    required: ["spec"],
    properties: isOwn ? exactFieldsOf(definition) : looseFieldsOf(definition),
    ...(definition.rules && celRules(...definition.rules)),
  };
  return {
    apiVersion: RESOURCES.crds.apiVersion,
    kind: RESOURCES.crds.kind,
    metadata: { name: crdNameOf(definition), ...marks },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural, singular: kind.toLowerCase(), shortNames, categories: isOwn ? ["picket"] : undefined },
      versions: [
        {
          name: apiVersion.slice(group.length + 1),
          served: true,
          storage: true,
          subresources: { status: {}, scale },
          additionalPrinterColumns: columns,
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
}

/** The schema of what users write, before any transform. */
export function openApiOf(schema: z.ZodType): OpenApiSchema {
  return z.toJSONSchema(schema, {
    target: "openapi-3.0",
    io: "input",
    unrepresentable: "any",
    // zod leaves out the default of a field that is preprocessed, as every number and boolean of `fields` is.
    override({ zodSchema, jsonSchema }) {
      if (zodSchema instanceof z.ZodDefault) jsonSchema.default = zodSchema.def.defaultValue;
    },
  }) as OpenApiSchema;
}

function exactFieldsOf({ name, spec, status }: Kind): object {
  return {
    apiVersion: { type: "string" },
    kind: { type: "string" },
    metadata: { type: "object", properties: name && { name: openApiOf(name) } },
    spec: structural(openApiOf(spec)),
    status: structural(openApiOf(status)),
  };
}

/** Another project may add fields at any time, and Picket reports mistakes in plainer words than the API server. */
function looseFieldsOf({ spec }: Kind): object {
  return { spec: typesOnly(openApiOf(spec)), status: { type: "object", ...KEEP_UNKNOWN } };
}

/** Kubernetes takes only a part of OpenAPI, and has a keyword of its own for a mapping of anything. */
function structural({ properties, items, additionalProperties: values, ...own }: OpenApiSchema): OpenApiSchema {
  if (items) return { ...own, items: structural(items) };
  if (properties) return { ...own, properties: mapFields(properties, structural) };
  if (typeof values !== "object") return own;
  return values.type ? { ...own, additionalProperties: structural(values) } : { ...own, ...KEEP_UNKNOWN };
}

function typesOnly({
  type,
  description,
  default: defaultValue,
  properties,
  items,
  additionalProperties: values,
}: OpenApiSchema): OpenApiSchema {
  const own = { type, description, default: defaultValue };
  if (items) return { ...own, items: typesOnly(items) };
  if (properties) return { ...own, ...KEEP_UNKNOWN, properties: mapFields(properties, typesOnly) };
  if (typeof values === "object" && values.type) return { ...own, additionalProperties: typesOnly(values) };
  return type === undefined || type === "object" ? { ...own, ...KEEP_UNKNOWN } : own;
}

function mapFields(properties: Fields, change: (field: OpenApiSchema) => OpenApiSchema): Fields {
  const shown = Object.entries(properties).filter(([, field]) => !field.notInCrd);
  return Object.fromEntries(shown.map(([name, field]) => [name, change(field)]));
}
