import type { Period } from "../probe/attempt.ts";
import type { Timing } from "../probe/measure.ts";

const BEAT_MS = 20;
/** A gap between two beats that is longer than this is a stop. Waiting for a core on a busy host stays below it. */
const STOP_MS = 60;
/** Garbage collection stays below this, and a paused process does not. */
const LONG_STOP_MS = 270;
/** The thread is throttled when its last few stops took this share of the time in which probes ran. */
const THROTTLED_STOPS = 5;
const THROTTLED_SHARE = 1 / 8;
const MAX_REMEMBERED = 2048;

interface Stop extends Period {
  /** How long the thread had been watched when the stop began. */
  readonly watchedMs: number;
}

/** Remembers when the event loop stood still. A probe that ran meanwhile measured the prober, not the target. */
export class Stalls {
  readonly #stops: Stop[] = [];
  #beatMs: number | undefined;
  #watchedMs = 0;
  #timer: NodeJS.Timeout | undefined;

  /** Call it as a probe starts. The beats go on while `isProbing`, so an idle prober is not woken for them. */
  watch(isProbing: () => boolean): void {
    this.beat(performance.now());
    this.#timer ??= setInterval(() => {
      this.beat(performance.now());
      if (isProbing()) return;
      clearInterval(this.#timer);
      this.#timer = undefined;
      this.#beatMs = undefined;
    }, BEAT_MS).unref();
  }

  /** Says that the loop is running at `nowMs`. */
  beat(nowMs: number): void {
    if (this.#stops.push(...this.#stopUntil(nowMs)) > MAX_REMEMBERED) this.#stops.shift();
    this.#watchedMs += nowMs - (this.#beatMs ?? nowMs);
    this.#beatMs = nowMs;
  }

  /** Whether short stops come again and again, as they do under a CPU limit. */
  get isThrottled(): boolean {
    const recent = this.#stops.slice(-THROTTLED_STOPS);
    const [first] = recent;
    if (!first || recent.length < THROTTLED_STOPS) return false;
    const stoppedMs = recent.reduce((total, { fromMs, toMs }) => total + Math.min(toMs - fromMs, LONG_STOP_MS), 0);
    return stoppedMs > (this.#watchedMs - first.watchedMs) * THROTTLED_SHARE;
  }

  /** How much later a probe that has just ended may have done so because of stops. */
  delayMs(probe: Timing): number {
    const first = this.#stops.findLastIndex(({ toMs }) => toMs <= probe.fromMs) + 1;
    // A result may come before the beat that ends a stop. It is no beat itself: one slow turn of the loop that ends
    // many probes would then look like many quick ones.
    const stops = [...this.#stops.slice(first), ...this.#stopUntil(probe.toMs)];
    if (stops.length === 0) return 0;
    const { isThrottled } = this;
    const wait = probe.longestWait;
    let delayMs = 0;
    for (const stop of stops) {
      const stoppedMs = overlapMs(stop, probe);
      if (stoppedMs > LONG_STOP_MS) delayMs += stoppedMs;
      // A stop costs nothing while the target has yet to answer, and it had not if the wait went on after the stop.
      else if (isThrottled)
        delayMs += stoppedMs - (wait && stop.toMs < wait.toMs - BEAT_MS ? overlapMs(stop, wait) : 0);
    }
    return delayMs > STOP_MS ? delayMs : 0;
  }

  /** The time since the last beat, if that is long enough to be a stop. */
  #stopUntil(nowMs: number): Stop[] {
    const fromMs = this.#beatMs ?? nowMs;
    return nowMs - fromMs > STOP_MS ? [{ fromMs, toMs: nowMs, watchedMs: this.#watchedMs }] : [];
  }
}

function overlapMs(one: Period, other: Period): number {
  return Math.max(0, Math.min(one.toMs, other.toMs) - Math.max(one.fromMs, other.fromMs));
}
