import type { V1HTTPIngressPath, V1Ingress } from "@kubernetes/client-node";
import { type Evidence, groupBy } from "@picket/api";
import type { AsJson, LabelSelector, ServiceObject } from "@picket/kinds/core";
import { type KubeObject, keyOf } from "@picket/kinds/resources";

export type IngressObject = KubeObject & Pick<AsJson<V1Ingress>, "spec">;
type IngressPath = AsJson<V1HTTPIngressPath>;

/** The pods that answer for something, and the objects that lead to them. */
export interface PodRoute {
  readonly via: Evidence["via"];
  readonly namespace: string;
  /** Undefined if the objects lead to no selector. `gap` then says why. */
  readonly selector?: LabelSelector;
  readonly gap?: string;
  /** Whether the Service does not exist. */
  readonly isMissing?: boolean;
  /** One pod of a headless Service. */
  readonly pod?: string;
}

export interface TargetAddress {
  readonly host: string;
  readonly port: number;
  readonly path: string;
}

export function addressOf(target: string): TargetAddress | undefined {
  // Parsed as http, since the URL standard leaves the host of other schemes as it is written.
  const url = URL.parse(`http://${target.replace(/^[a-z][a-z\d+.-]*:\/\//i, "")}`);
  if (!url) return undefined;
  const port = Number(url.port || (/^https:/i.test(target) ? 443 : 80));
  return { host: url.hostname.replace(/^\[|\]$|\.$/g, ""), port, path: url.pathname };
}

interface IngressRoute {
  readonly host: string;
  readonly ingress: IngressObject;
  /** Undefined for the default backend. */
  readonly path: IngressPath | undefined;
}

/** The cluster's Services and Ingresses at one moment, indexed by what a target may say. */
export class Routing {
  readonly #services: ReadonlyMap<string, ServiceObject>;
  readonly #ownNamespace: string;
  readonly #byAddress = new Map<string, ServiceObject[]>();
  readonly #byHost: ReadonlyMap<string, IngressRoute[]>;

  /** A bare name is looked for in `ownNamespace`, where the probers are. */
  constructor(services: ReadonlyMap<string, ServiceObject>, ingresses: Iterable<IngressObject>, ownNamespace: string) {
    this.#services = services;
    this.#ownNamespace = ownNamespace;
    for (const service of services.values()) {
      const { clusterIPs = [], externalIPs = [] } = service.spec ?? {};
      const balanced = service.status?.loadBalancer?.ingress?.map(({ ip, hostname }) => ip ?? hostname ?? "") ?? [];
      for (const address of [...clusterIPs, ...externalIPs, ...balanced]) {
        this.#byAddress.set(address, [...(this.#byAddress.get(address) ?? []), service]);
      }
    }
    this.#byHost = groupBy([...ingresses].flatMap(routesOf), ({ host }) => host);
  }

  /** Undefined for a target that is neither a Service nor an Ingress. `hostname` is the Probe's Host header. */
  find(target: string, hostname?: string): PodRoute | undefined {
    const address = addressOf(target);
    if (!address) return undefined;
    const { host, port, path } = address;
    const isWeb = /^https?:/i.test(target) || port === 80 || port === 443;
    const ingress = isWeb ? this.#findIngress(hostname?.toLowerCase() || host, path) : undefined;
    return ingress ?? this.#findService(host, port);
  }

  #findIngress(host: string, wanted: string): PodRoute | undefined {
    const routes = this.#byHost.get(host) ?? this.#byHost.get(host.replace(/^[^.]+/, "*"));
    const patterned = routes?.find(({ path }) => /[($*[+?]/.test(path?.path ?? ""))?.ingress.metadata;
    if (patterned) {
      const { namespace = "", name } = patterned;
      const gap = `the Ingress ${name} has a path that is a pattern, whose meaning only its controller knows`;
      return { via: [{ kind: "Ingress", namespace, name }], namespace, gap };
    }
    const [best] = (routes ?? []).filter(({ path }) => matchesPath(path, wanted)).sort((a, b) => rank(b) - rank(a));
    if (!best) return undefined;
    const { namespace = "", name } = best.ingress.metadata;
    const via = [{ kind: "Ingress", namespace, name }];
    const service = (best.path?.backend ?? best.ingress.spec?.defaultBackend)?.service;
    if (!service) return { via, namespace, gap: `the Ingress ${name} leads to no Service` };
    const route = this.#routeToService(namespace, service.name);
    return { ...route, via: [...via, ...route.via] };
  }

  #findService(host: string, wanted: number): PodRoute | undefined {
    // Services may share a load balancer's address, each with ports of its own.
    const sharing = this.#byAddress.get(host) ?? [];
    const addressed = sharing.find(
      ({ spec }) => sharing.length === 1 || spec?.ports?.some(({ port }) => port === wanted),
    )?.metadata;
    if (addressed) return this.#routeToService(addressed.namespace ?? "", addressed.name);
    const [, pod, name, namespace] = /^(?:([^.]+)\.)?([^.]+)\.([^.]+)\.svc(?:\.|$)/.exec(host) ?? [];
    if (name && namespace) return { ...this.#routeToService(namespace, name), pod };
    // Without ".svc", only the Service's existence tells it from a name in the outside world.
    const [short = "", within = this.#ownNamespace, ...rest] = host.split(".");
    const exists = rest.length === 0 && this.#services.has(keyOf({ namespace: within, name: short }));
    return exists ? this.#routeToService(within, short) : undefined;
  }

  #routeToService(namespace: string, name: string): PodRoute {
    const via = [{ kind: "Service", namespace, name }];
    const service = this.#services.get(keyOf({ namespace, name }));
    if (!service) return { via, namespace, isMissing: true, gap: `there is no Service ${namespace}/${name}` };
    const matchLabels = service.spec?.selector ?? {};
    if (Object.keys(matchLabels).length > 0) return { via, namespace, selector: { matchLabels } };
    return { via, namespace, gap: `the Service ${namespace}/${name} has no selector, so its pods are not known` };
  }
}

function routesOf(ingress: IngressObject): IngressRoute[] {
  const fallback = ingress.spec?.defaultBackend ? [undefined] : [];
  return (ingress.spec?.rules ?? []).flatMap(({ host, http }) =>
    host ? [...(http?.paths ?? []), ...fallback].map((path) => ({ host, ingress, path })) : [],
  );
}

function matchesPath(rule: IngressPath | undefined, wanted: string): boolean {
  const { path = "/", pathType } = rule ?? {};
  if (pathType === "Exact") return wanted === path;
  return pathType === "Prefix" ? `${wanted}/`.startsWith(path.replace(/\/?$/, "/")) : wanted.startsWith(path);
}

/** The longest path wins, then an exact one, and a default backend comes last. */
function rank({ path }: IngressRoute): number {
  return path ? 2 * (path.path?.length ?? 0) + Number(path.pathType === "Exact") : -1;
}
