import { Failure, failureOf } from "../probe/failure.ts";

const passedWith = (what: string): string =>
  `blackbox_exporter would have passed with ${what}, which Node's OpenSSL cannot be told to accept`;

/** What to add to OpenSSL's reasons. All but the last are for checks that Go lacks and that cannot be turned off. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/ecc cert not for signing/, passedWith("an ECDSA key whose usage lacks digitalSignature, before TLS 1.3")],
  [/excessive message size/, passedWith("100 to 256 KiB of certificates")],
  [/(?:unsolicited|bad) extension/, passedWith("a server extension that was not asked for")],
  [/wrong curve/, passedWith("a P-224 key")],
  [/wrong tag|asn1|time is too short/i, passedWith("this flaw in a certificate or in the name of a client CA")],
  [
    /alert handshake failure/,
    "the server may need a client certificate, or share no cipher suite or curve with Picket",
  ],
];

/** Classifies an error of a TLS socket that has not finished its handshake. */
export function handshakeFailure(error: Error): Failure {
  const failure = failureOf(error, "the TLS handshake failed", "tls_handshake");
  const advice = ADVICE.find(([reason]) => reason.test(failure.detail))?.[1];
  return advice ? new Failure(failure.reason, `${failure.detail}; ${advice}`) : failure;
}
