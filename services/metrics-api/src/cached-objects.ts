import type { PodHealth } from "@picket/api";
import type { KnownContainer } from "@picket/exposition/cadvisor";
import { conditionOf } from "@picket/kinds/conditions";
import type { ContainerStatus, Node, Pod, ServiceObject } from "@picket/kinds/core";
import type { HealthCheck } from "@picket/kinds/health-check";
import { isLeaving, PRESSURES } from "@picket/kinds/nodes";
import { type CacheDefinition, type KubeObject, RESOURCES, type Resource } from "@picket/kube";
import type { IngressObject } from "@picket/kube/routing";
import { shareText } from "@picket/service/shared-text";
import { probingOf } from "./mesh/pod-probing.ts";
import type { NodeRecord, PodOrigin, PodRecord } from "./resources/directory.ts";
import { kubeletUrlOf } from "./resources/kubelets/address.ts";

// The kinds that metrics-api watches, each cut down to what any of its parts reads.

/** The labels of nodes that get no agent. The DaemonSet's affinity has the same. */
const AGENTLESS_LABELS = Object.entries({
  "picket.dev/agent": "false",
  "eks.amazonaws.com/compute-type": "fargate",
  type: "virtual-kubelet",
});

export interface CachedNode extends KubeObject {
  readonly record: NodeRecord;
  readonly createdAtMs: number;
  readonly expectsAgent: boolean;
  readonly isReady: boolean;
  /** When it last became ready or unready. */
  readonly readinessSinceMs: number;
  /** It is being deleted, or an autoscaler or the cloud is taking it away. */
  readonly isLeaving: boolean;
  /** A line of `TYPE=STATUS` for each condition. One text takes far less memory than an object for each. */
  readonly statuses: string;
  /** The conditions by which Kubernetes itself says that it is unwell. */
  readonly troubles: readonly { readonly type: string; readonly message: string; readonly sinceMs: number }[];
  readonly kubeletUrl: string | undefined;
  readonly addresses: readonly string[];
}

export interface CachedPod extends KubeObject {
  readonly record: PodRecord;
  readonly addresses: readonly string[];
}

export const PODS: CacheDefinition<CachedPod> = {
  resource: RESOURCES.pods,
  fieldSelector: "status.phase!=Succeeded,status.phase!=Failed",
  trim: (pod: KubeObject) => trimPod(pod as Pod),
};

export const NODES: CacheDefinition<CachedNode> = { resource: RESOURCES.nodes, trim: trimNode };
export const SERVICES = withoutMetadata<ServiceObject>(RESOURCES.services);
export const INGRESSES = withoutMetadata<IngressObject>(RESOURCES.ingresses);
export const HEALTH_CHECK_OBJECTS = withoutMetadata<HealthCheck>(RESOURCES.healthChecks);

function withoutMetadata<T extends KubeObject>(resource: Resource): CacheDefinition<T> {
  return { resource, optional: true, trim: (object) => ({ ...object, metadata: identityOf(object) }) };
}

function identityOf({ metadata: { name, namespace, resourceVersion } }: KubeObject): KubeObject["metadata"] {
  return { name, namespace, resourceVersion };
}

function trimNode(node: Node): CachedNode {
  const { uid, labels = {}, creationTimestamp = "" } = node.metadata;
  const { cpu, memory } = node.status?.allocatable ?? {};
  const isLinux = (labels["kubernetes.io/os"] ?? "linux") === "linux";
  return {
    metadata: identityOf(node),
    record: { uid, labels, allocatable: { cpuCores: parseQuantity(cpu), memoryBytes: parseQuantity(memory) } },
    createdAtMs: Date.parse(creationTimestamp) || 0,
    expectsAgent: isLinux && !AGENTLESS_LABELS.some(([key, value]) => labels[key] === value),
    isReady: conditionOf(node, "Ready")?.status === "True",
    readinessSinceMs: Date.parse(conditionOf(node, "Ready")?.lastTransitionTime ?? "") || 0,
    isLeaving: isLeaving(node),
    statuses: (node.status?.conditions ?? []).map(({ type, status }) => `${type}=${status}`).join("\n"),
    troubles: (node.status?.conditions ?? [])
      .filter(({ type, status }) =>
        type === "Ready" ? status !== "True" : status === "True" && PRESSURES.includes(type),
      )
      .map(({ type, message = "", lastTransitionTime }) => ({
        type,
        message,
        sinceMs: Date.parse(lastTransitionTime ?? "") || 0,
      })),
    kubeletUrl: kubeletUrlOf(node),
    addresses: node.status?.addresses?.map(({ address }) => address) ?? [],
  };
}

function trimPod(pod: Pod): CachedPod {
  const addresses = pod.status?.podIPs?.map(({ ip }) => ip) ?? [];
  const record = podRecordOf(pod);
  const { name, resourceVersion } = pod.metadata;
  return { metadata: { name, namespace: record.namespace, resourceVersion }, record, addresses };
}

/** There may be 150,000, so what pods have in common is shared, and no array or object has room to spare. */
export function podRecordOf(pod: Pod): PodRecord {
  const { metadata, spec, status = {} } = pod;
  const { namespace = "", name, uid = "", labels = {}, annotations = {} } = metadata;
  const specs = [spec.containers, spec.initContainers, spec.ephemeralContainers].flatMap((list) => list ?? []);
  const statuses = [status.containerStatuses, status.initContainerStatuses, status.ephemeralContainerStatuses].flatMap(
    (list) => list ?? [],
  );
  // The API server writes an id as `RUNTIME://ID`.
  const idOf = (containerID = ""): string => shareText(containerID.slice(containerID.lastIndexOf("/") + 1));
  const containers = specs.flatMap(({ name, image: wanted = "" }): KnownContainer[] => {
    const { containerID, image, state, lastState } = statuses.find((one) => one.name === name) ?? {};
    const id = idOf(containerID);
    const formerId = idOf(lastState?.terminated?.containerID);
    // While a container waits to be restarted, the id is that of the run that ended.
    const run = {
      id,
      name: shareText(name),
      image: shareText(image || wanted),
      ended: Boolean(state?.terminated ?? state?.waiting),
    };
    return formerId === "" || formerId === id ? [run] : [run, { ...run, id: formerId, ended: true }];
  });
  const cgroupUid = annotations["kubernetes.io/config.mirror"] || annotations["kubernetes.io/config.hash"] || uid;
  return {
    namespace: shareText(namespace),
    name,
    uid,
    labels: Object.fromEntries(Object.entries(labels).map(([key, value]) => [key, shareText(value)])),
    node: shareText(spec.nodeName ?? ""),
    cgroupUid,
    containers: containers.slice(),
    health: healthOf(pod, statuses),
    readinessSinceMs: Date.parse(conditionOf(pod, "Ready")?.lastTransitionTime ?? "") || undefined,
    origin: originOf(pod),
    unscheduled: unscheduledOf(pod),
    probing: probingOf(pod),
  };
}

function originOf({ metadata: { name, labels = {}, ownerReferences, creationTimestamp = "" } }: Pod): PodOrigin {
  const owner = ownerReferences?.find(({ controller, kind }) => controller && kind !== "Node")?.name ?? name;
  const templateHash = labels["pod-template-hash"];
  // A Deployment's ReplicaSets are named for it and for the hash.
  const workload =
    templateHash && owner.endsWith(`-${templateHash}`) ? owner.slice(0, -templateHash.length - 1) : owner;
  const revision = templateHash ?? labels["controller-revision-hash"];
  return {
    workload: shareText(workload),
    revision: revision && shareText(revision),
    createdAtMs: Date.parse(creationTimestamp) || 0,
  };
}

function unscheduledOf(pod: Pod): PodRecord["unscheduled"] {
  const { status, message = "" } = conditionOf(pod, "PodScheduled") ?? {};
  const { nodeSelector = {}, tolerations = [] } = pod.spec;
  return status === "False" ? { message, nodeSelector, tolerations } : undefined;
}

function healthOf(pod: Pod, statuses: readonly ContainerStatus[]): PodHealth {
  const exits = statuses.flatMap(({ name: container, state, lastState }) => {
    // A container that is stopped because its pod is being deleted has not crashed.
    const ended = (pod.metadata.deletionTimestamp ? undefined : state?.terminated) ?? lastState?.terminated;
    const { reason = "", exitCode: code = 0, finishedAt: at } = ended ?? {};
    return at && (code !== 0 || reason === "OOMKilled") ? { container, reason, code, at } : [];
  });
  const scheduled = conditionOf(pod, "PodScheduled");
  const whyUnscheduled = scheduled?.status === "False" ? scheduled.reason : undefined;
  return {
    ready: conditionOf(pod, "Ready")?.status === "True",
    restarts: statuses.reduce((sum, { restartCount = 0 }) => sum + restartCount, 0),
    waiting: whyUnscheduled ?? statuses.find(({ state }) => state?.waiting)?.state?.waiting?.reason,
    lastExit: exits.sort((a, b) => Date.parse(b.at) - Date.parse(a.at))[0],
  };
}

/** Such as `3920m`, `16Gi` or `1e9`. */
export function parseQuantity(text = ""): number | undefined {
  const [, number, prefix, binary] = /^([\d.]+(?:[eE][-+]?\d+)?)(?:([numkKMGTPE])(i)?)?$/.exec(text) ?? [];
  if (number === undefined) return undefined;
  const power = prefix === undefined ? 0 : "num kMGTPE".indexOf(prefix === "K" ? "k" : prefix) - 3;
  return power < 0 ? Number(number) / 1000 ** -power : Number(number) * (binary ? 1024 : 1000) ** power;
}
