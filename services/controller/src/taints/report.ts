import type { ControllerStatus, TaintDecision } from "@picket/bus/decisions";
import { RESOURCES, referenceTo } from "@picket/kinds/resources";
import { Counter, Gauge } from "prom-client";
import type { Controller } from "../controller.ts";
import type { AppliedPlan } from "./apply.ts";
import { TAINT_STATES } from "./explain.ts";
import { type TaintEvent, TaintNews } from "./news.ts";
import { type TaintPlan, withAction } from "./plan.ts";
import type { TaintPolicy } from "./policy.ts";
import { miscasedRules } from "./spelling.ts";

/** Reports what was decided in Events, the log and the metrics, and holds it for the bus. */
export class TaintReport {
  readonly #controller: Controller;
  readonly #onChange: () => void;
  readonly #changes: Counter<"action">;
  #warnings: readonly string[] = [];
  #status: ControllerStatus | undefined;
  #news = new TaintNews();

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
        if (!this.decisions) return;
        const nodes = [...this.decisions.values()];
        for (const state of TAINT_STATES) {
          states.set({ state }, nodes.filter((taints) => taints.some((taint) => taint.state === state)).length);
        }
      },
    });
  }

  /** Undefined, like `decisions`, until this term's first plan. */
  get status(): ControllerStatus | undefined {
    return this.#status;
  }

  /** The decisions by node. */
  get decisions(): ReadonlyMap<string, readonly TaintDecision[]> | undefined {
    return this.#news.decisions;
  }

  recordPlan(policy: TaintPolicy, plan: TaintPlan, applied: AppliedPlan): void {
    const nodes = plan.nodes.map(({ node }) => node);
    const warnings = miscasedRules(policy.rules, nodes);
    for (const warning of warnings) if (!this.#warnings.includes(warning)) this.#controller.service.log.warn(warning);
    this.#warnings = warnings;

    for (const event of this.#news.update(policy, plan, applied)) this.#announce(event);
    for (const { taints } of applied.patched) {
      for (const { decision } of withAction(taints, "add", "remove")) this.#changes.inc({ action: decision.action });
    }
    const taintedNodes = [...(this.decisions?.values() ?? [])].filter((taints) =>
      taints.some(({ present }) => present),
    ).length;
    this.#status = { ...summaryOf(policy), maxTaintedNodes: plan.cap, taintedNodes, error: "" };
    this.#onChange();
  }

  /** Records why no plan could be made. */
  recordError(policy: TaintPolicy, error: string): void {
    const { log } = this.#controller.service;
    if (error !== this.#status?.error) log.warn({ error }, "cannot decide taints; trying again");
    this.#status = { maxTaintedNodes: 0, taintedNodes: 0, ...this.#status, ...summaryOf(policy), error };
    this.#onChange();
  }

  endTerm(): void {
    this.#status = undefined;
    this.#news = new TaintNews();
  }

  #announce({ node, ...event }: TaintEvent): void {
    const { events, service } = this.#controller;
    const level = event.type === "Warning" ? "warn" : "info";
    service.log[level]({ node: node.metadata.name, reason: event.reason }, event.message);
    events.record({ object: referenceTo(RESOURCES.nodes, node), ...event });
  }
}

function summaryOf({ mode, rules }: TaintPolicy): Pick<ControllerStatus, "mode" | "conditionTypes"> {
  const conditionTypes = [...new Set(rules.map(({ type }) => type))];
  return { mode: mode === "active" && rules.length === 0 ? "off" : mode, conditionTypes };
}
