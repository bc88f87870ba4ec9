import { AddressGuard, type GuardOptions } from "@picket/addresses/guard";
import type { Ip } from "@picket/addresses/ip";
import type { Attempt, Network } from "../probe/attempt.ts";
import { Failure } from "../probe/failure.ts";
import { Resolver } from "./resolver.ts";

/** Makes this host's resolver, and the guard that the flags ask for. */
export function networkOf(options: GuardOptions): Network {
  return { guard: new AddressGuard(options), resolver: new Resolver() };
}

export function assertAllowed({ network }: Attempt, ip: Ip): void {
  const denial = network.guard.denial(ip);
  if (denial) throw new Failure("denied", denial);
}
