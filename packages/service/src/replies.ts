import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { gzipPieces, PackedText } from "./gzip.ts";
import { jsonPieces } from "./json-pieces.ts";

/** Thrown by a handler to answer with this status and the message as plain text. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Prometheus text in pieces of any size. */
export type MetricsText = Iterable<string | Buffer | PackedText> | AsyncIterable<string>;

const CHUNK_LENGTH = 64 * 1024;

export function sendText(response: ServerResponse, status: number, text: string, type = "text/plain"): void {
  response.writeHead(status, { ...headersFor(type), "content-length": Buffer.byteLength(text) });
  if (text.length < CHUNK_LENGTH) response.end(text);
  else streamInBackground(response, [slicesOf(Buffer.from(text))]);
}

/** A large body is written as the client reads it, so it must not change. Its lists may be any iterable. */
export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  const pieces = jsonPieces(body);
  let start = "";
  while (start.length < CHUNK_LENGTH) {
    const next = pieces.next();
    if (next.done) {
      sendText(response, status, `${start}\n`, "application/json");
      return;
    }
    start += next.value;
  }
  response.writeHead(status, headersFor("application/json"));
  streamInBackground(response, [[start], pieces, ["\n"]]);
}

function headersFor(type: string): Record<string, string> {
  return { "content-type": `${type}; charset=utf-8`, "x-content-type-options": "nosniff" };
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
  await stream(response, gzip ? gzipPieces(chunks(parts)) : unpack(chunks(parts)));
}

/** Makes the next piece only when the client has taken the last. `AnswerLimiter` listens for the pipe. */
function stream(response: ServerResponse, pieces: AsyncIterable<string | Buffer>): Promise<void> {
  return pipeline(Readable.from(pieces, { highWaterMark: 1 }), response);
}

/** For callers that do not wait. A failure cuts the answer off, and the router hears of it by a "failure" event. */
function streamInBackground(response: ServerResponse, parts: readonly MetricsText[]): void {
  stream(response, unpack(chunks(parts))).catch((error: unknown) => response.emit("failure", error));
}

function* slicesOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += CHUNK_LENGTH) yield bytes.subarray(start, start + CHUNK_LENGTH);
}

async function* unpack(pieces: AsyncIterable<string | Buffer | PackedText>): AsyncGenerator<string | Buffer> {
  for await (const piece of pieces) yield piece instanceof PackedText ? piece.toString() : piece;
}

async function* chunks(parts: readonly MetricsText[]): AsyncGenerator<string | Buffer | PackedText> {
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
