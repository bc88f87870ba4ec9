import { X509Certificate } from "node:crypto";
import type { DetailedPeerCertificate, TLSSocket } from "node:tls";

const MAX_CHAIN_LENGTH = 6;
/** The extended key usages "client authentication" and "any". */
const CLIENT_USAGES = ["1.3.6.1.5.5.7.3.2", "2.5.29.37.0"];

/** What the client presented, leaf first. The handshake proved that it holds the leaf's key, and nothing more. */
export function presentedChain(socket: TLSSocket): X509Certificate[] {
  const chain: X509Certificate[] = [];
  let link: DetailedPeerCertificate | undefined = socket.getPeerCertificate(true);
  while (link?.raw && chain.length < MAX_CHAIN_LENGTH) {
    chain.push(new X509Certificate(link.raw));
    link = link.issuerCertificate === link ? undefined : link.issuerCertificate;
  }
  return chain;
}

/**
 * Whether a client's chain leads to one of the authorities. TLS cannot be left to decide: it has one list of
 * authorities where there are two with different powers, and it decides once for a connection that outlives a rotation.
 */
export function chainsTo(
  chain: readonly X509Certificate[],
  authorities: readonly X509Certificate[],
  nowMs: number,
): boolean {
  const isUsable = (certificate: X509Certificate): boolean =>
    Date.parse(certificate.validFrom) <= nowMs &&
    nowMs <= Date.parse(certificate.validTo) &&
    // Node's `keyUsage` is the extended key usage.
    (certificate.keyUsage?.some((usage) => CLIENT_USAGES.includes(usage)) ?? true);
  const signed = (issuer: X509Certificate, certificate: X509Certificate): boolean =>
    issuer.ca && isUsable(issuer) && certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);

  const [certificate, ...issuers] = chain;
  if (!certificate || !isUsable(certificate)) return false;
  if (authorities.some((authority) => signed(authority, certificate))) return true;
  return issuers[0] !== undefined && signed(issuers[0], certificate) && chainsTo(issuers, authorities, nowMs);
}
