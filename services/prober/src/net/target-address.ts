import { hashIp, type Ip } from "@picket/addresses/ip";
import { defineSeries, toSeconds } from "@picket/exposition";
import type { Attempt } from "../probe/attempt.ts";
import { parsePort } from "./host-port.ts";
import { assertListedHost } from "./network.ts";

const LOOKUP_TIME = defineSeries("probe_dns_lookup_time_seconds", "Time spent resolving the target's name.");
const IP_PROTOCOL = defineSeries("probe_ip_protocol", "IP version of the address in use: 4, 6, or 0 for none.");
const IP_HASH = defineSeries("probe_ip_addr_hash", "Hash of the address in use, which changes when that does.");

export interface AddressChoice {
  readonly preferred_ip_protocol?: string;
  readonly ip_protocol_fallback: boolean;
}

/**
 * Resolves the target's name, picks the address that blackbox_exporter would, and sets the series about it. `port` is
 * the one that will be used, as it is written, for a module whose `allowedHosts` name ports.
 */
export async function resolveTarget(attempt: Attempt, host: string, choice: AddressChoice, port?: string): Promise<Ip> {
  if (attempt.network.allowedHosts) assertListedHost(attempt, host, port === undefined ? undefined : parsePort(port));
  const { address, onResolved } = attempt.options;
  // Any spelling but "ip6" means IPv4, "ipv6" included.
  const family = (choice.preferred_ip_protocol || "ip6") === "ip6" ? 6 : 4;
  let chosen: Ip | undefined;
  attempt.enter("resolve");
  try {
    const only = choice.ip_protocol_fallback ? undefined : family;
    const found = address ? [address] : await attempt.network.resolver.lookup(attempt, host, only);
    const ip = found.length === 1 ? (found[0] as Ip) : await bestAddress(attempt, found, family);
    chosen = ip;
    attempt.trace?.note(`resolved ${host} to ${ip.text}`);
    onResolved?.(ip, othersThan(ip, found));
    return ip;
  } finally {
    attempt.leave();
    attempt.set(LOOKUP_TIME, toSeconds(attempt.spentMs.resolve));
    attempt.set(IP_PROTOCOL, chosen?.family ?? 0);
    attempt.set(IP_HASH, chosen ? hashIp(chosen) : 0);
  }
}

/** A name may have an address twice, but each is listed once. */
function othersThan(chosen: Ip, found: readonly Ip[]): Ip[] {
  const byText = new Map(found.map((ip) => [ip.text, ip]));
  byText.delete(chosen.text);
  return [...byText.values()];
}

/** Picks the best address of the preferred family. When there is none, blackbox_exporter takes the last of the other. */
async function bestAddress(attempt: Attempt, found: readonly Ip[], family: 4 | 6): Promise<Ip> {
  const preferred = found.filter((ip) => ip.family === family);
  const sorted = await attempt.network.resolver.addressOrder.sort(attempt, preferred.length > 0 ? preferred : found);
  return sorted.at(preferred.length > 0 ? 0 : -1) as Ip;
}
