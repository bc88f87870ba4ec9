import type { RefusedCertificate } from "@picket/bus/results";
import type { PeerCertificate } from "../probe/trace.ts";

// Whoever runs the target writes these fields, and each result carries them.
const MAX_NAMES = 20;
const MAX_TEXT_LENGTH = 256;

/** What a result says of a certificate that was refused. */
export function describeRefused(leaf: PeerCertificate): RefusedCertificate {
  const names = leaf.names.slice(0, MAX_NAMES).map(shorten);
  if (leaf.names.length > MAX_NAMES) names.push(`and ${leaf.names.length - MAX_NAMES} more`);
  return {
    subject: shorten(leaf.subject),
    issuer: shorten(leaf.issuer),
    names,
    sha256: leaf.fingerprintSha256,
    expiryMs: leaf.notAfter.getTime(),
  };
}

function shorten(text: string): string {
  return (text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}...` : text).toWellFormed();
}
