import * as http2 from "node:http2";
import * as net from "node:net";
import * as tls from "node:tls";
import { serve, startPicket } from "@picket/testkit";
import { startBlackboxExporter } from "@picket/testkit/peers";
import { expect, test } from "vitest";
import { makePki } from "../../services/prober/src/testing/pki.ts";
import { ask, http, modulesFile } from "../../services/prober/src/testing/prober.ts";

const pki = await makePki();
/** What the servers have received in the probe that is running, and what they are yet to answer. */
const seen = [];
const replies = [];

/** Records whole requests as bytes. It is a proxy too, which answers for the target itself. */
function record(socket) {
  let text = "";
  socket.on("error", () => {});
  socket.on("data", function onData(chunk) {
    text += chunk.toString("latin1");
    const bodyStart = text.indexOf("\r\n\r\n") + 4;
    if (bodyStart < 4 || text.length < bodyStart + Number(/\ncontent-length: (\d+)/i.exec(text)?.[1] ?? 0)) return;
    seen.push(text);
    socket.off("data", onData);
    if (!/^CONNECT .*Go-http|^CONNECT .*tunneller/s.test(text))
      return socket.end(`HTTP/1.1 ${replies.shift() ?? "200 OK"}\r\nContent-Length: 0\r\n\r\n`, "latin1");
    socket.write("HTTP/1.1 200 OK\r\n\r\n", () => record(new tls.TLSSocket(socket, { isServer: true, ...pki.good })));
  });
}

const port = await serve(net.createServer(record));
const web = `http://127.0.0.1:${port}`;
const other = `http://localhost:${port}`;
const secure = `https://127.0.0.1:${await serve(tls.createServer(pki.good, record))}`;
const modern = http2.createSecureServer({ ...pki.good, allowHTTP1: true }, async (request, response) => {
  const body = Buffer.concat(await request.toArray());
  const pairs = request.rawHeaders.flatMap((name, at) => (at % 2 ? [] : [`${name}: ${request.rawHeaders[at + 1]}`]));
  // Go sends the fields that follow the four pseudo-fields in a random order.
  seen.push([request.httpVersion, ...pairs.slice(0, 4), ...pairs.slice(4).sort(), body.length].join("\n"));
  response.end();
});
const h2 = `https://127.0.0.1:${await serve(modern)}`;

const redirect = (location, ...cookies) =>
  [`302 Found\r\nLocation: ${location}`, ...cookies.map((cookie) => `Set-Cookie: ${cookie}`)].join("\r\n");
const host = (Host) => ({ headers: { Host } });
const post = { method: "POST", body: "é=1", headers: { "content-type": "text/plain", "x-kept": "1" } };
const websocket = { headers: { Connection: "keep-alive, Upgrade", Upgrade: "WebSocket" } };
const proxy = { proxy_url: `http://u:p%40@127.0.0.1:${port}` };
const past = "01 Jan 2001 00:00:00";
const cookieCase = (name, Host, ...cookies) => [`cookies ${name}`, host(Host), `${web}/a/b`, redirect("c", ...cookies)];

/** A name, the module's settings, the target, and the replies before the final 200. */
const cases = [
  ["a plain GET", {}, web],
  ["TLS", {}, secure],
  ["a POST", post, `${web}/a b/é?q=a b`],
  ...["POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "purge", "CONNECT"].map((method) => [
    method,
    { method },
    web,
  ]),
  ["a GET with a body", { body: "q" }, web],
  ["headers in order", { headers: { zeta: "é", "x-API-key": " 1 ", accept: "", "a_b-c": "2", TE: "gzip" } }, web],
  ["http_headers", { headers: { "X-A": "0" }, http_headers: { "x-a": { values: ["2", "1"], secrets: ["3"] } } }, web],
  ["basic_auth", { basic_auth: { username: "u", password: "é" }, headers: { Accept: "a", Origin: "o" } }, web],
  ["a User-Agent", { headers: { "user-agent": "mine", Accept: "a" } }, web],
  ["no User-Agent", { headers: { "User-Agent": "" } }, web],
  ["Connection: close", { headers: { Connection: "Close", Origin: "o" } }, web],
  ["Connection: keep-alive", { headers: { Connection: "keep-alive", "Keep-Alive": "timeout=5" } }, web],
  ["a WebSocket handshake", websocket, web],
  ["an Upgrade alone", { headers: { Upgrade: "h2c" } }, web],
  ["Expect", { ...post, headers: { Expect: "100-continue" } }, web],
  [
    "framing headers",
    { ...post, headers: { "Content-Length": "9", "Transfer-Encoding": "chunked", Trailer: "A" } },
    web,
  ],
  ...["Svc.Test.:81", "bücher.test:81", "[fe80::1%lo]:81", "http://svc.test/", "a b"].map((name) => [
    `the Host ${name}`,
    host(name),
    web,
  ]),

  ["a proxy", { ...post, ...proxy }, `${other}/a?b`],
  ["a proxy with only a password", { proxy_url: `http://:p@127.0.0.1:${port}` }, web],
  ["a proxy of another scheme", { proxy_url: `tcp://127.0.0.1:${port}` }, web],
  ["a tunnel", proxy, secure],
  [
    "a tunnel's headers",
    {
      ...proxy,
      proxy_connect_header: { "x-b": ["2", "1\n"], "User-Agent": ["tunneller"], "Proxy-Authorization": ["x"] },
    },
    secure,
  ],

  ["a redirect", {}, web, redirect("/a?b"), redirect(web), redirect("/")],
  ["a redirect from a query", {}, `${web}?a`, redirect("/")],
  ["a POST that is redirected", post, web, redirect("/a"), "307 Again\r\nLocation: /b"],
  ["a POST that is sent again", post, web, "308 Again\r\nLocation: /b"],
  ["a configured Referer", { headers: { Referer: "r" } }, web, redirect("/a")],
  ["a redirect out of TLS", {}, secure, redirect(web)],
  ["a redirect with no scheme", host("svc.test"), web, redirect(`//127.0.0.1:${port}/a`)],
  ["a redirect with a login", { bearer_token: "t" }, web, redirect(`http://u:p@127.0.0.1:${port}/`), redirect("/a")],
  [
    "credentials on a redirect",
    { headers: { Authorization: "a", Cookie: "b=1", "Proxy-Authorization": "c", "X-D": "d" } },
    web,
    redirect(other),
  ],
  [
    "a redirect to an escaped name",
    { ...proxy, skip_resolve_phase_with_proxy: true },
    web,
    redirect("http://b%C3%BCcher.localhost/"),
  ],

  ...["svc.test.", "printer.local", "intranet", "localhost", "SVC.example:81", "co.uk", "10.0.0.1", "[::1]:81"].map(
    (name) => cookieCase(`of ${name}`, name, "a=1", `b=2; Domain=${name.replace(/\.$|:81|\[|\]/g, "")}`, "c=3; Secure"),
  ),
  cookieCase(
    "with domains",
    "a.b.github.io",
    ...[".B.github.io", "github.io", "io", "c.b.github.io", "b.github.io.", ".", ""].map(
      (domain, at) => `c${at}=1; domain=${domain}`,
    ),
  ),
  cookieCase(
    "with paths",
    "a.test",
    "a=1; Path=/",
    "b=2",
    "c=3; Path=/a/c",
    "d=4; Path=/a/",
    "e=5; Path=/a/cd",
    "f=6; Path=x",
  ),
  cookieCase(
    "with odd values",
    "a.test",
    "a=1 2",
    "b=1,2",
    'c="3"',
    'd={"x":1}',
    "e=\xe9",
    "f=",
    "g = 7",
    "h=a=b",
    'i=""',
  ),
  cookieCase(
    "with odd names",
    "a.test",
    "a",
    "=1",
    "b[0]=2",
    "c d=3",
    "__Secure-e=4",
    "__Host-f=5; Path=/a",
    "__proto__=6",
  ),
  cookieCase(
    "with odd attributes",
    "a.test",
    "a=1; SameSite=Strict; HttpOnly",
    "b=2;; Partitioned",
    "c=3; Secure=no",
    'd=4; Path="/x"',
  ),
  cookieCase(
    "that expire",
    "a.test",
    ...[
      `Mon, ${past} GMT`,
      `Mon, ${past} UTC`,
      "Mon, 01-Jan-2001 00:00:00 GMT",
      "Monday, 01-Jan-01 00:00:00 GMT",
      past,
      "0",
    ].map((date, at) => `e${at}=1; Expires=${date}`),
    ...["0", "-1", "60", "060", "x"].map((age, at) => `m${at}=1; Max-Age=${age}`),
    `both=1; Max-Age=60; Expires=Mon, ${past} GMT`,
  ),
  cookieCase("by the hundred", "a.test", ...Array.from({ length: 150 }, (_, at) => `c${at}=1`)),
  [
    "cookies that change",
    {},
    web,
    redirect("/a", "a=1", "b=1", "c=1"),
    redirect("/b", "a=2", "b=; Max-Age=0"),
    redirect(other),
  ],
  [
    "cookies beside configured ones",
    { headers: { Cookie: "z=0; a=0; b=0; c=0" } },
    web,
    redirect("/a", "a=1", "b=; Max-Age=0"),
  ],

  ["HTTP/2", {}, `${h2}/a?b`],
  [
    "HTTP/2 headers",
    { headers: { Cookie: "a=1; b=2", Connection: "keep-alive", TE: "trailers", "X-A": "é".repeat(9000) } },
    h2,
  ],
  ["HTTP/2 with a repeated header", { http_headers: { Referer: { values: ["1", "2"] } } }, h2],
  ["HTTP/2 with no body", { method: "POST" }, h2],
  ["HTTP/2 with a body larger than its window", { method: "PUT", body: "x".repeat(200_000) }, h2],
  ["a WebSocket handshake with a server that has HTTP/2", websocket, h2],
];

const settingsOf = (settings) => http({ tls_config: pki.trusting, preferred_ip_protocol: "ip4", ...settings });
const file = modulesFile(Object.fromEntries(cases.map(([name, settings]) => [name, settingsOf(settings)])));
const [exporter, picket] = await Promise.all([startBlackboxExporter(file), startPicket([`--config.file=${file}`])]);

test.for(cases)("sends what blackbox_exporter sends for %s", async ([module, , target, ...script]) => {
  const requestsOf = async ({ url }) => {
    replies.splice(0, replies.length, ...script);
    const { series, reason } = await ask(url, { module, target });
    return { success: series.probe_success, reason, requests: seen.splice(0) };
  };
  const theirs = await requestsOf(exporter);
  expect(await requestsOf(picket)).toEqual(theirs);
  expect(theirs.success).toBe(1);
});
