import { type Ip, parseIp } from "@picket/addresses/ip";
import { isExemptFromProxy } from "@picket/service/proxy";
import type { ProxyConfig } from "../modules/http-schema.ts";
import { Failure } from "../probe/failure.ts";
import { type HttpUrl, percentDecode } from "./url.ts";

const SCHEMES: Readonly<Record<string, readonly [ProxyServer["kind"], number]>> = {
  "http:": ["http", 80],
  "https:": ["https", 443],
  "socks5:": ["socks5", 1080],
  "socks5h:": ["socks5", 1080],
};

export interface ProxyServer {
  readonly kind: "http" | "https" | "socks5";
  readonly host: string;
  readonly port: number;
  /** It is decoded, with one character for each byte. */
  readonly login: readonly [user: string, password: string] | undefined;
}

/** Returns the proxy for a URL, if any. `ip` is the address of its host, when that has been resolved. */
export function chooseProxy(
  config: ProxyConfig,
  env: NodeJS.ProcessEnv,
  url: HttpUrl,
  ip: Ip | undefined,
): ProxyServer | undefined {
  const variable = (name: string): string | undefined => env[name] || env[name.toLowerCase()];
  const fromEnvironment = config.proxy_from_environment;
  const proxy = fromEnvironment ? variable(url.secure ? "HTTPS_PROXY" : "HTTP_PROXY") : config.proxy_url?.reveal();
  if (!proxy) return undefined;
  const exceptions = fromEnvironment ? (variable("NO_PROXY") ?? "") : config.no_proxy || undefined;
  if (exceptions === undefined) return parseProxy(proxy);
  const destination = { host: url.host, port: url.port, ip: (ip ?? parseIp(url.host))?.text };
  return isExemptFromProxy(exceptions, destination) ? undefined : parseProxy(proxy);
}

function parseProxy(text: string): ProxyServer {
  const url = URL.parse(text.includes("://") ? text : `http://${text}`);
  // Go speaks HTTP to a proxy of any other scheme, such as tcp, whose URL has a port.
  const scheme = url && (SCHEMES[url.protocol] ?? (url.port ? SCHEMES["http:"] : undefined));
  if (!url || !scheme) throw new Failure("invalid_module", "the proxy's URL must start with http, https or socks5");
  const [kind, defaultPort] = scheme;
  const { username, password } = url;
  const login = username || password ? ([percentDecode(username), percentDecode(password)] as const) : undefined;
  return { kind, host: url.hostname.replace(/[[\]]/g, ""), port: Number(url.port) || defaultPort, login };
}
