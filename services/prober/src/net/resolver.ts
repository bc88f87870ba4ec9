import { domainToASCII } from "node:url";
import { dialText, type Ip, parseIp } from "@picket/addresses/ip";
import { AddressQuery, type AddressQuestion, isTruncated } from "../dns/address-query.ts";
import { TYPES } from "../dns/codes.ts";
import { malformed } from "../dns/cursor.ts";
import { askOverStream, askOverUdp } from "../dns/exchange.ts";
import type { Attempt } from "../probe/attempt.ts";
import { Failure, quote } from "../probe/failure.ts";
import { AddressOrder } from "./address-order.ts";
import { openSocket } from "./connect.ts";
import {
  foldName,
  type NameServer,
  parseResolvConf,
  type ResolvConf,
  type ResolverSettings,
  readSystemSettings,
  searchOrder,
} from "./resolver-files.ts";

const REREAD_MS = 5000;
const HOST_NAME = /^(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?$/;

/** The addresses, which are none if the name does not exist, or why no server could tell. */
type LookupAnswer = readonly Ip[] | Failure;

/**
 * Turns names into addresses as Go's resolver does. It is not `dns.lookup`, which cannot be cancelled and holds one
 * of four threads for as long as a dead server is silent. Answers are not cached: the lookup is part of the probe.
 */
export class Resolver {
  readonly addressOrder = new AddressOrder();
  readonly #read: () => ResolverSettings;
  #settings: ResolverSettings | undefined;
  #readAtMs = 0;
  #queryCount = 0;

  /** By default it reads this host's own files. */
  constructor(read: () => ResolverSettings = readSystemSettings) {
    this.#read = read;
  }

  /** Makes a resolver that asks this server alone, for each name exactly as it is written. */
  static using(server: NameServer): Resolver {
    return new Resolver(() => ({ hosts: new Map(), conf: { ...parseResolvConf(""), servers: [server] } }));
  }

  /** Resolves with at least one address, of `family` if that is given, in the order answered. */
  async lookup(attempt: Attempt, host: string, family?: 4 | 6): Promise<readonly Ip[]> {
    const literal = parseIp(host);
    const found = literal ? [literal] : await this.#find(attempt, host, family);
    const usable = family ? found.filter((ip) => ip.family === family) : found;
    if (usable.length > 0) return usable;
    const what = family ? `IPv${family} address, and ip_protocol_fallback is off` : "address";
    throw new Failure("name_not_found", `${host} has no ${what}`);
  }

  async #find(attempt: Attempt, host: string, family: 4 | 6 | undefined): Promise<readonly Ip[]> {
    if (!this.#settings || attempt.startMs - this.#readAtMs > REREAD_MS) {
      this.#settings = this.#read();
      this.#readAtMs = attempt.startMs;
    }
    const { hosts, conf, dnsFirst } = this.#settings;
    const name = /\P{ASCII}/u.test(host) ? domainToASCII(host) : host;
    // The hosts file may hold names that DNS cannot.
    const listed = hosts.get(foldName(host)) ?? hosts.get(foldName(name));
    if (listed && !dnsFirst) return listed;
    const answer = isHostName(name) ? await this.#search(attempt, conf, name, family) : notAName(host);
    if (!(answer instanceof Failure)) return answer.length > 0 ? answer : (listed ?? []);
    if (listed) return listed;
    throw answer;
  }

  async #search(attempt: Attempt, conf: ResolvConf, name: string, family: 4 | 6 | undefined): Promise<LookupAnswer> {
    const types = family ? [family === 4 ? TYPES.A : TYPES.AAAA] : [TYPES.A, TYPES.AAAA];
    let firstFailure: Failure | undefined;
    for (const candidate of searchOrder(name, conf)) {
      const asked: Promise<LookupAnswer>[] = [];
      for (const type of types) {
        if (conf.singleRequest) await asked.at(-1);
        asked.push(this.#askServers(attempt, conf, { name: candidate, type, edns0: true, trustAd: conf.trustAd }));
      }
      const answers = await Promise.all(asked);
      const found = answers.flatMap((answer) => (answer instanceof Failure ? [] : answer));
      if (found.length > 0) return found;
      firstFailure ??= answers.find((answer) => answer instanceof Failure);
    }
    return firstFailure ?? [];
  }

  async #askServers(attempt: Attempt, conf: ResolvConf, question: AddressQuestion): Promise<LookupAnswer> {
    const { servers, attempts, rotate } = conf;
    const first = rotate ? this.#queryCount : 0;
    this.#queryCount++;
    let lastDetail = "";
    for (let tries = 0; tries < attempts * servers.length; tries++) {
      try {
        return await askServer(attempt, conf, servers[(first + tries) % servers.length] as NameServer, question);
      } catch (error) {
        if (!(error instanceof Failure) || error.isLocal || attempt.ended) throw error;
        lastDetail = error.detail;
      }
    }
    return new Failure("resolver_error", `cannot look up ${question.name} (${lastDetail})`);
  }
}

function isHostName(name: string): boolean {
  return name.length <= 254 && HOST_NAME.test(name) && /[^\d.]/.test(name);
}

function notAName(host: string): Failure {
  if (parseIp(host.replace(/%.+/, ""))?.family === 6) {
    const detail = `Node cannot connect to ${quote(host)}, for a character in its zone; blackbox_exporter would have`;
    return new Failure("invalid_target", detail);
  }
  const hint = host.includes("://") ? "; this module does not take that kind of URL" : "";
  return new Failure("invalid_target", `${quote(host)} is not a host name or an IP address${hint}`);
}

async function askServer(
  attempt: Attempt,
  conf: ResolvConf,
  server: NameServer,
  question: AddressQuestion,
): Promise<Ip[]> {
  const { tcpOnly, timeoutMs } = conf;
  const query = new AddressQuery(question);
  const accepts = (message: Buffer): boolean => query.isAnsweredBy(message);
  let reply = tcpOnly ? undefined : await askOverUdp(attempt, server, query.message, { timeoutMs, accepts });
  if (!reply || isTruncated(reply)) {
    const socket = await openSocket(attempt, { host: dialText(server.ip), port: server.port, timeout: timeoutMs });
    reply = await askOverStream(attempt, socket, query.message);
    if (!accepts(reply)) throw malformed("its question is not the query's");
  }
  if (query.isTooNewFor(reply)) return askServer(attempt, conf, server, { ...question, edns0: false });
  return query.addressesIn(reply, server.ip.text);
}
