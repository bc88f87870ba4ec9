/** Enough for an excerpt even of compressed text, with room to see where a secret at its end stops. */
const KEPT_BYTES = 4096;
const NO_BYTES: Buffer = Buffer.alloc(0);

/** The start of what a target sent, as it came. It is unmasked, so it must never leave the engine. */
export class AnswerStart {
  bytes: Buffer = NO_BYTES;

  /** Most answers come in one piece, which is not copied. */
  add(piece: Buffer): void {
    const length = this.bytes.length;
    if (length === 0) this.bytes = piece.length > KEPT_BYTES ? piece.subarray(0, KEPT_BYTES) : piece;
    else if (length < KEPT_BYTES) {
      this.bytes = Buffer.concat([this.bytes, piece], Math.min(KEPT_BYTES, length + piece.length));
    }
  }
}

/** The answer that made a probe fail. */
export interface FailingAnswer {
  readonly bytes: Buffer;
  /** These three are set only for an HTTP response. */
  readonly status?: number;
  readonly contentType?: string;
  readonly contentEncoding?: string;
}
