import type { NodeUsage, PodHealth } from "@picket/api";
import type { Labels } from "@picket/exposition";
import type { KnownContainer } from "@picket/exposition/cadvisor";

export interface PodRecord {
  readonly namespace: string;
  readonly name: string;
  readonly uid: string;
  readonly labels: Labels;
  readonly node: string;
  /** The UID in its cgroup's path. */
  readonly cgroupUid: string;
  readonly containers: readonly KnownContainer[];
  /** Only the API server can tell this and the rest. */
  readonly health?: PodHealth;
  /** When it last became ready or unready. */
  readonly readinessSinceMs?: number;
  readonly origin?: PodOrigin;
  /** It is absent for a pod whose probes say nothing of its node. */
  readonly probing?: { readonly hasProbes: boolean; readonly failingSinceMs?: number };
  /** Set while the scheduler finds no node for it. */
  readonly unscheduled?: {
    readonly message: string;
    readonly nodeSelector: Labels;
    readonly tolerations: readonly { readonly key?: string; readonly effect?: string }[];
  };
}

export interface PodOrigin {
  /** The name of its Deployment or other owner, or else its own. */
  readonly workload: string;
  /** It differs between the versions of a workload. */
  readonly revision: string | undefined;
  readonly createdAtMs: number;
}

export type NodeRecord = Pick<NodeUsage, "uid" | "labels" | "allocatable">;

/** A machine that has an agent, and of which no API server tells. */
export const UNLISTED_NODE: NodeRecord = { labels: {}, allocatable: {} };

/** Which nodes and pods there are, and so which of the cgroups that bear a pod's name is the live one. */
export interface ObjectDirectory {
  node(name: string): NodeRecord | undefined;
  pod(namespace: string, name: string): PodRecord | undefined;
  podByCgroupUid(uid: string): PodRecord | undefined;
  /** Sorted by namespace, then name. */
  pods(namespace: string | undefined): PodRecord[];
  /** In no order. In a cluster it is the same array until one of them changes. */
  podsOn(node: string): readonly PodRecord[];
}

export class NamespaceIndex<T> {
  readonly #namespaces = new Map<string, Map<string, T>>();

  get(namespace: string, name: string): T | undefined {
    return this.#namespaces.get(namespace)?.get(name);
  }

  /** Undefined deletes. */
  set(namespace: string, name: string, value: T | undefined): void {
    const names = this.#namespaces.get(namespace) ?? new Map<string, T>();
    if (value === undefined) names.delete(name);
    else names.set(name, value);
    if (names.size === 0) this.#namespaces.delete(namespace);
    else this.#namespaces.set(namespace, names);
  }

  /** Of one namespace or of all, sorted by namespace, then name. */
  list(namespace: string | undefined): T[] {
    return (namespace === undefined ? [...this.#namespaces.keys()].sort() : [namespace]).flatMap((one) => {
      const names = this.#namespaces.get(one) ?? new Map<string, T>();
      return [...names.keys()].sort().map((name) => names.get(name) as T);
    });
  }
}
