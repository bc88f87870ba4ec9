import type { Node } from "@picket/kinds/core";
import { hasTaintRecord } from "@picket/kinds/marks";
import { type Informer, isStatus } from "@picket/kube";
import type { RemovalAccount } from "@picket/kube/removal";
import { describeError } from "@picket/service/errors";
import { Backoff, pause, Wakeup } from "@picket/service/tasks";
import type { Controller } from "../controller.ts";
import { decisionInputsOf, NODE_CACHE } from "../nodes.ts";
import { type AppliedPlan, applyPlan } from "./apply.ts";
import type { ConditionHistory, ConditionSince } from "./history.ts";
import { nextHoldEndMs, planTaints, type TaintPlan } from "./plan.ts";
import { NO_RULES, type TaintPolicy } from "./policy.ts";
import type { TaintReport } from "./report.ts";
import { kubeTaintStore, type TaintLedger, type TaintStore } from "./store.ts";

/** A plan is made at least this often, since a change of the ledger or of a condition's message does not cause one. */
const REPLAN_EVERY_MS = 10_000;
/** The least time between plans. Each looks at every node, so a burst of changes must share one. */
const REST_MS = 20;
const NO_LEDGER: TaintLedger = { places: new Set(), resourceVersion: undefined };

/** The loop around `planTaints` and `applyPlan`. It needs the API server, and not the bus. */
export class Tainter {
  readonly #controller: Controller;
  readonly #nodes: Informer<Node>;
  readonly #report: TaintReport;
  readonly #lifter: RemovalAccount | undefined;
  readonly #history: ConditionHistory;
  readonly #wakeup = new Wakeup();
  #policy = NO_RULES;
  /** Whether the ledger may hold places. Without rules or taints, no right to read it is needed. */
  #ledgerInUse = false;

  /** With `lifter`, nodes are patched as that account. It is for a controller that has no rules, and only lifts taints. */
  constructor(controller: Controller, history: ConditionHistory, report: TaintReport, lifter?: RemovalAccount) {
    this.#controller = controller;
    this.#nodes = controller.caches.get(NODE_CACHE);
    this.#history = history;
    this.#report = report;
    this.#lifter = lifter;
    this.#nodes.onChange((_, after, before) => {
      if (decisionInputsOf(after) !== decisionInputsOf(before)) this.#wakeup.wake();
    });
  }

  setPolicy(policy: TaintPolicy): void {
    this.#policy = policy;
    this.#wakeup.wake();
  }

  async run(signal: AbortSignal): Promise<void> {
    const { kube } = this.#controller;
    const store: TaintStore = {
      ...kubeTaintStore(kube, signal),
      patchNode: (read, patch) => kubeTaintStore(this.#lifter?.kube ?? kube, signal).patchNode(read, patch),
    };
    const backoff = new Backoff(50, 5000);
    while (!signal.aborted) {
      const policy = this.#policy;
      let restMs: number;
      try {
        if (this.#nodes.error) throw new Error(`cannot watch the nodes: ${this.#nodes.error}`);
        const { plan, applied } = await this.#planAndApply(policy, store, signal);
        if (applied.failures.size === 0) backoff.reset();
        const replanMs = applied.failures.size > 0 ? backoff.nextMs() : REPLAN_EVERY_MS;
        restMs = applied.freed || applied.patched.length > 0 ? 0 : Math.min(replanMs, nextHoldEndMs(plan) - Date.now());
        // The cache must show our own patches first, or every write of the next plan would meet a conflict.
        while (!signal.aborted && applied.patched.some(({ node }) => this.#isStillCached(node))) {
          await this.#wakeup.wait(signal, 200);
        }
      } catch (error) {
        if (!signal.aborted) this.#report.recordError(policy, describeError(error));
        restMs = backoff.nextMs();
      }
      await pause(REST_MS, signal);
      await this.#wakeup.wait(signal, restMs - REST_MS);
    }
    this.#report.endTerm();
  }

  async #planAndApply(
    policy: TaintPolicy,
    store: TaintStore,
    signal: AbortSignal,
  ): Promise<{ plan: TaintPlan; applied: AppliedPlan }> {
    const cached = (): Node[] => [...this.#nodes.objects.values()];
    const needsLedger = policy.rules.length > 0 || this.#ledgerInUse || cached().some(hasTaintRecord);
    const ledger = needsLedger ? await store.readLedger() : NO_LEDGER;
    this.#ledgerInUse = ledger.places.size > 0;
    const nowMs = Date.now();
    const since: ConditionSince = (node, type) => this.#history.sinceMs(node, type, nowMs);
    const plan = planTaints({ nodes: cached(), places: ledger.places, policy, since, nowMs });
    const applied: AppliedPlan =
      policy.mode === "active"
        ? await applyPlan(plan, ledger, store, nowMs)
        : { patched: [], failures: new Map(), freed: false };
    for (const [node, error] of applied.failures) {
      const level = isStatus(error, 409) || signal.aborted ? "debug" : "warn";
      this.#controller.service.log[level]({ node, error: describeError(error) }, "cannot update taints; trying again");
    }
    if (!signal.aborted) this.#report.recordPlan(policy, plan, applied);
    return { plan, applied };
  }

  #isStillCached({ metadata: { name, resourceVersion } }: Node): boolean {
    return this.#nodes.objects.get(name)?.metadata.resourceVersion === resourceVersion;
  }
}
