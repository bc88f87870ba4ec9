import type { TargetState } from "@picket/api";
import type { Check } from "@picket/bus/checks";
import type { Fault } from "@picket/bus/faults";
import type { TargetMaintenance } from "@picket/bus/maintenance";
import { FRESH_INTERVALS, type Result, type ResultVerdict } from "@picket/bus/results";
import type { RunHistory } from "./history.ts";
import type { SeriesLayout } from "./layout.ts";

/** A target has failed lately if it began to pass again within this time. */
export const RECENTLY_MS = 15 * 60_000;

/** A result as metrics-api holds it. Times are on the NATS server's clock. */
export interface TargetResult
  extends Pick<Result, "reason" | "detail" | "lateMs" | "durationMs" | "excerpt" | "refusedCertificate"> {
  readonly verdict: Exclude<ResultVerdict, "not_measured">;
  readonly prober: string;
  readonly slotMs: number;
  /** When the probe ended. */
  readonly atMs: number;
  /** When this verdict was first seen in its present unbroken run of results. */
  readonly sinceMs: number;
  readonly layout: SeriesLayout;
  /** One for each of the layout's series. */
  readonly values: readonly number[];
  /** How many of its lines the result before did not have. */
  readonly added: number;
}

/** A check, and what has been heard of it. */
export interface TrackedTarget {
  readonly id: string;
  /** It stays the same through edits that give the target another id. */
  readonly historyKey: string;
  readonly check: Check;
  /** The cluster whose Probe it is, if that has a name. */
  readonly cluster: string | undefined;
  /** `NAMESPACE/PROBE TARGET`, with no password. Searches look at this. */
  readonly title: string;
  readonly labelText: string;
  /** For a Probe with several locations, the label text that the checks of one target share. */
  readonly group: string | undefined;
  /** When this version of the check was stored. */
  readonly changedAtMs: number;
  readonly history: RunHistory;
  /** Set on a row that stands for a Probe, a route or a file at fault. Its check has only an owner. */
  readonly fault?: Fault;
  lastResult?: TargetResult;
  /** See `steadyUntilSecond`. As a whole number it is stored in the row itself, so reading it of every row is quick. */
  steadyUntilSecond?: number;
  /** The last run that could not be measured, while no later one has been. */
  missed?: { readonly slotMs: number; readonly reason: string; readonly detail: string };
}

/** A target's state at one moment. */
export interface TargetStatus {
  readonly target: TrackedTarget;
  readonly state: TargetState;
  readonly reason: string;
  readonly detail: string;
  /** Set only while the target is measured, since an older result must not be shown. */
  readonly freshResult?: TargetResult;
  /** These three are added by `AllProbes.statusOf`. This is when it began to pass or to fail. */
  readonly sinceMs?: number;
  /** Set on a passing target that has failed lately. */
  readonly recoveredAtMs?: number;
  readonly maintenance?: TargetMaintenance;
}

/** Looks only at the target's own results. `AllProbes.statusOf` adds the causes that lie elsewhere. */
export function statusOf(target: TrackedTarget, nowMs: number): TargetStatus {
  const { check, fault, lastResult, missed, changedAtMs } = target;
  if (fault) return { target, state: "error", reason: fault.reason, detail: fault.detail };
  if (check.limits.tooManyTargets) {
    return { target, state: "error", reason: "limit", detail: "its Probe has more targets than its targetLimit" };
  }
  if (nowMs - (lastResult?.atMs ?? changedAtMs) > FRESH_INTERVALS * check.intervalMs) {
    const detail = missed?.detail ?? `no prober in the location "${check.location}" has reported for three intervals`;
    return { target, state: "stale", reason: missed?.reason ?? "no_result", detail };
  }
  if (!lastResult) return { target, state: "pending", reason: missed?.reason ?? "", detail: missed?.detail ?? "" };
  const { verdict, reason, detail, layout } = lastResult;
  if (verdict === "rejected") return { target, state: "error", reason, detail };
  if (layout.error) return { target, state: "error", reason: "limit", detail: layout.error };
  return { target, state: verdict === "success" ? "passing" : "failing", reason, detail, freshResult: lastResult };
}

/** Until then, by its own results, it passes and has not failed lately. It is 0 for any other target. */
export function steadyUntilSecond(target: TrackedTarget): number {
  const { lastResult, history, check } = target;
  if (!lastResult || lastResult.atMs - history.recoveredAtMs < RECENTLY_MS) return 0;
  const { state, reason } = statusOf(target, lastResult.atMs);
  if (state !== "passing" || reason !== "") return 0;
  return Math.floor((lastResult.atMs + FRESH_INTERVALS * check.intervalMs) / 1000);
}
