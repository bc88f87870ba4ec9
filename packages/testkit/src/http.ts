import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import * as net from "node:net";
import { cleanUp } from "./lifetime.ts";

/** Listens on a free loopback port until the test ends, when open connections are cut. */
export async function serve(server: net.Server, host = "127.0.0.1"): Promise<number> {
  const sockets = new Set<net.Socket>();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket)).on("error", () => {});
  });
  await once(server.listen(0, host), "listening");
  cleanUp(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return (server.address() as net.AddressInfo).port;
}

export interface HttpTarget {
  readonly port: number;
  /** With no trailing slash. */
  readonly url: string;
  /** When each request for a path arrived, by `Date.now()`. */
  hits(path: string): number[];
}

export async function startHttpTarget(
  handler: RequestListener = (_, response) => response.end("ok"),
  host = "127.0.0.1",
): Promise<HttpTarget> {
  const hits = new Map<string, number[]>();
  const server = createServer((request, response) => {
    hits.set(request.url ?? "", [...(hits.get(request.url ?? "") ?? []), Date.now()]);
    handler(request, response);
  });
  const port = await serve(server, host);
  return { port, url: `http://${host}:${port}`, hits: (path) => hits.get(path) ?? [] };
}

/**
 * A loopback port that nothing listens on, for a program that cannot pick its own or that must keep one across a
 * restart. It is below the range that the kernel hands out, so no other test gets it by asking for port 0.
 */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = 20_000 + Math.floor(Math.random() * 12_000);
    const server = net.createServer();
    const free = await once(server.listen(port, "127.0.0.1"), "listening").then(Boolean, () => false);
    await new Promise((resolve) => server.close(resolve));
    if (free) return port;
  }
}
