import { type ClientHttp2Stream, connect, type IncomingHttpHeaders, type OutgoingHttpHeaders } from "node:http2";
import type { Socket } from "node:net";
import type { Attempt } from "../probe/attempt.ts";
import { Failure, failureOf } from "../probe/failure.ts";
import {
  type BodySink,
  type Header,
  type HeadHandler,
  type HttpRequest,
  lengthToDeclare,
  MAX_HEAD_BYTES,
  type ResponseHead,
} from "./message.ts";

/** HTTP/2 forbids these, or they follow from the body. */
const LEFT_OUT = /^(?:connection|proxy-connection|keep-alive|upgrade|content-length|transfer-encoding)$/;
const WINDOW_BYTES = 2 ** 20;
const CLOSED_EARLY = "the HTTP/2 stream was closed before its response was complete";
/** Keeps a header whose value starts or ends with a space. Node 20 lacks the option, and drops such a header. */
const LENIENT = { strictFieldWhitespaceValidation: false };

/** One request on a connected socket; resolves with the trailers. */
export function exchangeHttp2(
  attempt: Attempt,
  socket: Socket,
  request: HttpRequest,
  onHead: HeadHandler,
): Promise<Header[]> {
  return attempt.wait((resolve, reject) => {
    const fail = (error: unknown): void => reject(classify(error));
    const closedEarly = (): void => fail(new Failure("connection_closed", CLOSED_EARLY));
    if (socket.destroyed) return closedEarly();
    const session = connect("http://target.invalid", {
      ...LENIENT,
      createConnection: () => socket,
      maxHeaderListPairs: 2000,
      settings: { enablePush: false, initialWindowSize: WINDOW_BYTES, maxHeaderListSize: MAX_HEAD_BYTES },
    });
    attempt.defer(() => session.destroy());
    session.on("error", fail).once("connect", () => session.destroyed || session.setLocalWindowSize(WINDOW_BYTES));

    let sink: BodySink | undefined;
    let trailers: Header[] = [];
    const guarded =
      <T extends unknown[]>(step: (...args: T) => void) =>
      (...args: T): void => {
        try {
          step(...args);
        } catch (error) {
          fail(error);
        }
      };
    guarded(() => {
      const stream = session.request(headersOf(request), { endStream: !request.body });
      const isComplete = watchForEndStream(stream);
      const onResponse = (fields: IncomingHttpHeaders, flags: number, raw?: string[]): void => {
        sink = onHead(headOf(fields, raw, request.method !== "HEAD" && (flags & 1) === 1));
        if (!sink) resolve([]);
      };
      const onData = (chunk: Buffer): void => {
        const paused = sink?.(chunk);
        paused?.then(() => stream.resume(), fail);
        if (paused) stream.pause();
      };
      stream.on("response", guarded(onResponse)).on("data", guarded(onData)).on("error", fail).on("close", closedEarly);
      stream.on("trailers", (fields) => {
        trailers = pairsOf(fields);
      });
      stream.on("end", () => (sink && isComplete() ? resolve(trailers) : setImmediate(closedEarly)));
      if (request.body) stream.end(request.body);
    })();
  });
}

/**
 * For a failure before the response's head. nghttp2 refuses some headers that Go lets pass, and does not say which.
 * On Node 24 it reports nothing at all, and only tells the server to go away.
 */
export function withHttp2Advice(failure: Failure): Failure {
  if (failure.detail !== CLOSED_EARLY && !failure.detail.includes("NGHTTP2_PROTOCOL_ERROR")) return failure;
  const advice =
    "if the server sends a header that HTTP/2 forbids, such as Connection or Upgrade, set enable_http2: false";
  return new Failure(failure.reason, `${failure.detail}; ${advice}`);
}

/**
 * A stream that is reset, even with the code NO_ERROR, or whose connection is lost, also emits "end". Only END_STREAM
 * ends its data while it is still open, and by the time of the event it is closed either way.
 */
function watchForEndStream(stream: ClientHttp2Stream): () => boolean {
  const push = stream.push.bind(stream);
  let seen = false;
  stream.push = (chunk, encoding) => {
    seen ||= chunk === null && !stream.closed;
    return push(chunk, encoding);
  };
  return () => seen;
}

function headersOf(request: HttpRequest): OutgoingHttpHeaders {
  const { method, secure, authority, path, headers } = request;
  const fields: Record<string, string[]> = Object.create(null);
  for (const [written, value] of headers) {
    const name = written.toLowerCase();
    if (!LEFT_OUT.test(name)) fields[name] = [...(fields[name] ?? []), value];
  }
  const length = lengthToDeclare(request);
  if (length !== undefined) fields["content-length"] = [length];
  return { ":method": method, ":scheme": secure ? "https" : "http", ":authority": authority, ":path": path, ...fields };
}

/** `raw` keeps repeated headers apart, which `fields` joins. */
function headOf(fields: IncomingHttpHeaders, raw: readonly string[] | undefined, empty: boolean): ResponseHead {
  const headers =
    raw?.flatMap((name, index): Header[] => (index % 2 ? [] : [[name, raw[index + 1] ?? ""]])) ?? pairsOf(fields);
  const contentLength = Number(fields["content-length"] ?? (empty ? 0 : -1));
  return { version: "HTTP/2.0", status: Number(fields[":status"]), headers, contentLength };
}

function pairsOf(fields: IncomingHttpHeaders): Header[] {
  return Object.entries(fields).flatMap(([name, value]) => [value].flat().map((each): Header => [name, `${each}`]));
}

function classify(error: unknown): Failure {
  const { code, message } = error as NodeJS.ErrnoException;
  if (error instanceof TypeError) return new Failure("invalid_module", `cannot send the request: ${message}`);
  return failureOf(
    error,
    "the HTTP/2 request failed",
    code?.startsWith("ERR_SSL_") ? "tls_handshake" : "protocol_error",
  );
}
