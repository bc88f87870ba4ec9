import { parseGoDurationMs } from "@picket/go/durations";
import { AllowedHosts } from "../net/allowed-hosts.ts";
import { Resolver } from "../net/resolver.ts";
import type { Network } from "../probe/attempt.ts";
import type { Driver, SharedResources } from "../probe/driver.ts";
import { type Measure, measure, measureAllAddresses } from "../probe/measure.ts";
import { whyUnusable } from "./advice.ts";
import { holdsCredential } from "./credentials.ts";
import { driverOf, type ModuleConfig, parseNameServer } from "./schema.ts";

/** A module that can probe, with what is worked out once for all its probes. */
export interface UsableModule {
  readonly config: ModuleConfig;
  readonly driver: Driver;
  readonly settings: object;
  readonly timeoutMs: number;
  readonly network: Network;
  readonly holdsCredential: boolean;
  /** The values that a ProbeModule has from Secrets, which no message may repeat. */
  readonly secrets?: readonly string[];
  /** The module's first probe makes it. */
  measure?: Promise<Measure>;
}

/** Gives the reason in place of a module that cannot probe. */
export function usableModule(config: ModuleConfig, { guard, resolver }: Network): UsableModule | string {
  const own = driverOf(config);
  const [, problem = ""] = whyUnusable(config) ?? [];
  if (!own || problem) return problem;
  const server = config.resolver === undefined ? undefined : parseNameServer(config.resolver);
  const allowedHosts = config.allowedHosts && new AllowedHosts(config.allowedHosts);
  return {
    ...own,
    config,
    timeoutMs: parseGoDurationMs(config.timeout ?? "0") ?? 0,
    network: { guard, resolver: server ? Resolver.using(server) : resolver, allowedHosts },
    holdsCredential: holdsCredential(config),
  };
}

/** It is imported only by a prober that may meet a journey, since it brings the whole HTTP client with it. */
export function loadJourneyCode(): Promise<typeof import("../journey/journey.ts")> {
  return import("../journey/journey.ts");
}

/** `code` is what the driver's `load` gave. */
export async function prepareMeasure(module: UsableModule, shared: SharedResources, code: unknown): Promise<Measure> {
  const { config, driver, settings } = module;
  if (config.steps) return (await loadJourneyCode()).prepareJourney(config, shared);
  const probe = await driver.prepare(settings, shared, code);
  const measureWith = config.all_addresses ? measureAllAddresses : measure;
  return (context) => measureWith({ ...context, probe });
}
