import type { NodeStateJson } from "@picket/api";
import { conditionOf } from "@picket/kinds/conditions";
import type { Node } from "@picket/kinds/core";
import { findAlarm } from "../drains/breaker.ts";
import { nextWaitEndMs, runPass } from "../drains/pass.ts";
import { OWN_LABEL, type Remediation, type RemediationStore } from "../drains/remediations.ts";
import type { DrainStore } from "../drains/store.ts";
import { NO_PROBES } from "../drains/targets.ts";
import type { DrainView } from "../drains/view.ts";
import { applyPlan } from "../taints/apply.ts";
import { ConditionHistory, type ConditionSince } from "../taints/history.ts";
import { TaintNews } from "../taints/news.ts";
import { nextHoldEndMs, planTaints } from "../taints/plan.ts";
import type { TaintPolicy } from "../taints/policy.ts";
import { ModelCluster } from "./model-cluster.ts";

/** A person is taken to reset the breaker this long after its alarm is over. Otherwise one alarm would hide all that follows. */
const RESET_AFTER_MS = 10 * 60_000;

/** An Event that the controller would have written. */
export interface ReplayStep {
  readonly at: string;
  readonly node: string;
  readonly reason: string;
  readonly message: string;
}

/**
 * Runs the controller's own decisions against a cluster in memory, on a clock that jumps from one change or end of a
 * wait to the next. Pods are not recorded, so every drain finishes at once.
 */
export class Simulation {
  readonly steps: ReplayStep[] = [];
  readonly #policy: TaintPolicy;
  readonly #cluster = new ModelCluster();
  readonly #history = new ConditionHistory();
  readonly #news = new TaintNews();
  readonly #drainStore: DrainStore;
  /** The nodes that have a problem which a rule names. */
  readonly #sick = new Set<string>();
  #nowMs: number;
  #resetAtMs: number | undefined;
  #dueMs = Number.POSITIVE_INFINITY;
  /** Whether no node has a taint or a drain, so that only a sick one can change anything. */
  #isAtRest = true;

  constructor(policy: TaintPolicy, nowMs: number) {
    this.#policy = policy;
    this.#nowMs = nowMs;
    const unused = (): Promise<never> => Promise.reject(new Error("a replay has no pods"));
    this.#drainStore = {
      ...this.#cluster.drainStore(),
      podsOn: async () => [],
      servicesIn: unused,
      evict: unused,
      remediations: modelRemediations(),
    };
  }

  /** Changes a node now. Its taints and its cordon are the simulation's, and stay. */
  setNode({ node: name, gone, leaving, labels, conditions }: NodeStateJson): void {
    const before = this.#cluster.nodes.get(name);
    const deletionTimestamp = leaving ? new Date(this.#nowMs).toISOString() : undefined;
    const node: Node = {
      metadata: { uid: `${name} ${this.#nowMs}`, ...before?.metadata, name, labels, deletionTimestamp },
      spec: before?.spec,
      status: { conditions: Object.entries(conditions).map(([type, status]) => ({ type, status })) },
    };
    if (gone) this.#cluster.nodes.delete(name);
    else this.#cluster.put(node);
    this.#history.observe(name, gone ? undefined : node, before, this.#nowMs);
    const isSick = this.#policy.rules.some(({ type, status }) => conditionOf(node, type)?.status === status);
    if (isSick) this.#sick.add(name);
    else this.#sick.delete(name);
    if (isSick || !this.#isAtRest) this.#dueMs = this.#nowMs;
  }

  async runUntil(endMs: number): Promise<void> {
    while (this.#dueMs < endMs) {
      this.#nowMs = this.#dueMs;
      this.#dueMs = Math.min(await this.#taint(), await this.#drain());
    }
    this.#nowMs = endMs;
  }

  readonly #since: ConditionSince = (node, type) => this.#history.sinceMs(node, type, this.#nowMs);

  /** Resolves, as `#drain` does, with when it must run again. */
  async #taint(): Promise<number> {
    const { nodes, ledger } = this.#cluster;
    const nowMs = this.#nowMs;
    const policy = this.#policy;
    const plan = planTaints({ nodes: [...nodes.values()], places: ledger.places, policy, since: this.#since, nowMs });
    const applied = await applyPlan(plan, ledger, this.#cluster.store(), nowMs);
    for (const { node, reason, message } of this.#news.update(policy, plan, applied)) {
      this.#addStep(node.metadata.name, reason, message);
    }
    this.#isAtRest = this.#sick.size + this.#cluster.ledger.places.size === 0;
    return applied.freed || applied.patched.length > 0 ? nowMs : nextHoldEndMs(plan);
  }

  async #drain(): Promise<number> {
    const { nodes } = this.#cluster;
    const nowMs = this.#nowMs;
    const policy = this.#policy;
    if (!policy.rules.some(({ drain }) => drain)) return Number.POSITIVE_INFINITY;
    const view: DrainView = {
      nodes,
      policy,
      since: this.#since,
      isInDoubt: () => false,
      probes: () => NO_PROBES,
      nowMs,
    };
    const result = await runPass(view, this.#drainStore, () => nowMs);
    for (const { node, reason, message } of result.newSteps) this.#addStep(node, reason, message);
    const { drains, breaker } = result.ledger;
    this.#isAtRest &&= drains.size === 0 && !breaker;
    if (!breaker || findAlarm(result.ledger, view)) this.#resetAtMs = undefined;
    else this.#resetAtMs ??= nowMs + RESET_AFTER_MS;
    const resetAtMs = this.#resetAtMs ?? Number.POSITIVE_INFINITY;
    if (nowMs >= resetAtMs) this.#cluster.askForReset();
    return result.hasChanged ? nowMs : Math.min(resetAtMs, nextWaitEndMs(result, nowMs));
  }

  #addStep(node: string, reason: string, message: string): void {
    this.steps.push({ at: new Date(this.#nowMs).toISOString(), node, reason, message });
  }
}

/** Every template can be used, and no remediation fails. */
export function modelRemediations(objects = new Map<string, Remediation>()): RemediationStore {
  return {
    async readTemplate({ apiVersion, kind, namespace }) {
      return { kind: { apiVersion, kind: kind.replace(/Template$/, ""), plural: "", namespace }, spec: {} };
    },
    find: async (_, node) => objects.get(node),
    async create(_, name, { dryRun } = {}) {
      if (!dryRun) objects.set(name, { metadata: { name, labels: { [OWN_LABEL]: "true" } } });
    },
    delete: async (_, { metadata }) => void objects.delete(metadata.name),
  };
}
