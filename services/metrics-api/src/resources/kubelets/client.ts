import { readCredential } from "@picket/documents";
import { type Kube, pathOf, type Resource } from "@picket/kube";
import { describeError } from "@picket/service/errors";
import { HttpClient, type HttpResponse, readBody } from "@picket/service/http-client";
import { type KubeletAnswer, parseAnswer } from "./answer.ts";

const SERVICE_ACCOUNTS: Resource = { apiVersion: "v1", kind: "ServiceAccount", plural: "serviceaccounts" };
/** The shortest life that the API server gives a token. It is replaced half way through. */
const TOKEN_LIFE_SECONDS = 600;
/** However many kubelets are asked, the API server is asked for a token no more often than this. */
const TOKEN_RETRY_MS = 5000;
const TIMEOUT_MS = 10_000;
/** A container takes about 1 kB. */
const MAX_ANSWER_BYTES = 4 * 2 ** 20;
/** The header `Date` has whole seconds, so within this the node's clock is taken to be ours. */
const SAME_CLOCK_MS = 2000;
/** An open connection takes about 160 kB, so any further kubelet gets a new one for each request. */
export const MAX_KEPT_CONNECTIONS = 200;
/** HttpClient closes a connection that has been idle for this long. */
const KEPT_FOR_MS = 30_000;

export interface KubeletOptions {
  /** The ServiceAccount, in metrics-api's namespace, whose tokens kubelets get. */
  readonly account: string;
  /** Without it, a kubelet's certificate is not checked. */
  readonly caFile: string | undefined;
}

export interface KubeletFailure {
  readonly reason: "no_token" | "unreachable" | "refused" | "bad_answer";
  readonly cause: string;
}

interface Credentials {
  readonly token: string;
  readonly ca: string | undefined;
}

/**
 * Reads kubelets' `/metrics/resource`. Many have self-signed certificates, and any may be in an intruder's hands, so
 * none ever sees metrics-api's own token. They get a short-lived one of an account that may only read such metrics.
 */
export class KubeletClient {
  readonly #kube: Kube;
  readonly #options: KubeletOptions;
  readonly #http = new HttpClient({ serverName: "the kubelet" });
  /** When each kubelet whose connection is kept was last asked, the earliest first. */
  readonly #keptAtMs = new Map<string, number>();
  #credentials: { readonly made: Promise<Credentials>; readonly madeAtMs: number; isDoubted: boolean } | undefined;

  constructor(kube: Kube, options: KubeletOptions) {
    this.#kube = kube;
    this.#options = options;
  }

  /** Never rejects. `close` ends the request to the kubelet, and `signal` that for a token. */
  async ask(url: string | undefined, signal: AbortSignal): Promise<KubeletAnswer | KubeletFailure> {
    if (url === undefined) return { reason: "unreachable", cause: "its Node has no address" };
    let reason: KubeletFailure["reason"] = "no_token";
    try {
      const { token, ca } = await this.#currentCredentials(signal);
      signal.throwIfAborted();
      reason = "unreachable";
      const response = await this.#http.request(new URL(url), {
        headers: {
          authorization: `Bearer ${token}`,
          accept: "text/plain",
          ...(!this.#keeps(url) && { connection: "close" }),
        },
        tls: ca === undefined ? { rejectUnauthorized: false } : { ca },
        // This also ends an answer that never falls silent for long enough.
        signal: AbortSignal.timeout(2 * TIMEOUT_MS),
        timeoutMs: TIMEOUT_MS,
        maxRetries: 0,
      });
      const { statusCode, body } = response;
      reason = statusCode === 401 || statusCode === 403 ? "refused" : "bad_answer";
      if (statusCode === 200) return parseAnswer(await readBody(body, MAX_ANSWER_BYTES), nodeTimeOf(response));
      body.destroy();
      // Tokens die with their account, as when the manifests are deleted and applied again.
      if (statusCode === 401 && this.#credentials) this.#credentials.isDoubted = true;
      return { reason, cause: `it answered ${statusCode}` };
    } catch (error) {
      return { reason, cause: describeError(error) };
    }
  }

  close(): void {
    this.#http.close();
  }

  /** Whether the connection of a request that begins now may stay open. */
  #keeps(url: string): boolean {
    const nowMs = performance.now();
    this.#keptAtMs.delete(url);
    for (const [other, atMs] of this.#keptAtMs) {
      if (nowMs - atMs < KEPT_FOR_MS) break;
      this.#keptAtMs.delete(other);
    }
    if (this.#keptAtMs.size >= MAX_KEPT_CONNECTIONS) return false;
    this.#keptAtMs.set(url, nowMs);
    return true;
  }

  #currentCredentials(signal: AbortSignal): Promise<Credentials> {
    const held = this.#credentials;
    const keepMs = held?.isDoubted ? TOKEN_RETRY_MS : (TOKEN_LIFE_SECONDS * 1000) / 2;
    if (held && performance.now() - held.madeAtMs < keepMs) return held.made;
    const credentials = { made: this.#makeCredentials(signal), madeAtMs: performance.now(), isDoubted: false };
    credentials.made.catch(() => {
      credentials.isDoubted = true;
    });
    this.#credentials = credentials;
    return credentials.made;
  }

  async #makeCredentials(signal: AbortSignal): Promise<Credentials> {
    const { account, caFile } = this.#options;
    const path = pathOf(SERVICE_ACCOUNTS, { namespace: this.#kube.namespace, name: account }, "token");
    const request = { spec: { expirationSeconds: TOKEN_LIFE_SECONDS } };
    const options = { signal, timeoutMs: TIMEOUT_MS };
    const { status } = await this.#kube.create<{ status: { token: string } }>(path, request, options);
    return { token: status.token, ca: caFile === undefined ? undefined : await readCredential(caFile) };
  }
}

/** The node's own idea of the time, so that its samples' ages are right even if its clock is not. */
function nodeTimeOf({ headers }: HttpResponse): number {
  const statedMs = Date.parse(`${headers.date}`);
  return Math.abs(statedMs - Date.now()) > SAME_CLOCK_MS ? statedMs : Date.now();
}
