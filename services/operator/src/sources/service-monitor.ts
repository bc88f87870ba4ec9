import type { CheckOwner } from "@picket/bus/checks";
import { type Diagnostic, type Document, decode, type Path } from "@picket/documents";
import { looseObject, namespaceSelector, selector } from "@picket/kinds/probe";
import { completeRule, type RelabelRule } from "@picket/relabel";
import * as z from "zod";
import type { JobFields, ProbeNote, RefuseProbe } from "../notes.ts";
import { metadataSchema } from "../parse/metadata.ts";
import { type ParsedProbe, textAt } from "../parse/probe.ts";
import { copy, jobRules, NAMESPACE_META, put, SERVICE_META, sanitizeKey } from "../parse/relabel-rules.ts";
import { applyPolicy, limitsOf, namespacesOf, reachesTooFar, readRules, type ScrapeJob } from "../parse/scrape-job.ts";
import { readTiming } from "../parse/timing.ts";
import { otherExporter } from "../plan/exporter-location.ts";
import { howToWiden, type ProbeSettings } from "../settings.ts";
import { CONNECTION_FIELDS, HARMLESS_FIELDS, limitFields, scrapeFields } from "./monitoring.ts";
import { ownerFor } from "./owners.ts";
import { fieldsOf, itemsOf, noteOtherFields, readSource } from "./reading.ts";
import { explainSkipping } from "./recognize.ts";
import { numberOrName } from "./services.ts";

const endpointShape = {
  port: z.string().optional(),
  targetPort: numberOrName.optional(),
  path: z.string().optional(),
  interval: z.string().optional(),
  ...scrapeFields,
};
const specShape = {
  jobLabel: z.string().optional(),
  targetLabels: z.array(z.string()).optional(),
  podTargetLabels: z.array(z.string()).optional(),
  selector,
  namespaceSelector: namespaceSelector.optional(),
  endpoints: z.unknown(),
  ...limitFields,
};
const endpointSchema = looseObject(endpointShape);
const monitorSchema = looseObject({ metadata: metadataSchema, spec: looseObject(specShape) });

type Endpoint = z.infer<typeof endpointSchema>;
type MonitorSpec = z.infer<typeof monitorSchema>["spec"];

/** What Prometheus knows of each pod behind a Service, and Picket does not. */
const POD_META = /^__meta_kubernetes_(?:pod_|node_|endpoint(?:slice)?_(?:address_|node_|hostname|endpoint_))/;
const POD_TARGETS =
  "its targets are the pods of a Service, a discovery that Picket lacks; use a HealthCheck, or probe the Service itself";

/** Gives a source for each endpoint that scrapes a blackbox exporter, and nothing for any other. It never throws. */
export function parseServiceMonitor(document: Document, settings: ProbeSettings, fallback = "default"): ParsedProbe[] {
  const name = textAt(document, "metadata", "name");
  const namespace = textAt(document, "metadata", "namespace") || fallback;
  const selected = Object.values(fieldsOf(document.at(["spec", "selector", "matchLabels"]).value));
  if (otherExporter(selected.join(".").toLowerCase())) return [];
  return itemsOf(document.at(["spec", "endpoints"]).value).flatMap((endpoint, index) => {
    const { path, params, relabelings: rules } = fieldsOf(endpoint);
    if (explainSkipping({ paths: [path], params, rules, labels: [] }, settings) !== undefined) return [];
    const owner = ownerFor("servicemonitor", namespace, index === 0 ? name : `${name}:${index}`);
    const base = ["spec", "endpoints", index];
    const fields: JobFields = {
      spec: base,
      targets: base,
      prober: ["spec", "selector"],
      module: [...base, "params", "module"],
      metricRelabelings: [...base, "metricRelabelings"],
      targetLimit: ["spec", "targetLimit"],
    };
    return readSource({ owner, document, fields }, (refuse) => buildJob(document, index, owner, settings, refuse));
  });
}

function buildJob(
  document: Document,
  index: number,
  owner: CheckOwner,
  settings: ProbeSettings,
  refuse: RefuseProbe,
): ScrapeJob | Diagnostic[] {
  const base = ["spec", "endpoints", index];
  const others = { connection: CONNECTION_FIELDS, harmless: HARMLESS_FIELDS };
  const ignored = [
    ...noteOtherFields(document, ["spec"], { ...others, read: Object.keys(specShape) }, refuse),
    ...noteOtherFields(document, base, { ...others, read: Object.keys(endpointShape) }, refuse),
  ];
  const monitor = decode(document, monitorSchema);
  if (!monitor.ok) return monitor.errors;
  const decoded = decode(document, endpointSchema, base);
  if (!decoded.ok) return decoded.errors;
  const { metadata, spec } = monitor.value;
  const endpoint = decoded.value;
  const { namespace } = owner;
  const namespaces = namespacesOf(namespace, spec.namespaceSelector);
  if (reachesTooFar(namespace, namespaces, settings)) {
    const mend = `remove this field, or, ${howToWiden(namespace)}`;
    refuse(["spec", "namespaceSelector"], `a ServiceMonitor in ${namespace} finds Services only there; ${mend}`);
  }
  const rulesPath = [...base, "relabelings"];
  const ownRules = readRules(endpoint.relabelings, rulesPath, refuse);
  const namesItsTarget = hasFixedTarget(endpoint, ownRules);
  if (!namesItsTarget && takesTargetFromPods(ownRules)) refuse(rulesPath, POD_TARGETS);
  const rules = [...labelRules(spec, endpoint), ...ownRules, instanceRule()];
  const metricRules = readRules(endpoint.metricRelabelings, [...base, "metricRelabelings"], refuse);
  return {
    name: `serviceMonitor/${namespace}/${metadata.name}/${index}`,
    owner,
    scheme: endpoint.scheme?.toLowerCase() || "http",
    path: endpoint.path || "/metrics",
    params: endpoint.params ?? {},
    ...readTiming(endpoint, settings, (field, message) => refuse([...base, field], message)),
    source: {
      type: "services",
      owner,
      namespaces,
      selector: spec.selector,
      port: endpoint.port,
      targetPort: endpoint.targetPort,
      monitor: namesItsTarget ? { name: metadata.name, labels: metadata.labels ?? {} } : undefined,
    },
    ...limitsOf(spec),
    honorLabels: endpoint.honorLabels,
    ignored: [...ignored, ...notePodLabels(spec, ownRules, rulesPath)],
    ...applyPolicy({ ...metadata, namespace }, { rules, metricRules }, settings, refuse),
  };
}

function hasFixedTarget({ params }: Endpoint, rules: readonly RelabelRule[]): boolean {
  const writing = rules.filter(({ targetLabel }) => targetLabel === "__param_target");
  const isFixed = ({ sourceLabels, replacement }: RelabelRule): boolean =>
    !replacement.includes("$") || sourceLabels.every((name) => name.startsWith("__param_"));
  return writing.length > 0 ? writing.every(isFixed) : Boolean(params?.target?.[0]);
}

/** Follows the pod's address and labels through the rules, to see whether they end up in the target. */
function takesTargetFromPods(rules: readonly RelabelRule[]): boolean {
  const fromPods = new Set(["__address__", "pod", "container", "node"]);
  for (const { sourceLabels, targetLabel } of rules) {
    if (sourceLabels.some((name) => fromPods.has(name) || POD_META.test(name))) fromPods.add(targetLabel);
    else if (targetLabel === "__address__") fromPods.delete(targetLabel);
  }
  return fromPods.has("__param_target");
}

/** The rules by which prometheus-operator labels a ServiceMonitor's targets, less those that describe a pod. */
function labelRules({ jobLabel, targetLabels = [] }: MonitorSpec, { port, targetPort }: Endpoint): RelabelRule[] {
  const fromLabel = (key: string, targetLabel: string): RelabelRule =>
    completeRule({ sourceLabels: [`${SERVICE_META}label_${sanitizeKey(key)}`], regex: "(.+)", targetLabel });
  return [
    ...jobRules(undefined),
    copy(NAMESPACE_META, "namespace"),
    copy(`${SERVICE_META}name`, "service"),
    ...targetLabels.map((key) => fromLabel(key, sanitizeKey(key))),
    copy(`${SERVICE_META}name`, "job"),
    ...(jobLabel ? [fromLabel(jobLabel, "job")] : []),
    put("endpoint", port || targetPort || ""),
  ];
}

/** Prometheus would fall back to the address of the exporter's pod, which gives all its targets one `up`. */
function instanceRule(): RelabelRule {
  return completeRule({ sourceLabels: ["instance", "__param_target"], regex: ";(.+)", targetLabel: "instance" });
}

function notePodLabels({ podTargetLabels = [] }: MonitorSpec, rules: readonly RelabelRule[], path: Path): ProbeNote[] {
  const paths = [
    ...(podTargetLabels.length > 0 ? [["spec", "podTargetLabels"]] : []),
    ...rules.flatMap(({ sourceLabels }, index) =>
      sourceLabels.some((name) => POD_META.test(name)) ? [[...path, index]] : [],
    ),
  ];
  const message = "it reads labels of a pod, and these are empty, since Picket sends no request to one";
  return paths.map((at) => ({ reason: "IgnoredField", path: at, message }));
}
