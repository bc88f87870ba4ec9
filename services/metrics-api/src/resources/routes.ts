import { formatCadvisor } from "@picket/cadvisor";
import { matchesSelector, parseSelector, SelectorError } from "@picket/kube";
import { HttpError, sendJson, sendMetrics } from "@picket/service";
import { listClusters, selectClusters } from "../clusters/index.ts";
import type { Platform } from "../platform.ts";
import { SORT_KEYS, type SortKey, sortUsage } from "./sorting.ts";
import type { UsageStore } from "./store.ts";
import type { Filter, Measurement } from "./usage.ts";

interface Holder {
  readonly store: UsageStore;
}

export function addRoutes(platform: Platform, own: Holder, ofEdges: ReadonlyMap<string, Holder>): void {
  const { router } = platform.service;
  router.add("/metrics/cadvisor", (request, response) => {
    const remote = [...ofEdges].map(([cluster, { store }]) => formatCadvisor(store.reports(), { cluster }));
    const text = formatCadvisor(own.store.reports(), platform.clusterLabels);
    return sendMetrics(request, response, remote.length > 0 ? joinTexts([text, ...remote]) : text);
  });
  type List = (store: UsageStore, filter: Filter, query: URLSearchParams) => Measurement[];
  const addList = (kind: string, list: List): void =>
    router.add(`/api/v1/${kind}`, (_, response, { searchParams: query }) => {
      const [key, filter, clusters] = [sortKeyOf(query), filterOf(query), listClusters(platform)];
      const rows = selectClusters(platform, own, ofEdges, query).flatMap(([cluster, { store }]) =>
        list(store, filter, query).map((row) => ({ cluster, ...row })),
      );
      sendJson(response, 200, { [kind]: sortUsage(rows, key), ...(clusters.length > 0 && { clusters }) });
    });
  addList("nodes", (store, filter) => store.machines(filter));
  addList("pods", (store, filter, query) => store.pods(query.get("namespace") || undefined, filter));
  addList("services", (store, filter) => store.services(filter));
}

/** A metric may be announced only once. A header is always at the start of a piece. */
function* joinTexts(texts: readonly Iterable<string>[]): Generator<string> {
  const seen = new Set<string>();
  const once = (header: string): string => (seen.size < seen.add(header).size ? header : "");
  for (const text of texts) for (const piece of text) yield piece.replace(/^(?:# [^\n]*\n)+/, once);
}

function sortKeyOf(query: URLSearchParams): SortKey {
  const key = SORT_KEYS.find((known) => known === (query.get("sortBy") || "name"));
  if (!key) throw new HttpError(400, `sortBy must be one of ${SORT_KEYS.join(", ")}`);
  return key;
}

function filterOf(query: URLSearchParams): Filter {
  try {
    const [wanted, selector] = [query.get("name"), parseSelector(query.get("labelSelector") ?? "")];
    return ({ name, labels }) => (!wanted || name === wanted) && matchesSelector(selector, labels);
  } catch (error) {
    throw error instanceof SelectorError ? new HttpError(400, error.message) : error;
  }
}
