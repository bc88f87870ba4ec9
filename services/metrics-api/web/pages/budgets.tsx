import { type ClusterJson, formatUptime, type UptimeJson, type UptimeListJson } from "@picket/api";
import type { JSX } from "preact";
import { HISTORY_POLL_MS, useApi } from "../api.ts";
import { BudgetLeft, describeSpending } from "../parts/budget.tsx";
import { ClusterChoice, NothingMatches, TextFilter } from "../parts/filters.tsx";
import { type Column, Table } from "../parts/layout.tsx";
import { Live } from "../parts/live.tsx";
import { PAGE_SIZE, PagedTable } from "../parts/paged-table.tsx";
import { RecordingNotice } from "../parts/recording.tsx";
import { keyOfTarget, TargetLink } from "../parts/tables.tsx";
import { BarLegend, UptimeBars } from "../parts/uptime-bars.tsx";
import { useTitle } from "../place.ts";
import type { Route } from "../route.ts";

const COLUMNS: readonly Column<UptimeJson>[] = [
  ["Target", (row) => <TargetLink {...row} id={row.historyId} />, "prose wide"],
  ["Budget", ({ budget }) => budget && <BudgetLeft budget={budget} />],
  ["Last 30 days", (row) => <UptimeBars uptime={row} step="day" />, "uptime"],
  ["Uptime", ({ uptime }) => formatUptime(uptime), "number"],
  ["Objective", ({ budget }) => budget && formatUptime(budget.objective), "number"],
  ["Spent", ({ budget }) => budget && describeSpending(budget), "number"],
];

export function BudgetsPage(route: Route): JSX.Element {
  useTitle("Error budgets");
  const { cluster, search, offset } = route.params;
  const query = { cluster, search, offset, limit: `${PAGE_SIZE}` };
  const answer = useApi<UptimeListJson>(
    "uptime",
    { ...query, since: "30d", step: "day", sortBy: "budget" },
    HISTORY_POLL_MS,
  );
  const federation = useApi<{ clusters: ClusterJson[] }>("clusters", {}, HISTORY_POLL_MS);
  const none = (
    <>
      No target has an objective. Annotate a Probe with <code>picket.dev/objective: "99.9%"</code> to give it one.
    </>
  );
  const empty = search ? <NothingMatches page="budgets" /> : none;
  return (
    <>
      <h1>Error budgets</h1>
      <search class="filters">
        <TextFilter route={route} name="search" label="Search targets and Probes" />
        <ClusterChoice route={route} clusters={federation.body?.clusters} />
      </search>
      <Live answer={answer}>
        {({ recording, total, targets }) => (
          <>
            <RecordingNotice recording={recording} />
            <PagedTable route={route} total={total} shown={targets.length} empty={empty}>
              <Table rows={targets} columns={COLUMNS} keyOf={keyOfTarget} />
              <BarLegend />
            </PagedTable>
          </>
        )}
      </Live>
    </>
  );
}
