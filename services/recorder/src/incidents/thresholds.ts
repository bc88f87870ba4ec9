import type { TargetRow } from "@picket/bus/history";

/** A target has recovered once it has passed for this long, and three times in a row. */
export const LEAST_CALM_MS = 15_000;
export const MOST_CALM_MS = 15 * 60_000;

/** How many of the latest runs failed, one after another. */
export function failuresInARow({ failedRuns }: Pick<TargetRow, "failedRuns">): number {
  let count = 0;
  while ((failedRuns >> count) & 1) count++;
  return count;
}

/** A target that fails every other run never has several failures in a row, so half of its last runs count too. */
export function isPastThreshold(row: Pick<TargetRow, "failedRuns">, threshold: number): boolean {
  const needed = threshold + 2;
  const failures = row.failedRuns
    .toString(2)
    .slice(-2 * needed)
    .replaceAll("0", "").length;
  return failuresInARow(row) >= threshold || failures >= needed;
}

/** One that has passed for a while before, only to fail again, must now pass for twice as long. */
export function hasRecovered({ outcome, lastRunMs, sinceMs, episode }: TargetRow, intervalMs: number): boolean {
  // The third run begins two intervals after the first, give or take its lateness.
  const calmMs = Math.max(LEAST_CALM_MS, 1.5 * intervalMs, 2 * (episode?.longestLullMs ?? 0));
  return outcome?.state === "passing" && lastRunMs - sinceMs >= Math.min(calmMs, MOST_CALM_MS);
}
