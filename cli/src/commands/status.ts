import {
  describeReason,
  describeSubject,
  formatQuorum,
  TARGET_STATES,
  type TargetJson,
  type TargetListJson,
  titleOf,
} from "@picket/api";
import { formatDuration } from "@picket/go/durations";
import { type Command, Option } from "commander";
import { describeClusters } from "../clusters.ts";
import { type Paint, paintFor } from "../colours.ts";
import type { Context } from "../context.ts";
import { printFromApi, type SourceFlags, sourceCommand } from "../source.ts";
import { formatTable } from "../table.ts";
import { addTargetFlags, type ScopeFlags, scopeQuery } from "../target-flags.ts";

const COLUMNS = ["STATE", "CLUSTER", "PROBE", "TARGET", "LOCATION", "VERDICT", "TOOK", "AGE", "WHY"];

export function statusCommands(context: Context): Command[] {
  const command = addTargetFlags(sourceCommand("status", "list the targets, the worst first"))
    .addOption(new Option("--state <state>", "only targets in this state").choices(TARGET_STATES))
    .addHelpText("after", "\nExample:\n  picket status -n shop --state failing")
    .action(async (search: string | undefined, flags: SourceFlags & ScopeFlags & { state?: string }) => {
      const format = (list: TargetListJson): string => formatTargets(list, paintFor(context));
      await printFromApi("targets", { ...scopeQuery(flags, search), state: flags.state }, flags, context, format, {
        name: search,
      });
    });
  return [command];
}

export function formatTargets(list: TargetListJson, paint: Paint): string {
  return formatRows(list, paint) + formatFaults(list, paint);
}

function formatFaults({ faults, clusters }: TargetListJson, paint: Paint): string {
  if (!faults || faults.total === 0) return "";
  const rows = faults.items.map((fault) => [
    "error",
    ...(clusters ? [fault.cluster ?? ""] : []),
    describeSubject(fault),
    `${fault.reason}: ${fault.detail}`,
  ]);
  const more = faults.total - rows.length;
  const rest = more > 0 ? `and ${more} more; run "picket doctor faults"\n` : "";
  return `\nWhat Picket is not doing:\n${formatTable(rows, { column: 0, paint })}${rest}`;
}

function formatRows({ counts, total, targets, clusters }: TargetListJson, paint: Paint): string {
  const summary = Object.entries(counts).flatMap(([state, count]) => (count > 0 ? [`${count} ${state}`] : []));
  // That no target is failing means little if all are stale, so the other states are given too.
  const others = summary.length > 0 ? ` In other states: ${summary.join(", ")}.` : "";
  if (total === 0) return `No targets found.${others}\n${describeClusters(clusters)}`;
  const hasLocations = targets.some(({ quorum }) => quorum);
  const hidden = [...(clusters ? [] : ["CLUSTER"]), ...(hasLocations ? [] : ["LOCATION", "VERDICT"])];
  const isShown = (_: string, at: number): boolean => !hidden.includes(COLUMNS[at] as string);
  const table = formatTable(
    [COLUMNS, ...targets.map(rowOf)].map((row) => row.filter(isShown)),
    { column: 0, paint },
  );
  const shown = targets.length < total ? ` (${targets.length} shown)` : "";
  return `${table}\n${summary.join(", ")}${shown}\n${describeClusters(clusters)}`;
}

function rowOf(row: TargetJson): string[] {
  const { state, cluster = "", kind, namespace, probe, location, labels, quorum, result } = row;
  return [
    state,
    cluster,
    kind && kind !== "Probe" ? "-" : `${namespace}/${probe}`,
    kind === "Probe" ? "-" : titleOf(row),
    ((quorum && labels.location) ?? location) || "-",
    quorum ? formatQuorum(quorum) : "-",
    result ? formatDuration(Math.max(1, result.durationSeconds * 1000)) : "-",
    result ? formatDuration(Math.floor(result.ageSeconds) * 1000) : "-",
    [row.maintenance && "(in maintenance)", describeReason(row)].filter(Boolean).join(" "),
  ];
}
