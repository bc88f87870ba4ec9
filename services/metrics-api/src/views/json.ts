import type { HealthCheckJson } from "../causes/health-checks.ts";
import type { Behind } from "../causes/index.ts";
import type { ClusterView } from "../clusters/view.ts";
import type { FaultJson, FaultListJson } from "../faults/json.ts";
import type { CertificateJson, PhaseJson } from "../probes/facts.ts";
import type { ProberJson, TargetJson } from "../probes/json.ts";
import type { State } from "../probes/target.ts";
import type { Problem, ProblemsView } from "../problems/view.ts";
import type { TrendPoint } from "../resources/trends.ts";
import type { NodeUsage, PodUsage, ServiceUsage } from "../resources/usage.ts";

// The bodies of /api/v1 that join several streams. Times are RFC 3339, and fields are only ever added.

export type { Evidence, Finding } from "../causes/evidence.ts";
export type { Behind, CertificateJson, FaultJson, FaultListJson, HealthCheckJson, PhaseJson };

/** The first few of a list that may be long. */
export interface Some<Item> {
  readonly total: number;
  readonly items: readonly Item[];
}

/** A target without its labels and series. */
export type TargetBrief = Pick<
  TargetJson,
  "id" | "cluster" | "kind" | "namespace" | "probe" | "target" | "state" | "reason" | "detail" | "quorum"
> & {
  /** Only for a Probe with several. */
  readonly location?: string;
  readonly since?: string;
};

export interface OverviewJson extends Pick<ProblemsView, "time" | "agents" | "controller"> {
  readonly bus: { readonly connected: boolean };
  readonly counts: Readonly<Record<State, number>>;
  /** The targets that are failing, in error or stale, by state and reason. The largest group of a state is first. */
  readonly troubles: readonly ({ readonly state: State; readonly reason: string } & Some<TargetBrief>)[];
  /** Those that no target shows, such as a bad modules file. */
  readonly faults: Some<FaultJson>;
  /** Those that expire within 30 days, the soonest first. */
  readonly certificates: Some<TargetBrief & CertificateJson>;
  /** Those that are failing, in error or stale. */
  readonly healthChecks: Some<HealthCheckJson>;
  /** Why `healthChecks` may lack some. */
  readonly healthChecksError?: string;
  /** Those that are True first, then those of tainted or silent nodes. */
  readonly problems: Some<Problem>;
  readonly probers: Some<ProberJson>;
  /** Empty unless this is a hub. */
  readonly clusters: readonly ClusterView[];
}

export type TargetDetailJson = TargetJson &
  Behind & {
    readonly time: string;
    /** Oldest first, like `changes`. */
    readonly runs: readonly { readonly at: string; readonly success: boolean; readonly durationSeconds: number }[];
    readonly changes: readonly (Pick<TargetJson, "state" | "reason" | "detail"> & { readonly at: string })[];
    readonly phases: readonly PhaseJson[];
    readonly certificate?: CertificateJson;
    /** For a Probe with several locations, this target as each sees it. */
    readonly locations: readonly TargetBrief[];
    /** What else is wrong with its Probe, such as an edit that was refused or a field that is ignored. */
    readonly notes: readonly Pick<FaultJson, "reason" | "detail">[];
  };

export type HealthCheckDetailJson = HealthCheckJson & Behind & { readonly time: string };

export interface WhyJson {
  readonly targets: Some<TargetDetailJson>;
  readonly healthChecks: Some<HealthCheckDetailJson>;
}

export interface NodeDetailJson {
  readonly time: string;
  readonly cluster?: string;
  readonly name: string;
  /** Absent while the node is silent. */
  readonly usage?: NodeUsage;
  readonly trend: readonly TrendPoint[];
  /** The heaviest first, by `sortBy`. */
  readonly pods: Some<PodUsage>;
  readonly services: Some<ServiceUsage>;
  readonly problems: readonly Problem[];
  /** The conditions that the agent reports as False. */
  readonly healthy: readonly string[];
  /** Events and changes of taints, the newest first. */
  readonly timeline: Some<{
    readonly at: string;
    readonly warning: boolean;
    readonly reason: string;
    readonly message: string;
    readonly count: number;
  }>;
}
