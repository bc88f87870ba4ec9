import { parseIp } from "@picket/addresses/ip";
import { UsageError } from "@picket/service/errors";
import { DRIVERS } from "./drivers.ts";
import { splitHostPort } from "./net/host-port.ts";
import type { Driver } from "./probe/driver.ts";

/** The URL schemes that `picket probe` knows, each with its driver and its module. */
export const SCHEMES = DRIVERS.flatMap((driver) =>
  Object.entries(driver.urls.schemes).map(([scheme, module]) => ({ scheme, driver, module })),
);

export interface ModuleChoice {
  readonly module: string;
  /** It has the form that the module takes. */
  readonly target: string;
  readonly params?: Readonly<Record<string, string>>;
}

/** The modules of all schemes, as a file would have them. */
export function schemeModules(): object {
  return Object.fromEntries(
    SCHEMES.map(({ driver, module }) => [module.name, { prober: driver.name, [driver.name]: module.settings }]),
  );
}

/** Picks the module that a target's form asks for. */
export function guessModule(target: string): ModuleChoice {
  const [, written, rest = ""] = /^([a-z][a-z\d+.-]*):\/\/(.*)$/is.exec(target) ?? [];
  const scheme = written?.toLowerCase() ?? impliedScheme(target);
  const known = SCHEMES.find((each) => each.scheme === scheme);
  if (!known) {
    throw new UsageError(
      `cannot probe ${written}://; use ${SCHEMES.map((each) => each.scheme).join(", ")}, or --module`,
    );
  }
  if (!written) return { module: known.module.name, target };
  const [authority = ""] = rest.split("/");
  const host = authority.replace(/^\[(.*)\]$/, "$1");
  return { module: known.module.name, ...known.driver.urls.toTarget({ scheme, rest, host }) };
}

/** Names the prober for a URL that `driver` has refused, if its scheme is another driver's. */
export function otherProberHint(target: string, driver: Driver): string {
  const known = SCHEMES.find(({ scheme }) => target.toLowerCase().startsWith(`${scheme}://`));
  return known && known.driver !== driver ? `; ${known.scheme}:// is for the ${known.driver.name} prober` : "";
}

function impliedScheme(target: string): string {
  if (/^(?:\.{0,2}\/|@)/.test(target)) return "unix";
  if (parseIp(target)) return "icmp";
  return splitHostPort(target) && !/[/?]/.test(target) ? "tcp" : "http";
}
