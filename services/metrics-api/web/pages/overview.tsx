import {
  ageOf,
  type CertificateJson,
  describeController,
  describeSubject,
  type FaultJson,
  formatCertificateName,
  formatDetail,
  formatExpiry,
  formatShare,
  type IncidentListJson,
  type OverviewJson,
  type ProberJson,
  type TargetBrief,
} from "@picket/api";
import type { JSX } from "preact";
import { useApi } from "../api.ts";
import { IncidentTable } from "../parts/incidents.tsx";
import { Badge, Card, type Column, count, Facts, firstFew, Table, type Tone, toneOf } from "../parts/layout.tsx";
import { Live, LivePart } from "../parts/live.tsx";
import { RecordingNotice } from "../parts/recording.tsx";
import { HealthCheckTable, keyOfTarget, ProblemTable, quorumColumn, TargetLink, Why } from "../parts/tables.tsx";
import { VerdictTable } from "../parts/verdicts.tsx";
import { useTitle } from "../place.ts";
import { hrefOf } from "../route.ts";
import { viewer } from "../viewer.ts";

const INCIDENTS_SHOWN = 5;
const URGENT_MS = 7 * 86_400_000;
/** Faults of these kinds are shown in the cards for nodes and HealthChecks. */
const KINDS_WITH_CARDS = ["NodeAgent", "NodeMonitor", "HealthCheck"];

const FAULT_COLUMNS: readonly Column<FaultJson>[] = [
  ["State", () => <Badge text="error" />],
  ["What", (fault) => [fault.cluster, describeSubject(fault)].filter(Boolean).join(" · "), "prose"],
  ["Why", Why, "prose"],
];

const PROBER_COLUMNS: readonly Column<ProberJson>[] = [
  ["Prober", ({ name }) => name, "prose"],
  ["Location", (one) => [one.cluster && `${one.cluster}/`, one.location, one.scheduling && " (schedules)"]],
  ["In flight", ({ inFlight, capacity }) => `${inFlight} of ${capacity}`, "number"],
  ["Busy", ({ utilization }) => formatShare(utilization), "number"],
  ["Late by", ({ maxLateSeconds }) => `${maxLateSeconds.toFixed(2)} s`, "number"],
];

export function OverviewPage(): JSX.Element {
  useTitle("Overview");
  return <Live answer={useApi<OverviewJson>("overview")}>{(body) => <Overview {...body} />}</Live>;
}

/** "All is well" needs more than the absence of failures: Picket must be able to see. */
function headlineOf(body: OverviewJson): [Tone, string] {
  const { bus, counts, faults, healthChecks, healthChecksError, problems, network, clusters, agents } = body;
  if (!bus.connected) return ["warn", "Picket is cut off from NATS, and learns nothing new"];
  const away = clusters.filter(({ connected }) => !connected).length;
  const parts = [
    counts.failing > 0 && `${count(counts.failing, "target")} failing`,
    healthChecks.total > 0 && `${count(healthChecks.total, "HealthCheck")} not passing`,
    network.total > 0 && count(network.total, "network problem"),
    problems.total > 0 && count(problems.total, "node problem"),
    counts.error > 0 && count(counts.error, "error"),
    faults.total > 0 && `${count(faults.total, "fault")} of Picket's own`,
    counts.stale > 0 && `${count(counts.stale, "target")} not measured`,
    healthChecksError && "HealthChecks unknown",
    away > 0 && `${count(away, "cluster")} disconnected`,
  ].filter(Boolean);
  const isBad =
    counts.failing > 0 ||
    network.total > 0 ||
    problems.items.some(({ status }) => status === "True") ||
    healthChecks.items.some(({ state }) => state === "failing");
  if (parts.length > 0) return [isBad ? "bad" : "warn", parts.join(", ")];
  const recovered = body.recentlyFailed.total;
  if (recovered > 0) return ["warn", `Nothing is failing now, but ${count(recovered, "target")} failed recently`];
  return counts.passing + agents.reporting > 0 ? ["good", "Nothing is failing"] : ["none", "Nothing is measured yet"];
}

function Overview(body: OverviewJson): JSX.Element {
  const { time, counts, troubles, recentlyFailed, certificates, healthChecks, problems, network } = body;
  const items = body.faults.items.filter(({ kind }) => !KINDS_WITH_CARDS.includes(kind));
  const faults = { items, total: body.faults.total - (body.faults.items.length - items.length) };
  const [tone, headline] = headlineOf({ ...body, faults });
  const expiryTone = (at: string): Tone => (Date.parse(at) - Date.parse(time) < URGENT_MS ? "bad" : "warn");
  const expiry: Column<TargetBrief & CertificateJson>[] = [
    ["Target", TargetLink, "prose"],
    ["Subject", ({ subject }) => formatCertificateName(subject), "prose"],
    ["Expiry", ({ expiresAt }) => <Badge text={formatExpiry(expiresAt, time)} tone={expiryTone(expiresAt)} />],
  ];
  return (
    <>
      <h1 class={`verdict ${tone}`} aria-live="polite">
        {headline}
      </h1>
      {viewer().incidents && <OpenIncidents />}
      <div class="tiles">
        {Object.entries(counts).map(([state, total]) => (
          <a key={state} class={`card tile ${total > 0 ? toneOf(state) : "none"}`} href={hrefOf("targets", { state })}>
            <strong>{total.toLocaleString()}</strong> {state}
          </a>
        ))}
      </div>
      {Object.values(counts).every((total) => total === 0) && <NoTargets />}
      {faults.total > 0 && (
        <Card title="What Picket is not doing" aside={firstFew(body.faults) && 'for all, run "picket doctor faults"'}>
          <Table rows={faults.items} columns={FAULT_COLUMNS} keyOf={(fault) => JSON.stringify(fault)} />
        </Card>
      )}
      {network.total > 0 && (
        <Card title="The network" aside={<a href={hrefOf("network")}>zones and nodes</a>}>
          <VerdictTable rows={network.items} now={time} />
        </Card>
      )}
      {troubles.map((group) => (
        <Trouble key={group.state + group.reason} group={group} now={time} />
      ))}
      {recentlyFailed.total > 0 && <RecentlyFailed {...body} />}
      {body.healthChecksError && <p class="verdict warn">{body.healthChecksError}</p>}
      {healthChecks.total > 0 && (
        <Card title="HealthChecks that do not pass" aside={firstFew(healthChecks)}>
          <HealthCheckTable rows={healthChecks.items} />
        </Card>
      )}
      {problems.total > 0 && (
        <Card title="Sick and tainted nodes" aside={firstFew(problems)}>
          <ProblemTable rows={problems.items} now={time} withNode />
        </Card>
      )}
      {certificates.total > 0 && (
        <Card title="Certificates that expire within 30 days" aside={firstFew(certificates)}>
          <Table rows={certificates.items} columns={expiry} keyOf={keyOfTarget} />
        </Card>
      )}
      {viewer().everything && <OwnState {...body} />}
    </>
  );
}

function NoTargets(): JSX.Element {
  const { namespace } = viewer();
  if (namespace) return <p class="empty">The namespace {namespace} has no targets. Apply a Probe to it.</p>;
  return (
    <p class="empty">
      There are no targets. Apply a Probe to the cluster, or start with <code>picket up --probes FOLDER</code>.
    </p>
  );
}

function OpenIncidents(): JSX.Element {
  const answer = useApi<IncidentListJson>("incidents", { state: "open", limit: `${INCIDENTS_SHOWN}` });
  return (
    <LivePart name="Incidents" answer={answer}>
      {({ time, recording, total, incidents }) => (
        <>
          <RecordingNotice recording={recording} />
          {total > 0 && (
            <Card
              title="Open incidents"
              aside={<a href={hrefOf("incidents", { state: "open" })}>{count(total, "incident")}</a>}
            >
              <IncidentTable rows={incidents} now={time} />
            </Card>
          )}
        </>
      )}
    </LivePart>
  );
}

function RecentlyFailed({ time, recentlyFailed: { total, items } }: OverviewJson): JSX.Element {
  const columns: Column<TargetBrief>[] = [
    ["Target", TargetLink, "prose"],
    ["Passing for", ({ recoveredAt }) => recoveredAt && ageOf(recoveredAt, time), "number"],
  ];
  const all = <a href={hrefOf("targets", { recentlyFailed: "true" })}>{count(total, "target")}</a>;
  return (
    <Card title="Failed in the last 15 minutes" aside={all}>
      <Table rows={items} columns={columns} keyOf={keyOfTarget} />
    </Card>
  );
}

function WhyInTrouble({ detail, maintenance }: TargetBrief): JSX.Element {
  return (
    <>
      {maintenance && <Badge text="in maintenance" />} {formatDetail(detail)}
    </>
  );
}

function Trouble({ group, now }: { group: OverviewJson["troubles"][number]; now: string }): JSX.Element {
  const { state, reason, total, items } = group;
  const columns: Column<TargetBrief>[] = [
    ["Target", TargetLink, "prose wide"],
    ["Why", WhyInTrouble, "prose"],
    quorumColumn(items),
    state === "failing" && ["For", ({ since }) => since && ageOf(since, now), "number"],
  ];
  const title = (
    <>
      <Badge text={state} /> {reason}
    </>
  );
  const all = <a href={hrefOf("targets", { state, reason })}>{count(total, items[0]?.kind ?? "target")}</a>;
  return (
    <Card title={title} aside={all}>
      <Table rows={items} columns={columns} keyOf={keyOfTarget} />
    </Card>
  );
}

function Connection({ connected, name }: { connected: boolean; name?: string }): JSX.Element {
  const text = [name, connected ? "connected" : "disconnected"].filter(Boolean).join(" ");
  return <Badge text={text} tone={connected ? "good" : "bad"} />;
}

function OwnState({ time, bus, agents, controller, clusters, probers, faults }: OverviewJson): JSX.Element {
  const isBusAtFault = faults.items.some(({ kind }) => kind === "Bus");
  const known = agents.reporting + agents.notReporting;
  const busBadge = bus.connected && isBusAtFault ? <Badge text="in trouble" tone="bad" /> : <Connection {...bus} />;
  const noProbers = isBusAtFault
    ? "No prober can be heard, because the bus is at fault."
    : "No prober is reporting, so nothing is probed.";
  return (
    <Card title="Picket itself" aside={firstFew(probers) && `${firstFew(probers)} probers`}>
      <Facts
        rows={[
          ["Bus", busBadge],
          [
            "Clusters",
            clusters.length > 0 && clusters.map((cluster) => <Connection key={cluster.name} {...cluster} />),
          ],
          ["Node agents", known > 0 ? `${agents.reporting} of ${known} reporting.` : "None is reporting."],
          ["Controller", describeController(controller, time)],
          ["Probers", probers.total === 0 && noProbers],
        ]}
      />
      {probers.total > 0 && (
        <Table rows={probers.items} columns={PROBER_COLUMNS} keyOf={({ cluster, name }) => `${cluster} ${name}`} />
      )}
    </Card>
  );
}
