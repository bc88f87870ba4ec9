import { type Ip, parseIp } from "./ip.ts";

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
}

function rowsOf(text: string): string[][] {
  return text.split("\n").map((line) =>
    line
      .replace(/[#;].*/s, "")
      .trim()
      .split(/\s+/),
  );
}

/** Lower case, with no final dot. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/\.$/, "");
}

export function parseHosts(text: string): Map<string, Ip[]> {
  const hosts = new Map<string, Ip[]>();
  for (const [address = "", ...names] of rowsOf(text)) {
    const ip = parseIp(address);
    if (ip) for (const name of names.map(foldName)) hosts.set(name, [...(hosts.get(name) ?? []), ip]);
  }
  return hosts;
}

/** With the defaults and limits of resolv.conf(5). */
export function parseResolvConf(text: string): ResolvConf {
  const rows = rowsOf(text);
  const valuesOf = (key: string): string[] => rows.flatMap(([first, ...rest]) => (first === key ? rest : []));
  const options = valuesOf("options");
  const option = (name: string, fallback: number, min: number, max: number): number => {
    const value = Number(options.findLast((entry) => entry.startsWith(`${name}:`))?.slice(name.length + 1));
    return Number.isInteger(value) ? Math.min(max, Math.max(min, value)) : fallback;
  };
  const listed = valuesOf("nameserver").filter(parseIp).slice(0, 3);
  const ips = (listed.length > 0 ? listed : ["127.0.0.1", "::1"]).flatMap((address) => parseIp(address) ?? []);
  const [, ...search] = rows.findLast(([key]) => key === "search" || key === "domain") ?? [];
  return {
    servers: ips.map((ip) => ({ ip, port: 53 })),
    search: search.map(foldName).filter(Boolean),
    ndots: option("ndots", 1, 0, 15),
    timeoutMs: option("timeout", 5, 1, 30) * 1000,
    attempts: option("attempts", 2, 1, 5),
    tcpOnly: options.includes("use-vc"),
  };
}

/** The names to ask for, in order. */
export function searchOrder(name: string, { search, ndots }: ResolvConf): string[] {
  if (name.endsWith(".")) return [name];
  const suffixed = search.map((suffix) => `${name}.${suffix}.`).filter((full) => full.length <= 254);
  return name.split(".").length > ndots ? [`${name}.`, ...suffixed] : [...suffixed, `${name}.`];
}
