import type { Logger } from "@picket/service";
import { Backoff, pause, Wakeup } from "@picket/service/tasks";
import type { DropReason, WriteMetrics } from "./metrics.ts";
import { WriteQueue } from "./queue.ts";
import type { WriteFailure, WriteReceiver } from "./receiver.ts";
import type { WriteBatch } from "./rounds.ts";

const PARALLEL_REQUESTS = 4;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 10_000;
const QUEUE_FULL = "the queue was full, and its oldest samples were dropped";

export interface DeliveryOptions {
  readonly receiver: Pick<WriteReceiver, "write">;
  readonly queueBytes: number;
  readonly metrics: WriteMetrics;
  readonly log: Logger;
  /** Called with what is wrong, or with undefined when nothing is. */
  readonly onTrouble: (detail: string | undefined) => void;
}

/** Sends rounds in their order, and keeps those that may be sent again. */
export class SampleDelivery {
  readonly #options: DeliveryOptions;
  readonly #queue: WriteQueue;
  readonly #added = new Wakeup();
  readonly #backoff = new Backoff(FIRST_RETRY_MS, LONGEST_RETRY_MS);
  /** What the receiver asked for with Retry-After, by `performance.now()`. */
  #notBeforeMs = 0;
  #blocked: WriteFailure | undefined;
  /** A loss shows until a round after `timestampMs` has arrived whole, so one bad batch in each round always shows. */
  #rejected: { readonly failure: WriteFailure; readonly timestampMs: number } | undefined;
  #overflowedAtMs: number | undefined;
  #trouble = "";

  constructor(options: DeliveryOptions) {
    this.#options = options;
    this.#queue = new WriteQueue(options.queueBytes);
  }

  add(round: readonly WriteBatch[]): void {
    const dropped = this.#queue.add(round);
    this.#countDropped("queue_full", dropped);
    if (dropped > 0) this.#overflowedAtMs = round[0]?.timestampMs;
    this.#report();
    this.#added.wake();
  }

  /** A request that the abort cuts off stays in the queue. A receiver takes the same samples twice without harm. */
  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.drain(signal);
      await this.#added.wait(signal);
    }
  }

  /** Sends until the queue is empty or `signal` aborts. */
  async drain(signal: AbortSignal): Promise<void> {
    this.#backoff.reset();
    while (this.#queue.samples > 0) {
      const waitMs = this.#notBeforeMs - performance.now();
      if (waitMs > 0) await pause(waitMs, signal);
      if (signal.aborted) return;
      await this.#sendOldest(signal);
      if (this.#blocked) await pause(this.#backoff.nextMs(), signal);
      else this.#backoff.reset();
    }
  }

  /** Gives up what is left. */
  close(): void {
    const samples = this.#queue.clear();
    this.#countDropped("stopped", samples);
    if (samples > 0) this.#options.log.warn({ samples }, "remote write stopped with samples unsent");
    this.#options.metrics.queued.set(0);
    this.#options.onTrouble(undefined);
  }

  async #sendOldest(signal: AbortSignal): Promise<void> {
    // A receiver in trouble gets one request at a time.
    const batches = this.#queue.oldest(this.#blocked ? 1 : PARALLEL_REQUESTS);
    const failures = await Promise.all(batches.map((batch) => this.#send(batch, signal)));
    if (signal.aborted) return;
    this.#blocked = failures.find((failure) => failure?.isRetriable);
    this.#notBeforeMs = performance.now() + Math.max(0, ...failures.map((failure) => failure?.retryAfterMs ?? 0));
    const timestampMs = batches[0]?.timestampMs ?? 0;
    const isRoundOver = this.#queue.oldest(1)[0]?.timestampMs !== timestampMs;
    if (isRoundOver && !this.#blocked) {
      if (timestampMs > (this.#rejected?.timestampMs ?? 0)) this.#rejected = undefined;
      if (timestampMs > (this.#overflowedAtMs ?? 0)) this.#overflowedAtMs = undefined;
    }
    this.#report();
  }

  async #send(batch: WriteBatch, signal: AbortSignal): Promise<WriteFailure | undefined> {
    const { receiver, metrics } = this.#options;
    const failure = await receiver.write(batch.body, signal);
    if (failure?.isRetriable) {
      if (!signal.aborted) metrics.retries.inc();
      return failure;
    }
    // A batch that the queue dropped while it was on its way has been counted.
    const samples = this.#queue.remove(batch) ? batch.samples : 0;
    if (failure) {
      this.#countDropped("rejected", samples);
      this.#rejected = { failure, timestampMs: batch.timestampMs };
    } else metrics.sent.inc(samples);
    return failure;
  }

  #countDropped(reason: DropReason, samples: number): void {
    this.#options.metrics.dropped.inc({ reason }, samples);
  }

  #report(): void {
    const { metrics, log, onTrouble } = this.#options;
    metrics.queued.set(this.#queue.samples);
    const failure = this.#blocked ?? this.#rejected?.failure;
    const parts = failure ? [failure.detail] : [];
    if (this.#overflowedAtMs !== undefined) parts.push(QUEUE_FULL);
    else if (failure) parts.push(failure.isRetriable ? "samples wait in the queue" : "those samples were dropped");
    const trouble = parts.join("; ");
    if (trouble === this.#trouble) return;
    this.#trouble = trouble;
    onTrouble(trouble || undefined);
    if (trouble) log.warn({ error: trouble, reply: failure?.reply || undefined }, "remote write is failing");
    else log.info("remote write works again");
  }
}
