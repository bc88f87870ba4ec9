import { isDeepStrictEqual } from "node:util";
import type { CheckSpec } from "@picket/bus/checks";
import { clip } from "@picket/documents";
import { secretUrl } from "@picket/service/passwords";
import type { KnownTargets } from "./carry-over.ts";
import { meaninglessFields } from "./ignored.ts";
import type { Job, StaticSource } from "./job.ts";
import { ProbeSize, Refusal } from "./limits.ts";
import type { Finding } from "./notes.ts";
import { place } from "./placement.ts";
import type { TargetGroup } from "./routes.ts";
import type { ProbeSettings } from "./settings.ts";
import { type Outcome, type Target, TargetResolver } from "./targets.ts";

const STATIC_PATH = ["spec", "targets", "staticConfig", "static"];
const INGRESS_PATH = ["spec", "targets", "ingress"];

/** What one Probe asks for, before other Probes are considered. */
export interface Plan {
  /** By their series. */
  readonly targets: ReadonlyMap<string, Target>;
  readonly limits: CheckSpec["limits"];
  readonly findings: readonly Finding[];
}

/** Yields after each target, and throws Refusal. Run it with a `Planning`. */
export type PlanSteps = Generator<void, Plan>;

/** `groups` are the routes that the job's source asks for. */
export type Planner = (groups: readonly TargetGroup[]) => PlanSteps;

export function createPlanner(job: Job, settings: ProbeSettings, known: KnownTargets = new Map()): Planner {
  const { source } = job;
  if (source.type === "static") return () => assemble(job, resolveStatic(job, source, known, settings), settings);
  // So that a change of one Ingress does not relabel thousands.
  const resolved = new WeakMap<TargetGroup, readonly Outcome[]>();
  return (groups) => assemble(job, resolveRoutes(job, groups, resolved, settings), settings);
}

function* resolveStatic(
  job: Job,
  source: StaticSource,
  known: KnownTargets,
  settings: ProbeSettings,
): Generator<Outcome> {
  const resolver = new TargetResolver(job, settings);
  for (const [index, address] of source.targets.entries()) {
    const path = [...STATIC_PATH, index];
    const targets = known.get(address)?.map((target) => (target.path.at(-1) === index ? target : { ...target, path }));
    if (targets) {
      yield { targets };
      continue;
    }
    const origin = { path, name: () => JSON.stringify(secretUrl(address)) };
    const outcome = resolver.resolve({ ...source.labels, __address__: address }, origin);
    if (outcome.finding?.isLimit) throw new Refusal(outcome.finding.path, outcome.finding.message);
    yield outcome;
  }
}

/** A route may be another team's, so one whose targets pass a limit spoils only those. */
function* resolveRoutes(
  job: Job,
  groups: readonly TargetGroup[],
  resolved: WeakMap<TargetGroup, readonly Outcome[]>,
  settings: ProbeSettings,
): Generator<Outcome> {
  const resolver = new TargetResolver(job, settings);
  for (const group of groups) {
    const known = resolved.get(group);
    if (known) {
      yield* known;
      continue;
    }
    if (group.fault) {
      yield { finding: { reason: "InvalidTarget", path: INGRESS_PATH, message: `${group.name}: ${group.fault}` } };
      continue;
    }
    const origin = { path: INGRESS_PATH, name: () => group.name };
    const outcomes: Outcome[] = [];
    for (const own of group.targets) {
      const outcome = resolver.resolve({ ...group.labels, ...own }, origin);
      outcomes.push(outcome);
      yield outcome;
    }
    resolved.set(group, outcomes);
  }
}

function* assemble(job: Job, outcomes: Iterable<Outcome>, settings: ProbeSettings): PlanSteps {
  const targets = new Map<string, Target>();
  const findings: Finding[] = [];
  const size = new ProbeSize();
  let discovered = 0;
  for (const outcome of outcomes) {
    discovered++;
    if (outcome.finding) findings.push(outcome.finding);
    for (const target of outcome.targets ?? []) {
      size.add(target.size);
      const first = targets.get(target.series);
      if (first) findings.push(...duplicateWithin(first, target));
      else targets.set(target.series, target);
    }
    yield;
  }
  if (targets.size > 0) findings.push(...meaninglessFields(job));
  else if (findings.length === 0) findings.push(whyEmpty(job, discovered, settings));

  const count = targets.size / (job.spread?.locations.length ?? 1);
  const tooManyTargets = count > (job.spec.targetLimit || Number.POSITIVE_INFINITY);
  if (tooManyTargets) {
    const message = `there are ${count} targets, so none is probed and all show as up 0; raise the limit`;
    findings.push({ reason: "TooManyTargets", path: ["spec", "targetLimit"], message });
  }
  return { targets, limits: { ...job.limits, tooManyTargets }, findings };
}

/** A target that is simply listed twice is no mistake. */
function duplicateWithin(first: Target, target: Target): Finding[] {
  const nameOf = ({ check }: Target): string => JSON.stringify(check.task.target);
  const report = (why: string): Finding[] => [
    { reason: "DuplicateSeries", path: target.path, message: clip(`${nameOf(target)} is not probed: ${why}`) },
  ];
  if (!isDeepStrictEqual(first.check, target.check)) {
    return report(`relabeling gives it the labels of ${nameOf(first)}; keep a label that differs`);
  }
  if (first.wholeTarget?.reveal() === target.wholeTarget?.reveal()) return [];
  return report("it differs from another only in its password; put it in a Probe with a label of its own");
}

function whyEmpty({ spec, path, source }: Job, discovered: number, settings: ProbeSettings): Finding {
  const location = place(spec.prober.url, path, settings);
  if (typeof location !== "string") return location;
  const none = (message: string): Finding => ({ reason: "NoTargets", path: ["spec", "targets"], message });
  if (source.type === "routes") return none(`no ${source.kinds.join(" or ")} yields a target for now`);
  return none(discovered === 0 ? "staticConfig.static lists no target" : "relabeling drops every target");
}
