import type {
  CauseJson,
  CauseKind,
  EvidenceFact,
  IncidentDetailJson,
  IncidentJson,
  IncidentListJson,
} from "@picket/api";
import { fetchIncident, type IncidentOutline, type IncidentRow, outlineOf, type TargetRow } from "@picket/bus/history";
import type { picket } from "@picket/proto/history";
import { HttpError } from "@picket/service";
import { describeError } from "@picket/service/errors";
import type { PerCluster } from "../clusters/per-cluster.ts";
import { pageOf, required, searchOf } from "../json-routes.ts";
import { type ClusterHistory, timeOf } from "./cluster.ts";
import { drainStepsOf, type IncidentDrainStep } from "./drain-steps.ts";
import { spanMsOf } from "./span.ts";
import { episodesOf } from "./target.ts";

type TimelineStep = IncidentDetailJson["timeline"][number];
type IncidentPeriod = Pick<IncidentOutline, "startMs" | "endMs">;

export const endOf = (endMs: number): string | null => (endMs ? timeOf(endMs) : null);

export function describeCause({ kind, name, text }: Pick<picket.v1.Cause, "kind" | "name" | "text">): CauseJson {
  return { kind: kind as CauseKind, name, text };
}

export function describeIncident(outline: IncidentOutline, cluster: string | undefined): IncidentJson {
  const { id, cause, startMs, endMs, targetCount, namespaces, firstTarget } = outline;
  return {
    id,
    cluster,
    start: timeOf(startMs),
    end: endOf(endMs),
    cause: describeCause(cause),
    targetCount,
    namespaces,
    firstTarget,
  };
}

/** The test of `?state=` and `?since=`, given an incident's end. */
export function endFilterOf(query: URLSearchParams, nowMs: number): (endMs: number) => boolean {
  const fromMs = nowMs - spanMsOf(query, "366d");
  const state = query.get("state");
  if (state && state !== "open" && state !== "ended") throw new HttpError(400, "state must be open or ended");
  return (endMs) => (endMs === 0 ? state !== "ended" : state !== "open" && endMs >= fromMs);
}

export function openThenLatest(a: IncidentPeriod, b: IncidentPeriod): number {
  return Number(a.endMs > 0) - Number(b.endMs > 0) || b.startMs - a.startMs;
}

export function noSuchIncident(): HttpError {
  return new HttpError(404, "there is no such incident; it may be older than the history that is kept");
}

/** The body of `/api/v1/incidents`. */
export function listIncidents(histories: PerCluster<ClusterHistory>, query: URLSearchParams): IncidentListJson {
  const { own } = histories;
  own.requireRead();
  const nowMs = own.clock.nowMs();
  const namespace = query.get("namespace");
  const isInTime = endFilterOf(query, nowMs);
  const isFound = searchOf(query);
  const rows = histories.select(query).flatMap(([cluster, history]) => {
    const ofFoundTargets = query.get("search") ? incidentsOfTargets(history, isFound) : undefined;
    const isWanted = ({ id, endMs, namespaces, cause }: IncidentOutline): boolean =>
      isInTime(endMs) &&
      (!namespace || namespaces.includes(namespace)) &&
      (isFound(`${id} ${cause.kind} ${cause.text}`) || ofFoundTargets?.has(id) === true);
    return [...history.incidents.outlines.values()].filter(isWanted).map((outline) => ({ cluster, outline }));
  });
  rows.sort((a, b) => openThenLatest(a.outline, b.outline));
  const incidents = pageOf(rows, query).map(({ cluster, outline }) => describeIncident(outline, cluster));
  return { time: timeOf(nowMs), recording: own.describe(), total: rows.length, incidents };
}

/** The body of `/api/v1/incident`. */
export async function detailIncident(
  histories: PerCluster<ClusterHistory>,
  query: URLSearchParams,
): Promise<IncidentDetailJson> {
  histories.own.requireRead();
  const id = required(query, "id");
  const [cluster, history] = histories.select(query).find(([, part]) => part.incidents.outlines.has(id)) ?? [];
  const row =
    history &&
    (await fetchIncident(history.bus, id).catch((error: unknown) => {
      throw new HttpError(503, `the incident cannot be read from NATS: ${describeError(error)}`);
    }));
  const outline = row && outlineOf(row);
  if (!history || !row || !outline) throw noSuchIncident();
  const findings = row.facts.map(({ kind, pod, node, atMs, text }): EvidenceFact => {
    const [name, namespace] = pod.split("/").reverse();
    return {
      kind: kind as EvidenceFact["kind"],
      namespace,
      pod: name || undefined,
      node: node || undefined,
      at: endOf(atMs) ?? undefined,
      text,
    };
  });
  const items = row.targets.map(
    ({ key, namespace, probe, target, location, startMs, endMs, reason, detail, excerpt }) => {
      const failure = { start: timeOf(startMs), end: endOf(endMs), reason, detail, excerpt: excerpt || undefined };
      const passingSince = endMs ? undefined : passingSinceOf(history.targets.get(key));
      return { historyId: key, namespace, probe, target, location, ...failure, passingSince };
    },
  );
  return {
    time: timeOf(histories.own.clock.nowMs()),
    ...describeIncident(outline, cluster),
    targets: { total: row.targetCount, items },
    findings,
    routes: row.routes,
    timeline: timelineOf(row, outline, await drainStepsOf(row, history)),
  };
}

export function passingSinceOf(row: TargetRow | undefined): string | undefined {
  return row?.outcome?.state === "passing" ? timeOf(row.sinceMs) : undefined;
}

function timelineOf(
  { facts, steps, startMs }: IncidentRow,
  { firstTarget }: IncidentOutline,
  ofDrains: readonly IncidentDrainStep[],
): TimelineStep[] {
  const entries = [
    ...facts.filter(({ atMs }) => atMs > 0).map(({ atMs, text }) => ({ atMs, kind: "finding", text })),
    { atMs: startMs, kind: "started", text: `${firstTarget} began to fail` },
    ...steps,
    ...ofDrains,
  ];
  return entries
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ atMs, kind, text }) => ({ at: timeOf(atMs), kind: kind as TimelineStep["kind"], text }));
}

function incidentsOfTargets(history: ClusterHistory, isFound: (name: string) => boolean): Set<string> {
  const ids = new Set<string>();
  for (const [, row] of history.targets.entries()) {
    if (!row.episode || !isFound(`${row.namespace}/${row.probe} ${row.target}`)) continue;
    for (const { incident } of episodesOf(history, row)) ids.add(incident);
  }
  return ids;
}
