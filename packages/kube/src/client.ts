import type * as https from "node:https";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { KubeConfig } from "@kubernetes/client-node";
import { type KubeObject, pathOf, type Resource } from "@picket/kinds/resources";
import { UsageError } from "@picket/service/errors";
import type { HttpClient, HttpResponse } from "@picket/service/http-client";
import { proxyFromEnvironment } from "@picket/service/proxy";
import { Backoff, pause, unlessAborted } from "@picket/service/tasks";
import { isOwnApiServer, loadKubeConfig } from "./config.ts";

/** The name under which the API server records the fields that Picket has patched. */
export const FIELD_MANAGER = "picket";

const TIMEOUT_MS = 30_000;
/** Tokens and certificates rotate, so they are read again this often, and when the server refuses them. */
const CREDENTIALS_MAX_AGE_MS = 10_000;
/** How often a later page of a list is asked for before the pages so far are given up. */
const MAX_PAGE_TRIES = 6;
const JSON_HEADERS = { accept: "application/json", "content-type": "application/json" };

const PATCH_TYPES = {
  merge: "application/merge-patch+json",
  strategic: "application/strategic-merge-patch+json",
  json: "application/json-patch+json",
  apply: "application/apply-patch+yaml",
} as const;

/** A merge patch replaces lists whole. Put `metadata.resourceVersion` in it to get a 409 instead of a lost update. */
type PatchType = keyof typeof PATCH_TYPES;

export interface RequestOptions {
  readonly signal: AbortSignal;
  readonly query?: Readonly<Record<string, string | undefined>>;
  readonly headers?: Readonly<Record<string, string>>;
  /** The limit for the response to begin, with any retries that the server asks for, and then for each silence. */
  readonly timeoutMs?: number;
}

export interface Page<T> {
  readonly metadata: { readonly resourceVersion: string; readonly continue?: string };
  readonly items: readonly T[] | null;
}

interface RefusalStatus {
  readonly message?: string;
  readonly reason?: string;
  readonly details?: { readonly causes?: readonly { readonly message?: string }[] };
}

/** The API server refused a request. The message is the server's own. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  /** Such as `Conflict`, `AlreadyExists` or `Expired`. */
  readonly reason: string;
  /** What the message may leave out, such as the name of a disruption budget. */
  readonly causes: readonly string[];

  constructor(status: number, { message, reason, details }: RefusalStatus) {
    super(message || `the API server answered ${status}`);
    this.status = status;
    this.reason = reason ?? "";
    this.causes = details?.causes?.flatMap((cause) => cause.message ?? []) ?? [];
  }
}

export function isStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** For `.catch`: these statuses resolve with undefined, and any other error is thrown again. */
export function ignoreStatus(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (!isStatus(error, ...statuses)) throw error;
  };
}

/**
 * The client of the API server. The library supplies configuration and credentials only: its generated clients open a
 * connection per call, and turn times into Dates in lists but not in watches.
 */
export class Kube {
  readonly server: string;
  readonly contextName: string;
  /** The pod's namespace, else the context's, else `default`. */
  readonly namespace: string;
  /** Whether the credentials are those of the pod that this runs in. */
  readonly isInPod: boolean;
  readonly #config: KubeConfig;
  readonly #http: HttpClient;
  /** It replaces the configuration's credentials. */
  readonly #token: string | undefined;
  #credentials: { readonly options: Promise<https.RequestOptions>; readonly readAtMs: number } | undefined;

  /** Undefined when no cluster is configured. Throws UsageError for a kubeconfig that cannot be used. */
  static async load(
    kubeconfig: string | undefined,
    env: NodeJS.ProcessEnv,
    contextName?: string,
  ): Promise<Kube | undefined> {
    const config = await loadKubeConfig(kubeconfig, env, contextName);
    const cluster = config?.getCurrentCluster();
    if (!config || !cluster) return undefined;
    const server = URL.parse(cluster.server);
    if (!server) throw new UsageError(`the server of the cluster "${cluster.name}" is not a URL`);
    const proxyEnv = isOwnApiServer(server, env) ? {} : env;
    const { HttpClient } = await import("@picket/service/http-client");
    const http = new HttpClient({ serverName: "the API server", proxyUrl: cluster.proxyUrl, env: proxyEnv });
    // The library makes the agent for WebSockets, which must take the same route.
    Object.assign(cluster, { proxyUrl: cluster.proxyUrl || proxyFromEnvironment(server, proxyEnv) });
    return new Kube(config, http);
  }

  private constructor(config: KubeConfig, http: HttpClient, token?: string) {
    this.server = (config.getCurrentCluster()?.server ?? "").replace(/\/+$/, "");
    this.contextName = config.currentContext;
    this.namespace = config.getContextObject(config.currentContext)?.namespace?.trim() || "default";
    this.isInPod = config.currentContext === "inClusterContext";
    this.#config = config;
    this.#http = http;
    this.#token = token;
  }

  /** A client of the same server that acts as another account. It is closed with this one. */
  withToken(token: string): Kube {
    return new Kube(this.#config, this.#http, token);
  }

  get<T>(path: string, options: RequestOptions): Promise<T> {
    return this.#json("GET", path, undefined, options);
  }

  /** Undefined when the object does not exist. */
  find<T>(path: string, options: RequestOptions): Promise<T | undefined> {
    return this.get<T>(path, options).catch(ignoreStatus(404));
  }

  /** Lists 500 objects at a time, unless the query gives a `limit`. */
  async *pages<T>(path: string, options: RequestOptions): AsyncGenerator<Page<T>> {
    let token: string | undefined;
    do {
      const query = { limit: "500", ...options.query, continue: token };
      const headers = { "accept-encoding": "gzip", ...options.headers };
      const getPage = (): Promise<Page<T>> => this.get(path, { ...options, query, headers });
      // Starting again from the first page would add to the load of a server that is already busy.
      const page: Page<T> = await (token ? retryWhileBusy(getPage, options.signal) : getPage());
      yield page;
      token = page.metadata.continue;
    } while (token);
  }

  create<T>(path: string, body: unknown, options: RequestOptions): Promise<T> {
    return this.#json("POST", path, body, options);
  }

  replace<T>(path: string, body: unknown, options: RequestOptions): Promise<T> {
    return this.#json("PUT", path, body, options);
  }

  patch<T>(path: string, type: PatchType, body: unknown, options: RequestOptions): Promise<T> {
    const headers = { "content-type": PATCH_TYPES[type], ...options.headers };
    return this.#json("PATCH", path, body, {
      ...options,
      headers,
      query: { fieldManager: FIELD_MANAGER, ...options.query },
    });
  }

  /** Creates the object, or sets these fields on it. Unlike a POST, RBAC can limit this by name. */
  apply<T extends KubeObject>(resource: Resource, object: T, options: RequestOptions): Promise<T> {
    const body = { ...object, apiVersion: resource.apiVersion, kind: resource.kind };
    const query = { force: "true", ...options.query };
    return this.patch(pathOf(resource, object.metadata), "apply", body, { ...options, query });
  }

  delete<T>(path: string, options: RequestOptions, body?: unknown): Promise<T> {
    return this.#json("DELETE", path, body, options);
  }

  /** The response of a request that succeeded, not yet read. Rejects with ApiError for any other status. */
  async open(method: string, path: string, body: unknown, options: RequestOptions): Promise<HttpResponse> {
    const { signal, timeoutMs = TIMEOUT_MS } = options;
    const url = new URL(this.server + path);
    for (const [name, value] of Object.entries(options.query ?? {})) if (value) url.searchParams.set(name, value);
    const send = async (): Promise<HttpResponse> => {
      const { ca, cert, key, servername, rejectUnauthorized, headers } = await this.credentials(signal);
      return this.#http.request(url, {
        method,
        headers: { ...JSON_HEADERS, ...options.headers, ...(headers as Record<string, string>) },
        body: body === undefined ? undefined : JSON.stringify(body),
        // An undefined `rejectUnauthorized` is left out, so that Node's own setting applies.
        tls: { ca, cert, key, servername, ...(rejectUnauthorized === false && { rejectUnauthorized }) },
        // A 429 to an Eviction is a disruption budget's answer, which the caller must hear at once.
        maxRetries: method === "POST" && path.endsWith("/eviction") ? 0 : undefined,
        signal,
        timeoutMs,
      });
    };
    let response = await send();
    if (response.statusCode === 401) {
      await response.body.dump();
      this.#credentials = undefined;
      response = await send();
    }
    if (response.statusCode < 300) return response;
    throw new ApiError(response.statusCode, parseStatus(await readText(response)));
  }

  /** The headers, TLS options and agent of a request. Requests share them, so that an exec plugin runs once for all. */
  async credentials(signal: AbortSignal): Promise<https.RequestOptions> {
    if (!this.#credentials || performance.now() - this.#credentials.readAtMs > CREDENTIALS_MAX_AGE_MS) {
      const options = readCredentials(this.#config, this.#token);
      this.#credentials = { options, readAtMs: performance.now() };
      options.catch(() => {
        this.#credentials = undefined;
      });
    }
    return unlessAborted(this.#credentials.options, signal);
  }

  close(): void {
    this.#http.close();
  }

  async #json<T>(method: string, path: string, body: unknown, options: RequestOptions): Promise<T> {
    const response = await this.open(method, path, body, options);
    return JSON.parse(await readText(response)) as T;
  }
}

async function retryWhileBusy<T>(request: () => Promise<T>, signal: AbortSignal): Promise<T> {
  const backoff = new Backoff(250, 8000);
  while (true) {
    try {
      return await request();
    } catch (error) {
      const isBusy = isStatus(error, 429, 500, 502, 503, 504);
      if (!isBusy || backoff.failures + 1 === MAX_PAGE_TRIES) throw error;
      await pause(backoff.nextMs(), signal);
    }
  }
}

async function readText({ headers, body }: HttpResponse): Promise<string> {
  if (headers["content-encoding"] !== "gzip") return body.text();
  return (await promisify(gunzip)(await body.bytes())).toString();
}

async function readCredentials(config: KubeConfig, token: string | undefined): Promise<https.RequestOptions> {
  const headers: Record<string, string> = { "user-agent": "picket" };
  const options: https.RequestOptions = { headers };
  await config.applyToHTTPSOptions(options);
  if (token) {
    // The API server would prefer a client certificate.
    return { ...options, cert: undefined, key: undefined, headers: { ...headers, Authorization: `Bearer ${token}` } };
  }
  // A token file may end with a newline, which a header cannot hold.
  if (headers.Authorization) headers.Authorization = headers.Authorization.trim();
  else if (options.auth) headers.Authorization = `Basic ${Buffer.from(options.auth).toString("base64")}`;
  return options;
}

function parseStatus(body: string): RefusalStatus {
  try {
    return { ...JSON.parse(body) };
  } catch {
    return { message: body.trim().slice(0, 200) };
  }
}
