import { stringify } from "yaml";
import { isProber, type ModuleConfig } from "./schema.ts";

/** A module as `/config` shows it: only the block of its own prober. */
export function displayed(module: ModuleConfig): unknown {
  const { prober, timeout, resolver, all_addresses } = module;
  return { prober, timeout, resolver, all_addresses, ...(isProber(prober) && { [prober]: module[prober] }) };
}

export function toYaml(value: unknown): string {
  return stringify(value, { version: "1.1", aliasDuplicateObjects: false, lineWidth: 0 });
}
