import { parseIp } from "@picket/addresses/ip";
import { type Path, suggest } from "@picket/documents";
import { DRIVER_NAMES } from "../drivers.ts";
import type { Advice } from "../probe/driver.ts";
import { blocksOf, driverOf, type ModuleConfig } from "./schema.ts";
import { walk } from "./walk.ts";

/** Says why no probe can be made with a module that loads, and which field is to blame. */
export function whyUnusable(module: ModuleConfig): Advice | undefined {
  const { prober = "" } = module;
  if (!driverOf(module)) {
    const known = `${DRIVER_NAMES.join(", ")}${suggest(prober, DRIVER_NAMES)}`;
    return [["prober"], `Unknown prober "${prober}": it is one of ${known}`];
  }
  for (const { path, driver, settings } of blocksOf(module)) {
    const advice = driver.findUnsupported?.(settings) ?? findSecretReference(settings);
    if (advice) return inBlock(path, advice);
  }
  return undefined;
}

/** Warns of settings that blackbox_exporter loads without a word, but that do not do what their author meant. */
export function adviseOn(module: ModuleConfig): Advice[] {
  const unusable = whyUnusable(module);
  const aboutBlocks = blocksOf(module).flatMap(({ path, driver, settings }) =>
    [...adviseOnAddresses(settings), ...(driver.advise?.(settings) ?? [])].map((advice) => inBlock(path, advice)),
  );
  return unusable ? [unusable, ...aboutBlocks] : aboutBlocks;
}

/** Makes the path of a driver's advice start at the module. */
export function inBlock(block: Path, [path, message]: Advice): Advice {
  return [[...block, ...path], message];
}

/** Prometheus's `_ref` fields name an entry of a secret store, which neither Picket nor blackbox_exporter has. */
function findSecretReference(settings: object): Advice | undefined {
  for (const { path, value } of walk(settings)) {
    if (typeof value !== "string" || value === "" || !String(path.at(-1)).endsWith("_ref")) continue;
    return [path, "there is no secret store to look this up in; use the _file form of the field"];
  }
  return undefined;
}

/** These two fields mean the same in every block that has them. */
function* adviseOnAddresses(settings: {
  preferred_ip_protocol?: string;
  source_ip_address?: string;
}): Generator<Advice> {
  const { preferred_ip_protocol: preferred, source_ip_address: source } = settings;
  if (preferred && preferred !== "ip4" && preferred !== "ip6") {
    yield [["preferred_ip_protocol"], `"${preferred}" selects IPv4; the spellings are ip4 and ip6`];
  }
  if (source && !parseIp(source)) yield [["source_ip_address"], "is not an IP address, so every probe fails"];
}
