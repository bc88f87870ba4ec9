import type { ProberJson } from "@picket/api";
import { HttpError } from "@picket/service";
import type { Clusters } from "../clusters/clusters.ts";
import type { NamedPart, PerCluster } from "../clusters/per-cluster.ts";
import { explainByIgnoredField } from "../faults/ignored-fields.ts";
import type { ClusterHistory } from "../history/cluster.ts";
import { withHistory } from "../history/target.ts";
import { concatAll } from "../lists.ts";
import type { Platform } from "../platform.ts";
import { ClusterProbes } from "./cluster.ts";
import { describeProber } from "./json.ts";
import type { TargetSource } from "./list.ts";
import { compareRows } from "./row-index.ts";
import { RECENTLY_MS, statusOf, type TargetStatus, type TrackedTarget } from "./target.ts";

export const RESULTS_NOT_READ = "the probe results have not been read yet";

/** The targets of this cluster and its edges. A method that takes a query covers the clusters that it selects. */
export class AllProbes {
  readonly parts: PerCluster<ClusterProbes>;
  readonly #clusters: Clusters;

  readonly #histories: PerCluster<ClusterHistory>;

  constructor(platform: Platform, histories: PerCluster<ClusterHistory>) {
    this.#histories = histories;
    const own = new ClusterProbes(platform);
    this.#clusters = platform.clusters;
    this.parts = platform.clusters.attach(own, (edge) => {
      return new ClusterProbes({ ...edge, clusterLabels: { cluster: edge.name } }, own);
    });
  }

  get loaded(): boolean {
    return this.parts.own.loaded && this.#clusters.settled;
  }

  /** Throws HttpError until the stored results have been read. */
  requireLoaded(): void {
    if (this.loaded) return;
    const outage = this.parts.own.reported.busOutage;
    throw new HttpError(503, outage ? `${RESULTS_NOT_READ}, because ${outage.detail}` : RESULTS_NOT_READ);
  }

  /** Throws as `requireLoaded` does. */
  select(query: URLSearchParams): NamedPart<ClusterProbes>[] {
    this.requireLoaded();
    return this.parts.select(query);
  }

  rows(query: URLSearchParams): TrackedTarget[] {
    return concatAll(this.select(query).map(([, part]) => part.rows()));
  }

  /** What `/api/v1/targets` is made from. */
  source(query: URLSearchParams, nowMs: number): TargetSource {
    const indexes = this.select(query).map(([, part]) => part.index());
    const sorted = concatAll(indexes.map((index) => index.sorted()));
    return {
      sorted: indexes.length > 1 ? sorted.sort(compareRows) : sorted,
      inGroup: (group) => indexes.flatMap((index) => index.inGroup(group)),
      isSteady: this.steadyTest(nowMs),
      statusOf: (target) => this.statusOf(target, nowMs),
    };
  }

  probers(query: URLSearchParams): ProberJson[] {
    return this.parts.select(query).flatMap(([name, part]) => part.probers().map((one) => describeProber(name, one)));
  }

  /** Adds its past, and any cause that lies outside the target's own results, such as a lost connection or an ignored field. */
  readonly statusOf = (target: TrackedTarget, nowMs: number): TargetStatus => {
    const status = withHistory(statusOf(target, nowMs), this.#histories.of(target.cluster), nowMs);
    if (status.state === "failing") {
      return explainByIgnoredField(status, this.parts.of(target.cluster).reported.ofProbe(target.check.owner));
    }
    const cause = (status.state === "stale" || status.state === "pending") && this.#whyUnheard(status);
    return cause ? { ...status, ...cause } : status;
  };

  /**
   * A quick test that nearly every target meets: it passes, and has not failed lately. It may refuse such a target too,
   * and `statusOf` has the last word on those that it refuses.
   */
  steadyTest(nowMs: number): (target: TrackedTarget) => boolean {
    const recovered = new Set<TrackedTarget>();
    for (const [cluster, part] of this.parts.all()) {
      for (const key of this.#histories.of(cluster).targets.recoveredAfter(nowMs - RECENTLY_MS)) {
        for (const row of part.index().withHistoryKey(key)) recovered.add(row);
      }
    }
    const second = Math.ceil(nowMs / 1000);
    return (target) => (target.steadyUntilSecond ?? 0) >= second && !recovered.has(target);
  }

  /** The statuses of the rows that `steadyTest` refuses. All the others pass. */
  unsteady(rows: readonly TrackedTarget[], nowMs: number): TargetStatus[] {
    const isSteady = this.steadyTest(nowMs);
    return rows.filter((row) => !isSteady(row)).map((row) => this.statusOf(row, nowMs));
  }

  /** Why a target has no fresh result, if the probers are not to blame. */
  #whyUnheard({ target, state }: TargetStatus): Pick<TargetStatus, "reason" | "detail"> | undefined {
    const { check, cluster = "" } = target;
    const clusters = this.#clusters;
    const edge = clusters.edges.get(cluster) ?? clusters.edgeAt(check.location);
    const detail = clusters.whyDisconnected() ?? clusters.whyDisconnected(edge?.name);
    if (detail) return { reason: "disconnected", detail };
    const outage = this.parts.of(edge?.name).reported.busOutage;
    if (outage) return { reason: "bus", detail: `the bus is at fault: ${outage.detail}` };
    if (state === "stale" && clusters.isCatchingUp) {
      return {
        reason: "disconnected",
        detail: "metrics-api has just connected to NATS, and is reading what it missed",
      };
    }
    if (!edge || edge.name === cluster || edge.acceptsHubChecks !== false) return undefined;
    return { reason: "not_accepted", detail: `"${edge.name}" runs the hub's checks only with --accept-hub-checks` };
  }
}
