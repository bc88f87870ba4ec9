import { type CauseKind, formatDetail, formatTimeSpent, type IncidentJson } from "@picket/api";
import type { JSX } from "preact";
import { hrefOf } from "../route.ts";
import { Badge, type Column, count, Table, Time } from "./layout.tsx";

export const CAUSE_NAMES: Readonly<Record<CauseKind | "brief", string>> = {
  probe: "Probe",
  certificate: "Certificate",
  node: "Node",
  oom_kill: "OOM kills",
  rollout: "Rollout",
  crash: "Crashes",
  throttling: "Throttling",
  no_endpoints: "No ready endpoints",
  name_server: "Name server",
  location: "Location",
  host: "Host",
  unknown: "Unknown cause",
  brief: "Failures too brief for an incident",
};

type Period = Pick<IncidentJson, "start" | "end">;

export function formatLength({ start, end }: Period, now: string): string {
  return formatTimeSpent((Date.parse(end ?? now) - Date.parse(start)) / 1000);
}

export function IncidentState({ end }: Period): JSX.Element {
  return end ? <Badge text="ended" tone="none" /> : <Badge text="open" tone="bad" />;
}

function IncidentLink({ id, cluster, cause, firstTarget, targetCount }: IncidentJson): JSX.Element {
  const others = targetCount > 1 ? ` and ${count(targetCount - 1, "other")}` : "";
  return (
    <>
      <a href={hrefOf("incident", { id, cluster })}>{formatDetail(cause.text)}</a>
      <small>{[cluster, firstTarget + others].filter(Boolean).join(" · ")}</small>
    </>
  );
}

export function IncidentTable({ rows, now }: { rows: readonly IncidentJson[]; now: string }): JSX.Element {
  const columns: Column<IncidentJson>[] = [
    ["State", IncidentState, "narrow"],
    ["Cause", IncidentLink, "prose"],
    ["Began", ({ start }) => <Time at={start} />, "number"],
    ["For", (incident) => formatLength(incident, now), "number"],
  ];
  return <Table rows={rows} columns={columns} keyOf={({ cluster, id }) => `${cluster} ${id}`} />;
}
