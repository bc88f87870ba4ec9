import { groupBy } from "@picket/api";
import type { Check } from "@picket/bus/checks";
import type { ProberStatus } from "@picket/bus/probers";
import type { Labels } from "@picket/exposition";
import { type LabelSelector, matchesSelector } from "@picket/kube";
import type { Platform } from "../../platform.ts";
import type { ClusterProbes } from "../../probes/cluster.ts";
import { statusOf, type TargetResult } from "../../probes/target.ts";
import type { CustomMetric, ExternalMetric, ObjectValue, SeriesValue } from "../catalog.ts";
import { BUILTIN_KINDS, type DescribedKind, listNames } from "../kinds.ts";

type ProbeMetricSource = Pick<Platform, "kube" | "clock"> & { readonly probes: ClusterProbes };

interface ProbeMetric {
  readonly name: string;
  valueIn(result: TargetResult): number;
  /** One value for the targets of a Probe or an Ingress. */
  combine(values: readonly number[]): number;
}

/** The object in `namespace` that a check tells of, if there is one. */
type ObjectOfCheck = (check: Check, namespace: string) => string | undefined;

const PROBE_METRICS: readonly ProbeMetric[] = [
  {
    name: "probe_success",
    valueIn: ({ verdict }) => Number(verdict === "success"),
    combine: (values) => values.reduce((sum, value) => sum + value) / values.length,
  },
  {
    name: "probe_duration_seconds",
    valueIn: ({ durationMs }) => durationMs / 1000,
    combine: (values) => values.reduce((slowest, value) => Math.max(slowest, value)),
  },
];

const OF_PROBERS: Readonly<Record<string, (status: ProberStatus) => number>> = {
  // A prober is full when either its CPU or its slots are.
  picket_prober_load: ({ utilization, inFlight, capacity }) => Math.max(utilization, capacity && inFlight / capacity),
  picket_prober_late_seconds: ({ maxLateMs }) => maxLateMs / 1000,
};

const toProbe: ObjectOfCheck = ({ owner }, namespace) => (owner.namespace === namespace ? owner.name : undefined);

/** A Probe's author can write any label, and must not steer the autoscalers of a namespace that is not theirs. */
function toIngress(trustedNamespaces: readonly string[]): ObjectOfCheck {
  return ({ owner, labels }, namespace) => {
    const isBelieved = owner.namespace === namespace || trustedNamespaces.includes(owner.namespace);
    return isBelieved && (labels.namespace ?? owner.namespace) === namespace ? labels.ingress : undefined;
  };
}

/** The fresh results of the targets that `objectOf` names an object for, by that name. */
function readTargets(
  { probes, clock }: ProbeMetricSource,
  metric: ProbeMetric,
  series: LabelSelector,
  objectOf: (check: Check) => string | undefined,
): Map<string, SeriesValue[]> {
  const values: (SeriesValue & ObjectValue)[] = [];
  const atMs = clock.nowMs();
  for (const target of probes.targets()) {
    const { check } = target;
    const name = objectOf(check);
    const result = name && statusOf(target, atMs).freshResult;
    if (!name || !result) continue;
    const labels: Labels = { probe: check.owner.name, location: check.location, ...check.labels };
    if (!matchesSelector(series, labels)) continue;
    values.push({ name, labels, value: metric.valueIn(result), timestampMs: result.atMs, windowMs: check.intervalMs });
  }
  return groupBy(values, ({ name }) => name);
}

export function customProbeMetrics(source: ProbeMetricSource, trustedNamespaces: readonly string[]): CustomMetric[] {
  const define = (kind: DescribedKind, objectOf: ObjectOfCheck, metric: ProbeMetric): CustomMetric => ({
    name: metric.name,
    kind,
    async read(query) {
      const { namespace = "", name, objects, series } = query;
      let wanted = name === undefined ? undefined : new Set([name]);
      if (!wanted && objects.text) wanted = new Set(await listNames(source.kube, kind, query));
      const byObject = readTargets(source, metric, series, (check) => objectOf(check, namespace));
      return [...byObject]
        .filter(([name]) => wanted?.has(name) ?? true)
        .map(([name, values]) => {
          const { timestampMs, windowMs } = values.reduce((a, b) => (a.timestampMs <= b.timestampMs ? a : b));
          return { name, value: metric.combine(values.map(({ value }) => value)), timestampMs, windowMs };
        });
    },
  });
  return PROBE_METRICS.flatMap((metric) => [
    define(BUILTIN_KINDS.probes, toProbe, metric),
    define(BUILTIN_KINDS.ingresses, toIngress(trustedNamespaces), metric),
  ]);
}

export function externalProbeMetrics(source: ProbeMetricSource): ExternalMetric[] {
  const ofTargets = PROBE_METRICS.map((metric) => ({
    name: metric.name,
    read: (namespace: string, series: LabelSelector) =>
      [...readTargets(source, metric, series, (check) => toProbe(check, namespace)).values()].flat(),
  }));
  const ofProbers = Object.entries(OF_PROBERS).map(([name, valueIn]) => ({
    name,
    read: (_: string, series: LabelSelector) =>
      source.probes.probers().flatMap((status) => {
        const labels = { prober: status.prober, location: status.location };
        const timestampMs = source.clock.nowMs();
        return matchesSelector(series, labels) ? { labels, value: valueIn(status), timestampMs } : [];
      }),
  }));
  return [...ofTargets, ...ofProbers];
}
