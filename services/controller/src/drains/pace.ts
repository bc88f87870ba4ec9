import { listSome } from "@picket/api";
import { conditionOf } from "@picket/kinds/conditions";
import type { Node } from "@picket/kinds/core";
import { occurrenceOf } from "@picket/kinds/maintenance-window";
import { recordedTaints, taintId } from "@picket/kinds/marks";
import { isLeaving } from "@picket/kinds/nodes";
import { formatHoldEnd } from "../taints/explain.ts";
import { capFor } from "../taints/policy.ts";
import { type DrainLedger, nodesBeingDrained } from "./ledger.ts";
import { ATTEMPTS_COUNT_FOR_MS } from "./settings.ts";
import { type Sickness, sicknessesOf } from "./sickness.ts";
import { MAX_EXCUSED, unsteadyTargets, whyBlind } from "./targets.ts";
import { type DrainStanding, type DrainView, waitingFor } from "./view.ts";

/** What keeps Picket from cordoning a sick node, from evicting its pods and from handing it off. */
export function whyNotAct(
  node: Node,
  sickness: Sickness,
  ledger: DrainLedger,
  view: DrainView,
): DrainStanding | undefined {
  const { policy, nowMs } = view;
  if (nowMs < sickness.dueMs) {
    const detail = `the drain waits until ${formatHoldEnd(sickness.dueMs)}, to see whether the problem lasts`;
    return { state: "holding", detail, untilMs: sickness.dueMs };
  }
  if (!sickness.isTainted && policy.mode === "active")
    return { state: "holding", detail: "the drain waits for the taint" };
  if (isLeaving(node)) return waitingFor("leaving", "because something else is taking the node away");
  if (ledger.breaker) return waitingFor("breaker", `for a person to reset the breaker: ${ledger.breaker.detail}`);
  const opensAtMs = nextWindowMs(view);
  if (opensAtMs > nowMs) return waitingFor("window", `for the window at ${formatHoldEnd(opensAtMs)}`, opensAtMs);
  if (view.isInDoubt(node))
    return { state: "holding", detail: "the drain waits for fresh word of the node's conditions" };
  const probes = view.probes();
  if (!probes.isRead)
    return { state: "holding", detail: "the drain waits for the probes' results to be read from NATS" };
  const blindness = whyBlind(probes.targets, nowMs);
  return blindness ? waitingFor("probes", `for probes to guide it: ${blindness}`) : undefined;
}

/** What keeps a drain from beginning, or from beginning again, once nothing keeps Picket from acting. */
export function whyNotStart(node: Node, ledger: DrainLedger, view: DrainView): DrainStanding | undefined {
  const { policy, nodes, nowMs } = view;
  const { maxAttempts, maxConcurrent, gapMs } = policy.drains;
  const { name } = node.metadata;
  const attempts = ledger.attempts.get(name) ?? [];
  if (attempts.length >= maxAttempts) {
    const untilMs = (attempts.at(-maxAttempts) ?? 0) + ATTEMPTS_COUNT_FOR_MS;
    const what = `until ${formatHoldEnd(untilMs)}, or for a reset: maxAttempts (${maxAttempts} in a day) is reached`;
    return { ...waitingFor("attempts", what, untilMs), state: "stopped", fault: "out_of_attempts" };
  }
  const overBudget = ledger.drains.has(name) ? undefined : whyOverBudget(node, ledger, view);
  if (overBudget) return overBudget;
  const draining = nodesBeingDrained(ledger);
  if (draining.length >= maxConcurrent) {
    return waitingFor("concurrent", `for that of ${listSome(draining)}: maxConcurrent (${maxConcurrent}) is reached`);
  }
  const gapEndsMs = ledger.lastDrainAtMs + gapMs;
  if (nowMs < gapEndsMs)
    return waitingFor("gap", `until ${formatHoldEnd(gapEndsMs)}, for the gap between drains`, gapEndsMs);
  const hasRefuge = [...nodes.values()].some((other) => canTakePodsOf(node, other, ledger, view));
  if (!hasRefuge) return waitingFor("refuge", "because no other node is ready, well and schedulable");
  if (unsteadyTargets(view.probes().targets, nowMs).length <= MAX_EXCUSED) return undefined;
  return waitingFor("probes", `for probes to guide it: more than ${MAX_EXCUSED} targets are failing`);
}

/** A node counts from its cordon until its release, since it takes no pods for all that time. */
function whyOverBudget(node: Node, { drains }: DrainLedger, { policy, nodes }: DrainView): DrainStanding | undefined {
  const cap = capFor(policy.cap, nodes.size);
  if (drains.size >= cap) {
    return waitingFor("cap", `for the release of ${listSome([...drains.keys()])}: maxTaintedNode (${cap}) is reached`);
  }
  for (const { label, max } of policy.drains.budgets) {
    const value = node.metadata.labels?.[label];
    if (value === undefined) continue;
    const group = [...nodes].filter(([, { metadata }]) => metadata.labels?.[label] === value).map(([name]) => name);
    const cordoned = group.filter((name) => drains.has(name));
    const allowed = capFor(max, group.length);
    if (cordoned.length < allowed) continue;
    const budget = `the budget for ${label}=${value} (${allowed} of ${group.length} nodes) is spent`;
    return waitingFor("budget", `for the release of ${listSome(cordoned)}: ${budget}`);
  }
  return undefined;
}

function canTakePodsOf(sick: Node, other: Node, { drains }: DrainLedger, view: DrainView): boolean {
  const isReady = (conditionOf(other, "Ready")?.status ?? "True") === "True";
  const isCordoned = other.spec?.unschedulable || drains.has(other.metadata.name);
  if (!isReady || isCordoned || isLeaving(other) || sicknessesOf(other, view).length > 0) return false;
  // The pods are known to tolerate only the taints that their node had before it fell sick.
  const tolerated = new Set(sick.spec?.taints?.map(taintId));
  for (const taint of recordedTaints(sick)) tolerated.delete(taintId(taint));
  return (other.spec?.taints ?? []).every(
    (taint) => taint.effect === "PreferNoSchedule" || tolerated.has(taintId(taint)),
  );
}

/** It is not later than now while a window is open, or if there are none. */
function nextWindowMs({ policy, nowMs }: DrainView): number {
  const starts = policy.drains.windows.map(
    (window) => occurrenceOf(window, nowMs)?.startMs ?? Number.POSITIVE_INFINITY,
  );
  return starts.length > 0 ? Math.min(...starts) : nowMs;
}
