import { EventEmitter, once, setMaxListeners } from "node:events";
import type { EventLoopUtilization } from "node:perf_hooks";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { ServerClock } from "@picket/bus";
import { type Job, type JobTaker, MAX_JOBS_PER_BATCH } from "@picket/bus/jobs";
import type { Result } from "@picket/bus/results";
import { pause, until, untilAborted } from "@picket/service/tasks";
import type { ProbeEngine } from "../engine.ts";
import { notMeasured, type ProbeReport } from "../probe/report.ts";
import { StallMonitor } from "../probe/stalls.ts";
import { DeferredStarts } from "./deferred-starts.ts";
import { gapMs, SPACED_WITHIN_MS } from "./spacing.ts";
import { TeamShares } from "./team-shares.ts";

/** How long probes in flight may go on after a stop. It covers the usual timeout, and fits a pod's grace period. */
const DRAIN_MS = 10_000;
/** A check that starts later than this shows that the prober is short of time. */
const PUNCTUAL_MS = 250;
const EXPIRED = { reason: "expired", detail: "the next run was due before a prober was free" };

export interface WorkerOptions {
  /** Feeds the taker until `signal` aborts. */
  readonly takeJobs: (taker: JobTaker, signal: AbortSignal) => Promise<void>;
  readonly clock: Pick<ServerClock, "nowMs" | "synced">;
  readonly engine: Pick<ProbeEngine, "run" | "isCostly">;
  readonly concurrency: number;
  readonly onResult: (result: Result) => void;
}

/** Takes jobs while it has room for them, and gives exactly one result for each. */
export class ProbeWorker {
  readonly #options: WorkerOptions;
  readonly #stalls = new StallMonitor();
  readonly #cutShort = new AbortController();
  readonly #events = new EventEmitter();
  /** Costly jobs that wait for their turn, and hold up no others. */
  readonly #spaced: Job[] = [];
  #spacing: Promise<void> | undefined;
  /** Jobs that a throttled prober has put off for a moment. */
  readonly #scattered = new Set<Promise<void>>();
  readonly #deferred: DeferredStarts;
  readonly #shares: TeamShares;
  /** Long answers give way until this time, which is set when an ordinary check starts late. */
  #lateUntilMs = 0;
  #inFlight = 0;
  #attached = false;
  /** Resolves once every job taken so far has been started, or has been put off. */
  #starting: Promise<void> = Promise.resolve();

  constructor(options: WorkerOptions) {
    this.#options = options;
    this.#deferred = new DeferredStarts(async (job) => {
      const hasExpired = this.#hasExpired(job);
      await this.#startOne(job);
      return !hasExpired;
    });
    this.#shares = new TeamShares({
      freeSlots: () => options.concurrency - this.#inFlight,
      hasExpired: (job) => this.#hasExpired(job),
      start: (job) => this.#startOne(job),
      untilOneEnds: (signal) => this.#untilOneEnds(signal),
    });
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
    const drainLimit = limitDrain();
    await this.#options.takeJobs(taker, signal);
    await this.#starting;
    await this.#spacing;
    await Promise.all([...this.#scattered, this.#deferred.untilStarted(), this.#shares.untilStarted()]);
    while (this.#inFlight > 0) await this.#untilOneEnds();
    this.#cutShort.abort();
    await drainLimit;
  }

  async #untilRoom(signal: AbortSignal): Promise<void> {
    const { clock, concurrency } = this.#options;
    await this.#starting;
    await until(() => clock.synced, signal);
    // A worker too small for a whole batch must still not sit idle behind one slow target.
    const room = Math.min(MAX_JOBS_PER_BATCH, Math.ceil(concurrency / 4));
    const isBehind = ([first]: readonly Job[]): boolean =>
      first !== undefined && this.#lateMs(first) > SPACED_WITHIN_MS;
    const isFull = (): boolean =>
      this.#inFlight + this.#spaced.length + this.#scattered.size > concurrency - room || isBehind(this.#spaced);
    while (isFull() && !signal.aborted) await this.#untilOneEnds(signal);
  }

  /** Resolves when a probe ends or `signal` aborts. Several callers may wait at once. */
  async #untilOneEnds(signal?: AbortSignal): Promise<void> {
    await once(this.#events, "ended", { signal }).catch(() => {});
  }

  #lateMs({ run }: Job): number {
    return Math.max(0, this.#options.clock.nowMs() - run.slotMs);
  }

  #hasExpired(job: Job): boolean {
    return this.#lateMs(job) >= job.run.intervalMs;
  }

  async #start(jobs: readonly Job[]): Promise<void> {
    for (const job of jobs) {
      const isLate = this.#lateMs(job) > PUNCTUAL_MS;
      const isDeferred = this.#shares.offer(job, isLate) || this.#deferred.offer(job, isLate);
      if (isDeferred) continue;
      if (isLate) this.#lateUntilMs = performance.now() + SPACED_WITHIN_MS;
      const canWait = job.run.intervalMs >= 2 * SPACED_WITHIN_MS;
      if (canWait && this.#options.engine.isCostly(job.task)) this.#spaced.push(job);
      else if (canWait && this.#stalls.isThrottled && !isLate) this.#scatter(job);
      else await this.#startOne(job);
    }
    if (this.#spaced.length > 0) this.#spacing ??= this.#startSpaced();
  }

  /**
   * Starts the job at a random moment. A whole batch uses up a CPU limit's allowance at once, and the stop that follows
   * would spoil the same checks each time.
   */
  #scatter(job: Job): void {
    const started: Promise<void> = setTimeout(Math.random() * (SPACED_WITHIN_MS - this.#lateMs(job)))
      .then(() => this.#startOne(job))
      .finally(() => this.#scattered.delete(started));
    this.#scattered.add(started);
  }

  async #startSpaced(): Promise<void> {
    for (let job = this.#spaced.shift(); job; job = this.#spaced.shift()) {
      const startedMs = performance.now();
      await this.#startOne(job);
      const first = this.#spaced[0];
      const last = this.#spaced.at(-1);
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
    const { run } = job;
    const { onResult } = this.#options;
    const lateMs = this.#lateMs(job);
    if (lateMs >= run.intervalMs) {
      return onResult({ run, lateMs, ...notMeasured(EXPIRED) });
    }
    this.#inFlight++;
    this.#shares.countInFlight(job, 1);
    const report = await this.#measure(job);
    this.#inFlight--;
    this.#shares.countInFlight(job, -1);
    const { verdict, reason, detail, durationMs, samples, excerpt, refusedCertificate } = report;
    onResult({ run, lateMs, verdict, reason, detail, durationMs, samples, excerpt, refusedCertificate });
  }

  async #measure({ run, task }: Job): Promise<ProbeReport> {
    // Fields that are absent on the wire live on the prototype, which a spread would leave behind.
    const { target, module, params, timeoutMs, handler, teamModule, trusted, tenant } = task;
    const isLate = performance.now() < this.#lateUntilMs;
    const request = {
      target,
      module,
      params,
      timeoutMs,
      handler,
      teamModule,
      trusted,
      tenant,
      scheduled: true,
      isLate,
    };
    this.#stalls.watch();
    const report = await this.#options.engine.run(request, this.#cutShort.signal);
    const detail = this.#stalls.explainSpoiled(report);
    this.#stalls.unwatch();
    this.#deferred.record(run.check, report.reason);
    return detail ? notMeasured({ reason: "stalled", detail }) : report;
  }
}
