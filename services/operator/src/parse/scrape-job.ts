import { isIPv6 } from "node:net";
import type { CheckOwner, CheckSpec } from "@picket/bus/checks";
import type { Requester } from "@picket/bus/module-grants";
import type { Path } from "@picket/documents";
import { isLabelName, type Labels, sizeOfLabels } from "@picket/exposition";
import { parsePrometheusDurationMs } from "@picket/go/durations";
import type { ProbeSpec, WrittenRule } from "@picket/kinds/probe";
import { explainBadLabelName, RelabelError, type RelabelRule, sizeOfRules, validateRule } from "@picket/relabel";
import type { ProbeNote, RefuseProbe } from "../notes.ts";
import { OWN_PROBER } from "../plan/exporter-location.ts";
import { explainTooLarge } from "../plan/limits.ts";
import { ROUTE_KINDS, type RouteKind, type RouteQuery } from "../routes/routes.ts";
import { howToWiden, isTeamNamespace, type ProbeSettings } from "../settings.ts";
import { type ProbeLocations, readLocations } from "./locations.ts";
import type { WrittenMetadata } from "./metadata.ts";
import { readObjective } from "./objective.ts";
import {
  httpRouteRules,
  ingressRules,
  jobRules,
  proberRules,
  ruleOf,
  selectorRules,
  staticRules,
} from "./relabel-rules.ts";
import { explainBadDuration, explainBadInterval, explainBadTimeout, type ScrapeTiming } from "./timing.ts";

export const DISCOVER_ANNOTATION = "picket.dev/discover";

const NO_TARGETS = 'needs "staticConfig" or "ingress"; for every Ingress, write "ingress: {}"';
const MAX_LIMIT = 2 ** 32 - 1;

export interface StaticTargets {
  readonly type: "static";
  readonly targets: readonly string[];
  readonly labels: Labels;
}

export type TargetDiscovery = StaticTargets | ({ readonly type: "routes" } & RouteQuery);

/** The scrape job that prometheus-operator makes of a Probe. Both checks and `picket render` come from it. */
export interface ScrapeJob extends ScrapeTiming {
  /** `probe/NAMESPACE/NAME`. */
  readonly name: string;
  readonly owner: CheckOwner;
  readonly requester: Requester;
  readonly spec: ProbeSpec;
  /** The exporter's `HOST[:PORT]`, before relabeling. */
  readonly exporter: string;
  readonly scheme: string;
  readonly path: string;
  readonly params: Readonly<Record<string, readonly string[]>>;
  readonly source: TargetDiscovery;
  readonly rules: readonly RelabelRule[];
  readonly metricRules: RelabelRule[];
  readonly limits: CheckSpec["limits"];
  /** Without it, `prober.url` decides where a target is probed from. */
  readonly probedFrom: ProbeLocations | undefined;
  /** What each check carries for the recorder. */
  readonly recording: Pick<CheckSpec, "objective" | "probeLabels">;
}

/** There is a scrape job only when there are no mistakes. */
export function buildScrapeJob(
  metadata: WrittenMetadata & { namespace: string },
  spec: ProbeSpec,
  settings: ProbeSettings,
): { job?: ScrapeJob; mistakes: ProbeNote[] } {
  const mistakes: ProbeNote[] = [];
  const refuse: RefuseProbe = (path, message) => void mistakes.push({ reason: "InvalidProbe", path, message });
  const exporter = spec.prober?.url ?? OWN_PROBER;
  const scheme = spec.prober?.scheme?.toLowerCase() || "http";
  if (!isAddress(exporter)) refuse(["spec", "prober", "url"], "must be HOST or HOST:PORT, with no scheme and no path");
  if (scheme !== "http" && scheme !== "https") refuse(["spec", "prober", "scheme"], "must be http or https");
  const { source, rules } = readTargets(metadata, spec, exporter, refuse);
  const isTeams = isTeamNamespace(metadata.namespace, settings);
  if (isTeams && source.type === "routes") refuseOthersRoutes(metadata.namespace, source, refuse);
  const metricRules = readRules(spec.metricRelabelings, ["spec", "metricRelabelings"], refuse);
  const enforcing = enforcingRules(metadata.namespace, settings);
  const confining = isTeams ? [keepNamespaceRule(metadata.namespace)] : [];
  const job: ScrapeJob = {
    name: `probe/${metadata.namespace}/${metadata.name}`,
    owner: { kind: "Probe", namespace: metadata.namespace, name: metadata.name },
    requester: requesterOf(metadata.namespace, settings),
    spec,
    exporter,
    scheme,
    path: spec.prober?.path || "/probe",
    params: readParams(spec, refuse),
    ...readTiming(spec, settings, refuse),
    source,
    rules: [...jobRules(spec.jobName), ...rules, ...enforcing],
    // Without rules of its own, a series keeps its target's labels.
    metricRules: metricRules.length > 0 ? [...metricRules, ...confining, ...enforcing] : [],
    limits: limitsOf(spec),
    probedFrom: readLocations(metadata.annotations, refuse),
    recording: {
      objective: readObjective(metadata.annotations, refuse),
      probeLabels: Object.keys(metadata.labels ?? {}).length > 0 ? JSON.stringify(metadata.labels) : undefined,
    },
  };
  return mistakes.length > 0 ? { mistakes } : { job, mistakes };
}

/** Picket may list every Ingress, and must not lend that right to a team. */
function refuseOthersRoutes(namespace: string, { namespaces }: RouteQuery, refuse: RefuseProbe): void {
  if (namespaces?.every((named) => named === namespace)) return;
  const message = `a Probe in ${namespace} finds routes only there; remove this field, or, ${howToWiden(namespace)}`;
  refuse(["spec", "targets", "ingress", "namespaceSelector"], message);
}

/** What metric rules write depends on each series, so they cannot be refused in advance for claiming another namespace. */
function keepNamespaceRule(namespace: string): RelabelRule {
  return ruleOf({ sourceLabels: ["namespace"], regex: "(?s).+", targetLabel: "namespace", replacement: namespace });
}

function enforcingRules(namespace: string, { enforcedNamespaceLabel, ownNamespace }: ProbeSettings): RelabelRule[] {
  if (!enforcedNamespaceLabel || namespace === ownNamespace) return [];
  return [ruleOf({ targetLabel: enforcedNamespaceLabel, replacement: namespace })];
}

function limitsOf(spec: ProbeSpec): ScrapeJob["limits"] {
  const bounded = (limit = 0): number => Math.min(limit, MAX_LIMIT);
  return {
    samples: bounded(spec.sampleLimit),
    labels: bounded(spec.labelLimit),
    labelNameLength: bounded(spec.labelNameLengthLimit),
    labelValueLength: bounded(spec.labelValueLengthLimit),
  };
}

/** Says in whose name a namespace's targets are probed, which decides the modules that they may use. */
export function requesterOf(namespace: string, { ownNamespace }: ProbeSettings): Requester {
  return ownNamespace === undefined || namespace === ownNamespace ? { trusted: true } : { tenant: namespace };
}

function isAddress(url: string): boolean {
  const [, host, port = "1"] = /^(\[[^\]]+\]|\w[\w.-]*)(?::(\d+))?$/.exec(url) ?? [];
  if (host === undefined) return isIPv6(url);
  return Number(port) >= 1 && Number(port) <= 65_535 && (!host.startsWith("[") || isIPv6(host.slice(1, -1)));
}

function readParams({ module, params = [] }: ProbeSpec, refuse: RefuseProbe): ScrapeJob["params"] {
  const byName = new Map<string, readonly string[]>();
  for (const [index, { name, values = [] }] of params.entries()) {
    if (byName.has(name)) refuse(["spec", "params", index, "name"], `"${name}" is listed twice; join their values`);
    byName.set(name, values);
  }
  if (module) byName.set("module", [module]);
  return Object.fromEntries(byName);
}

function readTiming(spec: ProbeSpec, settings: ProbeSettings, refuse: RefuseProbe): ScrapeTiming {
  /** 0 stands for the default, as in Prometheus. */
  const read = (field: "interval" | "scrapeTimeout"): number | undefined => {
    const text = spec[field] || "0";
    const ms = parsePrometheusDurationMs(text);
    if (ms === undefined) refuse(["spec", field], explainBadDuration(text));
    return ms;
  };
  const writtenIntervalMs = read("interval");
  const intervalMs = writtenIntervalMs || settings.scrapeIntervalMs;
  const timing = { intervalMs, timeoutMs: read("scrapeTimeout") || Math.min(settings.scrapeTimeoutMs, intervalMs) };
  const badInterval = explainBadInterval(intervalMs);
  const badTimeout = explainBadTimeout(timing);
  if (badInterval) refuse(["spec", "interval"], badInterval);
  else if (badTimeout && writtenIntervalMs !== undefined) refuse(["spec", "scrapeTimeout"], badTimeout);
  return timing;
}

function readTargets(
  { namespace, annotations }: WrittenMetadata & { namespace: string },
  { targets: { staticConfig, ingress } }: ProbeSpec,
  exporter: string,
  refuse: RefuseProbe,
): Pick<ScrapeJob, "source" | "rules"> {
  const base = ["spec", "targets", staticConfig ? "staticConfig" : "ingress"];
  const lastRules = [
    ...proberRules(exporter),
    ...readRules((staticConfig ?? ingress)?.relabelingConfigs, [...base, "relabelingConfigs"], refuse),
  ];
  if (staticConfig) {
    const { static: targets = [], labels = {} } = staticConfig;
    for (const name of Object.keys(labels)) {
      if (!isLabelName(name)) refuse([...base, "labels", name], explainBadLabelName(name));
    }
    const tooLarge = explainTooLarge(sizeOfLabels(labels));
    if (tooLarge) refuse([...base, "labels"], `each target is too large: ${tooLarge}`);
    const source = { type: "static", targets, labels: { namespace, ...labels } } as const;
    return { source, rules: [...staticRules(), ...lastRules] };
  }
  if (!ingress) refuse(["spec", "targets"], NO_TARGETS);
  const { any, matchNames = [] } = ingress?.namespaceSelector ?? {};
  const named = matchNames.length > 0 ? [...new Set(matchNames)] : [namespace];
  const kinds = readKinds(annotations?.[DISCOVER_ANNOTATION] ?? "Ingress", refuse);
  const selecting = selectorRules(ingress?.selector ?? {});
  const selectorMistakes = fitsLimits(selecting, [...base, "selector"], refuse) ? selecting.flatMap(validateRule) : [];
  for (const { message } of selectorMistakes) refuse([...base, "selector"], `a value is ${message}`);
  return {
    source: { type: "routes", kinds, namespaces: any ? undefined : named },
    rules: [...selecting, ...ingressRules(), ...(kinds.includes("HTTPRoute") ? httpRouteRules() : []), ...lastRules],
  };
}

function readKinds(text: string, refuse: RefuseProbe): RouteKind[] {
  const written = new Set(text.split(",").map((kind) => kind.trim().toLowerCase()));
  const kinds = ROUTE_KINDS.filter((kind) => written.has(kind.toLowerCase()));
  if (kinds.length < written.size) {
    refuse(["metadata", "annotations", DISCOVER_ANNOTATION], 'must be "Ingress", "HTTPRoute" or "Ingress,HTTPRoute"');
  }
  return kinds;
}

function fitsLimits(rules: readonly RelabelRule[], path: Path, refuse: RefuseProbe): boolean {
  try {
    sizeOfRules(rules);
    return true;
  } catch (error) {
    if (!(error instanceof RelabelError)) throw error;
    refuse(path, `the rules ${error.message}`);
    return false;
  }
}

function readRules(written: readonly WrittenRule[] | undefined, path: Path, refuse: RefuseProbe): RelabelRule[] {
  const rules = (written ?? []).map(ruleOf);
  if (!fitsLimits(rules, path, refuse)) return [];
  for (const [index, rule] of rules.entries()) {
    for (const { field, message } of validateRule(rule)) refuse([...path, index, field], message);
  }
  return rules;
}
