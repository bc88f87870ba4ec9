import type { CauseKind } from "@picket/api";

/** Why a target fails. Failures with the same key are one incident. */
export interface FailureCause {
  readonly kind: CauseKind;
  readonly name: string;
  /** Set for a workload or a Service. */
  readonly namespace?: string;
  /** Teams read it too, so it quotes no log and counts nobody's targets. */
  readonly text: string;
  readonly key: string;
}

/** What a cause must fit. */
export interface TargetFailure {
  readonly reason: string;
  /** When the first run that failed began. The trouble itself began up to an interval earlier. */
  readonly sinceMs: number;
  readonly intervalMs: number;
}

/** The target's machine did not answer at all. */
export function wasNotReached({ reason }: Pick<TargetFailure, "reason">): boolean {
  return reason === "refused" || reason === "unreachable" || reason === "timeout_connect";
}

/** Whether something at `atMs` came at most `leadMs` before the trouble began, or so soon after that it was only noticed late. */
export function fitsInTime({ sinceMs, intervalMs }: TargetFailure, atMs: number, leadMs: number): boolean {
  return atMs >= sinceMs - intervalMs - leadMs && atMs <= sinceMs + NOTICED_WITHIN_MS;
}

/** Kubernetes takes most of a minute to mark a dead node, and some of the agent's checks take longer. */
const NOTICED_WITHIN_MS = 120_000;
