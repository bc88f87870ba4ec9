import { type Kube, pathOf, type Resource } from "@picket/kube";
import type { ApiService, ApiWrite } from "./api-plan.ts";

export { METRICS_API_SERVICE } from "./names.ts";
export type { ApiService };

const API_SERVICES: Resource = { apiVersion: "apiregistration.k8s.io/v1", kind: "APIService", plural: "apiservices" };

export async function listApiServices(kube: Kube, signal: AbortSignal): Promise<ApiService[]> {
  return (await kube.get<{ items: ApiService[] }>(pathOf(API_SERVICES), { signal })).items;
}

/** Every write fails if the object has changed since it was planned on. */
export async function takeStep(kube: Kube, step: ApiWrite, signal: AbortSignal): Promise<void> {
  const { metadata } = step.object;
  const path = pathOf(API_SERVICES, metadata);
  const body = { ...step.object, apiVersion: API_SERVICES.apiVersion, kind: API_SERVICES.kind };
  if (step.action === "delete") {
    await kube.delete(path, { signal }, { preconditions: { resourceVersion: metadata.resourceVersion } });
  } else if (step.action === "create") {
    // An apply, because RBAC can limit it by name, and cannot limit a POST. Unforced, it conflicts with any other owner.
    await kube.patch(path, "apply", body, { signal });
  } else {
    await kube.replace(path, body, { signal });
  }
}
