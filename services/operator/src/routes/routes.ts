import { type Diagnostic, type Document, decode, type Path } from "@picket/documents";
import type { Labels } from "@picket/exposition";
import { looseObject, MAX_TARGETS } from "@picket/kinds/probe";
import { keyOf, RESOURCES, type Resource } from "@picket/kube";
import * as z from "zod";
import { metadataSchema, type WrittenMetadata } from "../parse/metadata.ts";
import { HTTPROUTE_NAME_META, INGRESS_META, NAMESPACE_META, sanitizeKey } from "../parse/relabel-rules.ts";
import { gatewaySchema, httpRouteEndpoints, httpRouteSchema, listOf, type RouteEndpoint } from "./gateway-api.ts";

/** The kinds that yield targets. */
export const ROUTE_KINDS = ["Ingress", "HTTPRoute"] as const;
export type RouteKind = (typeof ROUTE_KINDS)[number];

export const ROUTING_RESOURCES = {
  Ingress: RESOURCES.ingresses,
  HTTPRoute: { apiVersion: "gateway.networking.k8s.io/v1", kind: "HTTPRoute", plural: "httproutes" },
  Gateway: { apiVersion: "gateway.networking.k8s.io/v1", kind: "Gateway", plural: "gateways" },
} as const satisfies Record<string, Resource>;
export type RoutingKind = keyof typeof ROUTING_RESOURCES;

export interface RouteQuery {
  readonly kinds: readonly RouteKind[];
  /** It is undefined for every namespace. */
  readonly namespaces: readonly string[] | undefined;
}

/** The targets of one object, as Prometheus's discovery gives them. It is replaced, never changed. */
export interface TargetGroup {
  /** Such as `Ingress shop/web`. */
  readonly name: string;
  readonly labels: Labels;
  readonly targets: readonly Labels[];
  /** Why it has no targets, although the object lists some. */
  readonly error?: string;
  /** The field that lists its targets, or names their file. A route has none. */
  readonly path?: Path;
  /** Its checks carry these beside the labels of the Probe itself. No series has them. */
  readonly recordedLabels?: Labels;
}

const ingressRule = looseObject({
  host: z.string().default(""),
  http: looseObject({ paths: listOf(looseObject({ path: z.string().optional() })) }).optional(),
});
const ingressSchema = looseObject({
  metadata: metadataSchema,
  spec: looseObject({
    ingressClassName: z.string().optional(),
    tls: listOf(looseObject({ hosts: listOf(z.string()) })),
    rules: listOf(ingressRule),
  }),
});

type Ingress = z.infer<typeof ingressSchema>;
type HttpRoute = z.infer<typeof httpRouteSchema>;
type Gateway = z.infer<typeof gatewaySchema>;

/** Holds the Ingresses, HTTPRoutes and Gateways that have been seen, and finds their targets. */
export class Routes {
  readonly #objects = {
    Ingress: new Map<string, Ingress>(),
    HTTPRoute: new Map<string, HttpRoute>(),
    Gateway: new Map<string, Gateway>(),
  };
  #groups = new WeakMap<object, TargetGroup>();

  /** Says whether anything that matters has changed. An object with errors keeps its last good version. */
  set(kind: RoutingKind, key: string, document: Document | undefined): { changed: boolean; errors: Diagnostic[] } {
    const objects: Map<string, unknown> = this.#objects[kind];
    const schema = { Ingress: ingressSchema, HTTPRoute: httpRouteSchema, Gateway: gatewaySchema }[kind];
    const decoded = document ? decode<unknown>(document, schema) : { ok: true as const, value: undefined };
    if (!decoded.ok) return { changed: false, errors: decoded.errors };
    if (JSON.stringify(decoded.value) === JSON.stringify(objects.get(key))) return { changed: false, errors: [] };
    if (document) objects.set(key, decoded.value);
    else objects.delete(key);
    if (kind === "Gateway") this.#groups = new WeakMap();
    return { changed: true, errors: [] };
  }

  /** The groups come in order of kind and key, so that which of two equal targets wins never depends on history. */
  find({ kinds, namespaces }: RouteQuery): TargetGroup[] {
    return kinds.flatMap((kind) =>
      [...this.#objects[kind]]
        .filter(([, { metadata }]) => namespaces?.includes(namespaceOf(metadata)) ?? true)
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([, route]) => {
          const group = this.#groups.get(route) ?? this.#describe(kind, route);
          this.#groups.set(route, group);
          return group;
        }),
    );
  }

  #describe(kind: RouteKind, route: Ingress | HttpRoute): TargetGroup {
    if (kind === "Ingress") {
      const { metadata, spec } = route as Ingress;
      const extra = { [`${INGRESS_META}class_name`]: spec.ingressClassName ?? "" };
      return groupOf(kind, metadata, extra, ingressEndpoints(spec));
    }
    const { metadata, spec } = route as HttpRoute;
    const endpoints = httpRouteEndpoints(spec, ({ namespace = namespaceOf(metadata), name }) =>
      this.#objects.Gateway.get(keyOf({ namespace, name })),
    );
    return groupOf(kind, metadata, { [HTTPROUTE_NAME_META]: metadata.name }, endpoints);
  }
}

const namespaceOf = ({ namespace }: WrittenMetadata): string => namespace || "default";

function ingressEndpoints({ rules, tls }: Ingress["spec"]): RouteEndpoint[] {
  const secured = new Set(tls.flatMap(({ hosts }) => hosts));
  return rules.flatMap(({ host, http }) => {
    // A wildcard in a certificate stands for exactly one label.
    const scheme = secured.has(host) || secured.has(host.replace(/^[^.]*/, "*")) ? "https" : "http";
    return (http?.paths ?? [{ path: "/" }]).map(({ path }) => ({ scheme, host, address: host, path: path || "/" }));
  });
}

function groupOf(
  kind: RouteKind,
  metadata: WrittenMetadata,
  extra: Labels,
  endpoints: readonly RouteEndpoint[] | undefined,
): TargetGroup {
  const namespace = namespaceOf(metadata);
  const { name } = metadata;
  if (!endpoints || endpoints.length > MAX_TARGETS) {
    const error = `its hosts and paths make more than the limit of ${MAX_TARGETS} targets`;
    return { name: `${kind} ${namespace}/${name}`, labels: {}, targets: [], error };
  }
  const labels = { ...metaLabelsOf(INGRESS_META, metadata), ...extra };
  const targets = endpoints.map(({ scheme, host, address, path }) => ({
    __address__: address,
    [`${INGRESS_META}scheme`]: scheme,
    [`${INGRESS_META}host`]: host,
    [`${INGRESS_META}path`]: path,
  }));
  return { name: `${kind} ${namespace}/${name}`, labels, targets };
}

/** What Prometheus's discovery says of any object. `prefix` is such as `__meta_kubernetes_service_`. */
export function metaLabelsOf(prefix: string, metadata: WrittenMetadata): Labels {
  const labels: Record<string, string> = { [NAMESPACE_META]: namespaceOf(metadata), [`${prefix}name`]: metadata.name };
  for (const sort of ["label", "annotation"] as const) {
    for (const [key, value] of Object.entries(metadata[`${sort}s`] ?? {})) {
      labels[`${prefix}${sort}_${sanitizeKey(key)}`] = value;
      labels[`${prefix}${sort}present_${sanitizeKey(key)}`] = "true";
    }
  }
  return labels;
}

/** An ordinary Ingress, to try rules on where there is no real one. */
export function sampleGroup(): TargetGroup {
  const host = "www.example.org";
  return groupOf("Ingress", { name: "example" }, {}, [{ scheme: "https", host, address: host, path: "/" }]);
}
