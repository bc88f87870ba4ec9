import { EventEmitter, once, setMaxListeners } from "node:events";
import type { EventLoopUtilization } from "node:perf_hooks";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { ServerClock } from "@picket/bus";
import { type Job, type JobTaker, MAX_JOBS_PER_BATCH } from "@picket/bus/jobs";
import type { Result } from "@picket/bus/results";
import { pause, untilAborted } from "@picket/tasks";
import type { Engine, ProbeReport } from "../engine.ts";
import { gapMs, SPACED_WITHIN_MS } from "./spacing.ts";
import { Stalls } from "./stalls.ts";

/** How long probes in flight may go on after a stop. It covers the usual timeout, and fits a pod's grace period. */
const DRAIN_MS = 10_000;
/** A probe is not measured when the prober stood still for more than this share of it. */
const MAX_STALLED_SHARE = 0.1;

export interface WorkerOptions {
  /** Feeds the taker until `signal` aborts. */
  readonly takeJobs: (taker: JobTaker, signal: AbortSignal) => Promise<void>;
  readonly clock: Pick<ServerClock, "nowMs" | "synced">;
  readonly engine: Pick<Engine, "run" | "isCostly">;
  readonly concurrency: number;
  readonly onResult: (result: Result) => void;
}

function notMeasured(reason: "expired" | "stalled", detail: string): ProbeReport {
  return { verdict: "not_measured", reason, detail, durationMs: 0, samples: [] };
}

/** Takes jobs while it has room for them, and gives exactly one result for each. */
export class Worker {
  readonly #options: WorkerOptions;
  readonly #stalls = new Stalls();
  readonly #cutShort = new AbortController();
  readonly #events = new EventEmitter();
  /** Costly jobs that wait for their turn, and hold up no others. */
  readonly #spaced: Job[] = [];
  #spacing: Promise<void> | undefined;
  #inFlight = 0;
  #attached = false;
  /** Resolves once every job taken so far has been started, or is in `#spaced`. */
  #starting: Promise<void> = Promise.resolve();

  constructor(options: WorkerOptions) {
    this.#options = options;
    setMaxListeners(0, this.#cutShort.signal);
  }

  get inFlight(): number {
    return this.#inFlight;
  }

  get attached(): boolean {
    return this.#attached;
  }

  loopUse(): EventLoopUtilization | undefined {
    return performance.eventLoopUtilization();
  }

  /** After `signal` aborts it takes no more jobs, and finishes those that it has. */
  async run(signal: AbortSignal): Promise<void> {
    const taker = {
      untilRoom: (connected: AbortSignal) => this.#untilRoom(connected),
      onJobs: (jobs: readonly Job[]) => {
        this.#starting = this.#start(jobs);
      },
      onAttached: () => {
        this.#attached = true;
      },
    };
    const limitDrain = async (): Promise<void> => {
      await untilAborted(signal);
      await pause(DRAIN_MS, this.#cutShort.signal);
      this.#cutShort.abort();
    };
    const timers = [this.#stalls.run(this.#cutShort.signal), limitDrain()];
    await this.#options.takeJobs(taker, signal);
    await this.#starting;
    await this.#spacing;
    while (this.#inFlight > 0) await this.#untilOneEnds();
    this.#cutShort.abort();
    await Promise.all(timers);
  }

  async #untilRoom(signal: AbortSignal): Promise<void> {
    const { clock, concurrency } = this.#options;
    await this.#starting;
    while (!clock.synced && !signal.aborted) await pause(20, signal);
    // A worker too small for a whole batch must still not sit idle behind one slow target.
    const room = Math.min(MAX_JOBS_PER_BATCH, Math.ceil(concurrency / 4));
    const isBehind = ([first]: readonly Job[]): boolean =>
      first !== undefined && this.#lateMs(first) > SPACED_WITHIN_MS;
    const isFull = (): boolean => this.#inFlight + this.#spaced.length > concurrency - room || isBehind(this.#spaced);
    while (isFull() && !signal.aborted) await this.#untilOneEnds(signal);
  }

  /** Also resolves on abort. Several may wait at once. */
  async #untilOneEnds(signal?: AbortSignal): Promise<void> {
    await once(this.#events, "ended", { signal }).catch(() => {});
  }

  #lateMs({ run }: Job): number {
    return Math.max(0, this.#options.clock.nowMs() - run.slotMs);
  }

  async #start(jobs: readonly Job[]): Promise<void> {
    for (const job of jobs) {
      if (job.run.intervalMs >= 2 * SPACED_WITHIN_MS && this.#options.engine.isCostly(job.task)) this.#spaced.push(job);
      else await this.#startOne(job);
    }
    if (this.#spaced.length > 0) this.#spacing ??= this.#startSpaced();
  }

  async #startSpaced(): Promise<void> {
    for (let job = this.#spaced.shift(); job; job = this.#spaced.shift()) {
      const startedMs = performance.now();
      await this.#startOne(job);
      const [first, last] = [this.#spaced[0], this.#spaced.at(-1)];
      const wantedMs = first && last ? gapMs(this.#spaced.length, this.#lateMs(first), this.#lateMs(last)) : 0;
      const waitMs = wantedMs - (performance.now() - startedMs);
      if (waitMs >= 1) await setTimeout(waitMs);
    }
    this.#spacing = undefined;
  }

  async #startOne(job: Job): Promise<void> {
    while (this.#inFlight >= this.#options.concurrency) await this.#untilOneEnds();
    void this.#probe(job).then(() => this.#events.emit("ended"));
    // One start per turn of the event loop: replies that have arrived are timed first, and when the CPU is
    // short, jobs start late instead of all running slowly.
    await setImmediate();
  }

  async #probe(job: Job): Promise<void> {
    const [{ run, task }, { onResult }, lateMs] = [job, this.#options, this.#lateMs(job)];
    if (lateMs >= run.intervalMs) {
      return onResult({ run, lateMs, ...notMeasured("expired", "the next run was due before a prober was free") });
    }
    this.#inFlight++;
    const report = await this.#measure(task);
    this.#inFlight--;
    onResult({ run, lateMs, ...report });
  }

  async #measure(task: Job["task"]): Promise<ProbeReport> {
    // Fields that are absent on the wire live on the prototype, which a spread leaves behind.
    const { target, module, params, timeoutMs } = task;
    const request = { ...task, target, module, params, timeoutMs, scheduled: true };
    const report = await this.#options.engine.run(request, this.#cutShort.signal);
    const stalledMs = this.#stalls.stalledMs(performance.now(), report.durationMs);
    if (stalledMs <= report.durationMs * MAX_STALLED_SHARE) return report;
    return notMeasured("stalled", `the prober stood still for ${Math.round(stalledMs)} ms of the probe`);
  }
}
