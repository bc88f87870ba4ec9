import { formatTimeSpent, groupBy, listSome, type NodeStatesJson } from "@picket/api";
import type { ReplayStep, TaintPolicy } from "@picket/controller/replay";
import { describeError, UsageError } from "@picket/service/errors";
import type { Command } from "commander";
import { formatJson } from "../api-client.ts";
import { clusterFlag } from "../clusters.ts";
import { CommandFailure, type Context } from "../context.ts";
import { openSource, type SourceFlags, sourceCommand } from "../source.ts";
import { formatTable, lines, paragraphs } from "../table.ts";

interface Flags extends SourceFlags {
  readonly config: string;
  readonly since: string;
  readonly cluster?: string;
}

/** The reasons that the summary counts, and what it calls them. */
const SUMMARY = [
  ["Tainted", ["TaintAdded"]],
  ["Drained", ["DrainStarted"]],
  ["Handed off", ["RemediationRequested"]],
  ["Held back", ["TaintWaiting", "TaintSpared", "DrainWaiting"]],
] as const;

export function replayCommands(context: Context): Command[] {
  const command = sourceCommand("replay", "show what taint and drain rules would have done in the past")
    .requiredOption("--config <file>", "the rules, in the format of the controller's --config")
    .option("--since <duration>", "how far back to begin", "7d")
    .addOption(clusterFlag())
    .addHelpText("after", "\nExample:\n  picket replay --config rules.yaml --since 7d")
    .action((flags: Flags) => runReplay(flags, context));
  return [command];
}

async function runReplay(flags: Flags, context: Context): Promise<void> {
  const { inputsOf, readPolicy, replay } = await import("@picket/controller/replay");
  const { policy, warnings } = await readPolicy(flags.config).catch((error: unknown) => {
    throw new UsageError(describeError(error));
  });
  context.stderr.write(lines(...warnings));
  if (policy.rules.length === 0)
    throw new UsageError(`no rule in ${flags.config} is on; set "enable: true" in npc, and in each rule to try`);

  const source = await openSource(flags, context, { isOfNodes: true });
  const query = { since: flags.since, cluster: flags.cluster, ...inputsOf(policy) };
  const history = await source.get<NodeStatesJson>("node-states", query).finally(() => source.close());
  const { from, time, gaps } = history;
  if (!from) throw new CommandFailure('no node has a history yet; "picket doctor" says whether the recorder runs');
  const steps = await replay(policy, history);
  const text =
    flags.output === "json" ? `${formatJson({ from, time, gaps, steps }, 2)}\n` : format(steps, history, policy);
  context.stdout.write(text);
}

function format(steps: readonly ReplayStep[], history: NodeStatesJson, policy: TaintPolicy): string {
  const { time, from = time, gaps, states } = history;
  const inSeconds = (at: string): string => at.replace(/\.\d+Z$/, "Z");
  const rows = steps.map(({ at, node, reason, message }) => [inSeconds(at), node, reason, message]);
  const summary = SUMMARY.flatMap(([title, reasons]) => {
    const byNode = groupBy(
      steps.filter(({ reason }) => reasons.some((one) => one === reason)),
      ({ node }) => node,
    );
    return byNode.size > 0 ? `${title}: ${listSome([...byNode.keys()])}.` : [];
  });
  const nodeCount = new Set(states.map(({ node }) => node)).size;
  const length = formatTimeSpent((Date.parse(time) - Date.parse(from)) / 1000);
  const types = [...new Set(policy.rules.map(({ type }) => type))];
  const unseen = types.filter((type) => !states.some(({ conditions }) => Object.hasOwn(conditions, type)));
  const has = (reason: string): boolean => steps.some((step) => step.reason === reason);
  return paragraphs(
    rows.length > 0 ? formatTable([["TIME", "NODE", "STEP", "WHY"], ...rows]) : "",
    lines(
      `Replayed ${length} of ${nodeCount} ${nodeCount === 1 ? "node" : "nodes"}, from ${inSeconds(from)}.`,
      ...summary,
      steps.length === 0 && "The rules would have done nothing.",
      unseen.length > 0 && `No node had these conditions, so their rules were not tried: ${unseen.join(", ")}.`,
      ...gaps.map(({ start, end }) => `Nothing was recorded from ${inSeconds(start)} to ${inSeconds(end)}.`),
      has("DrainStarted") &&
        "Pods are not recorded, so each drain is taken to finish at once. A real one may be blocked or halted.",
      has("DrainBreakerReset") && "A person is taken to reset the breaker ten minutes after its alarm is over.",
    ),
  );
}
