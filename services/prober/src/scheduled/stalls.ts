import { every } from "@picket/tasks";

const BEAT_MS = 100;
/** Garbage collection and a busy host stay below this; a paused process or heavy CPU throttling does not. */
const STALL_MS = 250;
const MAX_REMEMBERED = 256;

/** Remembers when the event loop stood still. A probe that ran meanwhile measured the prober, not the target. */
export class Stalls {
  readonly #spans: { fromMs: number; toMs: number }[] = [];
  #beatMs: number | undefined;

  run(signal: AbortSignal): Promise<void> {
    return every(BEAT_MS, signal, () => this.beat(performance.now()));
  }

  /** Says that the loop is running at `nowMs`. */
  beat(nowMs: number): void {
    const fromMs = this.#beatMs ?? nowMs;
    this.#beatMs = nowMs;
    if (nowMs - fromMs > BEAT_MS + STALL_MS && this.#spans.push({ fromMs, toMs: nowMs }) > MAX_REMEMBERED) {
      this.#spans.shift();
    }
  }

  /** How much of the `durationMs` before `nowMs` was stalled. It beats first: a result may come before the timer. */
  stalledMs(nowMs: number, durationMs: number): number {
    this.beat(nowMs);
    const startMs = nowMs - durationMs;
    const first = this.#spans.findLastIndex(({ toMs }) => toMs <= startMs) + 1;
    const overlaps = this.#spans.slice(first).map(({ fromMs, toMs }) => toMs - Math.max(fromMs, startMs));
    // A span runs on to the next beat, so it can brush a probe that began after the stall had ended.
    return overlaps.reduce((total, ms) => total + (ms >= STALL_MS ? ms : 0), 0);
  }
}
