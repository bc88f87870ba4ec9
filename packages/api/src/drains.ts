/** The reason of each step of a drain, as its Event and the node's timeline give it, and the type of that Event. */
export const DRAIN_STEPS = {
  DrainWaiting: "Warning",
  DrainDryRun: "Normal",
  DrainStarted: "Warning",
  DrainEvicting: "Normal",
  DrainBlocked: "Warning",
  DrainHalted: "Warning",
  DrainStopped: "Warning",
  DrainFinished: "Normal",
  DrainReleased: "Normal",
  DrainBreakerTripped: "Warning",
  DrainBreakerReset: "Normal",
  RemediationRequested: "Warning",
  RemediationFailed: "Warning",
} as const;
export type DrainStepReason = keyof typeof DRAIN_STEPS;

export function isDrainStep(reason: string): reason is DrainStepReason {
  return Object.hasOwn(DRAIN_STEPS, reason);
}

/** docs/drains.md says what each means. */
export const DRAIN_STATES = [
  "holding",
  "waiting",
  "draining",
  "blocked",
  "halted",
  "stopped",
  "drained",
  "handed_off",
  "releasing",
  "dry_run",
  "paused",
  "failed",
] as const;
export type DrainState = (typeof DRAIN_STATES)[number];

/** The body of `/api/v1/node-states`, which `picket replay` runs rules over. */
export interface NodeStatesJson {
  readonly time: string;
  /** The start of the span that was asked for, or of the record if that is later. It is absent if there is no record. */
  readonly from?: string;
  /** The times in which nothing was recorded. */
  readonly gaps: readonly { readonly start: string; readonly end: string }[];
  /** The oldest first. Each node's last state before `from` is among them. */
  readonly states: readonly NodeStateJson[];
}

/** A node as it was from `at` until its next state. Only the labels and conditions that were asked for are given. */
export interface NodeStateJson {
  readonly at: string;
  readonly node: string;
  readonly gone?: boolean;
  /** Whether an autoscaler or the cloud was taking it away. */
  readonly leaving?: boolean;
  readonly labels: Readonly<Record<string, string>>;
  /** The status of each, by type. */
  readonly conditions: Readonly<Record<string, string>>;
}
