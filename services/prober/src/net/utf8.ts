import { isUtf8 } from "node:buffer";

/** Added to a byte that is not UTF-8, it gives half a surrogate pair, which valid text never has alone. */
const ESCAPE = 0xdc00;
const SMALLEST_BY_LENGTH = [0, 0, 0x80, 0x800, 0x10000];

/** Text as Go's patterns see it: U+FFFD for each byte that is not UTF-8, where Node has one for a run of them. */
export function decodeText(bytes: Buffer): string {
  return decode(bytes, () => 0xfffd);
}

/** Like `decodeText`, but `encodeLossless` gives the bytes back. */
export function decodeLossless(bytes: Buffer): string {
  return decode(bytes, (byte) => ESCAPE + byte);
}

export function encodeLossless(text: string): Buffer {
  const parts = text.split(/([\udc80-\udcff])/u);
  return Buffer.concat(parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE) : Buffer.from(part))));
}

function decode(bytes: Buffer, standIn: (byte: number) => number): string {
  if (isUtf8(bytes)) return bytes.toString();
  const units = Buffer.allocUnsafe(bytes.length * 2);
  let end = 0;
  for (let at = 0; at < bytes.length; ) {
    const first = bytes[at] as number;
    const length = first < 0xc0 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    const code = first < 0x80 ? first : codePointAt(bytes, at, length);
    at += code === undefined ? 1 : length;
    if (code !== undefined && code > 0xffff) end += units.write(String.fromCodePoint(code), end, "utf16le");
    else end = units.writeUInt16LE(code ?? standIn(first), end);
  }
  return units.toString("utf16le", 0, end);
}

/** Undefined unless a sequence of `length` bytes, two or more, starts at `at`. */
function codePointAt(bytes: Buffer, at: number, length: number): number | undefined {
  let code = (bytes[at] as number) & (0xff >> length);
  for (let next = at + 1; next < at + length; next++) {
    const byte = bytes[next] ?? 0;
    if (byte >> 6 !== 2) return undefined;
    code = (code << 6) | (byte & 0x3f);
  }
  const isScalar = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return length > 1 && isScalar && code >= (SMALLEST_BY_LENGTH[length] as number) ? code : undefined;
}
