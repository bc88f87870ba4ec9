import { MAX_INTERVAL_MS, MIN_INTERVAL_MS } from "@picket/bus/checks";
import { formatDuration, parsePrometheusDurationMs } from "@picket/go/durations";
import type { ProbeSettings } from "../settings.ts";

export interface ScrapeTiming {
  readonly intervalMs: number;
  readonly timeoutMs: number;
}

export function explainBadDuration(text: string): string {
  return `${JSON.stringify(text)} is not a duration; use whole numbers with units, such as 30s, 1m30s or 1500ms`;
}

export function explainBadInterval(intervalMs: number): string | undefined {
  if (intervalMs >= MIN_INTERVAL_MS && intervalMs <= MAX_INTERVAL_MS) return undefined;
  return `must be from ${formatDuration(MIN_INTERVAL_MS)} to ${MAX_INTERVAL_MS / 86_400_000}d`;
}

export function explainBadTimeout({ intervalMs, timeoutMs }: ScrapeTiming): string | undefined {
  if (timeoutMs === 0) return "must be above 0";
  if (timeoutMs <= intervalMs) return undefined;
  return `${formatDuration(timeoutMs)} is longer than the interval of ${formatDuration(intervalMs)}; shorten it`;
}

type TimingField = "interval" | "scrapeTimeout";

export type TimingDefaults = Pick<ProbeSettings, "scrapeIntervalMs" | "scrapeTimeoutMs">;

export function readTiming(
  written: Readonly<Partial<Record<TimingField, string>>>,
  defaults: TimingDefaults,
  refuse: (field: TimingField, message: string) => void,
): ScrapeTiming {
  /** 0 stands for the default, as in Prometheus. */
  const read = (field: TimingField): number | undefined => {
    const text = written[field] || "0";
    const ms = parsePrometheusDurationMs(text);
    if (ms === undefined) refuse(field, explainBadDuration(text));
    return ms;
  };
  const writtenIntervalMs = read("interval");
  const intervalMs = writtenIntervalMs || defaults.scrapeIntervalMs;
  const timing = { intervalMs, timeoutMs: read("scrapeTimeout") || Math.min(defaults.scrapeTimeoutMs, intervalMs) };
  const badInterval = explainBadInterval(intervalMs);
  const badTimeout = explainBadTimeout(timing);
  if (badInterval) refuse("interval", badInterval);
  else if (badTimeout && writtenIntervalMs !== undefined) refuse("scrapeTimeout", badTimeout);
  return timing;
}
