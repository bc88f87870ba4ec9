import type { Reading } from "./target.ts";

export const RUNS_KEPT = 60;
export const CHANGES_KEPT = 10;

const TICK_MS = 100;
const MAX_DURATION_US = 2 ** 31 - 2;

export interface PastRun {
  readonly atMs: number;
  readonly success: boolean;
  readonly durationMs: number;
}

export type Change = Pick<Reading, "verdict" | "reason" | "detail" | "atMs">;

/** A target's last runs and last changes. A run takes eight bytes, since there may be 50,000 of these. */
export class RunHistory {
  /** For each run: ticks since the first, and its microseconds, complemented if it failed. */
  readonly #ring = new Int32Array(2 * RUNS_KEPT);
  #count = 0;
  #firstMs = 0;
  #changes: readonly Change[] | undefined;
  #hasPassed = false;

  /** At any time, also before the runs that are kept. */
  get hasPassed(): boolean {
    return this.#hasPassed;
  }

  /** Oldest first, like `runs`. A target that has always passed has none. */
  get changes(): readonly Change[] {
    return this.#changes ?? [];
  }

  add({ verdict, reason, detail, atMs, durationMs }: Reading): void {
    const last = this.#changes?.at(-1);
    if (verdict !== (last?.verdict ?? "success") || reason !== (last?.reason ?? "")) {
      this.#changes = [...this.changes.slice(1 - CHANGES_KEPT), { verdict, reason, detail, atMs }];
    }
    if (verdict === "rejected") return;
    this.#hasPassed ||= verdict === "success";
    if (this.#count === 0) this.#firstMs = atMs;
    const at = 2 * (this.#count++ % RUNS_KEPT);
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
