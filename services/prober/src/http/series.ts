import { defineSeries } from "@picket/exposition";
import type { Attempt } from "../probe/attempt.ts";
import { FAILED_REGEX, seriesBy } from "../probe/series.ts";
import { reportCertificate, reportChainExpiry, reportCipher, type TlsSession } from "../tls/series.ts";
import { parseHttpDate } from "./dates.ts";
import { firstValue, type ResponseHead } from "./message.ts";

export const HTTP_PHASES = ["resolve", "connect", "tls", "processing", "transfer"] as const;
export const PHASE_TIMES = seriesBy(
  "probe_http_duration_seconds",
  "Time in each phase, over all requests.",
  "phase",
  HTTP_PHASES,
);
export const REDIRECTS = defineSeries("probe_http_redirects", "Redirects that were received.");
export const BODY_LENGTH = defineSeries("probe_http_uncompressed_body_length", "Body bytes read, after decoding.");
export const FAILED_CEL = defineSeries("probe_failed_due_to_cel", "Whether a CEL expression made the probe fail.");
export const STATUS = defineSeries("probe_http_status_code", "Status of the last response, or 0 for none.");
const VERSION = defineSeries("probe_http_version", "HTTP version of the last response, or 0 for none.");
const SSL = defineSeries("probe_http_ssl", "Whether the last response came over TLS.");
const CONTENT_LENGTH = defineSeries("probe_http_content_length", "Length that the response declared, or -1.");
const LAST_MODIFIED = defineSeries(
  "probe_http_last_modified_timestamp_seconds",
  "The Last-Modified header, in Unix seconds.",
);

/** Sets the series that even a probe with no response has. */
export function reportNothing(attempt: Attempt): void {
  for (const series of [STATUS, VERSION, SSL, CONTENT_LENGTH, BODY_LENGTH, REDIRECTS, FAILED_REGEX])
    attempt.set(series, 0);
}

/** Sets the series about the final response. */
export function reportResponse(attempt: Attempt, head: ResponseHead, session: TlsSession | undefined): void {
  attempt.set(STATUS, head.status);
  attempt.set(VERSION, Number(head.version.slice("HTTP/".length)));
  attempt.set(CONTENT_LENGTH, head.contentLength);
  const modified = firstValue(head.headers, "last-modified");
  const modifiedAt = modified === undefined ? undefined : parseHttpDate(modified);
  if (modifiedAt !== undefined) attempt.set(LAST_MODIFIED, modifiedAt);
  if (!session) return;
  attempt.set(SSL, 1);
  reportCertificate(attempt, session);
  reportChainExpiry(attempt, session);
  reportCipher(attempt, session);
}
