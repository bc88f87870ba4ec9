import type { Task } from "@picket/tasks";
import type { FindRoutes } from "./reconciler.ts";

/** Tells a Reconciler of Probes and routes. */
export interface ProbeSource {
  /** Whether the first reading is over. */
  readonly loaded: boolean;
  /** How many files, objects or watches cannot be read at present. */
  readonly errors: number;
  readonly findRoutes: FindRoutes;
  readonly run: Task;
}
