import { isDeepStrictEqual } from "node:util";
import type { CheckSpec } from "@picket/bus/checks";
import { clip } from "@picket/documents";
import type { Labels } from "@picket/exposition";
import { secretUrl } from "@picket/service/passwords";
import type { ProbeNote } from "../notes.ts";
import type { ScrapeJob, StaticTargets } from "../parse/scrape-job.ts";
import type { TargetGroup } from "../routes/routes.ts";
import type { ProbeSettings } from "../settings.ts";
import { locationOfExporter } from "./exporter-location.ts";
import { ProbeRefusedError, ProbeSize } from "./limits.ts";
import type { ReusableChecks } from "./reuse.ts";
import { type PlannedCheck, type TargetProvenance, type TargetResolution, TargetResolver } from "./target-resolver.ts";

const STATIC_PATH = ["spec", "targets", "staticConfig", "static"];
const INGRESS_PATH = ["spec", "targets", "ingress"];

/** What one Probe asks for, before other Probes are considered. */
export interface ProbePlan {
  /** They are keyed by their series. */
  readonly checks: ReadonlyMap<string, PlannedCheck>;
  readonly limits: CheckSpec["limits"];
  readonly notes: readonly ProbeNote[];
}

/** It yields after each target, and may throw ProbeRefusedError. A `Planning` runs it. */
export type PlanSteps = Generator<void, ProbePlan>;

/** Plans one version of a Probe. `groups` are what its discovery has found, and are empty for a static list. */
export type Planner = (groups: readonly TargetGroup[]) => PlanSteps;

export function createPlanner(job: ScrapeJob, settings: ProbeSettings, known: ReusableChecks = new Map()): Planner {
  const { source } = job;
  if (source.type === "static") return () => assemble(job, resolveStatic(job, source, known, settings), settings);
  // Resolved groups are remembered, so that a change of one Ingress does not relabel thousands.
  const resolved = new WeakMap<TargetGroup, readonly TargetResolution[]>();
  const listed = source.type === "listed" ? source.groups : [];
  return (groups) => assemble(job, resolveGroups(job, [...listed, ...groups], resolved, settings), settings);
}

function* resolveStatic(
  job: ScrapeJob,
  source: StaticTargets,
  known: ReusableChecks,
  settings: ProbeSettings,
): Generator<TargetResolution> {
  const resolver = new TargetResolver(job, settings);
  for (const [index, address] of source.targets.entries()) {
    const path = [...STATIC_PATH, index];
    const checks = known.get(address)?.map((check) => (check.path.at(-1) === index ? check : { ...check, path }));
    if (checks) {
      yield { checks };
      continue;
    }
    const provenance = { path, name: () => JSON.stringify(secretUrl(address)) };
    const resolution = resolver.resolve({ ...source.labels, __address__: address }, provenance);
    if (resolution.note?.isLimit) throw new ProbeRefusedError(resolution.note.path, resolution.note.message);
    yield resolution;
  }
}

/** A route may be another team's, so one whose targets pass a limit spoils only those. */
function* resolveGroups(
  job: ScrapeJob,
  groups: readonly TargetGroup[],
  resolved: WeakMap<TargetGroup, readonly TargetResolution[]>,
  settings: ProbeSettings,
): Generator<TargetResolution> {
  const resolver = new TargetResolver(job, settings);
  for (const group of groups) {
    const known = resolved.get(group);
    if (known) {
      yield* known;
      continue;
    }
    if (group.error) {
      yield { note: { reason: "InvalidTarget", path: INGRESS_PATH, message: `${group.name}: ${group.error}` } };
      continue;
    }
    const resolutions: TargetResolution[] = [];
    for (const own of group.targets) {
      const resolution = resolver.resolve({ ...group.labels, ...own }, provenanceOf(job, group, own));
      resolutions.push(resolution);
      yield resolution;
    }
    resolved.set(group, resolutions);
  }
}

function provenanceOf({ source }: ScrapeJob, group: TargetGroup, own: Labels): TargetProvenance {
  const { name, path = INGRESS_PATH, recordedLabels } = group;
  if (source.type !== "listed") return { path, name: () => name, recordedLabels };
  return { path, name: () => JSON.stringify(secretUrl(own.__address__ ?? "")) + (name && ` in ${name}`) };
}

function* assemble(job: ScrapeJob, resolutions: Iterable<TargetResolution>, settings: ProbeSettings): PlanSteps {
  const checks = new Map<string, PlannedCheck>();
  const notes: ProbeNote[] = [];
  const size = new ProbeSize();
  let discovered = 0;
  for (const resolution of resolutions) {
    discovered++;
    if (resolution.note) notes.push(resolution.note);
    for (const check of resolution.checks ?? []) {
      size.add(check.size);
      const first = checks.get(check.series);
      if (first) notes.push(...duplicateWithin(first, check));
      else checks.set(check.series, check);
    }
    yield;
  }
  // Only a ServiceMonitor's Services tell whether it is meant for another exporter, and then it is not Picket's.
  const isForeign = job.source.type === "services" && notes.length > 0 && notes.every((note) => note.isOtherExporter);
  if (isForeign) notes.length = 0;
  else if (checks.size > 0) notes.push(...job.ignored);
  else if (notes.length === 0) notes.push(whyEmpty(job, discovered, settings));

  const count = checks.size / (job.probedFrom?.locations.length ?? 1);
  const tooManyTargets = count > (job.targetLimit || Number.POSITIVE_INFINITY);
  if (tooManyTargets) {
    const message = `there are ${count} targets, so none is probed and all show as up 0; raise the limit`;
    notes.push({ reason: "TooManyTargets", path: ["spec", "targetLimit"], message });
  }
  return { checks, limits: { ...job.limits, tooManyTargets }, notes };
}

/** A target that is simply listed twice is no mistake. */
function duplicateWithin(first: PlannedCheck, target: PlannedCheck): ProbeNote[] {
  const nameOf = ({ check }: PlannedCheck): string => JSON.stringify(check.task.target);
  const report = (why: string): ProbeNote[] => [
    { reason: "DuplicateSeries", path: target.path, message: clip(`${nameOf(target)} is not probed: ${why}`) },
  ];
  if (!isDeepStrictEqual(first.check, target.check)) {
    return report(`relabeling gives it the labels of ${nameOf(first)}; keep a label that differs`);
  }
  if (first.wholeTarget?.reveal() === target.wholeTarget?.reveal()) return [];
  return report("it differs from another only in its password; put it in a Probe with a label of its own");
}

function whyEmpty({ exporter, path, source }: ScrapeJob, discovered: number, settings: ProbeSettings): ProbeNote {
  const location = exporter && locationOfExporter(exporter, path, settings);
  if (typeof location === "object") return location;
  const none = (message: string): ProbeNote => ({ reason: "NoTargets", path: ["spec", "targets"], message });
  if (source.type === "routes") return none(`no ${source.kinds.join(" or ")} yields a target for now`);
  if (discovered > 0) return none("relabeling drops every target");
  if (source.type === "services") return none("no Service that it selects has such a port for now");
  return none(source.type === "static" ? "staticConfig.static lists no target" : "no target is listed for now");
}
