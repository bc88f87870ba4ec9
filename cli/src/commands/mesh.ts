import {
  ageOf,
  describeBlamed,
  describeMesh,
  describeSilentZones,
  formatLinks,
  formatRoundTrip,
  formatZone,
  type MeshJson,
  worstZonePairs,
} from "@picket/api";
import type { Command } from "commander";
import type { Context } from "../context.ts";
import { printFromApi, type SourceFlags, sourceCommand } from "../source.ts";
import { formatTable, lines, paragraphs } from "../table.ts";

export function meshCommands(context: Context): Command[] {
  const command = sourceCommand("mesh", "show the network between zones and nodes, and name what is broken")
    .addHelpText("after", "\nExample:\n  picket mesh --context prod")
    .action(async (flags: SourceFlags) => {
      await printFromApi("mesh", {}, flags, context, formatMesh, { isOfNodes: true });
    });
  return [command];
}

function formatMesh(mesh: MeshJson): string {
  return paragraphs(formatZones(mesh), formatVerdicts(mesh), lines(describeMesh(mesh)));
}

function formatZones(mesh: MeshJson): string {
  const { total, items } = worstZonePairs(mesh);
  const rows = items.map((pair) => [
    formatZone(pair.from),
    formatZone(pair.to),
    formatLinks(pair.host),
    formatLinks(pair.pod),
    formatRoundTrip(pair),
  ]);
  const table = total > 0 ? formatTable([["FROM ZONE", "TO ZONE", "HOSTS", "PODS", "ROUND TRIP"], ...rows]) : "";
  return (
    table +
    lines(
      total > items.length && `and ${total - items.length} more pairs of zones; -o json has them all`,
      describeSilentZones(mesh),
    )
  );
}

function formatVerdicts({ time, verdicts }: MeshJson): string {
  const rows = verdicts.map((verdict) => [
    verdict.kind,
    describeBlamed(verdict),
    ageOf(verdict.since, time),
    verdict.condition ?? "-",
    `${verdict.reason}: ${verdict.detail}`,
  ]);
  return rows.length > 0 ? formatTable([["BROKEN", "WHERE", "SINCE", "CONDITION", "EVIDENCE"], ...rows]) : "";
}
