import { isIP } from "node:net";
import { networkInterfaces } from "node:os";
import ipaddr from "ipaddr.js";

export interface Ip {
  /** It is in canonical form, with any `%zone`. */
  readonly text: string;
  readonly family: 4 | 6;
  readonly bytes: readonly number[];
  readonly parsed: ipaddr.IPv4 | ipaddr.IPv6;
}

export interface Cidr {
  readonly text: string;
  readonly base: Ip;
  readonly bits: number;
}

/** Returns undefined unless `text` is an address. An IPv4-mapped one is IPv4, as it is to the kernel. */
export function parseIp(text: string): Ip | undefined {
  const family = isIP(text);
  if (family === 0) return undefined;
  if (family === 4) return ipOf(text.split(".").map(Number));
  const [bare = "", zone] = text.split("%");
  // The URL parser turns a dotted tail into groups; ipaddr.js would read ::1.2.3.4 as a mapped address.
  const ip = ipOf(ipaddr.parse(new URL(`http://[${bare}]`).hostname.slice(1, -1)).toByteArray());
  return zone && ip.family === 6 ? { ...ip, text: `${ip.text}%${zone}` } : ip;
}

/** Returns the text to give a socket. Node 20 ignores a zone that is a number, so that becomes the interface's name. */
export function dialText({ text, family }: Ip): string {
  if (family === 4) return text;
  const [, bare, index] = /^(.*)%(\d+)$/.exec(text) ?? [];
  if (index === undefined) return text;
  for (const [name, addresses = []] of Object.entries(networkInterfaces())) {
    if (addresses.some(({ scopeid }) => scopeid && scopeid === Number(index))) return `${bare}%${name}`;
  }
  return text;
}

export function ipOf(octets: Iterable<number>): Ip {
  const bytes = [...octets];
  if (bytes.length === 4) return { text: bytes.join("."), family: 4, bytes, parsed: new ipaddr.IPv4(bytes) };
  const parsed = new ipaddr.IPv6(bytes);
  return parsed.isIPv4MappedAddress()
    ? ipOf(bytes.slice(12))
    : { text: parsed.toRFC5952String(), family: 6, bytes, parsed };
}

/** Reads `10.0.0.0/8`, or one address. Returns undefined if `text` is neither. */
export function parseCidr(text: string): Cidr | undefined {
  const [, address = "", length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const ip = parseIp(address);
  if (!ip) return undefined;
  const mappedBits = ip.family === 4 && address.includes(":") ? 96 : 0;
  const bits = length === undefined ? ip.bytes.length * 8 : Number(length) - mappedBits;
  return bits >= 0 && bits <= ip.bytes.length * 8 ? { text, base: ip, bits } : undefined;
}

export function contains({ base, bits }: Cidr, ip: Ip): boolean {
  return base.family === ip.family && ip.parsed.match(base.parsed, bits);
}

/** Returns the value of `probe_ip_addr_hash`, which is 32-bit FNV-1a. */
export function hashIp({ bytes }: Ip): number {
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}
