import type { Bus, ServerClock } from "@picket/bus";
import type { Fault } from "@picket/bus/faults";
import type { Labels } from "@picket/exposition";
import type { Kube } from "@picket/kube";
import type { Service } from "@picket/service";
import type { Edges } from "./clusters/edges.ts";

/** What the parts of metrics-api share. */
export interface Platform {
  readonly service: Service;
  readonly bus: Bus;
  readonly clock: ServerClock;
  /** Undefined without a cluster. */
  readonly kube: Kube | undefined;
  readonly edges: Edges;
  /** What this replica is not doing. A part adds its fault under a key of its own, and deletes it once it is mended. */
  readonly ownFaults: Map<string, Fault>;
  /** Added to every series: `cluster` when one is configured, and otherwise nothing. */
  readonly clusterLabels: Labels;
}
