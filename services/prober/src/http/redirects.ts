import { headerIn } from "../modules/header-schema.ts";
import { splitHostPort } from "../net/host-port.ts";
import { foldName } from "../net/resolver-files.ts";
import { Failure } from "../probe/failure.ts";
import type { ConnectorConfig, RequestDestination } from "./connector.ts";
import { type CookieAddress, CookieJar } from "./cookies.ts";
import {
  basicAuthorization,
  firstValue,
  type Header,
  type RequestContent,
  type ResponseHead,
  valuesOf,
  withHeader,
} from "./message.ts";
import type { HeaderConfig, ProbeHeaders } from "./request-headers.ts";
import { formatUrl, type HttpUrl, hostHeader, resolveLocation, toWire, unescapeBytes } from "./url.ts";

export const MAX_REDIRECTS = 10;
const ABOUT_THE_BODY = /^Content-(?:Type|Encoding|Language|Location)$/;

type StatusAndHeaders = Pick<ResponseHead, "status" | "headers">;

/** One request of a probe. */
export type Hop = RequestDestination & Omit<RequestContent, "headers">;

export interface HopTarget extends Omit<RequestDestination, "serverName"> {
  /** The `hostname` parameter of `/probe`. */
  readonly hostname?: string;
}

/** Makes a GET of the target, with the Host header and the name for TLS that the module asks for. */
export function firstHop(config: HeaderConfig & ConnectorConfig, { url, ip, hostname }: HopTarget): Hop {
  const host = hostname || headerIn(config.headers, "host");
  const serverName = config.tls_config?.server_name || host || url.host;
  return { url, ip, serverName, authority: host ? toWire(host) : url.authority, method: "GET", body: undefined };
}

/** Returns the Location of a response that asks to be followed. */
export function locationOf({ status, headers }: StatusAndHeaders): string | undefined {
  const redirects = status === 301 || status === 302 || status === 303 || status === 307 || status === 308;
  return (redirects && firstValue(headers, "location")) || undefined;
}

/** Follows one probe's redirects. It decides where each request goes, and with which cookies and credentials. */
export class RedirectChain {
  readonly #first: Hop;
  readonly #headers: ProbeHeaders;
  #hop: Hop;
  #referer: string | undefined;
  #jar: CookieJar | undefined;

  /** The steps of a journey share a `jar`. */
  constructor(first: Hop, headers: ProbeHeaders, jar?: CookieJar) {
    this.#jar = jar;
    this.#first = first;
    this.#hop = first;
    this.#headers = headers;
  }

  get hop(): Hop {
    return this.#hop;
  }

  request(): RequestContent {
    const { method, authority, body, url } = this.#hop;
    const first = this.#first;
    let headers = [...this.#headers.open, ...(this.#mayHaveCredentials() ? this.#headers.credentials : [])];
    if (this.#hop === first) return { method, authority, body, headers: this.#withCookies(headers) };

    if (method !== first.method || body !== first.body)
      headers = headers.filter(([name]) => !ABOUT_THE_BODY.test(name));
    if (this.#referer && !firstValue(headers, "Referer")) headers = withHeader(headers, "Referer", this.#referer);
    const isAuthorized = url.userinfo === first.url.userinfo && firstValue(headers, "Authorization") !== undefined;
    if (url.userinfo !== undefined && !isAuthorized)
      headers = withHeader(headers, "Authorization", basicAuthorization(url.userinfo));
    return { method, authority, body, headers: this.#withCookies(headers) };
  }

  /** Moves on to `location`. Throws a Failure if that is no HTTP URL. */
  follow({ status, headers }: StatusAndHeaders, location: string): void {
    const from = this.#hop;
    const { url, relative } = resolveLocation(from.url, location);
    this.keepCookies(headers);
    const referer = formatUrl(from.url.isBare ? { ...from.url, path: from.url.path.slice(1) } : from.url);
    this.#referer = from.url.secure && !url.secure ? undefined : referer;
    const resendsBody = status === 307 || status === 308;
    const message = {
      method: resendsBody || from.method === "HEAD" ? from.method : "GET",
      body: resendsBody ? from.body : undefined,
    };
    if (relative) {
      this.#hop = { ...from, ...message, url };
      return;
    }
    const keepsHost = location.startsWith("//") && isServerOf(from, url);
    const serverName = isServerOf(this.#first, url) ? this.#first.serverName : url.host;
    this.#hop = { ...message, url, authority: keepsHost ? from.authority : url.authority, serverName };
  }

  /** Takes the cookies that the response to this hop sets. */
  keepCookies(headers: readonly Header[]): void {
    const cookies = valuesOf(headers, "set-cookie");
    if (cookies.length === 0) return;
    this.#jar ??= new CookieJar();
    this.#jar.store(cookies, this.#cookieAddress(), Date.now());
  }

  /** Adds a note to a wrong status, if credentials that a redirect held back may be its cause. */
  explain(failure: Failure): Failure {
    if (failure.reason !== "status" || this.#headers.credentials.length === 0 || this.#mayHaveCredentials())
      return failure;
    const note = "the module's credentials were kept from the redirect, where blackbox_exporter may have sent them";
    return new Failure(failure.reason, `${failure.detail}; ${note}`);
  }

  /** A cookie that a server has set or deleted replaces a configured one of the same name. */
  #withCookies(headers: Header[]): Header[] {
    const jar = this.#jar;
    if (!jar || jar.names.size === 0) return headers;
    const configured = valuesOf(headers, "Cookie").flatMap((value) => value.split(/; */));
    const kept = configured.filter((pair) => !jar.names.has(pair.split("=", 1).join()));
    // Go sorts the configured cookies when it has taken one out.
    if (kept.length < configured.length) kept.sort();
    return withHeader(headers, "Cookie", [...kept, ...jar.pairsFor(this.#cookieAddress())].join("; "));
  }

  /** Whether this hop is to the target's host, by its URL or its Host header, and no less secure. */
  #mayHaveCredentials(): boolean {
    const { url } = this.#hop;
    const first = this.#first;
    if (url === first.url) return true;
    const isNamed = [first.url.host, hostOf(first.authority)].some(
      (name) => name.toLowerCase() === url.host.toLowerCase(),
    );
    return isNamed && (url.secure || !first.url.secure);
  }

  #cookieAddress(): CookieAddress {
    const { url, authority } = this.#hop;
    const path = unescapeBytes(url.path.split("?", 1).join());
    return { secure: url.secure, host: foldName(hostOf(hostHeader(authority))), path };
  }
}

function hostOf(authority: string): string {
  return splitHostPort(authority)?.host ?? authority.replace(/^\[(.*)\]$/, "$1");
}

/** Whether `url` has the host that `hop` was sent to, and the same port. If neither names a port, any will do. */
function isServerOf(hop: Hop, url: HttpUrl): boolean {
  if (url.host !== (hop.ip?.text ?? hop.url.host)) return false;
  return url.port === hop.url.port || !(splitHostPort(url.authority) || splitHostPort(hop.url.authority));
}
