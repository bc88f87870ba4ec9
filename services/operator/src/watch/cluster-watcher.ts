import type { CheckOwner } from "@picket/bus/checks";
import type { Fault } from "@picket/bus/faults";
import { PROBES } from "@picket/kinds/probe";
import { Informer, type Kube, type KubeObject } from "@picket/kube";
import { ensureCrd } from "@picket/kube/crd";
import type { Logger } from "@picket/service";
import { every, runTogether, type Task } from "@picket/service/tasks";
import type { FindTargets } from "../discovery.ts";
import { identify } from "../parse/probe.ts";
import type { ProbeReconciler } from "../reconciler.ts";
import { type ExporterSources, ExporterWatches } from "./exporter-watches.ts";
import { RouteWatches } from "./route-watches.ts";
import { isInScope, type ProbeScope } from "./scope.ts";
import { type ClusterWatch, documentFor, type ProbeWatcher } from "./watcher.ts";

/** Follows the Probes of a cluster, the routes that they ask for, and the other objects that point at an exporter. */
export class ClusterWatcher implements ProbeWatcher {
  readonly findTargets: FindTargets = (query) => {
    if (query.type === "services") return this.#exporters.find(query);
    // No object of a cluster may name a file.
    return query.type === "routes" ? this.#routes.find(query) : { groups: [] };
  };
  readonly #kube: Kube;
  readonly #scope: ProbeScope;
  readonly #reconciler: ProbeReconciler;
  readonly #log: Logger;
  readonly #probes: readonly ClusterWatch[];
  readonly #routes: RouteWatches;
  readonly #exporters: ExporterWatches;
  /** Why the watches of Probes have not begun. */
  #crdError: string | undefined;

  constructor(kube: Kube, scope: ProbeScope & ExporterSources, reconciler: ProbeReconciler, log: Logger) {
    this.#kube = kube;
    this.#scope = scope;
    this.#reconciler = reconciler;
    this.#log = log;
    // Each namespace that is named gets a watch of its own, so that a Role in each is enough.
    const byNamespace = scope.namespaces.length > 0;
    this.#routes = new RouteWatches(kube, byNamespace, reconciler, log);
    this.#exporters = new ExporterWatches(kube, scope, reconciler, log, () => this.#onListed());
    this.#probes = (byNamespace ? [...new Set(scope.namespaces)] : [undefined]).map((namespace) => ({
      resource: PROBES,
      namespace,
      informer: new Informer(kube, PROBES, log, {
        namespace,
        onChange: (_, after, before) => this.#onProbe((after ?? before) as KubeObject, after !== undefined),
        onListed: () => this.#onListed(),
      }),
    }));
  }

  get loaded(): boolean {
    const informers = this.#probes.map(({ informer }) => informer);
    // A namespace that is closed to us must not keep the operator unready for the others.
    const all = [...informers, ...this.#exporters.watches.map(({ informer }) => informer)];
    return informers.some(({ synced }) => synced) && all.every(({ synced, error }) => synced || error);
  }

  get errors(): number {
    const watches = [...this.#probes, ...this.#exporters.watches, ...this.#routes.watches];
    return watches.filter(({ informer }) => informer.error !== undefined).length;
  }

  async run(signal: AbortSignal): Promise<void> {
    // An informer does not announce a failure, so the Probes that wait for one are looked at again each second.
    const recheck = (): void => {
      this.#reconciler.retryDiscovery();
      this.#reconciler.setWatcherFaults(this.#faults());
    };
    const onError = (message: string): void => {
      this.#crdError = message;
    };
    const watchProbes: Task = async (running) => {
      const [namespace] = this.#scope.namespaces;
      await ensureCrd({ kube: this.#kube, log: this.#log, namespace, onError }, PROBES, running);
      this.#crdError = undefined;
      await Promise.all([...this.#probes, ...this.#exporters.watches].map(({ informer }) => informer.run(running)));
    };
    try {
      await runTogether([watchProbes, (running) => every(1000, running, recheck)], signal);
    } finally {
      await this.#routes.stop();
    }
  }

  #faults(): Fault[] {
    // Routes that were never listed are a fault of each Probe that asks for them.
    const listedRoutes = this.#routes.watches.filter(({ informer }) => informer.synced);
    const watches = [...this.#probes, ...this.#exporters.watches, ...listedRoutes];
    const failed = watches.flatMap(({ resource, namespace, informer }): Fault[] => {
      const error = this.#crdError ?? informer.error;
      if (error === undefined) return [];
      const detail = `cannot watch ${resource.plural}${namespace ? ` in ${namespace}` : ""}: ${error}`;
      return [{ kind: "Service", name: "operator", reason: "watch_failed", detail }];
    });
    return [...failed, ...this.#routes.invalidRoutes];
  }

  #onListed(): void {
    const unlisted = new Set(this.#probes.filter(({ informer }) => !informer.synced).map(({ namespace }) => namespace));
    const mayBeUnread = (owner: CheckOwner): boolean =>
      unlisted.has(undefined) || unlisted.has(owner.namespace) || this.#exporters.mayBeUnread(owner);
    this.#reconciler.markComplete(unlisted.size === 0 && this.#exporters.isListed ? undefined : mayBeUnread);
  }

  #onProbe(object: KubeObject, exists: boolean): void {
    const document = documentFor(object);
    const owner = identify(document);
    const isOurs = exists && isInScope(this.#scope, document);
    this.#reconciler.setProbe(owner, isOurs ? document : undefined);
    this.#routes.setQuery(owner, this.#reconciler.routeQueryOf(owner));
  }
}
