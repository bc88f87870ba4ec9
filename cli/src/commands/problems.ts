import {
  ageOf,
  describeController,
  describeReason,
  groupBy,
  type NodeEventJson,
  type ProblemListJson,
} from "@picket/api";
import type { Command } from "commander";
import { byCluster, clusterFlag, rowsIn } from "../clusters.ts";
import { type Paint, paintFor } from "../colours.ts";
import type { Context } from "../context.ts";
import { name } from "../flags.ts";
import { printFromApi, type SourceFlags, sourceCommand } from "../source.ts";
import { formatTable, printable } from "../table.ts";

const EVENTS_SHOWN = 15;
const MAX_EVIDENCE_LENGTH = 200;

export function problemsCommands(context: Context): Command[] {
  const command = sourceCommand("problems", "list what is wrong with nodes, and what was done about it")
    .option("--node <name>", "only this node", name)
    .addOption(clusterFlag())
    .addHelpText("after", "\nExample:\n  picket problems --node worker-3")
    .action(async (flags: SourceFlags & { node?: string; cluster?: string }) => {
      const format = (view: ProblemListJson): string => formatAll(view, paintFor(context));
      await printFromApi("problems", { node: flags.node, cluster: flags.cluster }, flags, context, format, {
        isOfNodes: true,
      });
    });
  return [command];
}

function formatAll(view: ProblemListJson, paint: Paint): string {
  if (!view.clusters) return formatProblems(view, paint);
  return byCluster(view.clusters, (cluster) => {
    const problems = rowsIn(cluster, view.problems);
    const foreignConditions = rowsIn(cluster, view.foreignConditions);
    return formatProblems({ ...cluster, problems, foreignConditions, events: rowsIn(cluster, view.events) }, paint);
  });
}

function formatProblems(view: ProblemListJson, paint: Paint): string {
  const ago = (time: string): string => ageOf(time, view.time);
  const problems = view.problems.map(({ node, type, status, since, action, reason, message }) => {
    return [node, type, status, ago(since), action, shorten(describeReason({ reason, detail: message }))];
  });
  const warnings = foldRepeats(view.events.filter(({ type }) => type === "Warning")).slice(-EVENTS_SHOWN);
  const events = warnings.map(({ node, reason, time, count, message, namespace, pod }) => [
    node,
    reason,
    ago(time),
    `${count}`,
    // The agent names the pod last, where a long message is cut.
    shorten(pod ? `${namespace}/${pod}: ${message}` : message),
  ]);
  const notes = [describeAgents(view), describeController(view.controller, view.time), describeForeign(view)];
  return [
    problems.length > 0 &&
      formatTable([["NODE", "CONDITION", "STATUS", "SINCE", "ACTION", "EVIDENCE"], ...problems], { column: 2, paint }),
    events.length > 0 && formatTable([["NODE", "WARNING", "AGE", "COUNT", "MESSAGE"], ...events]),
    notes.map((note) => note && `${printable(note)}\n`).join(""),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Events of one reason, about one node or pod, become the latest of them with the count of all. Oldest first. */
function foldRepeats(events: readonly NodeEventJson[]): NodeEventJson[] {
  const repeats = groupBy(events, ({ node, reason, namespace, pod, podUid }) =>
    JSON.stringify([node, reason, namespace, pod ?? podUid]),
  );
  const folded = [...repeats.values()].map((same) => ({
    ...(same.at(-1) as NodeEventJson),
    count: same.reduce((sum, { count }) => sum + count, 0),
  }));
  return folded.sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
}

function describeAgents({ agents: { reporting, notReporting }, problems }: ProblemListJson): string {
  if (reporting + notReporting === 0) return "No node agent is reporting.";
  const summary = problems.length === 0 ? "No node has a problem. " : "";
  return `${summary}Agents reporting: ${reporting} of ${reporting + notReporting}.`;
}

function describeForeign({ foreignConditions }: ProblemListJson): string {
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
