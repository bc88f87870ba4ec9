import type { BudgetJson } from "@picket/api";
import { DAY_MS, HOUR_MS, type Timeline } from "./timeline.ts";

export const BUDGET_PERIOD_MS = 30 * DAY_MS;

/** The windows and factors of the SRE workbook for 30 days. Both windows must be over the factor. */
const BURNS = [
  { speed: "fast", longMs: HOUR_MS, shortMs: HOUR_MS / 12, factor: 14.4 },
  { speed: "fast", longMs: 6 * HOUR_MS, shortMs: HOUR_MS / 2, factor: 6 },
  { speed: "slow", longMs: DAY_MS, shortMs: 2 * HOUR_MS, factor: 3 },
  { speed: "slow", longMs: 3 * DAY_MS, shortMs: 6 * HOUR_MS, factor: 1 },
] as const;

/** A failure that is longer ago than this is in no short window. */
export const BURN_LASTS_MS = 6 * HOUR_MS;

export interface BudgetInputs {
  readonly timeline: Timeline;
  readonly objective: number;
  /** The interval of the last run that failed. */
  readonly failedIntervalMs: number;
}

export function budgetOf(inputs: BudgetInputs, nowMs: number): BudgetJson {
  const { timeline, objective } = inputs;
  const allowedMs = (1 - objective) * BUDGET_PERIOD_MS;
  const spentMs = timeline.between(nowMs - BUDGET_PERIOD_MS, nowMs).down;
  return {
    objective,
    allowedSeconds: Math.round(allowedMs) / 1000,
    spentSeconds: spentMs / 1000,
    remaining: 1 - spentMs / allowedMs,
    burn: burnOf(inputs, nowMs),
  };
}

/** Downtime before `countedFromMs` is passed over. */
export function burnOf(inputs: BudgetInputs, nowMs: number, countedFromMs = 0): BudgetJson["burn"] {
  const { timeline, objective, failedIntervalMs } = inputs;
  const downMsIn = (spanMs: number): number => timeline.between(Math.max(countedFromMs, nowMs - spanMs), nowMs).down;
  const rateIn = (spanMs: number): number => {
    const { up, down } = timeline.between(nowMs - spanMs, nowMs);
    return downMsIn(spanMs) / (up + down) / (1 - objective);
  };
  // One failed run stands for an interval and a half at most, which at 99.9% is enough to pass the factors by itself.
  const leastDownMs = 2.5 * failedIntervalMs + 500;
  return BURNS.find(({ longMs, shortMs, factor }) => {
    return downMsIn(longMs) > leastDownMs && rateIn(longMs) > factor && rateIn(shortMs) > factor;
  })?.speed;
}
