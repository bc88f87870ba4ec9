import { isIP } from "node:net";
import { networkInterfaces } from "node:os";
import ipaddr from "ipaddr.js";

export interface Ip {
  /** Canonical, with any `%zone`. */
  readonly text: string;
  readonly family: 4 | 6;
  /** 4 or 16 of them. */
  readonly bytes: readonly number[];
}

export interface Cidr {
  readonly text: string;
  readonly bytes: readonly number[];
  readonly bits: number;
}

/** Undefined unless `text` is an address. An IPv4-mapped one is IPv4, as it is to the kernel. */
export function parseIp(text: string): Ip | undefined {
  const family = isIP(text);
  if (family === 4) return { text, family, bytes: text.split(".").map(Number) };
  if (family === 0) return undefined;
  const [bare = "", zone] = text.split("%");
  // The URL parser turns a dotted tail into groups; ipaddr.js would read ::1.2.3.4 as a mapped address.
  const ip = ipOf(ipaddr.parse(new URL(`http://[${bare}]`).hostname.slice(1, -1)).toByteArray());
  return zone && ip.family === 6 ? { ...ip, text: `${ip.text}%${zone}` } : ip;
}

/** The text to give a socket. Node 20 knows a zone only by its interface's name, and takes a number for no zone. */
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
  if (bytes.length === 4) return { text: bytes.join("."), family: 4, bytes };
  const address = new ipaddr.IPv6(bytes);
  return address.isIPv4MappedAddress() ? ipOf(bytes.slice(12)) : { text: address.toRFC5952String(), family: 6, bytes };
}

/** Reads `10.0.0.0/8`, or one address. Undefined if `text` is neither. */
export function parseCidr(text: string): Cidr | undefined {
  const [, address = "", length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const ip = parseIp(address);
  if (!ip) return undefined;
  const mappedBits = ip.family === 4 && address.includes(":") ? 96 : 0;
  const bits = length === undefined ? ip.bytes.length * 8 : Number(length) - mappedBits;
  return bits >= 0 && bits <= ip.bytes.length * 8 ? { text, bytes: ip.bytes, bits } : undefined;
}

export function contains({ bytes, bits }: Omit<Cidr, "text">, ip: Ip): boolean {
  if (bytes.length !== ip.bytes.length) return false;
  for (let index = 0; index * 8 < bits; index++) {
    const difference = (bytes[index] as number) ^ (ip.bytes[index] as number);
    if (difference >> Math.max(0, (index + 1) * 8 - bits) !== 0) return false;
  }
  return true;
}

/** 32-bit FNV-1a: the value of `probe_ip_addr_hash`. */
export function hashIp({ bytes }: Ip): number {
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}
