import type { Fault } from "@picket/bus/faults";
import { PROBE_MODULES, type ProbeModule } from "@picket/kinds/probe-module";
import { Informer, ignoreStatus, type Kube, keyOf, shortenMessage } from "@picket/kube";
import { Reconciliation } from "@picket/kube/controller";
import { ensureCrd } from "@picket/kube/crd";
import type { Logger } from "@picket/service";
import { runTogether, type Task } from "@picket/service/tasks";
import { textAt } from "../parse/probe.ts";
import type { ProbeScope } from "../watch/scope.ts";
import { documentFor } from "../watch/watcher.ts";
import { clusterSecrets } from "./secrets.ts";
import type { ModuleSource, TeamModules } from "./team-modules.ts";

/** Follows the ProbeModules of a cluster, and writes their status. The operator's selector chooses only Probes. */
export class ClusterModules {
  readonly #kube: Kube;
  readonly #scope: ProbeScope;
  readonly #modules: TeamModules;
  readonly #log: Logger;
  /** By namespace, which is undefined for all. */
  readonly #informers: ReadonlyMap<string | undefined, Informer<ProbeModule>>;
  #crdError: string | undefined;

  constructor(kube: Kube, scope: ProbeScope, modules: TeamModules, log: Logger) {
    this.#kube = kube;
    this.#scope = scope;
    this.#modules = modules;
    this.#log = log;
    const watch = (namespace: string | undefined): Informer<ProbeModule> =>
      new Informer<ProbeModule>(kube, PROBE_MODULES, log, {
        namespace,
        optional: true,
        onChange: (_, after, before) => this.#onChange(after, before),
        onListed: () => this.#onListed(),
      });
    const namespaces = scope.namespaces.length > 0 ? [...new Set(scope.namespaces)] : [undefined];
    this.#informers = new Map(namespaces.map((namespace) => [namespace, watch(namespace)]));
  }

  /** Whether each list has been read or has failed. Until then, there is no telling which module a Probe means. */
  get loaded(): boolean {
    return this.#crdError !== undefined || [...this.#informers.values()].every(({ synced, error }) => synced || error);
  }

  get faults(): Fault[] {
    return [...this.#informers].flatMap(([namespace, informer]): Fault[] => {
      const error = this.#crdError ?? informer.error;
      if (error === undefined) return [];
      const detail = `cannot watch ${PROBE_MODULES.plural}${namespace ? ` in ${namespace}` : ""}: ${error}`;
      return [{ kind: "Service", name: "operator", reason: "watch_failed", detail }];
    });
  }

  run(signal: AbortSignal): Promise<void> {
    const kube = this.#kube;
    const watch: Task = async (running) => {
      const onError = (message: string): void => {
        this.#crdError = message;
      };
      await ensureCrd({ kube, log: this.#log, namespace: this.#scope.namespaces[0], onError }, PROBE_MODULES, running);
      this.#crdError = undefined;
      await Promise.all([...this.#informers.values()].map((informer) => informer.run(running)));
    };
    const source = { readSecret: clusterSecrets(kube), report: this.#report };
    return runTogether([watch, (running) => this.#modules.run(source, running)], signal);
  }

  readonly #report: ModuleSource["report"] = async (module, written, ready, signal) => {
    const informer = this.#informers.get(undefined) ?? this.#informers.get(module.namespace);
    const object = informer?.objects.get(keyOf(module));
    const isSameVersion =
      object?.metadata.uid === textAt(written, "metadata", "uid") &&
      object.metadata.generation === written.at(["metadata", "generation"]).value;
    if (!isSameVersion) return;
    const reconciliation = new Reconciliation(
      { kube: this.#kube, log: this.#log },
      PROBE_MODULES,
      { ...object },
      signal,
    );
    const Ready = { ...ready, message: shortenMessage(ready.message) };
    await reconciliation.report({}, { Ready }).catch(ignoreStatus(404));
  };

  #onChange(after: ProbeModule | undefined, before: ProbeModule | undefined): void {
    const { namespace, name } = ((after ?? before) as ProbeModule).metadata;
    if (this.#scope.deniedNamespaces.includes(namespace)) return;
    const isSameObject = after?.metadata.uid === before?.metadata.uid;
    // A write of the status leaves the generation alone.
    if (isSameObject && after?.metadata.generation === before?.metadata.generation) return;
    // A module that was deleted and made again must not inherit the last good version of the first.
    if (before && !isSameObject) this.#modules.set({ namespace, name }, undefined);
    if (after) this.#modules.set({ namespace, name }, documentFor(after));
  }

  #onListed(): void {
    const unlisted = [...this.#informers].flatMap(([namespace, { synced }]) => (synced ? [] : [namespace]));
    this.#modules.markComplete(unlisted.length > 0 ? ({ namespace }) => unlisted.includes(namespace) : undefined);
  }
}
