import { setTimeout } from "node:timers/promises";
import type { Job } from "@picket/bus/jobs";
import { LRUCache } from "lru-cache";

/** How a probe ends when its target floods. Such a target costs time with its first bytes, before any turn is asked for. */
const FLOOD_REASONS = new Set(["timeout_transfer", "body_too_large", "protocol_error", "local_resources"]);
const MAX_REMEMBERED = 65_536;
/** More than this are more likely an outage or a restart than floods, and the rest start as any check does. */
const MAX_WAITING = 1024;
/** The time between two starts while the other checks are on time. */
const GAP_MS = 2;
/** While they are not. Most new checks are cheap, and each that proves so leaves this line for good. */
const YIELDING_GAP_MS = { new: 10, flood: 100 };
/** How long one late check keeps the wider gap in force. It is the time between two batches. */
const YIELDING_MS = 500;

/**
 * Checks whose last run looked like a flood start here, one by one, with the time that the other checks leave. While
 * those are late, so do checks that have not run yet, and they go first.
 */
export class Suspects {
  readonly #start: (job: Job) => Promise<boolean>;
  /** Whether each check's last run looked like a flood. */
  readonly #flooded = new LRUCache<string, boolean>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });
  readonly #waiting: Record<"new" | "flood", Job[]> = { new: [], flood: [] };
  #starting: Promise<void> | undefined;
  #yieldsUntilMs = 0;

  /** `start` resolves with whether the job was started. It was not if it had expired. */
  constructor(start: (job: Job) => Promise<boolean>) {
    this.#start = start;
  }

  /** Resolves once no job waits here. */
  async untilStarted(): Promise<void> {
    await this.#starting;
  }

  /** `reason` is how a probe of the check ended, and is empty if it passed. */
  note(check: string, reason: string): void {
    this.#flooded.set(check, FLOOD_REASONS.has(reason));
  }

  /** Returns whether it has taken the job. */
  offer(job: Job, isLate: boolean): boolean {
    const flooded = this.#flooded.get(job.run.check);
    if (flooded === false && isLate) this.#yieldsUntilMs = performance.now() + YIELDING_MS;
    const line = this.#waiting[flooded ? "flood" : "new"];
    if (!(flooded ?? this.#yields()) || line.length >= MAX_WAITING) return false;
    line.push(job);
    this.#starting ??= this.#startAll();
    return true;
  }

  #yields(): boolean {
    return performance.now() < this.#yieldsUntilMs;
  }

  async #startAll(): Promise<void> {
    // The rest of the batch goes first.
    await setTimeout(GAP_MS);
    for (;;) {
      const kind = this.#waiting.new.length > 0 ? "new" : "flood";
      const job = this.#waiting[kind].shift();
      if (!job) break;
      if (await this.#start(job)) await setTimeout(this.#yields() ? YIELDING_GAP_MS[kind] : GAP_MS);
    }
    this.#starting = undefined;
  }
}
