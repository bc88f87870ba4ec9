import type { Socket } from "node:net";
import { type Ip, parseIp } from "@picket/addresses/ip";
import { formatAddress } from "@picket/service/address";
import type { TlsConfig } from "../modules/common-schema.ts";
import type { ProxyConfig } from "../modules/http-schema.ts";
import { connectByName, connectTcp } from "../net/connect.ts";
import { parsePort } from "../net/host-port.ts";
import { assertAllowed, assertListedHost } from "../net/network.ts";
import type { Attempt } from "../probe/attempt.ts";
import type { SharedResources } from "../probe/driver.ts";
import { Failure } from "../probe/failure.ts";
import type { TlsClient } from "../tls/client.ts";
import type { TlsSession } from "../tls/series.ts";
import { basicAuthorization, type Header, withHeader } from "./message.ts";
import { chooseProxy, type ProxyServer } from "./proxy-choice.ts";
import { tunnelHttp } from "./tunnel.ts";
import { type HttpUrl, toWire } from "./url.ts";

export interface ConnectorConfig extends ProxyConfig {
  readonly tls_config?: TlsConfig;
  readonly skip_resolve_phase_with_proxy?: boolean;
  /** An HTTP proxy is asked for a tunnel even to a plain target, and not to forward the request. */
  readonly alwaysTunnels?: boolean;
}

export interface RequestDestination {
  readonly url: HttpUrl;
  /** Without it, the URL's host is resolved, here or by the proxy. */
  readonly ip?: Ip;
  /** The name that the certificate must have. */
  readonly serverName: string;
}

export interface Connection {
  readonly socket: Socket;
  /** As in blackbox_exporter, this is the proxy's session when only the proxy has TLS. */
  readonly session?: TlsSession;
}

/** Opens connections for HTTP: past the address guard, straight or through a proxy, with TLS if the URL asks for it. */
export class Connector {
  readonly tls: TlsClient;
  readonly #config: ConnectorConfig;
  readonly #env: NodeJS.ProcessEnv;

  constructor(config: ConnectorConfig, shared: SharedResources) {
    this.tls = shared.tlsClient(config.tls_config);
    this.#config = config;
    this.#env = shared.env;
  }

  /** `protocols` are offered by ALPN. The connection is closed with the attempt. */
  async connect(attempt: Attempt, destination: RequestDestination, protocols?: readonly string[]): Promise<Connection> {
    const { url, ip, serverName } = destination;
    const port = parsePort(url.port);
    assertListedHost(attempt, url.host, port);
    const proxy = chooseProxy(this.#config, this.#env, url, ip);
    let connection: Connection;
    if (proxy) {
      await this.#assertAllowed(attempt, destination);
      connection = await this.#throughProxy(attempt, proxy, destination, port);
    } else {
      connection = { socket: await (ip ? connectTcp(attempt, ip, port) : connectByName(attempt, url.host, port)) };
    }
    return url.secure ? this.tls.secure(attempt, connection.socket, serverName, protocols) : connection;
  }

  /** If a proxy is to forward the request, which must then name its whole URL, returns the headers for that proxy. */
  forwardingHeaders({ url, ip }: RequestDestination): Header[] | undefined {
    const proxy = chooseProxy(this.#config, this.#env, url, ip);
    return proxy && this.#forwards(proxy, url) ? withLogin([], proxy) : undefined;
  }

  #forwards(proxy: ProxyServer, url: HttpUrl): boolean {
    return !url.secure && proxy.kind !== "socks5" && !this.#config.alwaysTunnels;
  }

  /**
   * A proxy must not be a way around the guard. Only a name that cannot be resolved here is left to the proxy, and not
   * even that by a module with `allowedHosts`, as every ProbeModule with a proxy is.
   */
  async #assertAllowed(attempt: Attempt, { url, ip }: RequestDestination): Promise<void> {
    const { resolver, allowedHosts } = attempt.network;
    // Proxies also take addresses in forms such as 0x7f000001, which the URL parser turns into the usual one.
    const known = ip ?? parseIp(url.host) ?? parseIp(URL.parse(`http://${url.host}`)?.hostname ?? "");
    if (known) return assertAllowed(attempt, known);
    if (this.#config.skip_resolve_phase_with_proxy) return;
    attempt.enter("resolve");
    const found = await resolver.lookup(attempt, url.host).catch((error: unknown) => {
      if (error instanceof Failure && !error.isLocal && !attempt.ended && !allowedHosts) return [];
      throw error;
    });
    for (const each of found) assertAllowed(attempt, each);
  }

  async #throughProxy(
    attempt: Attempt,
    proxy: ProxyServer,
    { url, ip }: RequestDestination,
    port: number,
  ): Promise<Connection> {
    const host = ip?.text ?? url.host;
    const socks = proxy.kind === "socks5" ? await attempt.pacer.waitFor(import("./socks.ts")) : undefined;
    try {
      const plain = await connectByName(attempt, proxy.host, proxy.port);
      // With a plain target, the module's server_name can only be meant for the proxy.
      const proxyName = (!url.secure && this.tls.config.server_name) || proxy.host;
      const connection = proxy.kind === "https" ? await this.tls.secure(attempt, plain, proxyName) : { socket: plain };
      attempt.enter("connect");
      if (socks) await socks.tunnelSocks(attempt, plain, host, port, proxy);
      else if (!this.#forwards(proxy, url))
        await tunnelHttp(attempt, connection.socket, host, port, withLogin(this.#connectHeaders(), proxy));
      return connection;
    } catch (error) {
      if (!(error instanceof Failure) || error.isLocal) throw error;
      const reason = attempt.ended || error.reason === "denied" ? error.reason : "proxy";
      throw new Failure(reason, `proxy ${formatAddress(proxy)}: ${error.detail}`);
    }
  }

  #connectHeaders(): Header[] {
    return Object.entries(this.#config.proxy_connect_header ?? {}).flatMap(([name, values = []]) =>
      values.map((value): Header => [name, toWire(value.reveal())]),
    );
  }
}

/** A login in the proxy's URL replaces a configured one. */
function withLogin(headers: Header[], { login }: ProxyServer): Header[] {
  return login ? withHeader(headers, "Proxy-Authorization", basicAuthorization(login.join(":"))) : headers;
}
