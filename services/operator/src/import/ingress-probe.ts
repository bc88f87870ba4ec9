import { formatDuration } from "@picket/go/durations";
import type { ProbeSpec } from "@picket/kinds/probe";
import { completeRule, type RelabelRule } from "@picket/relabel";
import { USED_PARAMS } from "../parse/ignored-fields.ts";
import { copy } from "../parse/relabel-rules.ts";
import type { ScrapeJob } from "../parse/scrape-job.ts";
import { writeLimits, writeParams, writeProber, writeRules } from "./probes.ts";

type IngressTargets = Omit<NonNullable<ProbeSpec["targets"]["ingress"]>, "relabelingConfigs">;

/** A source's request for Ingresses. The targets are in a cluster, so its rules are carried over as they are. */
export interface IngressDiscovery {
  readonly targets: IngressTargets;
  readonly exporter: string;
  readonly jobName: string | undefined;
  readonly rules: readonly RelabelRule[];
}

/** Rules that undo a Probe's own, for rules that expect `__address__` to be the host and these labels to be unset. */
export function undoingRules(labels: readonly string[]): RelabelRule[] {
  return [copy("__tmp_ingress_address", "__address__"), completeRule({ action: "labeldrop", regex: labels.join("|") })];
}

export function ingressSpecFor(job: ScrapeJob, { targets, exporter, jobName, rules }: IngressDiscovery): ProbeSpec {
  const used = Object.entries(job.params).filter(([name, [first]]) => first && USED_PARAMS.includes(name));
  const { module, ...params } = Object.fromEntries(used.map(([name, [first = ""]]) => [name, first]));
  return {
    jobName,
    prober: writeProber({ address: exporter, scheme: job.scheme, path: job.path }),
    module,
    params: writeParams(params),
    interval: formatDuration(job.intervalMs),
    scrapeTimeout: formatDuration(job.timeoutMs),
    targets: { ingress: { ...targets, relabelingConfigs: writeRules(rules) } },
    metricRelabelings: writeRules(job.metricRules),
    ...writeLimits(job),
    targetLimit: job.targetLimit || undefined,
  };
}
