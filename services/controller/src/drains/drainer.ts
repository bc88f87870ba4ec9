import type { Node } from "@picket/kinds/core";
import { hasDrainRecord } from "@picket/kinds/marks";
import { type Informer, isStatus } from "@picket/kube";
import type { RemovalAccount } from "@picket/kube/removal";
import { describeError } from "@picket/service/errors";
import { Backoff, pause, runTogether, type Task, until, Wakeup } from "@picket/service/tasks";
import type { Controller } from "../controller.ts";
import { decisionInputsOf, NODE_CACHE } from "../nodes.ts";
import type { ConditionHistory } from "../taints/history.ts";
import { NO_RULES, type TaintPolicy } from "../taints/policy.ts";
import { parseLedger } from "./ledger.ts";
import { LookPace } from "./look-pace.ts";
import { StaleNodeError } from "./node-turn.ts";
import { nextWaitEndMs, type PassResult, releaseStrays, runPass } from "./pass.ts";
import type { DrainReport } from "./report.ts";
import { type DrainStore, kubeDrainStore } from "./store.ts";
import { TargetWatch } from "./target-watch.ts";
import { NO_PROBES, type ProbeView } from "./targets.ts";
import type { DrainView } from "./view.ts";

/** Pods, budgets, results and the ledger wake nothing, so they are looked at this often. */
const LOOK_EVERY_MS = { draining: 1000, waiting: 3000, idle: 10_000 };
/** The least time between passes. Each looks at every node, so a burst of changes must share one. */
const REST_MS = 200;
const CHECK_TEMPLATES_EVERY_MS = 60_000;

/** The loop around `runPass`. It asks the API server nothing until a rule drains or a node is cordoned. */
export class Drainer {
  readonly #controller: Controller;
  readonly #nodes: Informer<Node>;
  readonly #history: ConditionHistory;
  readonly #report: DrainReport;
  readonly #lifter: RemovalAccount | undefined;
  readonly #wakeup = new Wakeup();
  readonly #policyChanged = new Wakeup();
  readonly #pace = new LookPace();
  #policy = NO_RULES;
  #ledgerInUse = false;

  /** With `lifter`, nodes are patched as that account. It is for a controller that has no rules, and only lifts cordons. */
  constructor(controller: Controller, history: ConditionHistory, report: DrainReport, lifter?: RemovalAccount) {
    this.#controller = controller;
    this.#nodes = controller.caches.get(NODE_CACHE);
    this.#history = history;
    this.#report = report;
    this.#lifter = lifter;
    this.#nodes.onChange((_, after, before) => {
      if (this.#hasDrainRules && decisionInputsOf(after) !== decisionInputsOf(before)) this.#wakeup.wake();
    });
  }

  setPolicy(policy: TaintPolicy): void {
    this.#policy = policy;
    this.#wakeup.wake();
    this.#policyChanged.wake();
  }

  async run(isInDoubt: DrainView["isInDoubt"], signal: AbortSignal): Promise<void> {
    const { kube, bus, clock } = this.#controller;
    const store: DrainStore = {
      ...kubeDrainStore(kube, signal),
      patchNode: (name, patch) => kubeDrainStore(this.#lifter?.kube ?? kube, signal).patchNode(name, patch),
    };
    const targets = bus && clock && new TargetWatch(bus, clock);
    const tasks: Task[] = [
      (running) => this.#runPasses(() => this.#view(isInDoubt, targets), store, running),
      (running) => this.#checkTemplates(store, running),
      async (running) => {
        if (targets && (await until(() => this.#hasDrainRules, running, { everyMs: 500 }))) await targets.run(running);
      },
    ];
    await runTogether(tasks, signal);
    this.#report.endTerm();
  }

  get #hasDrainRules(): boolean {
    return this.#policy.rules.some(({ drain }) => drain);
  }

  #view(isInDoubt: DrainView["isInDoubt"], targets: TargetWatch | undefined): DrainView {
    const nowMs = Date.now();
    let probes: ProbeView | undefined;
    return {
      nodes: new Map(this.#nodes.objects),
      policy: this.#policy,
      since: (node, type) => this.#history.sinceMs(node, type, nowMs),
      isInDoubt,
      probes() {
        probes ??= targets?.view() ?? NO_PROBES;
        return probes;
      },
      nowMs,
    };
  }

  async #runPasses(look: () => DrainView, store: DrainStore, signal: AbortSignal): Promise<void> {
    const backoff = new Backoff(REST_MS, 5000);
    while (!signal.aborted) {
      let restMs: number;
      try {
        restMs = await this.#pass(look(), store, signal);
        backoff.reset();
      } catch (error) {
        restMs = backoff.nextMs();
        // Another write came first, which is no fault.
        const isOvertaken = error instanceof StaleNodeError || isStatus(error, 409);
        const mend = isStatus(error, 403) ? '; the component "drains" gives the rights' : "";
        if (!isOvertaken && !signal.aborted) this.#report.recordError(describeError(error) + mend);
      }
      await pause(REST_MS, signal);
      await this.#wakeup.wait(signal, restMs - REST_MS);
    }
  }

  /** Resolves with how long to rest. */
  async #pass(view: DrainView, store: DrainStore, signal: AbortSignal): Promise<number> {
    const hasRules = this.#hasDrainRules;
    if (!hasRules && !this.#ledgerInUse && ![...view.nodes.values()].some(hasDrainRecord)) {
      this.#report.recordOff();
      return LOOK_EVERY_MS.idle;
    }
    if (this.#nodes.error) throw new Error(`cannot watch the nodes: ${this.#nodes.error}`);
    let result: PassResult;
    try {
      result = await runPass(view, store, Date.now, this.#pace);
    } catch (error) {
      if (hasRules || !isStatus(error, 403) || view.policy.mode !== "active") throw error;
      // The right to read the ledger went with the rules, and the cordons must not stay behind.
      await releaseStrays(view, parseLedger(undefined, view.nowMs), store);
      this.#ledgerInUse = false;
      return LOOK_EVERY_MS.draining;
    }
    this.#ledgerInUse = result.ledger.drains.size > 0;
    if (!signal.aborted) this.#report.recordPass(view, result);
    const states = [...result.standings.values()].map(({ state }) => state);
    if (states.includes("draining") || result.hasChanged) return LOOK_EVERY_MS.draining;
    const isBusy = states.length > 0 || result.ledger.breaker;
    return Math.min(
      isBusy ? LOOK_EVERY_MS.waiting : LOOK_EVERY_MS.idle,
      nextWaitEndMs(result, view.nowMs) - Date.now(),
    );
  }

  /** A template that cannot be used must show before the night on which it is needed. */
  async #checkTemplates({ remediations }: DrainStore, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const errors = new Map<string, string>();
      for (const { type, drain } of this.#policy.rules) {
        if (!drain?.template) continue;
        await remediations
          .readTemplate(drain.template)
          .catch((error: unknown) => errors.set(type, describeError(error)));
      }
      if (!signal.aborted) this.#report.recordTemplateErrors(errors);
      await this.#policyChanged.wait(signal, CHECK_TEMPLATES_EVERY_MS);
    }
  }
}
