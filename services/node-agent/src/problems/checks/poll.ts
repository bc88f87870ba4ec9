import { describeError, every } from "@picket/tasks";
import type { Board, Vote } from "../board.ts";
import type { Detector } from "../detector.ts";
import type { SourceHealth } from "../sources.ts";
import { type ConditionSpec, cannotCheck, type Origin, type Verdict } from "../verdict.ts";

/** One look at the node. It throws if what it needs cannot be read. */
export type Look = (signal: AbortSignal) => Verdict | Promise<Verdict>;

export interface PolledCheck {
  readonly origin: Origin;
  /** Without one, each problem is an event. */
  readonly condition: ConditionSpec | undefined;
  readonly reasons: readonly [string, ...string[]];
  readonly intervalMs: number;
  readonly failures: number;
  readonly look: Look;
  readonly health: SourceHealth;
  /** Whether a new message of a standing problem is ignored, shown, or shown and made an event. */
  readonly onNewMessage?: "ignore" | "show" | "announce";
  /** Upstream makes an event of a plugin that cannot tell, too. */
  readonly reportsUnknown?: boolean;
}

/** Each check has a loop of its own, so that one that is slow delays no other. */
export function poll({ service, board }: Detector, check: PolledCheck): void {
  const { origin, condition, reasons, health } = check;
  const vote = condition && board.declareCondition(origin, condition, reasons);
  board.declareEvent(origin, reasons[0]);
  const judge = vote ? conditionJudge(vote, check) : eventJudge(board, check);
  service.run((signal) =>
    every(check.intervalMs, signal, async () => {
      let verdict: Verdict;
      try {
        verdict = await check.look(signal);
        health.up();
      } catch (error) {
        verdict = cannotCheck(describeError(error));
        if (!signal.aborted) health.down(error);
      }
      // A look that was cut short says nothing about the node.
      if (!signal.aborted) judge(verdict);
    }),
  );
}

export function conditionJudge(
  vote: Vote,
  { failures, onNewMessage }: Pick<PolledCheck, "failures" | "onNewMessage">,
): (verdict: Verdict) => void {
  // A problem from before a restart has already had its failures.
  let streak = vote.current()?.status === "True" ? failures : 0;
  let last: Verdict | undefined = vote.current()?.status === "False" ? { status: "False" } : undefined;
  return (verdict) => {
    streak = verdict.status === "True" ? streak + 1 : 0;
    if (verdict.status === "True" && streak < failures) {
      // Only a node that was last seen healthy gets the benefit of the doubt: False would lift a taint.
      const message = `failed ${streak} of ${failures} checks: ${verdict.message}`;
      if (last?.status !== "False") last = { status: "Unknown", reason: "NotYetConfirmed", message };
    } else if (onNewMessage !== "ignore" || verdict.status !== last?.status) {
      last = verdict;
    }
    vote.cast(last ?? verdict, { announceMessage: onNewMessage === "announce" });
  };
}

function eventJudge(board: Board, check: PolledCheck): (verdict: Verdict) => void {
  let streak = 0;
  return ({ status, message = "" }) => {
    streak = status === "True" || (status === "Unknown" && check.reportsUnknown) ? streak + 1 : 0;
    if (streak >= check.failures) board.report(check.origin, { reason: check.reasons[0], message });
  };
}
