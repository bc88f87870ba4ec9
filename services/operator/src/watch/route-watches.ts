import type { CheckOwner } from "@picket/bus/checks";
import type { Fault } from "@picket/bus/faults";
import { Informer, type Kube, type KubeObject, keyOf } from "@picket/kube";
import type { Logger } from "@picket/service";
import type { FoundTargets } from "../discovery.ts";
import { identify } from "../parse/probe.ts";
import type { ProbeReconciler } from "../reconciler.ts";
import { logDiagnostic } from "../reports.ts";
import { ROUTING_RESOURCES, type RouteQuery, Routes, type RoutingKind } from "../routes/routes.ts";
import { type ClusterWatch, documentFor, routeFault } from "./watcher.ts";

interface RouteWatch extends ClusterWatch {
  readonly running: Promise<void>;
  readonly stop: AbortController;
  /** The keys of the Probes that need it. */
  readonly wantedBy: Set<string>;
}

/** Watches the Ingresses, HTTPRoutes and Gateways that Probes ask for. Until one does, no right to them is needed. */
export class RouteWatches {
  readonly #kube: Kube;
  readonly #byNamespace: boolean;
  readonly #reconciler: ProbeReconciler;
  readonly #log: Logger;
  readonly #routes = new Routes();
  readonly #watches = new Map<string, RouteWatch>();
  readonly #invalidRoutes = new Map<string, readonly Fault[]>();

  /** With `byNamespace`, each namespace that a Probe names gets a watch of its own, so that a Role there is enough. */
  constructor(kube: Kube, byNamespace: boolean, reconciler: ProbeReconciler, log: Logger) {
    this.#kube = kube;
    this.#byNamespace = byNamespace;
    this.#reconciler = reconciler;
    this.#log = log;
  }

  get watches(): ClusterWatch[] {
    return [...this.#watches.values()];
  }

  get invalidRoutes(): Fault[] {
    return [...this.#invalidRoutes.values()].flat();
  }

  /** Starts the watches that the Probe now needs. Without a query it needs none. */
  setQuery(probe: CheckOwner, query: RouteQuery | undefined): void {
    for (const { wantedBy } of this.#watches.values()) wantedBy.delete(keyOf(probe));
    for (const { id, kind, namespace } of query ? this.#watchesFor(query) : []) {
      const watch = this.#watches.get(id) ?? this.#start(kind, namespace);
      this.#watches.set(id, watch);
      watch.wantedBy.add(keyOf(probe));
    }
    // A list that is refused would otherwise be tried for ever, long after its Probe was mended or deleted.
    for (const [id, { informer, stop, wantedBy }] of this.#watches) {
      if (informer.synced || wantedBy.size > 0) continue;
      stop.abort();
      this.#watches.delete(id);
    }
  }

  find(query: RouteQuery): FoundTargets {
    const watches = this.#watchesFor(query).map(({ id }) => this.#watches.get(id));
    const waiting = watches.filter((watch) => !watch?.informer.synced);
    if (waiting.length === 0) return { groups: this.#routes.find(query) };
    const failed = waiting.find((watch) => watch?.informer.error !== undefined);
    return { error: failed && `cannot list ${failed.resource.plural}: ${failed.informer.error}` };
  }

  async stop(): Promise<void> {
    for (const { stop } of this.#watches.values()) stop.abort();
    await Promise.all([...this.#watches.values()].map(({ running }) => running));
  }

  #watchesFor(query: RouteQuery): { id: string; kind: RoutingKind; namespace?: string }[] {
    const named = (kind: RoutingKind, namespace?: string) => ({
      id: keyOf({ namespace, name: kind }),
      kind,
      namespace,
    });
    const namespaces = (this.#byNamespace ? query.namespaces : undefined) ?? [undefined];
    const routes = query.kinds.flatMap((kind) => namespaces.map((namespace) => named(kind, namespace)));
    return query.kinds.includes("HTTPRoute") ? [...routes, named("Gateway")] : routes;
  }

  #start(kind: RoutingKind, namespace: string | undefined): RouteWatch {
    const resource = ROUTING_RESOURCES[kind];
    const informer = new Informer<KubeObject>(this.#kube, resource, this.#log, {
      namespace,
      optional: kind !== "Ingress",
      onChange: (key, after, before) => {
        const document = after && documentFor(after);
        const { changed, errors } = this.#routes.set(kind, key, document);
        for (const error of errors) logDiagnostic(this.#log, error);
        const faults = document ? errors.map((error) => routeFault(identify(document), error)) : [];
        if (faults.length > 0) this.#invalidRoutes.set(`${kind} ${key}`, faults);
        else this.#invalidRoutes.delete(`${kind} ${key}`);
        if (changed) this.#reconciler.routesChanged(kind, (after ?? before)?.metadata.namespace);
      },
      onListed: () => this.#reconciler.routesChanged(kind, namespace),
    });
    const stop = new AbortController();
    return { resource, namespace, informer, running: informer.run(stop.signal), stop, wantedBy: new Set() };
  }
}
