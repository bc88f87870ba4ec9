import type { ApiService } from "@picket/kinds/core";
import { type KubeObject, pathOf, RESOURCES, type Resource } from "@picket/kinds/resources";
import type { Kube } from "@picket/kube";
import type { ApiServiceWrite, GroupClaim } from "./api-service-plan.ts";
import { BOOTSTRAP_ROLE } from "./names.ts";

export * from "./api-service-plan.ts";

export const API_SERVICES: Resource = {
  apiVersion: "apiregistration.k8s.io/v1",
  kind: "APIService",
  plural: "apiservices",
};

export async function listApiServices(kube: Kube, signal: AbortSignal): Promise<ApiService[]> {
  return (await kube.get<{ items: ApiService[] }>(pathOf(API_SERVICES), { signal })).items;
}

/** The owners that make Kubernetes delete an APIService together with the manifests. */
export async function findOwners(kube: Kube, signal: AbortSignal): Promise<GroupClaim["owners"]> {
  const role = await kube.find<KubeObject>(pathOf(RESOURCES.clusterRoles, { name: BOOTSTRAP_ROLE }), { signal });
  const { apiVersion, kind } = RESOURCES.clusterRoles;
  return role?.metadata.uid ? [{ apiVersion, kind, name: BOOTSTRAP_ROLE, uid: role.metadata.uid }] : [];
}

/** Whether a request gets through the API server to whatever is behind it. */
export function answers(kube: Kube, { spec }: ApiService, signal: AbortSignal): Promise<boolean> {
  return kube.get(`/apis/${spec.group}/${spec.version}`, { signal, timeoutMs: 5000 }).then(
    () => true,
    () => false,
  );
}

/** Every write fails if the object has changed since it was planned on. */
export async function writeApiService(kube: Kube, write: ApiServiceWrite, signal: AbortSignal): Promise<void> {
  const { metadata } = write.object;
  const path = pathOf(API_SERVICES, metadata);
  const body = { ...write.object, apiVersion: API_SERVICES.apiVersion, kind: API_SERVICES.kind };
  if (write.action === "delete") {
    await kube.delete(path, { signal }, { preconditions: { resourceVersion: metadata.resourceVersion } });
  } else if (write.action === "create") {
    // RBAC can limit an apply by name, but not a POST. The apply is not forced, so it conflicts with any other owner.
    await kube.patch(path, "apply", body, { signal });
  } else {
    await kube.replace(path, body, { signal });
  }
}
