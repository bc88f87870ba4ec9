import {
  addsToDetail,
  ageOf,
  formatBytes,
  formatCpu,
  formatDetail,
  formatPressure,
  formatQuorum,
  type HealthCheckJson,
  type MeasuredUsage,
  type ProblemJson,
  type TargetBrief,
  titleOf,
} from "@picket/api";
import type { JSX } from "preact";
import { hrefOf } from "../route.ts";
import { viewer } from "../viewer.ts";
import { Badge, Card, type Column, Table } from "./layout.tsx";

// What several pages show.

export const keyOfTarget = ({ cluster, id }: Pick<TargetBrief, "cluster" | "id">): string => `${cluster} ${id}`;

export function TargetBadges({ state, recoveredAt, maintenance }: TargetBrief): JSX.Element {
  return (
    <>
      <Badge text={state} /> {recoveredAt && <Badge text="failed recently" tone="warn" />}{" "}
      {maintenance && <Badge text="in maintenance" />}
    </>
  );
}

export function TargetLink(row: Omit<TargetBrief, "state" | "reason" | "detail">): JSX.Element {
  const { id, cluster, kind, namespace, probe, location } = row;
  const place = [cluster, !kind && `${namespace}/${probe}`, location && `from ${location}`];
  return (
    <>
      <a href={hrefOf("target", { id, cluster })}>{titleOf(row) || "(no target)"}</a>
      <small>{place.filter(Boolean).join(" · ")}</small>
    </>
  );
}

export function NodeLink({ name, cluster }: { name: string; cluster?: string }): JSX.Element {
  return (
    <>
      {viewer().everything ? <a href={hrefOf("node", { name, cluster })}>{name}</a> : name}
      {cluster && <small>{cluster}</small>}
    </>
  );
}

export function Why({ reason, detail }: { reason: string; detail: string }): JSX.Element {
  return (
    <>
      {addsToDetail({ reason, detail }) && <code>{reason}</code>} {formatDetail(detail)}
    </>
  );
}

export function Excerpt({ text, from }: { text: string; from?: string }): JSX.Element {
  return (
    <Card title="The start of the response" aside={from}>
      <pre>{text}</pre>
    </Card>
  );
}

export const USAGE_COLUMNS: readonly Column<Partial<MeasuredUsage>>[] = [
  ["CPU", ({ cpuCores }) => formatCpu(cpuCores), "number"],
  ["Memory", ({ workingSetBytes }) => formatBytes(workingSetBytes), "number"],
  ["Pressure cpu/mem/io", ({ pressure }) => formatPressure(pressure ?? {}), "number"],
  ["OOM kills", ({ oomKills }) => oomKills ?? "-", "number"],
];

/** Shown only if a kubelet measured some row. */
export function measurerColumn(rows: readonly Partial<MeasuredUsage>[]): Column<Partial<MeasuredUsage>> {
  return rows.some(({ measuredBy }) => measuredBy === "kubelet") && ["Measured by", ({ measuredBy }) => measuredBy];
}

/** Shown only if some row has several locations. */
export function quorumColumn(rows: readonly TargetBrief[]): Column<TargetBrief> {
  return rows.some(({ quorum }) => quorum) && ["All locations", ({ quorum }) => quorum && formatQuorum(quorum)];
}

export const SORT_CHOICES = [
  ["cpu", "By CPU"],
  ["memory", "By memory"],
  ["pressure", "By pressure"],
  ["oom", "By OOM kills"],
] as const;

function Condition({ type, status }: ProblemJson): JSX.Element {
  if (status === "True") return <Badge text={type} tone="bad" />;
  return <Badge text={`${type} ${status === "False" ? "recovered" : "unknown"}`} tone="warn" />;
}

function Action({ action, taints, drain }: ProblemJson): JSX.Element {
  const present = taints.filter((taint) => taint.present);
  return (
    <>
      {present.map(({ key, effect }) => (
        <Badge key={key + effect} text={`tainted ${effect}`} tone="warn" />
      ))}{" "}
      {drain?.cordoned && <Badge text="cordoned" tone="warn" />} {action}
    </>
  );
}

type ProblemTableProps = { rows: readonly ProblemJson[]; now: string; withNode: boolean };

export function ProblemTable({ rows, now, withNode }: ProblemTableProps): JSX.Element {
  const columns: Column<ProblemJson>[] = [
    withNode && ["Node", ({ node, cluster }) => <NodeLink name={node} cluster={cluster} />],
    ["Condition", Condition],
    ["Evidence", ({ reason, message }) => <Why reason={reason} detail={message} />, "prose"],
    ["Action", Action, "prose"],
    ["For", ({ since }) => ageOf(since, now), "number"],
  ];
  return <Table rows={rows} columns={columns} keyOf={({ cluster, node, type }) => `${cluster} ${node} ${type}`} />;
}

function WhyNotPassing({ state, detail, lastFailure }: HealthCheckJson): JSX.Element {
  if (state !== "failing" || !lastFailure) return <>{state !== "passing" && detail}</>;
  return (
    <>
      {formatDetail(lastFailure.message)}
      <small>{detail}</small>
    </>
  );
}

export function HealthCheckTable({ rows }: { rows: readonly HealthCheckJson[] }): JSX.Element {
  const link = ({ namespace, name }: HealthCheckJson): JSX.Element => (
    <a href={hrefOf("healthcheck", { namespace, name })}>{`${namespace}/${name}`}</a>
  );
  const columns: Column<HealthCheckJson>[] = [
    ["State", ({ state }) => <Badge text={state} />],
    ["HealthCheck", link, "prose"],
    ["Why", WhyNotPassing, "prose"],
    ["Ready", ({ ready, matched }) => `${ready}/${matched}`, "number"],
    ["Live", ({ live, matched }) => `${live}/${matched}`, "number"],
  ];
  return <Table rows={rows} columns={columns} keyOf={({ namespace, name }) => `${namespace}/${name}`} />;
}
