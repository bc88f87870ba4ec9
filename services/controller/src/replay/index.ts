import { groupBy, type NodeStatesJson } from "@picket/api";
import { PRESSURES } from "@picket/kinds/nodes";
import { MESH_CONDITION_TYPES } from "@picket/mesh/conditions";
import { CONTROL_PLANE_LABELS, EXCLUDE_LABEL } from "../taints/decide.ts";
import type { TaintPolicy } from "../taints/policy.ts";
import { type ReplayStep, Simulation } from "./simulation.ts";

export type { TaintPolicy } from "../taints/policy.ts";
export { readPolicy } from "../taints/policy-file.ts";
export type { ReplayStep } from "./simulation.ts";

/** The conditions and labels that these rules look at, as `/api/v1/node-states` takes them. */
export function inputsOf({ rules, drains }: TaintPolicy): { conditions: string; labels: string } {
  const ofRelease = rules.some(({ drain }) => drain) ? ["Ready", ...PRESSURES, ...MESH_CONDITION_TYPES] : [];
  return {
    conditions: [...new Set([...rules.map(({ type }) => type), ...ofRelease])].join(),
    labels: [EXCLUDE_LABEL, ...CONTROL_PLANE_LABELS, ...drains.budgets.map(({ label }) => label)].join(),
  };
}

/** What the rules would have done had they been switched on at `history.from`, and neither paused nor a dry run. */
export async function replay(policy: TaintPolicy, history: NodeStatesJson): Promise<ReplayStep[]> {
  const fromMs = Date.parse(history.from ?? history.time);
  const simulation = new Simulation({ ...policy, mode: "active" }, fromMs);
  for (const [atMs, states] of groupBy(history.states, ({ at }) => Math.max(Date.parse(at), fromMs))) {
    await simulation.runUntil(atMs);
    for (const state of states) simulation.setNode(state);
  }
  await simulation.runUntil(Date.parse(history.time));
  return simulation.steps;
}
