import type { Socket } from "node:net";
import type { Attempt } from "../probe/attempt.ts";
import { Failure, type FailureReason, failureOf } from "../probe/failure.ts";

const MAX_LINE_BYTES = 64 * 1024;
const LF = 10;
const CR = 13;

interface FailureWording {
  /** Makes the failure for a stream that ends before the bytes that were asked for. */
  readonly onEnd?: (received: number, count: number) => Failure;
  /** Starts the sentence that reports a socket's error. */
  readonly errorPrefix?: string;
  /** The reason for an error of TLS, such as an alert from the peer. */
  readonly tlsReason?: FailureReason;
}

/** Reads lines and counted bytes from a socket, no faster than they are asked for. */
export class SocketReader {
  readonly #attempt: Attempt;
  readonly #socket: Socket;
  readonly #wording: Required<FailureWording>;
  #buffer: Buffer = Buffer.alloc(0);
  #error: Error | undefined;

  constructor(attempt: Attempt, socket: Socket, wording: FailureWording = {}) {
    this.#attempt = attempt;
    this.#socket = socket;
    this.#wording = { onEnd: endedEarly, errorPrefix: "cannot read", tlsReason: "tls_handshake", ...wording };
    // A TLS alert is emitted, but does not become the socket's `errored`.
    socket.on("error", (error) => {
      this.#error ??= error;
    });
  }

  /** What has arrived and has not been asked for, such as a line with no end. */
  get unread(): Buffer {
    return this.#buffer;
  }

  /** Reads a line without its LF or CR LF. The last line needs neither, and after it comes undefined. */
  async line(): Promise<Buffer | undefined> {
    let end = this.#buffer.indexOf(LF);
    while (end < 0 && this.#buffer.length < MAX_LINE_BYTES) {
      const searched = this.#buffer.length;
      if (await this.#fill()) end = this.#buffer.indexOf(LF, searched);
      else if (searched === 0) return undefined;
      else end = searched;
    }
    if (end < 0 || end >= MAX_LINE_BYTES)
      throw new Failure("protocol_error", "the peer sent a line longer than 64 KiB");
    const line = this.#take(end + 1);
    return line.subarray(0, line[end - 1] === CR ? end - 1 : end);
  }

  /** Reads exactly `count` bytes. */
  async bytes(count: number): Promise<Buffer> {
    while (this.#buffer.length < count) {
      if (!(await this.#fill())) throw this.#wording.onEnd(this.#buffer.length, count);
    }
    return this.#take(count);
  }

  /** Reads what has arrived, which is at least one byte and at most `limit`. */
  async some(limit = Number.POSITIVE_INFINITY): Promise<Buffer> {
    if (this.#buffer.length === 0 && !(await this.#fill())) throw this.#wording.onEnd(0, 1);
    return this.#take(limit);
  }

  /** Waits until there is a byte to read, and resolves with false if the stream ends first. */
  async hasMore(): Promise<boolean> {
    return this.#buffer.length > 0 || this.#fill();
  }

  /** Makes `bytes` the next to be read. */
  putBack(bytes: Buffer): void {
    this.#buffer = this.#buffer.length > 0 ? Buffer.concat([bytes, this.#buffer]) : bytes;
  }

  #take(count: number): Buffer {
    const taken = this.#buffer.subarray(0, count);
    this.#buffer = this.#buffer.subarray(count);
    return taken;
  }

  /** Adds one read to the buffer, or resolves with false at the end of the stream. */
  #fill(): Promise<boolean> {
    const socket = this.#socket;
    return this.#attempt.wait((resolve, reject) => {
      const poll = (): void => {
        const chunk: Buffer | null = socket.read();
        const error: NodeJS.ErrnoException | null = this.#error ?? socket.errored;
        if (!chunk && !error && !socket.destroyed && !socket.readableEnded) return;
        socket.off("readable", poll).off("end", poll).off("close", poll).off("error", poll);
        if (chunk) this.#buffer = this.#buffer.length > 0 ? Buffer.concat([this.#buffer, chunk]) : chunk;
        const reason = error?.code?.startsWith("ERR_SSL_") ? this.#wording.tlsReason : "protocol_error";
        if (chunk || !error) resolve(chunk !== null);
        else reject(failureOf(error, this.#wording.errorPrefix, reason));
      };
      socket.on("readable", poll).on("end", poll).on("close", poll).on("error", poll);
      poll();
    });
  }
}

function endedEarly(received: number, count: number): Failure {
  return new Failure(
    "connection_closed",
    `the peer closed the connection after ${received} of ${count} expected bytes`,
  );
}

/** Resolves once the kernel has the bytes. */
export function send(attempt: Attempt, socket: Socket, bytes: Uint8Array): Promise<void> {
  return attempt.wait((resolve, reject) => {
    socket.write(bytes, (error) => (error ? reject(failureOf(error, "cannot send", "connection_closed")) : resolve()));
  });
}
