import { isDeepStrictEqual } from "node:util";
import type { Labels } from "@picket/exposition";
import { formatDuration } from "@picket/go/durations";
import type { ProbeSpec, WrittenRule } from "@picket/kinds/probe";
import type { RelabelRule } from "@picket/relabel";
import { withoutDefaults } from "../parse/relabel-rules.ts";
import { isAddress, type ScrapeJob } from "../parse/scrape-job.ts";
import { OWN_PROBER } from "../plan/exporter-location.ts";
import type { ExporterAddress, PlannedCheck } from "../plan/target-resolver.ts";

/** `kubectl apply` keeps a copy of an object in an annotation, which holds 256 KiB. */
const MAX_LIST_BYTES = 128 * 1024;

/** In a replacement, "$" would begin the name of a group. */
const literal = (text: string): string => text.replaceAll("$", "$$$$");

export function writeRules(rules: readonly RelabelRule[]): WrittenRule[] | undefined {
  // In a Probe, an empty pattern stands for the default.
  const written = rules.map((rule) => withoutDefaults({ ...rule, regex: rule.regex || "(?:)" }));
  return written.length > 0 ? written : undefined;
}

export function writeProber({ address, scheme, path }: ExporterAddress): ProbeSpec["prober"] {
  return {
    url: isAddress(address) ? address : OWN_PROBER,
    scheme: scheme === "https" ? scheme : undefined,
    path: path === "/probe" ? undefined : path,
  };
}

export function writeParams(params: Labels): ProbeSpec["params"] {
  const written = Object.entries(params).map(([name, value]) => ({ name, values: [value] }));
  return written.length > 0 ? written : undefined;
}

export function writeLimits({ limits }: ScrapeJob): Partial<ProbeSpec> {
  return {
    sampleLimit: limits?.samples || undefined,
    labelLimit: limits?.labels || undefined,
    labelNameLengthLimit: limits?.labelNameLength || undefined,
    labelValueLengthLimit: limits?.labelValueLength || undefined,
  };
}

/**
 * Writes Probes that give these very checks. They hold what relabeling has made of each target, so targets share a
 * Probe where they share their labels and settings. `namespace` is the Probes' own, if it is known.
 */
export function specsFor(job: ScrapeJob, checks: Iterable<PlannedCheck>, namespace: string | undefined): ProbeSpec[] {
  const specs: ProbeSpec[] = [];
  const open = new Map<string, { list: string[]; bytes: number }>();
  for (const planned of checks) {
    const target = planned.wholeTarget?.reveal() ?? planned.check.task.target ?? "";
    if (target === "") continue;
    const list: string[] = [];
    const spec = specFor(job, planned, list, namespace);
    const key = JSON.stringify(spec);
    let probe = open.get(key);
    if (!probe || probe.bytes > MAX_LIST_BYTES) {
      probe = { list, bytes: 0 };
      open.set(key, probe);
      specs.push(spec);
    }
    probe.list.push(target);
    probe.bytes += Buffer.byteLength(JSON.stringify(target));
  }
  return specs;
}

function specFor(job: ScrapeJob, { check, exporter }: PlannedCheck, list: string[], namespace?: string): ProbeSpec {
  const { task, intervalMs } = check;
  const { job: jobName, instance = "", ...others } = check.labels;
  const labels: Record<string, string> = {};
  const rules: WrittenRule[] = [];
  for (const [name, value] of Object.entries(others).sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (value === task.target) rules.push({ sourceLabels: ["__param_target"], targetLabel: name });
    else if (!isDeepStrictEqual([name, value], ["namespace", namespace])) labels[name] = value;
  }
  if (instance !== task.target) rules.push({ targetLabel: "instance", replacement: literal(instance) });
  // A Probe would add these by itself.
  const unwanted = ["job", "namespace"].filter((name) => !(name in check.labels));
  if (unwanted.length > 0) rules.push({ action: "labeldrop", regex: unwanted.join("|") });
  return {
    jobName: jobName && literal(jobName),
    prober: writeProber(exporter),
    module: task.module ?? undefined,
    params: writeParams(task.params ?? {}),
    interval: formatDuration(intervalMs),
    scrapeTimeout: formatDuration(task.timeoutMs ?? 0),
    targets: {
      staticConfig: {
        static: list,
        labels: Object.keys(labels).length > 0 ? labels : undefined,
        relabelingConfigs: rules.length > 0 ? rules : undefined,
      },
    },
    metricRelabelings: writeRules((check.metricRelabelings ?? []) as RelabelRule[]),
    ...writeLimits(job),
  };
}
