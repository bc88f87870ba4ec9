import type { Result } from "@picket/bus/results";
import { toSeconds } from "@picket/exposition";
import type { AttemptOutcome, ProbeTiming } from "./measure.ts";
import { DURATION, FAILURE_INFO, SUCCESS } from "./series.ts";

/** The engine's answer to a request. `samples` are all its series, and there are none unless it was measured. */
export type ProbeReport = Pick<
  Result,
  "verdict" | "reason" | "detail" | "durationMs" | "samples" | "excerpt" | "refusedCertificate"
> & {
  readonly timing?: ProbeTiming;
};

interface Explanation {
  readonly reason: string;
  readonly detail: string;
}

export const CANCELLED = { reason: "cancelled", detail: "the probe was cut short" } as const;

/** Adds the series that every probe has to those of its driver. */
export function reportOf({ failure, durationMs, timing, samples }: AttemptOutcome): ProbeReport {
  const info = failure && FAILURE_INFO.get(failure.reason);
  if (failure && !info) return notMeasured(failure, durationMs);
  samples.push({ series: SUCCESS, value: failure ? 0 : 1 }, { series: DURATION, value: toSeconds(durationMs) });
  if (info) samples.push({ series: info, value: 1 });
  const verdict = failure ? "failure" : "success";
  return { verdict, reason: failure?.reason ?? "", detail: failure?.detail ?? "", durationMs, timing, samples };
}

/** Reports that the prober's own trouble kept it from learning anything about the target. */
export function notMeasured({ reason, detail }: Explanation, durationMs = 0): ProbeReport {
  return { verdict: "not_measured", reason, detail, durationMs, samples: [] };
}

/** Reports that the probe cannot be made as it was asked for. */
export function rejected({ reason, detail }: Explanation): ProbeReport {
  return { verdict: "rejected", reason, detail, durationMs: 0, samples: [] };
}
