import { SecretValue } from "@picket/service/secret";
import { driverOf, type ModuleConfig } from "./schema.ts";
import { walk } from "./walk.ts";

/** Whether a probe with this module may send something that only its owner should send. */
export function holdsCredential(module: ModuleConfig): boolean {
  return [...walk(settingsInUse(module))].some(({ value }) => value instanceof SecretValue && value.isMasked);
}

/** All of a module that its probes may send. The steps of a journey have the `http` block's settings in them. */
export function settingsInUse(module: ModuleConfig): object {
  const { steps, variables } = module;
  return steps ? { steps, variables } : (driverOf(module)?.settings ?? {});
}
