import {
  ageOf,
  describeReason,
  type IncidentDetailJson,
  type IncidentJson,
  type IncidentListJson,
  type IncidentTargetJson,
} from "@picket/api";
import { type Command, Option } from "commander";
import { clusterFlag } from "../clusters.ts";
import type { Context } from "../context.ts";
import { allNamespacesFlag, printFromApi, type SourceFlags, sourceCommand } from "../source.ts";
import { formatTable, lines, paragraphs } from "../table.ts";
import { formatRecording, formatSeconds } from "./uptime.ts";

const INCIDENT_ID = /^[\da-f]{12}$/;
const TARGETS_SHOWN = 20;

interface Flags extends SourceFlags {
  readonly since: string;
  readonly state?: string;
  readonly cluster?: string;
}

export function incidentsCommands(context: Context): Command[] {
  const command = sourceCommand("incidents", "list the incidents, or show one in detail")
    .argument("[text]", "an incident's id, or a part of a target, a Probe or a cause")
    .option("--since <duration>", "how far back to look", "30d")
    .addOption(
      new Option("--state <state>", "only the open incidents, or only those that have ended").choices([
        "open",
        "ended",
      ]),
    )
    .option("-n, --namespace <name>", "only incidents with a target in this namespace")
    .addOption(allNamespacesFlag())
    .addOption(clusterFlag())
    .addHelpText("after", "\nExamples:\n  picket incidents --since 7d\n  picket incidents 3fa9c1d27be0")
    .action(async (text: string | undefined, flags: Flags) => {
      const { since, state, cluster } = flags;
      if (INCIDENT_ID.test(text ?? ""))
        await printFromApi("incident", { id: text, cluster }, flags, context, formatIncident);
      else
        await printFromApi("incidents", { search: text, since, state, cluster }, flags, context, formatList, {
          name: text,
        });
    });
  return [command];
}

function formatList({ time, incidents, recording }: IncidentListJson): string {
  return (incidents.length > 0 ? formatIncidentRows(incidents, time) : "No incidents.\n") + formatRecording(recording);
}

export function formatIncidentRows(incidents: readonly IncidentJson[], time: string): string {
  const rows = incidents.map((incident) => {
    const { id, cluster, start, end, cause, targetCount, firstTarget } = incident;
    const targets = targetCount > 1 ? `${firstTarget} and ${targetCount - 1} more` : firstTarget;
    return [
      id,
      end ? "ended" : "open",
      `${ageOf(start, time)} ago`,
      lengthOf(incident, time),
      targets,
      cluster ? `[${cluster}] ${cause.text}` : cause.text,
    ];
  });
  return formatTable([["INCIDENT", "STATE", "BEGAN", "LASTED", "TARGETS", "CAUSE"], ...rows]);
}

function lengthOf({ start, end }: IncidentJson, time: string): string {
  return formatSeconds((Date.parse(end ?? time) - Date.parse(start)) / 1000);
}

function describeProgress({ end, passingSince }: IncidentTargetJson, time: string): string {
  if (end) return "recovered";
  return passingSince ? `recovering, passing for ${ageOf(passingSince, time)}` : "failing";
}

function formatIncident(incident: IncidentDetailJson): string {
  const { time, id, end, cause, targets, findings, routes, timeline } = incident;
  const shown = targets.items.slice(0, TARGETS_SHOWN);
  const rows = shown.map((one) => [
    `${one.namespace}/${one.probe}`,
    one.target,
    describeProgress(one, time),
    describeReason(one),
  ]);
  const more = targets.total > shown.length ? lines(`and ${targets.total - shown.length} more`) : "";
  const excerpt = shown.find((one) => one.excerpt);
  return paragraphs(
    lines(`Incident ${id}: ${cause.text}`, `It ${end ? "lasted" : "has lasted"} ${lengthOf(incident, time)}.`),
    formatTable([["PROBE", "TARGET", "STATE", "WHY"], ...rows]) + more,
    lines(...routes, ...findings.filter(({ at }) => !at).map(({ text }) => `  * ${text}`)),
    excerpt ? lines(`${excerpt.target} answered:`, `  ${excerpt.excerpt}`) : "",
    formatTable([
      ["TIME", "WHAT", ""],
      ...timeline.map(({ at, kind, text }) => [at.replace(/\.\d+Z$/, "Z"), kind, text]),
    ]),
  );
}
