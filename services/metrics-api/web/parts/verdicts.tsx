import { ageOf, describeBlamed, type MeshVerdictJson } from "@picket/api";
import type { JSX } from "preact";
import { Badge, type Column, Table } from "./layout.tsx";
import { NodeLink, Why } from "./tables.tsx";

function Blamed(verdict: MeshVerdictJson): JSX.Element {
  if (verdict.scope !== "node") return <>{describeBlamed(verdict)}</>;
  return (
    <>
      <NodeLink name={verdict.name} />
      {verdict.zone && <small>{verdict.zone}</small>}
    </>
  );
}

export function VerdictTable({ rows, now }: { rows: readonly MeshVerdictJson[]; now: string }): JSX.Element {
  const columns: Column<MeshVerdictJson>[] = [
    ["Broken", ({ kind }) => <Badge text={kind} tone="bad" />],
    ["Where", Blamed, "prose"],
    rows.some(({ condition }) => condition) && ["Condition", ({ condition }) => condition],
    ["Why", Why, "prose"],
    ["For", ({ since }) => ageOf(since, now), "number"],
  ];
  return <Table rows={rows} columns={columns} keyOf={({ kind, scope, name }) => `${kind} ${scope} ${name}`} />;
}
