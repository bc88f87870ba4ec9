import { hash } from "node:crypto";
import { type CheckSpec, sizeOfCheck } from "@picket/bus/checks";
import { splitLocation } from "@picket/bus/federation";
import type { Requester } from "@picket/bus/module-grants";
import { clip, type Path } from "@picket/documents";
import { formatLabels, isLabelName, type Labels, sizeOfLabels } from "@picket/exposition";
import { formatDuration, parsePrometheusDurationMs } from "@picket/go/durations";
import {
  compileRules,
  completeRule,
  explainBadLabelName,
  type Relabel,
  RelabelError,
  type RelabelRule,
} from "@picket/relabel";
import { maskLabels, secretUrl } from "@picket/service/passwords";
import type { SecretValue } from "@picket/service/secret";
import { MODULE_VERSION_LENGTH } from "../modules/module-row.ts";
import type { ProbeNote } from "../notes.ts";
import { USED_PARAMS } from "../parse/ignored-fields.ts";
import { honoringRules, NAMESPACE_META } from "../parse/relabel-rules.ts";
import { requesterOf, type ScrapeJob } from "../parse/scrape-job.ts";
import { explainBadDuration, explainBadInterval, explainBadTimeout, type ScrapeTiming } from "../parse/timing.ts";
import { howToWiden, isTeamNamespace, type ProbeSettings } from "../settings.ts";
import { locationOfExporter } from "./exporter-location.ts";
import { type CheckSize, explainTooLarge, ProbeRefusedError } from "./limits.ts";
import { MetricRulesPreview, type PreviewResult } from "./metric-rules-preview.ts";

const PARAM = "__param_";
const DEFAULT_MODULE = "http_2xx";

/** A check that a Probe asks for. It is published unless another Probe already writes its series. */
export interface PlannedCheck {
  /** A digest that is equal for checks that would write the same series. */
  readonly series: string;
  /** The field that it comes from. */
  readonly path: Path;
  /** Its target and labels have `xxxxx` for a password, so any part of it is safe to quote. */
  readonly check: Omit<CheckSpec, "limits"> & { readonly labels: Labels };
  /** The target as it is probed, if it holds a password. */
  readonly wholeTarget?: SecretValue;
  readonly size: CheckSize;
  /** Where Prometheus would have sent its request. */
  readonly exporter: ExporterAddress;
}

export interface ExporterAddress {
  readonly scheme: string;
  readonly address: string;
  readonly path: string;
}

/** Gives the check its limits and its password back, as the probers need it, and says whose module it means. */
export function checkToPublish(
  { check, wholeTarget }: Pick<PlannedCheck, "check" | "wholeTarget">,
  limits: CheckSpec["limits"],
  teamModule?: CheckSpec["task"]["teamModule"],
): CheckSpec {
  return { ...check, limits, task: { ...check.task, target: wholeTarget?.reveal() ?? check.task.target, teamModule } };
}

/** What becomes of one discovered target. With neither field, a rule dropped it. */
export interface TargetResolution {
  /** There is one for each location. */
  readonly checks?: readonly PlannedCheck[];
  readonly note?: ProbeNote;
}

/** Where a target was discovered. `name` is for messages. */
export interface TargetProvenance {
  readonly path: Path;
  readonly name: () => string;
  readonly recordedLabels?: Labels;
}

/** Identifies the series that a check writes. `rulesDigest` is the digest of its metric rules. */
export function seriesOf(labels: Labels, rulesDigest: string): string {
  return hash("sha256", formatLabels(labels) + rulesDigest, "base64");
}

export function digestRules(rules: readonly RelabelRule[]): string {
  return rules.length === 0 ? "" : hash("sha256", JSON.stringify(rules.map(completeRule)), "base64");
}

/** Does to a job's discovered targets what Prometheus does before it scrapes them. */
export class TargetResolver {
  readonly #job: ScrapeJob;
  readonly #settings: ProbeSettings;
  readonly #relabel: Relabel;
  readonly #preview: MetricRulesPreview | undefined;
  readonly #rulesDigest: string;
  readonly #ownParams: Labels;
  readonly #defaults: Labels;
  #lastExporter: ExporterAddress | undefined;

  constructor(job: ScrapeJob, settings: ProbeSettings) {
    this.#job = job;
    this.#settings = settings;
    this.#relabel = compileRules(job.rules);
    this.#preview = job.metricRules.length > 0 ? new MetricRulesPreview(job.metricRules) : undefined;
    this.#rulesDigest = digestRules(job.metricRules);
    const ownParams = Object.entries(job.params).flatMap(([name, [first]]) => (first ? [[name, first] as const] : []));
    this.#ownParams = Object.fromEntries(ownParams);
    this.#defaults = {
      job: job.name,
      __scrape_interval__: formatDuration(job.intervalMs),
      __scrape_timeout__: formatDuration(job.timeoutMs),
      __metrics_path__: job.path,
      __scheme__: job.scheme,
      ...Object.fromEntries(ownParams.map(([name, value]) => [PARAM + name, value])),
    };
  }

  resolve(discovered: Labels, from: TargetProvenance): TargetResolution {
    let all: Labels | undefined;
    try {
      all = this.#relabel({ ...this.#defaults, ...pick(discovered, (_, value) => value !== "") });
    } catch (error) {
      return overRelabelLimit(error, "relabelingConfigs", from);
    }
    if (!all) return {};
    const invalid = (message: string): TargetResolution => ({ note: invalidTarget(from, message) });
    const { __address__: address, __metrics_path__: exporterPath = "" } = all;
    if (!address) return invalid("relabeling removes __address__, without which Prometheus drops a target");
    const location = locationOfExporter(address, exporterPath, this.#settings);
    if (typeof location !== "string") return { note: { ...location, message: clip(location.message) } };
    const timing = timingOf(all);
    if (typeof timing === "string") return invalid(timing);

    const relabeled: Record<string, string> = { instance: address, ...pick(all, (label) => !label.startsWith("__")) };
    const badName = Object.keys(relabeled).find((label) => !isLabelName(label));
    if (badName !== undefined) return invalid(`after relabeling, ${explainBadLabelName(badName)}`);
    this.#refuseOthersLabel(relabeled, from);
    if (this.#settings.jobPrefix) relabeled.job = this.#settings.jobPrefix + (relabeled.job ?? "");
    const query = this.#queryOf(all);
    const tooLarge = explainTooLarge(sizeOfLabels(relabeled) + sizeOfLabels(query));
    if (tooLarge) return overLimit(from, tooLarge);

    const { target = "", module = DEFAULT_MODULE, ...params } = query;
    const secretTarget = secretUrl(target);
    const labels = maskLabels(relabeled, [target, discovered.__address__ ?? ""]);
    const task = {
      target: String(secretTarget),
      module,
      params,
      timeoutMs: timing.timeoutMs,
      ...this.#requesterOf(discovered),
    };
    const { metricRules, honorLabels } = this.#job;
    const recording = this.#recordingOf(from);
    const honoring = honorLabels ? honoringRules(Object.keys(labels)) : [];
    const metricRelabelings = honoring.length > 0 ? [...honoring, ...metricRules] : metricRules;
    const check = { location, intervalMs: timing.intervalMs, task, labels, metricRelabelings, ...recording };
    return this.#planChecks(check, secretTarget.isMasked ? secretTarget : undefined, this.#exporterOf(all), from);
  }

  #recordingOf({ recordedLabels }: TargetProvenance): ScrapeJob["recording"] {
    const { recording } = this.#job;
    if (!recordedLabels) return recording;
    return {
      ...recording,
      probeLabels: JSON.stringify({ ...JSON.parse(recording.probeLabels ?? "{}"), ...recordedLabels }),
    };
  }

  /** Most targets of a job have one exporter, and share this value. */
  #exporterOf({
    __scheme__: scheme = "",
    __address__: address = "",
    __metrics_path__: path = "",
  }: Labels): ExporterAddress {
    const last = this.#lastExporter;
    if (last?.address === address && last.path === path && last.scheme === scheme) return last;
    this.#lastExporter = { scheme, address, path };
    return this.#lastExporter;
  }

  /** Alerts, dashboards and autoscalers take a series with a namespace's label for that namespace's own. */
  #refuseOthersLabel({ namespace: claimed }: Labels, { path }: TargetProvenance): void {
    const { namespace } = this.#job.owner;
    if (!claimed || claimed === namespace || !isTeamNamespace(namespace, this.#settings)) return;
    const claim = `a target in ${namespace} may not have the label namespace=${JSON.stringify(claimed.slice(0, 80))}`;
    throw new ProbeRefusedError(path, `${claim}; give the label another name, or, ${howToWiden(namespace)}`);
  }

  /** Whoever writes a route chooses its host, so a trusted Probe does not lend its trust to other namespaces' routes. */
  #requesterOf(discovered: Labels): Requester {
    const { requester, source } = this.#job;
    if (!requester.trusted || (source.type !== "routes" && source.type !== "services")) return requester;
    return requesterOf(discovered[NAMESPACE_META] ?? "", this.#settings);
  }

  /** A label overrides the job's parameter, but dropping the label does not remove it. */
  #queryOf(all: Labels): Labels {
    const fromLabels = Object.entries(all)
      .filter(([label]) => label.startsWith(PARAM))
      .map(([label, value]) => [label.slice(PARAM.length), value]);
    const query = { ...this.#ownParams, ...Object.fromEntries(fromLabels) };
    // In a job of Prometheus's, another parameter may be a token for a proxy in front of the exporter.
    return this.#job.spec ? query : pick(query, (name) => name === "target" || USED_PARAMS.includes(name));
  }

  #planChecks(
    base: PlannedCheck["check"],
    wholeTarget: SecretValue | undefined,
    exporter: ExporterAddress,
    from: TargetProvenance,
  ): TargetResolution {
    const checks = this.#forEachLocation(base);
    let preview: PreviewResult | undefined;
    try {
      preview = this.#preview?.run((checks[0] ?? base).labels);
    } catch (error) {
      return overRelabelLimit(error, "metricRelabelings", from);
    }
    const largestLimits = { ...this.#job.limits, tooManyTargets: true };
    const { owner } = this.#job;
    const largestReference = { namespace: owner.namespace, version: "x".repeat(MODULE_VERSION_LENGTH) };
    const isJobsRules = base.metricRelabelings === this.#job.metricRules;
    const rulesDigest = isJobsRules ? this.#rulesDigest : digestRules(base.metricRelabelings as RelabelRule[]);
    const planned: PlannedCheck[] = [];
    for (const check of checks) {
      const storedBytes = sizeOfCheck(owner, checkToPublish({ check, wholeTarget }, largestLimits, largestReference));
      const tooLarge = explainTooLarge(storedBytes);
      if (tooLarge) return overLimit(from, tooLarge);
      const size = {
        storedBytes,
        runsPerSecond: 1000 / check.intervalMs,
        labelBytes: Math.max(sizeOfLabels(check.labels), preview?.labelBytes ?? 0),
      };
      planned.push({
        series: seriesOf(check.labels, rulesDigest),
        path: from.path,
        check,
        wholeTarget,
        size,
        exporter,
      });
    }
    if (base.task.target !== "") return { checks: planned, note: preview?.note };
    return { checks: planned, note: invalidTarget(from, "a target has no host, so it shows as up 0") };
  }

  #forEachLocation(check: PlannedCheck["check"]): PlannedCheck["check"][] {
    const { probedFrom } = this.#job;
    if (!probedFrom) return [check];
    return probedFrom.locations.map((written) => {
      const { cluster, within } = splitLocation(written);
      const location = cluster === this.#settings.cluster ? within : written;
      return { ...check, location, quorum: probedFrom.quorum, labels: { ...check.labels, location: written } };
    });
  }
}

/** The message is clipped at once, since there may be one for every target. */
function invalidTarget({ path, name }: TargetProvenance, message: string): ProbeNote {
  return { reason: "InvalidTarget", path, message: clip(`${name()}: ${message}`) };
}

function overRelabelLimit(error: unknown, rules: string, from: TargetProvenance): TargetResolution {
  if (!(error instanceof RelabelError)) throw error;
  return overLimit(from, `the ${rules} ${error.message}`);
}

function overLimit(from: TargetProvenance, message: string): TargetResolution {
  return { note: { ...invalidTarget(from, message), isLimit: true } };
}

function pick(labels: Labels, test: (name: string, value: string) => boolean): Labels {
  return Object.fromEntries(Object.entries(labels).filter(([name, value]) => test(name, value)));
}

/** Reads a target's own interval and timeout, which rules and labels may set, or says what is wrong with them. */
function timingOf({
  __scrape_interval__: interval = "",
  __scrape_timeout__: timeout = "",
}: Labels): ScrapeTiming | string {
  const intervalMs = parsePrometheusDurationMs(interval);
  const timeoutMs = parsePrometheusDurationMs(timeout);
  if (intervalMs === undefined) return `__scrape_interval__ ${explainBadDuration(interval)}`;
  if (timeoutMs === undefined) return `__scrape_timeout__ ${explainBadDuration(timeout)}`;
  const badInterval = explainBadInterval(intervalMs);
  const badTimeout = explainBadTimeout({ intervalMs, timeoutMs });
  if (badInterval) return `__scrape_interval__ ${badInterval}`;
  return badTimeout ? `__scrape_timeout__ ${badTimeout}` : { intervalMs, timeoutMs };
}
