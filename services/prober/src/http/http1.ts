import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { Client } from "undici";
import type { Attempt } from "../probe/attempt.ts";
import { type Failure, failureOf } from "../probe/failure.ts";
import { ChunkReader } from "./chunks.ts";
import { closedEarly, HeadReader } from "./head.ts";
import type { BodySink, HeadHandler, HttpRequest } from "./message.ts";
import { checkRequest, closingHeaders, formatHead } from "./request-head.ts";

/** undici needs an origin, though the socket and the Host header are given. */
const ORIGIN = new URL("http://target.invalid");
/** What a chunk and its framing cost, in bytes of a plain body. */
const WORK_PER_CHUNK = 1024;
const WORK_PER_FRAMING_BYTE = 4;

/**
 * One request on a connected socket. undici sends it and delivers the body. Its parser refuses many heads and chunks
 * that Go accepts, so it is shown a strict head, and a chunked body as one that runs until the connection closes.
 */
export function exchangeHttp1(
  attempt: Attempt,
  socket: Socket,
  request: HttpRequest,
  onHead: HeadHandler,
): Promise<void> {
  return attempt.wait((resolve, reject) => {
    checkRequest(request);
    const reader = new HeadReader(request.method);
    const fail = (error: unknown): void => reject(classify(error));
    let sink: BodySink | undefined;
    let chunks: ChunkReader | undefined;
    let untilClose = false;
    let resume = (): void => {};
    const finish = (): void => {
      skipStackTraces();
      resolve();
      socket.destroy();
    };

    // This runs before undici's own listener, which so sees nothing until the head has been put back in strict form.
    const readHead = (): void => {
      try {
        const chunk: Buffer | null = socket.read();
        const found = chunk && reader.push(chunk);
        if (!found) return;
        const { head, rest } = found;
        socket.off("readable", readHead);
        sink = onHead(head);
        const { contentLength } = head;
        if (!sink || contentLength === 0 || request.method === "HEAD") {
          finish();
        } else if (contentLength > 0 && contentLength <= rest.length) {
          // Most bodies arrive whole with their head, and need no second parser.
          sink(rest.subarray(0, contentLength))?.catch(fail);
          finish();
        } else {
          chunks = head.chunked ? new ChunkReader() : undefined;
          untilClose = contentLength < 0;
          socket.unshift(Buffer.concat([framingOf(contentLength), rest]));
        }
      } catch (error) {
        fail(error);
        socket.destroy();
      }
    };
    socket.on("readable", readHead).on("close", skipStackTraces);
    socket.allowHalfOpen = true;

    replaceFirstWrite(
      socket,
      formatHead(request, [...closingHeaders(request.headers), ...(request.proxyHeaders ?? [])]),
    );

    let unused: Socket | undefined = socket;
    const client = new Client(ORIGIN, {
      headersTimeout: 0,
      bodyTimeout: 0,
      connect(_, callback) {
        const connected = unused;
        unused = undefined;
        // undici loses a request whose connector answers before it has returned.
        queueMicrotask(() => {
          if (connected && !connected.destroyed) callback(null, connected);
          else callback(Object.assign(new Error("closed"), { code: "ECONNRESET" }), null);
        });
      },
    });
    const options = { method: "POST", path: "/", body: request.body, reset: true };
    client.dispatch(options, {
      onConnect() {},
      onUpgrade() {},
      onHeaders(_status, _headers, resumeBody) {
        resume = resumeBody;
        return true;
      },
      onData(chunk) {
        try {
          const paused = chunks && sink ? takeChunks(attempt, chunks, chunk, sink) : sink?.(chunk);
          if (chunks?.done) finish();
          paused?.then(() => chunks?.done || resume(), fail);
          return !paused;
        } catch (error) {
          fail(error);
          return false;
        }
      },
      onComplete() {
        if (chunks) reject(closedEarly());
        else if (untilClose) checkForReset(socket, (wasReset) => (wasReset ? reject(closedEarly()) : finish()));
        else finish();
      },
      onError: fail,
    });
  });
}

/** Gives the sink what one read holds of the body, as one piece, however small its chunks are. */
function takeChunks(attempt: Attempt, chunks: ChunkReader, bytes: Buffer, sink: BodySink): ReturnType<BodySink> {
  const pieces: Buffer[] = [];
  const pauses: (Promise<unknown> | undefined)[] = [];
  try {
    for (const piece of chunks.push(bytes)) pieces.push(piece);
  } finally {
    // The pieces before a broken chunk still count.
    const body = pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
    pauses.push(sink(body));
    const framingWork = pieces.length * WORK_PER_CHUNK + (bytes.length - body.length) * WORK_PER_FRAMING_BYTE;
    if (!chunks.done) pauses.push(attempt.share.spend(framingWork));
  }
  return pauses.some(Boolean) ? Promise.all(pauses) : undefined;
}

/** undici compiles its parser on first use, which would add tens of milliseconds to a probe. */
export async function warmUpHttp1(): Promise<void> {
  const peer = new Duplex({
    read() {},
    write(_chunk, _encoding, done) {
      this.push(Buffer.concat([framingOf(1), Buffer.from(".")]));
      done();
    },
  });
  const client = new Client(ORIGIN, { connect: (_, callback) => queueMicrotask(() => callback(null, peer as Socket)) });
  await (await client.request({ method: "GET", path: "/" })).body.dump();
  await client.destroy();
}

/** undici marks the end of each connection with an Error that nobody sees, and its stack is a quarter of a probe's cost. */
function skipStackTraces(): void {
  const { stackTraceLimit } = Error;
  if (stackTraceLimit === 0) return;
  Error.stackTraceLimit = 0;
  process.nextTick(() => {
    Error.stackTraceLimit = stackTraceLimit;
  });
}

/** undici would write some names in lower case and in an order of its own, so its head is replaced on the way out. */
function replaceFirstWrite(socket: Socket, head: string): void {
  const { write } = socket;
  socket.write = () => {
    socket.write = write;
    return socket.write(head, "latin1");
  };
}

function framingOf(contentLength: number): Buffer {
  const length = contentLength < 0 ? "" : `content-length: ${contentLength}\r\n`;
  return Buffer.from(`HTTP/1.1 200 OK\r\nconnection: close\r\n${length}\r\n`);
}

/**
 * undici takes a TCP reset for the end of a body, and Node reports one that arrives with the last bytes as an orderly
 * end, but the kernel still tells the next write. Over TLS, a reset may rightly follow the closing alert.
 */
function checkForReset(socket: Socket, done: (wasReset: boolean) => void): void {
  if (socket.errored || "encrypted" in socket) done(socket.errored !== null);
  else socket.write("", (error) => done((error as NodeJS.ErrnoException | null)?.code === "ECONNRESET"));
}

function classify(error: unknown): Failure {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === "UND_ERR_SOCKET" || code === "UND_ERR_RES_CONTENT_LENGTH_MISMATCH" || message?.includes("Invalid EOF")) {
    return closedEarly();
  }
  return failureOf(error, "the request failed", code?.startsWith("ERR_SSL_") ? "tls_handshake" : "protocol_error");
}
