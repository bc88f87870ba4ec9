import { stringify } from "yaml";
import { driverOf, type ModuleConfig } from "./schema.ts";

/** A module as `/config` shows it: only the block of its own prober. */
export function displayed(module: ModuleConfig): unknown {
  const { prober, timeout, resolver, all_addresses, excerpt } = module;
  const own = driverOf(module);
  return { prober, timeout, resolver, all_addresses, excerpt, ...(own && { [own.driver.name]: own.settings }) };
}

export function toYaml(value: unknown): string {
  return stringify(value, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 });
}
