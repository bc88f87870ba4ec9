import { validateHeaderName, validateHeaderValue } from "node:http";
import type { Socket } from "node:net";
import { SocketReader } from "../net/reader.ts";
import type { Attempt } from "../probe/attempt.ts";
import { Failure } from "../probe/failure.ts";
import { ChunkReader } from "./chunks.ts";
import { HeadReader, type Http1Head } from "./head.ts";
import { type BodySink, type Header, type HeadHandler, type HttpRequest, lengthToDeclare } from "./message.ts";

/** Headers about the connection and the framing, which follow from the request. */
const MANAGED = /^(?:connection|keep-alive|expect|content-length|transfer-encoding)$/i;

/** One request on a connected socket. Node's and undici's parsers refuse many responses that Go accepts. */
export async function exchangeHttp1(
  attempt: Attempt,
  socket: Socket,
  request: HttpRequest,
  onHead: HeadHandler,
): Promise<void> {
  socket.allowHalfOpen = true;
  const reader = new SocketReader(attempt, socket);
  // Not awaited: a server may answer before it has read the body, and the reader reports a failed write.
  socket.write(Buffer.concat([formatHead(request), request.body ?? Buffer.alloc(0)]));

  const heads = new HeadReader(request.method);
  let found: ReturnType<HeadReader["push"]>;
  while (!found) found = heads.push((await reader.some()) ?? closedEarly());
  const { head, rest } = found;
  const sink = onHead(head);
  if (sink && head.contentLength !== 0 && request.method !== "HEAD") await readBody(attempt, reader, head, rest, sink);
}

async function readBody(
  attempt: Attempt,
  reader: SocketReader,
  { chunked, contentLength }: Http1Head,
  first: Buffer,
  sink: BodySink,
): Promise<void> {
  const chunks = chunked ? new ChunkReader() : undefined;
  let left = contentLength < 0 ? Number.POSITIVE_INFINITY : contentLength;
  for (let bytes: Buffer | undefined = first; bytes; bytes = await reader.some()) {
    for (const piece of chunks?.push(bytes) ?? [bytes.subarray(0, Math.min(left, bytes.length))]) {
      left -= piece.length;
      const paused = piece.length > 0 && sink(piece);
      if (paused) await attempt.race(paused);
    }
    if (left === 0 || chunks?.done) return;
  }
  if (chunked || contentLength >= 0 || (await reader.wasReset())) closedEarly();
}

function closedEarly(): never {
  throw new Failure("connection_closed", "the peer closed the connection before its response was complete");
}

function formatHead(request: HttpRequest): Buffer {
  const { method, authority, path, headers } = request;
  const length = lengthToDeclare(request);
  const upgrades = headers.some(([name]) => name.toLowerCase() === "upgrade");
  const fields: Header[] = [
    ["Host", authority],
    ...headers.filter(([name]) => !MANAGED.test(name)),
    ["Connection", upgrades ? "Upgrade" : "close"],
  ];
  if (length !== undefined) fields.push(["Content-Length", length]);
  try {
    validateHeaderValue("the path", path);
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(method)) throw new Error("its method is not one word");
    for (const [name, value] of fields) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    }
  } catch (error) {
    throw new Failure("invalid_module", `cannot send the request: ${(error as Error).message}`);
  }
  const lines = fields.map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`${method} ${path} HTTP/1.1\r\n${lines.join("")}\r\n`, "latin1");
}
