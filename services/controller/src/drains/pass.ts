import { hasDrainRecord } from "@picket/kinds/marks";
import { isStatus } from "@picket/kube";
import { describeError } from "@picket/service/errors";
import { resetBreaker, watchBreaker } from "./breaker.ts";
import { releasePatch } from "./cordon.ts";
import { type DrainChoice, decideDrain } from "./decide.ts";
import {
  APPROVAL_MS,
  addStep,
  type DrainLedger,
  type DrainStep,
  forgetOldSteps,
  ledgerToJson,
  nodesBeingDrained,
  parseLedger,
} from "./ledger.ts";
import { LookPace } from "./look-pace.ts";
import { NodeTurn, StaleNodeError } from "./node-turn.ts";
import { isOwnRemediation } from "./remediations.ts";
import { ATTEMPTS_COUNT_FOR_MS } from "./settings.ts";
import { sicknessesOf } from "./sickness.ts";
import type { DrainStore } from "./store.ts";
import { watchHarm } from "./targets.ts";
import type { DrainStanding, DrainView } from "./view.ts";

/** A request that is sent later than this might still be on its way when its approval ends. */
const SEND_WITHIN_MS = APPROVAL_MS / 2;
/** What a pass has read does not hold for longer than this, as when its process was paused. */
const DECIDE_WITHIN_MS = 30_000;
/** In a dry run nothing bounds the nodes that would be drained, and the ledger remembers each that is told. */
const MAX_TOLD = 1000;
const MAX_TOLD_IN_A_PASS = 20;
/** A cordoned node counts against every budget, so one that nothing heals must come to a person's notice. */
const CORDON_IS_A_FAULT_AFTER_MS = 24 * 3_600_000;

export interface PassResult {
  /** As it is stored now. */
  readonly ledger: DrainLedger;
  readonly standings: ReadonlyMap<string, DrainStanding>;
  /** The steps that this pass took. */
  readonly newSteps: readonly DrainStep[];
  /** Whether the ledger was written, so that the next pass may have more to do. */
  readonly hasChanged: boolean;
}

/**
 * Moves every drain on by one step. The ledger is written at the version read before anything is cordoned, evicted or
 * handed off, so of two leaders only one can take a step. It rejects with a 409 or a StaleNodeError if it must be run again.
 */
export async function runPass(
  view: DrainView,
  store: DrainStore,
  clock: () => number,
  pace = new LookPace(),
): Promise<PassResult> {
  const { nowMs } = view;
  const stored = await store.readLedger();
  const ledger = parseLedger(stored.text, nowMs);
  forgetOldSteps(ledger);
  const before = JSON.stringify(ledgerToJson(ledger));
  const lastSequence = ledger.steps.at(-1)?.sequence ?? 0;
  for (const name of ledger.drains.keys()) {
    // The budgets could not count a node that another leader has seen and this one has not.
    if (!view.nodes.has(name) && (await store.readNode(name))) throw new StaleNodeError();
  }
  if (stored.isResetAsked) {
    resetBreaker(ledger, nowMs);
    ledger.attempts.clear();
  }
  forgetOldAttempts(ledger, nowMs);
  watchBreaker(ledger, view);
  watchHarm(ledger, view.probes);
  if (view.policy.mode === "active") await releaseStrays(view, ledger, store);

  const standings = new Map<string, DrainStanding>();
  const turns: NodeTurn[] = [];
  pace.beginPass();
  for (const name of inOrder(ledger, view)) {
    const choice = choose(name, ledger, view);
    if (!choice) continue;
    const turn = new NodeTurn(name, ledger, view, store);
    const standing = await pace.look(name, choice, nowMs, () => turn.take(choice).catch(standingOfFailure));
    const isOverdue = nowMs - (ledger.drains.get(name)?.startedAtMs ?? nowMs) > CORDON_IS_A_FAULT_AFTER_MS;
    if (standing) standings.set(name, isOverdue ? { fault: "not_recovering", ...standing } : standing);
    turns.push(turn);
  }
  tellStandings(ledger, standings, nowMs);
  if (nodesBeingDrained(ledger).length === 0) ledger.baseline = undefined;

  const approvedAtMs = clock();
  if (approvedAtMs > nowMs + DECIDE_WITHIN_MS) throw new Error("the API server answers too slowly");
  for (const turn of turns) turn.dateApprovals(approvedAtMs);
  const json = ledgerToJson(ledger);
  const hasApprovals = turns.some(({ approved }) => approved.length > 0);
  const hasChanged = hasApprovals || stored.isResetAsked || JSON.stringify(json) !== before;
  if (hasChanged) await store.writeLedger(stored, json);
  const send = async ({ name, approved }: NodeTurn): Promise<void> => {
    try {
      if (approved.length > 0 && clock() > approvedAtMs + SEND_WITHIN_MS)
        throw new Error("the API server answers too slowly");
      await Promise.all(approved.map((request) => request()));
    } catch (error) {
      // After a conflict the node has changed, and the next pass follows at once.
      if (!isStatus(error, 409)) standings.set(name, standingOfFailure(error));
    }
  };
  await Promise.all(turns.map(send));
  return { ledger, standings, newSteps: ledger.steps.filter(({ sequence }) => sequence > lastSequence), hasChanged };
}

/** Uncordons the nodes that the ledger does not know, as after its deletion. One that is still sick is drained anew. */
export async function releaseStrays(
  { nodes, policy }: DrainView,
  { drains }: DrainLedger,
  store: DrainStore,
): Promise<void> {
  for (const cached of nodes.values()) {
    const { name, resourceVersion } = cached.metadata;
    if (!hasDrainRecord(cached) || drains.has(name)) continue;
    const node = await store.readNode(name);
    // A later version may have been cordoned after the ledger was read.
    if (!node || node.metadata.resourceVersion !== resourceVersion) continue;
    // A repair must not hit a node that takes pods again. Only the rules still say where its object would be.
    for (const template of policy.rules.flatMap(({ drain }) => drain?.template ?? [])) {
      const plan = await store.remediations.readTemplate(template).catch(() => undefined);
      const found = plan && (await store.remediations.find(plan.kind, name));
      if (plan && found && isOwnRemediation(found)) await store.remediations.delete(plan.kind, found);
    }
    await store.patchNode(name, releasePatch(node));
  }
}

/** Drains that may end come first, and free their places. Then come the nodes that have had the fewest attempts. */
function inOrder({ drains, attempts }: DrainLedger, view: DrainView): string[] {
  const underWay = [...drains].filter(([, { phase }]) => phase !== "stopped").map(([name]) => name);
  const waiting: { name: string; attempts: number; dueMs: number }[] = [];
  for (const name of new Set([...drains.keys(), ...view.nodes.keys()])) {
    const node = view.nodes.get(name);
    const dueMs = node && sicknessesOf(node, view)[0]?.dueMs;
    const phase = drains.get(name)?.phase;
    if (phase ? phase !== "stopped" : dueMs === undefined) continue;
    if (dueMs === undefined) underWay.push(name);
    else waiting.push({ name, attempts: attempts.get(name)?.length ?? 0, dueMs });
  }
  waiting.sort((a, b) => a.attempts - b.attempts || a.dueMs - b.dueMs || (a.name < b.name ? -1 : 1));
  return [...underWay, ...waiting.map(({ name }) => name)];
}

function choose(name: string, ledger: DrainLedger, view: DrainView): DrainChoice | undefined {
  const node = view.nodes.get(name);
  const drain = ledger.drains.get(name);
  if (node && (!drain || drain.nodeUid === node.metadata.uid)) return decideDrain(node, ledger, view);
  const isSettled = view.policy.mode === "active" && view.nowMs >= (drain?.approvedAtMs ?? 0) + APPROVAL_MS;
  return isSettled ? { action: "release", why: "it has left the cluster" } : undefined;
}

/** One node's failure does not hold up the others, unless it shows that the whole pass is out of date. */
function standingOfFailure(error: unknown): DrainStanding {
  if (error instanceof StaleNodeError || isStatus(error, 409)) throw error;
  return { state: "failed", detail: `the drain cannot go on: ${describeError(error)}`, fault: "refused" };
}

function tellStandings(ledger: DrainLedger, standings: ReadonlyMap<string, DrainStanding>, nowMs: number): void {
  const { told } = ledger;
  for (const name of told.keys()) if (!standings.has(name)) told.delete(name);
  let count = 0;
  for (const [name, { step, detail }] of standings) {
    const key = step && `${step.reason} ${step.about}`;
    if (!key || told.get(name) === key || (!told.has(name) && told.size >= MAX_TOLD)) continue;
    told.set(name, key);
    addStep(ledger, nowMs, name, step.reason, detail.charAt(0).toUpperCase() + detail.slice(1));
    count++;
    if (count === MAX_TOLD_IN_A_PASS) return;
  }
}

function forgetOldAttempts({ attempts }: DrainLedger, nowMs: number): void {
  for (const [name, times] of attempts) {
    const recent = times.filter((atMs) => nowMs - atMs < ATTEMPTS_COUNT_FOR_MS);
    if (recent.length > 0) attempts.set(name, recent);
    else attempts.delete(name);
  }
}

/** When the first wait ends that has an end, after `nowMs`. */
export function nextWaitEndMs({ standings }: PassResult, nowMs: number): number {
  let nextMs = Number.POSITIVE_INFINITY;
  for (const { untilMs = nowMs } of standings.values()) if (untilMs > nowMs) nextMs = Math.min(nextMs, untilMs);
  return nextMs;
}
