import { describeReason, type ProblemListJson, type TargetListJson } from "@picket/api";
import { pause } from "@picket/service/tasks";
import type { Command } from "commander";
import { formatJson } from "../api-client.ts";
import { changesBetween, hasLostTargets, snapshotOf, type WatchLine, type WatchSnapshot } from "../changes.ts";
import { type Paint, paintFor } from "../colours.ts";
import { CommandFailure, type Context } from "../context.ts";
import { type AnswerSource, openSource, type SourceFlags, sourceCommand } from "../source.ts";
import { printable } from "../table.ts";
import { addTargetFlags, type ScopeFlags, scopeQuery } from "../target-flags.ts";

const POLL_MS = 1000;
/** A result reaches metrics-api some time after it was measured, and its recovery must not be missed. */
const OVERLAP_MS = 60_000;

const EXAMPLES = `
This prints what is wrong now, and then each change, until Ctrl-C. Nodes are left out if you choose targets by text,
-n or -l, or if you may not see nodes. With -o json, each line is an object.

Example:
  picket watch -n shop`;

export function watchCommands(context: Context): Command[] {
  const command = addTargetFlags(sourceCommand("watch", "print changes of targets and nodes as they happen"))
    .addHelpText("after", EXAMPLES)
    .action(async (search: string | undefined, flags: SourceFlags & ScopeFlags) => {
      const api = await openSource(flags, context, { name: search });
      await watch(api, search, flags, context).finally(() => api.close());
    });
  return [command];
}

async function watch(
  api: AnswerSource,
  search: string | undefined,
  flags: SourceFlags & ScopeFlags,
  context: Context,
): Promise<void> {
  const { signal, stdout, stderr } = context;
  const query = scopeQuery(flags, search);
  const withNodes = !(query.search || api.namespace || query.labelSelector) && (await api.showsNodes());
  const format = flags.output === "json" ? formatJson : (change: WatchLine) => formatChange(change, paintFor(context));
  let before: WatchSnapshot | undefined;
  let sinceMs = Date.now();
  let isCutOff = false;
  while (!signal.aborted) {
    try {
      const unsettledSince = new Date(sinceMs).toISOString();
      const targets = await api.get<TargetListJson>("targets", { ...query, unsettledSince });
      const nodes = withNodes ? await api.get<ProblemListJson>("problems", { cluster: flags.cluster }) : undefined;
      let after = snapshotOf(targets, nodes);
      if (hasLostTargets(before, after)) after = snapshotOf(await api.get("targets", query), nodes);
      if (!before || isCutOff) stderr.write(`Watching ${api.description}. Ctrl-C stops.\n`);
      for (const change of changesBetween(before, after, targets.time)) stdout.write(`${format(change)}\n`);
      before = after;
      sinceMs = Date.parse(targets.time) - OVERLAP_MS;
      isCutOff = false;
    } catch (error) {
      if (signal.aborted) return;
      // A restart of metrics-api must not end the watch, but the user must know why nothing is printed.
      if (!before || !(error instanceof CommandFailure)) throw error;
      if (!isCutOff) stderr.write(`Disconnected, and trying again: ${error.message}\n`);
      isCutOff = true;
    }
    await pause(POLL_MS, signal);
  }
}

function formatChange(change: WatchLine, paint: Paint): string {
  const { time, cluster, subject, state } = change;
  const clock = new Date(time).toTimeString().slice(0, 8);
  const text = printable([cluster, subject, describeReason(change)].filter(Boolean).join("   "));
  return `${clock}   ${printable(state).padEnd(7).replace(/^\w+/, paint)}   ${text}`;
}
