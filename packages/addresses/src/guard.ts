import { UsageError } from "@picket/service/errors";
import { type Cidr, contains, type Ip, ipOf, parseCidr } from "./ip.ts";

/** At these addresses, clouds hand out credentials to whoever asks. */
const METADATA = [
  "169.254.169.254", // Most clouds
  "169.254.170.2", // ECS tasks
  "169.254.170.23", // EKS Pod Identity
  "169.254.0.23", // Tencent
  "100.100.100.200", // Alibaba
  "192.0.0.192", // Oracle
  "fd00:ec2::254", // AWS
  "fd00:ec2::23", // EKS Pod Identity
  "fd20:ce::254", // Google
  "fd00:c1::a9fe:a9fe", // Oracle
];
/** A NAT64 gateway sends these addresses on to the IPv4 address in their last four bytes. */
const NAT64 = parseCidr("64:ff9b::/96") as Cidr;

interface GuardRule {
  readonly range: Cidr;
  /** It ends the sentence that refuses an address. A rule that allows has none. */
  readonly denial: string | undefined;
}

/** The values of the two flags. Each may list several ranges, with commas. */
export interface GuardOptions {
  readonly denyCidr: readonly string[];
  readonly allowCidr: readonly string[];
}

/** Decides which addresses may be reached. The narrowest range that holds one decides, and allow wins a tie. */
export class AddressGuard {
  readonly #rules: readonly GuardRule[];

  /** Throws UsageError for text that is no range. */
  constructor({ denyCidr = [], allowCidr = [] }: Partial<GuardOptions> = {}) {
    const deny = parseRanges("--deny-cidr", denyCidr);
    const allow = parseRanges("--allow-cidr", allowCidr);
    const metadata = METADATA.flatMap((text) => parseCidr(text) ?? []);
    this.#rules = [
      ...allow.map((range) => ({ range, denial: undefined })),
      ...deny.map((range) => ({ range, denial: `is in --deny-cidr ${range.text}` })),
      ...metadata.map((range) => ({ range, denial: `is a cloud metadata address; see --allow-cidr` })),
    ].sort((a, b) => b.range.bits - a.range.bits);
  }

  /** Says why `ip` may not be reached, or returns undefined if it may. */
  denial(ip: Ip): string | undefined {
    const alias = reachedThrough(ip);
    const denial = this.#ruleFor(ip)?.denial ?? (alias && this.#ruleFor(alias)?.denial);
    return denial && `${ip.text} ${denial}`;
  }

  #ruleFor(ip: Ip): GuardRule | undefined {
    return this.#rules.find(({ range }) => contains(range, ip));
  }
}

/** Returns the address that packets for `ip` really reach, if that is another. 0.0.0.0 and :: reach loopback. */
function reachedThrough(ip: Ip): Ip | undefined {
  if (contains(NAT64, ip)) return ipOf(ip.bytes.slice(12));
  if (ip.bytes.some(Boolean)) return undefined;
  return ipOf(ip.family === 4 ? [127, 0, 0, 1] : ip.bytes.with(15, 1));
}

function parseRanges(flag: string, values: readonly string[]): Cidr[] {
  return values
    .flatMap((value) => value.split(","))
    .map((text) => {
      const range = parseCidr(text.trim());
      if (!range) throw new UsageError(`${flag} "${text}" is invalid. Use an address or a range such as 10.0.0.0/8.`);
      return range;
    });
}
