import { createHash, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import { watchFiles } from "@picket/documents";
import { type Address, formatAddress, listen, type Service, sendText } from "@picket/service";
import { describeError } from "@picket/tasks";
import type { CreateTlsServer } from "./certificate.ts";
import { bearerTokenIn, readToken } from "./token.ts";

/** The kubelet's probes carry no token. The page's own files hold no data, and it is they that ask for the token. */
const OPEN_PATH = /^\/(?:healthz|readyz|page\.(?:js|css|svg))?(?:\?|$)/;

/** Puts `--listen` behind a bearer token, TLS, both or neither. Throws UsageError for a token that cannot be used. */
export async function guardMainPort(
  service: Service,
  address: Address,
  tokenFile: string | undefined,
  createTlsServer: CreateTlsServer | undefined,
): Promise<void> {
  if (tokenFile === undefined && !createTlsServer) return;
  const admits = tokenFile === undefined ? () => true : await followToken(service, tokenFile);
  service.serveWith(async (routes) => {
    const listener: RequestListener = (request, response) => {
      if (OPEN_PATH.test(request.url ?? "") || admits(request)) return routes(request, response);
      response.setHeader("www-authenticate", 'Bearer realm="picket"');
      sendText(response, 401, "this port needs its bearer token\n");
    };
    const server = createTlsServer?.(listener) ?? createServer(listener);
    service.log.info({ address: formatAddress(await listen(server, address)) }, "listening");
    return [server];
  });
}

async function followToken(service: Service, file: string): Promise<(request: IncomingMessage) => boolean> {
  // Digests have one length, so the time of a comparison tells nothing of the token.
  const digestOf = (token: string): Buffer => createHash("sha256").update(token).digest();
  let expected = digestOf(await readToken(file));
  const reload = async (): Promise<void> => {
    try {
      expected = digestOf(await readToken(file));
    } catch (error) {
      service.log.warn({ error: describeError(error) }, "keeping the earlier token");
    }
  };
  service.run((signal) => watchFiles(() => [file], reload, signal));
  return ({ headers }) => timingSafeEqual(digestOf(bearerTokenIn(headers) ?? ""), expected);
}
