import type { TargetDetailJson } from "@picket/api";
import type { Sources } from "../platform.ts";
import { briefOf, describeTarget } from "../probes/json.ts";
import { sortStatuses } from "../probes/list.ts";
import { quorumsOf } from "../probes/quorum.ts";
import { certificateOf, phasesOf } from "../probes/result-facts.ts";
import type { TrackedTarget } from "../probes/target.ts";

const STATE_OF = { success: "passing", failure: "failing", rejected: "error" } as const;

const timeOf = (ms: number): string => new Date(ms).toISOString();

/** The body of `/api/v1/target`. It works out the state of no other target than this one at its other locations. */
export function detailTarget(
  target: TrackedTarget,
  query: URLSearchParams,
  { probes, causes }: Sources,
  nowMs: number,
): TargetDetailJson {
  const { cluster, check, group, history } = target;
  const status = probes.statusOf(target, nowMs);
  const result = status.freshResult;
  const siblings = group === undefined ? [] : probes.rows(query).filter((other) => other.group === group);
  const quorums = quorumsOf(siblings, nowMs);
  const locations = sortStatuses(siblings.map((sibling) => probes.statusOf(sibling, nowMs)));
  const faults = probes.parts.of(cluster).reported.ofProbe(check.owner);
  return {
    time: timeOf(nowMs),
    ...describeTarget(status, quorums, nowMs),
    runs: history.runs().map(({ atMs, success, durationMs }) => {
      return { at: timeOf(atMs), success, durationSeconds: durationMs / 1000 };
    }),
    changes: history.changes.map(({ atMs, verdict, reason, detail }) => {
      return { at: timeOf(atMs), state: STATE_OF[verdict], reason, detail };
    }),
    totalChanges: history.changes.length,
    historyId: target.id,
    incidents: { total: 0, items: [] },
    phases: result ? phasesOf(result) : [],
    certificate: result && certificateOf(result),
    locations: locations.map((one) => briefOf(one, quorums, nowMs)),
    notes: faults
      .filter(({ detail }) => !status.detail.includes(detail))
      .map(({ reason, detail }) => ({ reason, detail })),
    ...causes.ofTarget(target),
  };
}
