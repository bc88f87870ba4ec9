import { Informer, type Kube, type KubeObject, type ObjectReference, RESOURCES } from "@picket/kube";
import type { Logger } from "@picket/service";

export interface NodeCondition {
  readonly type: string;
  readonly status: string;
  readonly reason?: string;
  readonly message?: string;
  readonly lastTransitionTime?: string | null;
  readonly lastHeartbeatTime?: string | null;
}

export interface Taint {
  readonly key: string;
  readonly effect: string;
  readonly value?: string;
  readonly timeAdded?: string;
}

export interface Node extends KubeObject {
  readonly spec?: { readonly taints?: readonly Taint[] };
  readonly status?: { readonly conditions?: readonly NodeCondition[] };
}

export type NodeListener = (name: string, after: Node | undefined, before: Node | undefined) => void;

/** One watch of the Nodes for all parts. A standby keeps it too, so it takes over with no list. */
export class Nodes {
  readonly informer: Informer<Node>;
  readonly #listeners = new Set<NodeListener>();

  constructor(kube: Kube, log: Logger) {
    this.informer = new Informer<Node>(kube, RESOURCES.nodes, log, {
      trim: ({ metadata, spec, status }) => ({
        metadata,
        spec: { taints: spec?.taints },
        status: { conditions: status?.conditions },
      }),
      onChange: (...change) => {
        for (const listener of this.#listeners) listener(...change);
      },
    });
  }

  get(name: string): Node | undefined {
    return this.informer.objects.get(name);
  }

  /** Listens until `signal` aborts, or for ever without one. */
  onChange(listener: NodeListener, signal?: AbortSignal): void {
    if (signal?.aborted) return;
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener), { once: true });
  }
}

export function conditionOf(node: Node | undefined, type: string): NodeCondition | undefined {
  return node?.status?.conditions?.find((condition) => condition.type === type);
}

export function referenceTo({ metadata: { name, uid } }: Node): ObjectReference {
  return { apiVersion: "v1", kind: "Node", name, uid };
}

/** As the API server stores times: in whole seconds. */
export function kubeTime(ms: number): string {
  return new Date(ms).toISOString().replace(/\.\d+Z$/, "Z");
}
