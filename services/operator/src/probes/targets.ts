import type { CheckSpec } from "@picket/bus/checks";
import { splitLocation } from "@picket/bus/federation";
import type { Path } from "@picket/documents";
import { formatDuration, parsePrometheusDurationMs } from "@picket/durations";
import { formatLabels, isLabelName, type Labels } from "@picket/exposition";
import { compileRules, labelNameFault, type Rule } from "@picket/relabel";
import { maskLabels, passwordsIn, secretUrl } from "@picket/service/passwords";
import type { Secret } from "@picket/service/secret";
import type { Job } from "./job.ts";
import type { Finding } from "./notes.ts";
import { place } from "./placement.ts";
import type { ProbeSettings } from "./settings.ts";
import { durationFault, intervalFault, type Timing, timeoutFault } from "./timing.ts";

const PARAM = "__param_";
const DEFAULT_MODULE = "http_2xx";

export interface Target {
  /** Equal for targets that would write the same series. */
  readonly series: string;
  /** The field that it comes from. */
  readonly path: Path;
  /** Its target and labels have `xxxxx` for a password, so any part of it is safe to quote. */
  readonly check: Omit<CheckSpec, "limits">;
  /** The target as it is probed, if it holds a password. */
  readonly wholeTarget?: Secret;
}

/** The check as the probers need it. */
export function checkToPublish({ check, wholeTarget }: Target, limits: CheckSpec["limits"]): CheckSpec {
  return { ...check, limits, ...(wholeTarget && { task: { ...check.task, target: wholeTarget.reveal() } }) };
}

/** What becomes of one discovered target. With neither field, a rule dropped it. */
export interface Outcome {
  /** One for each location. */
  readonly targets?: readonly Target[];
  readonly finding?: Finding;
}

/** Where a target was discovered. `name` is for messages. */
export interface Origin {
  readonly path: Path;
  readonly name: string;
}

export function seriesOf(labels: Labels, metricRules: readonly Rule[]): string {
  const rules = metricRules.map(({ sourceLabels, separator, regex, targetLabel, replacement, modulus, action }) =>
    JSON.stringify([sourceLabels, separator, regex, targetLabel, replacement, modulus, action]),
  );
  return formatLabels(labels) + rules.join("");
}

/** Does to a job's discovered targets what Prometheus does before it scrapes them. */
export function targetResolver(job: Job, settings: ProbeSettings): (discovered: Labels, origin: Origin) => Outcome {
  const relabel = compileRules(job.rules);
  const ownParams = Object.entries(job.params).flatMap(([name, [first]]) => (first ? [[name, first] as const] : []));
  const defaults: Labels = {
    job: job.name,
    __scrape_interval__: formatDuration(job.intervalMs),
    __scrape_timeout__: formatDuration(job.timeoutMs),
    __metrics_path__: job.path,
    __scheme__: job.scheme,
    ...Object.fromEntries(ownParams.map(([name, value]) => [PARAM + name, value])),
  };
  return (discovered, { path, name }) => {
    const fault = (message: string): Finding => ({ reason: "InvalidTarget", path, message: `${name}: ${message}` });
    const all = relabel({ ...defaults, ...pick(discovered, (_, value) => value !== "") });
    if (!all) return {};
    const { __address__: address, __metrics_path__: exporterPath = "" } = all;
    if (!address) return { finding: fault("relabeling removes __address__, without which Prometheus drops a target") };
    const location = place(address, exporterPath, settings);
    if (typeof location !== "string") return { finding: location };
    const timing = timingOf(all);
    if (typeof timing === "string") return { finding: fault(timing) };

    const relabeled: Record<string, string> = { instance: address, ...pick(all, (label) => !label.startsWith("__")) };
    const badName = Object.keys(relabeled).find((label) => !isLabelName(label));
    if (badName !== undefined) return { finding: fault(`after relabeling, ${labelNameFault(badName)}`) };
    if (settings.jobPrefix) relabeled.job = settings.jobPrefix + (relabeled.job ?? "");

    // A label overrides the job's parameter, but dropping the label does not remove it.
    const fromLabels = Object.entries(pick(all, (label) => label.startsWith(PARAM)));
    const query: Labels = Object.fromEntries([
      ...ownParams,
      ...fromLabels.map(([label, value]) => [label.slice(PARAM.length), value]),
    ]);
    const { target = "", module = DEFAULT_MODULE, ...params } = query;
    const secretTarget = secretUrl(target);
    const wholeTarget = secretTarget.isMasked ? secretTarget : undefined;
    const labels = maskLabels(relabeled, [...passwordsIn(target), ...passwordsIn(discovered.__address__ ?? "")]);
    const task = { target: String(secretTarget), module, params, timeoutMs: timing.timeoutMs, ...job.origin };
    const check = { location, intervalMs: timing.intervalMs, task, labels, metricRelabelings: [...job.metricRules] };
    const checks = job.spread?.locations.map((written) => {
      const { cluster, within } = splitLocation(written);
      const spread = { location: cluster === settings.cluster ? within : written, quorum: job.spread?.quorum };
      return { ...check, ...spread, labels: { ...labels, location: written } };
    });
    return {
      targets: (checks ?? [check]).map((one) => ({
        series: seriesOf(one.labels, job.metricRules),
        path,
        check: one,
        wholeTarget,
      })),
      finding: target === "" ? fault("a target has no host, so it shows as up 0") : undefined,
    };
  };
}

function pick(labels: Labels, test: (name: string, value: string) => boolean): Labels {
  return Object.fromEntries(Object.entries(labels).filter(([name, value]) => test(name, value)));
}

/** Rules and static labels may set both for one target. Text says what is wrong with them. */
function timingOf({ __scrape_interval__: interval = "", __scrape_timeout__: timeout = "" }: Labels): Timing | string {
  const [intervalMs, timeoutMs] = [parsePrometheusDurationMs(interval), parsePrometheusDurationMs(timeout)];
  if (intervalMs === undefined) return `__scrape_interval__ ${durationFault(interval)}`;
  if (timeoutMs === undefined) return `__scrape_timeout__ ${durationFault(timeout)}`;
  const [badInterval, badTimeout] = [intervalFault(intervalMs), timeoutFault({ intervalMs, timeoutMs })];
  if (badInterval) return `__scrape_interval__ ${badInterval}`;
  return badTimeout ? `__scrape_timeout__ ${badTimeout}` : { intervalMs, timeoutMs };
}
