import type { KubeObject } from "@picket/kube";
import { METRICS_API_SERVICE, OWN_LABELS } from "./names.ts";

/** The versions that metrics-api serves, the preferred one first. */
export const API_GROUPS = {
  "metrics.k8s.io": ["v1beta1", "v1"],
  "custom.metrics.k8s.io": ["v1beta2", "v1beta1"],
  "external.metrics.k8s.io": ["v1beta1"],
} as const;
export type ApiGroup = keyof typeof API_GROUPS;

/** Holds the object that a takeover replaced. It is written in the same request, so it cannot be lost. */
const REPLACED = "picket.dev/replaced-v1";

export interface ApiService extends KubeObject {
  spec: {
    group: string;
    version: string;
    service?: { namespace: string; name: string; port?: number } | null;
    caBundle?: string;
    groupPriorityMinimum: number;
    versionPriority: number;
  };
  status?: { conditions?: { type: string; status: string; message?: string }[] };
}

export interface Claim {
  readonly namespace: string;
  readonly caBundle: string;
  /** Whether the group may be taken from another owner. */
  readonly takeOver: boolean;
  /** Deleting this object deletes an APIService that replaced nothing, which would otherwise dangle. */
  readonly owners: NonNullable<KubeObject["metadata"]["ownerReferences"]>;
}

export interface ApiWrite {
  readonly action: "create" | "take over" | "renew" | "restore" | "delete";
  readonly object: ApiService;
}
export type ApiStep = ApiWrite | { readonly action: "leave"; readonly owner: string };

export function isOurs({ spec: { service } }: ApiService, namespace: string): boolean {
  return service?.namespace === namespace && service.name === METRICS_API_SERVICE;
}

/**
 * How to come to serve a group. It is judged whole: registering `v1` beside another server's `v1beta1` would move
 * some of that server's clients without anyone having asked.
 */
export function planClaim(group: ApiGroup, all: readonly ApiService[], claim: Claim): ApiStep[] {
  const inGroup = all.filter(({ spec }) => spec.group === group);
  const foreign = inGroup.filter((each) => !isOurs(each, claim.namespace));
  // One that still has our annotation was taken back by its owner, and is not fought over.
  const blocker = foreign.find(({ metadata }) => !claim.takeOver || metadata.annotations?.[REPLACED] !== undefined);
  const { service } = blocker?.spec ?? {};
  const steps: ApiStep[] = blocker
    ? [{ action: "leave", owner: service ? `${service.namespace}/${service.name}` : "the API server" }]
    : [];

  for (const [rank, version] of API_GROUPS[group].entries()) {
    const found = inGroup.find(({ spec }) => spec.version === version);
    const spec = {
      group,
      version,
      service: { namespace: claim.namespace, name: METRICS_API_SERVICE, port: 443 },
      caBundle: claim.caBundle,
      groupPriorityMinimum: 100,
      versionPriority: 100 - rank,
    };
    const metadata = { name: `${version}.${group}`, labels: OWN_LABELS };
    if (found && isOurs(found, claim.namespace)) {
      if (found.spec.caBundle !== claim.caBundle)
        steps.push({ action: "renew", object: { metadata: found.metadata, spec } });
    } else if (found && !blocker) {
      const { name, labels, annotations, ownerReferences, resourceVersion } = found.metadata;
      const saved = JSON.stringify({ metadata: { name, labels, annotations, ownerReferences }, spec: found.spec });
      steps.push({
        action: "take over",
        object: { metadata: { ...metadata, resourceVersion, annotations: { [REPLACED]: saved } }, spec },
      });
    } else if (!blocker) {
      steps.push({ action: "create", object: { metadata: { ...metadata, ownerReferences: claim.owners }, spec } });
    }
  }
  return steps;
}

/** How to stop serving a group: what was taken over goes back as it was, and the rest is deleted. */
export function planRelease(group: ApiGroup, all: readonly ApiService[], namespace: string): ApiWrite[] {
  return all
    .filter((each) => each.spec.group === group && isOurs(each, namespace))
    .map((ours): ApiWrite => {
      const saved = ours.metadata.annotations?.[REPLACED];
      if (saved === undefined) return { action: "delete", object: ours };
      const { metadata, spec } = JSON.parse(saved) as ApiService;
      return {
        action: "restore",
        object: { metadata: { ...metadata, resourceVersion: ours.metadata.resourceVersion }, spec },
      };
    });
}
