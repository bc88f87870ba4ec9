import { listSome } from "@picket/api";
import { formatDuration } from "@picket/go/durations";
import type { Node } from "@picket/kinds/core";
import { recordedDrain } from "@picket/kinds/marks";
import { EXCLUDE_LABEL, whySpared } from "../taints/decide.ts";
import { formatHoldEnd } from "../taints/explain.ts";
import { APPROVAL_MS, type Drain, type DrainLedger } from "./ledger.ts";
import { whyNotAct, whyNotStart } from "./pace.ts";
import type { TemplateReference } from "./settings.ts";
import { type Sickness, sicknessesOf, soundnessOf } from "./sickness.ts";
import { EVICTION_SHOWS_AFTER_MS, haveSeenEvictions } from "./targets.ts";
import type { DrainStanding, DrainView } from "./view.ts";

export type DrainChoice =
  | { readonly action: "wait"; readonly standing: DrainStanding }
  | { readonly action: "start" | "evict"; readonly sickness: Sickness }
  | { readonly action: "cordon" }
  | { readonly action: "stop" | "release"; readonly why: string }
  /** Look at what is left on a drained node, and hand it off if there is a template. */
  | { readonly action: "hand_off"; readonly template: TemplateReference | undefined }
  | { readonly action: "follow_remediation" };

const wait = (standing: DrainStanding): DrainChoice => ({ action: "wait", standing });

/** What to do next about a node. It is undefined for one that no drain concerns. */
export function decideDrain(node: Node, ledger: DrainLedger, view: DrainView): DrainChoice | undefined {
  const drain = ledger.drains.get(node.metadata.name);
  const choice = drain ? decideCordoned(node, drain, ledger, view) : decideUncordoned(node, ledger, view);
  const { mode } = view.policy;
  if (!choice || mode === "active" || choice.action === "wait" || choice.action === "follow_remediation") return choice;
  const change = choice.action === "release" ? "release the node" : "drain the node";
  if (mode === "paused") return wait({ state: mode, detail: `paused: would ${change}` });
  return wait({ state: mode, detail: `dry run: would ${change}`, step: { reason: "DrainDryRun", about: change } });
}

/** Stops a drain that has made no progress for too long, so that the next node gets its turn. */
export function stopIfOverdue(drain: Drain, standing: DrainStanding, view: DrainView): DrainChoice {
  const { timeoutMs } = view.policy.drains;
  const overdueAtMs = drain.progressedAtMs + timeoutMs;
  if (view.nowMs < overdueAtMs)
    return wait({ ...standing, untilMs: Math.min(standing.untilMs ?? overdueAtMs, overdueAtMs) });
  const why = `no pod was evicted for ${formatDuration(timeoutMs)} (${standing.detail})`;
  return onceApprovalsEnd(drain, { action: "stop", why }, view);
}

function decideUncordoned(node: Node, ledger: DrainLedger, view: DrainView): DrainChoice | undefined {
  const [sickness] = sicknessesOf(node, view);
  if (!sickness || whySpared(node, view.policy)) return undefined;
  // The taint's own decision says why a node has none.
  if (!sickness.isTainted && view.policy.mode !== "dry_run") return undefined;
  return decideStart(node, sickness, ledger, view);
}

function decideStart(node: Node, sickness: Sickness, ledger: DrainLedger, view: DrainView): DrainChoice {
  const standing = whyNotAct(node, sickness, ledger, view) ?? whyNotStart(node, ledger, view);
  return standing ? wait(standing) : { action: "start", sickness };
}

function decideCordoned(node: Node, drain: Drain, ledger: DrainLedger, view: DrainView): DrainChoice {
  const sicknesses = sicknessesOf(node, view);
  const [sickness] = sicknesses;
  const spared = whySpared(node, view.policy);
  if (spared) {
    const why = spared === "excluded" ? `it has the label ${EXCLUDE_LABEL}` : "it is a control-plane node";
    return onceApprovalsEnd(drain, { action: "release", why }, view);
  }
  if (!sickness) return decideWithoutProblem(node, drain, ledger, view);
  if (drain.phase === "handed_off") return { action: "follow_remediation" };
  if (drain.phase === "stopped") return decideStart(node, sickness, ledger, view);

  const isMarked = recordedDrain(node)?.startedAtMs === drain.startedAtMs;
  const wasUncordoned = !node.spec?.unschedulable && (isMarked || drain.phase !== "draining");
  if (wasUncordoned) return onceApprovalsEnd(drain, { action: "stop", why: "someone else uncordoned the node" }, view);
  const standing = whyNotAct(node, sickness, ledger, view);
  if (drain.phase !== "draining") {
    const due = sicknesses.filter(({ dueMs, isTainted }) => isTainted && dueMs <= view.nowMs);
    const template = due.find((one) => one.template)?.template;
    if (!template && !drain.note) return wait(drainedStanding(drain));
    return standing ? wait(standing) : { action: "hand_off", template };
  }
  // A halted drain keeps its turn, so that no other begins while a service that it may have hurt is down.
  const halt = whyHalted(ledger);
  if (halt) return wait(halt);
  if (standing) return stopIfOverdue(drain, standing, view);
  if (!isMarked) return { action: "cordon" };
  if (drain.evictedAtMs > 0 && !haveSeenEvictions(view.probes().targets, ledger, drain.evictedAtMs, view.nowMs)) {
    const untilMs = drain.evictedAtMs + EVICTION_SHOWS_AFTER_MS;
    return wait({
      state: "draining",
      detail: "draining: waits for the probes to pass after the last evictions",
      untilMs,
    });
  }
  return { action: "evict", sickness };
}

export function drainedStanding({ note }: Drain): DrainStanding {
  return { state: "drained", detail: `drained${note && `, but for ${note}`}; waits for the node to recover` };
}

/** The node's problem is over, or cannot be seen. */
function decideWithoutProblem(node: Node, drain: Drain, ledger: DrainLedger, view: DrainView): DrainChoice {
  const choice = decideRelease(node, drain, view);
  if (choice.action === "release") return onceApprovalsEnd(drain, choice, view);
  if (choice.action !== "wait" || drain.phase !== "draining") return choice;
  const halt = whyHalted(ledger);
  return halt ? wait(halt) : stopIfOverdue(drain, choice.standing, view);
}

function decideRelease(node: Node, { type, phase }: Drain, view: DrainView): DrainChoice {
  const rule = view.policy.rules.find((one) => one.drain && one.type === type);
  if (!rule) return { action: "release", why: "no rule drains for its problem any more" };
  const keep = (why: string, untilMs?: number): DrainChoice =>
    wait({ state: "releasing", detail: `stays cordoned ${why}`, untilMs });
  const soundness = soundnessOf(node, rule, view);
  if ("unsoundBecause" in soundness) {
    // A node that does not come back from its repair reports nothing, so only the remediator can tell of the failure.
    return phase === "handed_off" ? { action: "follow_remediation" } : keep(`while ${soundness.unsoundBecause}`);
  }
  const untilMs = soundness.sinceMs + rule.releaseAfterMs;
  if (view.nowMs < untilMs) return keep(`until ${formatHoldEnd(untilMs)}, in case the problem returns`, untilMs);
  if (view.isInDoubt(node)) return keep("until there is fresh word of its conditions");
  return { action: "release", why: `it has been sound for ${formatDuration(rule.releaseAfterMs)}` };
}

function whyHalted({ baseline }: DrainLedger): DrainStanding | undefined {
  const harmed = baseline?.harmed ?? [];
  if (harmed.length === 0) return undefined;
  const titles = listSome(harmed.map(({ title }) => title));
  const detail = `the drain is halted until these pass again, as they did before it: ${titles}`;
  return { state: "halted", detail, step: { reason: "DrainHalted", about: "" }, fault: "halted" };
}

function onceApprovalsEnd(drain: Drain, choice: DrainChoice, { nowMs }: DrainView): DrainChoice {
  const untilMs = drain.approvedAtMs + APPROVAL_MS;
  return nowMs < untilMs ? wait({ state: "releasing", detail: "the drain is about to end", untilMs }) : choice;
}
