import { formatAge } from "@picket/api";
import type { picket } from "@picket/proto/history";
import { type DeclaredReceiver, selects } from "../declared/objects.ts";
import type { RecordedTarget } from "../history/recorded-target.ts";
import type { Incident } from "../incidents/incident.ts";
import type { Incidents } from "../incidents/incidents.ts";
import { type Alert, type AlertEnding, type AlertText, type Notice, sayOfTargets } from "./alert.ts";

const KEY_PREFIX = "incident-";
const FACTS_TOLD = 5;
/** A node that was called sick this lately still is. */
const STILL_SICK_MS = 12_000;

export function alertsOfIncidents(incidents: Incidents): Alert[] {
  return [...incidents.all.values()]
    .filter(({ isOpen }) => isOpen)
    .map((incident) => {
      const { id, cause, targetCount, isAnnounced } = incident.row;
      // A target that others still reach is not down, and one that was never reached for says nothing.
      const isOutage = targetCount > 0 && cause.kind !== "probe" && !cause.key.startsWith("partial/");
      return {
        key: KEY_PREFIX + id,
        name: targetCount > 0 ? "PicketIncident" : "PicketNodeSick",
        severity: isOutage ? "critical" : "warning",
        targets: incident.activeMembers(),
        isHeld: !isAnnounced,
        describe: (heard, receiver) => describeIncident(incident, heard, receiver),
      };
    });
}

/** It is undefined if the notice is not that of an incident which is still known. */
export function endingOfIncident(
  incidents: Incidents,
  firing: Notice,
  receiver: DeclaredReceiver,
  nowMs: number,
): AlertEnding | undefined {
  const incident = incidents.all.get(firing.key.slice(KEY_PREFIX.length));
  if (!incident || !firing.key.startsWith(KEY_PREFIX)) return undefined;
  const { id, cause, targetCount } = incident.row;
  const isOwn = ({ row }: RecordedTarget): boolean => receiver.isGlobal || row.namespace === receiver.namespace;
  const members = [...incident.members].filter((target) => isOwn(target) && target.row.episode?.incident === id);
  const recoveredMs = members.reduce((latest, { row }) => Math.max(latest, row.episode?.endMs ?? 0), 0);
  const endMs = recoveredMs || incident.row.endMs || nowMs;
  const isAbandoned = members.length > 0 && members.every(({ row }) => row.removedMs > 0);
  const isStillSick = cause.kind === "node" && nowMs - incident.sickAtMs < STILL_SICK_MS;
  const length = formatAge(endMs - firing.startMs);
  if (targetCount === 0) return { summary: `the node ${cause.name} is well again after ${length}`, endMs };
  // More targets may have joined since the Receiver was told, and its selector may have left some out.
  const told = members.filter((target) =>
    selects(receiver.spec.selector, target, { alertname: firing.name, severity: firing.severity }),
  );
  const recovery = cause.kind === "probe" ? "probed again" : "passing again";
  const news = isAbandoned ? "no longer probed" : recovery;
  const subject = told.length > 0 ? sayOfTargets(told, "is", "are") : "the targets are";
  const details = isStillSick ? [`The node ${cause.name} is still sick.`] : [];
  return { summary: `${subject} ${news} after ${length} (${causeFor(receiver, cause).text})`, details, endMs };
}

function describeIncident({ row }: Incident, heard: readonly RecordedTarget[], receiver: DeclaredReceiver): AlertText {
  const cause = causeFor(receiver, row.cause);
  const labels = { cause: cause.kind, ...(cause.name && { cause_name: cause.name }) };
  // The facts are about all of the incident's targets, and quote nodes' logs.
  const details = receiver.isGlobal ? row.facts.slice(0, FACTS_TOLD).map(({ text }) => text) : [];
  if (heard.length === 0) {
    return {
      summary: cause.text,
      details,
      labels,
      page: `#/node?name=${encodeURIComponent(cause.name)}`,
      startMs: row.startMs,
    };
  }
  const startMs = heard.reduce(
    (first, target) => Math.min(first, target.row.episode?.startMs ?? first),
    Number.POSITIVE_INFINITY,
  );
  const summary = `${sayOfTargets(heard, "fails", "fail")}: ${cause.text}`;
  return { summary, details, labels, page: `#/incident?id=${row.id}`, startMs };
}

/** A Probe may point at another team's Service, and must not learn even that the trouble lies in its workloads. */
function causeFor(receiver: DeclaredReceiver, cause: picket.v1.Cause): Pick<picket.v1.Cause, "kind" | "name" | "text"> {
  if (receiver.isGlobal || cause.namespace === "" || cause.namespace === receiver.namespace) return cause;
  return { kind: "unknown", name: "", text: "the cause is unknown" };
}
