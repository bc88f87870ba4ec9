import { type Diagnostic, type Document, decode, documentOf, fields, type Path } from "@picket/documents";
import { looseObject, textMap } from "@picket/kinds/probe";
import * as z from "zod";
import type { ProbeDiagnostic } from "../notes.ts";
import type { ProbeSettings } from "../settings.ts";
import { SERVICE_MONITORS } from "../sources/monitoring.ts";
import { fieldsOf } from "../sources/reading.ts";
import { parseServiceMonitor } from "../sources/service-monitor.ts";
import { type DecodedService, findServiceTargets, fullNameOf, numberOrName } from "../sources/services.ts";
import type { ImportSource } from "./source.ts";

export const CHART_NAME = "prometheus-blackbox-exporter";

const overridable = {
  module: z.string().optional(),
  interval: z.string().optional(),
  scrapeTimeout: z.string().optional(),
  labels: textMap.optional(),
  additionalMetricsRelabels: textMap.optional(),
  additionalRelabeling: z.array(z.unknown()).optional(),
};
const targetSchema = looseObject({
  name: z.string(),
  url: z.string(),
  hostname: z.string().optional(),
  ...overridable,
});
const valuesSchema = looseObject({
  nameOverride: z.string().optional(),
  fullnameOverride: z.string().optional(),
  namespaceOverride: z.string().optional(),
  releaseLabel: fields.boolean().optional(),
  commonLabels: textMap.optional(),
  service: looseObject({ port: numberOrName.optional() }).optional(),
  serviceMonitor: looseObject({
    enabled: fields.boolean().optional(),
    scheme: z.string().optional(),
    path: z.string().optional(),
    defaults: looseObject(overridable).optional(),
    targets: z.array(z.unknown()),
  }),
});

type ChartValues = z.infer<typeof valuesSchema>;
type ChartTarget = z.infer<typeof targetSchema>;

/** What Helm is told on its command line. */
export interface HelmRelease {
  readonly release?: string;
  readonly namespace?: string;
}

/** Finds the exporter chart's values: the document itself, or its part for a subchart. */
export function chartValuesIn(document: Document): Document[] {
  const hasTargets = (values: unknown): boolean => Array.isArray(fieldsOf(fieldsOf(values).serviceMonitor).targets);
  if (hasTargets(document.value)) return [document];
  const parts = Object.entries(fieldsOf(document.value));
  return parts.flatMap(([key, values]) => (key.includes("blackbox") && hasTargets(values) ? document.at([key]) : []));
}

/** Reads each entry of `serviceMonitor.targets` as the ServiceMonitor that the chart makes of it. */
export function readChartValues(
  document: Document,
  helm: HelmRelease,
  settings: ProbeSettings,
): { sources: ImportSource[]; diagnostics: Diagnostic[] } {
  const decoded = decode(document, valuesSchema);
  if (!decoded.ok) return { sources: [], diagnostics: decoded.errors };
  const values = decoded.value;
  const service = serviceOf(values, helm);
  const diagnostics = noteAssumptions(document, values, helm, service);
  const sources: ImportSource[] = [];
  for (const index of values.serviceMonitor.targets.keys()) {
    const path = ["serviceMonitor", "targets", index];
    const target = decode(document, targetSchema, path);
    if (!target.ok) {
      diagnostics.push(...target.errors);
    } else if (JSON.stringify(target.value).includes("{{")) {
      diagnostics.push(document.diagnose(path, 'holds a template; import what "helm template" prints instead'));
    } else {
      sources.push(...sourcesOf(document, path, monitorOf(values, target.value, service, helm), service, settings));
    }
  }
  return { sources, diagnostics };
}

function sourcesOf(
  values: Document,
  path: Path,
  monitor: object,
  service: DecodedService,
  settings: ProbeSettings,
): ImportSource[] {
  // The user has never seen the ServiceMonitor, so what is said of it is put on the entry that it comes from.
  const document = documentOf(monitor, `${values.source}:${values.lineOf(path)}`);
  const name = String(values.at([...path, "name"]).value);
  return parseServiceMonitor(document, settings).map((parsed) => {
    const source = parsed.job?.source;
    const found = source?.type === "services" ? findServiceTargets(source, [service], [], settings) : undefined;
    const diagnostics = parsed.diagnostics.map(
      (one): ProbeDiagnostic => ({ ...one, field: one.field?.replace(/^spec\.endpoints\[0]\./, "") }),
    );
    const title = `the target ${JSON.stringify(name)}`;
    return { parsed: { ...parsed, diagnostics }, title, name, namespace: service.metadata.namespace, found };
  });
}

function serviceOf(values: ChartValues, { release = CHART_NAME, namespace = "default" }: HelmRelease): DecodedService {
  const metadata = {
    name: values.fullnameOverride || fullNameOf(release, values.nameOverride || CHART_NAME),
    namespace: values.namespaceOverride || namespace,
    labels: { ...(values.releaseLabel && { release }), ...values.commonLabels },
  };
  return { metadata, spec: { ports: [{ name: "http", port: values.service?.port ?? "9115" }] } };
}

/** As in Helm's templates, an empty value counts as none. */
function orDefault(
  own: Record<string, string> | undefined,
  shared: Record<string, string> = {},
): Record<string, string> {
  return own && Object.keys(own).length > 0 ? own : shared;
}

function monitorOf(values: ChartValues, target: ChartTarget, { metadata }: DecodedService, helm: HelmRelease): object {
  const { scheme, path = "/probe", defaults = {} } = values.serviceMonitor;
  const { name, url, hostname } = target;
  const added = orDefault(target.additionalMetricsRelabels, defaults.additionalMetricsRelabels);
  const labels = [["instance", url], ["target", name], ...Object.entries(added).sort(([a], [b]) => (a < b ? -1 : 1))];
  const endpoint = {
    port: "http",
    scheme,
    path,
    interval: target.interval || defaults.interval || "30s",
    scrapeTimeout: target.scrapeTimeout || defaults.scrapeTimeout || "30s",
    params: {
      module: [target.module || defaults.module || "http_2xx"],
      target: [url],
      hostname: hostname ? [hostname] : [],
    },
    relabelings: [...(target.additionalRelabeling ?? []), ...(defaults.additionalRelabeling ?? [])],
    metricRelabelings: labels.map(([targetLabel, replacement]) => ({ targetLabel, replacement })),
  };
  return {
    apiVersion: SERVICE_MONITORS.apiVersion,
    kind: SERVICE_MONITORS.kind,
    metadata: {
      name: `${metadata.name}-${name}`,
      namespace: metadata.namespace,
      labels: { ...metadata.labels, ...orDefault(target.labels, defaults.labels) },
    },
    spec: { endpoints: [endpoint], jobLabel: helm.release, selector: {} },
  };
}

function noteAssumptions(
  document: Document,
  values: ChartValues,
  helm: HelmRelease,
  { metadata }: DecodedService,
): Diagnostic[] {
  const warn = (path: Path, message: string): Diagnostic[] => [document.diagnose(path, message, "warning")];
  const isNamed = helm.release !== undefined || Boolean(values.fullnameOverride);
  const isPlaced = helm.namespace !== undefined || Boolean(values.namespaceOverride);
  const hasModules = document.at(["config", "modules"]).value !== undefined;
  return [
    ...(isNamed ? [] : warn([], `the labels job and service are taken to be ${metadata.name}; give --release NAME`)),
    ...(isPlaced ? [] : warn([], "the label namespace is taken to be default; give --namespace NAME")),
    ...(values.serviceMonitor.enabled
      ? []
      : warn(["serviceMonitor", "enabled"], "is off here, yet the targets are imported")),
    ...(hasModules ? warn(["config"], "not carried over: save this part as the probers' modules file") : []),
  ];
}
