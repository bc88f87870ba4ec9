import { type ReceivedSweep, readStats } from "@picket/bus/stats";
import { every } from "@picket/tasks";
import { Gauge } from "prom-client";
import type { Platform } from "../platform.ts";
import { watchCluster } from "./cluster-directory.ts";
import { Fleet, MAX_NODES } from "./fleet.ts";
import { reportedDirectory } from "./reported-directory.ts";
import { addRoutes } from "./routes.ts";
import { UsageStore } from "./store.ts";
import type { Usage } from "./usage.ts";

export type * from "./usage.ts";

/** A stale node's history is kept this long, so that after a short break its first sweep already gives rates. */
const FORGET_AFTER_MS = 60_000;

export function addResources({ service, bus, clock, kube, clusterLabels }: Platform, windowMs: number): Usage {
  const fleet = new Fleet(windowMs, () => performance.now());
  const directory = kube ? watchCluster(kube, service) : reportedDirectory(fleet);
  const store = new UsageStore(fleet, directory, (localMs) => clock.nowMs() - (performance.now() - localMs));
  const onSweep = (node: string, sweep: ReceivedSweep): void => {
    if (!fleet.add(node, sweep)) bus.drop("stats", "queue_full", `more than ${MAX_NODES} nodes`);
  };
  service.run((signal) => readStats(bus, onSweep, signal));
  service.run((signal) => every(FORGET_AFTER_MS, signal, () => fleet.forgetSilent(FORGET_AFTER_MS)));
  const reporting: Gauge = new Gauge({
    name: "picket_measured_nodes",
    help: "Nodes whose resource metrics are fresh.",
    registers: [service.registry],
    collect: () => reporting.set(fleet.list().length),
  });
  addRoutes(service.router, store, clusterLabels);
  return store;
}
