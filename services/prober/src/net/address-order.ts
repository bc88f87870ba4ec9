import { createSocket } from "node:dgram";
import { LRUCache } from "lru-cache";
import type { Attempt } from "../probe/attempt.ts";
import { failureOf } from "../probe/failure.ts";
import { type Cidr, contains, dialText, type Ip, parseIp } from "./ip.ts";

/** Asking the kernel for a route takes a socket, so its answer is kept for a while. */
const ROUTE_TTL_MS = 120_000;
const MAX_ROUTES = 20_000;
/** More than a UDP reply holds. A longer list is left as it is, so that one name cannot keep the prober busy. */
const MAX_SORTED = 128;

const LINK_LOCAL = 2;
const SITE_LOCAL = 5;
const GLOBAL = 14;

interface Policy {
  readonly precedence: number;
  readonly label: number;
}

const IPV4_POLICY: Policy = { precedence: 35, label: 4 };
const IPV6_POLICY: Policy = { precedence: 40, label: 1 };
const LOOPBACK = [...new Array<number>(15).fill(0), 1];

/** The rest of RFC 6724's default policy table, with the longest prefix first. */
const SPECIAL_POLICIES: readonly (Policy & Omit<Cidr, "text">)[] = [
  { bytes: LOOPBACK, bits: 128, precedence: 50, label: 0 },
  { bytes: LOOPBACK, bits: 96, precedence: 1, label: 3 },
  { bytes: LOOPBACK.with(0, 0x20).with(1, 0x01), bits: 32, precedence: 5, label: 5 },
  { bytes: LOOPBACK.with(0, 0x20).with(1, 0x02), bits: 16, precedence: 30, label: 2 },
  { bytes: LOOPBACK.with(0, 0x3f).with(1, 0xfe), bits: 16, precedence: 1, label: 12 },
  { bytes: LOOPBACK.with(0, 0xfe).with(1, 0xc0), bits: 10, precedence: 1, label: 11 },
  { bytes: LOOPBACK.with(0, 0xfc), bits: 7, precedence: 3, label: 13 },
];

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

/** The address that this host would send from, if it has a route. Connecting a UDP socket sends nothing. */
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

/** Higher is better. Each rule is a byte, and outweighs all that follow it. */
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

function policyOf(ip: Ip): Policy {
  if (ip.family === 4) return IPV4_POLICY;
  return SPECIAL_POLICIES.find((range) => contains(range, ip)) ?? IPV6_POLICY;
}

function scopeOf({ family, text, bytes }: Ip): number {
  const [first, second = 0] = bytes;
  if (family === 4) return first === 127 || (first === 169 && second === 254) ? LINK_LOCAL : GLOBAL;
  if (first === 0xfe && second >= 0xc0) return SITE_LOCAL;
  return text === "::1" || (first === 0xfe && second >= 0x80) ? LINK_LOCAL : GLOBAL;
}

/** Of the network's 64 bits. */
function sharedPrefixBits(ip: Ip, source: Ip): number {
  let bits = 64;
  while (bits > 0 && !contains({ bytes: source.bytes, bits }, ip)) bits--;
  return bits;
}
