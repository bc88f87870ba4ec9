import { Agent, type Dispatcher, errors, interceptors, Pool, ProxyAgent, type RetryHandler } from "undici";
import type { ClientTls, HttpRequest } from "./http-client.ts";
import { retryAfterMs } from "./retry-after.ts";
import { pause } from "./tasks/waiting.ts";

/** The limit that client-go has. */
const MAX_RETRIES = 10;
/** Shorter than the minute after which load balancers commonly drop an idle connection. */
const IDLE_CONNECTION_MS = 30_000;

/** Sends requests through the pool of their origin, with retries and redirects. */
export function createDispatcher(createPool: (origin: URL) => Dispatcher, maxRedirections: number): Dispatcher {
  return new Agent({ factory: (origin) => createPool(new URL(origin)) }).compose(
    (dispatch) => (request, handler) => dispatch(request, withoutInterimResponses(handler)),
    interceptors.retry(),
    interceptors.redirect({ maxRedirections }),
  );
}

export function isBodyTimeout(error: Error): boolean {
  return error instanceof errors.BodyTimeoutError;
}

export function poolFor(origin: URL, proxyUrl: string | undefined, tls: ClientTls | undefined): Dispatcher {
  if (!proxyUrl) return new Pool(origin, { keepAliveTimeout: IDLE_CONNECTION_MS, connect: tls });
  // To Go both spellings mean that the proxy resolves names.
  const uri = proxyUrl.replace(/^socks5h:/, "socks5:");
  const { protocol, username = "", password = "" } = URL.parse(uri) ?? {};
  if (protocol === "socks5:" || protocol === "socks:") {
    const login = { username: decodeURIComponent(username), password: decodeURIComponent(password) };
    return new ProxyAgent({ uri, requestTls: tls, ...login });
  }
  if (protocol !== "http:" && protocol !== "https:") {
    throw new Error("a proxy's URL must be valid, and start with http, https or socks5");
  }
  // As in Go, plain HTTP is forwarded and not tunnelled, since proxies commonly allow CONNECT only to port 443.
  return new ProxyAgent({ uri, proxyTunnel: false, keepAliveTimeout: IDLE_CONNECTION_MS, requestTls: tls });
}

/** undici's handler for retries would take a 103 for the final response. */
function withoutInterimResponses(handler: Dispatcher.DispatchHandler): Dispatcher.DispatchHandler {
  return {
    onRequestStart: (...args) => handler.onRequestStart?.(...args),
    onResponseStart(controller, status, ...rest) {
      if (status >= 200) handler.onResponseStart?.(controller, status, ...rest);
    },
    onResponseData: (...args) => handler.onResponseData?.(...args),
    onResponseEnd: (...args) => handler.onResponseEnd?.(...args),
    onResponseError: (...args) => handler.onResponseError?.(...args),
  };
}

/** Retries only when the server asks for it, and only if the wait ends before the request's time does. */
export function retryPolicy(request: HttpRequest, ended: AbortSignal): RetryHandler.RetryCallback {
  const deadlineMs = performance.now() + request.timeoutMs;
  return (error, { state }, decide) => {
    const waitMs = error instanceof errors.RequestRetryError ? retryAfterMs(error) : Number.NaN;
    const mayRetry = state.counter <= (request.maxRetries ?? MAX_RETRIES) && performance.now() + waitMs < deadlineMs;
    if (mayRetry) void pause(waitMs, ended).then(() => decide(ended.aborted ? error : null));
    else decide(error);
  };
}
