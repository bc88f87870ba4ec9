import { formatDetail, type IncidentDetailJson, type IncidentTargetJson } from "@picket/api";
import type { JSX } from "preact";
import { useApi } from "../api.ts";
import { CAUSE_NAMES, formatLength, IncidentState } from "../parts/incidents.tsx";
import { Badge, Card, type Column, count, Facts, firstFew, Table, Time, type Tone } from "../parts/layout.tsx";
import { Live } from "../parts/live.tsx";
import { Excerpt, Why } from "../parts/tables.tsx";
import { useTitle } from "../place.ts";
import { hrefOf, type Route } from "../route.ts";
import { viewer } from "../viewer.ts";

type Entry = IncidentDetailJson["timeline"][number];

const EXCERPTS_SHOWN = 3;
const ENTRY_TONES: Partial<Record<Entry["kind"], Tone>> = {
  started: "bad",
  reopened: "bad",
  cause: "warn",
  drain: "warn",
  ended: "good",
};

const TIMELINE: readonly Column<Entry>[] = [
  ["At", Time, "narrow"],
  ["Event", ({ kind }) => <Badge text={kind} tone={ENTRY_TONES[kind] ?? "none"} />, "narrow"],
  ["What", ({ text }) => formatDetail(text), "prose"],
];

export function IncidentPage({ params: { id, cluster } }: Route): JSX.Element {
  const answer = useApi<IncidentDetailJson>("incident", { id, cluster });
  useTitle(answer.body?.cause.text, answer.body?.firstTarget, "Incident");
  return <Live answer={answer}>{(body) => <Incident {...body} />}</Live>;
}

function Incident(incident: IncidentDetailJson): JSX.Element {
  const { time, cluster, start, end, cause, namespaces, findings, routes, timeline } = incident;
  const isOfNode = cause.kind === "node" && viewer().everything;
  const name = isOfNode ? <a href={hrefOf("node", { name: cause.name, cluster })}>{cause.name}</a> : cause.name;
  return (
    <>
      <h1 class={`verdict ${end ? "none" : "bad"}`}>{formatDetail(cause.text)}</h1>
      <Card title="The incident" aside={<IncidentState {...incident} />}>
        <Facts
          rows={[
            [CAUSE_NAMES[cause.kind] ?? cause.kind, name],
            ["Began", <Time key="start" at={start} />],
            ["Ended", end && <Time key="end" at={end} />],
            [end ? "Lasted" : "So far", formatLength(incident, time)],
            ["Cluster", cluster],
            ["Namespaces", namespaces.join(", ")],
          ]}
        />
      </Card>
      <AffectedTargets {...incident} />
      {findings.length + routes.length > 0 && (
        <Card title="Findings" aside={routes.join("; ")}>
          <ul class="findings">
            {findings.map(({ text, at }) => (
              <li key={text}>
                {formatDetail(text)} <span class="muted">{at && <Time at={at} />}</span>
              </li>
            ))}
          </ul>
          {findings.length === 0 && <p class="muted">Nothing was found in the pods behind it.</p>}
        </Card>
      )}
      <Excerpts targets={incident.targets.items} />
      <Card title="Timeline">
        <Table rows={timeline} columns={TIMELINE} keyOf={({ at, kind, text }) => `${at} ${kind} ${text}`} />
      </Card>
    </>
  );
}

function AffectedTargets({ time, cluster, targets }: IncidentDetailJson): JSX.Element {
  const link = ({ historyId, target, namespace, probe, location }: IncidentTargetJson): JSX.Element => (
    <>
      <a href={hrefOf("target", { id: historyId, cluster })}>{target}</a>
      <small>{`${namespace}/${probe} · from ${location}`}</small>
    </>
  );
  const length = (row: IncidentTargetJson): string => {
    if (row.passingSince) return `${formatLength({ ...row, end: row.passingSince }, time)}, recovering`;
    return `${formatLength(row, time)}${row.end ? "" : " so far"}`;
  };
  const columns: Column<IncidentTargetJson>[] = [
    ["Target", link, "prose wide"],
    ["Why", Why, "prose"],
    ["Began", ({ start }) => <Time at={start} />, "number"],
    ["For", length, "number"],
  ];
  return (
    <Card title="Affected targets" aside={firstFew(targets) || count(targets.total, "target")}>
      <Table rows={targets.items} columns={columns} keyOf={({ historyId }) => historyId} />
    </Card>
  );
}

/** Targets that fail for one cause mostly give one answer, so each text is shown once. */
function Excerpts({ targets }: { targets: readonly IncidentTargetJson[] }): JSX.Element {
  const distinct = [...new Set(targets.flatMap(({ excerpt }) => excerpt || []))];
  return (
    <>
      {distinct.slice(0, EXCERPTS_SHOWN).map((text) => (
        <Excerpt key={text} text={text} from={targets.find(({ excerpt }) => excerpt === text)?.target} />
      ))}
      {distinct.length > EXCERPTS_SHOWN && (
        <p class="muted">The targets gave {count(distinct.length - EXCERPTS_SHOWN, "other response")}.</p>
      )}
    </>
  );
}
