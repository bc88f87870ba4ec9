import { constructed, DerReader, Malformed, primitive, TAG } from "./der.ts";
import { type Extensions, readExtensions } from "./extensions.ts";
import { PublicKey, readSignatureAlgorithm, type SignatureAlgorithm } from "./keys.ts";
import { type DistinguishedName, readName } from "./names.ts";

/** A certificate as Go sees it. Node's X509Certificate shows too little of one to verify a chain by Go's rules. */
export interface Certificate extends Readonly<Extensions> {
  readonly raw: Buffer;
  readonly version: number;
  readonly serialNumber: bigint;
  readonly issuer: DistinguishedName;
  readonly subject: DistinguishedName;
  readonly notBeforeMs: number;
  readonly notAfterMs: number;
  readonly key: PublicKey;
  /** The bytes that the issuer signed. */
  readonly signed: Buffer;
  /** Undefined if Go accepts no signature of its kind. */
  readonly algorithm: SignatureAlgorithm | undefined;
  readonly signature: Buffer;
}

/** Throws `Malformed`. */
export function parseCertificate(raw: Buffer): Certificate {
  const whole = new DerReader(raw);
  const parts = whole.enter();
  if (!whole.ended) throw new Malformed("bytes after its end");
  const body = parts.element(TAG.sequence);
  const outerAlgorithm = parts.element(TAG.sequence).content;
  const signature = parts.bitString();

  const fields = new DerReader(body.content);
  const version = fields.nextTag === constructed(0) ? Number(fields.enter(constructed(0)).integer()) + 1 : 1;
  if (version < 1 || version > 3) throw new Malformed("an unknown version");
  const serialNumber = fields.integer();
  if (!fields.element(TAG.sequence).content.equals(outerAlgorithm)) throw new Malformed("two signature algorithms");
  const algorithm = readSignatureAlgorithm(new DerReader(outerAlgorithm));
  const issuer = readName(fields);
  const validity = fields.enter();
  const notBeforeMs = validity.timeMs();
  const notAfterMs = validity.timeMs();
  const subject = readName(fields);
  const key = new PublicKey(fields);
  // The unique ids of the issuer and the subject.
  fields.optional(primitive(1));
  fields.optional(primitive(2));
  const extended = version === 3 && fields.nextTag === constructed(3);
  return {
    raw,
    version,
    serialNumber,
    issuer,
    subject,
    notBeforeMs,
    notAfterMs,
    key,
    signed: body.raw,
    algorithm: signature.unusedBits === 0 ? algorithm : undefined,
    signature: signature.bytes,
    ...(extended ? readExtensions(fields.enter(constructed(3)).enter()) : {}),
  };
}
