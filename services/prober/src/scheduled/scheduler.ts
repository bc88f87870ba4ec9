import type { Bus, ServerClock } from "@picket/bus";
import { CHECK_WRITERS, type Check, readChecksToRun } from "@picket/bus/checks";
import { MAX_JOBS_PER_BATCH, publishJobs } from "@picket/bus/jobs";
import { readLease, swapLease } from "@picket/bus/leases";
import { pause, runTogether } from "@picket/service/tasks";
import { progressAfterReading, Schedule, type ScheduleProgress, TICK_MS } from "./schedule.ts";

/** How often a leader with nothing to do renews the lease, and how often the others look at it. */
const RENEW_MS = 500;
/** It is short enough that a killed leader costs a 5 s check one run at most. */
const LEASE_MS = 2500;
/** A TLS handshake costs as much as ten plain probes, so a tick that has any is spread in smaller batches. */
const COSTLY_JOBS_PER_BATCH = 64;

export interface SchedulerOptions {
  readonly bus: Bus;
  readonly clock: ServerClock;
  readonly prober: string;
  readonly location: string;
  readonly isCostly: (task: Check["task"]) => boolean;
  readonly onLeadership: () => void;
  readonly onPublished: (jobs: number) => void;
}

/**
 * Every prober runs one, and whichever holds the location's lease publishes the jobs. A tick is recorded by
 * compare-and-swap before its jobs go out, so a leader that was paused and replaced cannot repeat them.
 */
export class Scheduler {
  readonly #options: SchedulerOptions;
  readonly #schedule = new Schedule();
  /** The latest progress that was read or written. It outlives a wiped store, so that a wipe causes no extra runs. */
  #progress: ScheduleProgress | undefined;
  /** The revision of this prober's last write to the lease, while it leads. */
  #revision: number | undefined;
  #leaseUsedAtMs = Number.NEGATIVE_INFINITY;
  #loaded = false;

  constructor(options: SchedulerOptions) {
    this.#options = options;
  }

  get loaded(): boolean {
    return this.#loaded;
  }

  get leading(): boolean {
    return this.#revision !== undefined;
  }

  get checks(): number {
    return this.#schedule.size;
  }

  run(signal: AbortSignal): Promise<void> {
    return runTogether(
      [(running) => this.#followChecks(running), (running) => this.#tickUntilStopped(running)],
      signal,
    );
  }

  #followChecks(signal: AbortSignal): Promise<void> {
    const { bus, location } = this.#options;
    return readChecksToRun(
      bus,
      CHECK_WRITERS,
      {
        onSet: (id, check, storedAtMs) => {
          if (check.location === location && !check.limits.tooManyTargets) this.#schedule.set(id, check, storedAtMs);
          else this.#schedule.delete(id);
        },
        onDelete: (id) => this.#schedule.delete(id),
        onLoaded: () => {
          this.#loaded = true;
        },
      },
      signal,
    );
  }

  async #tickUntilStopped(signal: AbortSignal): Promise<void> {
    const { bus, clock, location } = this.#options;
    while (!signal.aborted) {
      if (!bus.connected) this.#setRevision(undefined);
      else if (this.#loaded && clock.synced) {
        await this.#tick().catch((error: unknown) => {
          bus.warn("could not schedule a tick", error);
          this.#setRevision(undefined);
        });
      }
      // A timer may fire a millisecond early, and would then find nothing due.
      await pause(TICK_MS - (clock.nowMs() % TICK_MS) + 2, signal);
    }
    if (this.#revision === undefined || !this.#progress) return;
    // Giving up the lease lets a successor start at once. If this fails, the lease expires.
    await swapLease(bus, location, { ...this.#progress, holder: "" }, this.#revision).catch(() => {});
    this.#revision = undefined;
  }

  async #tick(): Promise<void> {
    const { bus, clock, prober, location, isCostly, onPublished } = this.#options;
    const isLeaseDue = performance.now() - this.#leaseUsedAtMs >= RENEW_MS;
    const revision = this.#revision ?? (isLeaseDue ? await this.#claimableRevision() : undefined);
    if (revision === undefined) return;
    const plan = this.#schedule.plan(this.#progress, clock.nowMs());
    if (plan.jobs.length === 0 && !isLeaseDue) return;

    this.#leaseUsedAtMs = performance.now();
    this.#setRevision(await swapLease(bus, location, { ...plan.progress, holder: prober }, revision));
    if (!this.leading) return;
    this.#progress = plan.progress;
    this.#schedule.commit(plan);
    if (plan.jobs.length === 0) return;
    const perBatch = plan.jobs.some(({ task }) => isCostly(task)) ? COSTLY_JOBS_PER_BATCH : MAX_JOBS_PER_BATCH;
    await publishJobs(bus, location, plan.jobs, perBatch).then(
      () => onPublished(plan.jobs.length),
      // The lease is still ours. If it expired meanwhile, the next tick's swap finds out.
      (error: unknown) => bus.warn("could not publish jobs", error),
    );
  }

  /** The lease's revision if it is free, expired or our own. */
  async #claimableRevision(): Promise<number | undefined> {
    const { bus, clock, prober, location } = this.#options;
    this.#leaseUsedAtMs = performance.now();
    const { lease, revision, storedAtMs } = await readLease(bus, location);
    this.#progress = progressAfterReading(this.#progress, lease, clock.nowMs());
    const isHeld = lease?.holder && lease.holder !== prober && Math.abs(clock.nowMs() - storedAtMs) < LEASE_MS;
    return isHeld ? undefined : revision;
  }

  #setRevision(revision: number | undefined): void {
    const wasLeading = this.leading;
    this.#revision = revision;
    if (this.leading !== wasLeading) this.#options.onLeadership();
  }
}
