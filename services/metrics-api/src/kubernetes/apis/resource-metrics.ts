import type { MeasuredUsage, NodeUsage, PodUsage } from "@picket/api";
import { kubeTime } from "@picket/kinds/conditions";
import { matchesSelector } from "@picket/kube";
import { HttpError } from "@picket/service";
import { mapLazily } from "../../lists.ts";
import type { UsageFilter, UsageStore } from "../../resources/store.ts";
import { noSuchPath } from "../status.ts";
import type { MetricsApiGroup, MetricsApiRequest } from "./api-group.ts";
import { formatBytes, formatCores } from "./formats.ts";
import { fieldSelectorIn, labelSelectorIn } from "./selectors.ts";

const GROUP = "metrics.k8s.io";

const COLUMNS = [
  { name: "Name", type: "string", format: "name", description: "The pod or node.", priority: 0 },
  { name: "cpu", type: "string", format: "quantity", description: "Cores, averaged over the window.", priority: 0 },
  { name: "memory", type: "string", format: "quantity", description: "The working set.", priority: 0 },
  { name: "Window", type: "string", format: "duration", description: "The span of the average.", priority: 0 },
];

type NodeOrPod = NodeUsage | PodUsage;

const namespaceOf = (subject: NodeOrPod): string | undefined =>
  "namespace" in subject ? subject.namespace : undefined;
const NODE_FIELDS = {
  "metadata.name": ({ name }: NodeOrPod) => name,
  "metadata.namespace": (subject: NodeOrPod) => namespaceOf(subject) ?? "",
};
const POD_FIELDS = { ...NODE_FIELDS, "spec.nodeName": ({ node }: PodUsage) => node };

/** What `kubectl top` and the HPA's resource targets read. */
export function resourceMetricsApi(usage: UsageStore): MetricsApiGroup {
  function find({ path: { namespace, resource, name, subresource }, query }: MetricsApiRequest): Iterable<NodeOrPod> {
    const isNodes = resource === "nodes" && namespace === undefined;
    if (subresource !== undefined || (!isNodes && resource !== "pods")) throw noSuchPath();
    if (name === undefined) {
      const selector = labelSelectorIn(query, "labelSelector");
      const filter: UsageFilter = ({ labels }) => matchesSelector(selector, labels);
      if (isNodes) return usage.nodes(filter).filter(fieldSelectorIn(query, NODE_FIELDS));
      const hasFields = fieldSelectorIn(query, POD_FIELDS);
      return mapLazily(usage.eachPod(namespace, filter), (pod) => (hasFields(pod) ? pod : undefined));
    }
    if (!isNodes && namespace === undefined) throw noSuchPath();
    const subject = namespace === undefined ? usage.node(name) : usage.pod(namespace, name);
    if (subject) return [subject];
    throw new HttpError(404, `${resource}.${GROUP} "${name}" not found: it has no fresh measurement`);
  }

  return {
    name: GROUP,
    versions: ["v1", "v1beta1"],
    hasTables: true,
    resources: () => [
      { name: "nodes", namespaced: false, kind: "NodeMetrics", verbs: ["get", "list"] },
      { name: "pods", namespaced: true, kind: "PodMetrics", verbs: ["get", "list"] },
    ],
    read(request) {
      const { path, query, table } = request;
      const subjects = find(request);
      const kind = path.resource === "nodes" ? "NodeMetrics" : "PodMetrics";
      const apiVersion = `${GROUP}/${path.version}`;
      const now = kubeTime(Date.now());
      const whole = (subject: NodeOrPod): object => ({ kind, apiVersion, ...metricsOf(subject, now) });
      if (table === undefined) {
        if (path.name !== undefined) return whole([...subjects][0] as NodeOrPod);
        const items = mapLazily(subjects, (subject) => metricsOf(subject, now));
        return { kind: `${kind}List`, apiVersion, metadata: {}, items };
      }

      const meta = `meta.k8s.io/${table}`;
      const included = query.get("includeObject");
      const objectOf = (subject: NodeOrPod): object | undefined => {
        if (included === "None") return undefined;
        if (included === "Object") return whole(subject);
        return { kind: "PartialObjectMetadata", apiVersion: meta, metadata: metadataOf(subject, now) };
      };
      const rows = mapLazily(subjects, (subject) => ({
        cells: [subject.name, formatCores(subject.cpuCores), formatBytes(subject.workingSetBytes), windowOf(subject)],
        object: objectOf(subject),
      }));
      return { kind: "Table", apiVersion: meta, metadata: {}, columnDefinitions: COLUMNS, rows };
    },
  };
}

function metricsOf(subject: NodeOrPod, now: string): object {
  const isPod = "containers" in subject;
  return {
    metadata: metadataOf(subject, now),
    timestamp: kubeTime(subject.timestampMs),
    window: windowOf(subject),
    usage: isPod ? undefined : amountsOf(subject),
    containers: isPod ? subject.containers.map((one) => ({ name: one.name, usage: amountsOf(one) })) : undefined,
  };
}

function metadataOf(subject: NodeOrPod, creationTimestamp: string): object {
  return { name: subject.name, namespace: namespaceOf(subject), creationTimestamp, labels: subject.labels };
}

function amountsOf({ cpuCores, workingSetBytes, swapBytes }: MeasuredUsage): object {
  const swap = swapBytes ? formatBytes(swapBytes) : undefined;
  return { cpu: formatCores(cpuCores), memory: formatBytes(workingSetBytes), swap };
}

function windowOf({ windowMs }: MeasuredUsage): string {
  return `${Math.round(windowMs) / 1000}s`;
}
