import { setImmediate } from "node:timers/promises";
import type { CauseJson, IncidentDetailJson, IncidentJson, IncidentTargetJson } from "@picket/api";
import type { IncidentOutline, TargetRow } from "@picket/bus/history";
import type { picket } from "@picket/proto/history";
import { type ClusterHistory, timeOf } from "../history/cluster.ts";
import { describeCause, detailIncident, endOf, passingSinceOf } from "../history/incidents.ts";
import { logOf } from "../history/target.ts";
import { TARGETS_PER_TURN } from "../history/uptime.ts";
import type { Sources } from "../platform.ts";
import { tenantCause } from "./causes.ts";
import { tenantDetail } from "./details.ts";
import { tenantFacts } from "./evidence.ts";
import { isOwn, type Tenant } from "./tenant.ts";

const TARGETS_LISTED = 100;
/** A stored route stays within one namespace, as in "Ingress shop/web → Service shop/web → 2 pods". */
const NAMESPACE_IN_ROUTE = /[^ /]+(?=\/)/;

export type StoredTarget = readonly [historyKey: string, row: TargetRow];

/** An incident as if the tenant's targets were its only ones. Its times, counts and names come from their own rows. */
export interface TenantIncident {
  readonly outline: IncidentOutline;
  readonly namespaces: Set<string>;
  startMs: number;
  /** It is 0 while one of them has not recovered. */
  endMs: number;
  targetCount: number;
  /** Some of them. The one that failed first is first. */
  readonly targets: IncidentTargetJson[];
}

/** The stored targets that have been in an incident. */
export function* targetsWithIncidents(history: ClusterHistory): Generator<StoredTarget> {
  for (const stored of history.targets.entries()) if (stored[1].episode) yield stored;
}

/** By their ids. Other requests are served meanwhile. */
export async function findIncidents(
  tenant: Tenant,
  history: ClusterHistory,
  stored: Iterable<StoredTarget> = targetsWithIncidents(history),
): Promise<Map<string, TenantIncident>> {
  const incidents = new Map<string, TenantIncident>();
  const own = [...stored].filter(([, row]) => isOwn(tenant, row.namespace));
  for (const [index, [historyId, row]] of own.entries()) {
    if (index % TARGETS_PER_TURN === TARGETS_PER_TURN - 1) await setImmediate();
    const { changes, episodes } = logOf(history, row);
    for (const episode of onePerIncident(row.episode ? [...episodes, row.episode] : [])) {
      const outline = history.incidents.outlines.get(episode.incident);
      if (!outline) continue;
      const { startMs } = episode;
      // A target's row is written after its incident's, so it may be a step behind.
      const endMs = episode.endMs || outline.endMs;
      const incident = incidents.get(outline.id) ?? emptyIncident(outline, startMs, endMs);
      incidents.set(outline.id, incident);
      addTarget(incident, row, startMs, endMs, () => {
        const { namespace, probe, target, location } = row;
        const { reason, detail } = lastFailureOf(changes, endMs);
        const failure = { reason, detail: tenantDetail(tenant, { reason, detail }) };
        const passingSince = endMs ? undefined : passingSinceOf(row);
        const period = { start: timeOf(startMs), end: endOf(endMs), passingSince };
        return { historyId, namespace, probe, target, location, ...period, ...failure };
      });
    }
  }
  return incidents;
}

export function causeOfIncident(tenant: Tenant, { outline, targets }: TenantIncident, { causes }: Sources): CauseJson {
  const addresses = targets.map(({ target }) => target);
  return tenantCause(tenant, describeCause(outline.cause), addresses, causes);
}

export function tenantIncident(tenant: Tenant, incident: TenantIncident, sources: Sources): IncidentJson {
  const { outline, startMs, endMs, targetCount, namespaces, targets } = incident;
  return {
    id: outline.id,
    start: timeOf(startMs),
    end: endOf(endMs),
    cause: causeOfIncident(tenant, incident, sources),
    targetCount,
    namespaces: [...namespaces],
    firstTarget: targets[0]?.target ?? "",
  };
}

export async function tenantIncidentDetail(
  tenant: Tenant,
  incident: TenantIncident,
  sources: Sources,
): Promise<IncidentDetailJson> {
  const about = tenantIncident(tenant, incident, sources);
  const whole = await detailIncident(sources.histories, new URLSearchParams({ id: about.id }));
  const maySee = (namespace: string | undefined): boolean => tenant.mayListPods && isOwn(tenant, namespace);
  const findings = tenantFacts(whole.findings.filter(({ namespace }) => maySee(namespace)));
  // With only a route, the page would say that nothing was found, though a finding about a node may have been left out.
  const routes = findings.length > 0 ? whole.routes.filter((route) => maySee(NAMESPACE_IN_ROUTE.exec(route)?.[0])) : [];
  const timeline: IncidentDetailJson["timeline"][number][] = [
    { at: about.start, kind: "started", text: `${about.firstTarget} began to fail` },
  ];
  for (const { at, text } of findings) if (at) timeline.push({ at, kind: "finding", text });
  if (about.end) timeline.push({ at: about.end, kind: "ended", text: "no target fails any more" });
  return {
    time: whole.time,
    ...about,
    targets: { total: incident.targetCount, items: incident.targets },
    findings,
    routes,
    timeline: timeline.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)),
  };
}

function emptyIncident(outline: IncidentOutline, startMs: number, endMs: number): TenantIncident {
  return { outline, namespaces: new Set(), startMs, endMs, targetCount: 0, targets: [] };
}

function addTarget(
  incident: TenantIncident,
  { namespace }: TargetRow,
  startMs: number,
  endMs: number,
  describe: () => IncidentTargetJson,
): void {
  const { targets } = incident;
  if (startMs < incident.startMs) targets.unshift(describe());
  else if (targets.length < TARGETS_LISTED) targets.push(describe());
  targets.splice(TARGETS_LISTED);
  incident.namespaces.add(namespace);
  incident.targetCount++;
  incident.startMs = Math.min(incident.startMs, startMs);
  incident.endMs = endMs && incident.endMs && Math.max(incident.endMs, endMs);
}

type Episode = Pick<picket.v1.Episode, "incident" | "startMs" | "endMs">;

/** A target may come back to an incident after it has been in another. */
function onePerIncident(oldestFirst: readonly Episode[]): Iterable<Episode> {
  const merged = new Map<string, Episode>();
  for (const { incident, startMs, endMs } of oldestFirst) {
    merged.set(incident, { incident, startMs: merged.get(incident)?.startMs ?? startMs, endMs });
  }
  return merged.values();
}

/** It is empty once later changes have taken its place in the log. */
function lastFailureOf(changes: readonly picket.v1.Change[], endMs: number): { reason: string; detail: string } {
  const isFailure = ({ state, atMs }: picket.v1.Change): boolean =>
    (state === "failing" || state === "error") && (endMs === 0 || atMs <= endMs);
  return changes.findLast(isFailure) ?? { reason: "", detail: "" };
}
