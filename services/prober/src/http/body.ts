import type { Transform } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { createBrotliDecompress, createGunzip, createInflateRaw } from "node:zlib";
import type { Attempt } from "../probe/attempt.ts";
import { Failure, quote } from "../probe/failure.ts";
import type { Slots } from "../probe/slots.ts";
import type { BodySink } from "./message.ts";

/** The most that is held for matchers, unless the module has a `body_size_limit`. */
const DEFAULT_KEPT_BYTES = 16 * 2 ** 20;
const MAX_KEPT_BYTES = 128 * 2 ** 20;
/** Holding more than this takes one of the slots for large bodies. */
const SMALL_BODY_BYTES = 256 * 1024;
/** A fast stream gives other probes a turn after this much work. A piece counts for more than its bytes. */
const [WORK_PER_TURN, WORK_PER_PIECE] = [128 * 1024, 512];

const DECODERS: ReadonlyMap<string, () => Transform> = new Map([
  ["gzip", createGunzip],
  ["br", createBrotliDecompress],
  ["deflate", createInflateRaw],
]);

export interface BodyOptions {
  /** In lower case; empty for none. */
  readonly compression: string;
  /** 0 for none. */
  readonly limitBytes: number;
  /** Given if the body is to be kept, and not only counted. */
  readonly keepWith?: Slots;
}

/** Decodes and counts one response body, in bounded memory. */
export class Body {
  /** Bytes so far, after decoding. */
  length = 0;
  /** Set when the module's decoder could not even start, in which case blackbox_exporter blames no matcher. */
  undecodable: Failure | undefined;
  readonly #attempt: Attempt;
  readonly #options: BodyOptions;
  readonly #limitBytes: number;
  readonly #decoder: Transform | undefined;
  readonly #decoded: Promise<void> | undefined;
  #kept: Buffer | undefined;
  #slot: "none" | "awaited" | "held" = "none";
  #work = 0;
  #received = false;

  constructor(attempt: Attempt, options: BodyOptions) {
    const { compression, limitBytes, keepWith } = options;
    this.#attempt = attempt;
    this.#options = options;
    this.#limitBytes = keepWith
      ? Math.min(limitBytes || DEFAULT_KEPT_BYTES, MAX_KEPT_BYTES)
      : limitBytes || Number.POSITIVE_INFINITY;
    this.#decoder = DECODERS.get(compression)?.();
    if (this.#decoder) {
      attempt.defer(() => this.#decoder?.destroy());
      this.#decoded = this.#drain(this.#decoder);
      this.#decoded.catch(() => {});
    } else if (compression !== "" && compression !== "identity") {
      this.undecodable = new Failure("invalid_module", `compression ${quote(compression)} is not supported`);
    }
  }

  /** Whether reading is held up by other probes' large bodies, and not by the target. */
  get starved(): boolean {
    return this.#slot === "awaited";
  }

  /** On memory of its own, which can be handed to another thread. */
  get bytes(): Buffer {
    return this.#kept?.subarray(0, this.length) ?? Buffer.allocUnsafeSlow(0);
  }

  readonly sink: BodySink = (chunk) => {
    const decoder = this.#decoder;
    if (!decoder) return this.#take(chunk);
    this.#received ||= chunk.length > 0;
    // Whatever follows the end of the compressed stream is ignored.
    if (decoder.readableEnded) return setImmediate();
    return new Promise((resolve, reject) => {
      const settle = (): unknown => this.#decoded?.then(resolve, reject);
      if (decoder.destroyed) return settle();
      decoder.once("close", settle).write(Buffer.from(chunk), (error) => {
        if (error) return;
        decoder.off("close", settle);
        resolve(undefined);
      });
    });
  };

  /** Waits for the decoder, once the last piece has been given to `sink`. */
  async finish(): Promise<void> {
    // Of Go's decoders, only Brotli's takes no bytes at all for an empty body.
    if (!this.#decoded || (this.#options.compression === "br" && !this.#received)) return;
    this.#decoder?.end();
    await this.#attempt.race(this.#decoded);
  }

  async #drain(decoder: Transform): Promise<void> {
    const { compression } = this.#options;
    try {
      for await (const chunk of decoder) await this.#take(chunk);
    } catch (error) {
      if (error instanceof Failure) throw error;
      const failure = new Failure("body", `the body is not valid ${compression}: ${(error as Error).message}`);
      if (compression === "gzip" && this.length === 0) this.undecodable = failure;
      throw failure;
    }
  }

  #take(chunk: Buffer): Promise<unknown> | undefined {
    const { keepWith, limitBytes } = this.#options;
    const start = this.length;
    this.length = Math.min(start + chunk.length, this.#limitBytes);
    if (start + chunk.length > this.#limitBytes) {
      const limit = this.#limitBytes === limitBytes ? "body_size_limit" : "the most that is held for matching";
      throw new Failure("body_too_large", `the body is larger than ${this.#limitBytes} bytes, ${limit}`);
    }
    if (keepWith) this.#keep(chunk, start);
    if (keepWith && this.length > SMALL_BODY_BYTES && this.#slot === "none") {
      this.#slot = "awaited";
      return keepWith.take(this.#attempt).then(() => {
        this.#slot = "held";
      });
    }
    this.#work += chunk.length + WORK_PER_PIECE;
    if (this.#work < WORK_PER_TURN) return undefined;
    this.#work = 0;
    return setImmediate();
  }

  #keep(chunk: Buffer, start: number): void {
    if (!this.#kept || this.#kept.length < this.length) {
      // The kernel backs only the pages that get written, so a large body gets all its room at once and is not copied.
      const grown = Buffer.allocUnsafeSlow(this.#slot === "held" ? this.#limitBytes : this.length * 2);
      this.#kept?.copy(grown, 0, 0, start);
      this.#kept = grown;
    }
    chunk.copy(this.#kept, start);
  }
}
