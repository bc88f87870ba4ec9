import type { EndpointSlice, Node, Pod, ServiceObject, Volume, VolumeClaim } from "@picket/kinds/core";
import { keyOf, pathOf, RESOURCES, type Resource } from "@picket/kinds/resources";
import { ApiError, type Kube } from "@picket/kube";
import { type IngressObject, Routing } from "@picket/kube/routing";
import { readLedgerFile, writeLedgerFile } from "../ledger-file.ts";
import type { NamespaceServices } from "./backends.ts";
import type { CordonPatch } from "./cordon.ts";
import { APPROVAL_MS, LEDGER_NAME, RESET_ANNOTATION } from "./ledger.ts";
import { belongsToNode, claimsOf, type PodOnNode } from "./pods.ts";
import { kubeRemediations, type RemediationStore } from "./remediations.ts";

export interface StoredLedger {
  /** These two are undefined while the ConfigMap does not exist. */
  readonly text: string | undefined;
  readonly resourceVersion: string | undefined;
  readonly isResetAsked: boolean;
}

/** What drains ask of the API server. The ledger and nodes are written only if they are still as they were read. */
export interface DrainStore {
  readLedger(): Promise<StoredLedger>;
  /** Moves the resource version on even if nothing differs, and takes back the request for a reset. */
  writeLedger(read: StoredLedger, ledger: object): Promise<void>;
  readNode(name: string): Promise<Node | undefined>;
  patchNode(name: string, patch: CordonPatch): Promise<void>;
  podsOn(node: string): Promise<PodOnNode[]>;
  servicesIn(namespace: string): Promise<NamespaceServices>;
  /** Resolves with the API server's reason if it refuses. */
  evict(pod: Pod, options?: { dryRun?: boolean }): Promise<string | undefined>;
  readonly remediations: RemediationStore;
}

export function kubeDrainStore(kube: Kube, signal: AbortSignal): DrainStore {
  const options = { signal, timeoutMs: APPROVAL_MS };
  // An approved request is sent within the first half of its approval, and must be over within the second.
  const ofApproved = { signal, timeoutMs: APPROVAL_MS / 2 };
  const list = async <T>(resource: Resource, namespace?: string, fieldSelector?: string): Promise<T[]> => {
    const items: T[] = [];
    const pages = kube.pages<T>(pathOf(resource, { namespace }), { ...options, query: { fieldSelector } });
    for await (const page of pages) items.push(...(page.items ?? []));
    return items;
  };
  const volumeOf = async (namespace: string | undefined, name: string): Promise<Volume | undefined> => {
    const claim = await kube.find<VolumeClaim>(pathOf(RESOURCES.claims, { namespace, name }), options);
    const volumeName = claim?.spec.volumeName;
    return volumeName ? kube.find(pathOf(RESOURCES.volumes, { name: volumeName }), options) : undefined;
  };
  const withVolumes = async (pod: Pod): Promise<PodOnNode> => {
    const claims = belongsToNode(pod) ? [] : claimsOf(pod);
    const volumes = await Promise.all(claims.map((claim) => volumeOf(pod.metadata.namespace, claim)));
    return { pod, volumes: volumes.filter((volume) => volume !== undefined) };
  };
  return {
    async readLedger() {
      const { text, resourceVersion, annotations } = await readLedgerFile(kube, LEDGER_NAME, options);
      return { text, resourceVersion, isResetAsked: (annotations?.[RESET_ANNOTATION] ?? "false") !== "false" };
    },
    writeLedger({ resourceVersion, isResetAsked }, ledger) {
      const annotations = isResetAsked ? { [RESET_ANNOTATION]: null } : undefined;
      return writeLedgerFile(kube, { name: LEDGER_NAME, resourceVersion, annotations }, ledger, options);
    },
    readNode: (name) => kube.find(pathOf(RESOURCES.nodes, { name }), options),
    patchNode: (name, patch) => kube.patch(pathOf(RESOURCES.nodes, { name }), "merge", patch, ofApproved),
    async podsOn(node) {
      const pods = await list<Pod>(RESOURCES.pods, undefined, `spec.nodeName=${node}`);
      return Promise.all(pods.map(withVolumes));
    },
    async servicesIn(namespace) {
      const [slices, services, ingresses] = await Promise.all([
        list<EndpointSlice>(RESOURCES.endpointSlices, namespace),
        list<ServiceObject>(RESOURCES.services, namespace),
        list<IngressObject>(RESOURCES.ingresses, namespace),
      ]);
      const byKey = new Map(services.map((service) => [keyOf(service.metadata), service]));
      return { slices, routing: new Routing(byKey, ingresses, kube.namespace) };
    },
    async evict({ metadata }, { dryRun } = {}) {
      const { name, namespace, uid } = metadata;
      const deleteOptions = { preconditions: { uid } };
      const body = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name, namespace }, deleteOptions };
      const query = { dryRun: dryRun ? "All" : undefined };
      try {
        await kube.create(pathOf(RESOURCES.pods, metadata, "eviction"), body, { ...ofApproved, query });
        return undefined;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        // The pod is gone, or another has its name.
        return [404, 409].includes(error.status) ? undefined : (error.causes[0] ?? error.message);
      }
    },
    remediations: kubeRemediations(kube, ofApproved),
  };
}
