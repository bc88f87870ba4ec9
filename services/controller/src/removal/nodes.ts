import type { Node } from "@picket/kinds/core";
import {
  CONDITIONS_ANNOTATION,
  hasDrainRecord,
  recordedConditions,
  recordedTaints,
  TAINTS_ANNOTATION,
  taintId,
} from "@picket/kinds/marks";
import { pathOf, RESOURCES } from "@picket/kinds/resources";
import { change, forEachObject, type RemovalContext } from "@picket/kube/removal";
import { hasOwnCordon, releasePatch } from "../drains/cordon.ts";

/** Removes the taints that the controller recorded as its own, with their record. */
export async function clearTaints(context: RemovalContext): Promise<void> {
  const { kube, signal } = context;
  await forEachObject<Node>(context, RESOURCES.nodes, async (node) => {
    const { name, resourceVersion, annotations } = node.metadata;
    if (annotations?.[TAINTS_ANNOTATION] === undefined) return;
    const own = recordedTaints(node).map(taintId);
    const taints = (node.spec?.taints ?? []).filter((taint) => !own.includes(taintId(taint)));
    const patch = { metadata: { resourceVersion, annotations: { [TAINTS_ANNOTATION]: null } }, spec: { taints } };
    await change(context, `node/${name}: removed ${own.join(", ") || "an empty record of taints"}`, () =>
      kube.patch(pathOf(RESOURCES.nodes, { name }), "merge", patch, { signal }),
    );
  });
}

/** Lifts the cordons that the controller recorded as its own, and removes the record of each drain. */
export async function clearCordons(context: RemovalContext): Promise<void> {
  const { kube, signal } = context;
  await forEachObject<Node>(context, RESOURCES.nodes, async (node) => {
    if (!hasDrainRecord(node)) return;
    const { name } = node.metadata;
    await change(context, `node/${name}: ${hasOwnCordon(node) ? "uncordoned" : "removed the record of a drain"}`, () =>
      kube.patch(pathOf(RESOURCES.nodes, { name }), "merge", releasePatch(node), { signal }),
    );
  });
}

/** Removes the conditions that the controller recorded as its own, with their record. */
export async function clearConditions(context: RemovalContext): Promise<void> {
  const { kube, signal } = context;
  await forEachObject<Node>(context, RESOURCES.nodes, async (node) => {
    const { name, resourceVersion, annotations } = node.metadata;
    if (annotations?.[CONDITIONS_ANNOTATION] === undefined) return;
    const { types, heartbeat } = recordedConditions(node);
    // A condition with another heartbeat has since been taken over by another detector.
    const own = (node.status?.conditions ?? []).filter(
      (each) => types.includes(each.type) && each.lastHeartbeatTime === heartbeat,
    );
    const patch = {
      metadata: { resourceVersion, annotations: { [CONDITIONS_ANNOTATION]: null } },
      status: { conditions: own.map(({ type }) => ({ type, $patch: "delete" })) },
    };
    await change(context, `node/${name}: removed ${own.length} conditions`, () =>
      kube.patch(pathOf(RESOURCES.nodes, { name }, "status"), "strategic", patch, { signal }),
    );
  });
}
