import type { TaintDecision } from "@picket/bus/decisions";
import { kubeTime } from "@picket/kinds/conditions";
import type { NodeCondition } from "@picket/kinds/core";
import { taintId } from "@picket/kinds/marks";
import { describeError } from "@picket/service/errors";
import { EXCLUDE_LABEL, type PlannedTaint } from "./decide.ts";
import type { TaintPolicy } from "./policy.ts";

const MAX_EVIDENCE_LENGTH = 500;
/** A hold time may be so long that its end is past the last date that can be printed. */
const LAST_DATE_MS = Date.UTC(9999, 11, 31);

export const TAINT_STATES = [
  "tainted",
  "releasing",
  "holding",
  "waiting",
  "spared",
  "dry_run",
  "paused",
  "failed",
] as const;
export type TaintState = (typeof TAINT_STATES)[number];

export interface TaintCircumstances {
  readonly mode: TaintPolicy["mode"];
  readonly cap: number;
  /** Why the node could not be changed, if that was tried. */
  readonly failure?: unknown;
}

/** It is rounded up to a whole second. */
export function formatHoldEnd(untilMs: number): string {
  return kubeTime(Math.min(untilMs + 999, LAST_DATE_MS));
}

/** Gives a text such as `DiskProblem is True (DiskIsFull)`. */
export function describeCause({ type, condition, decision }: PlannedTaint): string {
  if (decision.reason === "rule_gone") return "no rule calls for it any more";
  return describeCondition(type, condition);
}

export function describeCondition(type: string, condition: NodeCondition | undefined): string {
  if (!condition) return `the condition ${type} is gone`;
  return `${type} is ${condition.status}${condition.reason ? ` (${condition.reason})` : ""}`;
}

/** Puts a planned taint into words. A change that is still planned here is one that was not made. */
export function explainTaint(
  planned: PlannedTaint,
  circumstances: TaintCircumstances,
): TaintDecision & { state: TaintState } {
  const { taint, type, condition, sinceMs, decision } = planned;
  const [state, detail] = stateAndDetail(planned, circumstances);
  return {
    key: taint.key,
    effect: taint.effect,
    present: decision.action === "keep" || decision.action === "remove",
    state,
    detail,
    conditionType: type,
    conditionStatus: condition?.status ?? "",
    conditionReason: condition?.reason?.slice(0, MAX_EVIDENCE_LENGTH) ?? "",
    conditionMessage: condition?.message?.slice(0, MAX_EVIDENCE_LENGTH) ?? "",
    conditionSinceMs: sinceMs,
  };
}

function stateAndDetail(
  { taint, moveTo, decision }: PlannedTaint,
  { mode, cap, failure }: TaintCircumstances,
): [TaintState, string] {
  const id = taintId(taint);
  const heldBack = (change: string): [TaintState, string] => {
    if (mode === "dry_run") return ["dry_run", `dry run: would ${change}`];
    if (mode === "paused") return ["paused", `paused: would ${change}`];
    return ["failed", `cannot ${change}: ${describeError(failure)}`];
  };
  if (decision.action === "add" || decision.action === "remove") return heldBack(`${decision.action} ${id}`);
  if (moveTo) return heldBack(`move ${id} to ${taintId(moveTo)}`);
  switch (decision.reason) {
    case "problem":
      return ["tainted", `tainted ${id}`];
    case "unknown":
      return ["tainted", `keeps ${id}, because Unknown is not recovery`];
    case "hold": {
      const time = formatHoldEnd(decision.untilMs);
      if (decision.action === "keep") return ["releasing", `keeps ${id} until ${time}, in case the problem returns`];
      return ["holding", `gets ${id} at ${time} if the problem lasts`];
    }
    case "excluded":
      return ["spared", `spared ${id} by the label ${EXCLUDE_LABEL}`];
    case "control_plane":
      return ["spared", `spared ${id} as a control-plane node`];
    case "cap": {
      const waits = mode === "dry_run" ? "dry run: would wait" : "waits";
      return ["waiting", `${waits} for ${id}, number ${decision.position} in line: maxTaintedNode (${cap}) is reached`];
    }
  }
}
