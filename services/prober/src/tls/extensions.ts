import { type AlternativeNames, readAlternativeNames } from "./alternative-names.ts";
import { DerReader, Malformed, primitive, TAG } from "./der.ts";
import { type NameConstraints, readNameConstraints } from "./name-constraints.ts";

const SERVER_AUTH = "1.3.6.1.5.5.7.3.1";
const ANY_USAGE = "2.5.29.37.0";
const CERT_SIGN_BIT = 0x04;
const SUBJECT_KEY_ID = "2.5.29.14";
const AUTHORITY_KEY_ID = "2.5.29.35";
const AUTHORITY_INFO = "1.3.6.1.5.5.7.1.1";
const NEVER_CRITICAL = [SUBJECT_KEY_ID, AUTHORITY_KEY_ID, AUTHORITY_INFO];

/** What Go takes from a certificate's extensions. A field is absent when its extension is. */
export interface Extensions {
  /** The first critical extension that Go does not act on. */
  unhandledCritical?: string;
  isCa?: boolean;
  maxPathLength?: number;
  /** From the key usage. */
  maySignCertificates?: boolean;
  /** From the extended key usage. */
  mayServe?: boolean;
  subjectKeyId?: string;
  authorityKeyId?: string;
  names?: AlternativeNames;
  /** The bytes of `names`, with the kinds that Go skips. */
  rawNames?: Buffer;
  nameConstraints?: NameConstraints;
  /** Policies are the hex of their OIDs, whose numbers may have any size. */
  policies?: readonly string[];
  policyMappings?: readonly { readonly from: string; readonly to: string }[];
  requireExplicitPolicy?: number;
  inhibitPolicyMapping?: number;
  inhibitAnyPolicy?: number;
}

/** Reads the elements of an Extensions sequence. Throws `Malformed`. */
export function readExtensions(list: DerReader): Extensions {
  const extensions: Extensions = {};
  const seen = new Set<string>();
  while (!list.ended) {
    const fields = list.enter();
    const oid = fields.oid();
    const critical = fields.flag();
    const { content } = fields.element(TAG.octetString);
    if (seen.has(oid)) throw new Malformed("an extension twice");
    seen.add(oid);
    if (critical && NEVER_CRITICAL.includes(oid)) throw new Malformed(`extension ${oid} marked as critical`);
    const { partial, ...found } = readExtension(oid, content);
    Object.assign(extensions, found);
    if (critical && partial) extensions.unhandledCritical ??= oid;
  }
  return extensions;
}

/** `partial` says that some or all of the extension was not understood. */
function readExtension(oid: string, content: Buffer): Extensions & { partial?: boolean } {
  const value = new DerReader(content);
  switch (oid) {
    case SUBJECT_KEY_ID:
      return { subjectKeyId: value.element(TAG.octetString).content.toString("hex") };
    case AUTHORITY_KEY_ID:
      return { authorityKeyId: value.enter().optional(primitive(0))?.toString("hex") };
    case "2.5.29.15":
      return readKeyUsage(value);
    case "2.5.29.17": {
      const names = readAlternativeNames(value);
      return { names, rawNames: content, partial: Object.values(names).every(({ length }) => length === 0) };
    }
    case "2.5.29.19":
      return readBasicConstraints(value.enter());
    case "2.5.29.30": {
      const nameConstraints = readNameConstraints(value);
      return { nameConstraints, partial: nameConstraints.hasUnknown };
    }
    case "2.5.29.32": {
      const policies = value.enter().all((list) => readPolicy(list.enter()));
      if (new Set(policies).size < policies.length) throw new Malformed("a policy twice");
      return { policies };
    }
    case "2.5.29.33": {
      const pairs = value.enter().all((list) => list.enter());
      return { policyMappings: pairs.map((pair) => ({ from: readPolicy(pair), to: readPolicy(pair) })) };
    }
    case "2.5.29.36": {
      const fields = value.enter();
      const requireExplicitPolicy = readCount(fields, primitive(0));
      return { requireExplicitPolicy, inhibitPolicyMapping: readCount(fields, primitive(1)) };
    }
    case "2.5.29.37": {
      const usages = value.enter().all((list) => list.oid());
      return { mayServe: usages.length === 0 || usages.includes(SERVER_AUTH) || usages.includes(ANY_USAGE) };
    }
    case "2.5.29.54":
      return { inhibitAnyPolicy: readCount(value, TAG.integer) };
    // Go reads where to find revocation lists and issuers, and fetches neither.
    case "2.5.29.31":
    case AUTHORITY_INFO:
      value.enter().all((list) => list.enter());
      return {};
    default:
      return { partial: true };
  }
}

/** To Go, a key usage with none of its nine bits set is no limit. */
function readKeyUsage(value: DerReader): Extensions {
  const [first = 0, second = 0] = value.bitString().bytes;
  const isEmpty = first === 0 && second < 0x80;
  return { maySignCertificates: isEmpty || (first & CERT_SIGN_BIT) !== 0 };
}

function readBasicConstraints(fields: DerReader): Extensions {
  const isCa = fields.flag();
  if (fields.nextTag !== TAG.integer) return { isCa };
  const maxPathLength = Number(fields.integer());
  if (maxPathLength < 0) throw new Malformed("a negative path length");
  return { isCa, maxPathLength };
}

function readPolicy(fields: DerReader): string {
  return fields.element(TAG.oid).content.toString("hex");
}

/** Go ignores a negative count of certificates. */
function readCount(fields: DerReader, tag: number): number | undefined {
  const count = fields.nextTag === tag ? Number(fields.integer(tag)) : -1;
  return count < 0 ? undefined : count;
}
