import {
  formatBytes,
  formatCpu,
  formatDetail,
  formatShare,
  type MeasuredUsage,
  type NodeDetailJson,
  type ShortList,
  type TrendPoint,
} from "@picket/api";
import type { JSX } from "preact";
import { useApi } from "../api.ts";
import { Choice } from "../parts/filters.tsx";
import { Badge, Card, type Column, count, firstFew, Table, Time } from "../parts/layout.tsx";
import { Live } from "../parts/live.tsx";
import { BYTE_STEPS, decimalSteps, Plot, type PlotLine } from "../parts/plot.tsx";
import { measurerColumn, ProblemTable, SORT_CHOICES, USAGE_COLUMNS } from "../parts/tables.tsx";
import { useTitle } from "../place.ts";
import type { Route } from "../route.ts";

const LEAST_GAP_MS = 60_000;
const SPANS = [
  ["", "Last half hour"],
  ["24h", "Last day"],
] as const;

const TIMELINE: readonly Column<NodeDetailJson["timeline"]["items"][number]>[] = [
  ["At", Time, "narrow"],
  ["Event", ({ reason, warning }) => <Badge text={reason} tone={warning ? "warn" : "none"} />],
  ["Message", ({ message, count }) => formatDetail(message) + (count > 1 ? ` (${count} times)` : ""), "prose"],
];

export function NodePage(route: Route): JSX.Element {
  useTitle(route.params.name, route.params.cluster);
  const answer = useApi<NodeDetailJson>("node", route.params);
  return <Live answer={answer}>{(node) => <NodeDetails route={route} node={node} />}</Live>;
}

function NodeDetails({ route, node }: { route: Route; node: NodeDetailJson }): JSX.Element {
  const { time, name, cluster, problems, healthy, pods, services, timeline } = node;
  return (
    <>
      <h1>
        {name} {cluster && <span class="muted">in {cluster}</span>}
      </h1>
      <Card title="Conditions">
        {problems.length > 0 && <ProblemTable rows={problems} now={time} withNode={false} />}
        {healthy.length > 0 && (
          <details class="muted">
            <summary>{count(healthy.length, "condition")} checked and absent</summary>
            {healthy.join(", ")}
          </details>
        )}
        {problems.length + healthy.length === 0 && <p class="muted">No agent reports its conditions.</p>}
      </Card>
      <div class="heading">
        <h2>Usage</h2>
        <Choice route={route} name="since" label="Time" choices={SPANS} />
      </div>
      <Trend {...node} />
      <Heaviest title="Heaviest pods" route={route} rows={pods} />
      <Heaviest title="Heaviest services" route={route} rows={services} />
      <Card title="Timeline" aside={firstFew(timeline)}>
        {timeline.total > 0 ? (
          <Table
            rows={timeline.items}
            columns={TIMELINE}
            keyOf={({ at, reason, message }) => `${at} ${reason} ${message}`}
          />
        ) : (
          <p class="muted">It has no recent events.</p>
        )}
      </Card>
    </>
  );
}

/** Stored points lie further apart than recent ones, so a gap is judged by the usual distance among the oldest. */
function gapMsOf(trend: readonly TrendPoint[]): number {
  const timesMs = trend.slice(0, 10).map(({ at }) => Date.parse(at));
  const stepsMs = timesMs.slice(1).map((ms, index) => ms - (timesMs[index] as number));
  return Math.max(LEAST_GAP_MS, 1.5 * Math.min(...stepsMs));
}

function Trend({ time, trend, usage }: NodeDetailJson): JSX.Element {
  if (trend.length === 0) return <p class="empty">Its usage has not been measured yet.</p>;
  const line = (label: string, colour: string, field: Exclude<keyof TrendPoint, "at">): PlotLine => {
    return { label, colour, values: trend.map((point) => point[field]) };
  };
  const axis = { times: trend.map(({ at }) => at), now: time, gapMs: gapMsOf(trend) };
  const stalls = [
    line("CPU", "accent", "cpuPressure"),
    line("Memory", "bad", "memoryPressure"),
    line("I/O", "warn", "ioPressure"),
  ];
  const hasPressure = stalls.some(({ values }) => values.some((value) => value !== undefined));
  const whyNoPressure =
    usage?.measuredBy === "kubelet"
      ? "The kubelet measures this node, and does not report pressure."
      : "This kernel does not account for pressure.";
  const { cpuCores, memoryBytes } = usage?.allocatable ?? {};
  const cpu = [line("Used", "accent", "cpuCores")];
  const memory = [line("Working set", "accent", "workingSetBytes")];
  const cpuNow = usage ? `${formatCpu(usage.cpuCores)} of ${formatCpu(cpuCores)}` : "silent";
  const memoryNow = usage ? `${formatBytes(usage.workingSetBytes)} of ${formatBytes(memoryBytes)}` : "silent";
  return (
    <div class="columns">
      <Card title="CPU" aside={cpuNow}>
        <Plot
          {...axis}
          label="CPU use"
          format={formatCpu}
          steps={decimalSteps(0.001)}
          leastMax={cpuCores}
          lines={cpu}
        />
      </Card>
      <Card title="Memory" aside={memoryNow}>
        <Plot
          {...axis}
          label="Working set"
          format={formatBytes}
          steps={BYTE_STEPS}
          leastMax={memoryBytes}
          lines={memory}
        />
      </Card>
      <Card title="Pressure" aside="time in which a task waited">
        {hasPressure ? (
          <Plot
            {...axis}
            label="Pressure"
            format={formatShare}
            steps={decimalSteps(0.01)}
            leastMax={0.1}
            lines={stalls}
          />
        ) : (
          <p class="muted">{whyNoPressure}</p>
        )}
      </Card>
    </div>
  );
}

/** A pod that is not running has no usage, and says what it is `waiting` for. */
type Workload = Partial<MeasuredUsage> & {
  readonly name: string;
  readonly namespace?: string;
  readonly waiting?: string;
};
type HeaviestProps = { title: string; route: Route; rows: ShortList<Workload> };

const nameOf = ({ namespace, name }: Workload): string => (namespace ? `${namespace}/${name}` : name);

function WorkloadName(row: Workload): JSX.Element {
  return (
    <>
      {nameOf(row)} {row.waiting && <Badge text={row.waiting} tone="bad" />}
    </>
  );
}

function Heaviest({ title, route, rows }: HeaviestProps): JSX.Element | null {
  if (rows.total === 0) return null;
  const columns: Column<Workload>[] = [
    ["Name", WorkloadName, "prose"],
    ...USAGE_COLUMNS,
    ["Throttled", ({ throttling }) => formatShare(throttling?.ratio), "number"],
    measurerColumn(rows.items),
  ];
  const aside = (
    <>
      {firstFew(rows)}{" "}
      <Choice route={route} name="sortBy" label="Order" choices={[...SORT_CHOICES, ["throttling", "By throttling"]]} />
    </>
  );
  return (
    <Card title={title} aside={aside}>
      <Table rows={rows.items} columns={columns} keyOf={nameOf} />
    </Card>
  );
}
