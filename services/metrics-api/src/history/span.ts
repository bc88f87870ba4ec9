import { parsePrometheusDurationMs } from "@picket/go/durations";
import { MAX_RETENTION_MS } from "@picket/history/timeline";
import { HttpError } from "@picket/service";

/** How far back `?since=` asks. Throws HttpError if it is no duration. */
export function spanMsOf(query: URLSearchParams, otherwise: string): number {
  const spanMs = parsePrometheusDurationMs(query.get("since") || otherwise);
  if (!spanMs || spanMs > MAX_RETENTION_MS)
    throw new HttpError(400, "since must be a duration such as 24h or 30d, of at most 366d");
  return spanMs;
}
