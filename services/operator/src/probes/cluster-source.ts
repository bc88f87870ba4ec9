import { type Document, documentOf } from "@picket/documents";
import { Informer, installCrd, isStatus, type Kube, type KubeObject, keyOf, pathOf, RESOURCES } from "@picket/kube";
import type { Logger } from "@picket/service";
import { Backoff, describeError, every, retry, runTogether } from "@picket/tasks";
import { probeCrd } from "./crd.ts";
import { identify } from "./probe.ts";
import type { Reconciler } from "./reconciler.ts";
import { logDiagnostic } from "./reports.ts";
import { ROUTING_RESOURCES, type RouteQuery, Routes, type RoutingKind } from "./routes.ts";
import { isInScope, type Scope } from "./scope.ts";
import type { ProbeSource } from "./source.ts";

interface RouteWatch {
  readonly kind: RoutingKind;
  readonly informer: Informer<KubeObject>;
  readonly running: Promise<void>;
}

/** Probes from the API server. Routes are watched only once a Probe asks for them, and need no permission before. */
export class ClusterSource implements ProbeSource {
  readonly #kube: Kube;
  readonly #scope: Scope;
  readonly #reconciler: Reconciler;
  readonly #log: Logger;
  readonly #probes: readonly Informer<KubeObject>[];
  readonly #routes = new Routes();
  readonly #routeWatches = new Map<string, RouteWatch>();
  readonly #stopping = new AbortController();

  constructor(kube: Kube, scope: Scope, reconciler: Reconciler, log: Logger) {
    this.#kube = kube;
    this.#scope = scope;
    this.#reconciler = reconciler;
    this.#log = log;
    // A watch for each namespace that is named, so that a Role in each is enough.
    this.#probes = (scope.namespaces.length > 0 ? [...new Set(scope.namespaces)] : [undefined]).map(
      (namespace) =>
        new Informer(kube, RESOURCES.probes, log, {
          namespace,
          onChange: (_, after, before) => this.#onProbe((after ?? before) as KubeObject, after !== undefined),
          onListed: () => this.loaded && reconciler.markComplete(),
        }),
    );
  }

  get loaded(): boolean {
    return this.#probes.every(({ synced }) => synced);
  }

  get errors(): number {
    const informers = [...this.#probes, ...[...this.#routeWatches.values()].map(({ informer }) => informer)];
    return informers.filter(({ error }) => error !== undefined).length;
  }

  findRoutes(query: RouteQuery): ReturnType<ProbeSource["findRoutes"]> {
    const namespaces = (this.#scope.namespaces.length > 0 ? query.namespaces : undefined) ?? [undefined];
    const watches = query.kinds.flatMap((kind) => namespaces.map((namespace) => this.#watch(kind, namespace)));
    if (query.kinds.includes("HTTPRoute")) watches.push(this.#watch("Gateway", undefined));
    const waiting = watches.filter(({ informer }) => !informer.synced);
    if (waiting.length === 0) return { groups: this.#routes.find(query) };
    const failed = waiting.find(({ informer }) => informer.error !== undefined);
    return { error: failed && `cannot list ${ROUTING_RESOURCES[failed.kind].plural}: ${failed.informer.error}` };
  }

  async run(signal: AbortSignal): Promise<void> {
    // An informer tells of no failure, so Probes that wait for one are looked at again now and then.
    const recheck = (): void => {
      for (const { kind, informer } of this.#routeWatches.values()) {
        if (!informer.synced) this.#reconciler.routesChanged(kind);
      }
    };
    try {
      await this.#installCrd(signal);
      const watches = this.#probes.map((informer) => (running: AbortSignal) => informer.run(running));
      await runTogether([...watches, (running) => every(1000, running, recheck)], signal);
    } finally {
      this.#stopping.abort();
      await Promise.all([...this.#routeWatches.values()].map(({ running }) => running));
    }
  }

  async #installCrd(signal: AbortSignal): Promise<void> {
    const path = pathOf(RESOURCES.probes, { namespace: this.#scope.namespaces[0] });
    const list = (): Promise<unknown> => this.#kube.get(path, { query: { limit: "1" }, signal });
    const install = async (): Promise<void> => {
      try {
        // First, because where Probes are served no right over CRDs is needed.
        await list();
      } catch (error) {
        // One namespace that is closed to us must not hold up the others. Its watch reports it.
        if (isStatus(error, 403)) return;
        if (!isStatus(error, 404)) throw error;
        if (await installCrd(this.#kube, probeCrd(), signal)) this.#log.info("installed the Probe CRD");
        await list();
      }
    };
    let told: string | undefined;
    const onError = (error: unknown, earlierFailures: number): void => {
      // A new CRD is not served at once.
      if ((isStatus(error, 404) && earlierFailures < 5) || describeError(error) === told) return;
      told = describeError(error);
      this.#log.warn({ error: told }, "cannot list Probes or install their CRD; trying again");
    };
    await retry(install, signal, onError, new Backoff(100, 3000));
  }

  #onProbe(object: KubeObject, exists: boolean): void {
    const document = documentFor(object);
    const isOurs = exists && isInScope(this.#scope, document);
    this.#reconciler.setProbe(identify(document), isOurs ? document : undefined);
  }

  #watch(kind: RoutingKind, namespace: string | undefined): RouteWatch {
    const id = keyOf({ namespace, name: kind });
    const known = this.#routeWatches.get(id);
    if (known) return known;
    const informer = new Informer(this.#kube, ROUTING_RESOURCES[kind], this.#log, {
      namespace,
      optional: kind !== "Ingress",
      onChange: (key, after, before) => {
        const { changed, errors } = this.#routes.set(kind, key, after && documentFor(after));
        for (const error of errors) logDiagnostic(this.#log, error);
        if (changed) this.#reconciler.routesChanged(kind, (after ?? before)?.metadata.namespace);
      },
      onListed: () => this.#reconciler.routesChanged(kind, namespace),
    });
    const watch = { kind, informer, running: informer.run(this.#stopping.signal) };
    this.#routeWatches.set(id, watch);
    return watch;
  }
}

function documentFor(object: KubeObject): Document {
  return documentOf(object, `${object.kind} ${keyOf(object.metadata)}`);
}
