import { formatDuration } from "@picket/durations";
import type { TargetJson, TargetListJson } from "@picket/metrics-api/targets";
import { type Command, Option } from "commander";
import { printFromApi, type ReaderFlags, readerCommand } from "../api-client.ts";
import type { Context } from "../context.ts";
import { formatTable } from "../table.ts";

interface Flags extends ReaderFlags {
  readonly namespace?: string;
  readonly state?: string;
}

export function statusCommands(context: Context): Command[] {
  const states = ["failing", "error", "stale", "pending", "passing"];
  const command = readerCommand("status", "list the targets, the worst first")
    .argument("[text]", "only Probes or targets that contain this")
    .option("-n, --namespace <name>", "only the Probes of this namespace")
    .addOption(new Option("--state <state>", "only targets in this state").choices(states))
    .addHelpText("after", "\nExample:\n  picket status -n shop --state failing")
    .action((search: string | undefined, flags: Flags) => {
      return printFromApi(
        "targets",
        { search, namespace: flags.namespace, state: flags.state },
        flags,
        context,
        formatTargets,
      );
    });
  return [command];
}

export function formatTargets({ counts, total, targets }: TargetListJson): string {
  if (total === 0) return "No targets found.\n";
  const table = formatTable([["STATE", "PROBE", "TARGET", "TOOK", "AGE", "WHY"], ...targets.map(rowOf)]);
  const summary = Object.entries(counts).flatMap(([state, count]) => (count > 0 ? [`${count} ${state}`] : []));
  return `${table}\n${summary.join(", ")}${targets.length < total ? ` (${targets.length} shown)` : ""}\n`;
}

function rowOf({ state, namespace, probe, target, reason, detail, result }: TargetJson): string[] {
  return [
    state,
    `${namespace}/${probe}`,
    target,
    result ? formatDuration(Math.max(1, result.durationSeconds * 1000)) : "-",
    result ? formatDuration(Math.floor(result.ageSeconds) * 1000) : "-",
    [reason, detail].filter(Boolean).join(": "),
  ];
}
