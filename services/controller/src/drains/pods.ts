import type { Node, Pod, Volume } from "@picket/kinds/core";
import { hasFinished } from "@picket/kinds/pods";
import type { DrainSettings } from "./settings.ts";

/** On a pod, "false" opts out of drains. "true" lets it go although it is bare, has local data or is a last backend. */
export const EVICT_ANNOTATION = "picket.dev/evict";
const SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";
const SAFE_VOLUMES = "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes";
const OPT_OUTS = [
  [EVICT_ANNOTATION, "false"],
  [SAFE_TO_EVICT, "false"],
  ["karpenter.sh/do-not-disrupt", "true"],
] as const;
/** A pod that outlasts its grace period by this much is stuck, and only a repair of the node will end it. */
const STUCK_AFTER_MS = 60_000;

/** A pod on a node that is being drained. */
export interface PodOnNode {
  readonly pod: Pod;
  /** The volumes that its claims are bound to. */
  readonly volumes: readonly Volume[];
}

export interface SortedPods {
  readonly movable: Pod[];
  /** They have been told to end, and still have time to. */
  readonly ending: Pod[];
  /** They stay, and keep the node from being handed off. */
  readonly left: { readonly pod: Pod; readonly why: string }[];
}

/** DaemonSet pods, static pods, and those that have finished or are stuck are in none of the lists. */
export function sortPods(
  pods: readonly PodOnNode[],
  node: Node,
  { evict }: DrainSettings,
  startedAtMs: number,
  nowMs: number,
): SortedPods {
  const sorted: SortedPods = { movable: [], ending: [], left: [] };
  for (const { pod, volumes } of pods) {
    if (hasFinished(pod) || belongsToNode(pod)) continue;
    const { deletionTimestamp, creationTimestamp = "" } = pod.metadata;
    if (deletionTimestamp) {
      // The timestamp is the end of the grace period.
      if (nowMs < Date.parse(deletionTimestamp) + STUCK_AFTER_MS) sorted.ending.push(pod);
      continue;
    }
    // Such a pod tolerates the cordon or names its node, so its replacement would come here too.
    const hasReturned = Date.parse(creationTimestamp) > startedAtMs;
    const why = hasReturned ? "it came after the cordon" : whyLeft({ pod, volumes }, node, evict);
    if (why) sorted.left.push({ pod, why });
    else sorted.movable.push(pod);
  }
  return sorted;
}

export function optsIn({ metadata }: Pod): boolean {
  return metadata.annotations?.[EVICT_ANNOTATION] === "true";
}

/** The pod's ReplicaSet, StatefulSet or other owner. */
export function controllerOf({ metadata }: Pod): { kind: string; uid: string } | undefined {
  return metadata.ownerReferences?.find(({ controller }) => controller);
}

export function belongsToNode(pod: Pod): boolean {
  const isStatic = pod.metadata.annotations?.["kubernetes.io/config.mirror"] !== undefined;
  return isStatic || controllerOf(pod)?.kind === "DaemonSet";
}

/** The names of the pod's claims. That of an ephemeral volume is made from the pod's name. */
export function claimsOf({ metadata, spec }: Pod): string[] {
  return (spec.volumes ?? []).flatMap(({ name, persistentVolumeClaim, ephemeral }) =>
    ephemeral ? `${metadata.name}-${name}` : (persistentVolumeClaim?.claimName ?? []),
  );
}

function whyLeft({ pod, volumes }: PodOnNode, node: Node, evict: DrainSettings["evict"]): string | undefined {
  const { annotations = {} } = pod.metadata;
  if (optsIn(pod)) return undefined;
  const optOut = OPT_OUTS.find(([key, value]) => annotations[key]?.toLowerCase() === value);
  if (optOut && !evict.optedOut) return `it opts out with ${optOut[0]}`;
  const isSafe = annotations[SAFE_TO_EVICT] === "true";
  if (!controllerOf(pod) && !evict.barePods && !isSafe) return "nothing would replace it";
  if (evict.localData) return undefined;
  const pinned = volumes.find((volume) => isPinned(volume, node));
  if (pinned) return `its volume ${pinned.metadata.name} is on this node`;
  const waived = annotations[SAFE_VOLUMES]?.split(",").map((name) => name.trim()) ?? [];
  const local = pod.spec.volumes?.find(
    ({ name, hostPath, emptyDir }) =>
      (hostPath || (emptyDir && emptyDir.medium !== "Memory")) && !waived.includes(name),
  );
  return local && !isSafe ? `it has local data in ${local.name}` : undefined;
}

/** Each storage driver has a label of its own for a node, and gives it the node's name. */
function isPinned({ spec }: Volume, { metadata }: Node): boolean {
  const names = [metadata.name, metadata.labels?.["kubernetes.io/hostname"]];
  const terms = spec?.nodeAffinity?.required?.nodeSelectorTerms ?? [];
  const tests = terms.flatMap(({ matchExpressions = [], matchFields = [] }) => [...matchExpressions, ...matchFields]);
  const namesNode = tests.some(({ values }) => values?.length === 1 && names.includes(values[0]));
  return Boolean(spec?.local || spec?.hostPath) || namesNode;
}
