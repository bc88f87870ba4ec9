import { describeError } from "@picket/service/errors";
import type { Drain } from "./ledger.ts";
import type { NodeTurn } from "./node-turn.ts";
import { describeRemediation, isOwnRemediation, type RemediationPlan } from "./remediations.ts";
import type { TemplateReference } from "./settings.ts";
import type { DrainStanding } from "./view.ts";

/** Asks a remediator to repair an empty node. The request is made once, since each may reboot the node. */
export async function handOff(turn: NodeTurn, drain: Drain, template: TemplateReference): Promise<DrainStanding> {
  const { name, store } = turn;
  let plan: RemediationPlan;
  try {
    plan = await store.remediations.readTemplate(template);
    const found = await store.remediations.find(plan.kind, name);
    if (found) {
      const detail = `drained; the hand-off waits, because the ${describeRemediation(plan.kind, name)} is there already`;
      const isAdopted = isOwnRemediation(found) && !found.metadata.deletionTimestamp;
      if (!isAdopted) return { state: "drained", detail, step: { reason: "DrainWaiting", about: "remediation" } };
      Object.assign(drain, { phase: "handed_off", remediation: plan.kind });
      return followRemediation(turn, drain);
    }
    await store.remediations.create(plan, name, { dryRun: true });
  } catch (error) {
    return failedHandOff(`drained, but cannot be handed off: ${describeError(error)}`);
  }
  const what = describeRemediation(plan.kind, name);
  if (drain.phase !== "handing_off") turn.addStep("RemediationRequested", `Creating the ${what}`);
  Object.assign(drain, { phase: "handing_off", remediation: plan.kind });
  turn.approved.push(() => store.remediations.create(plan, name));
  return { state: "handed_off", detail: `drained; creating the ${what}` };
}

export async function followRemediation({ name, store }: NodeTurn, { remediation }: Drain): Promise<DrainStanding> {
  const what = remediation ? describeRemediation(remediation, name) : "remediation";
  const found = remediation && (await store.remediations.find(remediation, name));
  if (!found) return failedHandOff(`drained and not yet sound, and the ${what} is gone`);
  const failure = found.status?.conditions?.find(({ type, status }) => type === "Succeeded" && status === "False");
  if (failure) return failedHandOff(`drained, and the ${what} has failed: ${failure.message || failure.reason}`);
  return { state: "handed_off", detail: `drained and handed off to the ${what}; waits for the node to recover` };
}

function failedHandOff(detail: string): DrainStanding {
  return { state: "failed", detail, step: { reason: "RemediationFailed", about: "" }, fault: "hand_off_failed" };
}
