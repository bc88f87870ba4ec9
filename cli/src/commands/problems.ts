import type { ControllerView, ProblemsView } from "@picket/metrics-api/problems";
import type { Command } from "commander";
import { printFromApi, type ReaderFlags, readerCommand } from "../api-client.ts";
import { byCluster, clusterFlag, rowsIn } from "../clusters.ts";
import type { Context } from "../context.ts";
import { name } from "../flags.ts";
import { formatTable, printable } from "../table.ts";

const EVENTS_SHOWN = 15;
const MAX_EVIDENCE_LENGTH = 200;

export function problemsCommands(context: Context): Command[] {
  const command = readerCommand("problems", "list what is wrong with nodes, and what was done about it")
    .option("--node <name>", "only this node", name)
    .addOption(clusterFlag())
    .addHelpText("after", "\nExample:\n  picket problems --node worker-3")
    .action((flags: ReaderFlags & { node?: string; cluster?: string }) =>
      printFromApi("problems", { node: flags.node, cluster: flags.cluster }, flags, context, formatAll),
    );
  return [command];
}

function formatAll(view: ProblemsView): string {
  if (!view.clusters) return formatProblems(view);
  return byCluster(view.clusters, (cluster) =>
    formatProblems({
      ...cluster,
      problems: rowsIn(cluster, view.problems),
      foreignConditions: rowsIn(cluster, view.foreignConditions),
      events: rowsIn(cluster, view.events),
    }),
  );
}

function formatProblems(view: ProblemsView): string {
  const ago = (time: string): string => formatAge(Date.parse(view.time) - Date.parse(time));
  const problems = view.problems.map(({ node, type, status, since, action, reason, message }) => {
    return [node, type, status, ago(since), action, shorten([reason, message].filter(Boolean).join(": "))];
  });
  const warnings = view.events.filter(({ type }) => type === "Warning").slice(-EVENTS_SHOWN);
  const events = warnings.map(({ node, reason, time, count, message }) => [
    node,
    reason,
    ago(time),
    `${count}`,
    shorten(message),
  ]);
  const notes = [describeAgents(view), describeController(view.controller, ago), describeForeign(view)];
  return [
    problems.length > 0 && formatTable([["NODE", "CONDITION", "STATUS", "SINCE", "ACTION", "EVIDENCE"], ...problems]),
    events.length > 0 && formatTable([["NODE", "WARNING", "AGE", "COUNT", "MESSAGE"], ...events]),
    notes.map((note) => note && `${printable(note)}\n`).join(""),
  ]
    .filter(Boolean)
    .join("\n");
}

function describeAgents({ agents: { reporting, notReporting }, problems }: ProblemsView): string {
  if (reporting + notReporting === 0) return "No node agent is reporting.";
  const verdict = problems.length === 0 ? "No node has a problem. " : "";
  return `${verdict}Agents reporting: ${reporting} of ${reporting + notReporting}.`;
}

function describeController(controller: ControllerView | null, ago: (time: string) => string): string {
  if (!controller) return "No controller is reporting.";
  if (!controller.reporting) return `No controller has reported for ${ago(controller.lastReport)}.`;
  if (controller.error) return `The controller cannot decide: ${controller.error}`;
  if (controller.mode === "off") return "Tainting is off.";
  const mode = controller.mode === "active" ? "" : ` (${controller.mode.replace("_", " ")})`;
  return `Tainted nodes: ${controller.taintedNodes} of at most ${controller.maxTaintedNodes}${mode}.`;
}

function describeForeign({ foreignConditions }: ProblemsView): string {
  if (foreignConditions.length === 0) return "";
  const types = [...new Set(foreignConditions.flatMap(({ types }) => types))].join(", ");
  const where = foreignConditions.length === 1 ? foreignConditions[0]?.node : `${foreignConditions.length} nodes`;
  return `Another detector maintains ${types} on ${where}; the ConditionNotOwned Event says how to hand over.`;
}

function shorten(text: string): string {
  const characters = [...text.replace(/\s+/g, " ")];
  const cut = characters.length > MAX_EVIDENCE_LENGTH;
  return `${characters.slice(0, MAX_EVIDENCE_LENGTH).join("")}${cut ? "..." : ""}`;
}

/** In the largest unit of which there are at least two. */
function formatAge(ms: number): string {
  const units = [
    ["d", 86_400_000],
    ["h", 3_600_000],
    ["m", 60_000],
  ] as const;
  const [unit, unitMs] = units.find(([, size]) => ms >= 2 * size) ?? ["s", 1000];
  return `${Math.floor(ms / unitMs)}${unit}`;
}
