import { parseIp } from "@picket/addresses/ip";
import { isLoopback } from "@picket/service/address";
import { getPublicSuffix } from "tldts";
import { parseHttpDate } from "./dates.ts";
import { TOKEN, trimBlanks } from "./message.ts";

/** This is Go's limit for one response. The jar holds no more in all, so that matching them stays cheap. */
const MAX_COOKIES = 3000;
const VALUE = /^[ !#-:<-[\]-~]*$/;
const EXPIRES = /^([a-z]{3}, \d\d)([ -])([a-z]{3})\2(\d{4} [\d:]+) [a-z]{3}$/i;

/** A URL as the server knows it. */
export interface CookieAddress {
  readonly secure: boolean;
  /** It is in lower case, with no final dot. */
  readonly host: string;
  /** It is decoded, and has no query. */
  readonly path: string;
}

interface SetCookie {
  readonly name: string;
  /** It has the form in which it is sent back. */
  readonly value: string;
  /** The keys are in lower case. */
  readonly attributes: ReadonlyMap<string, string>;
}

interface CookieScope {
  readonly domain: string;
  readonly includesSubdomains: boolean;
}

interface Cookie extends CookieScope {
  readonly pair: string;
  readonly path: string;
  readonly secure: boolean;
}

/**
 * The cookies of one probe, under Go's rules. A browser's rules, which cookie libraries follow, lose cookies that the
 * exporter sends: those of `.local` and `.test` names, of a host with a final dot, and `__Secure-` ones among others.
 */
export class CookieJar {
  /** It names every cookie that a server has set or deleted. */
  readonly names = new Set<string>();
  readonly #cookies = new Map<string, Cookie>();

  /** Takes the values of Set-Cookie headers. One that is malformed, or not the host's to set, is ignored. */
  store(lines: readonly string[], from: CookieAddress, nowMs: number): void {
    for (const line of lines.slice(0, MAX_COOKIES)) {
      const parsed = parseSetCookie(line);
      if (!parsed) continue;
      const { name, value, attributes } = parsed;
      this.names.add(name);
      const scope = scopeOf(attributes.get("domain") ?? "", from.host);
      if (!scope) continue;
      const written = attributes.get("path");
      const path = written?.startsWith("/") ? written : from.path.slice(0, from.path.lastIndexOf("/")) || "/";
      const key = `${scope.domain};${path};${name}`;
      if (hasExpired(attributes, nowMs)) this.#cookies.delete(key);
      else if (this.#cookies.size < MAX_COOKIES || this.#cookies.has(key))
        this.#cookies.set(key, { ...scope, pair: `${name}=${value}`, path, secure: attributes.has("secure") });
    }
  }

  /** Returns `NAME=VALUE` for each cookie to send, the longest path first and then the oldest. */
  pairsFor(to: CookieAddress): string[] {
    return [...this.#cookies.values()]
      .filter((cookie) => isFor(cookie, to))
      .sort((a, b) => b.path.length - a.path.length)
      .map(({ pair }) => pair);
  }
}

function parseSetCookie(line: string): SetCookie | undefined {
  const [pair = "", ...parts] = line.split(";").map(trimBlanks);
  const [written, quoted] = splitPair(pair);
  const name = trimBlanks(written);
  const bare = /^"(.*)"$/.exec(quoted)?.[1] ?? quoted;
  if (!pair.includes("=") || !TOKEN.test(name) || !VALUE.test(bare)) return undefined;
  const attributes = new Map<string, string>();
  for (const [key, value] of parts.map(splitPair)) if (VALUE.test(value)) attributes.set(key.toLowerCase(), value);
  return { name, value: /[ ,]/.test(bare) ? `"${bare}"` : quoted, attributes };
}

function splitPair(text: string): [name: string, value: string] {
  const equals = text.indexOf("=");
  return equals < 0 ? [text, ""] : [text.slice(0, equals), text.slice(equals + 1)];
}

/** Returns undefined if `host` may not set a cookie with this Domain attribute. */
function scopeOf(written: string, host: string): CookieScope | undefined {
  const hostOnly = { domain: host, includesSubdomains: false };
  if (written === "") return hostOnly;
  if (parseIp(host)) return written === host ? hostOnly : undefined;
  const domain = written.toLowerCase().replace(/^\./, "");
  const isPublic = getPublicSuffix(domain, { allowPrivateDomains: true, extractHostname: false }) === domain;
  if (isPublic) return domain === host ? hostOnly : undefined;
  return `.${host}`.endsWith(`.${domain}`) ? { domain, includesSubdomains: true } : undefined;
}

/** A probe is over in seconds, so a cookie that has not expired when it is set lasts until the end. */
function hasExpired(attributes: ReadonlyMap<string, string>, nowMs: number): boolean {
  const maxAge = attributes.get("max-age") ?? "";
  if (/^(?:[+-]\d+|0+|[1-9]\d*)$/.test(maxAge)) return Number(maxAge) <= 0;
  const [, day, , month, rest] = EXPIRES.exec(attributes.get("expires") ?? "") ?? [];
  const seconds = day && parseHttpDate(`${day} ${month} ${rest} GMT`);
  return typeof seconds === "number" && seconds * 1000 <= nowMs;
}

function isFor({ domain, includesSubdomains, path, secure }: Cookie, to: CookieAddress): boolean {
  if (to.host !== domain && !(includesSubdomains && to.host.endsWith(`.${domain}`))) return false;
  if (to.path !== path && !to.path.startsWith(path.endsWith("/") ? path : `${path}/`)) return false;
  return !secure || to.secure || isLocal(domain);
}

/** A Secure cookie is also sent in the clear to this machine. */
function isLocal(domain: string): boolean {
  return isLoopback(parseIp(domain)?.text ?? domain) || domain.endsWith(".localhost");
}
