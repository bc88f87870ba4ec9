import { formatCadvisor } from "@picket/cadvisor";
import type { Labels } from "@picket/exposition";
import { matchesSelector, parseSelector, SelectorError } from "@picket/kube";
import { HttpError, type Router, sendJson, sendMetrics } from "@picket/service";
import { SORT_KEYS, type SortKey, sortUsage } from "./sorting.ts";
import type { UsageStore } from "./store.ts";
import type { Filter, Measurement } from "./usage.ts";

export function addRoutes(router: Router, store: UsageStore, clusterLabels: Labels): void {
  router.add("/metrics/cadvisor", (request, response) =>
    sendMetrics(request, response, formatCadvisor(store.reports(), clusterLabels)),
  );
  const addList = (kind: string, list: (filter: Filter, query: URLSearchParams) => Measurement[]): void =>
    router.add(`/api/v1/${kind}`, (_, response, { searchParams: query }) => {
      const key = sortKeyOf(query);
      sendJson(response, 200, { [kind]: sortUsage(list(filterOf(query), query), key) });
    });
  addList("nodes", (filter) => store.machines(filter));
  addList("pods", (filter, query) => store.pods(query.get("namespace") || undefined, filter));
  addList("services", (filter) => store.services(filter));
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
