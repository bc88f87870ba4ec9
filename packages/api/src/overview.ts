import type { HealthCheckJson, PodsBehindJson } from "./evidence.ts";
import type { FaultJson } from "./faults.ts";
import type { ClusterJson, ShortList } from "./lists.ts";
import type { MeshVerdictJson } from "./mesh.ts";
import type { ProblemJson, ProblemListJson } from "./problems.ts";
import type { CertificateJson, TargetBrief, TargetDetailJson, TargetState } from "./targets.ts";
import type { NodeUsage, PodUsage, ServiceUsage, TrendPoint } from "./usage.ts";

// The bodies that join targets, problems and usage.

export interface OverviewJson extends Pick<ProblemListJson, "time" | "agents" | "controller"> {
  readonly bus: { readonly connected: boolean };
  readonly counts: Readonly<Record<TargetState, number>>;
  /** The targets that are failing, in error or stale, by state and reason. The largest group of a state is first. */
  readonly troubles: readonly ({ readonly state: TargetState; readonly reason: string } & ShortList<TargetBrief>)[];
  /** Those that pass now and have a `recoveredAt`, the latest first. */
  readonly recentlyFailed: ShortList<TargetBrief>;
  /** Those that no target shows, such as a bad modules file. */
  readonly faults: ShortList<FaultJson>;
  /** Those that expire within 30 days, the soonest first. */
  readonly certificates: ShortList<TargetBrief & CertificateJson>;
  /** Those that are failing, in error or stale. */
  readonly healthChecks: ShortList<HealthCheckJson>;
  /** Why `healthChecks` may lack some. */
  readonly healthChecksError?: string;
  /** Those that are True first, then those of tainted or silent nodes. */
  readonly problems: ShortList<ProblemJson>;
  /** The mesh's verdicts on zones, servers and the whole. Those on nodes are among the `problems`. */
  readonly network: ShortList<MeshVerdictJson>;
  readonly probers: ShortList<ProberJson>;
  /** Empty unless this is a hub. */
  readonly clusters: readonly ClusterJson[];
}

/** An item of `/api/v1/probers`. */
export interface ProberJson {
  readonly cluster?: string;
  readonly name: string;
  readonly location: string;
  readonly modules: readonly string[];
  readonly scheduling: boolean;
  readonly inFlight: number;
  readonly capacity: number;
  readonly utilization: number;
  readonly maxLateSeconds: number;
}

/** The body of `/api/v1/trial`. `seconds` is absent for a location whose trial did not end in time. */
export interface TrialJson {
  readonly locations: readonly { readonly location: string; readonly seconds?: number }[];
}

export type HealthCheckDetailJson = HealthCheckJson & PodsBehindJson & { readonly time: string };

export interface WhyJson {
  readonly targets: ShortList<TargetDetailJson>;
  readonly healthChecks: ShortList<HealthCheckDetailJson>;
}

export type StoppedPod = Pick<PodUsage, "namespace" | "name" | "uid" | "node" | "oomKills"> & {
  /** Such as CrashLoopBackOff. */
  readonly waiting: string;
};

export interface NodeDetailJson {
  readonly time: string;
  readonly cluster?: string;
  readonly name: string;
  /** Absent while the node is silent. */
  readonly usage?: NodeUsage;
  /** The last half hour, or with `since` up to a day. */
  readonly trend: readonly TrendPoint[];
  /** The heaviest first, by `sortBy`. A pod that is not running is listed for its OOM kills alone. */
  readonly pods: ShortList<PodUsage | StoppedPod>;
  readonly services: ShortList<ServiceUsage>;
  readonly problems: readonly ProblemJson[];
  /** The conditions that the agent reports as False. */
  readonly healthy: readonly string[];
  /** Events and changes of taints, the newest first. */
  readonly timeline: ShortList<{
    readonly at: string;
    readonly warning: boolean;
    readonly reason: string;
    readonly message: string;
    readonly count: number;
  }>;
}
