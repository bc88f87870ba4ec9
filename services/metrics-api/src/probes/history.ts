import { isChange, type RunOutcome, STATE_OF_VERDICT } from "@picket/history/changes";
import type { TargetResult } from "./target.ts";

export const RUNS_KEPT = 60;
export const CHANGES_KEPT = 10;

const TICK_MS = 100;
const MAX_DURATION_US = 2 ** 31 - 2;
const NO_CHANGES: readonly ResultChange[] = [];

export interface PastRun {
  readonly atMs: number;
  readonly success: boolean;
  readonly durationMs: number;
}

export interface ResultChange extends RunOutcome {
  readonly atMs: number;
}

export function changeOf({ verdict, reason, detail, atMs }: TargetResult): ResultChange {
  return { state: STATE_OF_VERDICT[verdict], reason, detail, atMs };
}

/** A target's last runs, and its changes until the recorder has them. A run takes eight bytes, since there may be 50,000 of these. */
export class RunHistory {
  /** For each run: ticks since the first, and its microseconds, complemented if it failed. */
  readonly #ring = new Int32Array(2 * RUNS_KEPT);
  #count = 0;
  #firstMs = 0;
  /** Whether any run has passed, even one that is no longer kept. */
  hasPassed = false;
  /** Whether its state has been seen to change, as opposed to being as it was found. */
  hasFlipped = false;
  /** When it last passed after a failure, or 0. */
  recoveredAtMs = 0;
  /** Oldest first, like `runs`. A target that has always passed has none. */
  changes = NO_CHANGES;

  add(result: TargetResult): void {
    const { verdict, atMs, durationMs } = result;
    const before = this.changes.at(-1);
    const change = changeOf(result);
    if (isChange(before, change)) {
      this.changes = [...this.changes.slice(1 - CHANGES_KEPT), change];
      this.hasFlipped ||= this.#count > 0 && before?.state !== change.state;
      if (before?.state === "failing" && verdict === "success") this.recoveredAtMs = atMs;
    }
    if (verdict === "rejected") return;
    this.hasPassed ||= verdict === "success";
    if (this.#count === 0) this.#firstMs = atMs;
    const at = 2 * (this.#count % RUNS_KEPT);
    this.#count++;
    const durationUs = Math.min(Math.round(durationMs * 1000), MAX_DURATION_US);
    this.#ring[at] = Math.round((atMs - this.#firstMs) / TICK_MS);
    this.#ring[at + 1] = verdict === "success" ? durationUs : ~durationUs;
  }

  runs(): PastRun[] {
    const length = Math.min(this.#count, RUNS_KEPT);
    return Array.from({ length }, (_, index) => {
      const at = 2 * ((this.#count - length + index) % RUNS_KEPT);
      const [ticks = 0, coded = 0] = this.#ring.subarray(at, at + 2);
      const success = coded >= 0;
      return { atMs: this.#firstMs + ticks * TICK_MS, success, durationMs: (success ? coded : ~coded) / 1000 };
    });
  }
}
