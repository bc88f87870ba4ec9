import { type ClusterJson, formatTimeSpent, type IncidentListJson, type UptimeListJson } from "@picket/api";
import type { JSX } from "preact";
import { HISTORY_POLL_MS, useApi } from "../api.ts";
import { Choice, ClusterChoice, NothingMatches, TextFilter } from "../parts/filters.tsx";
import { CAUSE_NAMES, IncidentTable } from "../parts/incidents.tsx";
import { Card, type Column, count, firstFew, Table } from "../parts/layout.tsx";
import { Live, LivePart } from "../parts/live.tsx";
import { PAGE_SIZE, PagedTable } from "../parts/paged-table.tsx";
import { RecordingNotice } from "../parts/recording.tsx";
import { useTitle } from "../place.ts";
import type { Route } from "../route.ts";

const CAUSES_SHOWN = 10;
const SPANS = [
  ["24h", "Last 24 hours"],
  ["7d", "Last 7 days"],
  ["30d", "Last 30 days"],
  ["90d", "Last 90 days"],
] as const;
const STATES = [
  ["", "Open and ended"],
  ["open", "Open"],
  ["ended", "Ended"],
] as const;

export function IncidentsPage(route: Route): JSX.Element {
  useTitle("Incidents");
  const { cluster, search, state, offset, since = "30d" } = route.params;
  const scope = { cluster, search, since };
  const answer = useApi<IncidentListJson>("incidents", { ...scope, state, offset, limit: `${PAGE_SIZE}` });
  const downtime = useApi<UptimeListJson>("uptime", { ...scope, limit: "0" }, HISTORY_POLL_MS);
  const federation = useApi<{ clusters: ClusterJson[] }>("clusters", {}, HISTORY_POLL_MS);
  const isFiltered = Boolean(search || state);
  const empty = isFiltered ? <NothingMatches page="incidents" /> : "No incident was recorded in this time.";
  return (
    <>
      <h1>Incidents</h1>
      <search class="filters">
        <TextFilter route={route} name="search" label="Search causes and targets" />
        <Choice route={route} name="state" label="State" choices={STATES} />
        <Choice route={route} name="since" label="Time" choices={SPANS} otherwise={since} />
        <ClusterChoice route={route} clusters={federation.body?.clusters} />
      </search>
      <Live answer={answer}>
        {({ time, recording, total, incidents }) => (
          <>
            <RecordingNotice recording={recording} />
            <PagedTable route={route} total={total} shown={incidents.length} empty={empty}>
              <IncidentTable rows={incidents} now={time} />
            </PagedTable>
            <LivePart name="Downtime by cause" answer={downtime}>
              {(body) => <Downtime {...body} />}
            </LivePart>
          </>
        )}
      </Live>
    </>
  );
}

function Downtime({ causes, total }: UptimeListJson): JSX.Element | null {
  const [largest] = causes;
  if (!largest) return null;
  const items = causes.slice(0, CAUSES_SHOWN);
  const share = (seconds: number): JSX.Element => (
    <span class="track">
      <span style={{ width: `${(100 * seconds) / largest.downSeconds}%` }} />
    </span>
  );
  const columns: Column<typeof largest>[] = [
    ["Cause", ({ kind, name }) => [CAUSE_NAMES[kind] ?? kind, name].filter(Boolean).join(": "), "prose wide"],
    ["Compared", ({ downSeconds }) => share(downSeconds), "prose"],
    ["Down", ({ downSeconds }) => formatTimeSpent(downSeconds), "number narrow"],
  ];
  const aside = [firstFew({ total: causes.length, items }), `summed over ${count(total, "target")}`];
  return (
    <Card title="Downtime by cause" aside={aside.filter(Boolean).join(", ")}>
      <Table rows={items} columns={columns} keyOf={({ kind, name }) => `${kind} ${name}`} />
    </Card>
  );
}
