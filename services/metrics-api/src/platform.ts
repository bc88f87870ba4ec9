import type { Bus, ServerClock } from "@picket/bus";
import type { Fault } from "@picket/bus/faults";
import type { Labels } from "@picket/exposition";
import type { Caches, Kube } from "@picket/kube";
import type { Service } from "@picket/service";
import type { Causes } from "./causes/index.ts";
import type { Clusters } from "./clusters/clusters.ts";
import type { PerCluster } from "./clusters/per-cluster.ts";
import type { ClusterHistory } from "./history/cluster.ts";
import type { AllProbes } from "./probes/all-probes.ts";
import type { AllProblems } from "./problems/index.ts";
import type { ClusterUsage } from "./resources/index.ts";

/** What the parts of metrics-api share. */
export interface Platform {
  readonly service: Service;
  readonly bus: Bus;
  readonly clock: ServerClock;
  /** These two are undefined without a cluster. */
  readonly kube?: Kube;
  readonly caches?: Caches;
  readonly clusters: Clusters;
  /** What this replica is not doing, by reason. */
  readonly ownFaults: Map<string, Fault>;
  /** Added to every series: `cluster` when one is configured, and otherwise nothing. */
  readonly clusterLabels: Labels;
}

/** What metrics-api has read, for the parts that join it. */
export interface Sources {
  readonly probes: AllProbes;
  readonly problems: AllProblems;
  readonly usage: PerCluster<ClusterUsage>;
  readonly histories: PerCluster<ClusterHistory>;
  readonly causes: Causes;
}
