// The demonstration of `npm start`: a shop on loopback whose certificate really expires, and a Receiver that prints.
// Picket is told nothing of it. It gets only the Probe, the module and the Receiver that a user would write.
import { KeyObject, webcrypto } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { json } from "node:stream/consumers";
import * as x509 from "@peculiar/x509";
import { stringify } from "yaml";

/** Long enough for Picket to start and see the shop pass. */
const CERTIFICATE_SECONDS = 15;
const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const PAGES = ["/", "/cart", "/checkout"];

const INTRODUCTION = `
This is a demonstration. A small shop runs on this machine, with a certificate that expires in ${CERTIFICATE_SECONDS} seconds.
Picket probes three of its pages. Wait about half a minute to see what it makes of that.
`;

async function makeCertificate() {
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: "CN=demo-shop",
    notBefore: new Date(Date.now() - 60_000),
    notAfter: new Date(Date.now() + CERTIFICATE_SECONDS * 1000),
    signingAlgorithm: ALGORITHM,
    keys,
    extensions: [new x509.SubjectAlternativeNameExtension([{ type: "ip", value: "127.0.0.1" }])],
  });
  const key = KeyObject.from(keys.privateKey).export({ type: "pkcs8", format: "pem" });
  return { cert: certificate.toString("pem"), key };
}

/** Resolves with the address. The server does not keep the process alive once Picket has stopped. */
async function listen(server) {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `127.0.0.1:${server.address().port}`;
}

async function printNotification(request, response) {
  const body = await json(request).catch(() => undefined);
  const { summary, targets, link } = body?.commonAnnotations ?? {};
  response.writeHead(summary ? 200 : 400).end();
  if (!summary) return;
  const lines = [summary, ...(targets?.split("\n") ?? [])].map((line) => `  ${line}\n`).join("");
  console.log(`\nThe demonstration's Receiver got this notification:\n\n${lines}\nOpen ${link}`);
  console.log('or run "npx picket incidents" in another terminal. Ctrl-C stops the demonstration.\n');
}

function objectsFor(shop, cert, pager) {
  const metadata = (name) => ({ name, namespace: "demo" });
  return [
    {
      apiVersion: "picket.dev/v1alpha1",
      kind: "ProbeModule",
      metadata: metadata("trusts-the-shop"),
      spec: { prober: "http", http: { tls_config: { ca: cert } } },
    },
    {
      apiVersion: "monitoring.coreos.com/v1",
      kind: "Probe",
      metadata: metadata("shop"),
      spec: {
        module: "trusts-the-shop",
        interval: "2s",
        targets: { staticConfig: { static: PAGES.map((page) => `https://${shop}${page}`) } },
      },
    },
    {
      apiVersion: "picket.dev/v1alpha1",
      kind: "Receiver",
      metadata: metadata("terminal"),
      spec: {
        webhook: { url: `http://${pager}/` },
        selector: { matchLabels: { alertname: "PicketIncident", namespace: "demo" } },
      },
    },
  ];
}

/** Starts the shop and the Receiver's webhook, and writes their objects to `file`. */
export async function startDemo(file) {
  const certificate = await makeCertificate();
  const shop = await listen(createHttpsServer(certificate, (_, response) => response.end("The shop is open.\n")));
  const pager = await listen(createHttpServer(printNotification));
  const documents = objectsFor(shop, certificate.cert, pager).map((object) => stringify(object));
  writeFileSync(file, documents.join("---\n"));
  console.log(INTRODUCTION);
}
