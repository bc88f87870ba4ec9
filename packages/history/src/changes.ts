import type { TargetState } from "@picket/api";

/** These reasons say what the target answered in their detail. The others' details vary with addresses and timings. */
const ANSWER_IN_DETAIL = new Set(["status", "dns_rcode", "not_serving"]);

/** With these, the probe never reached for the target. They say nothing of its uptime. */
export const REASONS_OF_THE_PROBE: ReadonlySet<string> = new Set([
  "denied",
  "permission",
  "invalid_target",
  "invalid_module",
]);

export const STATE_OF_VERDICT = {
  success: "passing",
  failure: "failing",
  rejected: "error",
} as const satisfies Record<string, TargetState>;

/** The most changes that a target keeps. */
export const MAX_CHANGES = 100;

export interface RunOutcome {
  readonly state: string;
  readonly reason: string;
  readonly detail: string;
}

/** Before its first result, a target counts as passing. */
export function isChange(before: RunOutcome | null | undefined, after: RunOutcome): boolean {
  if (!before) return after.state !== "passing";
  if (before.state !== after.state || before.reason !== after.reason) return true;
  return ANSWER_IN_DETAIL.has(after.reason) && before.detail !== after.detail;
}
