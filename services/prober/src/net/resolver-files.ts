import { hostname } from "node:os";
import { type Ip, parseIp } from "@picket/addresses/ip";
import { readSystemFile, rowsOf } from "./system-files.ts";

const MAX_SERVERS = 3;
/** Go has no limit for these two. They are far above what a probe's deadline leaves room for. */
const MAX_TIMEOUT_SECONDS = 3600;
const MAX_ATTEMPTS = 100;

export interface NameServer {
  readonly ip: Ip;
  readonly port: number;
}

export interface ResolvConf {
  readonly servers: readonly NameServer[];
  readonly search: readonly string[];
  readonly ndots: number;
  readonly timeoutMs: number;
  readonly attempts: number;
  readonly tcpOnly: boolean;
  /** Each query starts with another server. */
  readonly rotate: boolean;
  /** The AAAA query waits for the answer to the A query, for firewalls that drop one of two. */
  readonly singleRequest: boolean;
  readonly trustAd: boolean;
}

export interface ResolverSettings {
  readonly hosts: ReadonlyMap<string, readonly Ip[]>;
  readonly conf: ResolvConf;
  /** The hosts file is only for names that the servers do not know. */
  readonly dnsFirst?: boolean;
}

/** Reads the files as Go does. Node tells only the servers of resolv.conf, and none of its search list or options. */
export function readSystemSettings(): ResolverSettings {
  return {
    hosts: parseHosts(readSystemFile("/etc/hosts")),
    conf: parseResolvConf(readSystemFile("/etc/resolv.conf"), hostname()),
    dnsFirst: putsDnsFirst(readSystemFile("/etc/nsswitch.conf")),
  };
}

/** Whether the `hosts` line of nsswitch.conf names `dns` before `files`. */
function putsDnsFirst(nsswitch: string): boolean {
  const sources = rowsOf(nsswitch.replaceAll(":", " "), /#.*/g).find(([database]) => database === "hosts") ?? [];
  return sources.find((source) => source === "files" || source === "dns") === "dns";
}

/** Puts a name in lower case, and takes off its final dot. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/\.$/, "");
}

export function parseHosts(text: string): Map<string, Ip[]> {
  const hosts = new Map<string, Ip[]>();
  for (const [address = "", ...names] of rowsOf(text, /#.*/g)) {
    const ip = parseIp(address);
    if (ip) for (const name of names.map(foldName)) hosts.set(name, [...(hosts.get(name) ?? []), ip]);
  }
  return hosts;
}

/** As in Go, only a whole line is a comment, and with no search list the domain of `hostName` is searched. */
export function parseResolvConf(text: string, hostName = ""): ResolvConf {
  const rows = rowsOf(text, /^[#;].*/gm);
  const options = rows.flatMap(([key, ...values]) => (key === "options" ? values : []));
  const option = (name: string, fallback: number, min: number, max: number): number => {
    const written = options.findLast((entry) => entry.startsWith(`${name}:`))?.slice(name.length + 1);
    return written === undefined ? fallback : Math.min(max, Math.max(min, Number.parseInt(written, 10) || 0));
  };
  const listed = rows.flatMap(([key, address = ""]) => (key === "nameserver" && parseIp(address) ? [address] : []));
  const addresses = listed.length > 0 ? listed.slice(0, MAX_SERVERS) : ["127.0.0.1", "::1"];
  return {
    servers: addresses.map((address) => ({ ip: parseIp(address) as Ip, port: 53 })),
    search: searchList(rows, hostName),
    ndots: option("ndots", 1, 0, 15),
    timeoutMs: option("timeout", 5, 1, MAX_TIMEOUT_SECONDS) * 1000,
    attempts: option("attempts", 2, 1, MAX_ATTEMPTS),
    tcpOnly: ["use-vc", "usevc", "tcp"].some((name) => options.includes(name)),
    rotate: options.includes("rotate"),
    singleRequest: options.includes("single-request") || options.includes("single-request-reopen"),
    trustAd: options.includes("trust-ad"),
  };
}

function searchList(rows: readonly string[][], hostName: string): string[] {
  const [key, ...written] =
    rows.findLast(([first, value]) => first === "search" || (first === "domain" && value)) ?? [];
  const listed = key === "domain" ? written.slice(0, 1) : written.filter((domain) => domain !== ".");
  const domains = listed.length > 0 ? listed : [hostName.split(".").slice(1).join(".")];
  return domains.map(foldName).filter((domain) => /^[^#;]/.test(domain));
}

/** Returns the names to ask for, in order. */
export function searchOrder(name: string, { search, ndots }: ResolvConf): string[] {
  if (name.endsWith(".")) return [name];
  const suffixed = search.map((suffix) => `${name}.${suffix}.`).filter((full) => full.length <= 254);
  return name.split(".").length > ndots ? [`${name}.`, ...suffixed] : [...suffixed, `${name}.`];
}
