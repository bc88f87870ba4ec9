// Usage: node unkind-server.mjs KEY_AND_CERTIFICATE
// Targets that behave as their path says, healthy ones too. Logs its ports as one line of JSON.
// It is a process of its own, so that a flood delays neither a test nor another such server.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { brotliCompressSync, constants, deflateRawSync, gzipSync } from "node:zlib";

const OK = "HTTP/1.1 200 OK\r\n";
const BLOCK = Buffer.alloc(2 ** 16, "a");
const ENCODERS = {
  br: (bytes) =>
    brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  gzip: gzipSync,
  deflate: deflateRawSync,
};
const bodies = new Map();

/** A JSON document of `size` bytes that ends with the word "healthy", padded with `fill`. */
function bodyOf(size, encoding, fill = " ") {
  const id = `${size} ${encoding} ${fill}`;
  if (!bodies.has(id)) {
    const text = Buffer.from(`{"list":[${fill.repeat(size / fill.length)}0],"state":"healthy"}`);
    bodies.set(id, ENCODERS[encoding]?.(text) ?? text);
  }
  return bodies.get(id);
}

function flood(socket, start, piece) {
  const bytes = Buffer.from(piece);
  const more = () => socket.write(bytes, (error) => error || setImmediate(more));
  socket.write(start, more);
}

function drip(socket, ...start) {
  for (const piece of start) socket.write(piece);
  const timer = setInterval(() => socket.write(" "), 100);
  socket.on("close", () => clearInterval(timer));
}

function page(socket, head, body) {
  socket.write(head);
  socket.end(body);
}

/** By the first part of the path. The query may have `size`, `encoding`, `fill` and `delay`. */
const HTTP = {
  page: (socket, body) => page(socket, `${OK}Content-Length: ${body.length}\r\n\r\n`, body),
  unsized: (socket, body) => page(socket, `${OK}\r\n`, body),
  hang: () => {},
  drip: (socket, body) => drip(socket, `${OK}\r\n`, body),
  unfinished: (socket, body) => socket.write(Buffer.concat([Buffer.from(`${OK}\r\n`), body.subarray(0, -1)])),
  endless: (socket) => flood(socket, `${OK}\r\n`, BLOCK),
  huge: (socket) => flood(socket, `${OK}Content-Length: ${2 ** 40}\r\n\r\n`, BLOCK),
  chunks: (socket) => flood(socket, `${OK}Transfer-Encoding: chunked\r\n\r\n`, "1\r\na\r\n".repeat(10_000)),
  padded: (socket) =>
    flood(socket, `${OK}Transfer-Encoding: chunked\r\n\r\n`, `1;${"x".repeat(4000)}\r\na\r\n`.repeat(16)),
  headers: (socket) => flood(socket, OK, "X: y\r\n".repeat(10_000)),
  members: (socket, body) =>
    flood(socket, `${OK}\r\n`, Buffer.concat(Array(Math.ceil(2 ** 16 / body.length)).fill(body))),
};

function answerHttp(socket) {
  socket.once("data", (request) => {
    const { pathname, searchParams: query } = new URL(request.toString().split(" ")[1], "http://target.test");
    const body = bodyOf(Number(query.get("size")), query.get("encoding"), query.get("fill") ?? undefined);
    const answer = () => HTTP[pathname.split("/")[1]](socket, body);
    if (query.has("delay")) setTimeout(answer, Number(query.get("delay")));
    else answer();
  });
}

function frame(type, stream, payload, flags = 0) {
  const head = Buffer.from([0, 0, 0, type, flags, 0, 0, 0, stream]);
  head.writeUIntBE(payload.length, 0, 3);
  return Buffer.concat([head, Buffer.from(payload)]);
}

const SETTINGS = Buffer.concat([frame(4, 0, ""), frame(4, 0, "", 1)]);
const STATUS_200 = frame(1, 1, [0x88], 4);

/** Sends frames that carry nothing, for ever. */
function floodFrames(socket) {
  const nothing = Buffer.concat(Array(7000).fill(frame(0x42, 0, "")));
  socket.resume().once("data", () => flood(socket, SETTINGS, nothing));
}

/** Sends a body without end in frames of `size` bytes, as fast as the client's window allows. */
function streamHttp2(size) {
  const data = frame(0, 1, BLOCK.subarray(0, size));
  return (socket) => {
    const windows = [65_535, 65_535];
    let received = Buffer.alloc(0);
    let at = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".length;
    let asked = false;
    socket.write(SETTINGS);
    socket.on("data", (chunk) => {
      received = Buffer.concat([received, chunk]);
      for (; at + 9 <= received.length && at + 9 + received.readUIntBE(at, 3) <= received.length; ) {
        const payload = received.subarray(at + 9, at + 9 + received.readUIntBE(at, 3));
        const type = received[at + 3];
        if (type === 1) socket.write(STATUS_200);
        asked ||= type === 1;
        if (type === 8) windows[received[at + 8]] += payload.readUInt32BE(0);
        for (let field = 0; type === 4 && field < payload.length; field += 6) {
          if (payload[field + 1] === 4) windows[1] += payload.readUInt32BE(field + 2) - 65_535;
        }
        at += 9 + payload.length;
      }
      const count = asked ? Math.floor(Math.min(...windows) / size) : 0;
      windows[0] -= count * size;
      windows[1] -= count * size;
      if (count > 0) socket.write(Buffer.alloc(count * data.length, data));
    });
  };
}

const pem = readFileSync(process.argv[2]);
const secure = (onSocket) =>
  createTlsServer({ key: pem, cert: pem, ALPNProtocols: ["h2"] }, (socket) => onSocket(socket.on("error", () => {})));
const servers = {
  http: createServer(answerHttp),
  lines: createServer((socket) => flood(socket, "", "a\n".repeat(30_000))),
  grpcFrames: createServer(floodFrames),
  http2Frames: secure(floodFrames),
  http2Endless: secure(streamHttp2(16_384)),
  http2Bytes: secure(streamHttp2(1)),
};
const ports = {};
for (const [name, server] of Object.entries(servers)) {
  server.on("connection", (socket) => socket.on("error", () => {}));
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
  ports[name] = server.address().port;
}
console.error(JSON.stringify(ports));
