import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import { text } from "node:stream/consumers";
import type { KubeConfig } from "@kubernetes/client-node";
import { loadConfig } from "./config.ts";

const TIMEOUT_MS = 30_000;

const PATCH_TYPES = {
  merge: "application/merge-patch+json",
  strategic: "application/strategic-merge-patch+json",
  json: "application/json-patch+json",
  apply: "application/apply-patch+yaml",
} as const;

/** A merge patch replaces lists whole. Put `metadata.resourceVersion` in it to get a 409 instead of a lost update. */
export type PatchType = keyof typeof PATCH_TYPES;

export interface RequestOptions {
  readonly signal: AbortSignal;
  readonly query?: Readonly<Record<string, string | undefined>>;
  readonly headers?: Readonly<Record<string, string>>;
  /** How long the server may be silent. */
  readonly timeoutMs?: number;
}

export interface Page<T> {
  readonly metadata: { readonly resourceVersion: string; readonly continue?: string };
  readonly items: readonly T[] | null;
}

/** The API server refused a request. The message is its own. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  /** Such as `Conflict`, `AlreadyExists` or `Expired`. */
  readonly reason: string;

  constructor(status: number, { message, reason }: { message?: string; reason?: string }) {
    super(message || `the API server answered ${status}`);
    this.status = status;
    this.reason = reason ?? "";
  }
}

export function isStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

/**
 * Plain JSON over kept connections. The library supplies configuration and credentials only: its generated clients
 * open a connection per call, and turn times into Dates in lists but not in watches.
 */
export class Kube {
  readonly config: KubeConfig;
  readonly server: string;
  /** The pod's namespace, else the context's, else `default`. */
  readonly namespace: string;
  readonly #transport: typeof http | typeof https;
  readonly #agent: http.Agent;

  /** Undefined when no cluster is configured. Throws UsageError for a kubeconfig that cannot be used. */
  static async load(kubeconfig: string | undefined, env: NodeJS.ProcessEnv): Promise<Kube | undefined> {
    const config = await loadConfig(kubeconfig, env);
    return config && new Kube(config);
  }

  private constructor(config: KubeConfig) {
    this.config = config;
    this.server = (config.getCurrentCluster()?.server ?? "").replace(/\/+$/, "");
    this.namespace = config.getContextObject(config.currentContext)?.namespace?.trim() || "default";
    this.#transport = this.server.startsWith("http:") ? http : https;
    this.#agent = new this.#transport.Agent({ keepAlive: true, maxFreeSockets: 8 });
  }

  get<T>(path: string, options: RequestOptions): Promise<T> {
    return this.#json("GET", path, undefined, options);
  }

  /** Undefined when the object does not exist. */
  find<T>(path: string, options: RequestOptions): Promise<T | undefined> {
    return this.get<T>(path, options).catch((error: unknown) => {
      if (isStatus(error, 404)) return undefined;
      throw error;
    });
  }

  /** A list, 500 objects at a time unless the query gives a `limit`. */
  async *pages<T>(path: string, options: RequestOptions): AsyncGenerator<Page<T>> {
    let token: string | undefined;
    do {
      const page = await this.get<Page<T>>(path, {
        ...options,
        query: { limit: "500", ...options.query, continue: token },
      });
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
      query: { fieldManager: "picket", ...options.query },
    });
  }

  delete<T>(path: string, options: RequestOptions, body?: unknown): Promise<T> {
    return this.#json("DELETE", path, body, options);
  }

  /** The response of a request that succeeded, not yet read. Rejects with ApiError for any other status. */
  async open(method: string, path: string, body: unknown, options: RequestOptions): Promise<http.IncomingMessage> {
    const { signal, timeoutMs = TIMEOUT_MS } = options;
    const url = new URL(this.server + path);
    for (const [name, value] of Object.entries(options.query ?? {})) if (value) url.searchParams.set(name, value);
    const json = { accept: "application/json", "content-type": "application/json", "user-agent": "picket" };
    const settings: https.RequestOptions = { method, signal, headers: { ...json, ...options.headers } };
    // For every request, because tokens and certificates rotate.
    await this.config.applyToHTTPSOptions(settings);
    if (!this.config.getCurrentCluster()?.proxyUrl) settings.agent = this.#agent;

    const request = this.#transport.request(url, { ...settings, timeout: timeoutMs });
    let response: http.IncomingMessage | undefined;
    request.on("timeout", () =>
      (response ?? request).destroy(new Error(`the API server was silent for ${timeoutMs} ms`)),
    );
    request.on("error", (error) => response?.destroy(error));
    const payload = body === undefined ? undefined : JSON.stringify(body);
    // Node frames the body of a DELETE only when it is told the length.
    if (payload) request.setHeader("content-length", Buffer.byteLength(payload));
    [response] = (await once(request.end(payload), "response")) as [http.IncomingMessage];
    const status = response.statusCode ?? 0;
    if (status >= 200 && status < 300) return response;
    throw new ApiError(status, parseStatus(await text(response)));
  }

  close(): void {
    this.#agent.destroy();
  }

  async #json<T>(method: string, path: string, body: unknown, options: RequestOptions): Promise<T> {
    return JSON.parse(await text(await this.open(method, path, body, options))) as T;
  }
}

function parseStatus(body: string): { message?: string; reason?: string } {
  try {
    return { ...JSON.parse(body) };
  } catch {
    return { message: body.trim().slice(0, 200) };
  }
}
