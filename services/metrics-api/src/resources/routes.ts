import { type MeasuredUsage, type PodUsage, sizeOfUsage, sortBySize, sortUsage } from "@picket/api";
import { formatCadvisor } from "@picket/exposition/cadvisor";
import { matchesSelector } from "@picket/kube";
import { sendMetrics } from "@picket/service";
import type { PerCluster } from "../clusters/per-cluster.ts";
import { addJsonRoute, pageOf, searchOf, selectorOf, sortKeyOf } from "../json-routes.ts";
import { mapLazily } from "../lists.ts";
import type { Platform } from "../platform.ts";
import type { ClusterUsage } from "./index.ts";
import type { UsageFilter, UsageStore } from "./store.ts";

const MAX_HELD_PODS = 1000;

type ListUsage = (store: UsageStore, filter: UsageFilter) => MeasuredUsage[];

export function addUsageRoutes({ service, clusters, clusterLabels }: Platform, usage: PerCluster<ClusterUsage>): void {
  service.router.add("/metrics/cadvisor", (request, response) => {
    const remote = [...usage.ofEdges].map(([cluster, { store }]) => formatCadvisor(store.reports(), { cluster }));
    const text = formatCadvisor(usage.own.store.reports(), clusterLabels);
    return sendMetrics(request, response, remote.length > 0 ? joinTexts([text, ...remote]) : text);
  });
  const addList = (kind: "nodes" | "services", list: ListUsage): void =>
    addJsonRoute(service, kind, (query) => {
      const key = sortKeyOf(query, "name");
      const filter = usageFilterOf(query);
      const rows = usage
        .select(query)
        .flatMap(([cluster, { store }]) => list(store, filter).map((row) => ({ cluster, ...row })));
      return { total: rows.length, [kind]: pageOf(sortUsage(rows, key), query), clusters: clusters.describe() };
    });
  addList("nodes", (store, filter) => store.machines(filter));
  addList("services", (store, filter) => store.services(filter));
  addJsonRoute(service, "pods", (query) => ({ ...listPods(usage, query), clusters: clusters.describe() }));
}

/** Of a long list it sorts only names and sizes, and measures the page's pods again as the client reads them. */
function listPods(
  usage: PerCluster<ClusterUsage>,
  query: URLSearchParams,
): { total: number; pods: Iterable<PodUsage> } {
  const key = sortKeyOf(query, "name");
  const filter = usageFilterOf(query);
  const rows: { cluster?: string; namespace: string; name: string; size: number; held?: PodUsage }[] = [];
  for (const [cluster, { store }] of usage.select(query)) {
    for (const pod of store.eachPod(query.get("namespace") || undefined, filter)) {
      const held = rows.length < MAX_HELD_PODS ? pod : undefined;
      rows.push({ cluster, namespace: pod.namespace, name: pod.name, size: sizeOfUsage(pod, key), held });
    }
  }
  const page = pageOf(
    sortBySize(rows, ({ size }) => size),
    query,
  );
  const pods = mapLazily(page, ({ cluster, namespace, name, held }) => {
    const pod = held ?? usage.of(cluster).store.pod(namespace, name);
    return pod && { cluster, ...pod };
  });
  return { total: rows.length, pods };
}

/** Drops repeated headers, since a metric may be announced only once. A header is always at the start of a piece. */
function* joinTexts(texts: readonly Iterable<string>[]): Generator<string> {
  const seen = new Set<string>();
  const once = (header: string): string => {
    if (seen.has(header)) return "";
    seen.add(header);
    return header;
  };
  for (const text of texts) for (const piece of text) yield piece.replace(/^(?:# [^\n]*\n)+/, once);
}

export function usageFilterOf(query: URLSearchParams): UsageFilter {
  const wanted = query.get("name");
  const isFound = searchOf(query);
  const selector = selectorOf(query);
  return ({ name, labels }) => (!wanted || name === wanted) && isFound(name) && matchesSelector(selector, labels);
}
