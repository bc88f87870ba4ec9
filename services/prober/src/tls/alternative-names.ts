import { type DerReader, Malformed, primitive } from "./der.ts";
import { asciiText } from "./names.ts";

/** The tags of the kinds of GeneralName that Go reads. */
export const NAME_TAG = { email: primitive(1), dns: primitive(2), uri: primitive(6), ip: primitive(7) } as const;

export interface AlternativeNames {
  readonly dns: readonly string[];
  /** 4 or 16 bytes each. */
  readonly ips: readonly Buffer[];
  readonly emails: readonly string[];
  /** Of each URI, the host with any port. It is empty for a URI without one. */
  readonly uriHosts: readonly string[];
}

const AUTHORITY = /^(?:[a-z][a-z\d+.-]*:)?\/\/([^/?#]*)/i;
const HOST_AND_PORT = /^(?:\[[^\]]*\]|[\w!$&'()*+,;=<>".~%-]*)(?::\d*)*$/;
const MAILBOX = /^(?:"((?:[^"\\\0\t\r\n]|\\[^\0\r\n])*)"|((?:[\w!#$%&'*+/=?^`{|}~.-]|\\.)+))@([^@]*)$/s;

export function readAlternativeNames(reader: DerReader): AlternativeNames {
  const elements = reader.enter().all((names) => names.element());
  const tagged = (wanted: number): Buffer[] =>
    elements.filter(({ tag }) => tag === wanted).map(({ content }) => content);
  const ips = tagged(NAME_TAG.ip);
  if (ips.some(({ length }) => length !== 4 && length !== 16)) throw new Malformed("an IP address of a bad length");
  return {
    dns: tagged(NAME_TAG.dns).map(asciiText),
    ips,
    emails: tagged(NAME_TAG.email).map(asciiText),
    uriHosts: tagged(NAME_TAG.uri).map(asciiText).map(hostOf),
  };
}

/** Go's loose rule: visible ASCII with no empty label. The empty name passes. */
export function isDomain(name: string): boolean {
  return !/[^!-~]|^\.|\.\.|\.$/.test(name);
}

/** An RFC 2821 address, without its quoting and with its domain in lower case. */
export function parseMailbox(text: string): { local: string; domain: string } | undefined {
  const [, quoted, bare, domain] = MAILBOX.exec(text) ?? [];
  const local = (quoted ?? bare)?.replace(/\\(.)/gs, "$1");
  if (local === undefined || domain === undefined || !isDomain(domain)) return undefined;
  if (bare !== undefined && /^\.|\.\.|\.$/.test(local)) return undefined;
  return { local, domain: domain.toLowerCase() };
}

function hostOf(uri: string): string {
  const authority = AUTHORITY.exec(uri)?.[1] ?? "";
  const host = authority.slice(authority.lastIndexOf("@") + 1);
  const unreadable = /[^ -~]|^:/.test(uri) || !HOST_AND_PORT.test(host);
  if (unreadable || !isDomain(host)) throw new Malformed("a bad URI among its names");
  return host;
}
