import type { Node } from "@picket/kinds/core";
import { DRAIN_ANNOTATION, TAINTS_ANNOTATION } from "@picket/kinds/marks";
import { RESOURCES } from "@picket/kinds/resources";
import type { CacheDefinition } from "@picket/kube";

/** The parts of a Node that conditions, Events, taints and drains need. */
export const NODE_CACHE: CacheDefinition<Node> = {
  resource: RESOURCES.nodes,
  trim: ({ metadata, spec, status }) => ({
    metadata,
    spec: { taints: spec?.taints, unschedulable: spec?.unschedulable },
    status: { conditions: status?.conditions },
  }),
};

/** The parts of a node that decisions depend on. A heartbeat changes none of them. */
export function decisionInputsOf(node: Node | undefined): string {
  const { uid, labels, annotations } = node?.metadata ?? {};
  const records = [annotations?.[TAINTS_ANNOTATION], annotations?.[DRAIN_ANNOTATION]];
  const conditions = node?.status?.conditions?.map(({ type, status }) => [type, status]);
  return JSON.stringify([uid, labels, records, node?.spec?.taints, node?.spec?.unschedulable, conditions]);
}
