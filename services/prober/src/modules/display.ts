import { stringify } from "yaml";
import { settingsInUse } from "./credentials.ts";
import { driverOf, type ModuleConfig } from "./schema.ts";

/** A module as `/config` shows it: only the block of its own prober. */
export function displayed(module: ModuleConfig): unknown {
  const { prober, timeout, resolver, all_addresses, excerpt, allowedHosts } = module;
  const own = driverOf(module);
  const settings = module.steps ? settingsInUse(module) : own && { [own.driver.name]: own.settings };
  return { prober, timeout, resolver, all_addresses, excerpt, allowedHosts, ...settings };
}

export function toYaml(value: unknown): string {
  return stringify(value, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 });
}
