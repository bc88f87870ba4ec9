import { Failure, failureOf } from "../probe/failure.ts";

const passedWith = (what: string): string =>
  `blackbox_exporter would have passed with ${what}, which Node's OpenSSL cannot be told to accept`;

const NOTHING_IN_COMMON =
  "the server may need a client certificate, or share no cipher suite or curve with Picket " +
  "(blackbox_exporter would have passed only if it needs the post-quantum X25519MLKEM768)";

/** What to add to OpenSSL's reasons. Most are for checks that Go lacks. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/ecc cert not for signing/, passedWith("an ECDSA key whose usage lacks digitalSignature, before TLS 1.3")],
  [/excessive message size/, passedWith("100 to 256 KiB of certificates")],
  [/(?:unsolicited|bad) extension/, passedWith("a server extension that was not asked for")],
  [/wrong curve/, passedWith("a P-224 key")],
  [/wrong tag|asn1|time is too short/i, passedWith("this flaw in a certificate or in the name of a client CA")],
  [/alert handshake failure/, NOTHING_IN_COMMON],
];

/** Classifies an error of a TLS socket that has not finished its handshake. */
export function handshakeFailure(error: Error): Failure {
  const failure = failureOf(error, "the TLS handshake failed", "tls_handshake");
  const advice = ADVICE.find(([reason]) => reason.test(failure.detail))?.[1];
  return advice ? new Failure(failure.reason, `${failure.detail}; ${advice}`) : failure;
}
