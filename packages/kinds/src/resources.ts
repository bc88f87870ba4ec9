/** The address of a kind in the Kubernetes API. */
export interface Resource {
  /** `v1`, or `GROUP/VERSION`. */
  readonly apiVersion: string;
  readonly kind: string;
  readonly plural: string;
}

/** An object's metadata as the API server sends it. Times are RFC 3339 text, whatever the client library's types say. */
export interface ObjectMeta {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  /** No cache keeps it. */
  managedFields?: { manager?: string; fieldsV1?: Record<string, object> }[];
  ownerReferences?: { apiVersion: string; kind: string; name: string; uid: string; controller?: boolean }[];
}

export interface KubeObject {
  apiVersion?: string;
  kind?: string;
  metadata: ObjectMeta;
}

/** The kinds that several services use. It loads no schema, so it also serves those that only read a kind. */
export const RESOURCES = {
  claims: { apiVersion: "v1", kind: "PersistentVolumeClaim", plural: "persistentvolumeclaims" },
  clusterRoleBindings: {
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRoleBinding",
    plural: "clusterrolebindings",
  },
  clusterRoles: { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", plural: "clusterroles" },
  configMaps: { apiVersion: "v1", kind: "ConfigMap", plural: "configmaps" },
  crds: {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    plural: "customresourcedefinitions",
  },
  daemonSets: { apiVersion: "apps/v1", kind: "DaemonSet", plural: "daemonsets" },
  deployments: { apiVersion: "apps/v1", kind: "Deployment", plural: "deployments" },
  endpointSlices: { apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice", plural: "endpointslices" },
  events: { apiVersion: "v1", kind: "Event", plural: "events" },
  healthChecks: { apiVersion: "picket.dev/v1alpha1", kind: "HealthCheck", plural: "healthchecks" },
  ingresses: { apiVersion: "networking.k8s.io/v1", kind: "Ingress", plural: "ingresses" },
  leases: { apiVersion: "coordination.k8s.io/v1", kind: "Lease", plural: "leases" },
  namespaces: { apiVersion: "v1", kind: "Namespace", plural: "namespaces" },
  nodes: { apiVersion: "v1", kind: "Node", plural: "nodes" },
  pods: { apiVersion: "v1", kind: "Pod", plural: "pods" },
  probes: { apiVersion: "monitoring.coreos.com/v1", kind: "Probe", plural: "probes" },
  secrets: { apiVersion: "v1", kind: "Secret", plural: "secrets" },
  serviceAccounts: { apiVersion: "v1", kind: "ServiceAccount", plural: "serviceaccounts" },
  services: { apiVersion: "v1", kind: "Service", plural: "services" },
  statefulSets: { apiVersion: "apps/v1", kind: "StatefulSet", plural: "statefulsets" },
  storageClasses: { apiVersion: "storage.k8s.io/v1", kind: "StorageClass", plural: "storageclasses" },
  volumes: { apiVersion: "v1", kind: "PersistentVolume", plural: "persistentvolumes" },
} as const satisfies Record<string, Resource>;

/** The URL path of a collection, an object or its subresource. */
export function pathOf(
  { apiVersion, plural }: Resource,
  { namespace, name }: { namespace?: string; name?: string } = {},
  subresource?: string,
): string {
  const parts = [...(namespace ? ["namespaces", namespace] : []), plural, name, subresource];
  const below = parts.flatMap((part) => (part === undefined ? [] : [encodeURIComponent(part)])).join("/");
  return `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}/${below}`;
}

/** `NAMESPACE/NAME`, or `NAME` for an object outside namespaces. */
export function keyOf({ namespace, name }: { namespace?: string; name: string }): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** How an Event or a check names an object. */
export function referenceTo({ apiVersion, kind }: Resource, { metadata }: KubeObject) {
  const { namespace, name, uid } = metadata;
  return { apiVersion, kind, namespace, name, uid };
}
