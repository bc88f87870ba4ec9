import { AddressGuard, type GuardOptions } from "@picket/addresses/guard";
import type { Ip } from "@picket/addresses/ip";
import { formatAddress } from "@picket/service/address";
import type { Attempt, Network } from "../probe/attempt.ts";
import { Failure, quote } from "../probe/failure.ts";
import { Resolver } from "./resolver.ts";

/** Makes this host's resolver, and the guard that the flags ask for. */
export function networkOf(options: GuardOptions): Network {
  return { guard: new AddressGuard(options), resolver: new Resolver() };
}

export function assertAllowed({ network }: Attempt, ip: Ip): void {
  const denial = network.guard.denial(ip);
  if (denial) throw new Failure("denied", denial);
}

/** Says why the module may not connect to this host, if it may not. A protocol that has ports must give the port. */
export function explainUnlistedHost({ network }: Attempt, host: string, port?: number): string | undefined {
  if (!network.allowedHosts || network.allowedHosts.allows(host, port)) return undefined;
  const address = port === undefined ? host : formatAddress({ host, port });
  return `${quote(address)} is not in the module's allowedHosts`;
}

export function assertListedHost(attempt: Attempt, host: string, port?: number): void {
  const refusal = explainUnlistedHost(attempt, host, port);
  if (refusal) throw new Failure("invalid_target", refusal);
}
