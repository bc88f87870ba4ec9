import { TARGET_STATES, type TargetJson, type TargetListJson, type TargetState } from "@picket/api";
import { HttpError } from "@picket/service";
import { namespaceFilterOf, pageEndOf, pageOf, searchOf } from "../json-routes.ts";
import { concatAll } from "../lists.ts";
import { describeTarget } from "./json.ts";
import { labelFilterOf } from "./label-filter.ts";
import { quorumsOf } from "./quorum.ts";
import { compareRows, RowIndex } from "./row-index.ts";
import { statusOf, type TargetStatus, type TrackedTarget } from "./target.ts";

const SCOPE_PARAMETERS = ["namespace", "namespaceSearch", "search", "labelSelector"];
const STEADY = { state: "passing", reason: "", detail: "" } as const;

/** Some rows, as they stand at one moment. */
export interface TargetSource {
  /** In the order of `compareRows`. */
  readonly sorted: readonly TrackedTarget[];
  /** The rows of one target at all of its locations. */
  inGroup(group: string): readonly TrackedTarget[];
  /** Is true only of rows that pass and have not failed lately, which can then be counted without their status. */
  isSteady(target: TrackedTarget): boolean;
  statusOf(target: TrackedTarget): TargetStatus;
}

/** For rows that have no index of their own. */
export function sourceOf(rows: readonly TrackedTarget[], nowMs: number, readStatus = statusOf): TargetSource {
  const index = new RowIndex(rows);
  const read = (target: TrackedTarget): TargetStatus => readStatus(target, nowMs);
  return { sorted: index.sorted(), inGroup: (group) => index.inGroup(group), isSteady: () => false, statusOf: read };
}

/** The worst is lowest. Of those that pass, the ones that failed recently are lower. */
function rankOf({ state, recoveredAtMs }: Pick<TargetStatus, "state" | "recoveredAtMs">): number {
  return 2 * TARGET_STATES.indexOf(state) + (recoveredAtMs ? 0 : 1);
}

/** The worst first, then by Probe and target. */
export function sortStatuses(statuses: readonly TargetStatus[]): TargetStatus[] {
  return statuses.toSorted((a, b) => rankOf(a) - rankOf(b) || compareRows(a.target, b.target));
}

/** Of `total` rows, those that have no status here pass. */
export function countStates(
  statuses: readonly TargetStatus[],
  total: number = statuses.length,
): Record<TargetState, number> {
  const counts = Object.fromEntries(TARGET_STATES.map((state) => [state, 0])) as Record<TargetState, number>;
  for (const { state } of statuses) counts[state]++;
  counts.passing += total - statuses.length;
  return counts;
}

/** Its targets are described as the client reads them, so that a long list is never in memory as a whole. */
export type TargetList = Omit<TargetListJson, "targets"> & { readonly targets: Iterable<TargetJson> };

/** The body of `/api/v1/targets`. It takes one look at each row, and keeps only those that may be on the page. */
export function listTargets(source: TargetSource, query: URLSearchParams, nowMs: number): TargetList {
  const isInScope = scopeFilterOf(query);
  const isWanted = statusFilterOf(query);
  const pageEnd = pageEndOf(query);
  const counts = countStates([]);
  const byRank = Array.from({ length: 2 * TARGET_STATES.length }, (): TrackedTarget[] => []);
  const steadyRows = byRank[rankOf(STEADY)] as TrackedTarget[];
  const wantsSteady = isWanted(STEADY);
  const needsEveryStatus = query.has("unsettledSince");
  let total = 0;
  for (const target of source.sorted) {
    if (!isInScope(target)) continue;
    let equals: TrackedTarget[] | undefined;
    if (!needsEveryStatus && source.isSteady(target)) {
      counts.passing++;
      if (wantsSteady) equals = steadyRows;
    } else {
      const status = source.statusOf(target);
      counts[status.state]++;
      if (isWanted(status)) equals = byRank[rankOf(status)];
    }
    if (!equals) continue;
    total++;
    if (equals.length < pageEnd) equals.push(target);
  }
  const page = pageOf(concatAll(byRank), query).map(source.statusOf);
  const groups = new Set(page.flatMap(({ target }) => target.group ?? []));
  const quorums = quorumsOf([...groups].flatMap(source.inGroup), nowMs);
  function* described(): Generator<TargetJson> {
    for (const row of page) yield describeTarget(row, quorums, nowMs);
  }
  return { time: new Date(nowMs).toISOString(), counts, total, targets: described() };
}

function scopeFilterOf(query: URLSearchParams): (target: TrackedTarget) => boolean {
  // Reading a field of every row costs more than the tests do.
  if (!SCOPE_PARAMETERS.some((name) => query.has(name))) return () => true;
  const isInNamespace = namespaceFilterOf(query);
  const isFound = searchOf(query);
  const hasLabels = labelFilterOf(query);
  // A Probe that cannot be read may hold targets with any labels, and a file may hold those of any namespace.
  return ({ check, title, fault }) =>
    (isInNamespace(check.owner.namespace) || fault?.kind === "File") &&
    isFound(title) &&
    (fault !== undefined || hasLabels(check.labels));
}

function statusFilterOf(query: URLSearchParams): (status: Omit<TargetStatus, "target">) => boolean {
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
    (!since || status.state !== "passing" || (status.freshResult?.sinceMs ?? 0) >= sinceMs);
}
