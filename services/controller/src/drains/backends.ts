import { groupBy } from "@picket/api";
import { conditionOf } from "@picket/kinds/conditions";
import type { EndpointSlice, Node, Pod, ServiceEndpoint } from "@picket/kinds/core";
import { keyOf } from "@picket/kinds/resources";
import { addressOf, type Routing } from "@picket/kube/routing";
import { MESH_CONDITION_TYPES } from "@picket/mesh/conditions";
import { BLIND_SHARE, FAILURES_THAT_COUNT, type WatchedTarget } from "./targets.ts";

const SERVICE_LABEL = "kubernetes.io/service-name";
/** A node check needs a while to see a problem, so the failures that it causes may begin this much earlier. */
const LEAD_MS = 5 * 60_000;

/** The Services of one namespace. */
export interface NamespaceServices {
  readonly slices: readonly EndpointSlice[];
  readonly routing: Routing;
}

export interface BackendContext {
  readonly nodes: ReadonlyMap<string, Node>;
  readonly targets: readonly WatchedTarget[];
  /** When the drained node's problem began. */
  readonly sickSinceMs: number;
}

/** Where a target leads. */
interface Destination {
  readonly target: WatchedTarget;
  readonly host: string | undefined;
  /** `NAMESPACE/NAME`. */
  readonly service: string | undefined;
  /** The one pod that it names, of a headless Service. */
  readonly pod: string | undefined;
}

/** Tells which backends of one namespace's Services pass, by their readiness, the probes and the mesh. */
export class Backends {
  readonly #endpoints: ReadonlyMap<string, ServiceEndpoint[]>;
  readonly #routing: Routing;
  readonly #context: BackendContext;
  /** Routing a target is costly, so the others are looked at only when one of these concerns a backend. */
  readonly #failing: readonly Destination[];

  constructor({ slices, routing }: NamespaceServices, context: BackendContext) {
    const serviceOf = ({ metadata: { namespace, name, labels } }: EndpointSlice): string =>
      keyOf({ namespace, name: labels?.[SERVICE_LABEL] ?? name });
    const byService = [...groupBy(slices, serviceOf)];
    this.#endpoints = new Map(byService.map(([key, own]) => [key, own.flatMap(({ endpoints }) => endpoints ?? [])]));
    this.#routing = routing;
    this.#context = context;
    this.#failing = context.targets.filter(({ failures }) => failures > 0).map((target) => this.#route(target));
  }

  /** The Service that would have no passing backend without the pod. `evicted` has the UIDs of pods that are going. */
  serviceNeeding(pod: Pod, evicted: ReadonlySet<string>): string | undefined {
    const isOwn = ({ targetRef }: ServiceEndpoint): boolean => targetRef?.uid === pod.metadata.uid;
    const isReady = conditionOf(pod, "Ready")?.status === "True";
    for (const [service, endpoints] of this.#endpoints) {
      const own = endpoints.find(isOwn);
      if (!own || !(isReady || isServing(own))) continue;
      const canStandIn = (other: ServiceEndpoint): boolean =>
        !isOwn(other) && !evicted.has(other.targetRef?.uid ?? "") && this.#passes(service, other, pod.spec.nodeName);
      if (!endpoints.some(canStandIn) && !this.#isShownToFail(service, own)) return service;
    }
    return undefined;
  }

  #passes(service: string, endpoint: ServiceEndpoint, drainedNode: string | undefined): boolean {
    const { nodeName = "" } = endpoint;
    const node = nodeName === drainedNode ? undefined : this.#context.nodes.get(nodeName);
    const isCutOff = MESH_CONDITION_TYPES.some((type) => conditionOf(node, type)?.status === "True");
    return isServing(endpoint) && !isCutOff && !this.#failing.some((one) => leadsToPod(one, service, endpoint));
  }

  /**
   * A ready pod is given up only if a probe of it or of its Service passed until the node fell sick and fails since,
   * and none still passes. A probe that has never passed may itself be wrong. So may all that break together, as when
   * the sick node holds the prober or the name server.
   */
  #isShownToFail(service: string, endpoint: ServiceEndpoint): boolean {
    const { targets, sickSinceMs } = this.#context;
    const concernsIt = (one: Destination): boolean =>
      (one.service === service && !one.pod) || leadsToPod(one, service, endpoint);
    const hasBroken = ({ target }: Destination): boolean =>
      target.failures >= FAILURES_THAT_COUNT && target.passedAtMs > 0 && target.failingSinceMs >= sickSinceMs - LEAD_MS;
    const broken = this.#failing.filter(hasBroken);
    const others = broken.filter((one) => !concernsIt(one)).length;
    if (others === broken.length || others > BLIND_SHARE * targets.length) return false;
    return !targets.some((target) => target.failures === 0 && target.passedAtMs > 0 && concernsIt(this.#route(target)));
  }

  #route(target: WatchedTarget): Destination {
    const route = this.#routing.find(target.address, target.hostname);
    const service = route?.via.find(({ kind }) => kind === "Service");
    return { target, host: addressOf(target.address)?.host, service: service && keyOf(service), pod: route?.pod };
  }
}

/** Whether a target is one of these pods by itself, and so must fail once they have gone. */
export function isAimedAt({ address }: WatchedTarget, pods: readonly Pod[]): boolean {
  return pods.some(({ metadata, spec, status }) => {
    const addresses = spec.hostNetwork ? [] : (status?.podIPs ?? []).map(({ ip }) => ip);
    const ownName = `${spec.hostname}.${spec.subdomain}.${metadata.namespace}.svc`;
    if (![...addresses, ownName].some((part) => address.includes(part))) return false;
    const host = addressOf(address)?.host ?? "";
    return addresses.includes(host) || host.startsWith(ownName);
  });
}

/** `ready` is true for every pod of a Service that publishes unready addresses, so `serving` comes first. */
function isServing({ conditions }: ServiceEndpoint): boolean {
  return (conditions?.serving ?? conditions?.ready ?? true) && !conditions?.terminating;
}

function leadsToPod({ host, service, pod }: Destination, ofService: string, endpoint: ServiceEndpoint): boolean {
  const isNamed = service === ofService && pod !== undefined && pod === endpoint.hostname;
  return isNamed || endpoint.addresses.some((address) => address === host);
}
