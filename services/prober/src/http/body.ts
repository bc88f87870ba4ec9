import type { AnswerStart } from "../excerpt/answer.ts";
import type { Attempt } from "../probe/attempt.ts";
import type { SharedResources } from "../probe/driver.ts";
import { Failure, quote } from "../probe/failure.ts";
import { type Decoder, decoderFor } from "./body-decoder.ts";
import { isSlowToMatch } from "./body-matcher.ts";
import { BufferedBody } from "./body-memory.ts";
import type { TargetResponse } from "./transport.ts";

/** At most this much is held for matchers, unless the module has a `body_size_limit`. */
const DEFAULT_BUFFERED_BYTES = 16 * 2 ** 20;
const MAX_BUFFERED_BYTES = 128 * 2 ** 20;
/** Handling a piece costs as much as this many of its bytes. */
const WORK_PER_PIECE = 1024;

export interface BodyOptions {
  /** It is in lower case, and empty for none. */
  readonly compression: string;
  /** Zero means no limit. */
  readonly limitBytes: number;
  /** It is -1 if the length is unknown. */
  readonly contentLength: number;
  /** Whether the body is held for matching, and not only counted. */
  readonly isBuffered: boolean;
  /** It gets the body as it came, before any decoding. */
  readonly start?: AnswerStart;
}

/** Decodes and counts one response body, in bounded memory. */
export class ResponseBody {
  /** It counts the bytes so far, after decoding. */
  length = 0;
  /** It is set when the module's decoder could not even start, in which case blackbox_exporter blames no matcher. */
  undecodable: Failure | undefined;
  readonly buffered: BufferedBody | undefined;
  readonly #attempt: Attempt;
  readonly #options: BodyOptions;
  readonly #limitBytes: number;
  readonly #decoder: Decoder | undefined;

  constructor(attempt: Attempt, shared: Pick<SharedResources, "bodyMemory" | "largeDecoders">, options: BodyOptions) {
    const { compression, limitBytes, contentLength, isBuffered } = options;
    this.#attempt = attempt;
    this.#options = options;
    this.#limitBytes = isBuffered
      ? Math.min(limitBytes || DEFAULT_BUFFERED_BYTES, MAX_BUFFERED_BYTES)
      : limitBytes || Number.POSITIVE_INFINITY;
    if (contentLength >= 0) attempt.pacer.declaredBytes = contentLength;
    if (isBuffered)
      this.buffered = new BufferedBody(attempt, shared.bodyMemory, this.#limitBytes, () => this.#isTrusted());
    if (compression === "" || compression === "identity") return;
    this.#decoder = decoderFor(compression, attempt, shared.largeDecoders, (chunk) => this.#take(chunk));
    if (!this.#decoder) {
      this.undecodable = new Failure("invalid_module", `compression ${quote(compression)} is not supported`);
    }
  }

  /** Reads the body and closes its connection. Resolves with why the body ended early, if it did. */
  async read({ readBody, socket }: TargetResponse): Promise<Failure | undefined> {
    try {
      await readBody((chunk) => this.#receive(chunk)).finally(() => socket.destroy());
      await this.#decoder?.end().catch((failure: Failure) => this.#rethrow(failure));
      this.#attempt.pacer.finishedMs = performance.now();
      return undefined;
    } catch (error) {
      if (error instanceof Failure) return error;
      throw error;
    }
  }

  #receive(chunk: Buffer): Promise<unknown> | undefined {
    const { pacer } = this.#attempt;
    pacer.receivedBytes += chunk.length;
    this.#options.start?.add(chunk);
    if (!this.#decoder) return this.#take(chunk);
    const written = this.#decoder.write(chunk)?.catch((failure: Failure) => this.#rethrow(failure));
    return joinPauses(written, pacer.spend(chunk.length + WORK_PER_PIECE));
  }

  #rethrow(failure: Failure): never {
    if (failure.reason === "body" && this.#options.compression === "gzip" && this.length === 0) {
      this.undecodable = failure;
    }
    throw failure;
  }

  #take(chunk: Buffer): Promise<unknown> | undefined {
    const start = this.length;
    this.length = Math.min(start + chunk.length, this.#limitBytes);
    if (start + chunk.length > this.#limitBytes) {
      const limit =
        this.#limitBytes === this.#options.limitBytes ? "body_size_limit" : "the most that is held for matching";
      throw new Failure("body_too_large", `the body is larger than ${this.#limitBytes} bytes, ${limit}`);
    }
    return joinPauses(this.buffered?.append(chunk), this.#attempt.pacer.spend(chunk.length + WORK_PER_PIECE));
  }

  /** Goes by the target's last probe, or for a new target by the length that it declares. */
  #isTrusted(): boolean {
    const { past, declaredBytes } = this.#attempt.pacer;
    if (past) return past.outcome === "finished" && !isSlowToMatch(past);
    return declaredBytes !== undefined && declaredBytes <= this.#limitBytes;
  }
}

/** Joins two pauses, either of which may be absent. */
function joinPauses(
  one: Promise<unknown> | undefined,
  other: Promise<unknown> | undefined,
): Promise<unknown> | undefined {
  const pause = one && other ? Promise.all([one, other]) : (one ?? other);
  // The exchange does not wait for a pause that comes with the body's last piece.
  pause?.catch(() => {});
  return pause;
}
