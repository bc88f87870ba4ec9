import { parseIp } from "@picket/addresses/ip";
import { fields, isMapping, type Path } from "@picket/documents";
import * as z from "zod";
import { DRIVERS } from "../drivers.ts";
import { journeyFields, withStepDefaults } from "../journey/schema.ts";
import { parseHostRule } from "../net/allowed-hosts.ts";
import { splitHostPort } from "../net/host-port.ts";
import type { NameServer } from "../net/resolver-files.ts";
import type { Driver } from "../probe/driver.ts";
import { duration, flag, optionalText } from "./common-schema.ts";

const MAX_ALLOWED_HOSTS = 256;

/** Reads a module's `resolver`: an IP address, with a port if that is not 53. */
export function parseNameServer(address: string): NameServer | undefined {
  const { host, port } = splitHostPort(address) ?? { host: address, port: "53" };
  const ip = parseIp(host);
  return ip && /^[1-9]\d*$/.test(port) && Number(port) < 65_536 ? { ip, port: Number(port) } : undefined;
}

const commonFields = {
  prober: optionalText,
  timeout: duration,
  resolver: z
    .string()
    .refine(parseNameServer, "must be an IP address with or without a port, such as 10.0.0.53 or [fd00::53]:5353")
    .optional(),
  all_addresses: flag,
  excerpt: flag,
  allowedHosts: z
    .array(z.string().refine(parseHostRule, "must be HOST, HOST:PORT or *.DOMAIN, with no scheme and no path"))
    .min(1, "needs at least one host")
    .max(MAX_ALLOWED_HOSTS, `has more than the limit of ${MAX_ALLOWED_HOSTS}; use *.DOMAIN`)
    .optional(),
  ...journeyFields,
};
// As in blackbox_exporter, a module may have the block of any driver. Each is validated, and one is used.
const blocks: object = Object.fromEntries(DRIVERS.map(({ name, schema }) => [name, schema.optional()]));

/** A module as its file has it, validated and with defaults. Whatever may be a credential is a SecretValue. */
export type ModuleConfig = z.output<z.ZodObject<typeof commonFields>> & Readonly<Record<string, unknown>>;

export const moduleSchema: z.ZodType<ModuleConfig> = z.preprocess(
  (written) => withOwnBlock(isMapping(written) ? withStepDefaults(written) : written),
  fields.object({ ...commonFields, ...blocks }),
);

/** Each module is decoded on its own, so that a bad one hides no other. */
export const byName = z.record(z.string(), z.unknown());
export const modulesFile = fields.object({ modules: byName.optional() });

/** The driver that a module names, and its block of the module. Undefined if there is no such driver. */
export function driverOf(module: ModuleConfig): { driver: Driver; settings: object } | undefined {
  const driver = findDriver(module.prober);
  return driver && { driver, settings: module[driver.name] as object };
}

/** The blocks that a module's probes run with, each with its path: that of its driver, or the steps of a journey. */
export function blocksOf(module: ModuleConfig): { path: Path; driver: Driver; settings: object }[] {
  const own = driverOf(module);
  if (!own) return [];
  const steps = own.driver.name === "http" ? module.steps : undefined;
  return (
    steps?.map((settings, index) => ({ ...own, path: ["steps", index], settings })) ?? [
      { ...own, path: [own.driver.name] },
    ]
  );
}

function findDriver(prober: string | undefined): Driver | undefined {
  return DRIVERS.find(({ name }) => name === prober);
}

/** Adds the block of the module's driver if it is left out, so that it gets its defaults. */
function withOwnBlock(written: unknown): unknown {
  // A name with nothing under it is a module with no settings.
  if (!isMapping(written)) return written ?? {};
  const driver = findDriver(optionalText.safeParse(written.prober).data);
  return driver ? { ...written, [driver.name]: written[driver.name] ?? driver.absentBlock ?? {} } : written;
}
