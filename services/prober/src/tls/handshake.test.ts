import { hash } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import * as tls from "node:tls";
import { cleanUp, serve } from "@picket/testkit";
import { expect, test, vi } from "vitest";
import { SocketReader } from "../net/reader.ts";
import { Attempt } from "../probe/attempt.ts";
import { identityOf, requestNaming } from "../testing/handshake-cases.ts";
import { caOf, leafOf, pemOf } from "../testing/odd-certificates.ts";
import { record, serveOddTls } from "../testing/odd-tls-server.ts";
import { TlsClient } from "./client.ts";
import { HandshakeReader } from "./handshake-reader.ts";
import { TrustStores } from "./trust.ts";

const root = caOf();
const leaf = leafOf(root);
const stores = new TrustStores({});

async function secure(port: number, config = {}, name = "svc.test") {
  const attempt = new Attempt(undefined, 20_000);
  const plain = connect(port, "127.0.0.1");
  cleanUp(() => attempt.close());
  await once(plain, "connect");
  const secured = new TlsClient({ ca: root.pem, ...config }, stores).secure(attempt, plain, name);
  const outcome = await secured.catch((failure) => {
    attempt.close();
    return failure;
  });
  return { ...outcome, attempt, plain };
}

test.for(["TLSv1.2", "TLSv1.3"])("on %s a refused server gets nothing after the hello", async (maxVersion) => {
  const client = leafOf(root);
  const identity = { cert: client.pem, key: { reveal: () => client.key } };
  const port = await serve(tls.createServer({ ...identityOf([leaf]), maxVersion, requestCert: true, ca: root.pem }));
  const sentFor = async (name) => {
    const chunks = [];
    const tap = createServer((socket) => {
      const onward = connect(port, "127.0.0.1").on("error", () => {});
      socket.on("data", (chunk) => chunks.push(chunk)).on("close", () => tap.emit("done"));
      socket.pipe(onward).pipe(socket);
    });
    const done = once(tap, "done");
    const { reason, socket } = await secure(await serve(tap), identity, name);
    socket?.resume().end();
    await done;
    const bytes = Buffer.concat(chunks);
    return { reason, afterHello: bytes.length - 5 - bytes.readUInt16BE(3) };
  };
  expect((await sentFor("svc.test")).afterHello).toBeGreaterThan(client.raw.length);
  expect(await sentFor("other.test")).toEqual({ reason: "certificate_wrong_name", afterHello: 0 });
});

test("a server that only seems to ask for another hello gets no client certificate", async () => {
  const random = hash("sha256", "HelloRetryRequest", "buffer");
  const quirks = { random, certificateRequest: requestNaming(root.name) };
  const { port, received, server } = await serveOddTls([leafOf()], quirks);
  const closed = once(server, "connection").then(([socket]) => once(socket, "close"));
  const { reason } = await secure(port, { cert: leaf.pem, key: { reveal: () => leaf.key }, max_version: "TLS12" });
  await closed;
  expect([reason, received]).toEqual(["tls_handshake", [22]]);
});

test("nothing follows the hello while the certificates have not been found", async () => {
  vi.spyOn(HandshakeReader.prototype, "receive").mockImplementation(() => {});
  const server = tls.createServer(identityOf([leaf]));
  const refused = once(server, "tlsClientError");
  expect((await secure(await serve(server))).reason).toBe("tls_handshake");
  expect((await refused)[0].code).toBe("ECONNRESET");
});

test("a handshake is refused if OpenSSL saw another leaf than the one that was judged", async () => {
  const { receive } = HandshakeReader.prototype;
  vi.spyOn(HandshakeReader.prototype, "receive").mockImplementation(function (chunk) {
    receive.call(this, chunk);
    this.certificates &&= [leaf.raw];
  });
  expect((await secure((await serveOddTls([leafOf()])).port)).detail).toContain("did not prove");
});

test("a change of a certificate that nothing links to is seen at once", async () => {
  const server = tls.createServer(identityOf([leaf]));
  const port = await serve(server);
  const daysLeftWith = async (until) => {
    server.setSecureContext(identityOf([leaf, caOf(undefined, [], { until })]));
    return Math.round(((await secure(port)).session.chain.earliestExpiryMs - Date.now()) / 86_400_000);
  };
  expect([await daysLeftWith(5), await daysLeftWith(6)]).toEqual([5, 6]);
});

test("the certificates are found however the bytes arrive", async () => {
  const issuer = caOf(root);
  const port = await serve(tls.createServer({ ...identityOf([leafOf(issuer), issuer]), ecdhCurve: "P-256" }));
  const dripping = createServer({ noDelay: true }, async (socket) => {
    const onward = socket.pipe(connect(port, "127.0.0.1"));
    for await (const chunk of onward) {
      for (const byte of chunk)
        await new Promise((resolve) => socket.write(Buffer.of(byte), () => setImmediate(resolve)));
    }
  });
  expect((await secure(await serve(dripping))).session.version).toBe("TLSv1.3");
});

test("a server that never gets to its certificates is cut off", async () => {
  const helloRequests = Buffer.concat(Array(20_000).fill(record(22, [0, 0, 0, 0])));
  const { detail } = await secure((await serveOddTls([leaf], { prelude: helloRequests })).port);
  expect(detail).toContain("without completing its certificates");
});

test("a reset is not taken for the end of the data", async () => {
  const body = Buffer.alloc(1000, "a");
  const server = tls.createServer(identityOf([leaf]));
  const accepted = Promise.all([once(server, "connection"), once(server, "secureConnection")]);
  const { socket, attempt } = await secure(await serve(server));
  const [[serverPlain], [serverSecure]] = await accepted;
  await new Promise((resolve) => serverSecure.write(body, resolve));
  const reader = new SocketReader(attempt, socket);
  expect(await reader.bytes(body.length)).toEqual(body);
  serverPlain.resetAndDestroy();
  await expect(reader.line()).rejects.toMatchObject({ reason: "connection_closed" });
});

test("bytes that came before a reset reach a reader that was slow", async () => {
  const server = tls.createServer(identityOf([leaf]));
  const accepted = Promise.all([once(server, "connection"), once(server, "secureConnection")]);
  const { socket, plain } = await secure(await serve(server));
  const [[serverPlain], [serverSecure]] = await accepted;
  // Until the buffers above the plain socket are full, and it holds some bytes itself.
  let sentBytes = 0;
  for (; plain.readableLength === 0; sentBytes += 4096) {
    const { bytesRead } = plain;
    serverSecure.write(Buffer.alloc(4096));
    await expect.poll(() => plain.bytesRead, { interval: 1 }).toBeGreaterThan(bytesRead + 4096);
  }
  serverPlain.resetAndDestroy();
  await once(plain, "error");
  let receivedBytes = 0;
  const [error] = await once(
    socket.on("data", (chunk) => (receivedBytes += chunk.length)),
    "error",
  );
  expect([receivedBytes, error.code]).toEqual([sentBytes, "ECONNRESET"]);
});

test("a reader that stops also stops the download", async () => {
  const server = tls.createServer(identityOf([leaf]), (socket) =>
    socket.on("error", () => {}).end(Buffer.alloc(2 ** 24)),
  );
  const { socket, plain } = await secure(await serve(server));
  await expect.poll(() => plain.readableLength).toBeGreaterThanOrEqual(plain.readableHighWaterMark);
  expect(plain.bytesRead).toBeLessThan(2 ** 20);
  expect(Buffer.concat(await socket.toArray())).toHaveLength(2 ** 24);
});

test.for([
  ["CRLF", (pem) => pem.replaceAll("\n", "\r\n")],
  ["a byte order mark", (pem) => `\ufeff${pem}`],
  ["no final newline", (pem) => pem.trimEnd()],
  ["comments and a key", (pem) => `# our-ca\n${root.key}subject=CN = a\n${pem}`],
  ["a damaged certificate first", (pem) => pem.replace(/\n.{8}/, "\n") + pemOf([caOf(), root])],
])("a CA file with %s is read", async ([, save]) => {
  const { session } = await secure((await serveOddTls([leaf])).port, { ca: save(root.pem) });
  expect(session.version).toBe("TLSv1.2");
});

test("every root that Node ships can be read", () => {
  const ca = tls.rootCertificates.join("\n");
  const store = stores.get({ ca, minVersion: "TLSv1.2", maxVersion: "TLSv1.3" });
  const raws = tls.rootCertificates.map((pem) => Buffer.from(pem.replace(/-----.*?-----/g, ""), "base64"));
  const reasons = raws.map((raw) => store.chainOf([raw], true, Date.now()).verification.outcome.reason);
  expect(reasons.filter((reason) => reason && reason !== "certificate_expired")).toEqual([]);
});
