import {
  formatAge,
  formatMilliseconds,
  formatUptime,
  type TargetJson,
  type TargetListJson,
  type UptimeListJson,
} from "@picket/api";
import type { JSX } from "preact";
import { HISTORY_POLL_MS, useApi } from "../api.ts";
import { ClusterChoice, TextFilter } from "../parts/filters.tsx";
import { type Column, Table } from "../parts/layout.tsx";
import { Live, PartFailure } from "../parts/live.tsx";
import { PAGE_SIZE, PagedTable } from "../parts/paged-table.tsx";
import { RecordingNotice } from "../parts/recording.tsx";
import { keyOfTarget, quorumColumn, TargetBadges, TargetLink, Why } from "../parts/tables.tsx";
import { BarLegend, UptimeBars } from "../parts/uptime-bars.tsx";
import { useTitle } from "../place.ts";
import { hrefOf, type Route } from "../route.ts";
import { viewer } from "../viewer.ts";

export function TargetsPage(route: Route): JSX.Element {
  useTitle("Targets");
  const { namespace: namespaceSearch, ...rest } = route.params;
  const answer = useApi<TargetListJson>("targets", { ...rest, namespaceSearch, limit: `${PAGE_SIZE}` });
  const empty = (
    <>
      No target matches. <a href={hrefOf("targets")}>Show all</a>
    </>
  );
  return (
    <>
      <h1>Targets</h1>
      <search class="filters">
        <TextFilter route={route} name="search" label="Search targets and Probes" />
        {!viewer().namespace && <TextFilter route={route} name="namespace" label="Namespace" />}
        <TextFilter route={route} name="labelSelector" label="Labels, such as team=web" />
        <ClusterChoice route={route} clusters={answer.body?.clusters} />
      </search>
      <Live answer={answer}>
        {({ counts, total, targets }) => (
          <>
            <StateChips route={route} counts={counts} />
            <PagedTable route={route} total={total} shown={targets.length} empty={empty}>
              <TargetTable targets={targets} cluster={route.params.cluster} />
            </PagedTable>
          </>
        )}
      </Live>
    </>
  );
}

function StateChips({ route, counts }: { route: Route; counts: TargetListJson["counts"] }): JSX.Element {
  const { state: chosen = "", reason, recentlyFailed, offset: _, ...scope } = route.params;
  const all = Object.values(counts).reduce((sum, one) => sum + one);
  const isNarrowed = Boolean(reason || recentlyFailed);
  return (
    <nav class="chips" aria-label="States">
      {[["", all] as const, ...Object.entries(counts)].map(([state, number]) => (
        <a key={state} href={hrefOf("targets", { ...scope, state })} aria-current={state === chosen && !isNarrowed}>
          {`${number.toLocaleString()} ${state || "in all"}`}
        </a>
      ))}
      <a href={hrefOf("targets", { ...scope, recentlyFailed: "true" })} aria-current={Boolean(recentlyFailed)}>
        failed recently
      </a>
      {reason && <span class="muted">only the reason {reason}</span>}
    </nav>
  );
}

function TargetTable({ targets, cluster }: { targets: readonly TargetJson[]; cluster?: string }): JSX.Element {
  // Sorted, so that rows that change places cause no new request.
  const ids = targets.map(({ id }) => id).sort();
  const history = useApi<UptimeListJson>("uptime", { id: ids, cluster, since: "24h", step: "hour" }, HISTORY_POLL_MS);
  const recording = history.body?.recording;
  const uptimes = new Map(history.failure ? [] : history.body?.targets.map((one) => [keyOfTarget(one), one]));
  // The columns are there before the answer is, so that the rows do not jump when it comes.
  const hasHistory = !history.failure && (!recording || recording.through !== undefined);
  const bars = (row: TargetJson): JSX.Element | undefined => {
    const uptime = uptimes.get(keyOfTarget(row));
    return uptime ? <UptimeBars uptime={uptime} step="hour" /> : <span class="bars" />;
  };
  const columns: Column<TargetJson>[] = [
    ["State", TargetBadges],
    ["Target", (row) => <TargetLink {...row} location={row.quorum && row.labels.location} />, "prose wide"],
    ["Why", Why, "prose"],
    quorumColumn(targets),
    hasHistory && ["Last 24 hours", bars, "uptime"],
    hasHistory && ["Uptime", (row) => formatUptime(uptimes.get(keyOfTarget(row))?.uptime ?? null), "number"],
    ["Took", ({ result }) => (result ? formatMilliseconds(result.durationSeconds * 1000) : "-"), "number"],
    ["Age", ({ result }) => (result ? formatAge(result.ageSeconds * 1000) : "-"), "number"],
  ];
  return (
    <>
      <Table rows={targets} columns={columns} keyOf={keyOfTarget} />
      {hasHistory && <BarLegend />}
      {/* The answer may take the columns away, and a place is returned to only after that. */}
      {!history.body && !history.failure && <span hidden aria-busy />}
      <PartFailure name="Uptime" answer={{ failure: history.failure }} />
      {recording && <RecordingNotice recording={recording} />}
    </>
  );
}
