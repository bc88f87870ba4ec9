import type { KubeObject } from "@picket/kube";

/** The labels of nodes that get no agent. The DaemonSet's affinity has the same. */
const EXEMPT: Readonly<Record<string, string>> = {
  "picket.dev/agent": "false",
  "eks.amazonaws.com/compute-type": "fargate",
  type: "virtual-kubelet",
};

/** What is kept of a Node. */
export interface ClusterNode extends KubeObject {
  readonly expectsAgent?: boolean;
}

export function trimNode({ metadata }: KubeObject): ClusterNode {
  const { name, resourceVersion, creationTimestamp, labels = {} } = metadata;
  const isLinux = (labels["kubernetes.io/os"] ?? "linux") === "linux";
  const isExempt = Object.entries(EXEMPT).some(([key, value]) => labels[key] === value);
  return { metadata: { name, resourceVersion, creationTimestamp }, expectsAgent: isLinux && !isExempt };
}
