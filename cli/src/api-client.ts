import { readToken } from "@picket/api/token";
import { describeError, UsageError } from "@picket/service/errors";
import type { HttpClient } from "@picket/service/http-client";
import { isInCluster } from "@picket/service/proxy";
import { Command, Option } from "commander";
import { CommandFailure, type Context } from "./context.ts";
import { parser, withDefault } from "./flags.ts";
import { printable } from "./table.ts";

/** Where `picket up` listens, and where the docs have a port-forward end. */
export const LOCAL_SERVER = "http://127.0.0.1:9720";
const TIMEOUT_MS = 15_000;
/** An Ingress in front of metrics-api may redirect, as from HTTP to HTTPS. */
const MAX_REDIRECTS = 20;

export interface ReaderFlags {
  readonly server: string;
  readonly tokenFile?: string;
  readonly output: "text" | "json";
}

export const serverUrl = parser((text) => {
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  return url && /^https?:$/.test(url.protocol) && !url.username ? url.href.replace(/\/$/, "") : undefined;
}, "Use a URL such as http://127.0.0.1:9720.");

/** A command that reads a running metrics-api. */
export function readerCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .addOption(withDefault("--server <url>", "the metrics-api to ask", serverUrl, LOCAL_SERVER))
    .addOption(tokenFileFlag())
    .addOption(outputFlag());
}

export function tokenFileFlag(): Option {
  return new Option("--token-file <file>", "a file with the bearer token that metrics-api requires");
}

export function outputFlag(): Option {
  return new Option("-o, --output <format>", "the format of the output").choices(["text", "json"]).default("text");
}

export type ApiQuery = Readonly<Record<string, string | undefined>>;

/** JSON.stringify leaves some characters raw that a terminal would act on. */
export function formatJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).split("\n").map(printable).join("\n");
}

/** Reads the JSON API of a running metrics-api. */
export class ApiClient {
  readonly #flags: ReaderFlags;
  readonly #stop: AbortSignal;
  readonly #http: Promise<HttpClient>;

  constructor(flags: ReaderFlags, context: Context) {
    this.#flags = flags;
    this.#stop = context.signal;
    const env = isInCluster(new URL(flags.server)) ? {} : context.env;
    // Loaded only now, so that commands which ask nothing do not wait for it.
    this.#http = import("@picket/service/http-client").then(
      ({ HttpClient }) => new HttpClient({ serverName: "metrics-api", env, maxRedirects: MAX_REDIRECTS }),
    );
  }

  /** Throws CommandFailure, or UsageError if the server finds fault with the query. */
  get<T>(path: string, query: ApiQuery = {}): Promise<T> {
    return this.#request("GET", path, query);
  }

  /** Throws as `get` does. */
  post<T>(path: string, query: ApiQuery): Promise<T> {
    return this.#request("POST", path, query);
  }

  async #request<T>(method: "GET" | "POST", path: string, query: ApiQuery): Promise<T> {
    const { server, tokenFile } = this.#flags;
    const url = new URL(`${server}/api/v1/${path}`);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
    const login = tokenFile === undefined ? undefined : { authorization: `Bearer ${await readToken(tokenFile)}` };
    const headers = { ...login, ...(method === "POST" && { "content-type": "application/json" }) };
    const http = await this.#http;
    const signal = AbortSignal.any([this.#stop, AbortSignal.timeout(TIMEOUT_MS)]);
    const { statusCode, body } = await http
      .request(url, { method, headers, signal, timeoutMs: TIMEOUT_MS })
      .catch((error) => {
        const reason = describeError(error);
        const isUntrusted = /self.signed|unable to (?:verify|get)/.test(reason);
        const mend = isUntrusted
          ? "name its CA's file in NODE_EXTRA_CA_CERTS"
          : 'start it with "picket up", or give --server';
        throw new CommandFailure(`cannot reach ${server} (${reason}); ${mend}`);
      });
    const text = await body.text().catch((error: Error) => {
      throw new CommandFailure(`the answer of ${server} broke off (${describeError(error)}); try again`);
    });
    const excerpt = printable(text.trim().slice(0, 500));
    if (statusCode === 401 || statusCode === 403) {
      const refusal = login ? `refused the token in ${tokenFile}` : "needs a token; give --token-file";
      throw new CommandFailure(`${server} ${refusal}. ${excerpt}`);
    }
    if (statusCode === 400) throw new UsageError(excerpt);
    // What an action ran into, such as a Receiver that is down, is no fault of the server's.
    if (method === "POST" && [404, 502].includes(statusCode)) throw new CommandFailure(excerpt);
    if (statusCode >= 300) throw new CommandFailure(`${server} answered ${statusCode}: ${excerpt}`);
    try {
      return JSON.parse(text) as T;
    } catch {
      throw new CommandFailure(`${server} did not answer with JSON; is it Picket's metrics-api?`);
    }
  }
}
