import { createServer } from "node:http";
import { createSecureServer } from "node:http2";
import * as net from "node:net";
import * as tls from "node:tls";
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

/** Answers with these bytes, and after `delayMs` resets the connection. */
export const serveReset = (reply: string, delayMs: number) =>
  serve(
    net.createServer((socket) =>
      socket.once("data", () => {
        socket.write(reply);
        if (delayMs === 0) socket.resetAndDestroy();
        else setTimeout(() => socket.resetAndDestroy(), delayMs);
      }),
    ),
  );

/** Redirects `/d/start` to `location`, in which PORT is its own. Any other request gets its target back, in hex. */
export const serveRedirect = (location: string) =>
  serve(
    net.createServer((socket) =>
      socket.once("data", (request) => {
        const target = /^GET (.*) HTTP/.exec(request.toString("latin1"))[1];
        const reply =
          target === "/d/start?z=1"
            ? `302 Found\r\nLocation: ${location.replace("PORT", `${socket.localPort}`)}\r\n\r\n`
            : `200 OK\r\n\r\n${Buffer.from(target, "latin1").toString("hex")}`;
        socket.end(`HTTP/1.1 ${reply}`, "latin1");
      }),
    ),
  );

export const frame = (type: number, flags: number, stream: number, payload: string) => {
  const head = Buffer.from([payload.length >> 16, payload.length >> 8, payload.length, type, flags, 0, 0, 0, stream]);
  return head.toString("latin1") + payload;
};

const counted = (text: string) => {
  if (text.length < 127) return String.fromCharCode(text.length) + text;
  const rest = text.length - 127;
  return String.fromCharCode(127, (rest & 127) | 128, ((rest >> 7) & 127) | 128, rest >> 14) + text;
};

export const headerBlock = (fields: string[][]) => fields.map((field) => `\0${field.map(counted).join("")}`).join("");

/** HTTP/2 frames for the first stream. */
export const frames = {
  ok: (...headers: string[][]) => frame(1, 4, 1, headerBlock([[":status", "200"], ...headers])),
  data: (text: string) => frame(0, 0, 1, text),
  lastData: (text: string) => frame(0, 1, 1, text),
  reset: (code: number) => frame(3, 0, 1, String.fromCharCode(0, 0, 0, code)),
  goAway: (lastStream: number, code: number) => frame(7, 0, 0, String.fromCharCode(0, 0, 0, lastStream, 0, 0, 0, code)),
  /** No frame, but the end of the connection. */
  close: "",
};

/** Answers an HTTP/2 request with these frames, which Node's own server would not send. */
export const serveFrames = (identity: object, ...reply: string[]) => serveFramesInTurn(identity, reply);

/** Each connection gets the next reply, and the last reply is repeated. */
export const serveFramesInTurn = (identity: object, ...replies: string[][]) =>
  serve(
    tls.createServer({ ...identity, ALPNProtocols: ["h2"] }, (socket) => {
      const reply = replies.length > 1 ? replies.shift() : replies[0];
      let received = Buffer.alloc(0);
      const answer = () =>
        socket[reply.includes(frames.close) ? "end" : "write"](frame(4, 1, 0, "") + reply.join(""), "latin1");
      let at = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".length;
      socket.on("error", () => {}).write(frame(4, 0, 0, ""), "latin1");
      socket.on("data", (chunk) => {
        received = Buffer.concat([received, chunk]);
        for (; at + 9 <= received.length; at += 9 + received.readUIntBE(at, 3)) if (received[at + 3] === 1) answer();
      });
    }),
  );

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
