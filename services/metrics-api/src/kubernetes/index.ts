import { digest } from "@picket/bus";
import { type Address, closeServer, formatAddress, listen } from "@picket/service";
import type { Platform } from "../platform.ts";
import type { CreateTlsServer } from "../ports/certificate.ts";
import type { ClusterProbes } from "../probes/cluster.ts";
import type { UsageStore } from "../resources/store.ts";
import { AccessControl } from "./access/access-control.ts";
import type { AdapterOptions } from "./adapter/index.ts";
import type { MetricsApiGroup } from "./apis/api-group.ts";
import { customMetricsApi } from "./apis/custom-metrics.ts";
import { externalMetricsApi } from "./apis/external-metrics.ts";
import { resourceMetricsApi } from "./apis/resource-metrics.ts";
import { customProbeMetrics, externalProbeMetrics } from "./builtin/probes.ts";
import { usageMetrics } from "./builtin/usage.ts";
import type { MetricCatalog } from "./catalog.ts";
import { createHandler } from "./handler.ts";

export interface KubernetesApiOptions {
  /** Probes in these namespaces may speak for Ingresses in any. */
  readonly trustedProbeNamespaces: readonly string[];
  readonly adapter: AdapterOptions | undefined;
}

export interface SecurePort {
  readonly listen: Address;
  readonly createTlsServer: CreateTlsServer;
  /** What its `/readyz` waits for, besides the cluster's certificate authorities. */
  readonly waitingFor: () => string | undefined;
}

/** The resource, custom and external metrics APIs. `usage` averages its rates over `windowMs`. */
export async function autoscalingApis(
  platform: Platform,
  { usage, windowMs, probes }: { usage: UsageStore; windowMs: number; probes: ClusterProbes },
  options: KubernetesApiOptions,
): Promise<MetricsApiGroup[]> {
  const { kube, clock } = platform;
  const source = { probes, kube, clock };
  const custom = [...usageMetrics(usage), ...customProbeMetrics(source, options.trustedProbeNamespaces)];
  let catalog: MetricCatalog = { custom, external: externalProbeMetrics(source) };
  if (options.adapter) {
    // The adapter and its libraries are loaded only if it is used.
    const { addAdapter } = await import("./adapter/index.ts");
    catalog = await addAdapter(platform, options.adapter, catalog);
  }
  const window = `--window=${windowMs / 1000}s`;
  // Anyone may read these, so they are digests, and the URL's is made without its password.
  const url = options.adapter?.prometheus.url;
  const adapter = url ? [`--prometheus-url=${digest(url.origin + url.pathname)}`] : [];
  const trust = `--trusted-probe-namespace=${digest(options.trustedProbeNamespaces.toSorted().join())}`;
  return [
    { ...resourceMetricsApi(usage), settings: [window] },
    { ...customMetricsApi(catalog), settings: [window, ...adapter, trust] },
    { ...externalMetricsApi(catalog), settings: adapter },
  ];
}

/** Serves the groups as an aggregated API server. */
export async function addSecurePort(
  { service, kube }: Platform,
  port: SecurePort,
  groups: readonly MetricsApiGroup[],
): Promise<void> {
  const access = new AccessControl(kube);
  service.run((signal) => access.run(service.log, signal));
  service.notReadyWhile(() => access.waitingFor);
  const server = port.createTlsServer(createHandler(service, access, groups, port.waitingFor), {
    // A certificate is not required, since the kubelet's probes and bearer tokens come without. AccessControl verifies it.
    requestCert: true,
    rejectUnauthorized: false,
    // Longer than the 90 s for which the API server keeps an idle connection, so that it is the one to close.
    keepAliveTimeout: 120_000,
    // Each of a user's groups is a header, and some directories give a user hundreds.
    maxHeaderSize: 2 ** 20,
  });
  server.maxHeadersCount = 0;
  const address = formatAddress(await listen(server, port.listen));
  service.log.info({ address }, "serving the Kubernetes metrics APIs");
  service.defer(() => closeServer(server));
}
