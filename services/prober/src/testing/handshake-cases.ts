import { constants } from "node:crypto";
import { createServer } from "node:https";
import { serve } from "@picket/testkit";
import { serveDnsOverTls } from "./dns-targets.ts";
import { caOf, ext, type Issued, keys, leafOf, pemOf, sequence, USAGE } from "./odd-certificates.ts";
import { counted, message, record, serveOddTls } from "./odd-tls-server.ts";
import { dns, grpc, http, tcp } from "./prober.ts";
import { mailServer, serveGrpc } from "./socket-targets.ts";
import { serveProxy, serveSecure, site } from "./web-targets.ts";

/** A name, `ok` or the reason of the failure, a module and its target. */
export type ProbeCase = [string, string, object, string];

const REFUSED = "tls_handshake";
const TLS12 = { maxVersion: "TLSv1.2" };

/** OpenSSL's server, with none of its own limits on strength. */
export const identityOf = (sent: readonly Issued[], ciphers = "DEFAULT") => ({
  cert: pemOf(sent),
  key: sent[0].key,
  ciphers: `${ciphers}:@SECLEVEL=0`,
});

export const urlOf = (port: number) => `https://127.0.0.1:${port}/`;

/** Servers that differ in what they agree to. */
export async function handshakeCases(): Promise<ProbeCase[]> {
  const root = caOf();
  const ec = leafOf(root);
  const rsa = leafOf(root, [], { pair: keys.rsa(2048) });
  const small = leafOf(root, [], { pair: keys.rsa(1024) });
  const edwards = leafOf(root, [], { pair: keys.ed25519() });
  const cases: ProbeCase[] = [];
  const add = (name, outcome, port, tls_config = {}, path = "") =>
    cases.push([name, outcome, http({ tls_config: { ca: root.pem, ...tls_config } }), urlOf(port) + path]);
  const server = (leaf, { ciphers = "DEFAULT", ...options } = {}) =>
    serveSecure({ ...identityOf([leaf], ciphers), ...options });
  const odd = async (quirks, leaf = ec) => (await serveOddTls([leaf], quirks)).port;

  for (const ciphers of ["TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256"]) {
    add(ciphers, "ok", await serveSecure({ cert: ec.pem, key: ec.key, ciphers }));
  }
  for (const ciphers of ["AES256-GCM-SHA384", "CHACHA20-POLY1305", "AES128-SHA", "AES256-SHA"]) {
    add(`ECDHE-RSA-${ciphers}`, "ok", await server(rsa, { ...TLS12, ciphers: `ECDHE-RSA-${ciphers}` }));
    add(`ECDHE-ECDSA-${ciphers}`, "ok", await server(ec, { ...TLS12, ciphers: `ECDHE-ECDSA-${ciphers}` }));
  }
  for (const ciphers of [
    "AES128-GCM-SHA256",
    "DHE-RSA-AES128-GCM-SHA256",
    "ECDHE-RSA-AES128-SHA256",
    "aNULL",
    "eNULL",
  ]) {
    const port = await server(rsa, { ...TLS12, ciphers, dhparam: "auto" });
    add(`only ${ciphers}`, REFUSED, port, { insecure_skip_verify: true });
  }
  // OpenSSL makes the group as large as the certificate's key.
  const prefersDhe = { ...TLS12, ciphers: "DHE-RSA-AES128-GCM-SHA256:ECDHE-RSA-AES128-GCM-SHA256", dhparam: "auto" };
  add("a preference for DHE-1024", "ok", await server(small, prefersDhe), { insecure_skip_verify: true });

  for (const [version, options] of Object.entries({ "1.2": TLS12, "1.3": {} })) {
    add(`RSA-1024 on TLS ${version}`, "ok", await server(small, options));
    add(`Ed25519 on TLS ${version}`, "ok", await server(edwards, options));
    add(`Ed448 on TLS ${version}`, REFUSED, await server(leafOf(root, [], { pair: keys.ed448() }), options));
    for (const [ecdhCurve, outcome] of Object.entries({ "P-256": "ok", "P-384": "ok", "P-521": "ok", X448: REFUSED })) {
      add(`only ${ecdhCurve} on TLS ${version}`, outcome, await server(rsa, { ...options, ecdhCurve }));
    }
    const client = leafOf(root, [], { pair: small.pair });
    const mutual = await server(ec, { ...options, ca: root.pem, requestCert: true });
    add(`a client with RSA-1024 on TLS ${version}`, "ok", mutual, { cert: client.pem, key: client.key });
    const oldClient = leafOf(root, [], { hash: "sha1" });
    add(`a client signed with SHA-1 on TLS ${version}`, "ok", mutual, { cert: oldClient.pem, key: oldClient.key });
    add(`a client key of another type on TLS ${version}`, "invalid_module", mutual, { cert: ec.pem, key: rsa.key });
  }
  const mutual = await server(ec, { ca: root.pem, requestCert: true });
  for (const [label, type, { pem, pair }] of [
    ["ECDSA PRIVATE KEY", "sec1", ec],
    ["PRIVATE KEY", "pkcs1", rsa],
    ["RSA PRIVATE KEY", "pkcs8", ec],
    ["ED25519 PRIVATE KEY", "pkcs8", edwards],
  ]) {
    const key = pair.privateKey.export({ type, format: "pem" }).replace(/(?<=BEGIN |END )[A-Z ]+/g, label);
    add(`a client key in ${type} under the label ${label}`, "ok", mutual, { cert: key + pem, key: pem + key });
  }
  add("a handshake signed with RSA and SHA-1", "ok", await server(rsa, { ...TLS12, sigalgs: "RSA+SHA1" }));
  add("a handshake signed with ECDSA and SHA-1", "ok", await server(ec, { ...TLS12, sigalgs: "ECDSA+SHA1" }));
  add("a handshake signed with SHA-224", REFUSED, await server(rsa, { ...TLS12, sigalgs: "RSA+SHA224" }));

  for (const [version, name] of Object.entries({ TLSv1: "TLS10", "TLSv1.1": "TLS11" })) {
    const port = await server(rsa, { minVersion: version, maxVersion: version });
    add(`${version} by default`, REFUSED, port);
    add(`${version} allowed`, "ok", port, { min_version: name });
  }
  add("TLS 1.2 where 1.3 is required", REFUSED, await server(ec, TLS12), { min_version: "TLS13" });
  add("a client's order of suites", "ok", await server(ec, { honorCipherOrder: false }));
  add("a client's order of suites on TLS 1.2", "ok", await server(rsa, { ...TLS12, honorCipherOrder: false }));
  const compressing = { ...identityOf([ec]), certificateCompression: ["zlib"] };
  add("a server that can compress certificates", "ok", await serveSecure(compressing));

  add("no secure renegotiation", "ok", await odd({}));
  add("records of one byte", "ok", await odd({ recordBytes: 1 }));
  add("a warning about the name", "ok", await odd({ prelude: record(21, [1, 112]) }));
  add("an unknown extension that was not asked for", "ok", await odd({ extensions: [0x7a, 0x7a, 0, 0] }));
  add("an RSA key that only enciphers", "ok", await odd({}, leafOf(root, [ext.usage(USAGE.encipherKeys)], rsa)));
  add("an optional client certificate", "ok", await odd({ certificateRequest: requestNaming(root.name) }));
  add("a P-384 key that signs with SHA-256", "ok", await odd({}, leafOf(root, [], { pair: keys.ec("P-384") })));
  add("RSA-512", "certificate_untrusted", await odd({}, leafOf(root, [], { pair: keys.rsa(512) })));
  add("a stolen certificate", REFUSED, await odd({ signer: leafOf() }));
  const thief = leafOf();
  add("a stolen certificate, then the thief's", REFUSED, await odd({ signer: thief, secondLeaf: thief }));
  add(
    "certificates before the hello",
    REFUSED,
    await odd({ prelude: record(22, message(11, counted(3, counted(3, ec.raw)))) }, thief),
  );
  add("a certificate that is empty", REFUSED, await odd({}, { ...ec, raw: sequence() }), {
    insecure_skip_verify: true,
  });

  const secureOptions = constants.SSL_OP_NO_TICKET;
  const renegotiating = createServer({ ...identityOf([ec]), ...TLS12, secureOptions }, (request, response) =>
    request.socket.renegotiate({}, () => response.end()),
  );
  add("renegotiation", "connection_closed", await serve(renegotiating));
  return cases;
}

/** The body of a CertificateRequest for an ECDSA certificate from this CA. */
export const requestNaming = (ca: Buffer) =>
  Buffer.concat([counted(1, [64]), counted(2, [4, 3]), counted(2, counted(2, ca))]);

/** Each user of TLS, with a chain that only Go's rules accept and one that only they refuse. */
export async function userCases(): Promise<ProbeCase[]> {
  const root = caOf();
  const tls_config = { ca: caOf(undefined, [], { name: root.name }).pem + root.pem };
  const chains = {
    ok: leafOf(root, [], { name: root.name }),
    certificate_untrusted: leafOf(root, [ext.requirePolicy(0)]),
  };
  const sound = urlOf(await serveSecure(identityOf([chains.ok])));
  const tunnel = await serveProxy();
  const cases: ProbeCase[] = [];
  for (const [outcome, leaf] of Object.entries(chains)) {
    const identity = { cert: leaf.pem, key: leaf.key };
    const at = (port: number) => `127.0.0.1:${port}`;
    const web = await serveSecure(identity);
    const proxy = createServer(identity, site).on("connect", (_, socket) => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      createServer(identityOf([chains.ok]), site).emit("connection", socket);
    });
    const token = JSON.stringify({ access_token: "t", token_type: "Bearer" });
    const token_url = `${urlOf(web)}?header=content-type:application/json&body=${encodeURIComponent(token)}`;
    const startTls = [{ expect: "^220" }, { send: "STARTTLS" }, { expect: "^220" }, { starttls: true }];
    const query_response = [...startTls, { send: "A" }, { expect: "250 A" }];
    const overTls = {
      dns_over_tls: true,
      transport_protocol: "tcp",
      tls_config: { ...tls_config, server_name: "svc.test" },
    };
    const add = (name, module, target, failure = outcome) =>
      cases.push([`${name}, ${outcome}`, outcome === "ok" ? "ok" : failure, module, target]);
    add("tcp", tcp({ tls: true, tls_config }), at(web));
    add("STARTTLS", tcp({ query_response, tls_config }), at(await serve(mailServer(identity))));
    add("gRPC", grpc({ tls: true, tls_config, preferred_ip_protocol: "ip4" }), at(await serveGrpc(identity)));
    add("DNS over TLS", dns("zone.test", "A", overTls), at(await serveDnsOverTls(identity)));
    add("a tunnel", http({ tls_config, proxy_url: `http://${at(tunnel.port)}` }), urlOf(web));
    add("an https proxy", http({ tls_config, proxy_url: urlOf(await serve(proxy)) }), sound, "proxy");
    add(
      "OAuth2",
      http({ tls_config, oauth2: { client_id: "a", client_secret: "b", token_url, tls_config } }),
      sound,
      "oauth2",
    );
  }
  return cases;
}
