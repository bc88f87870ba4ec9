import type { PodsBehindJson } from "./evidence.ts";
import type { FaultJson } from "./faults.ts";
import type { CauseJson, IncidentJson } from "./history.ts";
import type { ClusterJson, ShortList } from "./lists.ts";

/**
 * `passing` and `failing` are about the target, and have `up 1`. `stale` (no result for three intervals) and `error`
 * (it cannot be probed as written) are about Picket, and have `up 0`. `pending` is too new to have any series.
 */
export const TARGET_STATES = ["failing", "error", "stale", "pending", "passing"] as const;
export type TargetState = (typeof TARGET_STATES)[number];

/** What the locations of one target say together. */
export interface Quorum {
  /**
   * "down": enough locations fail. "partial": some fail, too few, and another reaches the target. "up": none fails
   * and one passes. "unknown": none passes and too few fail, because the rest have no fresh result.
   */
  readonly verdict: "up" | "partial" | "down" | "unknown";
  readonly locations: number;
  readonly passing: number;
  readonly failing: number;
  /** How many must fail for "down". */
  readonly needed: number;
}

export interface TargetJson {
  readonly id: string;
  /** The cluster whose Probe it is, if that has a name. */
  readonly cluster?: string;
  /**
   * Only on a row that stands for a "Probe", a "File" or a route such as an "Ingress" that is at fault. `probe` is
   * then its name, and `target`, `module` and `location` are empty.
   */
  readonly kind?: string;
  readonly namespace: string;
  readonly probe: string;
  readonly target: string;
  readonly module: string;
  readonly location: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly intervalSeconds: number;
  readonly state: TargetState;
  /** Empty while passing. */
  readonly reason: string;
  readonly detail: string;
  /** Only on a passing target that has failed within the last 15 minutes: when it passed again. */
  readonly recoveredAt?: string;
  /** The MaintenanceWindow that covers it now. */
  readonly maintenance?: { readonly window: string; readonly until: string };
  /** With a list of locations, what they say together. */
  readonly quorum?: Quorum;
  /** Present while passing or failing, and for the error `ignored_field`. */
  readonly result?: {
    readonly success: boolean;
    readonly at: string;
    readonly ageSeconds: number;
    readonly since: string;
    readonly durationSeconds: number;
    readonly lateSeconds: number;
    /** It is empty for a caller who may read only namespaces. */
    readonly prober: string;
    /** The start of the response that made it fail, masked. */
    readonly excerpt?: string;
    /** By series, before the target's labels and relabeling. */
    readonly metrics: Readonly<Record<string, number>>;
  };
}

export interface TargetListJson {
  /** When this was put together, on the bus's clock. */
  readonly time: string;
  /** Of the targets that match `namespace`, `search` and `labelSelector`, whatever their state. */
  readonly counts: Readonly<Record<TargetState, number>>;
  /** How many match every filter, before paging. */
  readonly total: number;
  readonly targets: readonly TargetJson[];
  /** The first of the faults that no target shows, such as a bad modules file. */
  readonly faults?: ShortList<FaultJson>;
  /** Only on a hub. */
  readonly clusters?: readonly ClusterJson[];
}

/** A target without its labels and series. */
export type TargetBrief = Pick<
  TargetJson,
  | "id"
  | "cluster"
  | "kind"
  | "namespace"
  | "probe"
  | "target"
  | "state"
  | "reason"
  | "detail"
  | "quorum"
  | "recoveredAt"
  | "maintenance"
> & {
  /** Only for a Probe with several. */
  readonly location?: string;
  readonly since?: string;
};

export interface PhaseJson {
  readonly phase: string;
  readonly seconds: number;
}

export interface CertificateJson {
  /** Of the certificate in the chain that expires first. The rest describes the target's own. */
  readonly expiresAt: string;
  readonly subject?: string;
  readonly issuer?: string;
  readonly names: readonly string[];
  readonly sha256?: string;
  readonly protocol?: string;
}

export type TargetDetailJson = TargetJson &
  PodsBehindJson & {
    readonly time: string;
    /** Oldest first, like `changes`. */
    readonly runs: readonly { readonly at: string; readonly success: boolean; readonly durationSeconds: number }[];
    readonly changes: readonly (Pick<TargetJson, "state" | "reason" | "detail"> & { readonly at: string })[];
    /** How many changes there have been. `changes` has the last hundred. */
    readonly totalChanges: number;
    /** See `UptimeJson`. */
    readonly historyId: string;
    /** Present while it fails. */
    readonly cause?: CauseJson;
    /** The latest of its incidents, the newest first. */
    readonly incidents: ShortList<IncidentJson>;
    readonly phases: readonly PhaseJson[];
    readonly certificate?: CertificateJson;
    /** For a Probe with several locations, this target as each sees it. */
    readonly locations: readonly TargetBrief[];
    /** What else is wrong with its Probe, such as an edit that was refused or a field that is ignored. */
    readonly notes: readonly Pick<FaultJson, "reason" | "detail">[];
  };
