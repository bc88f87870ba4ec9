import type { ApiService } from "@picket/kinds/core";
import type { KubeObject } from "@picket/kinds/resources";
import { AUTOSCALING_SERVICE, METRICS_API_SERVICE, OWN_LABELS } from "./names.ts";

/** The versions that metrics-api serves, the preferred one first. */
const VERSIONS = {
  "metrics.k8s.io": ["v1beta1", "v1"],
  "custom.metrics.k8s.io": ["v1beta2", "v1beta1"],
  "external.metrics.k8s.io": ["v1beta1"],
  "status.picket.dev": ["v1alpha1"],
} as const;
export type ApiGroup = keyof typeof VERSIONS;
export const API_GROUPS = Object.keys(VERSIONS) as readonly ApiGroup[];

/** It holds the object that a takeover replaced, and is written in the same request, so that it cannot be lost. */
export const REPLACED_ANNOTATION = "picket.dev/replaced-v1";
/** It holds the time at which Picket registered an APIService, until that has worked once. */
export const PROBATION_ANNOTATION = "picket.dev/on-probation-since";
/** Kubernetes's add-on manager, which GKE and AKS run, undoes any change to an object whose mode is Reconcile. */
export const ADD_ON_LABEL = "addonmanager.kubernetes.io/mode";

export interface GroupClaim {
  readonly namespace: string;
  readonly caBundle: string;
  readonly nowMs: number;
  /** Whether the group may be taken from another owner. */
  readonly takeOver: boolean;
  /** The owners of an APIService that replaced nothing, so that it is deleted together with the manifests. */
  readonly owners: NonNullable<KubeObject["metadata"]["ownerReferences"]>;
}

export interface ApiServiceWrite {
  readonly action: "create" | "take over" | "renew" | "confirm" | "move" | "restore" | "delete";
  readonly object: ApiService;
}

/** Another server has the group. `isManaged` says that the cluster's provider keeps it there. */
export interface GroupOwner {
  readonly action: "leave";
  readonly owner: string;
  readonly isManaged: boolean;
}
export type ApiServiceStep = ApiServiceWrite | GroupOwner;

export function apiServiceNames(group: ApiGroup): string[] {
  return VERSIONS[group].map((version) => `${version}.${group}`);
}

export function isPickets({ spec: { service } }: ApiService, namespace: string): boolean {
  return service?.namespace === namespace && [METRICS_API_SERVICE, AUTOSCALING_SERVICE].includes(service.name ?? "");
}

export function isManaged({ metadata }: ApiService): boolean {
  return metadata.labels?.[ADD_ON_LABEL] === "Reconcile";
}

/** Names the server behind an APIService. */
export function describeServer({ spec: { service } }: ApiService): string {
  return service ? `${service.namespace}/${service.name}` : "the API server";
}

/**
 * The steps to serve a group. All its versions go together: registering `v1` beside another server's `v1beta1` would
 * move some of that server's clients without anyone having asked.
 */
export function planClaim(group: ApiGroup, all: readonly ApiService[], claim: GroupClaim): ApiServiceStep[] {
  const inGroup = all.filter(({ spec }) => spec.group === group);
  const foreign = inGroup.filter((each) => !isPickets(each, claim.namespace));
  // An APIService that still has our annotation was taken back by its owner, and is not fought over.
  const blocker = foreign.find(
    (one) => !claim.takeOver || isManaged(one) || one.metadata.annotations?.[REPLACED_ANNOTATION] !== undefined,
  );
  const steps: ApiServiceStep[] = [];
  if (blocker) steps.push({ action: "leave", owner: describeServer(blocker), isManaged: isManaged(blocker) });
  const probation = { [PROBATION_ANNOTATION]: new Date(claim.nowMs).toISOString() };

  for (const [rank, version] of VERSIONS[group].entries()) {
    const found = inGroup.find(({ spec }) => spec.version === version);
    const spec = {
      group,
      version,
      service: { namespace: claim.namespace, name: METRICS_API_SERVICE, port: 443 },
      caBundle: claim.caBundle,
      groupPriorityMinimum: 100,
      versionPriority: 100 - rank,
    };
    const metadata = { name: `${version}.${group}`, labels: OWN_LABELS, annotations: probation };
    if (found && isPickets(found, claim.namespace)) {
      const isStale = found.spec.caBundle !== claim.caBundle;
      if (isStale)
        steps.push({
          action: "renew",
          object: { metadata: found.metadata, spec: { ...spec, service: found.spec.service } },
        });
    } else if (found && !blocker) {
      const { name, labels, annotations, ownerReferences, resourceVersion } = found.metadata;
      const saved = JSON.stringify({ metadata: { name, labels, annotations, ownerReferences }, spec: found.spec });
      const takenOver = { ...metadata, resourceVersion, annotations: { ...probation, [REPLACED_ANNOTATION]: saved } };
      steps.push({ action: "take over", object: { metadata: takenOver, spec } });
    } else if (!blocker) {
      steps.push({ action: "create", object: { metadata: { ...metadata, ownerReferences: claim.owners }, spec } });
    }
  }
  return steps;
}

/** The steps to stop serving a group. What was taken over goes back as it was, and the rest is deleted. */
export function planRelease(group: ApiGroup, all: readonly ApiService[], namespace: string): ApiServiceWrite[] {
  return all
    .filter((each) => each.spec.group === group && isPickets(each, namespace))
    .map((ours): ApiServiceWrite => {
      const saved = ours.metadata.annotations?.[REPLACED_ANNOTATION];
      if (saved === undefined) return { action: "delete", object: ours };
      const { metadata, spec } = JSON.parse(saved) as ApiService;
      const { resourceVersion } = ours.metadata;
      return { action: "restore", object: { metadata: { ...metadata, resourceVersion }, spec } };
    });
}
