import { IGNORED_FIELD } from "@picket/bus/faults";
import { splitLocation } from "@picket/bus/federation";
import { formatHeader } from "@picket/exposition";
import { explainByIgnoredField } from "../faults/ignored-fields.ts";
import type { ReportedFaults } from "../faults/reported.ts";
import type { Platform } from "../platform.ts";
import { type Explain, judge } from "./list.ts";
import type { Standing, Target } from "./target.ts";

const MISCONFIGURED = "picket_probe_misconfigured";

/** What the services of a cluster report. Any name but an edge's means this cluster. */
type ReportedBy = (cluster: string | undefined) => ReportedFaults;

export function explainer(platform: Platform, reportedBy: ReportedBy): Explain {
  return (target, standing) => {
    const { state } = standing;
    if (state === "failing") {
      return explainByIgnoredField(target, standing, reportedBy(target.cluster).ofProbe(target.check.owner));
    }
    const cause = (state === "stale" || state === "pending") && whyUnheard(platform, reportedBy, target);
    return cause ? { ...standing, ...cause } : standing;
  };
}

/** Why a target has no fresh result, if the probers are not to blame. */
function whyUnheard(
  { bus, edges }: Platform,
  reportedBy: ReportedBy,
  { check, cluster = "" }: Target,
): Pick<Standing, "reason" | "detail"> | undefined {
  if (!bus.connected) return { reason: "disconnected", detail: "metrics-api is cut off from NATS" };
  const edge = edges.all.get(cluster) ?? edges.all.get(splitLocation(check.location).cluster);
  if (edge && !edge.bus.connected) return { reason: "disconnected", detail: `the hub cannot reach "${edge.name}"` };
  const outage = reportedBy(edge?.name).busOutage;
  if (outage) return { reason: "bus", detail: `the bus is at fault: ${outage.detail}` };
  if (!edge || edge.name === cluster || edge.acceptsHubChecks !== false) return undefined;
  return { reason: "not_accepted", detail: `"${edge.name}" runs the hub's checks only with --accept-hub-checks` };
}

/** Such a target keeps the series that the exporter would give it, so the outage alert needs this to pass it over. */
export function exposeMisconfigured(targets: readonly Target[], nowMs: number, explain: Explain): string[] {
  const lines = targets
    .filter((target) => judge(target, nowMs, explain).standing.reason === IGNORED_FIELD)
    .map(({ labelText }) => `${MISCONFIGURED}{${labelText}} 1\n`);
  if (lines.length === 0) return [];
  const header = formatHeader(MISCONFIGURED, "Is 1 while an ignored field explains a target's failure.", "gauge");
  return [header, ...new Set(lines)];
}
