import type { TargetRow } from "@picket/bus/history";
import type { Result } from "@picket/bus/results";
import { DAY_MS, HOUR_MS } from "@picket/history/timeline";

const EXPIRY_SERIES = "probe_ssl_earliest_cert_expiry";
const WARN_BEFORE_MS = 14 * DAY_MS;
const URGENT_BEFORE_MS = 3 * DAY_MS;
/** Servers behind one address may have different certificates. The soonest counts until it has been missing this long. */
const GONE_AFTER = { runs: 10, ms: HOUR_MS };

/** Follows when one target's certificate expires. */
export class CertificateWatch {
  #runsWithout = 0;
  #lastSeenMs: number | undefined;

  /** Says whether the row has changed. Call it before the row's `lastRunMs` is moved on. */
  note(row: TargetRow, { samples, verdict }: Result, atMs: number): boolean {
    const seconds = samples.find(({ series }) => series.name === EXPIRY_SERIES)?.value ?? 0;
    const expiryMs = Number.isNaN(new Date(seconds * 1000).getTime()) ? 0 : seconds * 1000;
    if (expiryMs === 0 && verdict !== "success") return false;
    const isLater = row.expiryMs !== 0 && (expiryMs === 0 || expiryMs > row.expiryMs);
    this.#lastSeenMs = isLater ? (this.#lastSeenMs ?? row.lastRunMs) : atMs;
    this.#runsWithout = isLater ? this.#runsWithout + 1 : 0;
    if (expiryMs === row.expiryMs) return false;
    if (isLater && this.#runsWithout < GONE_AFTER.runs && atMs - this.#lastSeenMs < GONE_AFTER.ms) return false;
    row.expiryMs = expiryMs;
    row.renewedMs = isLater ? this.#lastSeenMs : 0;
    return true;
  }
}

/** One that lives only days is always within two weeks of its end, so it counts only in the last quarter of its life. */
export function urgencyOf({ expiryMs, renewedMs }: TargetRow, nowMs: number): "warning" | "critical" | undefined {
  const leftMs = expiryMs - nowMs;
  if (expiryMs === 0 || leftMs >= Math.min(WARN_BEFORE_MS, (expiryMs - renewedMs) / 4)) return undefined;
  return leftMs < URGENT_BEFORE_MS ? "critical" : "warning";
}
