import { compareNames, groupBy, type LinkCountJson, type MeshJson, type ZonePairJson } from "@picket/api";
import { toSeconds } from "@picket/exposition";
import { hasFreshReport } from "@picket/mesh/observations";
import type { ReportedLink, ReportedNode } from "./members.ts";

/** What the links of the host path and of the pod path add up to. */
export type LinkSummary = Pick<ZonePairJson, "host" | "pod" | "roundTripSeconds">;

export interface MeshSummary extends Pick<MeshJson, "nodes" | "reporting" | "zones" | "zonePairs"> {
  /** The links that lead to each node. */
  readonly byNode: readonly (LinkSummary & { readonly node: string; readonly zone: string })[];
}

function summarizeLinks(links: readonly ReportedLink[]): LinkSummary {
  const count = (wanted: string): LinkCountJson => {
    const own = links.filter(({ path }) => path === wanted);
    return { links: own.length, down: own.filter(({ state }) => state === "down").length };
  };
  const timed = links.filter(({ path, roundTripMs }) => path === "host" && roundTripMs > 0);
  const medianMs = Float64Array.from(timed, ({ roundTripMs }) => roundTripMs).sort()[timed.length >> 1];
  return { host: count("host"), pod: count("pod"), roundTripSeconds: medianMs && toSeconds(medianMs) };
}

/** Adds up the links of fresh reports by node and by pair of zones. No figure is ever about one pair of nodes. */
export function summarizeMesh(nodes: readonly ReportedNode[]): MeshSummary {
  const zoneOf = new Map(nodes.map(({ name, zone }) => [name, zone]));
  const linksOf = (some: readonly ReportedNode[]): ReportedLink[] =>
    some
      .filter(hasFreshReport)
      .flatMap(({ links }) =>
        links.filter(({ path, state }) => (path === "host" || path === "pod") && state !== "untested"),
      );
  const byZone = [...groupBy(nodes, ({ zone }) => zone)].sort(([a], [b]) => compareNames(a, b));
  const zonePairs = byZone.flatMap(([from, own]) =>
    [...groupBy(linksOf(own), ({ peer }) => zoneOf.get(peer) ?? "")]
      .sort(([a], [b]) => compareNames(a, b))
      .map(([to, links]) => ({ from, to, ...summarizeLinks(links) })),
  );
  const byPeer = groupBy(linksOf(nodes), ({ peer }) => peer);
  return {
    nodes: nodes.length,
    reporting: nodes.filter(hasFreshReport).length,
    zones: byZone.map(([name, own]) => ({ name, nodes: own.length, reporting: own.filter(hasFreshReport).length })),
    zonePairs,
    byNode: nodes.map(({ name: node, zone }) => ({ node, zone, ...summarizeLinks(byPeer.get(node) ?? []) })),
  };
}
