import { randomBytes, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { PageViewer } from "@picket/api";
import { sendPageFile } from "@picket/metrics-api/web-page";
import { HttpError, listen, sendText } from "@picket/service";
import { describeError } from "@picket/service/errors";
import type { ClusterApiClient } from "../cluster-api-client.ts";

const HOST = "127.0.0.1";
/** The port is left open, since a tunnel such as `ssh -L` may have another at its near end. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/;

export interface PageServerOptions {
  readonly client: Pick<ClusterApiClient, "forward">;
  readonly viewer: PageViewer;
  readonly webFolder: URL;
  readonly port: number;
}

export interface PageServer {
  /** Its path is a secret, since every user of this machine can connect to loopback. */
  readonly url: string;
  /** It leads to `url` once. Other users can read a browser's command line, so that gets this one. */
  readonly oneTimeUrl: string;
  close(): Promise<void>;
}

/** Serves the web page on loopback, and passes its requests for the JSON API on to the cluster. */
export async function servePage({ client, viewer, webFolder, port }: PageServerOptions): Promise<PageServer> {
  const secret = randomBytes(16).toString("hex");
  const ticket = randomBytes(16).toString("hex");
  let isTicketUsed = false;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    refuseOtherSites(request);
    if (request.method !== "GET" && request.method !== "HEAD") throw new HttpError(405, "this page only reads");
    const url = URL.parse(`http://${HOST}${request.url}`);
    const [, first = "", path = ""] = /^\/([\da-f]{32})(\/.*)$/.exec(url?.pathname ?? "") ?? [];
    if (!isTicketUsed && isSameSecret(first, ticket)) {
      isTicketUsed = true;
      response.writeHead(303, { location: `/${secret}/` }).end();
      return;
    }
    if (!url || !isSameSecret(first, secret))
      throw new HttpError(403, 'use the whole address that "picket open" printed');
    const route = /^\/api\/v1\/([^/]+)$/.exec(path)?.[1];
    if (!route) return sendPageFile(response, webFolder, path, viewer);

    const left = new AbortController();
    response.once("close", () => left.abort());
    const { status, text, type } = await client.forward(route, url.searchParams, left.signal);
    response.setHeader("cache-control", "no-store");
    sendText(response, status, text, type);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      sendText(response, error instanceof HttpError ? error.status : 500, `${describeError(error)}\n`);
    });
  });
  const origin = `http://${HOST}:${(await listen(server, { host: HOST, port })).port}`;
  return {
    url: `${origin}/${secret}/`,
    oneTimeUrl: `${origin}/${ticket}/`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

/** A site whose name was made to resolve to 127.0.0.1 still has that name in `Host`. */
function refuseOtherSites({ headers }: IncomingMessage): void {
  const { host = "", origin = `http://${host}` } = headers;
  const isLink = headers["sec-fetch-mode"] === "navigate";
  const isFromElsewhere = ["cross-site", "same-site"].includes(String(headers["sec-fetch-site"]));
  if (!LOOPBACK_HOST.test(host) || origin !== `http://${host}` || (isFromElsewhere && !isLink))
    throw new HttpError(403, "only this page itself may ask, by a loopback address");
}

function isSameSecret(given: string, secret: string): boolean {
  return given.length === secret.length && timingSafeEqual(Buffer.from(given), Buffer.from(secret));
}
