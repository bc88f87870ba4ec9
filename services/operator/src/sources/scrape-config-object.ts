import type { CheckOwner } from "@picket/bus/checks";
import { type Diagnostic, type Document, decode } from "@picket/documents";
import { looseObject } from "@picket/kinds/probe";
import * as z from "zod";
import type { JobFields, RefuseProbe } from "../notes.ts";
import { metadataSchema } from "../parse/metadata.ts";
import { type ParsedProbe, textAt } from "../parse/probe.ts";
import { jobRules } from "../parse/relabel-rules.ts";
import { applyPolicy, limitsOf, readRules, type ScrapeJob } from "../parse/scrape-job.ts";
import { readTiming } from "../parse/timing.ts";
import type { ProbeSettings } from "../settings.ts";
import { CONNECTION_FIELDS, HARMLESS_FIELDS, limitFields, scrapeFields } from "./monitoring.ts";
import { ownerFor } from "./owners.ts";
import { fieldsOf, itemsOf, noteOtherFields, readSource } from "./reading.ts";
import { explainSkipping } from "./recognize.ts";
import { groupsSchema, targetGroupOf } from "./target-file.ts";

const specShape = {
  jobName: z.string().optional(),
  metricsPath: z.string().optional(),
  scrapeInterval: z.string().optional(),
  staticConfigs: groupsSchema.optional(),
  fileSDConfigs: z.array(z.unknown()).optional(),
  ...scrapeFields,
  ...limitFields,
};
const objectSchema = looseObject({ metadata: metadataSchema, spec: looseObject(specShape) });

const KNOWN_FIELDS = { read: Object.keys(specShape), connection: CONNECTION_FIELDS, harmless: HARMLESS_FIELDS };
const FIELDS: JobFields = {
  spec: ["spec"],
  targets: ["spec", "staticConfigs"],
  prober: ["spec", "relabelings"],
  module: ["spec", "params", "module"],
  metricRelabelings: ["spec", "metricRelabelings"],
  targetLimit: ["spec", "targetLimit"],
};
const NO_FILES = "these files are Prometheus's, and Picket reads none for an object; list the targets in staticConfigs";

/** Gives nothing for a ScrapeConfig that scrapes no blackbox exporter. It never throws. */
export function parseScrapeConfig(document: Document, settings: ProbeSettings, fallback = "default"): ParsedProbe[] {
  const { metricsPath, params, relabelings: rules, staticConfigs } = fieldsOf(document.at(["spec"]).value);
  const labels = itemsOf(staticConfigs).map((group) => fieldsOf(group).labels);
  if (explainSkipping({ paths: [metricsPath], params, rules, labels }, settings) !== undefined) return [];
  const namespace = textAt(document, "metadata", "namespace") || fallback;
  const owner = ownerFor("scrapeconfig", namespace, textAt(document, "metadata", "name"));
  return [readSource({ owner, document, fields: FIELDS }, (refuse) => buildJob(document, owner, settings, refuse))];
}

function buildJob(
  document: Document,
  owner: CheckOwner,
  settings: ProbeSettings,
  refuse: RefuseProbe,
): ScrapeJob | Diagnostic[] {
  const ignored = noteOtherFields(document, ["spec"], KNOWN_FIELDS, refuse);
  const decoded = decode(document, objectSchema);
  if (!decoded.ok) return decoded.errors;
  const { metadata, spec } = decoded.value;
  const { namespace } = owner;
  // Whoever may write the object could otherwise have the operator's own files read, and see them in messages.
  if (spec.fileSDConfigs?.length) refuse(["spec", "fileSDConfigs"], NO_FILES);
  const groups = (spec.staticConfigs ?? []).map((group, at) => targetGroupOf(group, ["spec", "staticConfigs", at]));
  const rules = [...jobRules(spec.jobName), ...readRules(spec.relabelings, ["spec", "relabelings"], refuse)];
  const metricRules = readRules(spec.metricRelabelings, ["spec", "metricRelabelings"], refuse);
  const timing = { interval: spec.scrapeInterval, scrapeTimeout: spec.scrapeTimeout };
  return {
    name: `scrapeConfig/${namespace}/${metadata.name}`,
    owner,
    scheme: spec.scheme?.toLowerCase() || "http",
    path: spec.metricsPath || "/metrics",
    params: spec.params ?? {},
    ...readTiming(timing, settings, (field, message) =>
      refuse(["spec", field === "interval" ? "scrapeInterval" : field], message),
    ),
    source: { type: "listed", groups, files: [] },
    ...limitsOf(spec),
    honorLabels: spec.honorLabels,
    ignored,
    ...applyPolicy({ ...metadata, namespace }, { rules, metricRules }, settings, refuse),
  };
}
