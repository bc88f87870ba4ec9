import { AckPolicy } from "@nats-io/jetstream";
import { picket } from "@picket/proto/probes";
import { encodeBatches } from "../batches.ts";
import type { Bus } from "../bus.ts";
import { hedge } from "../hedge.ts";
import { encodeToken } from "../names.ts";
import { ensureStore } from "../stores.ts";
import { isMilliseconds } from "../times.ts";
import { finishTrial } from "./trials.ts";

export type Job = picket.v1.Job;

/**
 * A batch costs as much to hand out as several probes cost to make. It is still small enough to spread a busy tick over
 * several workers, and to lose little when one is killed.
 */
export const MAX_JOBS_PER_BATCH = 256;
/** The shortest pull that the client allows. A worker that is stopping waits for its last pull, so no job is lost. */
const PULL_MS = 1000;

/** Tries once: the next slot replaces a lost job, and a retry could double a probe. Rejects if any was not stored. */
export function publishJobs(
  bus: Bus,
  location: string,
  jobs: readonly picket.v1.Job.$Properties[],
  perBatch = MAX_JOBS_PER_BATCH,
): Promise<void> {
  return bus.trackedRequest("publishing jobs", bus.stores.jobs, async (link) => {
    const batches: Uint8Array[] = [];
    for (let start = 0; start < jobs.length; start += perBatch) {
      batches.push(...encodeBatches(bus, "jobs", jobs.slice(start, start + perBatch), encodeJobs));
    }
    await Promise.all(batches.map((bytes) => link.js.publish(bus.names.subject("jobs", location), bytes)));
  });
}

export interface JobTaker {
  /** Resolves when the worker could start a whole batch, or on abort. */
  untilRoom(signal: AbortSignal): Promise<void>;
  /** The jobs are already acknowledged, and no one else will get them. */
  onJobs(jobs: readonly Job[]): void;
  /** The queue exists and is being pulled from. */
  onAttached?(): void;
}

/** Shares a location's jobs with its other workers, one batch at a time. */
export function takeJobs(bus: Bus, location: string, taker: JobTaker, signal: AbortSignal): Promise<void> {
  const store = bus.stores.jobs;
  return bus.runOnEachConnection("taking jobs", signal, async (link, connected) => {
    await ensureStore(link, store);
    const queue = {
      durable_name: `workers-${encodeToken(location)}`,
      filter_subject: bus.names.subject("jobs", location),
      ack_policy: AckPolicy.Explicit,
      max_deliver: 1,
      max_ack_pending: -1,
      max_waiting: 4096,
    };
    const info = await hedge(() => link.jsm.consumers.add(store.stream, queue), link.askAgainMs);
    const consumer = link.js.consumers.getConsumerFromInfo(info);
    taker.onAttached?.();
    for (;;) {
      await taker.untilRoom(connected);
      if (connected.aborted) return;
      // NATS serves the oldest pull first, and a pull that expires loses its place. The wait is random, because a fixed
      // one could keep expiring just before each batch, and that worker would never get one.
      const message = await consumer.next({ expires: Math.round(PULL_MS * (1 + Math.random())) });
      if (!message) {
        // An empty queue and a deleted one can look alike; this rejects for the second.
        await hedge(() => consumer.info(), link.askAgainMs);
        continue;
      }
      message.ack();
      finishTrial(bus, message);
      const jobs = bus.decode("jobs", () => decodeJobs(message.data));
      if (jobs) taker.onJobs(jobs);
    }
  });
}

export function encodeJobs(jobs: readonly picket.v1.Job.$Properties[]): Uint8Array {
  return picket.v1.JobBatch.encode({ jobs: [...jobs] }).finish();
}

export function decodeJobs(bytes: Uint8Array): Job[] {
  const { jobs } = picket.v1.JobBatch.decode(bytes);
  if (jobs.some(({ run, task }) => !run || !task)) throw new Error("a job with no run or no task");
  if (!jobs.every(({ run }) => isMilliseconds(run.slotMs))) throw new Error("a job with an impossible slot");
  return jobs;
}
