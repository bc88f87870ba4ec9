import type {
  CertificateJson,
  OverviewJson,
  ShortList,
  TargetBrief,
  TargetDetailJson,
  TargetJson,
  UptimeJson,
} from "@picket/api";
import { tenantDetail } from "./details.ts";
import { tenantEvidence } from "./evidence.ts";
import { isOwn, type Tenant } from "./tenant.ts";

type TargetSummary = Pick<OverviewJson, "counts" | "troubles" | "recentlyFailed" | "certificates">;

export function tenantBrief(tenant: Tenant, brief: TargetBrief): TargetBrief {
  const { id, kind, namespace, probe, target, state, reason, quorum, recoveredAt, location, since } = brief;
  const detail = tenantDetail(tenant, brief);
  // A window in Picket's own namespace covers every other.
  const maintenance = brief.maintenance && {
    window: isOwn(tenant, brief.maintenance.window.split("/")[0]) ? brief.maintenance.window : "of the platform",
    until: brief.maintenance.until,
  };
  return {
    id,
    kind,
    namespace,
    probe,
    target,
    state,
    reason,
    detail,
    quorum,
    recoveredAt,
    maintenance,
    location,
    since,
  };
}

/**
 * It has no start of the response, since the probers reach servers that the tenant may not. Nor does it name the prober,
 * which is a pod of another namespace.
 */
export function tenantTarget(tenant: Tenant, target: TargetJson): TargetJson {
  const { module, location, labels, intervalSeconds } = target;
  const about = { ...tenantBrief(tenant, target), module, location, labels, intervalSeconds };
  if (!target.result) return about;
  const { success, at, ageSeconds, since, durationSeconds, lateSeconds, metrics } = target.result;
  return { ...about, result: { success, at, ageSeconds, since, durationSeconds, lateSeconds, prober: "", metrics } };
}

export function tenantTargetDetail(
  tenant: Tenant,
  target: TargetDetailJson,
  past: Pick<TargetDetailJson, "cause" | "incidents">,
): TargetDetailJson {
  const { time, runs, totalChanges, historyId, phases, certificate } = target;
  return {
    time,
    ...tenantTarget(tenant, target),
    runs,
    historyId,
    changes: target.changes.map((one) => {
      return { at: one.at, state: one.state, reason: one.reason, detail: tenantDetail(tenant, one) };
    }),
    totalChanges,
    cause: past.cause,
    incidents: past.incidents,
    phases,
    certificate: certificate && tenantCertificate(certificate),
    locations: target.locations.map((one) => tenantBrief(tenant, one)),
    notes: target.notes.map((note) => ({ reason: note.reason, detail: tenantDetail(tenant, note) })),
    ...tenantEvidence(tenant, target),
  };
}

export function tenantSummary(tenant: Tenant, summary: TargetSummary): TargetSummary {
  const briefs = ({ total, items }: ShortList<TargetBrief>): ShortList<TargetBrief> => {
    return { total, items: items.map((one) => tenantBrief(tenant, one)) };
  };
  const { counts, troubles, recentlyFailed, certificates } = summary;
  return {
    counts,
    troubles: troubles.map((group) => ({ state: group.state, reason: group.reason, ...briefs(group) })),
    recentlyFailed: briefs(recentlyFailed),
    certificates: {
      total: certificates.total,
      items: certificates.items.map((one) => ({ ...tenantBrief(tenant, one), ...tenantCertificate(one) })),
    },
  };
}

export function tenantUptime(row: UptimeJson): UptimeJson {
  const { id, historyId, namespace, probe, target, location, uptime, firstSeen, removedAt, budget, bars } = row;
  const { upSeconds, downSeconds, maintenanceSeconds, unmeasuredSeconds } = row;
  const spent = { upSeconds, downSeconds, maintenanceSeconds, unmeasuredSeconds };
  return { id, historyId, namespace, probe, target, location, ...spent, uptime, firstSeen, removedAt, budget, bars };
}

function tenantCertificate({ expiresAt, subject, issuer, names, sha256, protocol }: CertificateJson): CertificateJson {
  return { expiresAt, subject, issuer, names, sha256, protocol };
}
