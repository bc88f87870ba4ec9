import { describeError } from "@picket/service/errors";
import { HttpClient, type HttpResponse, readBody, retryAfterMs } from "@picket/service/http-client";
import { isInCluster } from "@picket/service/proxy";
import { type LoginOptions, readLogin } from "./login.ts";

const TIMEOUT_MS = 30_000;
const MAX_REPLY_BYTES = 256 * 1024;
const MAX_QUOTED_LENGTH = 300;
/** A mistaken Retry-After must not stop the pushing for days. */
const MAX_RETRY_AFTER_MS = 300_000;

const PROTOCOL_HEADERS = {
  "content-type": "application/x-protobuf",
  "content-encoding": "snappy",
  "x-prometheus-remote-write-version": "0.1.0",
};
const CHECK_THE_LOGIN = "check the login";
const CHECK_THE_URL = "check the URL's path; Prometheus needs --web.enable-remote-write-receiver";
const ADVICE: Readonly<Record<number, string>> = {
  401: CHECK_THE_LOGIN,
  403: CHECK_THE_LOGIN,
  404: CHECK_THE_URL,
  405: CHECK_THE_URL,
};

export interface ReceiverOptions extends LoginOptions {
  /** Where HTTPS_PROXY, HTTP_PROXY and NO_PROXY are read. */
  readonly env: NodeJS.ProcessEnv;
}

export interface WriteFailure {
  readonly isRetriable: boolean;
  /** It stays the same while the cause does, since it becomes a label. */
  readonly detail: string;
  /** What the receiver said, masked. It may name any namespace's series, so it is only for the log. */
  readonly reply?: string;
  readonly retryAfterMs?: number;
}

/** The server that takes the samples. */
export class WriteReceiver {
  readonly #options: ReceiverOptions;
  readonly #userAgent: string;
  readonly #http: HttpClient;

  constructor(options: ReceiverOptions, version: string) {
    this.#options = options;
    this.#userAgent = `picket/${version}`;
    this.#http = new HttpClient({ serverName: "the receiver", env: isInCluster(options.url) ? {} : options.env });
  }

  close(): void {
    this.#http.close();
  }

  /** Makes one request, and resolves with undefined if the samples were taken. Never rejects. */
  async write(body: Uint8Array, signal: AbortSignal): Promise<WriteFailure | undefined> {
    const { url } = this.#options;
    try {
      const { headers: login, tls, secrets } = await readLogin(this.#options);
      const headers = { "user-agent": this.#userAgent, ...login, ...PROTOCOL_HEADERS };
      const request = { method: "POST", headers, body, tls, signal, timeoutMs: TIMEOUT_MS, maxRetries: 0 };
      const response = await this.#http.request(url, request);
      // The status decides. A reply that never ends must not hold up the next request.
      const deadline = setTimeout(() => response.body.destroy(), TIMEOUT_MS);
      const reply = await readBody(response.body, MAX_REPLY_BYTES).catch(() => "");
      clearTimeout(deadline);
      const failure = failureOf(response, url.origin, reply);
      return failure && { ...failure, reply: quoteWithout(reply, secrets) };
    } catch (error) {
      return { isRetriable: true, detail: `cannot send to ${url.origin}: ${describeError(error)}` };
    }
  }
}

/** Only the origin is named, since a path or a query may hold a key. */
function failureOf({ statusCode, headers }: HttpResponse, origin: string, reply: string): WriteFailure | undefined {
  const answered = `${origin} answered ${statusCode}`;
  if (statusCode === 429 || statusCode >= 500) {
    const askedMs = retryAfterMs({ statusCode, headers });
    return {
      isRetriable: true,
      detail: answered,
      retryAfterMs: askedMs > 0 ? Math.min(askedMs, MAX_RETRY_AFTER_MS) : 0,
    };
  }
  if (statusCode >= 400)
    return { isRetriable: false, detail: `${answered}; ${ADVICE[statusCode] ?? "the log has its reason"}` };
  if (statusCode >= 300) return { isRetriable: false, detail: `${answered}; give the URL that it redirects to` };
  // A proxy's sign-in page comes with 200 too.
  const isPage = /^\s*<(?:!doctype )?html/i.test(reply);
  return isPage
    ? { isRetriable: false, detail: `${answered} with a web page; check the URL and the login` }
    : undefined;
}

function quoteWithout(reply: string, secrets: readonly string[]): string {
  const forms = secrets.flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]);
  let masked = reply;
  for (const form of forms.sort((a, b) => b.length - a.length)) masked = masked.replaceAll(form, "xxxxx");
  return masked.trim().slice(0, MAX_QUOTED_LENGTH);
}
