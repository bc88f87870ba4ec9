import type { Node } from "./core.ts";

const LEAVING_TAINTS = new Set([
  "ToBeDeletedByClusterAutoscaler",
  "karpenter.sh/disrupted",
  "node.cloudprovider.kubernetes.io/shutdown",
  "node.kubernetes.io/out-of-service",
  "cloud.google.com/impending-node-termination",
]);

/** Beside `Ready`, these are the conditions by which Kubernetes itself says that a node is unwell. */
export const PRESSURES: readonly string[] = ["MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable"];

/** Whether the node is being deleted, or an autoscaler or the cloud is taking it away. */
export function isLeaving({ metadata, spec }: Node): boolean {
  return Boolean(metadata.deletionTimestamp || spec?.taints?.some(({ key }) => LEAVING_TAINTS.has(key)));
}
