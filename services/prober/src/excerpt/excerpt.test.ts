import { createServer } from "node:http";
import * as net from "node:net";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { serve, startHttpTarget, testLog, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { WebSocketServer } from "ws";
import { ProbeEngine } from "../engine.ts";
import { builtInModules } from "../modules/load.ts";
import { networkOf } from "../net/network.ts";
import { http, tcp } from "../testing/prober.ts";
import { maskSecrets } from "./mask.ts";

async function probe(module, target, origin = { trusted: true }) {
  const network = networkOf({ denyCidr: [], allowCidr: [] });
  const engine = new ProbeEngine({ network, timeoutOffsetMs: 0, env: {}, log: testLog().log });
  await engine.setModules(await builtInModules({ tested: module }));
  const request = { module: "tested", target, params: {}, timeoutMs: 20_000, scheduled: true, ...origin };
  return engine.run(request, new AbortController().signal);
}

async function answering(status, body, headers = {}) {
  return (await startHttpTarget((_, response) => response.writeHead(status, headers).end(body))).url;
}

const excerptOf = async (...args) => (await probe(...args)).excerpt;
const base64 = (text) => Buffer.from(text).toString("base64");
const WANTS_OK = { fail_if_body_not_matches_regexp: ["^ok$"] };
const WANTS_HEADER = { fail_if_header_not_matches: [{ header: "X-Ready", regexp: "yes" }] };

test("a bad status, header or body gives an excerpt; a pass, or a module that says no, gives none", async () => {
  const sick = await answering(200, "not\r\n  \u001b[31mwell\u0007\u202e");
  expect(await excerptOf(http(), await answering(503, "db down"))).toBe("db down");
  expect(await excerptOf(http(WANTS_HEADER), sick)).toBe("not well");
  expect(await excerptOf(http(WANTS_OK), sick)).toBe("not well");
  expect(await excerptOf(http(WANTS_OK), await answering(200, "ok"))).toBeUndefined();
  expect(await excerptOf(http(WANTS_OK, { excerpt: false }), sick)).toBeUndefined();
});

test("a long body is cut", async () => {
  expect(await excerptOf(http(), await answering(500, "é".repeat(50_000)))).toBe(`${"é".repeat(297)}...`);
});

test("a tenant sees error pages, but no successful body or dialogue", async () => {
  const tenant = { tenant: "shop" };
  const broken = await answering(500, "oops");
  const banner = await serve(net.createServer((socket) => socket.end("private\n")));
  expect(await excerptOf(http(), broken, tenant)).toBe("oops");
  for (const rules of [WANTS_OK, WANTS_HEADER, { valid_status_codes: [500] }]) {
    const report = await probe(http(rules, { excerpt: true }), await answering(200, "private"), tenant);
    expect([report.verdict, report.excerpt]).toEqual(["failure", undefined]);
  }
  const dialogue = await probe(tcp({ query_response: [{ expect: "^220" }] }), `127.0.0.1:${banner}`, tenant);
  expect([dialogue.reason, dialogue.excerpt]).toEqual(["expect", undefined]);
});

const PAGE = `went wrong${" ".repeat(3_000_000)}`;
test.for([
  ["gzip", gzipSync(PAGE), "went wrong"],
  ["deflate", deflateSync("went wrong"), "went wrong"],
  ["deflate", deflateRawSync("went wrong"), "went wrong"],
  ["br", brotliCompressSync("went wrong"), "went wrong"],
  ["gzip", Buffer.from("not gzip"), "(compressed data that could not be read)"],
  ["zstd", Buffer.from("anything"), "(compressed data that could not be read)"],
  ["identity", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "(binary data)"],
])("a body in %s is decoded, or said to be unreadable (%#)", async ([encoding, body, expected]) => {
  expect(await excerptOf(http(), await answering(500, body, { "content-encoding": encoding }))).toBe(expected);
});

test("the module's compression and the response's charset are respected", async () => {
  const latin1 = { "content-type": "text/plain; charset=iso-8859-1" };
  expect(await excerptOf(http({ compression: "gzip" }), await answering(500, gzipSync("packed")))).toBe("packed");
  expect(await excerptOf(http({ compression: "gzip" }), await answering(502, "plain page"))).toBe("plain page");
  expect(await excerptOf(http(), await answering(500, Buffer.from("Zürich", "latin1"), latin1))).toBe("Zürich");
});

const SECRET = 'Zq8/w "k+é&7hunter';
test.for([
  SECRET,
  base64(SECRET),
  Buffer.from(SECRET).toString("base64url"),
  encodeURIComponent(SECRET),
  encodeURIComponent(SECRET).replace(/%../g, (code) => code.toLowerCase()),
  new URLSearchParams({ a: SECRET }).toString().slice(2),
  encodeURIComponent(base64(SECRET)),
  'Zq8\\/w \\"k+\\u00e9\\u00267hunter',
  "Zq8&#x2F;w &quot;k+&#233;&amp;7hunter",
  SECRET.slice(0, 10),
])("a secret that comes back as %s is masked", (echoed) => {
  expect(maskSecrets(`got ${echoed} here`, [SECRET])).toBe("got xxxxx here");
});

test("a secret is masked inside other base64, at the end of the text, and as a short word", () => {
  for (const user of ["a", "an", "ann"]) {
    expect(maskSecrets(base64(`${user}:${SECRET}`), [SECRET])).toMatch(/^.{3,6}xxxxx.{0,3}$/);
  }
  expect(maskSecrets("got Zq8/w", [SECRET])).toBe("got xxxxx");
  expect(maskSecrets("pin 12, not 3125", ["12"])).toBe("pin xxxxx, not 3125");
});

test.for([
  ["sent Bearer abc.DEF-123 twice", "sent Bearer xxxxx twice"],
  ["Authorization: Token abcdef end", "Authorization: xxxxx end"],
  ["Cookie: a=b; sid=c end", "Cookie: xxxxx end"],
  ["jwt eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOjF9.c2ln end", "jwt xxxxx end"],
  ["a=1&password=p,w&b=2", "a=1&password=xxxxx&b=2"],
  ['{"access_token": "a \\" b", "n": 1}', '{"access_token": "xxxxx", "n": 1}'],
  ['{"X-Api-Key":["abc"]}', '{"X-Api-Key":["xxxxx"]}'],
  ["<dbPassword>abc</dbPassword>", "<dbPassword>xxxxx</dbPassword>"],
  ["postgres://app:p@ss@db/x", "postgres://app:xxxxx@db/x"],
  ["-----BEGIN EC PRIVATE KEY----- MHcC AQEE", "xxxxx"],
  ["Basic authentication failed at http://db:5432", "Basic authentication failed at http://db:5432"],
])("%s reads %s", ([text, expected]) => expect(maskSecrets(text, [])).toBe(expected));

test("what the probe sent is masked: files, an OAuth2 token, values of a body and the target's password", async () => {
  const token = await answering(200, '{"access_token":"granted-9"}', { "content-type": "application/json" });
  const echo = await startHttpTarget((request, response) => {
    const login = request.headers.authorization?.split(" ")[1];
    response.writeHead(401).end(`${login} and hunter/2 refused`);
  });
  const file = writeTemp("secret", "hunter/2\n");
  const masked = "xxxxx and xxxxx refused";
  expect(await excerptOf(http({ basic_auth: { username: "ann", password_file: file } }), echo.url)).toBe(masked);
  expect(await excerptOf(http(), echo.url.replace("//", "//ann:hunter%2F2@"))).toBe(masked);
  const oauth2 = { client_id: "id", client_secret: "other", token_url: token };
  expect(await excerptOf(http({ oauth2, method: "POST", body: '{"pin":"hunter/2"}' }), echo.url)).toBe(masked);
});

test("a secret that lies across the cut leaves no trace", async () => {
  const target = await answering(500, `${"-".repeat(295)}hunter2-and-more ${"-".repeat(50)}`);
  expect(await excerptOf(http({ bearer_token: "hunter2-and-more" }), target)).toBe(`${"-".repeat(295)}xx...`);
});

test("a dialogue gives what its failing step received", async () => {
  const server = net.createServer((socket) => {
    socket.write("+OK ready\r\n");
    socket.on("data", (line) => socket.end(`-ERR ${line}bye`));
  });
  const steps = [{ expect: "^\\+OK", send: "AUTH hunter2" }, { expect: "^\\+OK" }];
  const target = `127.0.0.1:${await serve(server)}`;
  expect(await excerptOf(tcp({ query_response: steps }), target)).toBe("-ERR xxxxx bye");
  expect(await excerptOf(tcp({ query_response: [{ expect_bytes: "220" }] }), target)).toBe("+OK ready");
});

test("a dialogue that times out gives the line that never ended", async () => {
  const target = `127.0.0.1:${await serve(net.createServer((socket) => socket.write("login: ")))}`;
  expect(await excerptOf(tcp({ query_response: [{ expect: "^220" }] }, { timeout: "1s" }), target)).toBe("login:");
});

test("a websocket gives the message that did not match", async () => {
  const server = createServer();
  new WebSocketServer({ server }).on("connection", (peer) => peer.on("message", (data) => peer.send(`no ${data}`)));
  const module = { prober: "websocket", websocket: { query_response: [{ send: "hunter2" }, { expect: "^yes" }] } };
  expect(await excerptOf(module, `ws://127.0.0.1:${await serve(server)}`)).toBe("no xxxxx");
});
