import { isDeepStrictEqual } from "node:util";
import type { CheckOwner } from "@picket/bus/checks";
import { Informer, type Kube, type KubeObject, keyOf, RESOURCES, type Resource } from "@picket/kube";
import type { Logger } from "@picket/service";
import type { FoundTargets } from "../discovery.ts";
import type { ParsedProbe } from "../parse/probe.ts";
import type { ProbeReconciler } from "../reconciler.ts";
import { SCRAPE_CONFIGS, SERVICE_MONITORS } from "../sources/monitoring.ts";
import { parseExporterObject } from "../sources/objects.ts";
import { isOwnedBy, type SourceKind } from "../sources/owners.ts";
import {
  type DecodedService,
  findServiceTargets,
  readService,
  type ServiceQuery,
  selects,
} from "../sources/services.ts";
import { isInScope, type ProbeScope } from "./scope.ts";
import { type ClusterWatch, documentFor } from "./watcher.ts";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** Which objects besides Probes the operator takes from a cluster. */
export interface ExporterSources {
  readonly serviceMonitors?: boolean;
  readonly scrapeConfigs?: boolean;
  readonly annotatedServices?: boolean;
}

interface ExporterWatch extends ClusterWatch {
  /** What its objects are read as. There is none for Services that only ServiceMonitors need. */
  readonly kind: SourceKind | undefined;
}

/** Follows a cluster's ServiceMonitors, ScrapeConfigs and Services, as far as each is turned on. */
export class ExporterWatches {
  readonly watches: readonly ExporterWatch[];
  readonly #scope: ProbeScope;
  readonly #reconciler: ProbeReconciler;
  readonly #services = new Map<string, DecodedService>();
  /** The sources that each object has given, by its kind and key. */
  readonly #sources = new Map<string, readonly ParsedProbe[]>();

  constructor(
    kube: Kube,
    scope: ProbeScope & ExporterSources,
    reconciler: ProbeReconciler,
    log: Logger,
    onListed: () => void,
  ) {
    this.#scope = scope;
    this.#reconciler = reconciler;
    const namespaces = scope.namespaces.length > 0 ? [...new Set(scope.namespaces)] : [undefined];
    const watch = (resource: Resource, kind: SourceKind | undefined): ExporterWatch[] =>
      namespaces.map((namespace) => {
        const isServices = resource === RESOURCES.services;
        const informer = new Informer<KubeObject>(kube, resource, log, {
          namespace,
          optional: !isServices,
          trim,
          onChange: (key, after) => {
            if (isServices && scope.serviceMonitors) this.#setService(key, after);
            if (kind) this.#setObject(`${kind} ${key}`, after);
          },
          onListed,
        });
        return { resource, namespace, informer, kind };
      });
    const needsServices = scope.serviceMonitors || scope.annotatedServices;
    this.watches = [
      ...(scope.serviceMonitors ? watch(SERVICE_MONITORS, "servicemonitor") : []),
      ...(scope.scrapeConfigs ? watch(SCRAPE_CONFIGS, "scrapeconfig") : []),
      ...(needsServices ? watch(RESOURCES.services, scope.annotatedServices ? "service" : undefined) : []),
    ];
  }

  get isListed(): boolean {
    return this.watches.every(({ kind, informer }) => !kind || informer.synced);
  }

  /** Whether these checks may be of an object that has not been listed yet. */
  mayBeUnread(owner: CheckOwner): boolean {
    return this.watches.some(
      ({ kind, namespace = owner.namespace, informer }) =>
        kind && !informer.synced && namespace === owner.namespace && isOwnedBy(kind, owner),
    );
  }

  find(query: ServiceQuery): FoundTargets {
    const waiting = this.watches.filter(
      ({ resource, namespace, informer }) =>
        resource === RESOURCES.services &&
        !informer.synced &&
        (!namespace || (query.namespaces?.includes(namespace) ?? true)),
    );
    if (waiting.length > 0) {
      const error = waiting.find(({ informer }) => informer.error !== undefined)?.informer.error;
      return { error: error && `cannot list services: ${error}` };
    }
    const running = this.#reconciler.checksOf(query.owner).values();
    return findServiceTargets(query, this.#services.values(), running, this.#reconciler.settings);
  }

  #setService(key: string, object: KubeObject | undefined): void {
    const before = this.#services.get(key);
    const after = object && readService(documentFor(object), "");
    if (isDeepStrictEqual(before, after)) return;
    if (after) this.#services.set(key, after);
    else this.#services.delete(key);
    this.#reconciler.targetsChanged(
      (query) => query.type === "services" && [before, after].some((service) => service && selects(query, service)),
    );
  }

  #setObject(id: string, object: KubeObject | undefined): void {
    const document = object && documentFor(object);
    const isOurs = document !== undefined && isInScope(this.#scope, document);
    const sources = isOurs ? parseExporterObject(document, this.#reconciler.settings) : [];
    const kept = new Set(sources.map(({ owner }) => keyOf(owner)));
    for (const { owner } of this.#sources.get(id) ?? []) {
      if (!kept.has(keyOf(owner))) this.#reconciler.setParsed(owner, undefined);
    }
    for (const source of sources) this.#reconciler.setParsed(source.owner, source);
    if (sources.length > 0) this.#sources.set(id, sources);
    else this.#sources.delete(id);
  }
}

/** A cluster may have many thousands of Services, and kubectl keeps a second copy of each in an annotation. */
function trim(object: KubeObject): KubeObject {
  const { status: _status, ...rest } = object as KubeObject & { status?: unknown };
  const { [LAST_APPLIED]: _copy, ...annotations } = object.metadata.annotations ?? {};
  return { ...rest, metadata: { ...object.metadata, annotations } };
}
