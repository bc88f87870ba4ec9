import type { Node } from "../nodes.ts";
import type { Since } from "./history.ts";
import { type Decision, judge, type Verdict } from "./judge.ts";
import { capFor, type Policy } from "./policy.ts";

export interface NodePlan {
  readonly node: Node;
  readonly verdicts: readonly Verdict[];
  /**
   * "keep": tainted before and after. "take": gets its first taint. "vacate": has a place or a taint, and should have
   * neither. "none": has no place, and gets none.
   */
  readonly place: "keep" | "take" | "vacate" | "none";
}

export interface Plan {
  readonly cap: number;
  readonly nodes: readonly NodePlan[];
  /** Places of nodes that do not seem to exist. */
  readonly orphans: readonly string[];
}

export interface Situation {
  readonly nodes: readonly Node[];
  /** The names in the ledger. */
  readonly places: ReadonlySet<string>;
  readonly policy: Policy;
  readonly since: Since;
  readonly nowMs: number;
}

export function having(verdicts: readonly Verdict[], ...actions: Decision["action"][]): Verdict[] {
  return verdicts.filter(({ decision }) => actions.includes(decision.action));
}

/** Decides every taint in the cluster. A place that is being vacated still counts: the next plan gives it away. */
export function planTaints({ nodes, places, policy, since, nowMs }: Situation): Plan {
  const cap = capFor(policy.cap, nodes.length);
  const occupied = new Set(places);
  const orphans = new Set(places);
  const plans: NodePlan[] = [];
  const queue: { node: Node; verdicts: Verdict[]; dueMs: number }[] = [];
  for (const node of nodes) {
    const { name } = node.metadata;
    const verdicts = judge(node, policy, since, nowMs);
    const additions = having(verdicts, "add");
    const isTainted = having(verdicts, "keep", "remove").length > 0;
    orphans.delete(name);
    if (isTainted) occupied.add(name);
    if (!isTainted && additions.length > 0) {
      queue.push({ node, verdicts, dueMs: Math.min(...additions.map(({ dueMs }) => dueMs)) });
    } else if (having(verdicts, "keep", "add").length > 0) {
      plans.push({ node, verdicts, place: "keep" });
    } else {
      plans.push({ node, verdicts, place: occupied.has(name) ? "vacate" : "none" });
    }
  }

  queue.sort((a, b) => a.dueMs - b.dueMs || (a.node.metadata.name < b.node.metadata.name ? -1 : 1));
  let position = 0;
  for (const { node, verdicts } of queue) {
    const { name } = node.metadata;
    // It has a place already if a leader stopped after reserving it, or if someone removed the taint by hand.
    const hasPlace = occupied.has(name);
    if (occupied.size + (hasPlace ? 0 : 1) <= cap) {
      occupied.add(name);
      plans.push({ node, verdicts, place: "take" });
      continue;
    }
    const decision: Decision = { action: "withhold", reason: "cap", position: ++position };
    const waiting = verdicts.map((verdict) => (verdict.decision.action === "add" ? { ...verdict, decision } : verdict));
    plans.push({ node, verdicts: waiting, place: hasPlace ? "vacate" : "none" });
  }
  return { cap, nodes: plans, orphans: [...orphans] };
}
