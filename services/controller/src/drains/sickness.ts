import { conditionOf } from "@picket/kinds/conditions";
import type { Node } from "@picket/kinds/core";
import { recordedTaints } from "@picket/kinds/marks";
import { PRESSURES } from "@picket/kinds/nodes";
import { MESH_CONDITION_TYPES } from "@picket/mesh/conditions";
import { isKnown } from "../taints/decide.ts";
import { describeCondition } from "../taints/explain.ts";
import { conditionTypeOf, type TaintRule } from "../taints/policy.ts";
import type { TemplateReference } from "./settings.ts";
import type { DrainView } from "./view.ts";

/** A problem of a node for which a rule drains. */
export interface Sickness {
  readonly type: string;
  readonly sinceMs: number;
  /** When it has lasted long enough. */
  readonly dueMs: number;
  /** A drain follows its rule's taint, so the cap on tainted nodes bounds drains too. */
  readonly isTainted: boolean;
  readonly template: TemplateReference | undefined;
}

/** Those that have their taint come first, and then the one that falls due first. */
export function sicknessesOf(node: Node, { policy, since }: DrainView): Sickness[] {
  const sicknesses: Sickness[] = [];
  for (const { type, status, effect, drain } of policy.rules) {
    if (!drain || conditionOf(node, type)?.status !== status) continue;
    const sinceMs = since(node, type);
    const isTainted = recordedTaints(node).some((taint) => conditionTypeOf(taint) === type && taint.effect === effect);
    sicknesses.push({ type, sinceMs, dueMs: sinceMs + drain.afterMs, isTainted, template: drain.template });
  }
  return sicknesses.sort((a, b) => Number(b.isTainted) - Number(a.isTainted) || a.dueMs - b.dueMs);
}

export type Soundness = { readonly sinceMs: number } | { readonly unsoundBecause: string };

/**
 * Whether a node that was drained under `cause` is sound. That condition, Kubernetes's own and the mesh's must be seen
 * to be well. Any other that a rule names must only not be the problem, since its check may never be able to see.
 */
export function soundnessOf(node: Node, cause: TaintRule, { policy, since }: DrainView): Soundness {
  const mustBeWell = [
    cause,
    { type: "Ready", status: "False" },
    ...[...PRESSURES, ...MESH_CONDITION_TYPES].map((type) => ({ type, status: "True" })),
  ];
  const watched = [...mustBeWell, ...policy.rules];
  const unsound =
    watched.find(({ type, status }) => conditionOf(node, type)?.status === status) ??
    mustBeWell.find(({ type }) => !isKnown(node, type));
  if (unsound) return { unsoundBecause: describeCondition(unsound.type, conditionOf(node, unsound.type)) };
  const dated = watched.filter(({ type }) => type === cause.type || conditionOf(node, type));
  return { sinceMs: Math.max(...dated.map(({ type }) => since(node, type))) };
}
