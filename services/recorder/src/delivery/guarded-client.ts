import { lookup } from "node:dns";
import { lookup as lookupAll } from "node:dns/promises";
import type { LookupFunction } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import type { AddressGuard } from "@picket/addresses/guard";
import { parseIp } from "@picket/addresses/ip";
import { HttpClient, type HttpResponse } from "@picket/service/http-client";
import { isInCluster, proxyFromEnvironment } from "@picket/service/proxy";
import type { ReceiverDestination } from "./destination.ts";

const TIMEOUT_MS = 10_000;

/** Posts to one Receiver, and only to addresses that a probe could reach too. It follows no redirect. */
export class GuardedClient {
  readonly #guard: () => AddressGuard;
  readonly #env: NodeJS.ProcessEnv;
  readonly #direct = new HttpClient({ serverName: "it" });
  readonly #proxied: HttpClient;

  constructor(guard: () => AddressGuard, env: NodeJS.ProcessEnv) {
    this.#guard = guard;
    this.#env = env;
    this.#proxied = new HttpClient({ serverName: "it", env });
  }

  async post(
    url: URL,
    { bearerToken, ca }: ReceiverDestination,
    body: unknown,
    signal: AbortSignal,
  ): Promise<HttpResponse> {
    const host = url.hostname.replace(/^\[|\]$/g, "");
    const isProxied = !isInCluster(url) && proxyFromEnvironment(url, this.#env) !== undefined;
    // A proxy must not be a way around the guard. Only a name that cannot be resolved here is left to the proxy.
    const resolved = isProxied ? await lookupAll(host, { all: true }).catch(() => []) : [];
    const denial = this.#denialOf([host, ...resolved.map(({ address }) => address)]);
    if (denial) throw denial;
    const login = Buffer.from(`${percentDecode(url.username)}:${percentDecode(url.password)}`).toString("base64");
    const authorization = bearerToken.reveal() ? `Bearer ${bearerToken.reveal()}` : url.username && `Basic ${login}`;
    return (isProxied ? this.#proxied : this.#direct).request(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(authorization && { authorization }) },
      body: JSON.stringify(body),
      tls: { ca, lookup: this.#lookup },
      maxRetries: 0,
      timeoutMs: TIMEOUT_MS,
      signal,
    });
  }

  close(): void {
    this.#direct.close();
    this.#proxied.close();
  }

  /** The addresses are judged as they are dialled, so a name cannot resolve one way for the guard and another after. */
  readonly #lookup: LookupFunction = (host, options, callback) =>
    lookup(host, options, (error, found, family) => {
      const addresses = typeof found === "string" ? [found] : (found?.map(({ address }) => address) ?? []);
      callback(error ?? this.#denialOf(addresses) ?? null, found, family);
    });

  #denialOf(hosts: readonly string[]): Error | undefined {
    const guard = this.#guard();
    const denial = hosts
      .flatMap((host) => parseIp(host) ?? [])
      .map((ip) => guard.denial(ip))
      .find(Boolean);
    return denial ? new Error(denial) : undefined;
  }
}
