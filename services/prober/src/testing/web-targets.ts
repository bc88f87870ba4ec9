import { createServer } from "node:http";
import { createSecureServer } from "node:http2";
import * as net from "node:net";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { serve } from "@picket/testkit";

const ENCODERS = { gzip: gzipSync, br: brotliCompressSync, deflate: deflateRawSync, zlib: deflateSync };

/**
 * Answers as its query says: `status`, `header` (NAME:VALUE, repeatable), `body`, `size`, `encode`, `chunked`, `stall`,
 * and `hops` redirects first. `/echo` describes the request instead.
 */
export async function site(request, response) {
  const url = new URL(request.url, "http://site.test");
  const query = url.searchParams;
  const sent = Buffer.concat(await request.toArray());
  if (Number(query.get("hops")) > 0) {
    query.set("hops", `${Number(query.get("hops")) - 1}`);
    return response.writeHead(302, { location: `${url.pathname}?${query}` }).end();
  }
  if (query.get("stall") === "head") return;
  const { headers, method, socket } = request;
  const lines = Object.entries(headers).filter(([name]) => !/^(?::|host$|user-agent$)/.test(name));
  const echo = [
    `${method} ${request.url}`,
    `host: ${headers.host ?? headers[":authority"]}`,
    `sni: ${socket.servername || ""}`,
    ...lines.map((line) => line.join(": ")).sort(),
    `body: ${sent}`,
  ];
  const text = url.pathname.startsWith("/echo")
    ? echo.join("\n")
    : "x".repeat(Number(query.get("size"))) + (query.get("body") ?? "hello world");
  const body = ENCODERS[query.get("encode")]?.(text) ?? Buffer.from(text);
  const extra = {};
  for (const [, name, value] of query.getAll("header").map((header) => /^(.*?):(.*)$/.exec(header)))
    extra[name] = [...(extra[name] ?? []), value];
  const streamed = query.has("chunked") || query.has("stall");
  response.writeHead(Number(query.get("status") ?? 200), {
    ...extra,
    ...(!streamed && { "content-length": body.length }),
  });
  if (query.has("stall")) response.write(body);
  else response.end(body);
}

/** A query for `site` that redirects to `location`. */
export const redirectTo = (location: string, status = 302, more = "") =>
  `/?status=${status}&header=location:${encodeURIComponent(location)}${more}`;

export const servePlain = (host?: string) => serve(createServer(site), host);

/** HTTP/2 and HTTP/1.1 over TLS. */
export const serveSecure = (options: object) => serve(createSecureServer({ allowHTTP1: true, ...options }, site));

/** Answers any request with these bytes, and closes. */
export const serveRaw = (reply: string) =>
  serve(net.createServer((socket) => socket.once("data", () => socket.end(reply, "latin1"))));

/** Forwards plain requests and tunnels CONNECT, always to 127.0.0.1. `seen` has each request line and its headers. */
export async function serveProxy() {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push({ line: `${request.method} ${request.url}`, headers: request.headers });
    response.end(`proxied ${request.url} for ${request.headers["proxy-authorization"]}`);
  });
  server.on("connect", (request, socket) => {
    seen.push({ line: `CONNECT ${request.url}`, headers: request.headers });
    if (request.headers["x-refuse"]) return socket.end("HTTP/1.1 407 No\r\n\r\n");
    join(socket, Number(request.url.split(":").at(-1)), "HTTP/1.1 200 OK\r\n\r\n");
  });
  return { port: await serve(server), seen };
}

/** SOCKS5 for the login `u:p`, always to 127.0.0.1. */
export const serveSocks = () =>
  serve(
    net.createServer(async (socket) => {
      const next = () => new Promise<Buffer>((resolve) => socket.once("data", resolve));
      await next();
      socket.write(Buffer.from([5, 2]));
      if ((await next()).toString() !== "\x01\x01u\x01p") return socket.end(Buffer.from([1, 1]));
      socket.write(Buffer.from([1, 0]));
      const request = await next();
      join(socket, request.readUInt16BE(request.length - 2), Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    }),
  );

function join(socket, port: number, greeting: string | Buffer) {
  const onward = net.connect(port, "127.0.0.1", () => {
    socket.write(greeting);
    socket.pipe(onward).pipe(socket);
  });
  onward.on("error", () => socket.destroy());
  socket.on("close", () => onward.destroy());
}
