import { Counter, Gauge, type Registry } from "prom-client";

const DROP_REASONS = ["queue_full", "rejected", "stopped"] as const;
export type DropReason = (typeof DROP_REASONS)[number];

export interface WriteMetrics {
  readonly sent: Counter;
  readonly dropped: Counter<"reason">;
  readonly retries: Counter;
  readonly queued: Gauge;
  readonly isSender: Gauge;
}

export function writeMetrics(registry: Registry): WriteMetrics {
  const about = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name,
    help,
    registers: [registry],
  });
  const dropped = new Counter({
    ...about("picket_remote_write_dropped_samples_total", "Samples that were given up."),
    labelNames: ["reason"],
  });
  for (const reason of DROP_REASONS) dropped.inc({ reason }, 0);
  return {
    dropped,
    sent: new Counter(about("picket_remote_write_sent_samples_total", "Samples that the receiver took.")),
    retries: new Counter(
      about("picket_remote_write_retries_total", "Requests that failed and were kept to be sent again."),
    ),
    queued: new Gauge(about("picket_remote_write_queued_samples", "Samples that wait to be sent.")),
    isSender: new Gauge(about("picket_remote_write_sender", "Whether this replica is the one that sends.")),
  };
}
