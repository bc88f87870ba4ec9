import { type KubeObject, keyOf, pathOf, type Resource } from "@picket/kinds/resources";
import { describeError } from "@picket/service/errors";
import { Backoff, pause } from "@picket/service/tasks";
import pLimit from "p-limit";
import type { Logger } from "pino";
import { ApiError, isStatus, type Kube, type Page } from "./client.ts";

const ABSENT_POLL_MS = 5000;

/** `after` is undefined for a deletion, and `before` for a new object. The cache is already up to date. */
type ChangeListener<T> = (key: string, after: T | undefined, before: T | undefined) => void;

export interface InformerOptions<T> {
  readonly namespace?: string;
  readonly labelSelector?: string;
  readonly fieldSelector?: string;
  /**
   * Cuts an object down to what is needed before it is cached. `managedFields` is always dropped. Keep
   * `metadata.resourceVersion`, or each list builds a second copy of the cache.
   */
  readonly trim?: (object: T) => T;
  /**
   * Says which trimmed objects to cache, where the API server cannot select them. When its answers change, call `fill`
   * or `prune`.
   */
  readonly filter?: (object: T) => boolean;
  /** The kind may not be installed. That counts as having no objects, and is checked again now and then. */
  readonly optional?: boolean;
  readonly pageSize?: number;
  /** The server ends each watch after this long or up to half as much again. Longer silence is a dead connection. */
  readonly watchSeconds?: number;
  readonly onChange?: ChangeListener<T>;
  /** Called after every complete list, after `onChange` for each of its changes. */
  readonly onListed?: () => void;
}

type WatchEvent<T> =
  | { readonly type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK"; readonly object: T }
  | { readonly type: "ERROR"; readonly object: { code: number; message?: string; reason?: string } };

/** A cache of one kind, kept by list and watch. It never gives up, and keeps what it has while the server is away. */
export class Informer<T extends KubeObject> {
  readonly #objects = new Map<string, T>();
  readonly #listeners = new Set<ChangeListener<T>>();
  readonly #kube: Kube;
  readonly #resource: Resource;
  readonly #log: Logger;
  readonly #options: InformerOptions<T>;
  /** An earlier list must never end after a later one, or it would bring old versions back. */
  readonly #oneListAtATime = pLimit(1);
  /** While `fill` runs, these are the keys that the watch has brought. */
  #watchedKeys: Set<string> | undefined;
  #synced = false;
  #error: string | undefined;
  /** Where the next watch starts. Empty when a list is needed. */
  #resourceVersion = "";

  constructor(kube: Kube, resource: Resource, log: Logger, options: InformerOptions<T> = {}) {
    this.#kube = kube;
    this.#resource = resource;
    this.#log = log;
    this.#options = options;
    if (options.onChange) this.onChange(options.onChange);
  }

  /** The cached objects, by `keyOf`. */
  get objects(): ReadonlyMap<string, T> {
    return this.#objects;
  }

  /** Whether it has ever had a complete list. */
  get synced(): boolean {
    return this.#synced;
  }

  /** Why the cache may be behind, or undefined while the server answers. */
  get error(): string | undefined {
    return this.#error;
  }

  /** Tells of each change from now on, until `signal` aborts, or for ever without one. */
  onChange(listener: ChangeListener<T>, signal?: AbortSignal): void {
    if (signal?.aborted) return;
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener), { once: true });
  }

  async run(signal: AbortSignal): Promise<void> {
    const backoff = new Backoff(200, 3000);
    while (!signal.aborted) {
      const startedMs = performance.now();
      try {
        if (this.#resourceVersion === "") await this.#oneListAtATime(() => this.#list(signal));
        if (this.#resourceVersion === "") await pause(ABSENT_POLL_MS, signal);
        else await this.#watch(signal);
      } catch (error) {
        if (!signal.aborted) this.#fail(error);
      }
      // A watch that ends cleanly but at once is paced too, so that a proxy that closes each one causes no busy loop.
      if (performance.now() - startedMs > 1000 && this.#error === undefined) backoff.reset();
      else await pause(backoff.nextMs(), signal);
    }
  }

  /** Adds the objects of one namespace that `filter` has refused until now. The watch goes on meanwhile. */
  fill(namespace: string, signal: AbortSignal): Promise<void> {
    return this.#oneListAtATime(async () => {
      const watchedKeys = new Set<string>();
      this.#watchedKeys = watchedKeys;
      try {
        for await (const page of this.#pages(namespace, signal)) {
          for (const item of page.items ?? []) {
            const key = keyOf(item.metadata);
            // The watch may already have brought a later version than the list's, or a deletion.
            if (!watchedKeys.has(key) && !this.#objects.has(key)) this.#store(key, this.#prepare(item));
          }
        }
      } finally {
        this.#watchedKeys = undefined;
      }
    });
  }

  /** Drops the objects that `filter` no longer takes. */
  prune(): void {
    for (const [key, object] of this.#objects) if (!this.#passesFilter(object)) this.#store(key, undefined);
  }

  #fail(error: unknown): void {
    // 410: the version is too old. 504: it is too new, as after a restore of etcd. 404: the kind is gone.
    if (isStatus(error, 404, 410, 504)) this.#resourceVersion = "";
    if (isStatus(error, 410)) return;
    const reason = describeError(error);
    if (reason !== this.#error)
      this.#log.warn({ error: reason }, `cannot watch ${this.#resource.plural}; trying again`);
    this.#error = reason;
  }

  #pages(namespace: string | undefined, signal: AbortSignal): AsyncGenerator<Page<T>> {
    const { labelSelector, fieldSelector, pageSize = 500 } = this.#options;
    const query = { labelSelector, fieldSelector, limit: `${pageSize}` };
    return this.#kube.pages<T>(pathOf(this.#resource, { namespace }), { query, signal });
  }

  async #list(signal: AbortSignal): Promise<void> {
    const listed = new Map<string, T>();
    let page: Page<T> | undefined;
    try {
      for await (page of this.#pages(this.#options.namespace, signal)) {
        for (const item of page.items ?? []) {
          const key = keyOf(item.metadata);
          const object = this.#cachedIfUnchanged(key, item) ?? this.#prepare(item);
          if (object) listed.set(key, object);
        }
      }
    } catch (error) {
      if (!this.#options.optional || page || !isStatus(error, 404)) throw error;
    }
    for (const key of this.#objects.keys()) if (!listed.has(key)) this.#store(key, undefined);
    for (const [key, object] of listed) {
      // `filter` may have changed its answer since the object's page was read.
      if (object !== this.#objects.get(key)) this.#store(key, this.#passesFilter(object) ? object : undefined);
    }
    this.#resourceVersion = page?.metadata.resourceVersion ?? "";
    this.#synced = true;
    this.#error = undefined;
    this.#options.onListed?.();
  }

  async #watch(signal: AbortSignal): Promise<void> {
    const { namespace, labelSelector, fieldSelector, watchSeconds = 40 } = this.#options;
    const seconds = Math.ceil(watchSeconds * (1 + Math.random() / 2));
    const path = pathOf(this.#resource, { namespace });
    const query = {
      labelSelector,
      fieldSelector,
      watch: "true",
      allowWatchBookmarks: "true",
      resourceVersion: this.#resourceVersion,
      timeoutSeconds: `${seconds}`,
    };
    const response = await this.#kube.open("GET", path, undefined, { query, signal, timeoutMs: seconds * 1100 + 1000 });
    this.#error = undefined;
    let partial = "";
    for await (const chunk of response.body.setEncoding("utf8")) {
      const lines = (partial + chunk).split("\n");
      partial = lines.pop() ?? "";
      for (const line of lines) if (line !== "") this.#apply(JSON.parse(line) as WatchEvent<T>);
    }
  }

  #apply({ type, object }: WatchEvent<T>): void {
    if (type === "ERROR") throw new ApiError(object.code, object);
    this.#resourceVersion = object.metadata.resourceVersion ?? "";
    if (type === "BOOKMARK") return;
    const key = keyOf(object.metadata);
    this.#watchedKeys?.add(key);
    this.#store(key, type === "DELETED" ? undefined : this.#prepare(object));
  }

  /** The cached object, if it is the listed version. Using it again keeps a list from doubling the cache's memory. */
  #cachedIfUnchanged(key: string, { metadata: { resourceVersion } }: T): T | undefined {
    const cached = this.#objects.get(key);
    return resourceVersion && cached?.metadata.resourceVersion === resourceVersion ? cached : undefined;
  }

  /** The object as it is cached, or undefined if the filter refuses it. Listed objects come without their `kind`. */
  #prepare(object: T): T | undefined {
    const { apiVersion, kind } = this.#resource;
    const { managedFields: _, ...metadata } = object.metadata;
    const whole = { ...object, apiVersion, kind, metadata };
    const trimmed = this.#options.trim?.(whole) ?? whole;
    return this.#passesFilter(trimmed) ? trimmed : undefined;
  }

  #passesFilter(object: T): boolean {
    return this.#options.filter?.(object) ?? true;
  }

  #store(key: string, after: T | undefined): void {
    const before = this.#objects.get(key);
    if (after) this.#objects.set(key, after);
    else this.#objects.delete(key);
    if (!after && !before) return;
    for (const listener of this.#listeners) {
      try {
        listener(key, after, before);
      } catch (error) {
        // One object must not stop the watch of all the others.
        this.#log.error({ err: error, object: key }, `failed to handle a change of ${this.#resource.plural}`);
      }
    }
  }
}
