import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { Bus, type BusOptions, ServerClock } from "@picket/bus";
import { type ProberStatus, reportProber } from "@picket/bus/probers";
import { type Result, ResultPublisher } from "@picket/bus/results";
import type { Service } from "@picket/service";
import { Wakeup } from "@picket/tasks";
import type { Engine } from "../engine.ts";
import { scheduledMetrics } from "./metrics.ts";
import { Scheduler } from "./scheduler.ts";
import { Worker } from "./worker.ts";

export interface ScheduledOptions {
  readonly bus: BusOptions;
  readonly location: string;
  /** The most probes in flight at once. */
  readonly concurrency: number;
}

/** Joins the bus as one of a location's probers: a worker, and a candidate for its scheduler. */
export function addScheduledProbing(service: Service, engine: Engine, options: ScheduledOptions): void {
  const { location, concurrency } = options;
  const prober = `${hostname()}-${randomBytes(3).toString("hex")}`;
  const bus = Bus.open(options.bus, service);
  const clock = new ServerClock(bus);
  const results = new ResultPublisher(bus, prober, location);
  const statusChanged = new Wakeup();
  let maxLateMs = 0;
  let loopUse = performance.eventLoopUtilization();

  const metrics = scheduledMetrics(service.registry, () => ({
    leading: scheduler.leading,
    checks: scheduler.checks,
    inFlight: worker.inFlight,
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
    onLeadership,
    onPublished: metrics.countPublished,
  });
  const worker: Worker = new Worker({ bus, clock, engine, location, concurrency, onResult });

  const takeStatus = (): Omit<ProberStatus, "prober"> => {
    const status = {
      location,
      modules: engine.moduleNames(),
      scheduling: scheduler.leading,
      inFlight: worker.inFlight,
      capacity: concurrency,
      utilization: performance.eventLoopUtilization(loopUse).utilization || 0,
      maxLateMs,
    };
    [maxLateMs, loopUse] = [0, performance.eventLoopUtilization()];
    return status;
  };
  engine.onReload(() => statusChanged.wake());

  service.defer(() => bus.close());
  service.notReadyWhile(
    () => !(clock.synced && scheduler.loaded && worker.attached) && "the checks have not been read yet",
  );
  service.run((signal) => clock.run(signal));
  service.run((signal) => scheduler.run(signal));
  service.run((signal) => reportProber(bus, prober, takeStatus, statusChanged, signal));
  service.run(async (signal) => {
    // The publisher outlives the worker, so that the results of a drain are sent.
    const drained = new AbortController();
    await Promise.all([worker.run(signal).finally(() => drained.abort()), results.run(drained.signal)]);
  });
}
