import { isDeepStrictEqual } from "node:util";
import type { CheckSpec } from "@picket/bus/checks";
import { secretUrl } from "@picket/service/passwords";
import { meaninglessFields } from "./ignored.ts";
import type { Job } from "./job.ts";
import type { Finding } from "./notes.ts";
import { place } from "./placement.ts";
import type { TargetGroup } from "./routes.ts";
import type { ProbeSettings } from "./settings.ts";
import { type Outcome, type Target, targetResolver } from "./targets.ts";

const MAX_LIMIT = 2 ** 32 - 1;
const INGRESS_PATH = ["spec", "targets", "ingress"];

/** What one Probe asks for, before other Probes are considered. */
export interface Plan {
  /** By their series. */
  readonly targets: ReadonlyMap<string, Target>;
  readonly limits: CheckSpec["limits"];
  readonly findings: readonly Finding[];
}

/** `groups` are the routes that the job's source asks for. */
export type Planner = (groups: readonly TargetGroup[]) => Plan;

export function createPlanner(job: Job, settings: ProbeSettings): Planner {
  const { source } = job;
  const resolve = targetResolver(job, settings);
  if (source.type === "static") {
    const outcomes = source.targets.map((address, index) => {
      const origin = {
        path: ["spec", "targets", "staticConfig", "static", index],
        name: JSON.stringify(secretUrl(address)),
      };
      return resolve({ ...source.labels, __address__: address }, origin);
    });
    const plan = assemble(job, outcomes, settings);
    return () => plan;
  }
  // So that a change of one Ingress does not relabel thousands.
  const resolved = new WeakMap<TargetGroup, Outcome[]>();
  const resolveGroup = (group: TargetGroup): Outcome[] => {
    const origin = { path: INGRESS_PATH, name: group.name };
    const outcomes = resolved.get(group) ?? group.targets.map((own) => resolve({ ...group.labels, ...own }, origin));
    resolved.set(group, outcomes);
    return outcomes;
  };
  return (groups) => assemble(job, groups.flatMap(resolveGroup), settings);
}

function assemble(job: Job, outcomes: readonly Outcome[], settings: ProbeSettings): Plan {
  const { spec } = job;
  const targets = new Map<string, Target>();
  const findings = outcomes.flatMap(({ finding }) => finding ?? []);
  for (const target of outcomes.flatMap((outcome) => outcome.targets ?? [])) {
    const first = targets.get(target.series);
    if (!first) targets.set(target.series, target);
    else if (!isDeepStrictEqual(first.check, target.check)) {
      const [own, other] = [target, first].map(({ check }) => JSON.stringify(check.task.target));
      const message = `${own} is not probed: relabeling gives it the labels of ${other}; keep a label that differs`;
      findings.push({ reason: "DuplicateSeries", path: target.path, message });
    } else if (first.wholeTarget?.reveal() !== target.wholeTarget?.reveal()) {
      const name = JSON.stringify(target.check.task.target);
      const message = `${name} is not probed: it differs from another only in its password; put it in a Probe with a label of its own`;
      findings.push({ reason: "DuplicateSeries", path: target.path, message });
    }
  }
  if (targets.size > 0) findings.push(...meaninglessFields(job));
  else if (findings.length === 0) findings.push(whyEmpty(job, outcomes.length, settings));

  const count = targets.size / (job.spread?.locations.length ?? 1);
  const tooManyTargets = count > (spec.targetLimit || Number.POSITIVE_INFINITY);
  if (tooManyTargets) {
    const message = `there are ${count} targets, so none is probed and all show as up 0; raise the limit`;
    findings.push({ reason: "TooManyTargets", path: ["spec", "targetLimit"], message });
  }
  const bounded = (limit = 0): number => Math.min(limit, MAX_LIMIT);
  const limits = {
    samples: bounded(spec.sampleLimit),
    labels: bounded(spec.labelLimit),
    labelNameLength: bounded(spec.labelNameLengthLimit),
    labelValueLength: bounded(spec.labelValueLengthLimit),
    tooManyTargets,
  };
  return { targets, limits, findings };
}

function whyEmpty({ spec, path, source }: Job, discovered: number, settings: ProbeSettings): Finding {
  const location = place(spec.prober.url, path, settings);
  if (typeof location !== "string") return location;
  const none = (message: string): Finding => ({ reason: "NoTargets", path: ["spec", "targets"], message });
  if (source.type === "routes") return none(`no ${source.kinds.join(" or ")} yields a target for now`);
  return none(discovered === 0 ? "staticConfig.static lists no target" : "relabeling drops every target");
}
