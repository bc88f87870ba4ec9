import { setImmediate } from "node:timers/promises";
import { compareNames } from "@picket/api";
import { matchesSelector } from "@picket/kube";
import { TARGETS_PER_TURN } from "../../history/uptime.ts";
import type { Tenant } from "../../tenants/tenant.ts";
import { fieldSelectorIn, labelSelectorIn } from "../apis/selectors.ts";
import type { ResultEntry, ResultObject, ResultReader, ResultResource } from "./resource.ts";

const FIELDS: Readonly<Record<string, (object: ResultObject) => string>> = {
  "metadata.name": ({ metadata }) => metadata.name,
  "metadata.namespace": ({ metadata }) => metadata.namespace,
  "status.state": ({ status }) => status.state,
  "status.reason": ({ status }) => status.reason ?? "",
};

/** A place in a list. It stays valid when the object that was there has gone. */
export interface ListPlace {
  readonly namespace: string;
  readonly sortKey: string;
}

export interface SelectedEntry {
  /** Each object is seen from its own namespace, also in a list of all. */
  readonly tenant: Tenant & { readonly namespace: string };
  readonly entry: ResultEntry;
}

/** The objects that a list or a watch asks for. */
export class ResultSelection {
  readonly resource: ResultResource;
  readonly #reader: ResultReader;
  readonly #namespace: string | undefined;
  /** It is undefined if there is no selector. */
  readonly #matches: ((object: ResultObject) => boolean) | undefined;

  /** Throws a 400 for a bad selector. */
  constructor(resource: ResultResource, reader: ResultReader, namespace: string | undefined, query: URLSearchParams) {
    this.resource = resource;
    this.#reader = reader;
    this.#namespace = namespace;
    const labels = labelSelectorIn(query, "labelSelector");
    const hasFields = fieldSelectorIn(query, FIELDS);
    if (query.get("labelSelector") || query.get("fieldSelector"))
      this.#matches = (object) => hasFields(object) && matchesSelector(labels, object.metadata.labels);
  }

  /** The first `count` that come after a place. Other requests are served meanwhile. */
  async take(count: number, signal: AbortSignal, after?: ListPlace): Promise<SelectedEntry[]> {
    const collection = this.resource.open(this.#reader);
    const namespaces = this.#namespace === undefined ? collection.namespaces.toSorted(compareNames) : [this.#namespace];
    const taken: SelectedEntry[] = [];
    let examined = 0;
    for (const namespace of namespaces) {
      if (after && compareNames(namespace, after.namespace) < 0) continue;
      const tenant = { namespace, mayListPods: this.#reader.mayListPods };
      for (const entry of await collection.entriesIn(namespace)) {
        if (namespace === after?.namespace && compareNames(entry.sortKey, after.sortKey) <= 0) continue;
        if (this.#matches?.(entry.read(tenant)) ?? true) taken.push({ tenant, entry });
        if (taken.length === count || signal.aborted) return taken;
        examined++;
        if (examined % TARGETS_PER_TURN === 0) await setImmediate();
      }
    }
    return taken;
  }

  /** The object as it is now, unless it has stopped matching since it was taken. */
  read({ tenant, entry }: SelectedEntry): ResultObject | undefined {
    const object = entry.read(tenant);
    return (this.#matches?.(object) ?? true) ? object : undefined;
  }
}
