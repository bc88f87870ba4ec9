import { isIP } from "node:net";
import type { EndpointSlice, ServiceObject } from "@picket/kinds/core";
import { Informer, type Kube, keyOf, RESOURCES } from "@picket/kube";
import type { ClusterServers, MeshMember, MeshServer } from "@picket/mesh/plan";
import type { Logger } from "@picket/service";
import { runTogether, type Task } from "@picket/service/tasks";
import { type CachedNode, type CachedPod, NODES, PODS, SERVICES } from "../cached-objects.ts";
import type { Platform } from "../platform.ts";

const ZONE_LABEL = "topology.kubernetes.io/zone";
const SLEEPER_NAME = "picket-mesh";

/** What the API server knows that the mesh needs: nodes' zones, the pods that sleep on them, and the servers. */
export class ClusterLayout {
  readonly #nodes: Informer<CachedNode>;
  readonly #pods: Informer<CachedPod>;
  readonly #services: Informer<ServiceObject>;
  readonly #apiServers: Informer<EndpointSlice>;
  readonly #nameServers: Informer<EndpointSlice>;
  /** By their keys. They are kept apart, since finding them among all pods every few seconds would be costly. */
  readonly #sleepers = new Map<string, CachedPod>();

  constructor(kube: Kube, caches: NonNullable<Platform["caches"]>, log: Logger) {
    this.#nodes = caches.get(NODES);
    this.#pods = caches.get(PODS);
    this.#services = caches.get(SERVICES);
    const slices = (namespace: string, labelSelector: string): Informer<EndpointSlice> =>
      new Informer(kube, RESOURCES.endpointSlices, log, { namespace, labelSelector });
    this.#apiServers = slices("default", "kubernetes.io/service-name=kubernetes");
    this.#nameServers = slices("kube-system", "k8s-app=kube-dns");
    const note = (key: string, pod: CachedPod | undefined): void => {
      const { namespace, labels, health } = pod?.record ?? {};
      const isSleeper = namespace === kube.namespace && labels?.["app.kubernetes.io/name"] === SLEEPER_NAME;
      if (pod && isSleeper && health?.ready) this.#sleepers.set(key, pod);
      else this.#sleepers.delete(key);
    };
    for (const [key, pod] of this.#pods.objects) note(key, pod);
    this.#pods.onChange(note);
  }

  /** A plan that was made sooner would take from the agents the links that they are testing. */
  get loaded(): boolean {
    const optional = [this.#services, this.#apiServers, this.#nameServers];
    return this.#nodes.synced && this.#pods.synced && optional.every(({ synced, error }) => synced || error);
  }

  /** Whether a watch is failing, so that nodes and pods may have other addresses by now. */
  get isStale(): boolean {
    return Boolean(this.#nodes.error || this.#pods.error);
  }

  /** Why the servers' own addresses are not known. */
  get serversError(): string | undefined {
    return [this.#apiServers, this.#nameServers].find(({ synced, error }) => !synced && error)?.error;
  }

  run(signal: AbortSignal): Promise<void> {
    const watches = [this.#apiServers, this.#nameServers].map((informer): Task => informer.run.bind(informer));
    return runTogether(watches, signal);
  }

  /** Gives the members their zones and pods. Those that are no Nodes, or are on their way out, are left out. */
  place(members: readonly MeshMember[]): MeshMember[] {
    const podAddresses = this.#podAddresses();
    return members.flatMap((member) => {
      const node = this.#nodes.objects.get(member.name);
      if (!node || node.isLeaving) return [];
      // The snapshot may be that of an earlier machine with this name.
      const isOwn = node.addresses.includes(member.address);
      const address = isOwn ? member.address : (node.addresses.find((one) => isIP(one)) ?? member.address);
      return {
        ...member,
        address,
        zone: node.record.labels[ZONE_LABEL] ?? member.zone,
        podAddress: podAddresses.get(member.name),
      };
    });
  }

  /** Those of these nodes that are ready, and have no pod to aim at. */
  withoutPod(names: readonly string[]): string[] {
    const podAddresses = this.#podAddresses();
    return names.filter((name) => this.#nodes.objects.get(name)?.isReady && !podAddresses.get(name));
  }

  #podAddresses(): Map<string, string | undefined> {
    return new Map(Array.from(this.#sleepers.values(), (pod) => [pod.record.node, pod.addresses[0]]));
  }

  servers(): ClusterServers {
    const { clusterIP, ports } =
      this.#services.objects.get(keyOf({ namespace: "default", name: "kubernetes" }))?.spec ?? {};
    const port = ports?.[0]?.port;
    return {
      service: clusterIP && port ? { address: clusterIP, port } : undefined,
      apiServers: serversIn(this.#apiServers, "TCP"),
      nameServers: serversIn(this.#nameServers, "UDP"),
    };
  }
}

/** The ready endpoints, by name. A server with an address of each IP version counts once. */
function serversIn(slices: Informer<EndpointSlice>, protocol: string): MeshServer[] {
  const servers = new Map<string, MeshServer>();
  for (const { endpoints, ports } of [...slices.objects.values()].sort((a, b) =>
    a.metadata.name < b.metadata.name ? -1 : 1,
  )) {
    const port = ports?.find((one) => one.protocol === protocol)?.port;
    for (const { addresses, conditions, targetRef, nodeName } of endpoints ?? []) {
      const [address] = addresses;
      if (!port || !address || conditions?.ready === false) continue;
      const name = targetRef?.name ?? address;
      servers.set(name, { name, address, port, node: nodeName });
    }
  }
  return [...servers.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
