import { createSocket } from "node:dgram";
import { type Cidr, contains, dialText, type Ip, parseCidr, parseIp } from "@picket/addresses/ip";
import { LRUCache } from "lru-cache";
import type { Attempt } from "../probe/attempt.ts";
import { failureOf } from "../probe/failure.ts";

/** Asking the kernel for a route takes a socket, so its answer is kept for a while. */
const ROUTE_TTL_MS = 120_000;
const MAX_ROUTES = 20_000;
/** This is more than a UDP reply holds. A longer list is left as it is, so that one name cannot keep the prober busy. */
const MAX_SORTED = 128;

/** These are the numbers that RFC 6724 gives to scopes. */
const LINK_LOCAL = 2;
const SITE_LOCAL = 5;
const GLOBAL = 14;

interface AddressPolicy {
  readonly precedence: number;
  readonly label: number;
}

const IPV4_POLICY: AddressPolicy = { precedence: 35, label: 4 };
const IPV6_POLICY: AddressPolicy = { precedence: 40, label: 1 };

/** The rest of RFC 6724's default policy table, with the longest prefix first. */
const SPECIAL_POLICIES = [
  { prefix: "::1/128", precedence: 50, label: 0 },
  { prefix: "::/96", precedence: 1, label: 3 },
  { prefix: "2001::/32", precedence: 5, label: 5 },
  { prefix: "2002::/16", precedence: 30, label: 2 },
  { prefix: "3ffe::/16", precedence: 1, label: 12 },
  { prefix: "fec0::/10", precedence: 1, label: 11 },
  { prefix: "fc00::/7", precedence: 3, label: 13 },
].map((policy) => ({ ...policy, range: parseCidr(policy.prefix) as Cidr }));
const SITE_LOCAL_RANGE = parseCidr("fec0::/10") as Cidr;

/**
 * Sorts a name's addresses by RFC 6724, as Go does. It decides which one is probed: an address that this host has no
 * route to comes last, and a private IPv6 address comes after a public one.
 */
export class AddressOrder {
  readonly #ranks = new LRUCache<string, number>({ max: MAX_ROUTES, ttl: ROUTE_TTL_MS, ttlResolution: 0 });

  /** Addresses that rank the same stay in the order given. */
  async sort(attempt: Attempt, ips: readonly Ip[]): Promise<readonly Ip[]> {
    if (ips.length < 2 || ips.length > MAX_SORTED) return ips;
    const ranked: { ip: Ip; rank: number }[] = [];
    for (const ip of ips) ranked.push({ ip, rank: this.#ranks.get(ip.text) ?? (await this.#learnRank(attempt, ip)) });
    return ranked.sort((a, b) => b.rank - a.rank).map(({ ip }) => ip);
  }

  async #learnRank(attempt: Attempt, ip: Ip): Promise<number> {
    const source = await sourceFor(attempt, ip);
    const rank = source ? rankOf(ip, source) : 0;
    this.#ranks.set(ip.text, rank);
    return rank;
  }
}

/** Finds the address that this host would send from, if it has a route. Connecting a UDP socket sends nothing. */
async function sourceFor(attempt: Attempt, ip: Ip): Promise<Ip | undefined> {
  const socket = createSocket(`udp${ip.family}`);
  try {
    return await attempt.wait((resolve, reject) => {
      socket.on("error", (error) => {
        const failure = failureOf(error, ip.text);
        if (failure.isLocal) reject(failure);
        else resolve(undefined);
      });
      socket.once("connect", () => resolve(parseIp(socket.address().address)));
      socket.connect(53, dialText(ip));
    });
  } finally {
    socket.close();
  }
}

/** A higher rank is better. Each rule is one byte of it, and so counts for more than all the rules after it. */
function rankOf(ip: Ip, source: Ip): number {
  const policy = policyOf(ip);
  const rules = [
    Number(scopeOf(ip) === scopeOf(source)),
    Number(policy.label === policyOf(source).label),
    policy.precedence,
    GLOBAL - scopeOf(ip),
    // Go leaves this rule out for IPv4, where it would undo round-robin DNS.
    ip.family === 6 ? sharedPrefixBits(ip, source) : 0,
  ];
  return rules.reduce((rank, rule) => rank * 256 + rule, 0);
}

function policyOf(ip: Ip): AddressPolicy {
  if (ip.family === 4) return IPV4_POLICY;
  return SPECIAL_POLICIES.find(({ range }) => contains(range, ip)) ?? IPV6_POLICY;
}

function scopeOf(ip: Ip): number {
  if (contains(SITE_LOCAL_RANGE, ip)) return SITE_LOCAL;
  return ["loopback", "linkLocal"].includes(ip.parsed.range()) ? LINK_LOCAL : GLOBAL;
}

/** Counts the leading bits that two addresses share, up to the 64 that name the network. */
function sharedPrefixBits(ip: Ip, source: Ip): number {
  let bits = 64;
  while (bits > 0 && !contains({ text: source.text, base: source, bits }, ip)) bits--;
  return bits;
}
