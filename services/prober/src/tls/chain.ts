import { hash } from "node:crypto";
import { ipOf } from "@picket/addresses/ip";
import { defineSeries, type Series } from "@picket/exposition";
import { Failure } from "../probe/failure.ts";
import type { PeerCertificate } from "../probe/trace.ts";
import { type Certificate, parseCertificate } from "./certificate.ts";
import { Malformed } from "./der.ts";
import type { CertificatePool } from "./pool.ts";
import { type Verification, verifyChain } from "./verify.ts";

/** Go's limit, which bounds the cost of checking a signature. */
const MAX_RSA_BITS = 8192;

/** What is worked out once about the certificates that a peer sends. It keeps none of their bytes. */
export interface Chain {
  readonly leaf: PeerCertificate;
  readonly dnsNames: readonly string[];
  /** The addresses are in canonical form. */
  readonly addresses: readonly string[];
  readonly info: Series;
  /** It counts every certificate that was sent, even one that is on no path. */
  readonly earliestExpiryMs: number;
  /** It is undefined with `insecure_skip_verify`. */
  readonly verification: Verification | undefined;
}

/**
 * `sent` starts with the leaf. Without `roots` the chain is only described. Throws a Failure for what Go refuses even
 * then.
 */
export function examineChain(sent: readonly Buffer[], roots: CertificatePool | undefined, nowMs: number): Chain {
  const certificates = sent.map(parseSent);
  const [certificate, ...intermediates] = certificates;
  if (!certificate) throw new Failure("tls_handshake", "the peer presented no certificate");
  const dnsNames = certificate.names?.dns ?? [];
  const addresses = certificate.names?.ips.map((bytes) => ipOf(bytes).text) ?? [];
  const leaf = {
    subject: certificate.subject.text,
    issuer: certificate.issuer.text,
    names: [...dnsNames, ...addresses],
    serialNumber: formatSerialNumber(certificate.serialNumber),
    fingerprintSha256: hash("sha256", certificate.raw),
    notBefore: new Date(certificate.notBeforeMs),
    notAfter: new Date(certificate.notAfterMs),
  };
  return {
    leaf,
    dnsNames,
    addresses,
    info: defineSeries("probe_ssl_last_chain_info", "The certificate that the target presented.", {
      fingerprint_sha256: leaf.fingerprintSha256,
      subject: leaf.subject,
      issuer: leaf.issuer,
      subjectalternative: dnsNames.join(","),
      serialnumber: leaf.serialNumber,
    }),
    earliestExpiryMs: Math.min(...certificates.map(({ notAfterMs }) => notAfterMs)),
    verification: roots && verifyChain(certificate, intermediates, roots, nowMs),
  };
}

function parseSent(raw: Buffer, index: number): Certificate {
  try {
    const certificate = parseCertificate(raw);
    if (certificate.key.rsaBits > MAX_RSA_BITS) throw new Malformed(`an RSA key of over ${MAX_RSA_BITS} bits`);
    return certificate;
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    throw new Failure("tls_handshake", `certificate ${index + 1} of the chain is unusable: it has ${error.message}`);
  }
}

/** Go prints the bytes of the number's magnitude, so zero is empty. */
function formatSerialNumber(serialNumber: bigint): string {
  const hex = serialNumber.toString(16).replace(/^-|^0$/, "");
  return hex.length % 2 === 0 ? hex : `0${hex}`;
}
