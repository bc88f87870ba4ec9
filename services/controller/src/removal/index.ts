import type { Node } from "@picket/kinds/core";
import { hasDrainRecord, hasTaintRecord } from "@picket/kinds/marks";
import { RESOURCES } from "@picket/kinds/resources";
import type { Caches, Kube } from "@picket/kube";
import { addRemoval, type RemovalAccount, type RemovalContext, type Right, rightTo } from "@picket/kube/removal";
import type { Service } from "@picket/service";
import { NODE_CACHE } from "../nodes.ts";
import { clearConditions, clearCordons, clearTaints } from "./nodes.ts";
import { type GatedWorkload, openGates, WORKLOADS, warnOfGates } from "./readiness-gates.ts";

export { type GatedWorkload, removeGates } from "./readiness-gates.ts";

export interface ControllerRemovalOptions {
  readonly kube: Kube;
  readonly caches: Caches;
  readonly deployment: string;
  readonly hasRules: boolean;
}

/** Makes the controller undo its work when its Deployment is deleted. */
export function addControllerRemoval(service: Service, options: ControllerRemovalOptions): RemovalAccount {
  const { kube, caches, deployment, hasRules } = options;
  const nodes = caches.get(NODE_CACHE);
  const isMarked = (node: Node): boolean => hasTaintRecord(node) || hasDrainRecord(node);
  const mayHaveMarks = (): boolean => hasRules || !nodes.synced || [...nodes.objects.values()].some(isMarked);
  return addRemoval(service, { kube, deployment, rights: () => removalRights(mayHaveMarks()), undo: undoController });
}

/** What `undoController` needs. The right to change a node's spec is kept only until the last taint and cordon have gone. */
function removalRights(mayHaveMarks: boolean): Right[] {
  return [
    rightTo(["get", "list"], RESOURCES.nodes),
    ...(mayHaveMarks ? [rightTo(["patch"], RESOURCES.nodes)] : []),
    { apiGroups: [""], resources: ["nodes/status"], verbs: ["patch"] },
    rightTo(["get", "list"], RESOURCES.pods),
    { apiGroups: [""], resources: ["pods/status"], verbs: ["patch"] },
    rightTo(["create"], RESOURCES.events),
    ...WORKLOADS.map((resource) => rightTo(["list"], resource)),
  ];
}

/** Undoes what the controller did to nodes and pods, the most harmful first. It is safe to repeat. */
export async function undoController(context: RemovalContext): Promise<GatedWorkload[]> {
  await clearTaints(context);
  await clearCordons(context);
  const [gatedPods] = await Promise.all([openGates(context), clearConditions(context)]);
  return warnOfGates(context, gatedPods);
}
