import type { Job } from "@picket/bus/jobs";

/** Shares are judged by the jobs of about this long. */
const WINDOW_MS = 5000;
/** While every team that waits has its share of the slots, this is how often expired jobs are looked for. */
const EXPIRE_EVERY_MS = 1000;

export interface TeamSharesOptions {
  /** How many more probes the worker could have in flight. */
  readonly freeSlots: () => number;
  readonly hasExpired: (job: Job) => boolean;
  /** Resolves once the job has been started, or reported as expired. */
  readonly start: (job: Job) => Promise<void>;
  /** Resolves when a probe ends, or `signal` aborts. */
  readonly untilOneEnds: (signal: AbortSignal) => Promise<void>;
}

/**
 * Keeps one team's load from making another's checks late. A team's jobs wait in a queue of their own once it holds as
 * many slots as are still free, or once the worker is late and the team sends more than the others. They are then
 * started in turn with other such teams', and hold up nobody else's.
 */
export class TeamShares {
  readonly #options: TeamSharesOptions;
  readonly #inFlight = new Map<string, number>();
  readonly #waiting = new Map<string, Job[]>();
  /** How many jobs each team has sent lately. The platform's count as those of the team "". */
  readonly #recent = new Map<string, number>();
  #recentTotal = 0;
  #halvedAtMs = performance.now();
  #starting: Promise<void> | undefined;

  constructor(options: TeamSharesOptions) {
    this.#options = options;
  }

  /** Resolves once no job waits here. */
  async untilStarted(): Promise<void> {
    await this.#starting;
  }

  /** Counts a probe that begins, with 1, or ends, with -1. */
  countInFlight({ task: { tenant } }: Job, change: 1 | -1): void {
    if (!tenant) return;
    const count = (this.#inFlight.get(tenant) ?? 0) + change;
    if (count > 0) this.#inFlight.set(tenant, count);
    else this.#inFlight.delete(tenant);
  }

  /** Takes the job if it must wait for its team's turn, and returns whether it did. */
  offer(job: Job, isLate: boolean): boolean {
    const team = job.task.tenant ?? "";
    this.#countSent(team);
    if (team === "") return false;
    const queue = this.#waiting.get(team) ?? [];
    if (queue.length === 0 && this.#hasSlot(team) && !(isLate && this.#sendsMost(team))) return false;
    queue.push(job);
    this.#waiting.set(team, queue);
    this.#starting ??= this.#startAll();
    return true;
  }

  #hasSlot(team: string): boolean {
    return (this.#inFlight.get(team) ?? 0) < this.#options.freeSlots();
  }

  #sendsMost(team: string): boolean {
    return this.#recent.size > 1 && (this.#recent.get(team) ?? 0) >= this.#recentTotal / this.#recent.size;
  }

  #countSent(team: string): void {
    if (performance.now() - this.#halvedAtMs > WINDOW_MS) {
      this.#halvedAtMs = performance.now();
      this.#recentTotal = 0;
      for (const [other, count] of this.#recent) {
        // A team with one target a minute must still be known when another begins to flood.
        if (count < 2 ** -16) this.#recent.delete(other);
        else this.#recent.set(other, count / 2);
        this.#recentTotal += count / 2;
      }
    }
    this.#recent.set(team, (this.#recent.get(team) ?? 0) + 1);
    this.#recentTotal++;
  }

  async #startAll(): Promise<void> {
    const { hasExpired, start, untilOneEnds } = this.#options;
    // The caller must have stored this promise before the loop can end and clear it.
    await Promise.resolve();
    while (this.#waiting.size > 0) {
      let hasStartedAny = false;
      for (const [team, queue] of this.#waiting) {
        const job = queue[0] as Job;
        if (!this.#hasSlot(team) && !hasExpired(job)) continue;
        queue.shift();
        if (queue.length === 0) this.#waiting.delete(team);
        await start(job);
        hasStartedAny = true;
      }
      if (!hasStartedAny) await untilOneEnds(AbortSignal.timeout(EXPIRE_EVERY_MS));
    }
    this.#starting = undefined;
  }
}
