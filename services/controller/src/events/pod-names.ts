import type { NodeEvent } from "@picket/bus/problems";
import { type Kube, type KubeObject, keyOf, pathOf, RESOURCES } from "@picket/kube";

/** A static pod's cgroup holds this hash in place of a UID. */
const MIRROR_ANNOTATION = "kubernetes.io/config.mirror";

interface Pod extends KubeObject {
  readonly spec: { readonly containers: readonly { name: string }[]; readonly initContainers?: readonly unknown[] };
}

/**
 * For an agent that could not see the kubelet's log folders, and so knows a pod by its UID alone. Undefined if the pod
 * cannot be found: the Event matters more than the name.
 */
export async function namePod(
  kube: Kube,
  { node, podUid }: NodeEvent,
  signal: AbortSignal,
): Promise<string | undefined> {
  // Version 0 is answered from the API server's cache, which has an index of pods by node.
  const query = { fieldSelector: `spec.nodeName=${node}`, resourceVersion: "0" };
  const list = await kube
    .get<{ items: readonly Pod[] | null }>(pathOf(RESOURCES.pods), { query, signal, timeoutMs: 3000 })
    .catch(() => undefined);
  const pod = list?.items?.find(({ metadata }) =>
    [metadata.uid, metadata.annotations?.[MIRROR_ANNOTATION]].includes(podUid),
  );
  if (!pod) return undefined;
  const { containers, initContainers = [] } = pod.spec;
  const container = containers.length + initContainers.length === 1 ? `, container ${containers[0]?.name}` : "";
  return `Pod ${keyOf(pod.metadata)}${container}`;
}
