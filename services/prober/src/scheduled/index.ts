import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { type BusOptions, joinBus } from "@picket/bus";
import { DEFAULT_LOCATION } from "@picket/bus/checks";
import { type JobTaker, takeJobs } from "@picket/bus/jobs";
import { type ProberStatus, reportProber } from "@picket/bus/probers";
import { type Result, ResultPublisher } from "@picket/bus/results";
import { answerTrials } from "@picket/bus/trials";
import type { Service } from "@picket/service";
import { runTogether, Wakeup } from "@picket/service/tasks";
import type { ProbeEngine } from "../engine.ts";
import { scheduledMetrics } from "./metrics.ts";
import { Scheduler } from "./scheduler.ts";
import type { SealedModules } from "./sealed-modules.ts";
import type { ThreadSettings } from "./thread-messages.ts";
import { ProbeWorker } from "./worker.ts";
import { ProbeWorkerThread } from "./worker-thread.ts";

export { SealedModules } from "./sealed-modules.ts";

/** A prober's status must fit in one message on the bus. */
const MAX_REPORTED_FAULTS = 100;

export interface ScheduledOptions {
  readonly bus: BusOptions;
  readonly sealed: SealedModules;
  readonly location: string | undefined;
  /** The most probes in flight at once. */
  readonly concurrency: number;
  /** How many threads probe, the main one included. They share `concurrency`. */
  readonly threads: number;
  readonly threadSettings: Omit<ThreadSettings, "concurrency" | "sealingSeed">;
  readonly onUnknownModule: () => void;
}

/** Joins the bus as one of a location's probers: a worker, and a candidate for its scheduler. */
export function addScheduledProbing(service: Service, engine: ProbeEngine, options: ScheduledOptions): void {
  const { location = DEFAULT_LOCATION, concurrency, sealed } = options;
  const prober = `${hostname()}-${randomBytes(3).toString("hex")}`;
  const { bus, clock } = joinBus(options.bus, service);
  const results = new ResultPublisher(bus, prober, location);
  const statusChanged = new Wakeup();
  let maxLateMs = 0;
  const total = (read: (worker: ProbeWorker | ProbeWorkerThread) => number | undefined): number =>
    workers.reduce((sum, worker) => sum + (read(worker) ?? 0), 0);
  let loopTimes = { active: 0, idle: 0 };

  const metrics = scheduledMetrics(service.registry, () => ({
    leading: scheduler.leading,
    checks: scheduler.checks,
    inFlight: total(({ inFlight }) => inFlight),
  }));
  const onLeadership = (): void => {
    service.log.info({ prober, location }, scheduler.leading ? "scheduling" : "no longer scheduling");
    statusChanged.wake();
  };
  const onResult = (result: Result): void => {
    maxLateMs = Math.max(maxLateMs, result.lateMs);
    metrics.countResult(result);
    results.add(result);
  };
  const scheduler: Scheduler = new Scheduler({
    bus,
    clock,
    prober,
    location,
    isCostly: (task) => engine.isCostly(task),
    onLeadership,
    onPublished: metrics.countPublished,
  });
  const common = {
    clock,
    engine,
    takeJobs: (taker: JobTaker, signal: AbortSignal) => takeJobs(bus, location, taker, signal),
  };
  const onThreadResult = (result: Result): void => {
    if (result.reason === "unknown_module") options.onUnknownModule();
    onResult(result);
  };
  const perThread = Math.ceil(concurrency / options.threads);
  const settings = { ...options.threadSettings, concurrency: perThread, sealingSeed: sealed.seed };
  const workers: readonly (ProbeWorker | ProbeWorkerThread)[] = [
    new ProbeWorker({ ...common, concurrency: perThread, onResult }),
    ...Array.from(
      { length: options.threads - 1 },
      () => new ProbeWorkerThread({ ...common, settings, sealed, onResult: onThreadResult }),
    ),
  ];

  const takeStatus = (): Omit<ProberStatus, "prober"> => {
    const before = loopTimes;
    loopTimes = { active: total((one) => one.loopUse()?.active), idle: total((one) => one.loopUse()?.idle) };
    const activeMs = loopTimes.active - before.active;
    const idleMs = loopTimes.idle - before.idle;
    const status = {
      location,
      modules: engine.catalog.names(),
      moduleFaults: engine.catalog.faults.slice(0, MAX_REPORTED_FAULTS),
      guardedModules: Array.from(engine.catalog.guarded, ([name, grantedTo]) => ({ name, grantedTo })),
      denyCidr: [...options.threadSettings.denyCidr],
      allowCidr: [...options.threadSettings.allowCidr],
      sealingKey: sealed.catalog.sealingKey,
      scheduling: scheduler.leading,
      inFlight: total(({ inFlight }) => inFlight),
      capacity: concurrency,
      utilization: Math.min(1, Math.max(0, activeMs / (activeMs + idleMs) || 0)),
      maxLateMs,
    };
    maxLateMs = 0;
    return status;
  };
  engine.onReload(() => statusChanged.wake());

  const isReady = (): boolean => clock.synced && scheduler.loaded && workers.every(({ attached }) => attached);
  service.notReadyWhile(() => !isReady() && "the checks have not been read yet");
  service.run((signal) => sealed.run(bus, signal));
  service.run((signal) => scheduler.run(signal));
  service.run((signal) => answerTrials(bus, location, () => scheduler.leading, signal));
  service.run((signal) => reportProber(bus, prober, takeStatus, statusChanged, signal));
  service.run(async (signal) => {
    // The publisher outlives the workers, so that the results of a drain are sent.
    const drained = new AbortController();
    const work = workers.map((worker) => worker.run.bind(worker));
    await Promise.all([runTogether(work, signal).finally(() => drained.abort()), results.run(drained.signal)]);
  });
}
