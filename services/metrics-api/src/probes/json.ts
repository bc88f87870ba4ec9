import type { ProberJson, Quorum, TargetBrief, TargetJson } from "@picket/api";
import type { ProberStatus } from "@picket/bus/probers";
import type { TargetStatus } from "./target.ts";

export function describeTarget(status: TargetStatus, quorums: ReadonlyMap<string, Quorum>, nowMs: number): TargetJson {
  const { state, reason, detail, freshResult: result, sinceMs, recoveredAtMs, maintenance } = status;
  const { id, cluster, check, group, fault } = status.target;
  const { owner, task, location, labels } = check;
  return {
    id,
    cluster,
    kind: fault?.kind,
    namespace: owner.namespace,
    probe: owner.name,
    target: task.target,
    module: task.module,
    location,
    labels: { ...labels },
    intervalSeconds: check.intervalMs / 1000,
    state,
    reason,
    detail,
    recoveredAt: recoveredAtMs === undefined ? undefined : new Date(recoveredAtMs).toISOString(),
    maintenance: maintenance && { window: maintenance.window, until: new Date(maintenance.untilMs).toISOString() },
    quorum: quorums.get(group ?? ""),
    result: result && {
      success: result.verdict === "success",
      at: new Date(result.atMs).toISOString(),
      ageSeconds: Math.max(0, Math.round(nowMs - result.atMs)) / 1000,
      since: new Date(sinceMs ?? result.sinceMs).toISOString(),
      durationSeconds: result.durationMs / 1000,
      lateSeconds: Math.round(result.lateMs) / 1000,
      prober: result.prober,
      excerpt: result.excerpt,
      metrics: Object.fromEntries(result.layout.series.map(({ id }, at) => [id, result.values[at] as number])),
    },
  };
}

export function briefOf(status: TargetStatus, quorums: ReadonlyMap<string, Quorum>, nowMs: number): TargetBrief {
  const whole = describeTarget(status, quorums, nowMs);
  const { id, cluster, kind, namespace, probe, target, state, reason, detail, quorum } = whole;
  const location = quorum && whole.labels.location;
  const past = { since: whole.result?.since, recoveredAt: whole.recoveredAt, maintenance: whole.maintenance };
  return { id, cluster, kind, namespace, probe, target, state, reason, detail, quorum, location, ...past };
}

export function describeProber(cluster: string | undefined, status: ProberStatus): ProberJson {
  const { prober: name, location, modules, scheduling, inFlight, capacity, utilization } = status;
  const maxLateSeconds = Math.round(status.maxLateMs) / 1000;
  return { cluster, name, location, modules, scheduling, inFlight, capacity, utilization, maxLateSeconds };
}
