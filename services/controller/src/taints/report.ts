import type { ControllerStatus, TaintDecision } from "@picket/bus/decisions";
import { isStatus, type ObjectEvent } from "@picket/kube";
import { Counter, Gauge } from "prom-client";
import type { Controller } from "../controller.ts";
import { type Node, referenceTo } from "../nodes.ts";
import type { Outcome } from "./apply.ts";
import { type Circumstances, describeCause, explain, STATES, type State } from "./explain.ts";
import { having, type NodePlan, type Plan } from "./plan.ts";
import { type Policy, taintId } from "./policy.ts";
import { miscasedRules } from "./spelling.ts";

/** The states that get an Event when a taint enters them. */
const EVENTS: Partial<Record<State, Pick<ObjectEvent, "type" | "reason">>> = {
  waiting: { type: "Warning", reason: "TaintWaiting" },
  failed: { type: "Warning", reason: "TaintFailed" },
  spared: { type: "Normal", reason: "TaintSpared" },
  dry_run: { type: "Normal", reason: "TaintDryRun" },
  paused: { type: "Normal", reason: "TaintPaused" },
};

/** Tells what was decided: in Events, the log and the metrics, and to whoever asks. */
export class TaintReport {
  readonly #controller: Controller;
  readonly #onChange: () => void;
  readonly #changes: Counter<"action">;
  #warnings: readonly string[] = [];
  #status: ControllerStatus | undefined;
  #decisions: ReadonlyMap<string, readonly TaintDecision[]> | undefined;

  constructor(controller: Controller, onChange: () => void) {
    this.#controller = controller;
    this.#onChange = onChange;
    const registers = [controller.service.registry];
    this.#changes = new Counter({
      name: "picket_taint_changes_total",
      help: "Taints that this replica added or removed.",
      labelNames: ["action"],
      registers,
    });
    for (const action of ["add", "remove"]) this.#changes.inc({ action }, 0);
    const states: Gauge<"state"> = new Gauge({
      name: "picket_taint_nodes",
      help: "Nodes with a taint in each state. Only the leader reports them.",
      labelNames: ["state"],
      registers,
      collect: () => {
        states.reset();
        if (!this.#decisions) return;
        const nodes = [...this.#decisions.values()];
        for (const state of STATES) {
          states.set({ state }, nodes.filter((taints) => taints.some((taint) => taint.state === state)).length);
        }
      },
    });
  }

  /** Undefined, like `decisions`, until this term's first plan. */
  get status(): ControllerStatus | undefined {
    return this.#status;
  }

  /** By node. */
  get decisions(): ReadonlyMap<string, readonly TaintDecision[]> | undefined {
    return this.#decisions;
  }

  tell(policy: Policy, plan: Plan, outcome: Outcome): void {
    const warnings = miscasedRules(
      policy.rules,
      plan.nodes.map(({ node }) => node),
    );
    for (const warning of warnings) if (!this.#warnings.includes(warning)) this.#controller.service.log.warn(warning);
    this.#warnings = warnings;

    const patched = new Set(outcome.patched);
    const decisions = new Map<string, readonly TaintDecision[]>();
    for (const nodePlan of plan.nodes) {
      const { name } = nodePlan.node.metadata;
      const failure = outcome.failures.get(name);
      const done = patched.has(nodePlan);
      if (done) this.#tellChanges(nodePlan);
      // A lost race is no news: the next plan follows at once.
      const isUnsettled = !done && isStatus(failure, 409);
      const taints = isUnsettled
        ? this.#decisions?.get(name)
        : this.#explain(done ? afterPatch(nodePlan) : nodePlan, { mode: policy.mode, cap: plan.cap, failure });
      if (taints?.length) decisions.set(name, taints);
    }
    this.#decisions = decisions;
    const taintedNodes = [...decisions.values()].filter((taints) => taints.some(({ present }) => present)).length;
    this.#status = { ...summaryOf(policy), maxTaintedNodes: plan.cap, taintedNodes, error: "" };
    this.#onChange();
  }

  /** No plan could be made. */
  fail(policy: Policy, error: string): void {
    if (error !== this.#status?.error)
      this.#controller.service.log.warn({ error }, "cannot decide taints; trying again");
    this.#status = { maxTaintedNodes: 0, taintedNodes: 0, ...this.#status, ...summaryOf(policy), error };
    this.#onChange();
  }

  endTerm(): void {
    this.#status = undefined;
    this.#decisions = undefined;
  }

  #tellChanges({ node, verdicts }: NodePlan): void {
    for (const verdict of having(verdicts, "add", "remove")) {
      const { action } = verdict.decision;
      const what = `${taintId(verdict.taint)}: ${describeCause(verdict)}`;
      this.#changes.inc({ action });
      if (action === "add") this.#announce(node, { type: "Warning", reason: "TaintAdded" }, `Added ${what}`);
      else this.#announce(node, { type: "Normal", reason: "TaintRemoved" }, `Removed ${what}`);
    }
  }

  #explain({ node, verdicts }: NodePlan, circumstances: Circumstances): TaintDecision[] {
    const earlier = this.#decisions?.get(node.metadata.name) ?? [];
    return verdicts.map((verdict) => {
      const decision = explain(verdict, circumstances);
      const before = earlier.find((other) => taintId(other) === taintId(decision));
      const event = EVENTS[decision.state];
      if (event && (before?.state !== decision.state || before.present !== decision.present)) {
        this.#announce(node, event, `${describeCause(verdict)}; ${decision.detail}`);
      }
      return decision;
    });
  }

  #announce(node: Node, event: Pick<ObjectEvent, "type" | "reason">, message: string): void {
    const { events, service } = this.#controller;
    service.log[event.type === "Warning" ? "warn" : "info"](
      { node: node.metadata.name, reason: event.reason },
      message,
    );
    events.record({ object: referenceTo(node), ...event, message });
  }
}

function summaryOf({ mode, rules }: Policy): Pick<ControllerStatus, "mode" | "conditionTypes"> {
  const conditionTypes = [...new Set(rules.map(({ type }) => type))];
  return { mode: mode === "active" && rules.length === 0 ? "off" : mode, conditionTypes };
}

function afterPatch(nodePlan: NodePlan): NodePlan {
  const verdicts = having(nodePlan.verdicts, "add", "keep", "withhold").map((verdict) =>
    verdict.decision.action === "add"
      ? { ...verdict, decision: { action: "keep", reason: "problem" } as const }
      : verdict,
  );
  return { ...nodePlan, verdicts };
}
