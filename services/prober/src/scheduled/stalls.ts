import { every } from "@picket/tasks";

const BEAT_MS = 100;
/** Garbage collection and a busy host stay below this; a paused process or heavy CPU throttling does not. */
const STALL_MS = 250;
const MAX_REMEMBERED = 256;

interface Span {
  readonly fromMs: number;
  readonly toMs: number;
}

/** Remembers when the event loop stood still. A probe that ran meanwhile measured the prober, not the target. */
export class Stalls {
  readonly #spans: Span[] = [];
  #beatMs: number | undefined;

  run(signal: AbortSignal): Promise<void> {
    return every(BEAT_MS, signal, () => this.beat(performance.now()));
  }

  /** Says that the loop is running at `nowMs`. */
  beat(nowMs: number): void {
    if (this.#spans.push(...this.#stallUntil(nowMs)) > MAX_REMEMBERED) this.#spans.shift();
    this.#beatMs = nowMs;
  }

  /** How much of the `durationMs` before `nowMs` was stalled. A result may come before the beat that ends a stall. */
  stalledMs(nowMs: number, durationMs: number): number {
    const startMs = nowMs - durationMs;
    const first = this.#spans.findLastIndex(({ toMs }) => toMs <= startMs) + 1;
    // Not a beat: one slow turn of the loop that ends many probes would then look like many quick ones.
    const spans = [...this.#spans.slice(first), ...this.#stallUntil(nowMs)];
    const overlaps = spans.map(({ fromMs, toMs }) => toMs - Math.max(fromMs, startMs));
    // A span runs on to the next beat, so it can brush a probe that began after the stall had ended.
    return overlaps.reduce((total, ms) => total + (ms >= STALL_MS ? ms : 0), 0);
  }

  /** The time since the last beat, if that is long enough to be a stall. */
  #stallUntil(nowMs: number): Span[] {
    const fromMs = this.#beatMs ?? nowMs;
    return nowMs - fromMs > BEAT_MS + STALL_MS ? [{ fromMs, toMs: nowMs }] : [];
  }
}
