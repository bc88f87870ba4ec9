import { conditionOf } from "@picket/kinds/conditions";
import type { Node, NodeCondition, Taint } from "@picket/kinds/core";
import { recordedConditions, recordedTaints, taintId } from "@picket/kinds/marks";
import type { ConditionSince } from "./history.ts";
import { conditionTypeOf, type TaintPolicy, type TaintRule, taintOf } from "./policy.ts";

export const EXCLUDE_LABEL = "picket.dev/exclude-from-taints";
export const CONTROL_PLANE_LABELS = ["node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master"];

export type TaintChoice =
  | { readonly action: "add"; readonly reason: "problem" }
  | { readonly action: "keep"; readonly reason: "problem" | "unknown" }
  | { readonly action: "keep" | "withhold"; readonly reason: "hold"; readonly untilMs: number }
  | { readonly action: "remove"; readonly reason: "recovered" | "condition_gone" | "rule_gone" }
  | { readonly action: "withhold"; readonly reason: "excluded" | "control_plane" }
  | { readonly action: "withhold"; readonly reason: "cap"; readonly position: number };

/** What should become of one taint on one node. */
export interface PlannedTaint {
  readonly taint: Taint;
  /** For a taint that is kept: what it must become, because the prefix has changed. */
  readonly moveTo?: Taint;
  readonly type: string;
  readonly condition: NodeCondition | undefined;
  readonly sinceMs: number;
  /** When the problem had lasted long enough to taint, which orders the nodes that wait. */
  readonly dueMs: number;
  readonly decision: TaintChoice;
}

/** The taints that Picket recorded, and any that a rule would set, since a node cannot carry the same one twice. */
function ownTaints(node: Node, policy: TaintPolicy): Taint[] {
  const isOfRule = ({ key, effect }: Taint): boolean =>
    policy.rules.some((rule) => rule.effect === effect && policy.prefix + rule.type === key);
  return [...recordedTaints(node), ...(node.spec?.taints?.filter(isOfRule) ?? [])];
}

/** The taint that the node has for a rule: under today's prefix, or else under an earlier one. */
function presentFor(wanted: Taint, present: ReadonlyMap<string, Taint>): Taint | undefined {
  const isSameRule = (taint: Taint): boolean =>
    taint.effect === wanted.effect && conditionTypeOf(taint) === conditionTypeOf(wanted);
  return present.get(taintId(wanted)) ?? [...present.values()].find(isSameRule);
}

/** A taint that was set by hand under another prefix is moved too, so that it gets the value that marks it. */
function mustMove(taint: Taint, wanted: Taint): boolean {
  return taint.key !== wanted.key || (wanted.value !== undefined && taint.value !== wanted.value);
}

/** Decides each taint that the node has from Picket, or that its conditions call for. `planTaints` applies the cap. */
export function decideTaints(node: Node, policy: TaintPolicy, since: ConditionSince, nowMs: number): PlannedTaint[] {
  const present = new Map(ownTaints(node, policy).map((taint) => [taintId(taint), taint]));
  const taints: PlannedTaint[] = [];
  for (const rule of policy.rules) {
    const wanted = taintOf(rule, policy.prefix);
    const condition = conditionOf(node, rule.type);
    const taint = present.size > 0 ? presentFor(wanted, present) : undefined;
    if (taint) present.delete(taintId(taint));
    if (!taint && condition?.status !== rule.status) continue;
    const sinceMs = since(node, rule.type);
    const dueMs = sinceMs + rule.taintAfterMs;
    const decision = taint
      ? decidePresent(node, rule, sinceMs + rule.releaseAfterMs, nowMs)
      : decideAbsent(node, policy, dueMs, nowMs);
    const moveTo = taint && decision.action === "keep" && mustMove(taint, wanted) ? wanted : undefined;
    taints.push({ taint: taint ?? wanted, moveTo, type: rule.type, condition, sinceMs, dueMs, decision });
  }
  // The taints that are left have no rule any more.
  for (const taint of present.values()) {
    const type = conditionTypeOf(taint);
    const condition = conditionOf(node, type);
    const sinceMs = since(node, type);
    const decision = { action: "remove", reason: "rule_gone" } as const;
    taints.push({ taint, type, condition, sinceMs, dueMs: sinceMs, decision });
  }
  return taints;
}

function decidePresent(node: Node, rule: TaintRule, untilMs: number, nowMs: number): TaintChoice {
  const status = conditionOf(node, rule.type)?.status;
  if (status === rule.status) return { action: "keep", reason: "problem" };
  if (!isKnown(node, rule.type)) return { action: "keep", reason: "unknown" };
  if (nowMs < untilMs) return { action: "keep", reason: "hold", untilMs };
  return { action: "remove", reason: status ? "recovered" : "condition_gone" };
}

function decideAbsent(node: Node, policy: TaintPolicy, untilMs: number, nowMs: number): TaintChoice {
  const reason = whySpared(node, policy);
  if (reason) return { action: "withhold", reason };
  return nowMs < untilMs ? { action: "withhold", reason: "hold", untilMs } : { action: "add", reason: "problem" };
}

/** Whether a condition is True, False or gone for good. */
export function isKnown(node: Node, type: string): boolean {
  const status = conditionOf(node, type)?.status;
  // A missing condition that Picket still claims was wiped by another's write, and will be put back.
  return status ? status === "True" || status === "False" : !recordedConditions(node).types.includes(type);
}

export function whySpared({ metadata }: Node, policy: TaintPolicy): "excluded" | "control_plane" | undefined {
  const { labels = {} } = metadata;
  if ((labels[EXCLUDE_LABEL] ?? "false") !== "false") return "excluded";
  const isControlPlane = CONTROL_PLANE_LABELS.some((label) => label in labels);
  return isControlPlane && !policy.taintControlPlane ? "control_plane" : undefined;
}
