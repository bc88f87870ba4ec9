import { writeTemp } from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";

export const daysFromNow = (days: number) => new Date(Math.floor(Date.now() / 1000) * 1000 + days * 86_400_000);

/** A root, an intermediate, and leaves that are good or wrong in one way each. `cert` includes the intermediate. */
export async function makePki() {
  const root = await makeCertificate({ subject: "CN=Test Root", ca: true, notAfter: daysFromNow(60) });
  const issuer = await makeCertificate({
    subject: "CN=Test Issuer, O=Tests",
    ca: true,
    issuer: root,
    notAfter: daysFromNow(80),
  });
  const names = ["localhost", "svc.test", "*.wild.test", "127.0.0.1"];
  const leaf = async (options: object) => {
    const made = await makeCertificate({
      subject: "CN=svc.test",
      issuer,
      names,
      notAfter: daysFromNow(70),
      ...options,
    });
    return { cert: made.cert + issuer.cert, key: made.key };
  };
  const good = await leaf({
    subject: "C=US, O=b\\, Inc, OU=one, OU=two, L=Zürich, E=ops@svc.test, DC=test, CN=svc.test",
    serialNumber: "0abc",
  });
  const client = await leaf({ subject: "CN=client", names: ["client.test"] });
  const stray = await makeCertificate({ subject: "CN=Stray", names, notAfter: daysFromNow(5) });
  return {
    root,
    issuer,
    good,
    client,
    selfSigned: { cert: stray.cert, key: stray.key },
    withStray: { ...good, cert: good.cert + stray.cert },
    expired: await leaf({ notAfter: daysFromNow(-1) }),
    early: await leaf({ notBefore: daysFromNow(1) }),
    otherName: await leaf({ names: ["other.test"] }),
    commonNameOnly: await leaf({ subject: "CN=localhost", names: [] }),
    trusting: { ca_file: writeTemp("ca.pem", root.cert) },
    clientFiles: { cert_file: writeTemp("client.pem", client.cert), key_file: writeTemp("client.key", client.key) },
  };
}
