import { type Task, untilAborted } from "@picket/tasks";
import type { Controller } from "../controller.ts";

export interface HealthCheckOptions {
  readonly location?: string;
  readonly allowExec: boolean;
  readonly allowEvict: boolean;
  readonly allowHost: boolean;
}

/** Called once at set-up. The task runs whenever this replica leads, so it may run several times. */
export function addHealthChecks(_controller: Controller, _options: HealthCheckOptions): Task {
  return untilAborted;
}
