import {
  describeMesh,
  describeSilentZones,
  formatLinks,
  formatRoundTrip,
  formatZone,
  type LinkCountJson,
  type MeshJson,
  worstZonePairs,
  type ZonePairJson,
} from "@picket/api";
import type { JSX } from "preact";
import { useApi } from "../api.ts";
import { Badge, Card, type Column, count, firstFew, Table } from "../parts/layout.tsx";
import { Live } from "../parts/live.tsx";
import { VerdictTable } from "../parts/verdicts.tsx";
import { useTitle } from "../place.ts";

function Links(links: LinkCountJson): JSX.Element | string {
  return links.down > 0 ? <Badge text={formatLinks(links)} tone="bad" /> : formatLinks(links);
}

const PAIR_COLUMNS: readonly Column<ZonePairJson>[] = [
  ["From", ({ from }) => formatZone(from), "prose"],
  ["To", ({ to }) => formatZone(to), "prose"],
  ["Links to hosts", ({ host }) => Links(host)],
  ["Links to pods", ({ pod }) => Links(pod)],
  ["Round trip", formatRoundTrip, "number"],
];

export function NetworkPage(): JSX.Element {
  useTitle("Network");
  return (
    <>
      <h1>Network</h1>
      <Live answer={useApi<MeshJson>("mesh")}>{(mesh) => <Network {...mesh} />}</Live>
    </>
  );
}

function Network(mesh: MeshJson): JSX.Element {
  const pairs = worstZonePairs(mesh);
  const silence = describeSilentZones(mesh);
  const wide = mesh.verdicts.filter(({ scope }) => scope !== "node");
  const ofNodes = mesh.verdicts.filter(({ scope }) => scope === "node");
  return (
    <>
      <p class={mesh.nodes > 1 ? "muted" : "empty"}>{describeMesh(mesh)}</p>
      {silence && <p class="verdict warn">{silence}</p>}
      {wide.length > 0 && (
        <Card title="Broken, and no node is to blame">
          <VerdictTable rows={wide} now={mesh.time} />
        </Card>
      )}
      {pairs.total > 0 && (
        <Card
          title="Zones"
          aside={firstFew(pairs) ? `the worst ${firstFew(pairs)} pairs` : count(mesh.zones.length, "zone")}
        >
          <Table rows={pairs.items} columns={PAIR_COLUMNS} keyOf={({ from, to }) => JSON.stringify([from, to])} />
        </Card>
      )}
      {ofNodes.length > 0 && (
        <Card title="Nodes at fault">
          <VerdictTable rows={ofNodes} now={mesh.time} />
        </Card>
      )}
    </>
  );
}
