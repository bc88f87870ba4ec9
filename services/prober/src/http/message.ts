/** Names and values have one character for each byte. */
export type Header = readonly [name: string, value: string];

/** Far above what servers send, and what Node's default of 16 KiB would refuse. */
export const MAX_HEAD_BYTES = 256 * 1024;
/** A header costs far more memory than a short line has bytes. */
export const MAX_HEADER_LINES = 5000;

/** Firewalls and log filters know probes by this name, so it stays the same. */
export const USER_AGENT = "Blackbox-Exporter/0.28.0";

/** What a method, and the name of a header or a cookie, may be. */
export const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
/** What a header's value may not hold. */
export const CONTROL = /[^\t -~\x80-\xff]/;

export interface HttpRequest {
  readonly method: string;
  readonly secure: boolean;
  /** The Host header. */
  readonly authority: string;
  /** With the query; for a proxy, a whole URL. */
  readonly path: string;
  readonly headers: readonly Header[];
  /** For the proxy that is to forward the request. */
  readonly proxyHeaders?: readonly Header[];
  readonly body?: Buffer;
}

export interface ResponseHead {
  /** Such as `HTTP/1.1` or `HTTP/2.0`. */
  readonly version: string;
  readonly status: number;
  /** Names are in lower case. */
  readonly headers: readonly Header[];
  /** -1 if unknown. */
  readonly contentLength: number;
}

/** Takes a piece of a body, and must copy what it keeps. A promise pauses reading; a throw ends the exchange. */
export type BodySink = (chunk: Buffer) => Promise<unknown> | undefined;

/** Told of the final response. Without a sink, the exchange ends there and the body is not read. */
export type HeadHandler = (head: ResponseHead) => BodySink | undefined;

/** A request's Content-Length, where Go sends one. */
export function lengthToDeclare({ method, body }: HttpRequest): string | undefined {
  return body?.length || /^(?:POST|PUT|PATCH)$/.test(method) ? `${body?.length ?? 0}` : undefined;
}

export function valuesOf(headers: readonly Header[], name: string): string[] {
  const values: string[] = [];
  for (const header of headers) if (header[0] === name) values.push(header[1]);
  return values;
}

export function firstValue(headers: readonly Header[], name: string): string | undefined {
  return headers.find((header) => header[0] === name)?.[1];
}

/** Whether a list with commas holds `token`, which is in lower case. */
export function hasToken(list: string | undefined, token: string): boolean {
  return list?.split(",").some((each) => trimBlanks(each).toLowerCase() === token) ?? false;
}

/** Not `String.trim`, which would also take the byte A0 off the end of a UTF-8 character. */
export function trimBlanks(text: string): string {
  let start = 0;
  let end = text.length;
  while (text[start] === " " || text[start] === "\t") start++;
  while (end > start && (text[end - 1] === " " || text[end - 1] === "\t")) end--;
  return text.slice(start, end);
}
