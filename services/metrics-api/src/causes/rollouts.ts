import { groupBy } from "@picket/api";
import type { PodOrigin, PodRecord } from "../resources/directory.ts";

export interface WorkloadRollout {
  readonly workload: string;
  /** When the first pod of the new version was made. */
  readonly atMs: number;
}

/** The workloads among these pods that have had more than one version. Give the pods that have gone too. */
export function rolloutsAmong(pods: readonly PodRecord[]): WorkloadRollout[] {
  const origins = pods.flatMap(({ origin }) => (origin?.revision ? [origin] : []));
  return [...groupBy(origins, ({ workload }) => workload)].flatMap(([workload, ofWorkload]) => {
    const byAge = ofWorkload.sort((a, b) => a.createdAtMs - b.createdAtMs);
    const { revision } = byAge.at(-1) as PodOrigin;
    const first = byAge[byAge.findLastIndex((origin) => origin.revision !== revision) + 1] as PodOrigin;
    return first === byAge[0] ? [] : [{ workload, atMs: first.createdAtMs }];
  });
}
