import { parseIp } from "@picket/addresses/ip";
import { splitHostPort } from "./host-port.ts";

const NAME = /^(?:\*\.)?[a-z\d_-]+(?:\.[a-z\d_-]+)*\.?$/;

interface HostRule {
  /** A name in lower case, `*.` and such a name, or an address in its usual form. */
  readonly host: string;
  readonly port: number | undefined;
}

/** Names are compared as written, since `shop.dev` may be a Service and `shop.dev.` is not. */
function normalize(host: string): string {
  return parseIp(host)?.text ?? host.toLowerCase();
}

/** Reads `HOST`, `HOST:PORT` or `*.DOMAIN`. It gives undefined for anything else. */
export function parseHostRule(text: string): HostRule | undefined {
  const { host: written, port } = splitHostPort(text) ?? { host: text, port: undefined };
  const host = normalize(written);
  const isPort = port === undefined || (/^[1-9]\d*$/.test(port) && Number(port) < 65_536);
  return isPort && (parseIp(host) || NAME.test(host)) ? { host, port: port ? Number(port) : undefined } : undefined;
}

/** The only hosts to which a module connects. Whatever it holds can then reach no other, by any route. */
export class AllowedHosts {
  readonly #rules: readonly HostRule[];

  constructor(entries: readonly string[]) {
    this.#rules = entries.flatMap((entry) => parseHostRule(entry) ?? []);
  }

  /** Without a port, only an entry that names none will do. */
  allows(host: string, port?: number): boolean {
    return this.#rulesFor(host).some((rule) => rule.port === undefined || rule.port === port);
  }

  /** For a name that is sent but not connected to, such as that of a Host header. */
  allowsName(host: string): boolean {
    return this.#rulesFor(host).length > 0;
  }

  #rulesFor(written: string): HostRule[] {
    const host = normalize(written);
    const isName = NAME.test(host) && !parseIp(host);
    const isBelow = (wildcard: string): boolean => isName && wildcard[0] === "*" && host.endsWith(wildcard.slice(1));
    return this.#rules.filter((rule) => rule.host === host || isBelow(rule.host));
  }
}
