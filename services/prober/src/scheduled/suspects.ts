import { setTimeout } from "node:timers/promises";
import type { Job } from "@picket/bus/jobs";
import { LRUCache } from "lru-cache";

/** How a probe ends when its target floods. Such a target costs time with its first bytes, before any turn is asked for. */
const FLOOD_REASONS = new Set(["timeout_transfer", "body_too_large", "protocol_error", "local_resources"]);
const MAX_REMEMBERED = 50_000;
/** So many are more likely an outage than floods, and the rest start as any check does. */
const MAX_WAITING = 1024;
/** The time between two starts, while the other checks are on time and while they are not. */
const GAP_MS = 2;
const YIELDING_GAP_MS = 100;

export interface SuspectsOptions {
  /** Resolves with whether the job was started. It was not if it had expired. */
  readonly start: (job: Job) => Promise<boolean>;
  readonly areOthersLate: () => boolean;
}

/** Checks whose last run looked like a flood. They start one by one, with the time that the other checks leave. */
export class Suspects {
  readonly #options: SuspectsOptions;
  readonly #checks = new LRUCache<string, true>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });
  readonly #waiting: Job[] = [];
  #starting: Promise<void> | undefined;

  constructor(options: SuspectsOptions) {
    this.#options = options;
  }

  /** Resolves once no job waits here. */
  async untilStarted(): Promise<void> {
    await this.#starting;
  }

  /** `reason` is how a probe of the check ended, and is empty if it passed. */
  note(check: string, reason: string): void {
    if (FLOOD_REASONS.has(reason)) this.#checks.set(check, true);
    else this.#checks.delete(check);
  }

  /** Returns whether it has taken the job. */
  offer(job: Job): boolean {
    if (this.#waiting.length >= MAX_WAITING || !this.#checks.has(job.run.check)) return false;
    this.#waiting.push(job);
    this.#starting ??= this.#startAll();
    return true;
  }

  async #startAll(): Promise<void> {
    const { start, areOthersLate } = this.#options;
    // The rest of the batch goes first.
    await setTimeout(GAP_MS);
    for (let job = this.#waiting.shift(); job; job = this.#waiting.shift()) {
      if (await start(job)) await setTimeout(areOthersLate() ? YIELDING_GAP_MS : GAP_MS);
    }
    this.#starting = undefined;
  }
}
