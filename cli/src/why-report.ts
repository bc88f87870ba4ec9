import {
  ageOf,
  describeCalm,
  describeLastFailure,
  describePodCounts,
  describePodState,
  describeReason,
  describeRoute,
  formatBytes,
  formatCertificateName,
  formatCpu,
  formatExpiry,
  formatMilliseconds,
  formatQuorum,
  formatShare,
  type HealthCheckDetailJson,
  type PodsBehindJson,
  type TargetDetailJson,
  titleOf,
  type WhyJson,
} from "@picket/api";
import type { Paint } from "./colours.ts";
import { formatIncidentRows } from "./commands/incidents.ts";
import { formatTable, lines, paragraphs } from "./table.ts";

const CHANGES_SHOWN = 10;
const INCIDENTS_SHOWN = 3;
const POD_COLUMNS = ["POD", "KUBELET", "NODE", "RESTARTS", "OOM", "CPU", "THROTTLED(peak)", "MEMORY", "OF LIMIT(peak)"];

/** What `picket why` prints. */
export function formatWhy({ targets, healthChecks }: WhyJson, paint: Paint): string {
  const reports = [
    ...targets.items.map((one) => (one.kind ? formatFault(one, paint) : formatTarget(one, paint))),
    ...healthChecks.items.map((one) => formatHealthCheck(one, paint)),
  ];
  const more = targets.total + healthChecks.total - reports.length;
  return paragraphs(reports.join("\n---\n\n"), lines(more > 0 && `${more} more match; give a whole target, or -n.`));
}

function formatFault(row: TargetDetailJson, paint: Paint): string {
  const title = [titleOf(row), row.cluster].filter(Boolean).join(" in ");
  const effect =
    row.kind === "File" && "A Probe in the part that cannot be read is missing, or runs as it was last read.";
  return paragraphs(`${paint(row.state)}  ${lines(title, describeReason(row), effect)}`, formatNotes(row));
}

function formatNotes({ notes }: TargetDetailJson): string {
  return lines(notes.length > 0 && "Notes on its Probe:", ...notes.map((note) => `  * ${describeReason(note)}`));
}

function formatTarget(target: TargetDetailJson, paint: Paint): string {
  const { time, state, result, runs, phases, certificate, quorum, locations, changes } = target;
  const { cause, maintenance, incidents, totalChanges } = target;
  const probe = [target.cluster, target.namespace, target.probe].filter(Boolean).join("/");
  const title = result ? `${target.target}  (for ${ageOf(result.since, time)})` : target.target;
  const failures = runs.filter(({ success }) => !success).length;
  const expiry = certificate && formatExpiry(certificate.expiresAt, time);
  const facts = [
    ["Cause", cause?.text],
    ["Answer", result?.excerpt],
    ["Maintenance", maintenance && `${maintenance.window}, for another ${ageOf(time, maintenance.until)}`],
    ["Probe", `${probe}, module ${target.module}, every ${target.intervalSeconds}s`],
    ["Runs", runs.length > 0 && `${failures} of the last ${runs.length} failed`],
    ["Last run", result && `${formatMilliseconds(result.durationSeconds * 1000)}, ${ageOf(result.at, time)} ago`],
    ["Phases", phases.map(({ phase, seconds }) => `${phase} ${formatMilliseconds(seconds * 1000)}`).join(", ")],
    ["Certificate", [formatCertificateName(certificate?.subject), expiry].filter(Boolean).join(", ")],
    ["Locations", quorum && formatQuorum(quorum)],
  ].filter((row): row is string[] => Boolean(row[1]));
  const table = (heading: string[], rows: string[][]): string =>
    rows.length > 0 ? formatTable([heading, ...rows], { column: 1, paint }) : "";
  const locationRows = locations.map((one) => [one.location ?? "", one.state, describeReason(one)]);
  const changeRows = changes
    .slice(-CHANGES_SHOWN)
    .reverse()
    .map((one) => [ageOf(one.at, time), one.state, describeReason(one)]);
  return paragraphs(
    `${paint(state)}  ${lines(title, describeReason(target))}`,
    formatNotes(target),
    formatTable(facts),
    table(["LOCATION", "STATE", "WHY"], locationRows),
    table(["AGO", "BECAME", "WHY"], changeRows) +
      lines(totalChanges > changeRows.length && `and ${totalChanges - changeRows.length} earlier`),
    incidents.total > 0 ? formatIncidentRows(incidents.items.slice(0, INCIDENTS_SHOWN), time) : "",
    formatBehind(target),
  );
}

function formatHealthCheck(healthCheck: HealthCheckDetailJson, paint: Paint): string {
  const { time, namespace, name, state, detail, lastFailure } = healthCheck;
  const failure = lastFailure && `${describeLastFailure(healthCheck, time)}: ${lastFailure.message}`;
  return paragraphs(
    `${paint(state)}  ${lines(`HealthCheck ${namespace}/${name}`, detail)}`,
    formatTable([["Pods", describePodCounts(healthCheck)], ...(failure ? [["Last failure", failure]] : [])]),
    formatBehind(healthCheck),
  );
}

function formatBehind(subject: PodsBehindJson & { time: string }): string {
  if (!subject.behind) return lines(`No pods are shown, because ${subject.noPodsBecause}.`);
  const { behind, time } = subject;
  const findings = behind.findings.map(({ text, at }) => `  * ${text}${at ? ` (${ageOf(at, time)} ago)` : ""}`);
  const more = behind.totalFindings - findings.length;
  if (more > 0) findings.push(`  * and ${more} more of these kinds`);
  const rows = behind.pods.map((pod) => [
    pod.name,
    describePodState(pod),
    pod.node || "-",
    `${pod.restarts ?? "-"}`,
    `${pod.oomKills ?? "-"}`,
    formatCpu(pod.cpuCores),
    formatShare(pod.peak.throttling),
    formatBytes(pod.workingSetBytes),
    formatShare(pod.peak.memoryShare),
  ]);
  return paragraphs(
    lines(describeRoute(behind), ...findings, findings.length === 0 && describeCalm(behind, time)),
    rows.length > 0 ? formatTable([POD_COLUMNS, ...rows]) : "",
  );
}
