import {
  describeBudgetLeft,
  formatTimeSpent,
  formatUptime,
  type RecordingJson,
  type UptimeJson,
  type UptimeListJson,
} from "@picket/api";
import { kubeTime } from "@picket/kinds/conditions";
import type { Command } from "commander";
import { clusterFlag } from "../clusters.ts";
import { CommandFailure, type Context } from "../context.ts";
import { allNamespacesFlag, printFromApi, type SourceFlags, sourceCommand } from "../source.ts";
import { formatTable } from "../table.ts";

const CAUSES_SHOWN = 10;

interface Flags extends SourceFlags {
  readonly since: string;
  readonly cluster?: string;
}

export function uptimeCommands(context: Context): Command[] {
  const command = sourceCommand("uptime", "show how long targets were up, and what took them down")
    .argument("[name]", "a target, the name of a Probe, or a part of one")
    .option("--since <duration>", "how far back to look", "30d")
    .option("-n, --namespace <name>", "only the Probes of this namespace")
    .addOption(allNamespacesFlag())
    .addOption(clusterFlag())
    .addHelpText("after", "\nExample:\n  picket uptime shop/web --since 7d")
    .action(async (name: string | undefined, flags: Flags) => {
      const query = { name, since: flags.since, cluster: flags.cluster };
      const { total } = await printFromApi("uptime", query, flags, context, formatUptimeList, { name });
      if (total === 0 && name)
        throw new CommandFailure('no target or Probe has such a name; "picket status" lists the targets');
    });
  return [command];
}

export function formatSeconds(seconds: number): string {
  return seconds === 0 ? "-" : formatTimeSpent(seconds);
}

/** What a reader must know about the history before they trust it. */
export function formatRecording({ active, through, keptSince, full }: RecordingJson): string {
  if (!through) return 'No recorder has run yet, so there is no history. Start "picket recorder".\n';
  const stopped = active ? "" : `The recorder has stored nothing since ${through}.\n`;
  return (
    stopped +
    (full ? `The store is full, so the oldest history has been dropped. Uptime is kept since ${keptSince}.\n` : "")
  );
}

function formatUptimeList({ targets, causes, recording, from, time }: UptimeListJson): string {
  if (targets.length === 0) return `No targets found.\n${formatRecording(recording)}`;
  const hasSeveral = (read: (row: UptimeJson) => unknown): boolean => new Set(targets.map(read)).size > 1;
  // The time before a target's history begins is no gap in it.
  const gapOf = ({ unmeasuredSeconds, firstSeen }: UptimeJson): number =>
    Math.max(0, Math.round(unmeasuredSeconds - Math.max(0, Date.parse(firstSeen) - Date.parse(from)) / 1000));
  const columns: [heading: string, read: (row: UptimeJson) => string, isShown?: boolean][] = [
    ["CLUSTER", ({ cluster = "" }) => cluster, hasSeveral(({ cluster }) => cluster)],
    ["PROBE", ({ namespace, probe }) => `${namespace}/${probe}`],
    ["TARGET", ({ target, removedAt }) => (removedAt ? `${target} (removed)` : target)],
    ["LOCATION", ({ location }) => location, hasSeveral(({ location }) => location)],
    ["UPTIME", ({ uptime }) => formatUptime(uptime)],
    ["UP", ({ upSeconds }) => formatSeconds(upSeconds)],
    ["DOWN", ({ downSeconds }) => formatSeconds(downSeconds)],
    ["MAINTENANCE", ({ maintenanceSeconds }) => formatSeconds(maintenanceSeconds)],
    ["UNMEASURED", (row) => formatSeconds(gapOf(row))],
    ["BUDGET", formatBudget, targets.some(({ budget }) => budget)],
  ];
  const shown = columns.filter(([, , isShown = true]) => isShown);
  const table = formatTable([
    shown.map(([heading]) => heading),
    ...targets.map((row) => shown.map(([, read]) => read(row))),
  ]);
  const causeRows = causes
    .slice(0, CAUSES_SHOWN)
    .map(({ kind, name, downSeconds }) => [formatSeconds(downSeconds), `${kind} ${name}`]);
  const byCause = causeRows.length > 0 ? `\n${formatTable([["TOTAL DOWN", "CAUSE"], ...causeRows])}` : "";
  const firstSeenMs = targets.reduce((first, row) => Math.min(first, Date.parse(row.firstSeen)), Date.parse(time));
  const span = [Math.max(firstSeenMs, Date.parse(from)), Date.parse(time)].map(kubeTime);
  return `${table}${byCause}\nFrom ${span.join(" to ")}.\n${formatRecording(recording)}`;
}

function formatBudget({ budget }: UptimeJson): string {
  if (!budget) return "-";
  const { objective, burn } = budget;
  return `${describeBudgetLeft(budget)} of ${formatUptime(objective)}${burn ? `, burning ${burn}` : ""}`;
}
