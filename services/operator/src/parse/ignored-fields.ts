import { type Document, isMapping, type Path, suggest } from "@picket/documents";
import { type OpenApiSchema, openApiOf } from "@picket/kinds/crd";
import { PROBES, PROXY_FIELDS, SCRAPE_ONLY_FIELDS } from "@picket/kinds/probe";
import type { ProbeNote } from "../notes.ts";
import { DISCOVER_ANNOTATION } from "./annotations.ts";
import type { ProbeJob } from "./scrape-job.ts";

export const TO_THE_EXPORTER = "ignored: it is for Prometheus's request to the exporter, and Picket makes none";
export const IN_THE_MODULE = `${TO_THE_EXPORTER}; settings for the request to the target go in the module`;
const CONNECTION_FIELDS: readonly string[] = [
  "followRedirects",
  "enableHttp2",
  "tlsConfig",
  "basicAuth",
  "authorization",
  "oauth2",
  "bearerTokenSecret",
];
export const USED_PARAMS: readonly string[] = ["module", "hostname", "query_name"];

const SPEC_SCHEMA = openApiOf(PROBES.spec);
const MAX_UNKNOWN_FIELDS = 1000;

const ignored = (path: Path, message: string): ProbeNote => ({ reason: "IgnoredField", path, message });

export function unknownFields(probe: Document): ProbeNote[] {
  const notes: ProbeNote[] = [];
  for (const note of findUnknown(probe.at(["spec"]).value, SPEC_SCHEMA, ["spec"])) {
    notes.push(note);
    if (notes.length === MAX_UNKNOWN_FIELDS) break;
  }
  return notes;
}

function* findUnknown(value: unknown, { properties, items }: OpenApiSchema, path: Path): Generator<ProbeNote> {
  if (Array.isArray(value) && items?.properties) {
    for (const [index, item] of value.entries()) yield* findUnknown(item, items, [...path, index]);
  }
  if (!properties || !isMapping(value)) return;
  const known = Object.keys(properties);
  for (const [key, child] of Object.entries(value)) {
    // ServiceMonitors call it "relabelings", which is too far off for a spelling hint.
    const meant = key === "relabelings" ? "relabelingConfigs" : key;
    if (known.includes(key)) yield* findUnknown(child, properties[key] as OpenApiSchema, [...path, key]);
    else yield ignored([...path, key], `unknown field, ignored${suggest(meant, known)}`);
  }
}

/** Notes the fields that Prometheus would act on, and that mean nothing without a request to an exporter. */
export function meaninglessFields({ spec, scheme }: Pick<ProbeJob, "spec" | "scheme">): ProbeNote[] {
  const explain = (field: string): string => {
    if (field === "scrapeClass") return "ignored: Picket has no scrape classes; copy the class's rules into the Probe";
    return CONNECTION_FIELDS.includes(field) ? IN_THE_MODULE : TO_THE_EXPORTER;
  };
  return [
    ...SCRAPE_ONLY_FIELDS.filter((field) => isSet(spec[field])).map((field) =>
      ignored(["spec", field], explain(field)),
    ),
    ...PROXY_FIELDS.filter((field) => isSet(spec.prober?.[field])).map((field) =>
      ignored(["spec", "prober", field], IN_THE_MODULE),
    ),
    ...(scheme === "https" ? [ignored(["spec", "prober", "scheme"], TO_THE_EXPORTER)] : []),
    ...(spec.params ?? []).flatMap(({ name }, index) =>
      USED_PARAMS.includes(name)
        ? []
        : [ignored(["spec", "params", index], `probers read only the parameters ${USED_PARAMS.join(", ")}`)],
    ),
  ];
}

/** Notes the fields that another one overrides, as it does in Prometheus. */
export function overriddenFields(
  { spec: { targets } }: ProbeJob,
  annotations: Record<string, string> = {},
): ProbeNote[] {
  if (!targets.staticConfig) return [];
  const paths = [
    ...(targets.ingress ? [["spec", "targets", "ingress"]] : []),
    ...(DISCOVER_ANNOTATION in annotations ? [["metadata", "annotations", DISCOVER_ANNOTATION]] : []),
  ];
  return paths.map((path) => ignored(path, "ignored, because the Probe has a staticConfig"));
}

/** An empty value does not count, because older tools write `bearerTokenSecret: {key: ""}` into every Probe. */
export function isSet(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).some(isSet);
  return value !== undefined && value !== null && value !== "";
}
