import { until } from "@picket/service/tasks";
import type { Bus } from "../bus.ts";

/** The tables that services work out from users' files, a cluster's objects or a hub's offers. */
const DERIVED = [
  "checks-operator",
  "checks-controller",
  "checks-hub",
  "modules",
  "offers",
  "decisions",
  "faults-operator",
  "faults-controller",
  "faults-recorder",
  "maintenance",
] as const;

/** Empties the tables that their writers can make again. Events and results stay. No service may be running. */
export async function forgetDerivedTables(bus: Bus, signal: AbortSignal): Promise<void> {
  await until(() => bus.connected, signal);
  for (const name of DERIVED) {
    const store = bus.stores[name];
    await bus.request(store, ({ jsm }) => jsm.streams.purge(store.stream));
  }
}
