import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type * as net from "node:net";
import { cleanUp } from "./lifetime.ts";
import { freePort } from "./ports.ts";

/** Listens on a `freePort` until the test ends, when open connections are cut. */
export async function serve(server: net.Server, host = "127.0.0.1"): Promise<number> {
  const sockets = new Set<net.Socket>();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket)).on("error", () => {});
  });
  const port = await freePort();
  await once(server.listen(port, host), "listening");
  cleanUp(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return port;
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
