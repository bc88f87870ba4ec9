import type { TaintDecision } from "@picket/bus/decisions";
import type { Node } from "@picket/kinds/core";
import { taintId } from "@picket/kinds/marks";
import { isStatus, type ObjectEvent } from "@picket/kube";
import type { AppliedPlan } from "./apply.ts";
import { describeCause, explainTaint, type TaintCircumstances, type TaintState } from "./explain.ts";
import { type NodeTaintPlan, type TaintPlan, withAction } from "./plan.ts";
import type { TaintPolicy } from "./policy.ts";

export interface TaintEvent extends Pick<ObjectEvent, "type" | "reason" | "message"> {
  readonly node: Node;
}

/** The states that get an Event when a taint enters them. */
const EVENTS: Partial<Record<TaintState, Pick<ObjectEvent, "type" | "reason">>> = {
  waiting: { type: "Warning", reason: "TaintWaiting" },
  failed: { type: "Warning", reason: "TaintFailed" },
  spared: { type: "Normal", reason: "TaintSpared" },
  dry_run: { type: "Normal", reason: "TaintDryRun" },
  paused: { type: "Normal", reason: "TaintPaused" },
};

/** Keeps the last decisions, and tells what is new in each plan that has been applied. */
export class TaintNews {
  /** By node. It is undefined until the first plan. */
  decisions: ReadonlyMap<string, readonly TaintDecision[]> | undefined;

  update(policy: TaintPolicy, plan: TaintPlan, applied: AppliedPlan): TaintEvent[] {
    const events: TaintEvent[] = [];
    const patched = new Set(applied.patched);
    const decisions = new Map<string, readonly TaintDecision[]>();
    for (const nodePlan of plan.nodes) {
      const { name } = nodePlan.node.metadata;
      const failure = applied.failures.get(name);
      const done = patched.has(nodePlan);
      if (done) events.push(...eventsOfChanges(nodePlan));
      // A conflict is not reported, because the next plan follows at once.
      const isUnsettled = !done && isStatus(failure, 409);
      const taints = isUnsettled
        ? this.decisions?.get(name)
        : this.#explain(done ? afterPatch(nodePlan) : nodePlan, { mode: policy.mode, cap: plan.cap, failure }, events);
      if (taints?.length) decisions.set(name, taints);
    }
    this.decisions = decisions;
    return events;
  }

  #explain({ node, taints }: NodeTaintPlan, circumstances: TaintCircumstances, events: TaintEvent[]): TaintDecision[] {
    const earlier = this.decisions?.get(node.metadata.name) ?? [];
    return taints.map((planned) => {
      const decision = explainTaint(planned, circumstances);
      const before = earlier.find((other) => taintId(other) === taintId(decision));
      const event = EVENTS[decision.state];
      if (event && (before?.state !== decision.state || before.present !== decision.present)) {
        events.push({ node, ...event, message: `${describeCause(planned)}; ${decision.detail}` });
      }
      return decision;
    });
  }
}

function* eventsOfChanges({ node, taints }: NodeTaintPlan): Generator<TaintEvent> {
  for (const planned of withAction(taints, "add", "remove")) {
    const what = `${taintId(planned.taint)}: ${describeCause(planned)}`;
    if (planned.decision.action === "add")
      yield { node, type: "Warning", reason: "TaintAdded", message: `Added ${what}` };
    else yield { node, type: "Normal", reason: "TaintRemoved", message: `Removed ${what}` };
  }
  for (const { taint, moveTo } of taints) {
    if (moveTo)
      yield { node, type: "Normal", reason: "TaintMoved", message: `Moved ${taintId(taint)} to ${taintId(moveTo)}` };
  }
}

/** The plan of a node as it stands once its patch has been written. */
function afterPatch(nodePlan: NodeTaintPlan): NodeTaintPlan {
  const taints = withAction(nodePlan.taints, "add", "keep", "withhold").map((planned) =>
    planned.decision.action === "add"
      ? { ...planned, decision: { action: "keep", reason: "problem" } as const }
      : { ...planned, taint: planned.moveTo ?? planned.taint, moveTo: undefined },
  );
  return { ...nodePlan, taints };
}
