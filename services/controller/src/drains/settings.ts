import type { RecurringWindow } from "@picket/kinds/maintenance-window";
import type { NodeLimit } from "../taints/policy.ts";

const MINUTE_MS = 60_000;

export const DEFAULT_DRAIN_AFTER_MS = 5 * MINUTE_MS;
/** For a rule that drains. Any other lifts its taint at once. */
export const DEFAULT_RELEASE_AFTER_MS = 5 * MINUTE_MS;
/** `maxAttempts` counts the drains of a node that began within this time. */
export const ATTEMPTS_COUNT_FOR_MS = 24 * 60 * MINUTE_MS;

/** An object of a kind `XTemplate`, from which an `X` is made for a drained node. */
export interface TemplateReference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
}

/** What `drain: true` adds to a taint rule. */
export interface RuleDrain {
  readonly afterMs: number;
  readonly template?: TemplateReference;
}

/** Of the nodes that have the same value of this label, at most `max` are cordoned at once. */
export interface DrainBudget {
  readonly label: string;
  readonly max: NodeLimit;
}

/** The settings under `npc.drain`, which docs/drains.md describes. */
export interface DrainSettings {
  readonly maxConcurrent: number;
  readonly gapMs: number;
  readonly timeoutMs: number;
  readonly maxAttempts: number;
  readonly podsAtOnce: number;
  readonly breaker: NodeLimit;
  readonly budgets: readonly DrainBudget[];
  /** With none, any time will do. */
  readonly windows: readonly RecurringWindow[];
  readonly evict: Readonly<Record<"barePods" | "localData" | "optedOut", boolean>>;
}

export const DEFAULT_DRAIN_SETTINGS: DrainSettings = {
  maxConcurrent: 1,
  gapMs: 10 * MINUTE_MS,
  timeoutMs: 30 * MINUTE_MS,
  maxAttempts: 3,
  podsAtOnce: 10,
  breaker: { percent: 20 },
  budgets: [{ label: "topology.kubernetes.io/zone", max: { percent: 25 } }],
  windows: [],
  evict: { barePods: false, localData: false, optedOut: false },
};
