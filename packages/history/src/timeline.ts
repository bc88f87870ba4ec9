import { picket } from "@picket/proto/history";

/** The states by their numbers on the wire. */
const STATES = ["unmeasured", "up", "down", "maintenance"] as const;
export type TimelineState = (typeof STATES)[number];

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
/** A target that changes very often keeps summaries by hour for this long, and by day from then on. */
export const HOURS_KEPT_MS = 7 * DAY_MS;
export const MAX_RETENTION_MS = 366 * DAY_MS;

const TICK_MS = 100;
/** With more points than this, older ones become summaries. It leaves room for a week of hours and a year of days. */
const MAX_POINTS = 640;
/** This many of the latest points always stay as they are. */
const EXACT_POINTS = 100;

/** A moment, and the time spent in each state from the start until then. All are in ticks. */
interface Point {
  readonly at: number;
  readonly up: number;
  readonly down: number;
  readonly maintenance: number;
}

export type MeasuredMs = Readonly<Record<"up" | "down" | "maintenance", number>>;

const ticksOf = (ms: number): number => Math.round(ms / TICK_MS);

/**
 * How a target's time was spent, as running totals at each change of state. The time in any span is then the
 * difference of two totals, and leaving points out turns changes into a summary without changing any total.
 */
export class Timeline {
  /** There is always at least one. */
  #points: Point[];
  /** The state since the last point. */
  #state: TimelineState;

  private constructor(points: Point[], state: TimelineState) {
    this.#points = points;
    this.#state = state;
  }

  static startingAt(ms: number): Timeline {
    return new Timeline([{ at: ticksOf(ms), up: 0, down: 0, maintenance: 0 }], "unmeasured");
  }

  static decode(bytes: Uint8Array): Timeline {
    const { startMs, spans, state } = picket.v1.Timeline.decode(bytes);
    const timeline = Timeline.startingAt(startMs);
    for (let index = 0; index < spans.length; index += 4) {
      const last = timeline.#last;
      timeline.#points.push({
        at: last.at + (spans[index] ?? 0),
        up: last.up + (spans[index + 1] ?? 0),
        down: last.down + (spans[index + 2] ?? 0),
        maintenance: last.maintenance + (spans[index + 3] ?? 0),
      });
    }
    timeline.#state = STATES[state] ?? "unmeasured";
    return timeline;
  }

  encode(): Uint8Array {
    const spans = this.#points.slice(1).flatMap(({ at, up, down, maintenance }, index) => {
      const before = this.#points[index] as Point;
      return [at - before.at, up - before.up, down - before.down, maintenance - before.maintenance];
    });
    return picket.v1.Timeline.encode({ startMs: this.startMs, spans, state: STATES.indexOf(this.#state) }).finish();
  }

  get state(): TimelineState {
    return this.#state;
  }

  get startMs(): number {
    return this.#first.at * TICK_MS;
  }

  /** When the present state began. */
  get changedAtMs(): number {
    return this.#last.at * TICK_MS;
  }

  /** Begins a state. A time before the last change replaces that change, and never rewrites anything earlier. */
  set(atMs: number, state: TimelineState): void {
    if (state === this.#state) return;
    const at = ticksOf(atMs);
    const beforeLast = this.#points.at(-2);
    if (at > this.#last.at) this.#points.push(this.#totalsAt(at));
    else if (beforeLast && stateBetween(beforeLast, this.#last) === state) this.#points.pop();
    this.#state = state;
    if (this.#points.length > MAX_POINTS) this.#summarize();
  }

  /** The present state counts as lasting until `toMs`. A summary that the span cuts through counts in proportion. */
  between(fromMs: number, toMs: number): MeasuredMs {
    const from = this.#totalsAt(ticksOf(Math.min(fromMs, toMs)));
    const to = this.#totalsAt(ticksOf(toMs));
    return {
      up: (to.up - from.up) * TICK_MS,
      down: (to.down - from.down) * TICK_MS,
      maintenance: (to.maintenance - from.maintenance) * TICK_MS,
    };
  }

  /** Says whether any change was dropped. */
  dropBefore(ms: number): boolean {
    const at = ticksOf(ms);
    if ((this.#points[1]?.at ?? at) >= at) return false;
    this.#points = [this.#totalsAt(at), ...this.#points.filter((point) => point.at > at)];
    return true;
  }

  /** Puts what another timeline has from before this one's start in front of it. */
  prepend(earlier: Timeline): void {
    const first = this.#first;
    const carried = earlier.#totalsAt(first.at);
    const own = this.#points.map(({ at, up, down, maintenance }) => ({
      at,
      up: up - first.up + carried.up,
      down: down - first.down + carried.down,
      maintenance: maintenance - first.maintenance + carried.maintenance,
    }));
    this.#points = [...earlier.#points.filter(({ at }) => at < first.at), ...own];
  }

  get #first(): Point {
    return this.#points[0] as Point;
  }

  get #last(): Point {
    return this.#points.at(-1) as Point;
  }

  #totalsAt(at: number): Point {
    const index = this.#points.findLastIndex((point) => point.at <= at);
    const before = this.#points[index];
    const after = this.#points[index + 1];
    if (!before) return { ...this.#first, at };
    const totalOf = (state: keyof MeasuredMs): number => {
      if (!after) return before[state] + (state === this.#state ? at - before.at : 0);
      return before[state] + Math.floor(((after[state] - before[state]) * (at - before.at)) / (after.at - before.at));
    };
    return { at, up: totalOf("up"), down: totalOf("down"), maintenance: totalOf("maintenance") };
  }

  /** Replaces each older point with the start and the end of its hour or day. */
  #summarize(): void {
    const exact = this.#points.slice(-EXACT_POINTS);
    const hoursFromMs = startOfDay(this.changedAtMs - HOURS_KEPT_MS);
    const times = new Set<number>();
    for (const { at } of this.#points.slice(1, -EXACT_POINTS)) {
      const width = ticksOf(at * TICK_MS < hoursFromMs ? DAY_MS : HOUR_MS);
      times.add(Math.floor(at / width) * width).add(Math.ceil(at / width) * width);
    }
    const inner = [...times].filter((at) => at > this.#first.at && at < (exact[0] as Point).at).sort((a, b) => a - b);
    this.#points = [this.#first, ...inner.map((at) => this.#totalsAt(at)), ...exact];
  }
}

/** In UTC. */
export function startOfDay(ms: number): number {
  return Math.floor(ms / DAY_MS) * DAY_MS;
}

/** It is undefined for a summary of several states. */
function stateBetween(from: Point, to: Point): TimelineState | undefined {
  const measured = (["up", "down", "maintenance"] as const).filter((state) => to[state] > from[state]);
  const [only] = measured;
  if (!only) return "unmeasured";
  return to[only] - from[only] === to.at - from.at ? only : undefined;
}
