import type { TargetState } from "./targets.ts";
/** In the order in which they are worth a look. */
export const EVIDENCE_KINDS = [
  "no_pods",
  "oom_kill",
  "node_problem",
  "taint",
  "drain",
  "rollout",
  "exit",
  "throttling",
  "memory",
  "not_ready",
  "node_event",
  "unseen",
] as const;

export interface EvidenceFact {
  readonly kind: (typeof EVIDENCE_KINDS)[number];
  /** The pod's. Only an incident's findings have it, since they may be about several. */
  readonly namespace?: string;
  readonly pod?: string;
  readonly node?: string;
  readonly at?: string;
  /** One sentence. */
  readonly text: string;
}

export interface PodEvidence extends Partial<PodHealth> {
  readonly name: string;
  readonly node: string;
  /** These two are absent while the pod is not measured. */
  readonly cpuCores?: number;
  readonly workingSetBytes?: number;
  /** The most that its cgroup, the kernel's log or its status shows. It is absent if none of them can tell. */
  readonly oomKills?: number;
  readonly peak: LimitShares;
}

/** What happened to the pods behind a target or a HealthCheck. It is what coincides, which is not always the cause. */
export interface Evidence {
  /** The objects that lead to the pods, such as an Ingress and then its Service. */
  readonly via: readonly { readonly kind: string; readonly namespace: string; readonly name: string }[];
  readonly namespace: string;
  /** Events count from this time on. */
  readonly since: string;
  readonly findings: readonly EvidenceFact[];
  readonly totalFindings: number;
  readonly totalPods: number;
  /** Those that `findings` names come first. */
  readonly pods: readonly PodEvidence[];
}

export interface PodHealth {
  readonly ready: boolean;
  readonly restarts: number;
  /** Why a container is not running, such as CrashLoopBackOff, or why the pod is on no node. */
  readonly waiting?: string;
  /** The latest time that one of its containers ended badly. */
  readonly lastExit?: {
    readonly container: string;
    readonly reason: string;
    readonly code: number;
    readonly at: string;
  };
}

export interface LimitShares {
  /** The share of scheduler periods in which the CPU limit was reached. Absent without a limit. */
  readonly throttling?: number;
  /** The working set as a share of its limit, in the container that is closest to it. */
  readonly memoryShare?: number;
}

/** The evidence about the pods behind a target or a HealthCheck, or the reason why there is none. */
export type PodsBehindJson =
  { readonly behind: Evidence } | { readonly behind?: undefined; readonly noPodsBecause: string };

export interface HealthCheckJson extends Readonly<Record<"matched" | "started" | "ready" | "live", number>> {
  readonly namespace: string;
  readonly name: string;
  /** As for targets, `failing` is about the pods. With `error` or `stale`, nothing is measured. */
  readonly state: TargetState;
  readonly detail: string;
  readonly since?: string;
  /** `kind` is "startup", "readiness" or "liveness", and `action` such as "GET /ready on port 8080". */
  readonly probes: readonly { readonly kind: string; readonly action: string }[];
  readonly lastFailure?: Readonly<Record<"pod" | "probe" | "reason" | "message" | "time", string>>;
}

/** The body of `/api/v1/healthchecks`. */
export interface HealthCheckListJson {
  readonly total: number;
  readonly healthChecks: readonly HealthCheckJson[];
}
