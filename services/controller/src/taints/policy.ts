import type { Taint } from "@picket/kinds/core";
import { MARK_PREFIX, TAINT_VALUE } from "@picket/kinds/marks";
import { DEFAULT_DRAIN_SETTINGS, type DrainSettings, type RuleDrain } from "../drains/settings.ts";

export const EFFECTS = ["NoSchedule", "PreferNoSchedule", "NoExecute"] as const;

export interface TaintRule {
  /** The condition, and the status that is the problem. Only the opposite status is recovery. */
  readonly type: string;
  readonly status: "True" | "False";
  readonly effect: (typeof EFFECTS)[number];
  readonly taintAfterMs: number;
  readonly releaseAfterMs: number;
  readonly drain?: RuleDrain;
}

export type NodeLimit = { readonly nodes: number } | { readonly percent: number };

export interface TaintPolicy {
  /** The rules that are switched on. There are none while tainting as a whole is off. */
  readonly rules: readonly TaintRule[];
  /** What precedes the condition's type in a taint's key: a domain and a slash. */
  readonly prefix: string;
  readonly cap: NodeLimit;
  /** Only "active" changes anything. */
  readonly mode: "active" | "dry_run" | "paused";
  readonly taintControlPlane: boolean;
  readonly drains: DrainSettings;
}

export const NO_RULES: TaintPolicy = {
  rules: [],
  prefix: MARK_PREFIX,
  cap: { nodes: 1 },
  mode: "active",
  taintControlPlane: false,
  drains: DEFAULT_DRAIN_SETTINGS,
};

export function taintOf({ type, effect }: Pick<TaintRule, "type" | "effect">, prefix: string): Taint {
  const key = prefix + type;
  return prefix === MARK_PREFIX ? { key, effect } : { key, value: TAINT_VALUE, effect };
}

/** The type of the condition that one of Picket's taints stands for, whatever its prefix. */
export function conditionTypeOf({ key }: Taint): string {
  return key.slice(key.indexOf("/") + 1);
}

export function capFor(cap: NodeLimit, nodeCount: number): number {
  return "nodes" in cap ? cap.nodes : Math.max(1, Math.floor((cap.percent * nodeCount) / 100));
}
