import {
  ageOf,
  type CertificateJson,
  formatCertificateName,
  formatDetail,
  formatExpiry,
  formatMilliseconds,
  formatQuorum,
  type PhaseJson,
  type TargetBrief,
  type TargetDetailJson,
  titleOf,
} from "@picket/api";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type ApiAnswer, useApi } from "../api.ts";
import { PodsBehind } from "../parts/behind.tsx";
import { IncidentTable } from "../parts/incidents.tsx";
import { Badge, Card, type Column, count, Facts, firstFew, Table, Time, toneOf } from "../parts/layout.tsx";
import { Live } from "../parts/live.tsx";
import { decimalSteps, Plot } from "../parts/plot.tsx";
import { ReadmeBadge } from "../parts/readme-badge.tsx";
import { Excerpt, keyOfTarget, TargetBadges, Why } from "../parts/tables.tsx";
import { TargetUptime, useLongUptime } from "../parts/target-uptime.tsx";
import { useTitle } from "../place.ts";
import { hrefOf, type Route } from "../route.ts";
import { viewer } from "../viewer.ts";

const CHANGES_SHOWN = 10;

const LOCATIONS: readonly Column<TargetBrief>[] = [
  ["State", ({ state }) => <Badge text={state} />],
  ["Location", ({ id, cluster, location }) => <a href={hrefOf("target", { id, cluster })}>{location}</a>],
  ["Why", Why, "prose"],
];

const CHANGES: readonly Column<TargetDetailJson["changes"][number]>[] = [
  ["At", Time, "narrow"],
  ["State", ({ state }) => <Badge text={state} />, "narrow"],
  ["Why", Why, "prose"],
];

export function TargetPage({ params: { id = "", cluster } }: Route): JSX.Element {
  const answer = useApi<TargetDetailJson>("target", { id, cluster });
  const { body, failure } = answer;
  useTitle(...(body ? [titleOf(body), describeProbe(body)] : ["Target"]));

  // An edit of its Probe may give the target a new id while it is being read.
  const historyId = useRef(id);
  if (body && !body.kind) historyId.current = body.historyId;
  const isGone = failure?.status === 404;
  useEffect(() => {
    if (isGone && historyId.current !== id) location.replace(hrefOf("target", { id: historyId.current, cluster }));
  }, [isGone]);

  if (isGone) return <FormerTarget id={id} cluster={cluster} answer={answer} />;
  return <Live answer={answer}>{(target) => (target.kind ? <Heading {...target} /> : <Target {...target} />)}</Live>;
}

/** Empty for a row that stands for a Probe, a route or a file, whose title names it already. */
function describeProbe({ kind, namespace, probe, quorum, location }: TargetDetailJson): string {
  return kind ? "" : `${namespace}/${probe}${quorum ? ` from ${location}` : ""}`;
}

/** Notifications and incidents link to targets that are no longer probed, whose history is still there. */
function FormerTarget({
  id,
  cluster,
  answer,
}: {
  id: string;
  cluster?: string;
  answer: ApiAnswer<unknown>;
}): JSX.Element {
  const history = useLongUptime({ id, cluster });
  const uptime = history.body?.targets[0];
  useTitle(uptime?.target ?? "Target", uptime && `${uptime.namespace}/${uptime.probe}`);
  if (!uptime) return <Live answer={history.body || history.failure ? answer : {}}>{() => null}</Live>;
  return (
    <>
      <h1>
        <Badge text="no longer probed" /> {uptime.target}
        <small>
          Probe {uptime.namespace}/{uptime.probe}
          {uptime.removedAt && (
            <>
              , until <Time at={uptime.removedAt} />
            </>
          )}
        </small>
      </h1>
      <TargetUptime id={id} cluster={cluster} />
    </>
  );
}

/** All that there is to say of a Probe, a route or a file at fault. */
function Heading(body: TargetDetailJson): JSX.Element {
  const { time, kind, state, cause, maintenance, recoveredAt, notes } = body;
  return (
    <>
      <h1>
        <TargetBadges {...body} /> {titleOf(body)}
        {!kind && <small>Probe {describeProbe(body)}</small>}
      </h1>
      {body.reason && (
        <p class={`verdict ${toneOf(state)}`}>
          {cause && cause.kind !== "unknown" && <strong class="line">{formatDetail(cause.text)}</strong>}
          <Why {...body} />
          {cause?.kind === "unknown" && <small>{formatDetail(cause.text)}</small>}
        </p>
      )}
      {recoveredAt && <p class="verdict warn">It was failing until {ageOf(recoveredAt, time)} ago.</p>}
      {maintenance && (
        <p class="verdict none">
          The MaintenanceWindow {maintenance.window} covers it until <Time at={maintenance.until} />. A failure notifies
          nobody, and is not counted as downtime.
        </p>
      )}
      {notes.length > 0 && (
        <Card title="Notes on its Probe">
          {notes.map((note) => (
            <p key={note.detail} class="prose">
              <Why {...note} />
            </p>
          ))}
        </Card>
      )}
    </>
  );
}

function Target(body: TargetDetailJson): JSX.Element {
  const { time, cluster, historyId, result, quorum, phases, certificate, changes, incidents } = body;
  return (
    <>
      <Heading {...body} />
      {result?.excerpt && <Excerpt text={result.excerpt} />}
      {body.behind && <PodsBehind subject={body} />}
      <TargetUptime id={historyId} cluster={cluster} />
      <Latency {...body} />
      {quorum && (
        <Card title="Locations" aside={formatQuorum(quorum)}>
          <Table rows={body.locations} columns={LOCATIONS} keyOf={keyOfTarget} />
        </Card>
      )}
      <div class="columns">
        {phases.length > 0 && <Waterfall phases={phases} totalSeconds={result?.durationSeconds ?? 0} />}
        {certificate && <Certificate certificate={certificate} now={time} />}
        <CheckFacts {...body} />
      </div>
      {incidents.total > 0 && (
        <Card title="Incidents" aside={firstFew(incidents)}>
          <IncidentTable rows={incidents.items} now={time} />
        </Card>
      )}
      {changes.length > 0 && <Changes {...body} />}
      {viewer().context === undefined && <ReadmeBadge historyId={historyId} cluster={cluster} />}
      {!body.behind && <PodsBehind subject={body} />}
    </>
  );
}

function Changes({ changes, totalChanges }: TargetDetailJson): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  const items = changes.toReversed().slice(0, isWhole ? undefined : CHANGES_SHOWN);
  const cut = firstFew({ total: totalChanges, items });
  return (
    <Card title="Changes" aside={cut && `the last ${cut}`}>
      <Table rows={items} columns={CHANGES} keyOf={({ at, state }) => `${at} ${state}`} />
      {changes.length > CHANGES_SHOWN && (
        <button type="button" onClick={() => setWhole(!isWhole)}>
          Show the last {isWhole ? CHANGES_SHOWN : changes.length}
        </button>
      )}
    </Card>
  );
}

function CheckFacts(body: TargetDetailJson): JSX.Element {
  const { time, state, result } = body;
  const probe = `${body.namespace}/${body.probe}`;
  const probeLink = <a href={hrefOf("targets", { search: probe })}>{probe}</a>;
  const labels = Object.entries(body.labels).map(([name, value]) => (
    <a key={name} href={hrefOf("targets", { labelSelector: `${name}=${value}` })}>
      <code>{`${name}=${value}`}</code>
    </a>
  ));
  return (
    <Card title="The check">
      <Facts
        rows={[
          ["Probe", probeLink],
          ["Cluster", body.cluster],
          ["Module", `${body.module}, every ${body.intervalSeconds} s, from ${body.location}`],
          ["Last result", result && `${ageOf(result.at, time)} ago${result.prober && `, by ${result.prober}`}`],
          [`Seen ${state}`, result && `for ${ageOf(result.since, time)}`],
          ["Labels", labels],
        ]}
      />
    </Card>
  );
}

function Latency({ time, runs, intervalSeconds }: TargetDetailJson): JSX.Element {
  const durations = (success: boolean): (number | undefined)[] =>
    runs.map((run) => (run.success === success ? run.durationSeconds * 1000 : undefined));
  const summary = `${runs.filter(({ success }) => !success).length} of the last ${count(runs.length, "run")} failed`;
  const lines = [
    { label: "Passed", colour: "accent", values: durations(true) },
    { label: "Failed", colour: "bad", values: durations(false), isScatter: true },
  ];
  const axis = { times: runs.map(({ at }) => at), now: time, gapMs: 3000 * intervalSeconds };
  const plot = (
    <Plot {...axis} label={`Latency: ${summary}`} format={formatMilliseconds} steps={decimalSteps(0.1)} lines={lines} />
  );
  return (
    <Card title="Latency" aside={runs.length > 0 && summary}>
      {runs.length > 0 ? plot : <p class="muted">It has no result yet.</p>}
    </Card>
  );
}

function Waterfall({ phases, totalSeconds }: { phases: readonly PhaseJson[]; totalSeconds: number }): JSX.Element {
  const startOf = (index: number): number => phases.slice(0, index).reduce((sum, { seconds }) => sum + seconds, 0);
  const share = (seconds: number): string =>
    `${(100 * seconds) / (Math.max(totalSeconds, startOf(phases.length)) || 1)}%`;
  return (
    <Card title="Phases of the last run" aside={formatMilliseconds(totalSeconds * 1000)}>
      {phases.map(({ phase, seconds }, index) => (
        <div key={phase} class="phase">
          <span>{phase}</span>
          <span class="track">
            <span style={{ marginLeft: share(startOf(index)), width: share(seconds) }} />
          </span>
          <span class="number">{formatMilliseconds(seconds * 1000)}</span>
        </div>
      ))}
    </Card>
  );
}

function Certificate({ certificate, now }: { certificate: CertificateJson; now: string }): JSX.Element {
  const { expiresAt, subject, issuer, names, sha256, protocol } = certificate;
  return (
    <Card title="Certificate" aside={formatExpiry(expiresAt, now)}>
      <Facts
        rows={[
          ["Subject", formatCertificateName(subject)],
          ["Issuer", formatCertificateName(issuer)],
          ["Names", names.join(", ")],
          ["Chain expires", <Time key="at" at={expiresAt} />],
          ["Protocol", protocol],
          ["SHA-256", sha256 && <code key="sha256">{sha256}</code>],
        ]}
      />
    </Card>
  );
}
