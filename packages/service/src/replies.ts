import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { gzipPieces } from "./gzip.ts";

/** Thrown by a handler to answer with this status and the message as plain text. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Prometheus text in pieces of any size. A Buffer is for text that later scrapes repeat, and must never change. */
export type MetricsText = Iterable<string | Buffer> | AsyncIterable<string>;

const CHUNK_LENGTH = 64 * 1024;

export function sendText(response: ServerResponse, status: number, text: string, type = "text/plain"): void {
  response.writeHead(status, {
    "content-type": `${type}; charset=utf-8`,
    "content-length": Buffer.byteLength(text),
    "x-content-type-options": "nosniff",
  });
  response.end(text);
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  sendText(response, status, `${JSON.stringify(body)}\n`, "application/json");
}

/** Streams the parts in order, gzipped if the client accepts that. Other requests are served between chunks. */
export async function sendMetrics(
  request: IncomingMessage,
  response: ServerResponse,
  ...parts: MetricsText[]
): Promise<void> {
  const gzip = /\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))/i.test(request.headers["accept-encoding"] ?? "");
  response.writeHead(200, {
    "content-type": "text/plain; version=0.0.4; charset=utf-8",
    vary: "accept-encoding",
    ...(gzip && { "content-encoding": "gzip" }),
  });
  await pipeline(gzip ? gzipPieces(chunks(parts)) : chunks(parts), response);
}

async function* chunks(parts: readonly MetricsText[]): AsyncGenerator<string | Buffer> {
  let chunk = "";
  for (const part of parts) {
    if (Symbol.asyncIterator in part) {
      yield chunk;
      chunk = "";
      yield* part;
      continue;
    }
    for (const piece of part) {
      if (typeof piece === "string") {
        chunk += piece;
        if (chunk.length < CHUNK_LENGTH) continue;
      }
      if (chunk !== "") yield chunk;
      chunk = "";
      if (typeof piece !== "string") yield piece;
      await setImmediate();
    }
  }
  yield chunk;
}
