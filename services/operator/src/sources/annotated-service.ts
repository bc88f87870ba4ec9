import { type Diagnostic, type Document, decode } from "@picket/documents";
import { completeRule } from "@picket/relabel";
import type { JobFields } from "../notes.ts";
import { type ParsedProbe, textAt } from "../parse/probe.ts";
import { copy, NAMESPACE_META, proberRules, SERVICE_META, staticRules } from "../parse/relabel-rules.ts";
import { applyPolicy, limitsOf, type ScrapeJob } from "../parse/scrape-job.ts";
import { readTiming } from "../parse/timing.ts";
import { OWN_PROBER } from "../plan/exporter-location.ts";
import { metaLabelsOf } from "../routes/routes.ts";
import type { ProbeSettings } from "../settings.ts";
import { ownerFor } from "./owners.ts";
import { readSource } from "./reading.ts";
import { addressOf, serviceSchema } from "./services.ts";

export const PROBE_ANNOTATION = "prometheus.io/probe";

const ANNOTATION_PATH = ["metadata", "annotations", PROBE_ANNOTATION];
const PORTS_PATH = ["spec", "ports"];
const FIELDS: JobFields = {
  spec: ANNOTATION_PATH,
  targets: PORTS_PATH,
  prober: ANNOTATION_PATH,
  module: ANNOTATION_PATH,
  metricRelabelings: ANNOTATION_PATH,
  targetLimit: ANNOTATION_PATH,
};

/**
 * Gives what the job `kubernetes-services` of the prometheus chart makes of a Service: each port, probed with
 * `http_2xx`. It never throws.
 */
export function parseAnnotatedService(
  document: Document,
  settings: ProbeSettings,
  fallback = "default",
): ParsedProbe[] {
  if (textAt(document, ...ANNOTATION_PATH) !== "true") return [];
  const namespace = textAt(document, "metadata", "namespace") || fallback;
  const owner = ownerFor("service", namespace, textAt(document, "metadata", "name"));
  const parsed = readSource({ owner, document, fields: FIELDS }, (refuse): ScrapeJob | Diagnostic[] => {
    const decoded = decode(document, serviceSchema);
    if (!decoded.ok) return decoded.errors;
    const metadata = { ...decoded.value.metadata, namespace };
    const service = { ...decoded.value, metadata };
    const targets = service.spec.ports.map((port) => ({ __address__: addressOf(service, port) }));
    // No rule reads an annotation, and one of them may be a copy of the whole object.
    const labels = metaLabelsOf(SERVICE_META, { ...metadata, annotations: undefined });
    const rules = [
      ...staticRules(),
      ...proberRules(OWN_PROBER),
      completeRule({ action: "labelmap", regex: `${SERVICE_META}label_(.+)` }),
      copy(NAMESPACE_META, "namespace"),
      copy(`${SERVICE_META}name`, "service"),
    ];
    return {
      name: "kubernetes-services",
      owner,
      scheme: "http",
      path: "/probe",
      params: { module: ["http_2xx"] },
      ...readTiming({}, settings, (_, message) => refuse(ANNOTATION_PATH, message)),
      source: { type: "listed", groups: [{ name: "", labels, targets, path: PORTS_PATH }], files: [] },
      ...limitsOf({}),
      honorLabels: true,
      ignored: [],
      ...applyPolicy(metadata, { rules, metricRules: [] }, settings, refuse),
    };
  });
  return [parsed];
}
