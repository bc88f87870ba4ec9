import type { Result } from "@picket/bus/results";
import { Counter, Gauge, Histogram, type Registry } from "prom-client";

export interface ScheduledMetrics {
  countResult(result: Result): void;
  countPublished(jobs: number): void;
}

export function scheduledMetrics(
  registry: Registry,
  state: () => { leading: boolean; checks: number; inFlight: number },
): ScheduledMetrics {
  const registers = [registry];
  const gauge = (name: string, help: string, read: () => number): void => {
    const metric: Gauge = new Gauge({ name, help, registers, collect: () => metric.set(read()) });
  };
  gauge("picket_scheduler_leader", "Whether this prober schedules its location.", () => Number(state().leading));
  gauge("picket_scheduler_checks", "Checks of this prober's location.", () => state().checks);
  gauge("picket_prober_in_flight", "Scheduled probes that are running.", () => state().inFlight);
  const published = new Counter({
    name: "picket_scheduler_jobs_total",
    help: "Jobs that this prober published as its location's scheduler.",
    registers,
  });
  const finished = new Counter({
    name: "picket_prober_jobs_total",
    help: "Jobs that this prober took, by verdict.",
    labelNames: ["verdict"],
    registers,
  });
  const lateness = new Histogram({
    name: "picket_prober_lateness_seconds",
    help: "How long after its slot a job began.",
    buckets: [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30],
    registers,
  });
  for (const verdict of ["success", "failure", "not_measured", "rejected"]) finished.inc({ verdict }, 0);
  return {
    countPublished: (jobs) => published.inc(jobs),
    countResult({ verdict, lateMs }) {
      finished.inc({ verdict });
      lateness.observe(lateMs / 1000);
    },
  };
}
