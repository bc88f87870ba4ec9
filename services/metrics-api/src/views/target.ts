import type { CauseJson, IncidentJson, TargetDetailJson } from "@picket/api";
import { HttpError } from "@picket/service";
import { timeOf } from "../history/cluster.ts";
import { describeCause } from "../history/incidents.ts";
import { describePast } from "../history/target.ts";
import type { Sources } from "../platform.ts";
import { briefOf, describeTarget } from "../probes/json.ts";
import { sortStatuses } from "../probes/list.ts";
import { quorumsOf } from "../probes/quorum.ts";
import { certificateOf, phasesOf } from "../probes/result-facts.ts";
import type { TargetStatus, TrackedTarget } from "../probes/target.ts";

export function noSuchTarget(): HttpError {
  return new HttpError(404, "there is no such target; its Probe may have been edited or deleted");
}

/** The body of `/api/v1/target`. Of `rows`, it works out the state only of this target at its other locations. */
export function detailTarget(
  target: TrackedTarget,
  rows: readonly TrackedTarget[],
  sources: Sources,
  nowMs: number,
): TargetDetailJson {
  const { probes, causes, histories } = sources;
  const { cluster, check, group, history } = target;
  const status = probes.statusOf(target, nowMs);
  const result = status.freshResult;
  const siblings = group === undefined ? [] : rows.filter((other) => other.group === group);
  const quorums = quorumsOf(siblings, nowMs);
  const locations = sortStatuses(siblings.map((sibling) => probes.statusOf(sibling, nowMs)));
  const faults = probes.parts.of(cluster).reported.ofProbe(check.owner);
  const past = describePast(target, histories.of(cluster));
  return {
    time: timeOf(nowMs),
    ...describeTarget(status, quorums, nowMs),
    runs: history.runs().map(({ atMs, success, durationMs }) => {
      return { at: timeOf(atMs), success, durationSeconds: durationMs / 1000 };
    }),
    ...past,
    cause: causeOf(status, past.incidents.items[0], sources),
    phases: result ? phasesOf(result) : [],
    certificate: result && certificateOf(result),
    locations: locations.map((one) => briefOf(one, quorums, nowMs)),
    notes: faults
      .filter(({ detail }) => !status.detail.includes(detail))
      .map(({ reason, detail }) => ({ reason, detail })),
    ...causes.ofTarget(target),
  };
}

/** An incident's cause was found while its evidence was still there, so it is better than a new look. */
function causeOf(
  status: TargetStatus,
  latest: IncidentJson | undefined,
  { causes, histories, probes }: Sources,
): CauseJson | undefined {
  const { target, state, sinceMs } = status;
  if (state !== "failing" || sinceMs === undefined) return undefined;
  if (latest && histories.of(target.cluster).targets.get(target.historyKey)?.episode?.endMs === 0) return latest.cause;
  const isOwn = probes.parts.of(target.cluster) === probes.parts.own;
  return isOwn ? describeCause(causes.diagnose(status, sinceMs).cause) : undefined;
}
