import type { MeshVerdict } from "@picket/api";
import { formatLabels, formatValue, type Labels } from "@picket/exposition";
import { formatMetric } from "../series.ts";
import type { LinkSummary, MeshSummary } from "./summary.ts";

type LabelledLinks = readonly (readonly [Labels, LinkSummary])[];

/** The series of the mesh. There are none in a cluster that has no mesh and no grey node. */
export function meshSeries(summary: MeshSummary, verdicts: readonly MeshVerdict[], clusterLabels: Labels): string[] {
  const sample = (labels: Labels, value: number): string => {
    const text = formatLabels({ ...clusterLabels, ...labels });
    return `${text && `{${text}}`} ${formatValue(value)}`;
  };
  const counts = (rows: LabelledLinks, count: "links" | "down"): string[] =>
    rows.flatMap(([labels, links]) =>
      (["host", "pod"] as const).flatMap((path) =>
        links[path].links > 0 ? sample({ ...labels, path }, links[path][count]) : [],
      ),
    );
  const roundTrips = (rows: LabelledLinks): string[] =>
    rows.flatMap(([labels, { roundTripSeconds }]) =>
      roundTripSeconds === undefined ? [] : sample(labels, roundTripSeconds),
    );
  const nodes: LabelledLinks = summary.byNode.map((row) => [{ node: row.node, zone: row.zone }, row]);
  const pairs: LabelledLinks = summary.zonePairs.map((row) => [{ from_zone: row.from, to_zone: row.to }, row]);
  const perZone = (count: "nodes" | "reporting"): string[] =>
    summary.zones.map((zone) => sample({ zone: zone.name }, zone[count]));
  const ofVerdicts = verdicts.map(({ kind, scope, name, reason }) =>
    sample({ kind, scope, name, reason, node: scope === "node" ? name : "" }, 1),
  );
  return [
    formatMetric("picket_mesh_verdict", "Is 1 for each node, zone or path that the mesh finds broken.", ofVerdicts),
    formatMetric("picket_mesh_nodes", "Nodes that take part in the mesh.", perZone("nodes")),
    formatMetric("picket_mesh_nodes_reporting", "Nodes that have sent their tests lately.", perZone("reporting")),
    formatMetric("picket_mesh_node_links", "Links to a node that its observers test.", counts(nodes, "links")),
    formatMetric("picket_mesh_node_links_down", "Links to a node that are down.", counts(nodes, "down")),
    formatMetric(
      "picket_mesh_node_round_trip_seconds",
      "Median round trip from its observers to a node.",
      roundTrips(nodes),
    ),
    formatMetric("picket_mesh_zone_links", "Links from one zone to another that are tested.", counts(pairs, "links")),
    formatMetric("picket_mesh_zone_links_down", "Links from one zone to another that are down.", counts(pairs, "down")),
    formatMetric(
      "picket_mesh_zone_round_trip_seconds",
      "Median round trip from one zone to another.",
      roundTrips(pairs),
    ),
  ].flat();
}
