import type { TargetDetailJson, TargetState } from "@picket/api";
import type { TargetRow } from "@picket/bus/history";
import { isChange, MAX_CHANGES } from "@picket/history/changes";
import { picket } from "@picket/proto/history";
import { firstOf } from "../lists.ts";
import { RECENTLY_MS, type TargetStatus, type TrackedTarget } from "../probes/target.ts";
import { type ClusterHistory, timeOf } from "./cluster.ts";
import { describeIncident } from "./incidents.ts";

// What the recorder knows of a target from before this process started, or before its Probe was edited.

/** The stored state is joined to the present one across a gap of up to this. */
const MAX_GAP_MS = 300_000;
export const INCIDENTS_SHOWN = 10;

export function withHistory(status: TargetStatus, history: ClusterHistory, nowMs: number): TargetStatus {
  const { target, state, freshResult } = status;
  const maintenance = history.maintenance.of(target.historyKey, nowMs);
  if (!freshResult) return maintenance ? { ...status, maintenance } : status;
  const row = history.targets.get(target.historyKey);
  const throughMs = history.targets.checkpoint?.throughMs ?? 0;
  // After a change that this process has seen, the row counts only once the recorder has seen it too.
  const hasCaughtUp = target.history.hasFlipped
    ? (row?.writtenMs ?? 0) > freshResult.sinceMs
    : throughMs > freshResult.sinceMs - MAX_GAP_MS;
  const storedSinceMs = row?.outcome?.state === state && hasCaughtUp ? row.sinceMs : Number.POSITIVE_INFINITY;
  const recoveredAtMs = Math.max(row?.recoveredMs ?? 0, target.history.recoveredAtMs);
  const isRecent = state === "passing" && nowMs - recoveredAtMs < RECENTLY_MS;
  const sinceMs = Math.min(storedSinceMs, freshResult.sinceMs);
  return { ...status, maintenance, sinceMs, recoveredAtMs: isRecent ? recoveredAtMs : undefined };
}

export function logOf(history: ClusterHistory, row: TargetRow | undefined): picket.v1.ChangeLog {
  const log = row && history.bus.decode("history", () => picket.v1.ChangeLog.decode(row.log));
  return log ?? new picket.v1.ChangeLog();
}

/** Oldest first. */
export function episodesOf(history: ClusterHistory, row: TargetRow | undefined): picket.v1.Episode[] {
  return row?.episode ? [...logOf(history, row).episodes, row.episode] : [];
}

export function describePast(
  target: TrackedTarget,
  history: ClusterHistory,
): Pick<TargetDetailJson, "historyId" | "changes" | "totalChanges" | "incidents"> {
  const row = history.targets.get(target.historyKey);
  const { changes: stored, droppedChanges } = logOf(history, row);
  const changes: Omit<picket.v1.Change, "$unknowns">[] = [...stored];
  // The recorder may be a moment behind, or not running at all.
  for (const change of target.history.changes) {
    if (change.atMs > (row?.outcome?.atMs ?? 0) && isChange(changes.at(-1) ?? row?.outcome, change))
      changes.push(change);
  }
  const incidents = episodesOf(history, row).flatMap(({ incident }) => history.incidents.outlines.get(incident) ?? []);
  return {
    historyId: target.historyKey,
    changes: changes.slice(-MAX_CHANGES).map(({ atMs, state, reason, detail }) => {
      return { at: timeOf(atMs), state: state as TargetState, reason, detail };
    }),
    totalChanges: changes.length + droppedChanges,
    incidents: firstOf([...new Set(incidents)].reverse(), INCIDENTS_SHOWN, (one) =>
      describeIncident(one, target.cluster),
    ),
  };
}
