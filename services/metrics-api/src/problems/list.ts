import { groupBy, type ProblemJson } from "@picket/api";
import type { ControllerStatus, DrainDecision, NodeDecisions, TaintDecision } from "@picket/bus/decisions";
import type { ProblemCondition } from "@picket/bus/problems";
import type { AgentReport, MissingAgent } from "./agents.ts";

export type ControllerReport = ControllerStatus & { readonly storedAtMs: number; readonly reporting: boolean };

/** Clocks of nodes may be wrong, but nothing began in the future. */
export function formatPast(ms: number, latestMs: number): string {
  return new Date(ms > 0 && ms < latestMs ? ms : latestMs).toISOString();
}

/** Joins what a node's agent and the mesh see with what the controller decided. Any of them may be missing. */
export function problemsOf(
  node: string,
  agent: AgentReport | MissingAgent | undefined,
  decisions: NodeDecisions | undefined,
  controller: ControllerReport | undefined,
  nowMs: number,
  ofMesh: readonly ProblemCondition[] = [],
): ProblemJson[] {
  const problems: ProblemJson[] = [];
  const prefix = controller?.reporting && !controller.error ? "" : "last known: ";
  const add = (
    condition: Omit<ProblemCondition, "status"> & { status: string },
    { taints = [], drain }: ConditionDecisions,
    whyNoAction: string,
  ): void => {
    const { type, status, reason, message, source, transitionMs } = condition;
    const details = [...taints, ...(drain ? [drain] : [])].map(({ detail }) => detail).join("; ");
    problems.push({
      ...{ node, type, status, reason, message, since: formatPast(transitionMs, nowMs), source },
      action: details ? prefix + details : whyNoAction,
      taints: taints.map(({ key, effect, present, state }) => ({ key, effect, present, state })),
      ...(drain && { drain: { state: drain.state, cordoned: drain.cordoned } }),
    });
  };
  const unexplained = byCondition(decisions);

  if (agent && agent.liveness !== "reporting") {
    const why = "snapshot" in agent ? silenceOf(agent) : absenceOf(agent);
    add({ type: "NodeAgent", status: "Unknown", source: "metrics-api", ...why }, {}, "none: silence changes no taint");
  }
  for (const condition of [...(agent?.liveness === "reporting" ? agent.snapshot.conditions : []), ...ofMesh]) {
    const isForeign = decisions?.foreignConditions.includes(condition.type) ?? false;
    const decided = isForeign ? undefined : unexplained.get(condition.type);
    if (!isForeign) unexplained.delete(condition.type);
    if (condition.status === "False" && !decided) continue;
    add(condition, decided ?? {}, `none: ${whyNothing(condition, isForeign, controller)}`);
  }
  for (const [type, decided] of unexplained) {
    const [taint] = decided.taints ?? [];
    const { conditionStatus, conditionSinceMs: transitionMs } = (taint ?? decided.drain) as DrainDecision;
    const evidence = { reason: taint?.conditionReason ?? "", message: taint?.conditionMessage ?? "" };
    add({ type, status: conditionStatus || "Unknown", ...evidence, source: "node", transitionMs }, decided, "");
  }
  return problems.sort((a, b) => a.type.localeCompare(b.type, "en"));
}

interface ConditionDecisions {
  readonly taints?: readonly TaintDecision[];
  readonly drain?: DrainDecision;
}

function byCondition(decisions: NodeDecisions | undefined): Map<string, ConditionDecisions> {
  const byType = new Map<string, ConditionDecisions>();
  for (const [type, taints] of groupBy(decisions?.taints ?? [], (taint) => taint.conditionType))
    byType.set(type, { taints });
  const drain = decisions?.drain;
  if (drain) byType.set(drain.conditionType, { ...byType.get(drain.conditionType), drain });
  return byType;
}

type WhyUnheard = Pick<ProblemCondition, "reason" | "message" | "transitionMs">;

const SILENCES = {
  silent: ["AgentSilent", "The agent has stopped reporting."],
  unknown: ["NoFreshReport", "The agent is silent, or metrics-api was cut off from NATS."],
} as const;

function silenceOf({ snapshot, storedAtMs, liveness }: AgentReport): WhyUnheard {
  const known = snapshot.conditions.filter(({ status }) => status === "True").map(({ type }) => type);
  const [reason, cause] = SILENCES[liveness === "silent" ? "silent" : "unknown"];
  const message = `${cause} Its last report had ${known.join(", ") || "no problem"}.`;
  return { reason, message, transitionMs: storedAtMs };
}

const ABSENCES = {
  starting: ["AgentStarting", "The node is new, and its agent has not reported yet."],
  unknown: ["NoFreshReport", "No agent has reported for this node, or metrics-api was cut off from NATS."],
  silent: [
    "AgentNeverReported",
    "No agent has reported for this node. Check that its pod runs and can reach NATS, " +
      "or label the node picket.dev/agent=false if it is to have none.",
  ],
} as const;

function absenceOf({ createdAtMs, liveness }: MissingAgent): WhyUnheard {
  const [reason, message] = ABSENCES[liveness];
  return { reason, message, transitionMs: createdAtMs };
}

function whyNothing(
  { type, status }: ProblemCondition,
  isForeign: boolean,
  controller: ControllerReport | undefined,
): string {
  if (!controller?.reporting) return "no controller is reporting";
  if (controller.error) return "the controller cannot decide";
  if (isForeign) return "another detector maintains this condition";
  if (controller.mode === "off") return "tainting is off";
  if (!controller.conditionTypes.includes(type)) return "no rule names this condition";
  return status === "Unknown" ? "Unknown never taints" : "the condition on the Node object matches no rule yet";
}
