import type { ConnectionOptions } from "node:tls";
import { isDeepStrictEqual } from "node:util";
import type { Dispatcher } from "undici";
import type * as Dispatching from "./http-dispatcher.ts";
import { proxyFromEnvironment } from "./proxy.ts";
import { unlessAborted } from "./tasks/waiting.ts";

export { retryAfterMs } from "./retry-after.ts";

export type ClientTls = Pick<ConnectionOptions, "ca" | "cert" | "key" | "servername" | "rejectUnauthorized" | "lookup">;
export type HttpResponse = Dispatcher.ResponseData;

export interface HttpClientOptions {
  /** What errors call the server, such as "the API server". */
  readonly serverName: string;
  /** An http, https or socks5 proxy for every request, even to loopback. */
  readonly proxyUrl?: string;
  /** Without `proxyUrl`, HTTPS_PROXY, HTTP_PROXY and NO_PROXY are read from here, if it is given. */
  readonly env?: NodeJS.ProcessEnv;
  /** None are followed by default. Credentials are not sent on to another origin. */
  readonly maxRedirects?: number;
  /** Makes the connections to an origin, for a caller that has its own rules for addresses, proxies and TLS. */
  readonly poolFor?: (origin: URL) => Dispatcher;
}

export interface HttpRequest {
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array;
  readonly signal: AbortSignal;
  /** The limit for the response to begin, with connecting and all retries, and then for each silence in its body. */
  readonly timeoutMs: number;
  /** When this differs from the last request's, as after a rotation, new connections are made. */
  readonly tls?: ClientTls;
  /** How often a 429 or 5xx with Retry-After is tried again. Ten by default. */
  readonly maxRetries?: number;
}

/** A client for other programs' APIs, with pooled connections, proxies and Retry-After. Probes do not use it. */
export class HttpClient {
  readonly #options: HttpClientOptions;
  #connections: { readonly tls: ClientTls | undefined; readonly dispatcher: Dispatcher } | undefined;

  constructor(options: HttpClientOptions) {
    this.#options = options;
  }

  /** Resolves with a response of any status. Read or destroy its body, which holds a connection until then. */
  async request(url: URL, request: HttpRequest): Promise<HttpResponse> {
    const { method = "GET", body, signal, timeoutMs } = request;
    // undici takes several megabytes, and many services never make a request.
    const dispatching = await import("./http-dispatcher.ts");
    signal.throwIfAborted();
    const silence = `${this.#options.serverName} was silent for ${timeoutMs} ms`;
    const ended = new AbortController();
    const abort = (): void => ended.abort(signal.reason);
    const options = {
      origin: url.origin,
      path: url.pathname + url.search,
      method,
      headers: { "user-agent": "picket", ...request.headers },
      body,
      signal: ended.signal,
      headersTimeout: 0,
      bodyTimeout: timeoutMs,
      retryOptions: { throwOnError: false, retry: dispatching.retryPolicy(request, ended.signal) },
    };
    const dispatcher = this.#dispatcherFor(request.tls, dispatching);
    const deadline = setTimeout(() => ended.abort(new Error(silence)), timeoutMs);
    signal.addEventListener("abort", abort);
    try {
      // undici does not notice an abort until it has connected.
      const response = await unlessAborted(dispatcher.request(options), ended.signal);
      response.body.once("close", () => signal.removeEventListener("abort", abort));
      response.body.on("error", (error) => {
        if (dispatching.isBodyTimeout(error)) error.message = silence;
      });
      return response;
    } catch (error) {
      signal.removeEventListener("abort", abort);
      throw signal.aborted ? error : this.#namingProxy(error, url);
    } finally {
      clearTimeout(deadline);
    }
  }

  /** Ends the connections and the requests on them. A later request connects again. */
  close(): void {
    void this.#connections?.dispatcher.destroy();
    this.#connections = undefined;
  }

  #dispatcherFor(tls: ClientTls | undefined, dispatching: typeof Dispatching): Dispatcher {
    if (this.#connections && isDeepStrictEqual(this.#connections.tls, tls)) return this.#connections.dispatcher;
    // Requests that are under way finish on the old connections.
    void this.#connections?.dispatcher.close();
    const createPool = (origin: URL): Dispatcher =>
      this.#options.poolFor?.(origin) ?? dispatching.poolFor(origin, this.#proxyFor(origin), tls);
    const dispatcher = dispatching.createDispatcher(createPool, this.#options.maxRedirects ?? 0);
    this.#connections = { tls, dispatcher };
    return dispatcher;
  }

  #proxyFor(url: URL): string | undefined {
    return this.#options.proxyUrl || proxyFromEnvironment(url, this.#options.env ?? {});
  }

  /** A proxy from the environment is easily forgotten, so a failure behind one says that it was used. */
  #namingProxy(error: unknown, url: URL): unknown {
    const proxy = URL.parse(this.#proxyFor(url) ?? "");
    if (!proxy) return error;
    const advice = this.#options.proxyUrl ? "" : ` (to go around it, add ${url.hostname} to NO_PROXY)`;
    return new Error(`through the proxy ${proxy.host}${advice}`, { cause: error });
  }
}

/** The body as text. It rejects, and ends the response, as soon as there are more than `maxBytes`. */
export async function readBody(body: HttpResponse["body"], maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new Error(`the reply is larger than the limit of ${maxBytes / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
