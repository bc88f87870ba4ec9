import type { Bus } from "@picket/bus";
import { type Check, readChecks } from "@picket/bus/checks";
import type { MaintenanceTable } from "@picket/bus/maintenance";
import { type ResultListener, readResults } from "@picket/bus/results";
import { runTogether, type Task, Wakeup } from "@picket/service/tasks";

export interface TargetListener extends ResultListener {
  onCheck(id: string, check: Check, storedAtMs: number): void;
  onCheckDeleted(id: string): void;
}

/** Follows the Probes' checks, their maintenance and their results. No result comes before the checks are loaded. */
export function followTargets(
  bus: Bus,
  maintenance: MaintenanceTable,
  listener: TargetListener,
  signal: AbortSignal,
): Promise<void> {
  const checksLoaded = new Wakeup();
  const checks = { onSet: listener.onCheck, onDelete: listener.onCheckDeleted, onLoaded: () => checksLoaded.wake() };
  const tasks: Task[] = [
    (running) => readChecks(bus, ["operator"], checks, running),
    (running) => checksLoaded.wait(running).then(() => readResults(bus, listener, running)),
    (running) => maintenance.run(bus, running),
  ];
  return runTogether(tasks, signal);
}
