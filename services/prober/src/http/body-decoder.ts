import type { Transform } from "node:stream";
import { brotliDecompressSync, createBrotliDecompress, createGunzip, createInflateRaw } from "node:zlib";
import type { Attempt } from "../probe/attempt.ts";
import { Failure } from "../probe/failure.ts";
import type { Semaphore } from "../probe/semaphore.ts";
import type { BodySink } from "./message.ts";

/** Each piece of output is a trip through the thread pool, which costs more than decoding Node's default of 16 KiB. */
const STREAM_OPTIONS = { chunkSize: 64 * 1024 };
/** These use less memory, for bodies not known to be large. After a start, that is every body, and all come at once. */
const FRUGAL_STREAM_OPTIONS = { chunkSize: 16 * 1024, readableHighWaterMark: 1 };
/** A Brotli body up to this size on the wire is collected first, so that no window is held while the target drips. */
const SHORT_BROTLI_BYTES = 128 * 1024;
/** A gzip or deflate body that passed this in its last probe is large. If it did not finish then, it may be a bomb. */
const LARGE_BODY_WORK = 256 * 1024;
const SMALL_WINDOW_BITS = 20;
/** A Brotli window is 16 bytes short of its power of two (RFC 7932, section 9.1). */
const SMALL_WINDOW_BYTES = 2 ** SMALL_WINDOW_BITS - 16;
/** The work that is lost when a body turns out not to fit in the small window. */
const WORK_OF_SMALL_WINDOW = 4 * SMALL_WINDOW_BYTES;

/** Takes a compressed body, and passes on what it decodes. Either method may reject with a Failure. */
export interface Decoder {
  write: BodySink;
  /** Resolves when all has been passed on. */
  end(): Promise<void>;
}

/** Returns undefined if the encoding is unknown. `largeDecoders` limits how many costly ones there are at once. */
export function decoderFor(
  encoding: string,
  attempt: Attempt,
  largeDecoders: Semaphore,
  output: BodySink,
): Decoder | undefined {
  if (encoding === "br") {
    const start = (): Decoder => new StreamDecoder(attempt, encoding, createBrotliDecompress(STREAM_OPTIONS), output);
    return new BrotliDecoder(attempt, queuedDecoder(attempt, largeDecoders, start), output);
  }
  if (encoding !== "gzip" && encoding !== "deflate") return undefined;
  const create = encoding === "gzip" ? createGunzip : createInflateRaw;
  const { past } = attempt.pacer;
  const wasLarge = past !== undefined && past.work > LARGE_BODY_WORK;
  const options = wasLarge ? STREAM_OPTIONS : FRUGAL_STREAM_OPTIONS;
  const start = (): Decoder => new StreamDecoder(attempt, encoding, create(options), output);
  const isLikelyBomb = wasLarge && past.outcome !== "finished";
  return isLikelyBomb ? queuedDecoder(attempt, largeDecoders, start) : start();
}

/** Makes a decoder that queues for the semaphore on first use, and calls `start` only once it has been let in. */
function queuedDecoder(attempt: Attempt, largeDecoders: Semaphore, start: () => Decoder): Decoder {
  let started: Promise<Decoder> | undefined;
  const admitted = (): Promise<Decoder> => {
    started ??= largeDecoders.take(attempt).then(start);
    return started;
  };
  return {
    write: (chunk) => admitted().then((decoder) => decoder.write(chunk)),
    async end() {
      await (await admitted()).end();
      largeDecoders.release(attempt);
    },
  };
}

class StreamDecoder implements Decoder {
  readonly #attempt: Attempt;
  readonly #stream: Transform;
  readonly #decoded: Promise<void>;
  /** Settles the writes that the stream will not answer, because it has failed or ended. */
  readonly #writes = new Set<(outcome: Promise<void>) => void>();

  constructor(attempt: Attempt, encoding: string, stream: Transform, output: BodySink) {
    this.#attempt = attempt;
    this.#stream = stream;
    attempt.defer(() => stream.destroy());
    this.#decoded = drain(stream, encoding, output);
    const settleWrites = (): void => {
      for (const settle of this.#writes) settle(this.#decoded);
    };
    this.#decoded.then(settleWrites, settleWrites);
  }

  write(chunk: Buffer): Promise<void> {
    // Whatever follows the end of the compressed stream is ignored.
    if (this.#stream.readableEnded || this.#stream.destroyed) return this.#decoded;
    return new Promise((resolve) => {
      this.#writes.add(resolve);
      this.#stream.write(chunk, (error) => {
        if (error) return;
        this.#writes.delete(resolve);
        resolve();
      });
    });
  }

  end(): Promise<void> {
    this.#stream.end();
    return this.#attempt.race(this.#decoded);
  }
}

async function drain(stream: Transform, encoding: string, output: BodySink): Promise<void> {
  try {
    for await (const chunk of stream) await output(chunk);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure("body", `the body is not valid ${encoding}: ${(error as Error).message}`);
  }
}

/**
 * A few bytes of Brotli can ask for a window of 16 MiB, and the decoder fills it before it gives anything back. So a
 * short body is collected and tried with a small window, and only the others go to the `large` decoder.
 */
class BrotliDecoder implements Decoder {
  readonly #attempt: Attempt;
  readonly #large: Decoder;
  readonly #output: BodySink;
  #buffer = Buffer.alloc(0);
  #collectedBytes = 0;

  constructor(attempt: Attempt, large: Decoder, output: BodySink) {
    this.#attempt = attempt;
    this.#large = large;
    this.#output = output;
  }

  write(chunk: Buffer): Promise<unknown> | undefined {
    if (this.#isLong) return this.#large.write(chunk);
    const bytes = this.#collectedBytes + chunk.length;
    if (bytes > this.#buffer.length)
      this.#buffer = Buffer.concat([this.#buffer], Math.max(bytes, this.#buffer.length * 2));
    this.#collectedBytes += chunk.copy(this.#buffer, this.#collectedBytes);
    return this.#isLong ? this.#large.write(this.#collected) : undefined;
  }

  async end(): Promise<void> {
    // Of Go's decoders, only Brotli's takes no bytes at all for an empty body.
    if (this.#collectedBytes === 0) return;
    if (!this.#isLong) {
      if (await this.#tryAsSmall()) return;
      await this.#attempt.race(Promise.resolve(this.#large.write(this.#collected)));
    }
    await this.#large.end();
  }

  get #collected(): Buffer {
    return this.#buffer.subarray(0, this.#collectedBytes);
  }

  get #isLong(): boolean {
    return this.#collectedBytes > SHORT_BROTLI_BYTES;
  }

  /** Resolves with whether the body was small, and has been passed on. */
  async #tryAsSmall(): Promise<boolean> {
    const { pacer } = this.#attempt;
    if ((pacer.past?.work ?? 0) >= WORK_OF_SMALL_WINDOW) return false;
    await pacer.awaitTurn();
    const small = decodeSmall(this.#collected);
    await (small ? this.#output(small) : pacer.spend(WORK_OF_SMALL_WINDOW));
    return small !== undefined;
  }
}

/**
 * Decodes a whole stream with a small window, which changes nothing as long as the output fits in it. Returns
 * undefined if it does not fit, or if the stream is broken.
 */
function decodeSmall(stream: Buffer): Buffer | undefined {
  try {
    return brotliDecompressSync(withSmallWindow(stream, SMALL_WINDOW_BITS), { maxOutputLength: SMALL_WINDOW_BYTES });
  } catch {
    return undefined;
  }
}

/** A copy of a Brotli stream that asks for a window of at most `maxBits`, which is 18 or more. */
export function withSmallWindow(stream: Buffer, maxBits: number): Buffer {
  const narrowed = Buffer.from(stream);
  const first = narrowed.readUInt8();
  // A window of 18 to 24 bits is written as a set bit, and then its excess over 17 in three more.
  const windowBits = first & 1 ? 17 + ((first >> 1) & 7) : 16;
  if (windowBits > maxBits) narrowed[0] = (first & 0xf1) | ((maxBits - 17) << 1);
  return narrowed;
}
