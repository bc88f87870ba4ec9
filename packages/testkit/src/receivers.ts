import { text } from "node:stream/consumers";
import { startHttpTarget } from "./http.ts";

/** What a mock answers instead of taking a request: a status, a text and headers. */
type Refusal = readonly [status: number, text: string, headers?: Record<string, string>];

export interface MockReceiver {
  readonly url: string;
  /** The bodies that it took. */
  readonly taken: unknown[];
  /** The text of each refusal. */
  readonly refused: string[];
  readonly requests: { url: string; authorization: string | undefined; atMs: number }[];
  /** While it is set, every request gets this. */
  refusal: Refusal | undefined;
}

/** `judge` is given the body and the times of the requests that were taken. */
export async function startReceiver(
  judge: (body: Record<string, unknown>, takenAtMs: number[], bytes: number) => Refusal | undefined = () => undefined,
  status = 200,
  host = "127.0.0.1",
): Promise<MockReceiver> {
  const takenAtMs: number[] = [];
  const { url } = await startHttpTarget(async (request, response) => {
    const written = await text(request);
    const body = JSON.parse(written);
    mock.requests.push({
      url: request.url ?? "",
      authorization: request.headers.authorization,
      atMs: performance.now(),
    });
    const refusal = mock.refusal ?? judge(body, takenAtMs, Buffer.byteLength(written));
    if (refusal) {
      mock.refused.push(refusal[1]);
      response.writeHead(refusal[0], refusal[2]).end(refusal[1]);
      return;
    }
    takenAtMs.push(performance.now());
    mock.taken.push(body);
    response.writeHead(status).end("ok");
  }, host);
  const mock: MockReceiver = { url, taken: [], refused: [], requests: [], refusal: undefined };
  return mock;
}

/** An incoming webhook with Slack's limits: a message a second, 50 blocks, 3,000 characters in each and 12,000 in all. */
export function startSlack(): Promise<MockReceiver> {
  return startReceiver((body, takenAtMs) => {
    const texts = ((body.blocks ?? []) as { text: { text: string } }[]).map((block) => block.text.text);
    if (performance.now() - (takenAtMs.at(-1) ?? -1000) < 1000) return [429, "rate_limited", { "retry-after": "1" }];
    if (!body.text) return [400, "no_text"];
    const isValid =
      texts.length <= 50 &&
      texts.every(({ length }) => length > 0 && length <= 3000) &&
      texts.join("").length <= 12_000;
    return isValid ? undefined : [400, "invalid_blocks"];
  });
}

/** PagerDuty's Events API v2 for one key. Its 120 events a minute are held as two a second. */
export function startPagerDuty(routingKey: string): Promise<MockReceiver> {
  return startReceiver((body, takenAtMs, bytes) => {
    const { summary = "", source, severity = "" } = (body.payload ?? {}) as Record<string, string | undefined>;
    const key = `${body.dedup_key ?? ""}`;
    if (performance.now() - (takenAtMs.at(-2) ?? -1000) < 1000) return [429, "throttled"];
    if (body.routing_key !== routingKey) return [400, "Invalid routing key"];
    if (bytes > 512_000 || key.length > 255) return [400, "too long"];
    if (body.event_action === "resolve") return key ? undefined : [400, "no dedup_key"];
    const isValid = body.event_action === "trigger" && source && summary.length > 0 && summary.length <= 1024;
    return isValid && ["critical", "error", "warning", "info"].includes(severity) ? undefined : [400, "invalid event"];
  }, 202);
}
