import type { Node } from "@picket/kinds/core";
import { decideTaints, type PlannedTaint, type TaintChoice } from "./decide.ts";
import type { ConditionSince } from "./history.ts";
import { capFor, type TaintPolicy } from "./policy.ts";

export interface NodeTaintPlan {
  readonly node: Node;
  readonly taints: readonly PlannedTaint[];
  /**
   * What becomes of the node's place in the ledger. With "keep" it is tainted before and after, and with "take" it gets
   * its first taint. With "vacate" it has a place or a taint and should have neither. With "none" it never had one.
   */
  readonly place: "keep" | "take" | "vacate" | "none";
}

export interface TaintPlan {
  readonly cap: number;
  readonly nodes: readonly NodeTaintPlan[];
  /** Places of nodes that do not seem to exist. */
  readonly orphans: readonly string[];
}

export interface TaintPlanInput {
  readonly nodes: readonly Node[];
  /** The names in the ledger. */
  readonly places: ReadonlySet<string>;
  readonly policy: TaintPolicy;
  readonly since: ConditionSince;
  readonly nowMs: number;
}

export function withAction(taints: readonly PlannedTaint[], ...actions: TaintChoice["action"][]): PlannedTaint[] {
  return taints.filter(({ decision }) => actions.includes(decision.action));
}

/** Decides every taint in the cluster. A place that is being vacated still counts, and the next plan gives it away. */
export function planTaints({ nodes, places, policy, since, nowMs }: TaintPlanInput): TaintPlan {
  const cap = capFor(policy.cap, nodes.length);
  const occupied = new Set(places);
  const orphans = new Set(places);
  const plans: NodeTaintPlan[] = [];
  const queue: { node: Node; taints: PlannedTaint[]; dueMs: number }[] = [];
  for (const node of nodes) {
    const { name } = node.metadata;
    const taints = decideTaints(node, policy, since, nowMs);
    const additions = withAction(taints, "add");
    const isTainted = withAction(taints, "keep", "remove").length > 0;
    orphans.delete(name);
    if (isTainted) occupied.add(name);
    if (!isTainted && additions.length > 0) {
      queue.push({ node, taints, dueMs: Math.min(...additions.map(({ dueMs }) => dueMs)) });
    } else if (withAction(taints, "keep", "add").length > 0) {
      plans.push({ node, taints, place: "keep" });
    } else {
      plans.push({ node, taints, place: occupied.has(name) ? "vacate" : "none" });
    }
  }

  queue.sort((a, b) => a.dueMs - b.dueMs || (a.node.metadata.name < b.node.metadata.name ? -1 : 1));
  let position = 0;
  for (const { node, taints } of queue) {
    const { name } = node.metadata;
    // It has a place already if a leader stopped after reserving it, or if someone removed the taint by hand.
    const hasPlace = occupied.has(name);
    if (occupied.size + (hasPlace ? 0 : 1) <= cap) {
      occupied.add(name);
      plans.push({ node, taints, place: "take" });
      continue;
    }
    position++;
    const decision: TaintChoice = { action: "withhold", reason: "cap", position };
    const waiting = taints.map((planned) => (planned.decision.action === "add" ? { ...planned, decision } : planned));
    plans.push({ node, taints: waiting, place: hasPlace ? "vacate" : "none" });
  }
  return { cap, nodes: plans, orphans: [...orphans] };
}

export function nextHoldEndMs({ nodes }: TaintPlan): number {
  let nextMs = Number.POSITIVE_INFINITY;
  for (const { taints } of nodes) {
    for (const { decision } of taints) if (decision.reason === "hold") nextMs = Math.min(nextMs, decision.untilMs);
  }
  return nextMs;
}
