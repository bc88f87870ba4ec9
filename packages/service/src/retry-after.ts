import type { Dispatcher } from "undici";

/** NaN unless the response is a 429 or 5xx whose Retry-After holds seconds or a date. */
export function retryAfterMs({
  statusCode,
  headers,
}: {
  statusCode: number;
  headers: Dispatcher.ResponseData["headers"];
}): number {
  if (statusCode !== 429 && statusCode < 500) return Number.NaN;
  const retryAfter = `${headers["retry-after"]}`;
  if (retryAfter.endsWith(" GMT")) return Date.parse(retryAfter) - Date.now();
  return /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Number.NaN;
}
