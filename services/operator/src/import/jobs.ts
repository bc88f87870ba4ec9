import { type Diagnostic, type Document, DocumentError, decode, fields, isMapping, type Path } from "@picket/documents";
import { looseObject } from "@picket/kinds/probe";
import * as z from "zod";
import { OWN_PROBER } from "../plan/exporter-location.ts";
import type { ProbeSettings } from "../settings.ts";
import { isPrometheusConfig, type PrometheusConfig, readConfig } from "../sources/prometheus-config.ts";
import { namespaceOfJob, parsePrometheusJob } from "../sources/prometheus-job.ts";
import { fieldsOf, itemsOf } from "../sources/reading.ts";
import { fixedExporterOf } from "../sources/recognize.ts";
import type { ProbingJob } from "../watch/job-files.ts";
import type { TargetFiles } from "../watch/target-files.ts";
import { undoingRules } from "./ingress-probe.ts";
import type { ImportSource } from "./source.ts";

const DISCOVERY = "kubernetes_sd_configs";
/** Where the charts of Prometheus keep jobs in their values. */
const JOB_KEYS = /^(?:additionalScrapeConfigs|extraScrapeConfigs|prometheus\.yml)$/;

/** The discovery that a Probe can stand in for: this cluster's Ingresses, in some namespaces or in all. */
const ingressDiscovery = z.tuple([
  fields.object({
    role: z.literal("ingress"),
    namespaces: looseObject({ names: z.array(z.string()).min(1) }).optional(),
  }),
]);

export function sourceOfJob(
  { written, parsed: asRun }: ProbingJob,
  files: TargetFiles,
  settings: ProbeSettings,
  namespace: string | undefined,
): ImportSource {
  const { name, document, root } = written;
  const discovery = decode(document, ingressDiscovery, [DISCOVERY]);
  const parsed = discovery.ok ? parsePrometheusJob(written, asRun.owner, settings, [DISCOVERY]) : asRun;
  const { job } = parsed;
  const found = job?.source.type === "listed" ? files.find(job.source) : undefined;
  const title = `the job ${JSON.stringify(name)}`;
  const source = { parsed, title, name, namespace: namespace ?? (root.holder && namespaceOfJob(written)), found };
  if (!job || !discovery.ok) return source;
  const matchNames = discovery.value[0].namespaces?.names;
  const ingresses = {
    targets: { namespaceSelector: matchNames ? { matchNames } : { any: true } },
    exporter: fixedExporterOf(document.at(["relabel_configs"]).value) ?? OWN_PROBER,
    jobName: name,
    rules: [...undoingRules(["instance", "namespace", "ingress", "__param_target"]), ...job.rules],
  };
  return { ...source, ingresses: [ingresses] };
}

/** Finds the jobs in the values of the prometheus and kube-prometheus-stack charts, as lists or as text. */
export function configsInValues(values: Document, report: (diagnostic: Diagnostic) => void): PrometheusConfig[] {
  const findAt = (path: Path): PrometheusConfig[] => {
    const part = values.at(path);
    if (!JOB_KEYS.test(String(path.at(-1))))
      return Object.keys(fieldsOf(part.value)).flatMap((key) => findAt([...path, key]));
    try {
      const isParsed = isMapping(part.value) || itemsOf(part.value).length > 0;
      return (isParsed ? [part] : values.parseAt(path)).filter(isPrometheusConfig).map((config) => readConfig(config));
    } catch (error) {
      if (!(error instanceof DocumentError)) throw error;
      error.diagnostics.forEach(report);
      return [];
    }
  };
  return findAt([]);
}
