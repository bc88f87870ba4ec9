import { TextDecoder } from "node:util";
import { brotliDecompressSync, constants, inflateRawSync, unzipSync } from "node:zlib";
import { withSmallWindow } from "../http/body-decoder.ts";
import type { FailingAnswer } from "./answer.ts";

const MAX_DECODED_BYTES = 64 * 1024;
/** The smallest window that `withSmallWindow` can write. It is larger than what is decoded. */
const BROTLI_WINDOW_BITS = 18;
const READ_BYTES = 4096;
/** Text in the wrong character set has a few such characters. Binary data has many. */
const UNREADABLE = /[^\P{Cc}\s]|\ufffd/gu;
const MAX_UNREADABLE_SHARE = 0.1;
const TERMINAL_CODE = /\p{Cc}\[[\d;]{0,20}[A-Za-z]/gu;

// These flush modes make a stream that is cut short give what it has.
const ZLIB = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_DECODED_BYTES };
const BROTLI = { finishFlush: constants.BROTLI_OPERATION_FLUSH, maxOutputLength: MAX_DECODED_BYTES };

export type AnswerText = { readonly text: string } | { readonly unreadable: "binary" | "encoding" };

/** Reads the start of an answer as one line of text. */
export function textOf({ bytes, contentType = "", contentEncoding = "" }: FailingAnswer): AnswerText {
  const decoded = decompressStart(bytes, contentEncoding.trim().toLowerCase());
  if (!decoded) return { unreadable: "encoding" };
  // With `stream`, a character that the limit has cut in two is left out.
  const text = decoderOf(contentType).decode(decoded.subarray(0, READ_BYTES), { stream: true });
  const plain = text.replace(TERMINAL_CODE, (code) => (code.startsWith("\u001b") ? "" : code));
  const unreadable = plain.match(UNREADABLE)?.length ?? 0;
  const isBinary = unreadable > 3 && unreadable > plain.length * MAX_UNREADABLE_SHARE;
  return isBinary ? { unreadable: "binary" } : { text: toOneLine(plain) };
}

/** Also removes invisible characters, such as those that reverse the direction of text. */
export function toOneLine(text: string): string {
  return text
    .replace(/[^\P{Cc}\s]|\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

function decoderOf(contentType: string): TextDecoder {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(contentType)?.[1]);
  } catch {
    return new TextDecoder();
  }
}

/** zlib gives nothing when its output passes the limit, so a body that expands that much is tried with less of it. */
function decompressStart(bytes: Buffer, encoding: string): Buffer | undefined {
  if (encoding === "" || encoding === "identity") return bytes;
  for (let length = bytes.length; length > 0; length >>= 1) {
    try {
      const decoded = decompress(bytes.subarray(0, length), encoding);
      return decoded?.length ? decoded : undefined;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_BUFFER_TOO_LARGE") break;
    }
  }
  return undefined;
}

function decompress(bytes: Buffer, encoding: string): Buffer | undefined {
  if (encoding === "br") return brotliDecompressSync(withSmallWindow(bytes, BROTLI_WINDOW_BITS), BROTLI);
  if (encoding === "gzip" || encoding === "x-gzip") return unzipSync(bytes, ZLIB);
  if (encoding !== "deflate") return undefined;
  // Servers send deflate both with zlib's header and without it.
  const hasHeader = (bytes.readUInt8() & 0x0f) === 8;
  return hasHeader ? unzipSync(bytes, ZLIB) : inflateRawSync(bytes, ZLIB);
}
