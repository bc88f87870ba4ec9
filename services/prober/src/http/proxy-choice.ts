import type { ProxyConfig } from "../modules/http-schema.ts";
import { splitHostPort } from "../net/host-port.ts";
import { contains, type Ip, parseCidr, parseIp } from "../net/ip.ts";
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
  /** Decoded, with one character for each byte. */
  readonly login: readonly [user: string, password: string] | undefined;
}

/** The proxy for a URL, if any. `ip` is the address of its host, when that has been resolved. */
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
  return exceptions !== undefined && isExempt(exceptions, url, ip ?? parseIp(url.host)) ? undefined : parseProxy(proxy);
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

/** Go's rules for NO_PROXY, under which loopback is always exempt. */
function isExempt(list: string, url: HttpUrl, ip: Ip | undefined): boolean {
  const name = url.host.toLowerCase();
  if (name === "localhost" || ip?.text === "::1" || ip?.text.startsWith("127.")) return true;
  return list.split(",").some((written) => {
    const entry = written.trim().toLowerCase();
    const { host, port } = splitHostPort(entry) ?? { host: entry, port: "" };
    if (host === "" || (port !== "" && port !== url.port)) return false;
    const range = parseCidr(host);
    if (range) return ip !== undefined && contains(range, ip);
    const suffix = host.replace(/^\*(?=\.)/, "");
    return host === "*" || (suffix.startsWith(".") ? name.endsWith(suffix) : `.${name}`.endsWith(`.${suffix}`));
  });
}
