import type { Kube } from "@picket/kube";
import type { Logger } from "@picket/service";
import { describeError } from "@picket/service/errors";
import { Backoff, Wakeup } from "@picket/service/tasks";
import type { CustomMetric, ExternalMetric, MetricCatalog } from "../catalog.ts";
import { BUILTIN_KINDS, type DescribedKind, findKind } from "../kinds.ts";
import { discoverKinds } from "./cluster-kinds.ts";
import type { AdapterRule } from "./config.ts";
import { metricsOf, type SeriesListing } from "./metrics.ts";
import type { Prometheus } from "./prometheus.ts";

/** Listings are at least this far apart, and this many times the length of the last, so that a costly one stays rare. */
const MIN_REST_MS = 1000;
const REST_FACTOR = 50;

export interface RelistOptions {
  readonly relistMs: number;
  /** How far back a listing looks for series. */
  readonly maxAgeMs: number;
}

type RuleCatalogOptions = RelistOptions & {
  readonly prometheus: Prometheus;
  readonly kube?: Kube;
  readonly log: Logger;
  /** These are offered after the rules' metrics, so that a file brought from prometheus-adapter keeps its meaning. */
  readonly builtin: MetricCatalog;
  /** Is told, after each attempt, how many rules' series could not be listed. */
  readonly onListed?: (failingRules: number) => void;
};

/** Keeps the list of the rules' metrics. A listing that fails leaves the one before it in use. */
export class RuleCatalog implements MetricCatalog {
  custom: readonly CustomMetric[];
  external: readonly ExternalMetric[];
  readonly #options: RuleCatalogOptions;
  readonly #wakeup = new Wakeup();
  #rules: readonly AdapterRule[] = [];
  #kinds: readonly DescribedKind[] = Object.values(BUILTIN_KINDS);
  /** By `seriesQuery`. */
  #listings = new Map<string, SeriesListing | undefined>();
  #troubles = new Set<string>();
  #rulesChanged = false;
  #wantedEarly = false;

  constructor(options: RuleCatalogOptions) {
    this.#options = options;
    this.custom = options.builtin.custom;
    this.external = options.builtin.external;
  }

  onUnknownMetric(): void {
    this.#wantedEarly = true;
    this.#wakeup.wake();
  }

  setRules(rules: readonly AdapterRule[]): void {
    this.#rules = rules;
    this.#rulesChanged = true;
    this.#wakeup.wake();
  }

  async run(signal: AbortSignal): Promise<void> {
    const { relistMs } = this.#options;
    const backoff = new Backoff(MIN_REST_MS, relistMs);
    let earlyMs = Number.POSITIVE_INFINITY;
    let dueMs = Number.POSITIVE_INFINITY;
    while (!signal.aborted) {
      const startedMs = performance.now();
      const nextMs = this.#wantedEarly ? Math.min(earlyMs, dueMs) : dueMs;
      if (!this.#rulesChanged && startedMs < nextMs) {
        await this.#wakeup.wait(signal, nextMs - startedMs);
        continue;
      }
      this.#rulesChanged = false;
      this.#wantedEarly = false;
      await this.#relist(signal);
      const endedMs = performance.now();
      const restMs = Math.max(MIN_REST_MS, REST_FACTOR * (endedMs - startedMs));
      // Prometheus may have started together with metrics-api, and have nothing to show for a moment yet.
      const isComplete = this.#troubles.size === 0 && [...this.#listings.values()].every((listing) => listing?.size);
      if (isComplete) backoff.reset();
      earlyMs = endedMs + restMs;
      dueMs = endedMs + (isComplete ? relistMs : Math.min(relistMs, Math.max(restMs, backoff.nextMs())));
    }
  }

  async #relist(signal: AbortSignal): Promise<void> {
    const { prometheus, kube, log, maxAgeMs, builtin } = this.#options;
    const rules = this.#rules;
    const troubles = new Set<string>();
    const note = (what: string, error: unknown): void => void troubles.add(`${what}: ${describeError(error)}`);
    try {
      if (kube) this.#kinds = await discoverKinds(kube, signal);
    } catch (error) {
      note("cannot list the cluster's kinds", error);
    }

    const listings = new Map<string, SeriesListing | undefined>();
    let failingRules = 0;
    // One at a time, since each may be heavy for Prometheus.
    for (const query of new Set(rules.map(({ seriesQuery }) => seriesQuery))) {
      try {
        listings.set(query, await prometheus.series(query, Date.now() - maxAgeMs, signal));
      } catch (error) {
        listings.set(query, this.#listings.get(query));
        const failed = rules.filter(({ seriesQuery }) => seriesQuery === query);
        failingRules += failed.length;
        note(`${failed.map(({ id }) => id).join(", ")}: cannot list the series`, error);
      }
    }
    if (signal.aborted) return;

    const made = rules.flatMap((rule) => {
      for (const { resource } of rule.overrides) {
        if (!findKind(this.#kinds, resource)) troubles.add(`${rule.id}: the cluster has no resource "${resource}"`);
      }
      try {
        return metricsOf(rule, listings.get(rule.seriesQuery) ?? new Map(), this.#kinds, this.#options);
      } catch (error) {
        note(`${rule.id}: cannot be applied`, error);
        return [];
      }
    });
    // In prometheus-adapter, the last rule to give a name has it.
    this.custom = [...made.flatMap(({ custom }) => custom).reverse(), ...builtin.custom];
    this.external = [...made.flatMap(({ external }) => external).reverse(), ...builtin.external];
    for (const trouble of troubles) if (!this.#troubles.has(trouble)) log.warn(trouble);
    this.#listings = listings;
    this.#troubles = troubles;
    this.#options.onListed?.(failingRules);
  }
}
