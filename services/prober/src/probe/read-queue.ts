/** The work that one turn is for, in the units of `Share.work`. It takes about a fifth of a millisecond. */
export const TURN_WORK = 128 * 1024;
/** Probes that go slowly have one turn in this time between them all, which is about a gigabit a second. */
const SLOW_TURN_MS = 1;
/** While probes are being started, those in line have one turn of the loop in this many. */
const STARTS_PER_TURN = 8;
/** Each probe in line holds a few reads of its socket in memory. */
const MAX_WAITING = 768;

export interface TurnRequest {
  /** The lowest goes first. */
  readonly rank: number;
  /** What the probe has done since its last turn. */
  readonly work: number;
  /** Whether it is held to a slow pace even when nothing else wants the thread. */
  readonly slowly: boolean;
  /** `heldBack` says that the wait was for other probes, or for the slow pace. */
  grant(heldBack: boolean): void;
  /** The line is full, and this request is its last. */
  refuse(): void;
}

/**
 * The line of probes that have much to read. One of them reads in each turn of the event loop, so a turn stays short
 * however many targets flood. Ordinary probes never stand in it, and so start on time and are timed truly.
 */
export class ReadQueue {
  /** Each request, with what `#served` was when it came. */
  readonly #line = new Map<TurnRequest, number>();
  /** How often a turn has gone to some probe. */
  #served = 0;
  /** Turns of the loop that are left to ordinary probes, after a probe did several turns' work at once. */
  #skips = 0;
  #startsSinceTurn = 0;
  #isScheduled = false;
  /** Runs while the slow probes rest. */
  #rest: NodeJS.Timeout | undefined;

  join(request: TurnRequest): void {
    this.#line.set(request, this.#served);
    if (this.#line.size > MAX_WAITING) {
      const last = [...this.#line.keys()].reduce((one, other) => (other.rank >= one.rank ? other : one));
      this.#line.delete(last);
      last.refuse();
    }
    this.#schedule();
  }

  leave(request: TurnRequest): void {
    this.#line.delete(request);
  }

  /** Says that a probe has begun. More are likely to follow, one in each turn of the loop, and they go first. */
  noteStart(): void {
    if (this.#line.size === 0 || ++this.#startsSinceTurn >= STARTS_PER_TURN) return;
    this.#skips = Math.max(this.#skips, 1);
    this.#served++;
  }

  #schedule(): void {
    if (this.#isScheduled || this.#line.size === 0) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      this.#turn();
    });
  }

  #turn(): void {
    if (this.#skips > 0) {
      this.#skips--;
      this.#schedule();
      return;
    }
    let first: TurnRequest | undefined;
    for (const request of this.#line.keys()) {
      if (!(request.slowly && this.#rest) && (!first || request.rank < first.rank)) first = request;
    }
    if (!first) return;
    const turns = Math.max(1, Math.floor(first.work / TURN_WORK));
    const wasPassedOver = this.#line.get(first) !== this.#served;
    this.#line.delete(first);
    this.#served++;
    this.#skips = turns - 1;
    this.#startsSinceTurn = 0;
    if (first.slowly) {
      this.#rest = setTimeout(() => {
        this.#rest = undefined;
        this.#schedule();
      }, turns * SLOW_TURN_MS);
    }
    first.grant(wasPassedOver || first.slowly);
    this.#schedule();
  }
}
