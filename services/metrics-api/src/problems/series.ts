import { formatHeader, formatLabels, formatValue, type Labels } from "@picket/exposition";
import type { AgentReport, MissingAgent } from "./agents.ts";

/** An agent that is not reporting has no `problem_*` series: its last values would pass for fresh ones. */
export function* problemSeries(
  agents: readonly (AgentReport & { labels?: Labels })[],
  missing: readonly MissingAgent[],
  clusterLabels: Labels,
): Generator<string> {
  if (agents.length + missing.length === 0) return;
  const line = (name: string, labels: Labels, value: number): string =>
    `${name}{${formatLabels({ ...clusterLabels, ...labels })}} ${formatValue(value)}\n`;
  const snapshots = agents
    .filter(({ liveness }) => liveness === "reporting")
    .map(({ snapshot, labels }) => ({ ...snapshot, ofNode: { ...labels, node: snapshot.node } }));

  yield formatHeader("problem_counter", "How often each problem has occurred on a node.", "counter");
  for (const { ofNode, counters } of snapshots) {
    for (const { reason, value } of counters) yield line("problem_counter", { ...ofNode, reason }, value);
  }
  yield formatHeader("problem_gauge", "Whether a node has this problem for this reason.", "gauge");
  for (const { ofNode, gauges } of snapshots) {
    for (const { type, reason, value } of gauges) yield line("problem_gauge", { ...ofNode, type, reason }, value);
  }
  yield formatHeader("picket_problem_unknown", "Present for each node check that cannot see its source.", "gauge");
  for (const { ofNode, conditions } of snapshots) {
    for (const { type, status } of conditions)
      if (status === "Unknown") yield line("picket_problem_unknown", { ...ofNode, type }, 1);
  }
  yield formatHeader("picket_problem_agent_up", "Whether a node's agent is reporting its conditions.", "gauge");
  for (const { snapshot, liveness, labels } of agents) {
    if (liveness !== "unknown")
      yield line("picket_problem_agent_up", { ...labels, node: snapshot.node }, Number(liveness === "reporting"));
  }
  for (const { node, liveness } of missing)
    if (liveness === "silent") yield line("picket_problem_agent_up", { node }, 0);
}
