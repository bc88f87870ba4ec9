import { CookieJar } from "tough-cookie";
import { splitHostPort } from "../net/host-port.ts";
import { firstValue, type Header, type HttpRequest, type ResponseHead, valuesOf } from "./message.ts";
import type { ProbeHeaders } from "./request-headers.ts";
import { basicAuthorization, type Destination } from "./transport.ts";
import { formatUrl, resolveLocation } from "./url.ts";

const MAX_COOKIES_PER_RESPONSE = 100;

/** One request of a probe. */
export interface Hop extends Destination {
  readonly method: string;
  /** The Host header. */
  readonly authority: string;
  readonly body: Buffer | undefined;
}

/** The Location of a response that asks to be followed. */
export function locationOf({ status, headers }: ResponseHead): string | undefined {
  const redirects = status === 301 || status === 302 || status === 303 || status === 307 || status === 308;
  return (redirects && firstValue(headers, "location")) || undefined;
}

/** The requests of one probe: where the next one goes, and which cookies and credentials go with it. */
export class Journey {
  readonly #first: Hop;
  readonly #headers: ProbeHeaders;
  #hop: Hop;
  #referer: string | undefined;
  #jar: CookieJar | undefined;

  constructor(first: Hop, headers: ProbeHeaders) {
    this.#first = first;
    this.#hop = first;
    this.#headers = headers;
  }

  get hop(): Hop {
    return this.#hop;
  }

  request(): Omit<HttpRequest, "secure" | "path"> {
    const { method, authority, body, url } = this.#hop;
    let headers = [...this.#headers.open, ...(this.#isHome() ? this.#headers.credentials : [])];
    if (this.#hop === this.#first) return { method, authority, body, headers };

    const addUnlessSet = (...header: Header): unknown => firstValue(headers, header[0]) ?? headers.push(header);
    if (this.#referer) addUnlessSet("Referer", this.#referer);
    if (url.userinfo !== undefined) addUnlessSet("Authorization", basicAuthorization(url.userinfo));
    const cookies = this.#jar?.getCookiesSync(this.#address()) ?? [];
    if (cookies.length > 0) {
      // A cookie that the server has set replaces a configured one of the same name.
      const configured = valuesOf(headers, "Cookie").flatMap((value) => value.split(/; */));
      const kept = configured.filter((pair) => !cookies.some(({ key }) => pair.startsWith(`${key}=`)));
      const pairs = [...kept, ...cookies.map((cookie) => cookie.cookieString())];
      headers = [...headers.filter(([name]) => name !== "Cookie"), ["Cookie", pairs.join("; ")]];
    }
    return { method, authority, body, headers };
  }

  /** Moves on to `location`. Throws a Failure if that is no HTTP URL. */
  follow({ status, headers }: ResponseHead, location: string): void {
    const [from, first, address] = [this.#hop, this.#first, this.#address()];
    const { url, relative } = resolveLocation(from.url, location);
    for (const cookie of valuesOf(headers, "set-cookie").slice(0, MAX_COOKIES_PER_RESPONSE)) {
      this.#jar ??= new CookieJar(undefined, { allowSecureOnLocal: false });
      this.#jar.setCookieSync(cookie, address, { ignoreError: true });
    }
    this.#referer = from.url.secure && !url.secure ? undefined : formatUrl(from.url);
    const replays = status === 307 || status === 308;
    const message = {
      method: replays || from.method === "HEAD" ? from.method : "GET",
      body: replays ? from.body : undefined,
    };
    const sameServer = url.host === first.ip?.text && url.port === first.url.port;
    this.#hop = relative
      ? { ...from, ...message, url }
      : { ...message, url, authority: url.authority, serverName: sameServer ? first.serverName : url.host };
  }

  /** Whether this hop is to the target's host, by its URL or its Host header, and no less secure. */
  #isHome(): boolean {
    const [{ url }, first] = [this.#hop, this.#first];
    if (url === first.url) return true;
    const names = [first.url.host, splitHostPort(first.authority)?.host ?? first.authority];
    return names.some((name) => name.toLowerCase() === url.host.toLowerCase()) && (url.secure || !first.url.secure);
  }

  /** The URL as the server knows it, under which its cookies are filed. */
  #address(): string {
    const { url, authority } = this.#hop;
    const named = formatUrl({ ...url, authority });
    return URL.canParse(named) ? named : "http://target.invalid/";
  }
}
