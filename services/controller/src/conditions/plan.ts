import { conditionOf, kubeTime } from "@picket/kinds/conditions";
import type { Node, NodeCondition } from "@picket/kinds/core";
import { CONDITIONS_ANNOTATION, formatRecord, recordedConditions } from "@picket/kinds/marks";
import { PRESSURES } from "@picket/kinds/nodes";

/** A user sets this to the types, or `*`, that Picket may take over from another detector on this node. */
export const HANDOVER_ANNOTATION = "picket.dev/adopt-conditions";

/** Kubernetes acts on these, so no agent's report may touch them. */
const RESERVED = new Set(["Ready", ...PRESSURES]);
/** How often an unchanged condition is written again. */
const HEARTBEAT_MS = 300_000;
/** A new message alone is written no more often than this, since it may hold a reading that differs in every report. */
const NEW_MESSAGE_MS = 60_000;
const SILENT = { status: "Unknown", reason: "AgentSilent", message: "The node's agent has stopped reporting." };

export type ReportedCondition = Required<Pick<NodeCondition, "type" | "status" | "reason" | "message">>;

/** A strategic merge patch of a node's status, which merges conditions by type. */
interface StatusPatch {
  readonly metadata: { readonly resourceVersion?: string; readonly annotations: Record<string, string | null> };
  readonly status: { readonly conditions: readonly (NodeCondition | { type: string; $patch: string })[] };
}

export interface ConditionPlan {
  /** Undefined when the node is as it should be. */
  readonly patch: StatusPatch | undefined;
  /** Types that the agent reports, but that someone else maintains. */
  readonly foreign: readonly string[];
}

/**
 * Makes the conditions that are Picket's equal to the agent's report, or Unknown if it is silent. Those `ofMesh` come
 * from other nodes, and so hold for a silent one too.
 */
export function planConditions(
  node: Node,
  report: readonly ReportedCondition[] | "silent",
  nowMs: number,
  ofMesh: readonly ReportedCondition[] = [],
): ConditionPlan {
  const record = recordedConditions(node);
  const handedOver = (node.metadata.annotations?.[HANDOVER_ANNOTATION] ?? "").split(/[\s,]+/);
  const mayWrite = (type: string): boolean => {
    const present = conditionOf(node, type);
    if (RESERVED.has(type)) return false;
    if (!present || handedOver.includes(type) || handedOver.includes("*")) return true;
    return record.types.includes(type) && present.lastHeartbeatTime === record.heartbeat;
  };
  const ofAgent = report === "silent" ? record.types.map((type) => ({ type, ...SILENT })) : report;
  // A monitor of the user's may have a condition of the same type, which the mesh does not take from it.
  const reported = report === "silent" ? [...ofAgent, ...ofMesh] : [...ofMesh, ...ofAgent];
  const wanted = new Map(reported.filter(({ type }) => mayWrite(type)).map((condition) => [condition.type, condition]));
  const foreign = report === "silent" ? [] : reported.map(({ type }) => type).filter((type) => !wanted.has(type));
  const dropped = record.types.filter((type) => !wanted.has(type));

  const ageMs = Math.abs(nowMs - Date.parse(record.heartbeat));
  const isCurrent = ({ type, status, reason, message }: ReportedCondition): boolean => {
    const present = conditionOf(node, type);
    if (!record.types.includes(type) || present?.lastHeartbeatTime !== record.heartbeat) return false;
    if (present.status !== status || (present.reason ?? "") !== reason) return false;
    return report === "silent" || ageMs < ((present.message ?? "") === message ? HEARTBEAT_MS : NEW_MESSAGE_MS);
  };
  if (dropped.length === 0 && [...wanted.values()].every(isCurrent)) return { patch: undefined, foreign };

  const heartbeat = kubeTime(nowMs);
  const writes = [...wanted.values()].map(({ type, status, reason, message }) => {
    const present = conditionOf(node, type);
    const lastTransitionTime = (present?.status === status && present.lastTransitionTime) || heartbeat;
    return { type, status, reason, message, lastHeartbeatTime: heartbeat, lastTransitionTime };
  });
  const removals = dropped.filter((type) => conditionOf(node, type) && mayWrite(type));
  const nextRecord = wanted.size > 0 ? formatRecord({ types: [...wanted.keys()].sort(), heartbeat }) : null;
  const patch = {
    metadata: { resourceVersion: node.metadata.resourceVersion, annotations: { [CONDITIONS_ANNOTATION]: nextRecord } },
    status: { conditions: [...writes, ...removals.map((type) => ({ type, $patch: "delete" }))] },
  };
  return { patch, foreign };
}
