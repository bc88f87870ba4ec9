import { generateKeyPairSync, verify } from "node:crypto";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { constants, createSecureServer } from "node:http2";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { serve, writeTemp } from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";
import { describe, expect, test } from "vitest";
import { serveDns } from "../../services/prober/src/testing/dns-targets.ts";
import { daysFromNow, makePki } from "../../services/prober/src/testing/pki.ts";
import { ask, http, startProber } from "../../services/prober/src/testing/prober.ts";
import {
  frames,
  redirectTo,
  serveFrames,
  servePlain,
  serveProxy,
  serveRaw,
  serveSecure,
} from "../../services/prober/src/testing/web-targets.ts";

const [pki, port, names, proxy] = await Promise.all([makePki(), servePlain(), serveDns(), serveProxy()]);
const prober = await startProber([], { HTTP_PROXY: `127.0.0.1:${proxy.port}`, NO_PROXY: "" });
const { probe } = prober;
const web = `http://127.0.0.1:${port}`;
const named = { resolver: names.address };
const needs = (...patterns) => ({ fail_if_body_not_matches_regexp: patterns });
const forbids = (...patterns) => ({ fail_if_body_matches_regexp: patterns });
const passes = async (...args) => {
  const { series, reason } = await probe(...args);
  expect(reason).toBeUndefined();
  expect(series.probe_success).toBe(1);
  return series;
};

describe("redirects", () => {
  const from = (location, more) => `http://svc.test:${port}${redirectTo(location, 302, more)}`;
  const secrets = { basic_auth: { username: "u", password: "p" }, http_headers: { "X-Key": { secrets: ["k"] } } };

  test("a cookie survives an absolute redirect to the same name, and goes to no other", async () => {
    const login = (host) => from(`http://${host}:${port}/echo`, "&header=set-cookie:s=1");
    expect((await passes(http(needs("cookie: s=1"), named), login("svc.test"))).probe_http_redirects).toBe(1);
    await passes(http(forbids("(?m)^cookie"), named), login("other.test"));
  });

  test("credentials reach the same host only", async () => {
    await passes(
      http({ ...secrets, ...needs("authorization: Basic", "x-key: k") }, named),
      from(`http://svc.test:${port}/echo`),
    );
    for (const host of ["other.test", "127.0.0.1"]) {
      await passes(http({ ...secrets, ...forbids("authorization|x-key") }, named), from(`http://${host}:${port}/echo`));
    }
  });

  test("credentials do not follow a redirect out of TLS", async () => {
    const target = `https://127.0.0.1:${await serveSecure(pki.good)}${redirectTo(`${web}/echo`)}`;
    await passes(http({ ...secrets, tls_config: pki.trusting, ...forbids("authorization") }), target);
  });

  test("the body of a redirect that is not followed can be matched", async () => {
    await passes(
      http({ follow_redirects: false, valid_status_codes: [302], ...needs("hello") }),
      web + redirectTo("/"),
    );
  });

  test("a cookie survives a redirect on a name with a final dot", async () => {
    const target = `http://svc.test.:${port}${redirectTo("/echo", 302, "&header=set-cookie:s=1")}`;
    await passes(http(needs("cookie: s=1"), named), target);
  });

  test("a redirect to a name tries each of its addresses", async () => {
    await passes(http({}, named), web + redirectTo(`http://pair.test:${await servePlain("127.0.0.2")}/`));
  });
});

describe("certificates", () => {
  test("an expired leaf fails with its reason, and its expiry is still reported", async () => {
    const { series, reason } = await probe(
      http({ tls_config: pki.trusting }),
      `https://127.0.0.1:${await serveSecure(pki.expired)}`,
    );
    expect([series.probe_success, reason]).toEqual([0, "certificate_expired"]);
    expect(series.probe_ssl_earliest_cert_expiry).toBeCloseTo(daysFromNow(-1).getTime() / 1000, -3);
  });

  test("nothing is sent to a peer whose certificate is refused", async () => {
    let requests = 0;
    const target = `https://127.0.0.1:${await serve(createSecureServer(pki.otherName, () => requests++))}`;
    expect((await probe(http({ tls_config: pki.trusting, bearer_token: "t" }), target)).reason).toBe(
      "certificate_wrong_name",
    );
    expect(requests).toBe(0);
  });

  test("the cipher has its IANA name, and a CA file is read afresh", async () => {
    const target = `https://127.0.0.1:${await serveSecure({ ...pki.good, maxVersion: "TLSv1.2", ciphers: "ECDHE-ECDSA-AES256-GCM-SHA384" })}`;
    const ca_file = writeTemp("ca.pem", pki.root.cert);
    expect(await passes(http({ tls_config: { ca_file } }), target)).toHaveProperty(
      ['probe_tls_cipher_info{cipher="TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384"}'],
      1,
    );
    writeFileSync(ca_file, (await makeCertificate({ subject: "CN=Other", ca: true })).cert);
    expect((await ask(prober.url, { module: "tested", target })).reason).toBe("certificate_untrusted");
  });

  test("a certificate that is added to a bundle shows at once, though the leaf is the same", async () => {
    const server = createSecureServer(pki.good, (_, response) => response.end());
    const target = `https://127.0.0.1:${await serve(server)}`;
    const daysLeft = async () =>
      Math.round(
        ((await passes(http({ tls_config: pki.trusting }), target)).probe_ssl_earliest_cert_expiry -
          Date.now() / 1000) /
          86_400,
      );
    expect(await daysLeft()).toBe(70);
    server.setSecureContext(pki.withStray);
    expect(await daysLeft()).toBe(5);
  });

  test("SSL_CERT_FILE gives the system's roots", async () => {
    const trusting = await startProber([], { SSL_CERT_FILE: pki.trusting.ca_file });
    expect(
      (await trusting.probe(http(), `https://127.0.0.1:${await serveSecure(pki.good)}`)).series.probe_success,
    ).toBe(1);
  });
});

describe("HTTP/2", () => {
  const probeServer = async (onStream) => {
    const server = createSecureServer(pki.good).on("stream", (stream) => {
      stream.on("error", () => {}).respond({ ":status": 200 });
      // The answer to a ping shows that the prober has read what came before it.
      stream.write("part", () => stream.session.ping(() => onStream(stream)));
    });
    return probe(http({ tls_config: pki.trusting }), `https://127.0.0.1:${await serve(server)}`);
  };

  test("a session that ends before its first write leaves the prober running", async () => {
    const target = `https://127.0.0.1:${await serveSecure(pki.good)}`;
    expect((await probe(http({ tls_config: pki.trusting, headers: { "a b": "c" } }), target)).reason).toBe(
      "invalid_module",
    );
    await passes(http({ tls_config: pki.trusting }), target);
  });

  test("a response that is finished after GOAWAY passes", async () => {
    const { series } = await probeServer((stream) => {
      stream.session.goaway(0, stream.id);
      setTimeout(() => stream.end("rest"), 20);
    });
    expect(series).toMatchObject({ probe_success: 1, probe_http_uncompressed_body_length: 8 });
  });

  test.for([
    ["a reset stream", (stream) => stream.destroy(new Error("failed"))],
    ["a failed session", (stream) => stream.session.destroy(undefined, constants.NGHTTP2_INTERNAL_ERROR)],
    ["a connection that is dropped", (stream) => stream.session.destroy()],
  ])("%s fails", async ([, cut]) => {
    expect((await probeServer(cut)).series).toMatchObject({
      probe_success: 0,
      probe_http_status_code: 200,
    });
  });
});

describe("HTTP/2 headers", () => {
  const secure = (settings = {}) => http({ tls_config: pki.trusting, ...settings });
  const sending = async (header) =>
    `https://127.0.0.1:${await serveFrames(pki.good, frames.ok(header), frames.lastData("ok"))}`;

  test("one that HTTP/2 forbids is sent, and the server decides", async () => {
    await passes(secure({ headers: { TE: "gzip" } }), await sending(["x-a", "b"]));
  });

  test("too many fail, and the detail says that the exporter takes more", async () => {
    expect((await probe(secure(), await sending(["x-a", "b".repeat(300_000)]))).reason).toBe("protocol_error");
    await expect.poll(() => prober.lines.at(-1).detail).toContain("blackbox_exporter would have taken");
  });

  test("a cookie with a control byte is ignored, as in HTTP/1", async () => {
    await passes(secure(), await sending(["set-cookie", "a=\x01"]));
    const reply = `HTTP/1.1 302 Found\r\nSet-Cookie: a=\x01\r\nSet-Cookie: b=1\r\nLocation: ${web}/echo\r\n\r\n`;
    await passes(http(needs("cookie: b=1\n")), `127.0.0.1:${await serveRaw(reply)}`);
  });

  test("a server that refuses every stream fails with that, and not with a timeout", async () => {
    const target = `https://127.0.0.1:${await serveFrames(pki.good, frames.reset(7))}`;
    expect((await probe({ ...secure(), timeout: "2900ms" }, target)).reason).toBe("connection_closed");
  });
});

describe("CEL", () => {
  const json = `${web}?body=${encodeURIComponent('{"status":"ok","n":2,"items":[{"id":1},{"id":2}],"none":null}')}`;

  test.for([
    ["body.status == 'ok' && body.n == 2 && body.n > 1.5 && body.none == null", 1],
    ["body.items.all(item, item.id < 3) && size(body.items) == 2 && !has(body.other)", 1],
    ["body.status.matches('(?i)^OK$') && type(body) == map", 1],
    ["matches(body.status, '^ok$') && !matches(body.status, 'O')", 1],
    ["body.status == 'down'", 0],
    ["body.absent == 1", 0],
    ["body.status", 0],
  ])("%s gives probe_success %i", async ([expression, success]) => {
    const { series } = await probe(http({ fail_if_body_json_not_matches_cel: expression, ...needs("status") }), json);
    expect(series).toMatchObject({
      probe_success: success,
      probe_failed_due_to_cel: 1 - success,
      probe_failed_due_to_regex: 0,
    });
  });

  test("any key is only a key", async () => {
    const body = '{"constructor":1,"__proto__":2,"a":[{"constructor":null,"$typeName":"x"}]}';
    const expression = "body.constructor == 1 && body['__proto__'] == 2 && body.a[0]['$typeName'] == 'x'";
    await passes(http({ fail_if_body_json_not_matches_cel: expression }), `${web}?body=${encodeURIComponent(body)}`);
  });

  test("a forbidden match and a body that is not JSON both fail", async () => {
    expect((await probe(http({ fail_if_body_json_matches_cel: "body.n == 2" }), json)).reason).toBe("body");
    expect((await probe(http({ fail_if_body_json_matches_cel: "false" }), web)).reason).toBe("body");
  });

  test("an expression that runs for ages ends at the deadline", async () => {
    const slow = { fail_if_body_json_matches_cel: "body.all(a, body.all(b, body.all(c, body.all(d, true))))" };
    const list = encodeURIComponent(JSON.stringify(new Array(900).fill(0)));
    expect((await probe(http(slow, { timeout: "1s" }), `${web}?body=${list}`)).reason).toBe("timeout_transfer");
    await passes(http({ fail_if_body_json_matches_cel: "false" }), json);
  });
});

test("sends only Host, User-Agent and Connection by default", async () => {
  let seen;
  const server = createServer((request, response) => {
    seen = request.headers;
    response.end();
  });
  const target = `127.0.0.1:${await serve(server)}`;
  await passes(http(), target);
  expect(seen).toEqual({ host: target, "user-agent": "Blackbox-Exporter/0.28.0", connection: "close" });
});

test("sends body_file and every value of http_headers", async () => {
  const http_headers = { "X-A": { values: ["1"], secrets: ["2"], files: [writeTemp("h", "3\n")] } };
  await passes(
    http({ method: "POST", body_file: writeTemp("b", "text"), http_headers, ...needs("x-a: 1, 2, 3", "body: text") }),
    `${web}/echo`,
  );
});

test("takes an answer with no body for an empty Brotli stream", async () => {
  await passes(http({ compression: "br", method: "HEAD" }), web);
  await passes(http({ compression: "br" }), `${web}?status=204&body=`);
});

test("takes 101 as the answer to an upgrade", async () => {
  const target = `127.0.0.1:${await serveRaw("HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n")}`;
  await passes(http({ headers: { Upgrade: "websocket", Connection: "Upgrade" }, valid_status_codes: [101] }), target);
});

test("a header that would split the request is not sent", async () => {
  expect((await probe(http(), web, { hostname: "a\r\nX: y" })).reason).toBe("invalid_module");
});

test("takes a proxy from the environment only when asked, and never for loopback", async () => {
  const asked = { proxy_from_environment: true, skip_resolve_phase_with_proxy: true };
  await passes(http({ ...asked, ...needs("^proxied") }, named), `http://svc.test:${port}`);
  await passes(http({ ...asked, ...needs("^hello") }), web);
  await passes(http(needs("^hello"), named), `http://svc.test:${port}`);
});

test("tunnels through a proxy that has TLS itself", async () => {
  const front = createTlsServer(pki.good, (socket) =>
    pipeline(socket, connect(proxy.port, "127.0.0.1"), socket, () => {}),
  );
  const settings = { proxy_url: `https://127.0.0.1:${await serve(front)}`, tls_config: pki.trusting };
  const securePort = await serveSecure(pki.good);
  for (const enable_http2 of [true, false])
    await passes(http({ ...settings, enable_http2 }), `https://127.0.0.1:${securePort}`);
  expect(proxy.seen.at(-1).line).toBe(`CONNECT 127.0.0.1:${securePort}`);
});

test("does not take an OAuth2 form to another host", async () => {
  let requests = 0;
  const other = await serve(
    createServer((_, response) => response.end(`access_token=${++requests}`)),
    "127.0.0.2",
  );
  const oauth2 = {
    client_id: "id",
    client_secret: "s",
    token_url: web + redirectTo(`http://127.0.0.2:${other}/`, 307),
  };
  expect([(await probe(http({ oauth2 }), web)).reason, requests]).toEqual(["oauth2", 0]);
});

test("gets an OAuth2 token with a signed JWT", async () => {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  let claims;
  const tokens = createServer(async (request, response) => {
    const [head, body, signature] = new URLSearchParams(`${Buffer.concat(await request.toArray())}`)
      .get("assertion")
      .split(".");
    if (verify("sha384", Buffer.from(`${head}.${body}`), publicKey, Buffer.from(signature, "base64url")))
      claims = JSON.parse(`${Buffer.from(body, "base64url")}`);
    response.end("access_token=t&token_type=bearer");
  });
  const oauth2 = {
    client_id: "id",
    token_url: `http://127.0.0.1:${await serve(tokens)}`,
    grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
    client_certificate_key: privateKey.export({ type: "pkcs8", format: "pem" }),
    signature_algorithm: "RS384",
    claims: { level: 3, team: "7" },
  };
  await passes(http({ oauth2, ...needs("Bearer t") }), `${web}/echo`);
  expect(claims).toMatchObject({ iss: "id", sub: "id", aud: oauth2.token_url, level: 3, team: "7" });
});

test("all_addresses fails when one address does, and says which", async () => {
  const { series, reason } = await probe(
    http({}, { ...named, all_addresses: true }),
    `pair.test:${await servePlain("127.0.0.2")}`,
  );
  expect(reason).toBe("refused");
  expect(series).toMatchObject({
    probe_http_status_code: 200,
    'probe_address_success{address="127.0.0.1"}': 0,
    'probe_address_success{address="127.0.0.2"}': 1,
  });
  await passes(http({}, { ...named, all_addresses: true }), `svc.test:${port}`);
});
