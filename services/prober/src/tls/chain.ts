import type { X509Certificate } from "node:crypto";
import { defineSeries, type Series } from "@picket/exposition";
import { parseIp } from "../net/ip.ts";
import type { PeerCertificate } from "../probe/trace.ts";
import { readCertificate } from "./names.ts";

/** Certificates past these are not tried as issuers, which bounds the signatures to check. */
const MAX_ISSUERS = 10;

/** What is worked out once about the certificates that a peer sends. */
export interface Chain {
  readonly leaf: PeerCertificate;
  readonly dnsNames: readonly string[];
  /** In canonical form. */
  readonly addresses: readonly string[];
  readonly info: Series;
  /** Among all that were sent, used or not. */
  readonly earliestExpiryMs: number;
  /** When the longest-lived path to a trusted certificate ends. Undefined if there is none with sound signatures. */
  readonly trustedUntilMs: number | undefined;
}

/** `sent` starts with the leaf. `anchorsNamed` gives the trusted certificates that have a subject. */
export function describeChain(
  sent: readonly [X509Certificate, ...X509Certificate[]],
  anchorsNamed: (subject: string) => readonly X509Certificate[],
): Chain {
  const [certificate] = sent;
  const { subject, issuer } = readCertificate(certificate.raw);
  // Node writes a name that holds a comma or a quote as a JSON string, with the comma escaped.
  const alternatives = certificate.subjectAltName?.split(", ") ?? [];
  const namesOf = (prefix: string): string[] =>
    alternatives
      .filter((entry) => entry.startsWith(prefix))
      .map((entry) => entry.slice(prefix.length))
      .map((name) => (name.startsWith('"') ? JSON.parse(name) : name));
  const dnsNames = namesOf("DNS:");
  const addresses = namesOf("IP Address:").flatMap((address) => parseIp(address)?.text ?? []);
  const leaf = {
    subject,
    issuer,
    names: [...dnsNames, ...addresses],
    serialNumber: certificate.serialNumber.toLowerCase().replace(/^-?(?:00)*(?:0$)?/, ""),
    fingerprintSha256: certificate.fingerprint256.replaceAll(":", "").toLowerCase(),
    notBefore: new Date(certificate.validFrom),
    notAfter: new Date(certificate.validTo),
  };
  return {
    leaf,
    dnsNames,
    addresses,
    info: defineSeries("probe_ssl_last_chain_info", "The certificate that the target presented.", {
      fingerprint_sha256: leaf.fingerprintSha256,
      subject,
      issuer,
      subjectalternative: dnsNames.join(","),
      serialnumber: leaf.serialNumber,
    }),
    earliestExpiryMs: Math.min(...sent.map(({ validTo }) => Date.parse(validTo))),
    trustedUntilMs: trustedUntilMs(certificate, sent.slice(1, 1 + MAX_ISSUERS), anchorsNamed),
  };
}

/** Go's rule, which is stricter than Node's: never the common name, and a wildcard only as the whole first label. */
export function isFor({ dnsNames, addresses }: Chain, host: string): boolean {
  const ip = parseIp(host);
  if (ip) return addresses.includes(ip.text);
  const fold = (text: string): string => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  const name = fold(host);
  const wildcard = name.replace(/^[\w-]+(?=\.)/, "*");
  return name !== "" && dnsNames.map(fold).some((listed) => listed === name || listed === wildcard);
}

/** OpenSSL finds one path and does not tell which, while a cross-signed certificate has several. */
function trustedUntilMs(
  leaf: X509Certificate,
  intermediates: readonly X509Certificate[],
  anchorsNamed: (subject: string) => readonly X509Certificate[],
): number | undefined {
  const NEVER = Number.NEGATIVE_INFINITY;
  const known = new Map<X509Certificate, number>();
  const until = (certificate: X509Certificate): number => {
    const ownMs = Date.parse(certificate.validTo);
    if (anchorsNamed(certificate.subject).some(({ raw }) => raw.equals(certificate.raw))) return ownMs;
    if (!known.has(certificate)) {
      known.set(certificate, NEVER);
      if (readCertificate(certificate.raw).weaklySigned) return NEVER;
      const issuers = [...anchorsNamed(certificate.issuer), ...intermediates].filter(
        (issuer) => certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey),
      );
      known.set(certificate, Math.min(ownMs, Math.max(...issuers.map(until))));
    }
    return known.get(certificate) as number;
  };
  const untilMs = until(leaf);
  return Number.isFinite(untilMs) ? untilMs : undefined;
}
