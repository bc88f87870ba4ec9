import { Failure, quote } from "../probe/failure.ts";
import { firstValue, type Header, MAX_HEAD_BYTES, type ResponseHead, valuesOf } from "./message.ts";

const STATUS_LINE = /^(HTTP\/\d\.\d) +(\d{3})(?: |$)/;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~ -]+$/;
const CONTROL = /[^\t -~\x80-\xff]/;

export interface Http1Head extends ResponseHead {
  readonly chunked: boolean;
}

export const malformed = (why: string): Failure => new Failure("protocol_error", `malformed HTTP response: ${why}`);

/**
 * Finds the head of an HTTP/1 response, as leniently as Go: bare LFs, folded lines, repeated lengths and unasked-for
 * 100s are common on appliances, and Node's parser refuses most of them.
 */
export class HeadReader {
  readonly #method: string;
  #lines: string[] = [];
  #partial = "";
  #total = 0;

  constructor(method: string) {
    this.#method = method;
  }

  /** Returns the final head and the bytes after it, once it is whole. Throws a Failure. */
  push(chunk: Buffer): { head: Http1Head; rest: Buffer } | undefined {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(10, start);
      const end = newline < 0 ? chunk.length : newline + 1;
      this.#total += end - start;
      if (this.#total > MAX_HEAD_BYTES) throw malformed(`its headers pass the limit of ${MAX_HEAD_BYTES / 1024} KiB`);
      this.#partial += chunk.toString("latin1", start, end);
      start = end;
      if (newline < 0) break;
      const line = this.#partial.slice(0, this.#partial.endsWith("\r\n") ? -2 : -1);
      this.#partial = "";
      if (this.#lines.length === 0 && !STATUS_LINE.test(line)) throw malformed(`it starts with ${quote(line)}`);
      if (line !== "") {
        this.#lines.push(line);
        continue;
      }
      const head = parseHead(this.#lines, this.#method);
      this.#lines = [];
      if (head.status < 100 || head.status > 199 || head.status === 101) return { head, rest: chunk.subarray(end) };
    }
    return undefined;
  }
}

function parseHead([statusLine = "", ...lines]: readonly string[], method: string): Http1Head {
  const [, version = "", code] = STATUS_LINE.exec(statusLine) ?? [];
  const status = Number(code);
  const headers: [string, string][] = [];
  for (const line of lines) {
    const previous = headers.at(-1);
    if (CONTROL.test(line)) throw malformed(`a header line is ${quote(line)}`);
    if (previous && (line[0] === " " || line[0] === "\t")) {
      previous[1] += ` ${trim(line, 0)}`;
      continue;
    }
    const name = line.slice(0, Math.max(0, line.indexOf(":")));
    if (!HEADER_NAME.test(name) || name[0] === " ") throw malformed(`a header line is ${quote(line)}`);
    headers.push([name.toLowerCase(), trim(line, name.length + 1)]);
  }
  const chunked = version !== "HTTP/1.0" && isChunked(headers);
  const declared = declaredLength(headers);
  const bodiless = (status >= 100 && status < 200) || status === 204 || status === 304;
  const contentLength = method === "HEAD" ? declared : bodiless ? 0 : chunked ? -1 : declared;
  return { version, status, headers: asGoShows(headers, version, chunked), contentLength, chunked };
}

/** Header matchers were written against Go, which takes out the headers that it has acted on, and adds one. */
function asGoShows(headers: readonly Header[], version: string, chunked: boolean): Header[] {
  const closes =
    version > "HTTP/1.0" && valuesOf(headers, "connection").some((value) => /(?:^|,)\s*close\s*(?:,|$)/i.test(value));
  const isHidden = (name: string): boolean =>
    name === "transfer-encoding" ||
    (closes && name === "connection") ||
    (chunked && (name === "content-length" || name === "trailer"));
  const shown = headers.filter(([name]) => !isHidden(name));
  if (firstValue(headers, "pragma") === "no-cache" && firstValue(headers, "cache-control") === undefined)
    shown.push(["cache-control", "no-cache"]);
  return shown;
}

/** Not `String.trim`, which would also take the byte A0 off the end of a UTF-8 character. */
function trim(line: string, from: number): string {
  let [start, end] = [from, line.length];
  while (line[start] === " " || line[start] === "\t") start++;
  while (end > start && (line[end - 1] === " " || line[end - 1] === "\t")) end--;
  return line.slice(start, end);
}

function isChunked(headers: readonly Header[]): boolean {
  const encodings = valuesOf(headers, "transfer-encoding");
  if (encodings.length === 0) return false;
  if (encodings.join().toLowerCase() === "chunked") return true;
  throw malformed(`its Transfer-Encoding is ${quote(encodings.join())}`);
}

function declaredLength(headers: readonly Header[]): number {
  const lengths = valuesOf(headers, "content-length");
  const [first] = lengths;
  if (first === undefined) return -1;
  if (/^\d{1,18}$/.test(first) && lengths.every((length) => length === first)) return Number(first);
  throw malformed(`its Content-Length is ${quote(lengths.join())}`);
}
