import { constants, crc32, deflateRawSync, inflateRawSync } from "node:zlib";

/** RFC 1952: deflate, no flags, no time, fastest level, unknown system. */
const HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 4, 255]);
const LAST_BLOCK = deflateRawSync("");

/** A new Buffer for each piece would make every large scrape set off a full garbage collection. */
const scratch = Buffer.allocUnsafeSlow(512 * 1024);
/** CRC-32's polynomial, with the constant term in the highest bit. */
const POLYNOMIAL = 0xedb88320;

/** A text that many scrapes repeat. It is kept only deflated, in a twentieth of the memory, and sent as it is. */
export class PackedText {
  readonly deflated: Buffer;
  readonly byteLength: number;
  readonly #checksum: number;
  /** Appending n bytes multiplies the checksum of what came before by x to the power of 8n. */
  readonly #factor: number;

  constructor(text: string) {
    const bytes = encode(text);
    // zlib's result is a part of a larger Buffer.
    this.deflated = Buffer.from(new Uint8Array(deflate(bytes)).buffer);
    this.byteLength = bytes.length;
    this.#checksum = crc32(bytes);
    this.#factor = powerOfX(8 * bytes.length);
  }

  /** The CRC-32 of some bytes followed by this text, given theirs. */
  checksumAfter(checksum: number): number {
    return (multiply(checksum, this.#factor) ^ this.#checksum) >>> 0;
  }

  toString(): string {
    return inflateRawSync(this.deflated, { finishFlush: constants.Z_SYNC_FLUSH }).toString();
  }
}

/** One gzip stream whose pieces are deflated separately, so that a PackedText is not deflated again. */
export async function* gzipPieces(pieces: AsyncIterable<string | Buffer | PackedText>): AsyncGenerator<Buffer> {
  yield HEADER;
  let checksum = 0;
  let length = 0;
  for await (const piece of pieces) {
    if (piece instanceof PackedText) {
      checksum = piece.checksumAfter(checksum);
      length += piece.byteLength;
      yield piece.deflated;
    } else if (piece.length > 0) {
      const bytes = typeof piece === "string" ? encode(piece) : piece;
      checksum = crc32(bytes, checksum);
      length += bytes.length;
      yield deflate(bytes);
    }
  }
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(checksum);
  trailer.writeUInt32LE(length % 2 ** 32, 4);
  yield Buffer.concat([LAST_BLOCK, trailer]);
}

/** The result is valid only until the next call. */
function encode(text: string): Buffer {
  return 3 * text.length > scratch.length ? Buffer.from(text) : scratch.subarray(0, scratch.write(text));
}

/** Level 1 takes half the CPU of the default, for a body at most a tenth larger. The flush ends on a whole byte. */
function deflate(bytes: Buffer): Buffer {
  return deflateRawSync(bytes, { level: 1, finishFlush: constants.Z_SYNC_FLUSH });
}

/** The product of two polynomials over bits, modulo POLYNOMIAL. */
function multiply(a: number, b: number): number {
  let product = 0;
  let term = b;
  for (let bit = 31; bit >= 0; bit--) {
    if ((a >>> bit) & 1) product ^= term;
    term = term & 1 ? (term >>> 1) ^ POLYNOMIAL : term >>> 1;
  }
  return product;
}

function powerOfX(exponent: number): number {
  if (exponent < 32) return 2 ** (31 - exponent);
  const half = Math.floor(exponent / 2);
  const root = powerOfX(half);
  return multiply(multiply(root, root), powerOfX(exponent % 2));
}
