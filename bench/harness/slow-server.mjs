// Usage: node slow-server.mjs HTTP_PORT HTTPS_PORT CERTIFICATES
// Answers after 20 ms, or never under /hang. A process of its own, so that nothing else delays its timers.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";

const [httpPort, httpsPort, dir] = process.argv.slice(2);
let count = 0;

function answer({ url }, response) {
  if (url === "/count") return response.end(String(count));
  count++;
  if (!url.startsWith("/hang")) setTimeout(() => response.end("ok"), 20);
}

const identity = { cert: readFileSync(`${dir}/chain.pem`), key: readFileSync(`${dir}/key.pem`) };
createSecureServer(identity, answer).listen({ port: httpsPort, host: "127.0.0.1" });
createServer(answer).listen({ port: httpPort, host: "127.0.0.1", backlog: 4096 });
