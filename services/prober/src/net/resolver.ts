import { readFileSync } from "node:fs";
import { domainToASCII } from "node:url";
import { CLASSES, rcodeName, TYPES } from "../dns/codes.ts";
import { askOverStream, askOverUdp } from "../dns/exchange.ts";
import { type DnsReply, encodeQuery } from "../dns/message.ts";
import type { Attempt } from "../probe/attempt.ts";
import { Failure, failureOf, quote } from "../probe/failure.ts";
import { openSocket } from "./connect.ts";
import { type Ip, ipOf, parseIp } from "./ip.ts";
import {
  foldName,
  type NameServer,
  parseHosts,
  parseResolvConf,
  type ResolvConf,
  searchOrder,
} from "./resolver-files.ts";

const REREAD_MS = 5000;
const HOST_NAME = /^(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?$/;
const NXDOMAIN = 3;

export interface ResolverSettings {
  readonly hosts: ReadonlyMap<string, readonly Ip[]>;
  readonly conf: ResolvConf;
}

/**
 * Turns names into addresses as Go's resolver does. It is not `dns.lookup`, which cannot be cancelled and holds one
 * of four threads for as long as a dead server is silent. Answers are not cached: the lookup is part of the probe.
 */
export class Resolver {
  readonly #read: () => ResolverSettings;
  #settings: ResolverSettings | undefined;
  #readAtMs = 0;

  /** By default, with this host's own files. */
  constructor(read: () => ResolverSettings = readSystemSettings) {
    this.#read = read;
  }

  /** Asks this server alone, for each name exactly as it is written. */
  static using(server: NameServer): Resolver {
    return new Resolver(() => ({ hosts: new Map(), conf: { ...parseResolvConf(""), servers: [server] } }));
  }

  /** Resolves with at least one address, of `family` if that is given. */
  async lookup(attempt: Attempt, host: string, family?: 4 | 6): Promise<readonly Ip[]> {
    const literal = parseIp(host);
    const found = literal ? [literal] : await this.#find(attempt, checkedName(host), family);
    const usable = family ? found.filter((ip) => ip.family === family) : found;
    if (usable.length > 0) return usable;
    const what = family ? `IPv${family} address, and ip_protocol_fallback is off` : "address";
    throw new Failure("name_not_found", `${host} has no ${what}`);
  }

  async #find(attempt: Attempt, name: string, family: 4 | 6 | undefined): Promise<readonly Ip[]> {
    if (!this.#settings || attempt.startMs - this.#readAtMs > REREAD_MS) {
      this.#settings = this.#read();
      this.#readAtMs = attempt.startMs;
    }
    const { hosts, conf } = this.#settings;
    const listed = hosts.get(foldName(name));
    if (listed) return listed;
    const types = family ? [family === 4 ? TYPES.A : TYPES.AAAA] : [TYPES.A, TYPES.AAAA];
    let trouble: Failure | undefined;
    for (const candidate of searchOrder(name, conf)) {
      const answers = await Promise.all(types.map((type) => askServers(attempt, conf, candidate, type)));
      const found = answers.flatMap((answer) => (answer instanceof Failure ? [] : answer));
      if (found.length > 0) return found;
      trouble ??= answers.find((answer) => answer instanceof Failure);
    }
    if (trouble) throw trouble;
    return [];
  }
}

function checkedName(host: string): string {
  const name = /\P{ASCII}/u.test(host) ? domainToASCII(host) : host;
  if (name.length <= 254 && HOST_NAME.test(name) && /[^\d.]/.test(name)) return name;
  const hint = host.includes("://") ? "; this module does not take that kind of URL" : "";
  throw new Failure("invalid_target", `${quote(host)} is not a host name or an IP address${hint}`);
}

function readSystemSettings(): ResolverSettings {
  const read = (path: string): string => {
    try {
      return readFileSync(path, "utf8");
    } catch (error) {
      const failure = failureOf(error, path);
      if (failure.isLocal) throw failure;
      return "";
    }
  };
  return { hosts: parseHosts(read("/etc/hosts")), conf: parseResolvConf(read("/etc/resolv.conf")) };
}

/** The addresses, which are none if the name does not exist, or why no server could tell. */
async function askServers(attempt: Attempt, conf: ResolvConf, name: string, type: number): Promise<Ip[] | Failure> {
  let trouble = "";
  for (let round = 0; round < conf.attempts; round++) {
    for (const server of conf.servers) {
      try {
        const { rcode, answer } = await askServer(attempt, conf, server, name, type);
        if (rcode === 0 || rcode === NXDOMAIN) {
          return answer
            .filter((record) => record.type === type && record.data.length > 0)
            .map(({ data }) => ipOf(data));
        }
        trouble = `${server.ip.text} answered ${rcodeName(rcode)}`;
      } catch (error) {
        if (!(error instanceof Failure) || error.isLocal || attempt.ended) throw error;
        trouble = error.detail;
      }
    }
  }
  return new Failure("resolver_error", `cannot look up ${name} (${trouble})`);
}

async function askServer(
  attempt: Attempt,
  { tcpOnly, timeoutMs }: ResolvConf,
  server: NameServer,
  name: string,
  type: number,
): Promise<DnsReply> {
  const query = encodeQuery({ name, type, class: CLASSES.IN, recursionDesired: true });
  const reply = tcpOnly ? undefined : await askOverUdp(attempt, server, query, { timeoutMs });
  if (reply && !reply.truncated) return reply;
  const socket = await openSocket(attempt, { host: server.ip.text, port: server.port, timeout: timeoutMs });
  return askOverStream(attempt, socket, query);
}
