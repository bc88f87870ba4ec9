import { formatDuration } from "@picket/durations";
import type { TargetJson, TargetListJson } from "@picket/metrics-api/targets";
import { type Command, Option } from "commander";
import { printFromApi, type ReaderFlags, readerCommand } from "../api-client.ts";
import { clusterFlag, describeClusters } from "../clusters.ts";
import type { Context } from "../context.ts";
import { formatTable } from "../table.ts";

interface Flags extends ReaderFlags {
  readonly namespace?: string;
  readonly state?: string;
  readonly cluster?: string;
}

const COLUMNS = ["STATE", "CLUSTER", "PROBE", "TARGET", "LOCATION", "VERDICT", "TOOK", "AGE", "WHY"];

export function statusCommands(context: Context): Command[] {
  const states = ["failing", "error", "stale", "pending", "passing"];
  const command = readerCommand("status", "list the targets, the worst first")
    .argument("[text]", "only Probes or targets that contain this")
    .option("-n, --namespace <name>", "only the Probes of this namespace")
    .addOption(new Option("--state <state>", "only targets in this state").choices(states))
    .addOption(clusterFlag())
    .addHelpText("after", "\nExample:\n  picket status -n shop --state failing")
    .action((search: string | undefined, flags: Flags) => {
      return printFromApi(
        "targets",
        { search, namespace: flags.namespace, state: flags.state, cluster: flags.cluster },
        flags,
        context,
        formatTargets,
      );
    });
  return [command];
}

export function formatTargets({ counts, total, targets, clusters }: TargetListJson): string {
  if (total === 0) return `No targets found.\n${describeClusters(clusters)}`;
  const hasLocations = targets.some(({ quorum }) => quorum);
  const hidden = [...(clusters ? [] : ["CLUSTER"]), ...(hasLocations ? [] : ["LOCATION", "VERDICT"])];
  const isShown = (_: string, at: number): boolean => !hidden.includes(COLUMNS[at] as string);
  const table = formatTable([COLUMNS, ...targets.map(rowOf)].map((row) => row.filter(isShown)));
  const summary = Object.entries(counts).flatMap(([state, count]) => (count > 0 ? [`${count} ${state}`] : []));
  const shown = targets.length < total ? ` (${targets.length} shown)` : "";
  return `${table}\n${summary.join(", ")}${shown}\n${describeClusters(clusters)}`;
}

function rowOf(row: TargetJson): string[] {
  const { state, cluster = "", namespace, probe, target, location, labels, quorum, reason, detail, result } = row;
  return [
    state,
    cluster,
    `${namespace}/${probe}`,
    target,
    (quorum && labels.location) ?? location,
    quorum ? `${quorum.verdict} (${quorum.failing}/${quorum.locations} fail)` : "-",
    result ? formatDuration(Math.max(1, result.durationSeconds * 1000)) : "-",
    result ? formatDuration(Math.floor(result.ageSeconds) * 1000) : "-",
    [reason, detail].filter(Boolean).join(": "),
  ];
}
