import { SORT_KEYS, type SortKey } from "@picket/api";
import { type LabelSelector, parseSelector, SelectorError } from "@picket/kube";
import { HttpError, type Service, sendJson } from "@picket/service";

/** Serves `/api/v1/NAME`. The functions below read the parameters that routes share, and throw HttpError for a bad one. */
export function addJsonRoute({ router }: Service, name: string, answer: (query: URLSearchParams) => object): void {
  router.add(`/api/v1/${name}`, (_, response, url) => sendJson(response, 200, answer(url.searchParams)));
}

export function required(query: URLSearchParams, name: string): string {
  const text = query.get(name);
  if (!text) throw new HttpError(400, `give the parameter "${name}"`);
  return text;
}

/** The rows that `offset` and `limit` ask for. */
export function pageOf<Row>(rows: readonly Row[], query: URLSearchParams): Row[] {
  return rows.slice(wholeNumber(query, "offset"), pageEndOf(query));
}

export function pageEndOf(query: URLSearchParams): number {
  return (wholeNumber(query, "offset") ?? 0) + (wholeNumber(query, "limit") ?? Number.POSITIVE_INFINITY);
}

/** `prefix` comes before the message of an error. */
export function selectorOf(query: URLSearchParams, parameter = "labelSelector", prefix = ""): LabelSelector {
  try {
    return parseSelector(query.get(parameter) ?? "");
  } catch (error) {
    throw error instanceof SelectorError ? new HttpError(400, prefix + error.message) : error;
  }
}

export function sortKeyOf(query: URLSearchParams, otherwise: SortKey): SortKey {
  const key = SORT_KEYS.find((known) => known === (query.get("sortBy") || otherwise));
  if (!key) throw new HttpError(400, `sortBy must be one of ${SORT_KEYS.join(", ")}`);
  return key;
}

/** The test of `?search=`, which ignores case. */
export function searchOf(query: URLSearchParams, parameter = "search"): (name: string) => boolean {
  const search = query.get(parameter)?.toLowerCase();
  return (name) => !search || name.toLowerCase().includes(search);
}

/** The test of `?namespace=`, which is a whole name, and of `?namespaceSearch=`, which is any part of one. */
export function namespaceFilterOf(query: URLSearchParams): (namespace: string) => boolean {
  const wanted = query.get("namespace");
  const isFound = searchOf(query, "namespaceSearch");
  return (namespace) => (!wanted || namespace === wanted) && isFound(namespace);
}

export function wholeNumber(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name);
  if (text === null) return undefined;
  if (!/^\d+$/.test(text)) throw new HttpError(400, `${name} must be a whole number`);
  return Number(text);
}
