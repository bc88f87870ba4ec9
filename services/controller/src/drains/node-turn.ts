import { type DrainStepReason, listSome } from "@picket/api";
import { conditionOf } from "@picket/kinds/conditions";
import type { Node, Pod } from "@picket/kinds/core";
import { hasDrainRecord } from "@picket/kinds/marks";
import { keyOf } from "@picket/kinds/resources";
import { decisionInputsOf } from "../nodes.ts";
import { describeCondition } from "../taints/explain.ts";
import { isAimedAt } from "./backends.ts";
import { cordonPatch, hasOwnCordon, releasePatch } from "./cordon.ts";
import { type DrainChoice, drainedStanding, stopIfOverdue } from "./decide.ts";
import { followRemediation, handOff } from "./hand-off.ts";
import { addStep, type Drain, type DrainLedger, nodesBeingDrained } from "./ledger.ts";
import { type SortedPods, sortPods } from "./pods.ts";
import { describeRemediation, isOwnRemediation } from "./remediations.ts";
import { chooseRound } from "./round.ts";
import type { TemplateReference } from "./settings.ts";
import type { Sickness } from "./sickness.ts";
import type { DrainStore } from "./store.ts";
import { EVICTION_SHOWS_AFTER_MS, unsteadyTargets } from "./targets.ts";
import type { DrainStanding, DrainView } from "./view.ts";

/** The cached node is not the API server's, so what was decided from it does not hold. */
export class StaleNodeError extends Error {
  override readonly name = "StaleNodeError";
}

/**
 * Carries out the choice for one node in one pass. It changes the pass's copy of the ledger. What could hurt is only
 * approved here, and is sent once that copy has been written. What gives the node back is done at once.
 */
export class NodeTurn {
  readonly name: string;
  readonly store: DrainStore;
  readonly approved: (() => Promise<unknown>)[] = [];
  readonly #ledger: DrainLedger;
  readonly #view: DrainView;
  #isEvicting = false;

  constructor(name: string, ledger: DrainLedger, view: DrainView, store: DrainStore) {
    this.name = name;
    this.store = store;
    this.#ledger = ledger;
    this.#view = view;
  }

  /** Resolves with where the node then stands, or with undefined once it is released. */
  async take(choice: DrainChoice): Promise<DrainStanding | undefined> {
    if (choice.action === "wait") return choice.standing;
    const drain = this.#ledger.drains.get(this.name) as Drain;
    if (choice.action === "follow_remediation") return followRemediation(this, drain);
    const node = await this.store.readNode(this.name);
    if (decisionInputsOf(node) !== decisionInputsOf(this.#view.nodes.get(this.name))) throw new StaleNodeError();
    if (choice.action === "release") return this.#release(node, drain, choice.why);
    if (!node) throw new StaleNodeError();
    switch (choice.action) {
      case "start":
        return this.#start(node, choice.sickness);
      case "cordon":
        return this.#cordon(node, drain);
      case "evict":
        return this.#evict(node, drain, choice.sickness);
      case "hand_off":
        return this.#handOff(node, drain, choice.template);
      case "stop":
        return this.#stop(drain, choice.why);
    }
  }

  addStep(reason: DrainStepReason, message: string): void {
    addStep(this.#ledger, this.#view.nowMs, this.name, reason, message);
    this.#ledger.told.delete(this.name);
  }

  /** Dates what was approved. Looking at the pods takes time, so this is called just before the ledger is written. */
  dateApprovals(atMs: number): void {
    const drain = this.#ledger.drains.get(this.name);
    if (!drain || this.approved.length === 0) return;
    drain.approvedAtMs = atMs;
    if (this.#isEvicting) drain.evictedAtMs = atMs;
  }

  #start(node: Node, { type }: Sickness): DrainStanding {
    const ledger = this.#ledger;
    const { nowMs, policy } = this.#view;
    if (nodesBeingDrained(ledger).length === 0) {
      const excused = unsteadyTargets(this.#view.probes().targets, nowMs).map(({ key }) => key);
      ledger.baseline = { atMs: nowMs, excused, harmed: [] };
    }
    const drain: Drain = {
      // An earlier attempt may have asked for a repair, which is still to be called off.
      ...ledger.drains.get(this.name),
      ...{ nodeUid: node.metadata.uid ?? "", type, phase: "draining", evicted: [], note: "" },
      ...{ startedAtMs: nowMs, approvedAtMs: nowMs, progressedAtMs: nowMs, evictedAtMs: 0 },
    };
    const attempts = [...(ledger.attempts.get(this.name) ?? []), nowMs];
    ledger.drains.set(this.name, drain);
    ledger.attempts.set(this.name, attempts);
    ledger.lastDrainAtMs = nowMs;
    const attempt = attempts.length > 1 ? `, attempt ${attempts.length} of ${policy.drains.maxAttempts}` : "";
    this.addStep(
      "DrainStarted",
      `Cordoning and draining${attempt}: ${describeCondition(type, conditionOf(node, type))}`,
    );
    return this.#cordon(node, drain);
  }

  #cordon(node: Node, drain: Drain): DrainStanding {
    this.approved.push(() => this.store.patchNode(this.name, cordonPatch(node, drain.startedAtMs)));
    return { state: "draining", detail: "draining: cordons the node" };
  }

  async #evict(node: Node, drain: Drain, { sinceMs }: Sickness): Promise<DrainStanding | undefined> {
    const { nodes, policy, nowMs } = this.#view;
    const { movable, ending, left } = await this.#sortPods(node, drain);
    if (movable.length + ending.length === 0 && drain.evicted.length > 0) {
      // A pod may serve until it has ended, so the probes get one more look.
      Object.assign(drain, { evicted: [], evictedAtMs: nowMs });
      return {
        state: "draining",
        detail: "draining: the last pods have ended",
        untilMs: nowMs + EVICTION_SHOWS_AFTER_MS,
      };
    }
    if (movable.length + ending.length === 0) {
      this.#endAttempt(drain, "drained", describePods(left));
      this.addStep("DrainFinished", drain.note ? `Drained, but for ${drain.note}` : "Drained");
      return drainedStanding(drain);
    }
    const { targets } = this.#view.probes();
    const evicted = new Set([...this.#ledger.drains.values()].flatMap((one) => one.evicted));
    const limits = { nodes, targets, sickSinceMs: sinceMs, podsAtOnce: policy.drains.podsAtOnce, evicted };
    const { pods, blocked } = await chooseRound(movable, limits, this.store);
    const fresh = pods.filter(({ metadata }) => !evicted.has(metadata.uid ?? ""));
    const standing = standingOfRound(pods, blocked, ending);
    // A pod that was approved before, and is still here, is tried again. That is no progress.
    const isOverdue = fresh.length === 0 && nowMs >= drain.progressedAtMs + policy.drains.timeoutMs;
    if (pods.length === 0 || isOverdue) return this.take(stopIfOverdue(drain, standing, this.#view));

    if (fresh.length > 0) {
      drain.progressedAtMs = nowMs;
      drain.evicted.push(...fresh.map(({ metadata }) => metadata.uid ?? ""));
      this.#ledger.baseline?.excused.push(...targets.filter((one) => isAimedAt(one, fresh)).map(({ key }) => key));
      this.addStep("DrainEvicting", `Evicting ${fresh.map(({ metadata }) => keyOf(metadata)).join(", ")}`);
    }
    this.#isEvicting = true;
    for (const pod of pods) this.approved.push(() => this.store.evict(pod));
    return standing;
  }

  async #handOff(node: Node, drain: Drain, template: TemplateReference | undefined): Promise<DrainStanding> {
    const { movable, ending, left } = await this.#sortPods(node, drain);
    if (movable.length > 0) return this.#stop(drain, "pods that it had left may now be evicted");
    drain.note = describePods([...left, ...ending.map((pod) => ({ pod, why: "it is ending" }))]);
    if (!template) return drainedStanding(drain);
    if (!drain.note) return handOff(this, drain, template);
    const detail = `drained; the hand-off waits for ${drain.note}`;
    return { state: "blocked", detail, step: { reason: "DrainBlocked", about: "hand-off" } };
  }

  #stop(drain: Drain, why: string): DrainStanding {
    this.#endAttempt(drain, "stopped", why);
    this.addStep("DrainStopped", `Stopped: ${why}`);
    return { state: "stopped", detail: `the drain has stopped: ${why}` };
  }

  /** The node is undefined if it is gone. */
  async #release(node: Node | undefined, drain: Drain, why: string): Promise<undefined> {
    const { remediations } = this.store;
    const done: string[] = [];
    const found = drain.remediation && (await remediations.find(drain.remediation, this.name));
    if (drain.remediation && found && isOwnRemediation(found)) {
      await remediations.delete(drain.remediation, found);
      done.push(`deleted the ${describeRemediation(drain.remediation, this.name)}`);
    }
    if (node && hasDrainRecord(node)) await this.store.patchNode(this.name, releasePatch(node));
    if (node?.spec?.unschedulable)
      done.push(hasOwnCordon(node) ? "uncordoned it" : "left its cordon, which is not Picket's");
    if (drain.phase === "draining") this.#ledger.lastDrainAtMs = this.#view.nowMs;
    this.#ledger.drains.delete(this.name);
    this.addStep("DrainReleased", [`Released the node, because ${why}`, ...done].join("; "));
  }

  #endAttempt(drain: Drain, phase: Drain["phase"], note: string): void {
    if (drain.phase === "draining") this.#ledger.lastDrainAtMs = this.#view.nowMs;
    Object.assign(drain, { phase, note, evicted: [] });
  }

  async #sortPods(node: Node, { startedAtMs }: Drain): Promise<SortedPods> {
    const { policy, nowMs } = this.#view;
    return sortPods(await this.store.podsOn(this.name), node, policy.drains, startedAtMs, nowMs);
  }
}

function standingOfRound(pods: readonly Pod[], blocked: SortedPods["left"], ending: readonly Pod[]): DrainStanding {
  const namesOf = (some: readonly Pod[]): string => listSome(some.map(({ metadata }) => keyOf(metadata)));
  if (pods.length > 0) return { state: "draining", detail: `draining: evicts ${namesOf(pods)}` };
  if (blocked.length === 0) return { state: "draining", detail: `draining: waits for ${namesOf(ending)} to end` };
  const step = { reason: "DrainBlocked", about: namesOf(blocked.map(({ pod }) => pod)) } as const;
  return { state: "blocked", detail: `the drain is blocked by ${describePods(blocked)}`, step };
}

function describePods(pods: SortedPods["left"]): string {
  return listSome(pods.map(({ pod, why }) => `${keyOf(pod.metadata)} (${why})`));
}
