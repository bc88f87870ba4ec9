import { type Diagnostic, type Document, decode, fields, isMapping, kindOf, type Path } from "@picket/documents";
import { limit, looseObject, namespaceSelector, rule, selector, textMap } from "@picket/kinds/probe";
import * as z from "zod";
import type { JobFields, ProbeNote, RefuseProbe } from "../notes.ts";
import { metadataSchema } from "../parse/metadata.ts";
import { textAt } from "../parse/probe.ts";
import { proberRules, put, staticRules } from "../parse/relabel-rules.ts";
import { applyPolicy, limitsOf, readRules, type ScrapeJob } from "../parse/scrape-job.ts";
import { readTiming } from "../parse/timing.ts";
import type { ProbeSettings } from "../settings.ts";
import { CONNECTION_FIELDS, HARMLESS_FIELDS } from "../sources/monitoring.ts";
import { noteOtherFields, paramsSchema, readSource } from "../sources/reading.ts";
import { targetGroupOf } from "../sources/target-file.ts";
import { type IngressDiscovery, undoingRules } from "./ingress-probe.ts";
import type { ImportSource } from "./source.ts";

/** VictoriaMetrics takes a rule's fields in either spelling, and a list of patterns in place of one. */
const vmRule = z.preprocess((written, context) => {
  if (!isMapping(written)) return written;
  for (const key of ["if", "match", "labels"].filter((name) => written[name])) {
    const message = "a Probe's rules have no such field; write the rule with sourceLabels and regex";
    context.issues.push({ code: "custom", path: [key], message, input: written });
  }
  const { source_labels: sourceLabels, target_label: targetLabel, regex } = written;
  return { sourceLabels, targetLabel, ...written, regex: Array.isArray(regex) ? regex.join("|") : regex };
}, rule);
const vmRules = z.array(vmRule).optional();

const staticSchema = looseObject({
  targets: z.array(z.string()),
  labels: textMap.optional(),
  relabelingConfigs: vmRules,
});
const objectsSchema = looseObject({
  role: z.string().optional(),
  selector: selector.optional(),
  namespaceSelector: namespaceSelector.optional(),
  relabelingConfigs: vmRules,
});
const specShape = {
  jobName: z.string().optional(),
  vmProberSpec: looseObject({ url: z.string(), scheme: z.string().optional(), path: z.string().optional() }),
  module: z.string().optional(),
  params: paramsSchema.optional(),
  interval: z.string().optional(),
  scrape_interval: z.string().optional(),
  scrapeTimeout: z.string().optional(),
  honorLabels: fields.boolean().optional(),
  sampleLimit: limit(""),
  metricRelabelConfigs: vmRules,
  targets: fields.object({
    static: staticSchema.optional(),
    staticConfig: staticSchema.optional(),
    ingress: objectsSchema.optional(),
    kubernetes: z.array(objectsSchema).optional(),
  }),
};
const objectSchema = looseObject({ metadata: metadataSchema, spec: looseObject(specShape) });

type VmProbeSpec = z.infer<typeof objectSchema>["spec"];

const KNOWN_FIELDS = {
  read: Object.keys(specShape),
  connection: [...CONNECTION_FIELDS, "proxyURL"],
  harmless: [...HARMLESS_FIELDS, "follow_redirects", "max_scrape_size", "path", "scheme"],
};
const FIELDS: JobFields = {
  spec: ["spec"],
  targets: ["spec", "targets"],
  prober: ["spec", "vmProberSpec"],
  module: ["spec", "module"],
  metricRelabelings: ["spec", "metricRelabelConfigs"],
  targetLimit: ["spec"],
};

export const isVmProbe = (document: Document): boolean => kindOf(document) === "VMProbe";

/** Unlike a Probe, a VMProbe gives static targets no `namespace`, and sets `job` and `instance` after the user's rules. */
export function readVmProbe(document: Document, settings: ProbeSettings, fallback: string): ImportSource {
  const name = textAt(document, "metadata", "name");
  const namespace = textAt(document, "metadata", "namespace") || fallback;
  const owner = { kind: "Probe", namespace, name };
  const notes: ProbeNote[] = [];
  let ingresses: IngressDiscovery[] = [];
  const parsed = readSource({ owner, document, fields: FIELDS }, (refuse): ScrapeJob | Diagnostic[] => {
    const ignored = noteOtherFields(document, ["spec"], KNOWN_FIELDS, refuse);
    const decoded = decode(document, objectSchema);
    if (!decoded.ok) return decoded.errors;
    const { metadata, spec } = decoded.value;
    const { url, scheme, path } = spec.vmProberSpec;
    const listPath = ["spec", "targets", spec.targets.static ? "static" : "staticConfig"];
    const list = spec.targets.static ?? spec.targets.staticConfig;
    const ownRules = readRules(list?.relabelingConfigs, [...listPath, "relabelingConfigs"], refuse);
    const rules = [...staticRules(), ...ownRules, ...lastRules(spec)];
    const metricRules = readRules(spec.metricRelabelConfigs, FIELDS.metricRelabelings, refuse);
    const timing = { interval: spec.scrape_interval || spec.interval, scrapeTimeout: spec.scrapeTimeout };
    ingresses = readIngresses(spec, refuse, notes);
    return {
      name: `probe/${namespace}/${name}`,
      owner,
      exporter: url,
      scheme: scheme?.toLowerCase() || "http",
      path: path || "/probe",
      params: { ...spec.params, ...(spec.module && { module: [spec.module] }) },
      ...readTiming(timing, settings, (field, message) => refuse(["spec", field], message)),
      source: { type: "listed", groups: list ? [targetGroupOf(list, listPath)] : [], files: [] },
      ...limitsOf(spec),
      honorLabels: spec.honorLabels,
      ignored,
      ...applyPolicy({ ...metadata, namespace }, { rules, metricRules }, settings, refuse),
    };
  });
  return { parsed, title: `the VMProbe ${JSON.stringify(name)}`, name, namespace, ingresses, found: { notes } };
}

function lastRules({ jobName, vmProberSpec }: VmProbeSpec): ScrapeJob["rules"] {
  return [...(jobName ? [put("job", jobName)] : []), ...proberRules(vmProberSpec.url)];
}

/** Objects that a Probe cannot find are added to `notes`, and the VMProbe's other targets are still carried over. */
function readIngresses(spec: VmProbeSpec, refuse: RefuseProbe, notes: ProbeNote[]): IngressDiscovery[] {
  const { ingress, kubernetes = [] } = spec.targets;
  const all: [Path, z.infer<typeof objectsSchema>][] = kubernetes.map((one, at) => [["kubernetes", at], one]);
  if (ingress) all.push([["ingress"], { ...ingress, role: "ingress" }]);
  return all.flatMap(([at, { role, relabelingConfigs, ...targets }]) => {
    const path = ["spec", "targets", ...at];
    if (role !== "ingress") {
      const message = `a Probe finds only Ingresses; list those with the role ${role} as static targets`;
      notes.push({ reason: "DiscoveryFailed", path, message });
      return [];
    }
    const own = readRules(relabelingConfigs, [...path, "relabelingConfigs"], refuse);
    const rules = own.length > 0 ? [...undoingRules(["instance"]), ...own, ...lastRules(spec)] : [];
    return { targets, exporter: spec.vmProberSpec.url, jobName: spec.jobName, rules };
  });
}
