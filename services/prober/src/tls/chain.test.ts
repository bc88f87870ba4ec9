import { X509Certificate } from "node:crypto";
import * as x509 from "@peculiar/x509";
import { makeCertificate } from "@picket/testkit/certificates";
import { expect, test } from "vitest";
import { daysFromNow } from "../testing/pki.ts";
import { describeChain } from "./chain.ts";

test("a cross-signed chain lasts as long as its best path", async () => {
  const [soon, late] = [daysFromNow(2), daysFromNow(50)];
  const oldRoot = await makeCertificate({ subject: "CN=Old", ca: true, notAfter: soon });
  const newRoot = await makeCertificate({ subject: "CN=New", ca: true, notAfter: late });
  const leaf = await makeCertificate({ subject: "CN=leaf", issuer: newRoot });
  const cross = await x509.X509CertificateGenerator.create({
    subject: newRoot.subject,
    issuer: oldRoot.subject,
    notAfter: daysFromNow(9),
    signingAlgorithm: { name: "ECDSA", hash: "SHA-256" },
    publicKey: newRoot.keys.publicKey,
    signingKey: oldRoot.keys.privateKey,
  });
  const sent = [leaf.cert, cross.toString("pem")].map((pem) => new X509Certificate(pem));
  const until = (...roots) =>
    describeChain(sent, (name) =>
      roots.filter(({ subject }) => subject === name).map(({ cert }) => new X509Certificate(cert)),
    ).trustedUntilMs;
  expect([until(oldRoot), until(oldRoot, newRoot), until()]).toEqual([soon.getTime(), late.getTime(), undefined]);
});
