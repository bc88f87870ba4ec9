import { isDeepStrictEqual } from "node:util";
import type { Job } from "./job.ts";
import type { Target } from "./targets.ts";

/** What each address of a static list became: one target for each location. */
export type KnownTargets = ReadonlyMap<string, readonly Target[]>;

/** The targets of a Probe's earlier version that hold for `job` too, so that an edit of one relabels only that one. */
export function carryOver(earlier: Job, targets: Iterable<Target>, job: Job): KnownTargets {
  const known = new Map<string, Target[]>();
  // What the trial of metric rules finds for a target depends on its place in the list.
  if (earlier.source.type !== "static" || job.metricRules.length > 0) return known;
  if (!isDeepStrictEqual(withoutList(earlier), withoutList(job))) return known;
  for (const target of targets) {
    // A target with no host comes with a finding, which has to be made again.
    if (target.check.task.target === "") continue;
    const address = earlier.source.targets[target.path.at(-1) as number] as string;
    known.set(address, [...(known.get(address) ?? []), target]);
  }
  return known;
}

/** The spec holds the list too. All that a target takes from it is in the job's other fields. */
function withoutList(job: Job): unknown {
  return { ...job, spec: undefined, source: { ...job.source, targets: undefined } };
}
