import { isIP } from "node:net";
import { ipOf } from "@picket/addresses/ip";
import { quote } from "../probe/failure.ts";
import { type AlternativeNames, isDomain, namesByKind, parseMailbox } from "./alternative-names.ts";
import { childrenOf, constructed, type DerElement, Malformed, takeOptional } from "./der.ts";
import { asciiText } from "./names.ts";

/** The limit for one chain, over all its paths. It leaves room for a thousand names under a thousand constraints. */
const MAX_COMPARISONS = 1_000_000;

/** Domains are in lower case. */
interface Subtrees {
  readonly dns: readonly string[];
  /** An address followed by its mask. */
  readonly ips: readonly Buffer[];
  /** A whole address, or a domain. */
  readonly emails: readonly string[];
  readonly uriHosts: readonly string[];
}

export interface NameConstraints {
  readonly permitted: Subtrees;
  readonly excluded: Subtrees;
  /** How many are of the kinds that Go enforces. */
  readonly count: number;
  /** Whether some are of another kind, such as a directory name. */
  readonly hasUnknown: boolean;
}

export function readNameConstraints(constraints: DerElement): NameConstraints {
  const fields = childrenOf(constraints);
  const takeBases = (tag: number): DerElement[] => {
    const subtrees = takeOptional(fields, tag);
    return subtrees ? childrenOf(subtrees, tag).map((subtree) => childrenOf(subtree)[0] ?? badConstraint()) : [];
  };
  const permitted = takeBases(constructed(0));
  const excluded = takeBases(constructed(1));
  const all = permitted.concat(excluded);
  if (fields.length > 0 || all.length === 0) throw new Malformed("bad name constraints");
  const count = Object.values(namesByKind(all)).flat().length;
  return { permitted: subtreesOf(permitted), excluded: subtreesOf(excluded), count, hasUnknown: count < all.length };
}

function subtreesOf(bases: readonly DerElement[]): Subtrees {
  const { dns, ips, emails, uriHosts } = namesByKind(bases);
  return {
    dns: dns.map(parseDomain),
    ips: ips.map((ip) => (isNetwork(ip) ? ip : badConstraint())),
    emails: emails.map((email) =>
      email.includes("@") ? (normalMailbox(asciiText(email)) ?? badConstraint()) : parseDomain(email),
    ),
    uriHosts: uriHosts.map((host) => (isIP(asciiText(host)) ? badConstraint() : parseDomain(host))),
  };
}

function badConstraint(): never {
  throw new Malformed("a bad name constraint");
}

function parseDomain(content: Buffer): string {
  const text = asciiText(content).toLowerCase();
  return isDomain(text.replace(/^\.(?=.)/, "")) ? text : badConstraint();
}

function isNetwork(content: Buffer): boolean {
  if (content.length !== 8 && content.length !== 32) return false;
  const mask = [...content.subarray(content.length / 2)].map((byte) => byte.toString(2).padStart(8, "0"));
  return !mask.join("").includes("01");
}

function normalMailbox(text: string): string | undefined {
  const mailbox = parseMailbox(text);
  return mailbox && `${mailbox.local}@${mailbox.domain}`;
}

/** Applies the constraints of one chain's CAs. A hostile chain cannot make it work without bound. */
export class ConstraintEnforcer {
  readonly #comparable = new Map<AlternativeNames, AlternativeNames | undefined>();
  #comparisons = 0;

  /** What is wrong with `written` under these constraints, if anything. */
  violation({ permitted, excluded, count }: NameConstraints, written: AlternativeNames): string | undefined {
    if (count === 0) return undefined;
    if (!this.#comparable.has(written)) this.#comparable.set(written, comparableNames(written));
    const names = this.#comparable.get(written);
    if (!names) return "has name constraints, and a name below it cannot be compared with them";
    const { dns, ips, emails, uriHosts } = names;
    this.#comparisons += count * (dns.length + ips.length + emails.length + uriHosts.length);
    if (this.#comparisons > MAX_COMPARISONS) return "has too many name constraints for so many names";

    const name =
      firstRefused(dns, permitted.dns, excluded.dns, isWithin, mayBeWithin) ??
      firstRefused(emails, permitted.emails, excluded.emails, isMailboxWithin) ??
      firstRefused(uriHosts, permitted.uriHosts, excluded.uriHosts, isWithin, mayBeWithin);
    if (name !== undefined) return `may not issue for ${quote(name)}`;
    const ip = firstRefused(ips, permitted.ips, excluded.ips, isInNetwork);
    return ip && "may not issue for one of the IP addresses";
  }
}

/** The names in the form that constraints have. Undefined if one has no such form. */
function comparableNames({ dns, ips, emails, uriHosts }: AlternativeNames): AlternativeNames | undefined {
  const mailboxes = emails.flatMap((email) => normalMailbox(email) ?? []);
  const hosts = uriHosts.map((host) => host.toLowerCase().replace(/:\d*$/, ""));
  const isName = (host: string): boolean => host !== "" && isDomain(host) && !isIP(host) && !/[[:%]/.test(host);
  if (!dns.every(isDomain) || mailboxes.length < emails.length || !hosts.every(isName)) return undefined;
  // An IPv4-mapped address also vouches for the IPv4 one, so both must be allowed.
  const unmapped = ips.map((ip) => Buffer.from(ipOf(ip).bytes)).filter((ip, at) => ip.length !== ips[at]?.length);
  return { dns: dns.map((name) => name.toLowerCase()), ips: ips.concat(unmapped), emails: mailboxes, uriHosts: hosts };
}

function firstRefused<T>(
  names: readonly T[],
  permitted: readonly T[],
  excluded: readonly T[],
  permits: (name: T, constraint: T) => boolean,
  excludes = permits,
): T | undefined {
  return names.find(
    (name) =>
      (permitted.length > 0 && !permitted.some((constraint) => permits(name, constraint))) ||
      excluded.some((constraint) => excludes(name, constraint)),
  );
}

/** A constraint covers itself and what is below it. With a leading dot, it covers only what is below. */
function isWithin(name: string, domain: string): boolean {
  if (!name.endsWith(domain)) return false;
  return domain === "" || domain.startsWith(".") || name === domain || name.at(-domain.length - 1) === ".";
}

/** A wildcard is excluded if any name that it stands for is. */
function mayBeWithin(name: string, domain: string): boolean {
  if (isWithin(name, domain)) return true;
  if (!name.startsWith("*")) return false;
  const dot = domain.indexOf(".");
  return dot >= 0 && name.slice(name.indexOf(".")) === domain.slice(dot);
}

function isMailboxWithin(mailbox: string, constraint: string): boolean {
  if (constraint.includes("@")) return mailbox === constraint;
  return isWithin(mailbox.slice(mailbox.lastIndexOf("@") + 1), constraint);
}

function isInNetwork(ip: Buffer, network: Buffer): boolean {
  if (network.length !== ip.length * 2) return false;
  return ip.every((byte, at) => ((byte ^ network.readUInt8(at)) & network.readUInt8(ip.length + at)) === 0);
}
