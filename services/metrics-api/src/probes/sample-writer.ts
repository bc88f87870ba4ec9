import { formatValue } from "@picket/exposition";
import type { Line } from "./layout.ts";

const CHUNK_BYTES = 128 * 1024;
/** No number is longer, with its line's end. */
const VALUE_BYTES = 32;
const NEWLINE = 10;

/** Writes samples as bytes. Joining their parts as text and encoding that takes twice as long. */
export class SampleWriter {
  readonly #shared = new Map<Line, readonly [prefix: Buffer, suffix: Buffer]>();
  #chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  #length = 0;

  get isFull(): boolean {
    return this.#length >= CHUNK_BYTES - 4096;
  }

  /** A line with no `labels` is one target's own, and is not worth remembering. */
  write(line: Line, labels: Buffer, value: number): void {
    const [prefix, suffix] = this.#shared.get(line) ?? this.#encode(line, labels.length > 0);
    const size = prefix.length + labels.length + suffix.length + VALUE_BYTES;
    if (this.#length + size > this.#chunk.length) this.#chunk = Buffer.concat([this.#chunk], 2 * (this.#length + size));
    const chunk = this.#chunk;
    let at = this.#length;
    chunk.set(prefix, at);
    at += prefix.length;
    chunk.set(labels, at);
    at += labels.length;
    chunk.set(suffix, at);
    at += suffix.length;
    const digits = formatValue(value);
    for (let index = 0; index < digits.length; index++) chunk[at++] = digits.charCodeAt(index);
    chunk[at++] = NEWLINE;
    this.#length = at;
  }

  /** What has been written since the last call. */
  take(): Buffer {
    const written = this.#chunk.subarray(0, this.#length);
    this.#chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    this.#length = 0;
    return written;
  }

  #encode(line: Line, isShared: boolean): readonly [Buffer, Buffer] {
    const parts = [Buffer.from(line.prefix), Buffer.from(line.suffix)] as const;
    if (isShared) this.#shared.set(line, parts);
    return parts;
  }
}
