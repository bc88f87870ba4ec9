import { TARGET_STATES, type TargetJson, type TargetListJson, type TargetState } from "@picket/api";
import { HttpError } from "@picket/service";
import { namespaceFilterOf, pageEndOf, pageOf, searchOf } from "../json-routes.ts";
import { sortByKey } from "../lists.ts";
import { describeTarget } from "./json.ts";
import { labelFilterOf } from "./label-filter.ts";
import { quorumsOf } from "./quorum.ts";
import { statusOf, type TargetStatus, type TrackedTarget } from "./target.ts";

/** The worst first, then by Probe and target. Of those that pass, the ones that failed recently are first. */
export function sortStatuses(statuses: readonly TargetStatus[], count?: number): TargetStatus[] {
  const keyOf = ({ state, recoveredAtMs, target: { title, cluster, check, id } }: TargetStatus): string =>
    `${TARGET_STATES.indexOf(state)} ${recoveredAtMs ? 0 : 1} ${title} ${cluster} ${check.location} ${id}`;
  return sortByKey(statuses, keyOf, count);
}

export function countStates(statuses: readonly TargetStatus[]): Record<TargetState, number> {
  const counts = Object.fromEntries(TARGET_STATES.map((state) => [state, 0])) as Record<TargetState, number>;
  for (const { state } of statuses) counts[state]++;
  return counts;
}

/** Its targets are described as the client reads them, so that a long list is never in memory as a whole. */
export type TargetList = Omit<TargetListJson, "targets"> & { readonly targets: Iterable<TargetJson> };

/** The body of `/api/v1/targets`. */
export function listTargets(
  targets: readonly TrackedTarget[],
  query: URLSearchParams,
  nowMs: number,
  readStatus: typeof statusOf = statusOf,
): TargetList {
  const inScope = targets.filter(scopeFilterOf(query)).map((target) => readStatus(target, nowMs));
  const rows = inScope.filter(statusFilterOf(query));
  const quorums = quorumsOf(targets, nowMs);
  const page = pageOf(sortStatuses(rows, pageEndOf(query)), query);
  function* described(): Generator<TargetJson> {
    for (const row of page) yield describeTarget(row, quorums, nowMs);
  }
  const time = new Date(nowMs).toISOString();
  return { time, counts: countStates(inScope), total: rows.length, targets: described() };
}

function scopeFilterOf(query: URLSearchParams): (target: TrackedTarget) => boolean {
  const isInNamespace = namespaceFilterOf(query);
  const isFound = searchOf(query);
  const hasLabels = labelFilterOf(query);
  // A Probe that cannot be read may hold targets with any labels, and a file may hold those of any namespace.
  return ({ check, title, fault }) =>
    (isInNamespace(check.owner.namespace) || fault?.kind === "File") &&
    isFound(title) &&
    (fault !== undefined || hasLabels(check.labels));
}

function statusFilterOf(query: URLSearchParams): (status: TargetStatus) => boolean {
  const state = query.get("state");
  const reason = query.get("reason");
  const since = query.get("unsettledSince");
  const recentlyFailed = query.get("recentlyFailed");
  if (recentlyFailed && recentlyFailed !== "true") throw new HttpError(400, "recentlyFailed must be true, or left out");
  if (state && !TARGET_STATES.includes(state as TargetState)) {
    throw new HttpError(400, `state must be one of ${TARGET_STATES.join(", ")}`);
  }
  const sinceMs = since ? Date.parse(since) : Number.NEGATIVE_INFINITY;
  if (Number.isNaN(sinceMs)) throw new HttpError(400, "unsettledSince must be a time such as 2026-01-31T12:00:00Z");
  return (status) =>
    (!state || status.state === state) &&
    (!reason || status.reason === reason) &&
    (!recentlyFailed || status.recoveredAtMs !== undefined) &&
    (status.state !== "passing" || (status.freshResult?.sinceMs ?? 0) >= sinceMs);
}
