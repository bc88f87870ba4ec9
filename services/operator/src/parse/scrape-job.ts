import { isIPv6 } from "node:net";
import type { CheckOwner, CheckSpec } from "@picket/bus/checks";
import type { Requester } from "@picket/bus/module-grants";
import type { Path } from "@picket/documents";
import { isLabelName, type Labels, sizeOfLabels } from "@picket/exposition";
import type { ProbeSpec, WrittenRule } from "@picket/kinds/probe";
import { explainBadLabelName, RelabelError, type RelabelRule, sizeOfRules, validateRule } from "@picket/relabel";
import type { ProbeNote, RefuseProbe } from "../notes.ts";
import { OWN_PROBER } from "../plan/exporter-location.ts";
import { explainTooLarge } from "../plan/limits.ts";
import { ROUTE_KINDS, type RouteKind, type RouteQuery, type TargetGroup } from "../routes/routes.ts";
import { howToWiden, isTeamNamespace, type ProbeSettings } from "../settings.ts";
import type { ServiceQuery } from "../sources/services.ts";
import { DISCOVER_ANNOTATION } from "./annotations.ts";
import { meaninglessFields } from "./ignored-fields.ts";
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
import { readTiming, type ScrapeTiming } from "./timing.ts";

const NO_TARGETS = 'needs "staticConfig" or "ingress"; for every Ingress, write "ingress: {}"';
const MAX_LIMIT = 2 ** 32 - 1;

export interface StaticTargets {
  readonly type: "static";
  readonly targets: readonly string[];
  readonly labels: Labels;
}

/** Groups of targets with labels of their own, as in `static_configs` and `file_sd_configs`. */
export interface ListedTargets {
  readonly type: "listed";
  readonly groups: readonly TargetGroup[];
  /** Each pattern is absolute, and comes with the field that holds it. */
  readonly files: readonly { readonly pattern: string; readonly path: Path }[];
}

export type TargetDiscovery = StaticTargets | ListedTargets | ServiceQuery | ({ readonly type: "routes" } & RouteQuery);

/** A job as Prometheus would run it. Checks come from it, whatever form it was written in. */
export interface ScrapeJob extends ScrapeTiming {
  /** The `job` label before relabeling, such as `probe/NAMESPACE/NAME`. */
  readonly name: string;
  readonly owner: CheckOwner;
  readonly requester: Requester;
  /** Only a Probe has one. */
  readonly spec?: ProbeSpec;
  /** The exporter's `HOST[:PORT]`, if that is known before relabeling. */
  readonly exporter?: string;
  readonly scheme: string;
  readonly path: string;
  readonly params: Readonly<Record<string, readonly string[]>>;
  readonly source: TargetDiscovery;
  readonly rules: readonly RelabelRule[];
  readonly metricRules: RelabelRule[];
  readonly limits: CheckSpec["limits"];
  /** 0 is unlimited. */
  readonly targetLimit: number;
  readonly honorLabels?: boolean;
  /** What to say of its fields once it turns out to have targets. */
  readonly ignored: readonly ProbeNote[];
  /** Without it, `prober.url` decides where a target is probed from. */
  readonly probedFrom: ProbeLocations | undefined;
  /** What each check carries for the recorder. */
  readonly recording: Pick<CheckSpec, "objective" | "probeLabels">;
}

/** The scrape job that prometheus-operator makes of a Probe. */
export interface ProbeJob extends ScrapeJob {
  readonly spec: ProbeSpec;
  readonly source: Extract<TargetDiscovery, { type: "static" | "routes" }>;
}

/** There is a scrape job only when there are no mistakes. */
export function buildScrapeJob(
  metadata: WrittenMetadata & { namespace: string },
  spec: ProbeSpec,
  settings: ProbeSettings,
): { job?: ProbeJob; mistakes: ProbeNote[] } {
  const mistakes: ProbeNote[] = [];
  const refuse: RefuseProbe = (path, message) => void mistakes.push({ reason: "InvalidProbe", path, message });
  const exporter = spec.prober?.url ?? OWN_PROBER;
  const scheme = spec.prober?.scheme?.toLowerCase() || "http";
  if (!isAddress(exporter)) refuse(["spec", "prober", "url"], "must be HOST or HOST:PORT, with no scheme and no path");
  if (scheme !== "http" && scheme !== "https") refuse(["spec", "prober", "scheme"], "must be http or https");
  const { source, rules } = readTargets(metadata, spec, exporter, refuse);
  if (source.type === "routes" && reachesTooFar(metadata.namespace, source.namespaces, settings)) {
    const mend = `remove this field, or, ${howToWiden(metadata.namespace)}`;
    const message = `a Probe in ${metadata.namespace} finds routes only there; ${mend}`;
    refuse(["spec", "targets", "ingress", "namespaceSelector"], message);
  }
  const metricRules = readRules(spec.metricRelabelings, ["spec", "metricRelabelings"], refuse);
  const job: ProbeJob = {
    name: `probe/${metadata.namespace}/${metadata.name}`,
    owner: { kind: "Probe", namespace: metadata.namespace, name: metadata.name },
    spec,
    exporter,
    scheme,
    path: spec.prober?.path || "/probe",
    params: readParams(spec, refuse),
    ...readTiming(spec, settings, (field, message) => refuse(["spec", field], message)),
    source,
    ...limitsOf(spec),
    ignored: meaninglessFields({ spec, scheme }),
    ...applyPolicy(metadata, { rules: [...jobRules(spec.jobName), ...rules], metricRules }, settings, refuse),
  };
  return mistakes.length > 0 ? { mistakes } : { job, mistakes };
}

/** Picket may list every Ingress and Service, and must not lend that right to a team. `undefined` is every namespace. */
export function reachesTooFar(own: string, searched: readonly string[] | undefined, settings: ProbeSettings): boolean {
  return isTeamNamespace(own, settings) && !searched?.every((namespace) => namespace === own);
}

/** The namespaces that a selector names, or undefined for all. */
export function namespacesOf(
  own: string,
  selector: { any?: boolean; matchNames?: string[] } = {},
): string[] | undefined {
  if (selector.any) return undefined;
  return selector.matchNames?.length ? [...new Set(selector.matchNames)] : [own];
}

/** Adds what follows from a job's namespace and annotations, which is the same for every source. */
export function applyPolicy(
  { namespace, labels = {}, annotations }: Omit<WrittenMetadata, "name"> & { namespace: string },
  { rules, metricRules }: Pick<ScrapeJob, "rules" | "metricRules">,
  settings: ProbeSettings,
  refuse: RefuseProbe,
): Pick<ScrapeJob, "requester" | "rules" | "metricRules" | "probedFrom" | "recording"> {
  const enforcing = enforcingRules(namespace, settings);
  const confining = isTeamNamespace(namespace, settings) ? [keepNamespaceRule(namespace)] : [];
  return {
    requester: requesterOf(namespace, settings),
    rules: [...rules, ...enforcing],
    // Without rules of its own, a series keeps its target's labels.
    metricRules: metricRules.length > 0 ? [...metricRules, ...confining, ...enforcing] : [],
    probedFrom: readLocations(annotations, refuse),
    recording: {
      objective: readObjective(annotations, refuse),
      probeLabels: Object.keys(labels).length > 0 ? JSON.stringify(labels) : undefined,
    },
  };
}

/** What metric rules write depends on each series, so they cannot be refused in advance for claiming another namespace. */
function keepNamespaceRule(namespace: string): RelabelRule {
  return ruleOf({ sourceLabels: ["namespace"], regex: "(?s).+", targetLabel: "namespace", replacement: namespace });
}

function enforcingRules(namespace: string, { enforcedNamespaceLabel, ownNamespace }: ProbeSettings): RelabelRule[] {
  if (!enforcedNamespaceLabel || namespace === ownNamespace) return [];
  return [ruleOf({ targetLabel: enforcedNamespaceLabel, replacement: namespace })];
}

export type WrittenLimits = Pick<
  ProbeSpec,
  "sampleLimit" | "targetLimit" | "labelLimit" | "labelNameLengthLimit" | "labelValueLengthLimit"
>;

export function limitsOf(written: WrittenLimits): Pick<ScrapeJob, "limits" | "targetLimit"> {
  const bounded = (limit = 0): number => Math.min(limit, MAX_LIMIT);
  const limits = {
    samples: bounded(written.sampleLimit),
    labels: bounded(written.labelLimit),
    labelNameLength: bounded(written.labelNameLengthLimit),
    labelValueLength: bounded(written.labelValueLengthLimit),
  };
  return { limits, targetLimit: written.targetLimit ?? 0 };
}

/** Says in whose name a namespace's targets are probed, which decides the modules that they may use. */
export function requesterOf(namespace: string, { ownNamespace }: ProbeSettings): Requester {
  return ownNamespace === undefined || namespace === ownNamespace ? { trusted: true } : { tenant: namespace };
}

export function isAddress(url: string): boolean {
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

function readTargets(
  { namespace, annotations }: WrittenMetadata & { namespace: string },
  { targets: { staticConfig, ingress } }: ProbeSpec,
  exporter: string,
  refuse: RefuseProbe,
): Pick<ProbeJob, "source" | "rules"> {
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
  const kinds = readKinds(annotations?.[DISCOVER_ANNOTATION] ?? "Ingress", refuse);
  const selecting = selectorRules(ingress?.selector ?? {});
  const selectorMistakes = fitsLimits(selecting, [...base, "selector"], refuse) ? selecting.flatMap(validateRule) : [];
  for (const { message } of selectorMistakes) refuse([...base, "selector"], `a value is ${message}`);
  return {
    source: { type: "routes", kinds, namespaces: namespacesOf(namespace, ingress?.namespaceSelector) },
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

export function readRules(written: readonly WrittenRule[] | undefined, path: Path, refuse: RefuseProbe): RelabelRule[] {
  return checkRules((written ?? []).map(ruleOf), path, refuse);
}

export function checkRules(rules: RelabelRule[], path: Path, refuse: RefuseProbe): RelabelRule[] {
  if (!fitsLimits(rules, path, refuse)) return [];
  for (const [index, rule] of rules.entries()) {
    for (const { field, message } of validateRule(rule)) refuse([...path, index, field], message);
  }
  return rules;
}
