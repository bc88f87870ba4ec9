import { isDeepStrictEqual } from "node:util";
import type { ScrapeJob } from "../parse/scrape-job.ts";
import type { PlannedCheck } from "./target-resolver.ts";

/** The checks that each address of a static list became, one for each location. */
export type ReusableChecks = ReadonlyMap<string, readonly PlannedCheck[]>;

/** Finds the checks of a Probe's earlier version that hold for `job` too, so that editing a target relabels no other. */
export function reusableChecks(earlier: ScrapeJob, checks: Iterable<PlannedCheck>, job: ScrapeJob): ReusableChecks {
  const known = new Map<string, PlannedCheck[]>();
  // What the preview of metric rules finds for a target depends on its place in the list.
  if (earlier.source.type !== "static" || job.metricRules.length > 0) return known;
  if (!isDeepStrictEqual(withoutList(earlier), withoutList(job))) return known;
  for (const planned of checks) {
    // A target with no host comes with a note, which has to be made again.
    if (planned.check.task.target === "") continue;
    const address = earlier.source.targets[planned.path.at(-1) as number] as string;
    known.set(address, [...(known.get(address) ?? []), planned]);
  }
  return known;
}

/** The spec holds the list too. All that a target takes from it is in the job's other fields. */
function withoutList(job: ScrapeJob): unknown {
  return {
    ...job,
    spec: undefined,
    targetLimit: undefined,
    ignored: undefined,
    source: { ...job.source, targets: undefined },
  };
}
