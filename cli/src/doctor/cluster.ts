import { describeServer, isManaged, isPickets, listApiServices } from "@picket/bootstrap/api-services";
import { conditionOf } from "@picket/kinds/conditions";
import type { ApiService, Deployment } from "@picket/kinds/core";
import { crdNameOf } from "@picket/kinds/crd";
import { PICKET_KINDS } from "@picket/kinds/registry";
import { pathOf, RESOURCES } from "@picket/kinds/resources";
import type { Kube } from "@picket/kube";
import { type Finding, failed, ok, skipped, warning } from "./finding.ts";

const REVIEWS = "/apis/authorization.k8s.io/v1/subjectaccessreviews";
const LIST = "list watch";
const EVENTS = "events: create get patch";

/** What each service needs in the whole cluster beside its own kinds, as `RESOURCE[.GROUP][/SUBRESOURCE]: VERBS`. */
const RIGHTS: Readonly<Record<string, readonly string[]>> = {
  operator: [`probes.monitoring.coreos.com: ${LIST}`, `ingresses.networking.k8s.io: ${LIST}`, EVENTS],
  controller: [
    `nodes: get ${LIST}`,
    "nodes/status: patch",
    `pods: get ${LIST}`,
    "pods/status: patch",
    EVENTS,
    "probes.monitoring.coreos.com: get",
  ],
  "etcd-operator": [
    `pods: ${LIST} create patch delete`,
    "persistentvolumeclaims: list create delete",
    "secrets: get create patch",
    `jobs.batch: ${LIST} create`,
    EVENTS,
  ],
  "metrics-api": [
    `nodes: ${LIST}`,
    `pods: ${LIST}`,
    `services: ${LIST}`,
    `ingresses.networking.k8s.io: ${LIST}`,
    `healthchecks.picket.dev: ${LIST}`,
    "tokenreviews.authentication.k8s.io: create",
    "subjectaccessreviews.authorization.k8s.io: create",
  ],
};

/** The Kustomize component that registers each group. */
const COMPONENTS = {
  "metrics.k8s.io": "resource-metrics",
  "custom.metrics.k8s.io": "custom-metrics",
  "external.metrics.k8s.io": "external-metrics",
  "status.picket.dev": "status-api",
} as const;

export function examineRights(kube: Kube, namespace: string, signal: AbortSignal): Promise<Finding[]> {
  const examine = async (service: string): Promise<Finding> => {
    const name = `picket-${service}`;
    const path = pathOf(RESOURCES.deployments, { namespace, name });
    const deployment = await kube.find<Deployment>(path, { signal });
    if (!deployment) return skipped(`there is no Deployment ${namespace}/${name}`);
    const role = service === "etcd-operator" ? "picket-etcd" : name;
    const account = deployment.spec.template.spec?.serviceAccountName ?? "default";
    const user = `system:serviceaccount:${namespace}:${account}`;
    const groups = ["system:authenticated", "system:serviceaccounts", `system:serviceaccounts:${namespace}`];
    const missing: string[] = [];
    for (const right of rightsOf(service)) {
      const [, what, resource, group, subresource, verbs = ""] = /^((\w+)\.?([^/:]*)\/?(\w*)): (.*)$/.exec(right) ?? [];
      for (const verb of verbs.split(" ")) {
        const spec = { user, groups, resourceAttributes: { verb, group, resource, subresource } };
        const { status } = await kube.create<{ status: { allowed: boolean } }>(REVIEWS, { spec }, { signal });
        if (!status.allowed) missing.push(`${verb} ${what}`);
      }
    }
    if (missing.length === 0) return ok(`${service} has its rights`);
    return failed(
      `${service} may not ${missing.join(", ")}`,
      `Apply your overlay again, which restores the ClusterRole ${role} and its binding.`,
    );
  };
  const reconcilers = PICKET_KINDS.flatMap((kind) => kind.reconciledBy ?? []);
  return Promise.all([...new Set([...Object.keys(RIGHTS), ...reconcilers])].map(examine));
}

function rightsOf(service: string): string[] {
  const ofKinds = PICKET_KINDS.filter((kind) => kind.reconciledBy === service).flatMap((kind) => {
    const { objects, status } = kind.verbs ?? { objects: `get ${LIST}`, status: "update" };
    return [`${crdNameOf(kind)}: ${objects}`, `${crdNameOf(kind)}/status: ${status}`];
  });
  return [...(RIGHTS[service] ?? []), ...ofKinds];
}

export async function examineApiServices(kube: Kube, namespace: string, signal: AbortSignal): Promise<Finding[]> {
  const all = await listApiServices(kube, signal);
  return Object.entries(COMPONENTS).map(([group, component]) => findingOfGroup(group, component, all, namespace));
}

function findingOfGroup(group: string, component: string, all: readonly ApiService[], namespace: string): Finding {
  const registered = all.filter(({ spec }) => spec.group === group);
  if (registered.length === 0)
    return skipped(`nothing serves ${group}; the component ${component} would, once metrics-api is ready`);
  const other = registered.find((apiService) => !isPickets(apiService, namespace));
  if (other && isManaged(other))
    return ok(`${group} is served by ${describeServer(other)}, which the provider manages`);
  const takeOver = "If Picket is to serve it, take it over as docs/tasks/migrate.md says.";
  if (other) return warning(`${group} is served by ${describeServer(other)}`, takeOver);
  for (const { metadata, spec, status } of registered) {
    const available = conditionOf({ status }, "Available");
    if (available?.status === "True") continue;
    return failed(
      `the APIService ${metadata.name} is not available: ${available?.message ?? "it has no status yet"}`,
      `See that a pod of ${spec.service?.name} is ready, and that the API server can reach its port "https".`,
    );
  }
  return ok(`${group} is served by Picket`);
}
