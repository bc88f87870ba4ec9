import type { EvidenceFact } from "./evidence.ts";
import type { ShortList } from "./lists.ts";

// The bodies that come from what the recorder has stored.

/** The four add up to the whole span. Time before a target was first probed is unmeasured. */
export interface TimeSpent {
  readonly upSeconds: number;
  readonly downSeconds: number;
  readonly maintenanceSeconds: number;
  readonly unmeasuredSeconds: number;
}

/** A Probe's `picket.dev/objective`, held against the last 30 days. */
export interface BudgetJson {
  /** From 0 to 1. */
  readonly objective: number;
  readonly allowedSeconds: number;
  readonly spentSeconds: number;
  /** The share that is left. It is negative once the objective is missed. */
  readonly remaining: number;
  /** "fast" would spend the budget within days, and "slow" within the 30 days. */
  readonly burn?: "fast" | "slow";
}

export interface UptimeJson extends TimeSpent {
  /** As in `/api/v1/targets`. For a target that is no longer probed it is `historyId`. */
  readonly id: string;
  /** It stays the same through edits of labels, interval and module. Routes that take an `id` take this too. */
  readonly historyId: string;
  readonly cluster?: string;
  readonly namespace: string;
  readonly probe: string;
  readonly target: string;
  readonly location: string;
  /** Up as a share of up and down. It is null if there was neither. */
  readonly uptime: number | null;
  /** When its history begins. */
  readonly firstSeen: string;
  readonly removedAt?: string;
  readonly budget?: BudgetJson;
  /** With `step=hour` or `step=day`, a summary of each in UTC, the oldest first. The first and last may be partial. */
  readonly bars?: readonly (TimeSpent & { readonly start: string })[];
}

/** The state of the recorder, which says how far the rest of a body can be trusted. */
export interface RecordingJson {
  /** False if the recorder has not written lately. The time since is unmeasured. */
  readonly active: boolean;
  /** These two are absent if no recorder has ever run. */
  readonly through?: string;
  readonly keptSince?: string;
  /** Whether history has been dropped for want of room. */
  readonly full: boolean;
  /** Where `picket silence` puts its files, under `picket up`. */
  readonly silencesFolder?: string;
}

/** The body of `/api/v1/uptime`. */
export interface UptimeListJson {
  readonly time: string;
  readonly from: string;
  readonly recording: RecordingJson;
  readonly total: number;
  /** The lowest uptime first. With `sortBy=budget`, only those with an objective, the least budget first. */
  readonly targets: readonly UptimeJson[];
  /** The downtime of all `total` targets, the largest first. Failures too short for an incident have the kind "brief". */
  readonly causes: readonly {
    readonly kind: CauseKind | "brief";
    readonly name: string;
    readonly downSeconds: number;
  }[];
}

export const CAUSE_KINDS = [
  "probe",
  "certificate",
  "node",
  "oom_kill",
  "rollout",
  "crash",
  "throttling",
  "no_endpoints",
  "name_server",
  "location",
  "host",
  "unknown",
] as const;
export type CauseKind = (typeof CAUSE_KINDS)[number];

export interface CauseJson {
  readonly kind: CauseKind;
  /** Such as a node, `NAMESPACE/WORKLOAD` or a host. It is empty for "unknown". */
  readonly name: string;
  /** One sentence, in lower case and with no full stop. */
  readonly text: string;
}

export interface IncidentJson {
  readonly id: string;
  readonly cluster?: string;
  readonly start: string;
  /** It is null while the incident lasts. */
  readonly end: string | null;
  readonly cause: CauseJson;
  readonly targetCount: number;
  readonly namespaces: readonly string[];
  /** The target that failed first. */
  readonly firstTarget: string;
}

/** The body of `/api/v1/incidents`. Those that last come first, then the latest. */
export interface IncidentListJson {
  readonly time: string;
  readonly recording: RecordingJson;
  readonly total: number;
  readonly incidents: readonly IncidentJson[];
}

export interface IncidentTargetJson {
  readonly historyId: string;
  readonly namespace: string;
  readonly probe: string;
  readonly target: string;
  readonly location: string;
  readonly start: string;
  readonly end: string | null;
  /** Set while it passes, but has not done so for long enough to count as recovered. */
  readonly passingSince?: string;
  readonly reason: string;
  readonly detail: string;
  /** The start of the failing response, masked. */
  readonly excerpt?: string;
}

/** The body of `/api/v1/incident`. All of it but `time`, `passingSince` and the steps of drains was stored while the incident lasted. */
export interface IncidentDetailJson extends IncidentJson {
  readonly time: string;
  readonly targets: ShortList<IncidentTargetJson>;
  readonly findings: readonly EvidenceFact[];
  /** Such as "Service shop/web → 2 pods". */
  readonly routes: readonly string[];
  /** The findings that have a time, the steps of its nodes' drains, and what became of the incident. The oldest is first. */
  readonly timeline: readonly {
    readonly at: string;
    readonly kind: "finding" | "started" | "opened" | "cause" | "ended" | "reopened" | "drain";
    readonly text: string;
  }[];
}

/** It is rounded down, so that any downtime at all shows. */
export function formatUptime(share: number | null): string {
  return share === null ? "-" : `${Math.floor(share * 100_000 + 1e-6) / 1000}%`;
}
