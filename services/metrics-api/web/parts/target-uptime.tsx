import { formatTimeSpent, formatUptime, type UptimeJson, type UptimeListJson } from "@picket/api";
import type { JSX } from "preact";
import { type ApiAnswer, HISTORY_POLL_MS, useApi } from "../api.ts";
import { BudgetLeft, describeSpending } from "./budget.tsx";
import { Card, type Column, count, Facts, Table } from "./layout.tsx";
import { LivePart } from "./live.tsx";
import { RecordingNotice } from "./recording.tsx";
import { type Bar, BarLegend, type BarStep, describeTimeSpent, formatBarStart, UptimeBars } from "./uptime-bars.tsx";

type Subject = { id: string; cluster?: string };

export function useLongUptime({ id, cluster }: Subject): ApiAnswer<UptimeListJson> {
  return useApi("uptime", { id, cluster, since: "90d", step: "day" }, HISTORY_POLL_MS);
}

/** One target's last day and last 90 days, and its error budget. */
export function TargetUptime({ id, cluster }: Subject): JSX.Element {
  const days = useLongUptime({ id, cluster });
  const hours = useApi<UptimeListJson>("uptime", { id, cluster, since: "24h", step: "hour" }, HISTORY_POLL_MS);
  const lastDay = hours.body?.targets[0];
  return (
    <LivePart name="Uptime" answer={{ ...days, failure: days.failure ?? hours.failure }}>
      {({ recording, targets: [uptime] }) => (
        <>
          <RecordingNotice recording={recording} />
          <Card title="Uptime" aside={uptime && <BarLegend />}>
            {lastDay && <Span title="24 hours" uptime={lastDay} step="hour" />}
            {uptime && <Span title="90 days" uptime={uptime} step="day" />}
            {!uptime && <p class="muted">This target has no history yet.</p>}
          </Card>
          {uptime?.budget && (
            <Card title="Error budget" aside={<BudgetLeft budget={uptime.budget} />}>
              <Facts
                rows={[
                  ["Objective", `${formatUptime(uptime.budget.objective)} over 30 days`],
                  ["Downtime", `${describeSpending(uptime.budget)} allowed`],
                ]}
              />
            </Card>
          )}
        </>
      )}
    </LivePart>
  );
}

function Span({ title, uptime, step }: { title: string; uptime: UptimeJson; step: BarStep }): JSX.Element {
  const { bars = [] } = uptime;
  const [first] = bars;
  const interrupted = bars.filter(({ downSeconds, maintenanceSeconds }) => downSeconds + maintenanceSeconds > 0);
  const columns: Column<Bar>[] = [
    ["From", (bar) => formatBarStart(bar, step), "prose"],
    ["Down", ({ downSeconds }) => formatTimeSpent(downSeconds), "number"],
    ["Maintenance", ({ maintenanceSeconds }) => formatTimeSpent(maintenanceSeconds), "number"],
    ["Unmeasured", ({ unmeasuredSeconds }) => formatTimeSpent(unmeasuredSeconds), "number"],
  ];
  return (
    <div class="span">
      <div class="heading">
        <h3>
          {title}: {uptime.uptime === null ? "not measured" : formatUptime(uptime.uptime)}
        </h3>
        <span class="muted">{describeTimeSpent(uptime)}</span>
      </div>
      <UptimeBars uptime={uptime} step={step} />
      <small class="heading">
        <span>{first && formatBarStart(first, step)}</span>
        <span>now</span>
      </small>
      {/* A keyboard or a finger cannot reach the bars' tooltips. */}
      {interrupted.length > 0 && (
        <details>
          <summary>{count(interrupted.length, step)} with downtime or maintenance</summary>
          <Table rows={interrupted.toReversed()} columns={columns} keyOf={({ start }) => start} />
        </details>
      )}
    </div>
  );
}
