import { setImmediate } from "node:timers/promises";
import type { CauseKind, TimeSpent, UptimeJson, UptimeListJson } from "@picket/api";
import type { TargetRow } from "@picket/bus/history";
import { budgetOf } from "@picket/history/budget";
import { DAY_MS, HOUR_MS, HOURS_KEPT_MS, Timeline } from "@picket/history/timeline";
import { HttpError } from "@picket/service";
import { secretUrl } from "@picket/service/passwords";
import { pageOf } from "../json-routes.ts";
import type { Sources } from "../platform.ts";
import type { TrackedTarget } from "../probes/target.ts";
import { type ClusterHistory, timeOf } from "./cluster.ts";
import { spanMsOf } from "./span.ts";
import { episodesOf } from "./target.ts";

/** Other requests are served after each this many targets. */
export const TARGETS_PER_TURN = 250;
const MAX_WITH_BARS = 200;
const CAUSES_SHOWN = 100;
const STEPS_MS = new Map([
  ["hour", HOUR_MS],
  ["day", DAY_MS],
]);

/** A target that is probed, that has history, or both. */
export interface UptimeSubject {
  readonly cluster: string | undefined;
  readonly history: ClusterHistory;
  readonly key: string;
  readonly live: TrackedTarget | undefined;
  readonly row: TargetRow | undefined;
  readonly about: Pick<TargetRow, "namespace" | "probe" | "target" | "location">;
}

type CauseDowntime = { kind: CauseKind | "brief"; name: string; downSeconds: number };

/** What the downtime in an incident is put down to. */
export type CauseOfIncident = (id: string, history: ClusterHistory) => { kind: string; name: string } | undefined;

const storedCause: CauseOfIncident = (id, history) => history.incidents.outlines.get(id)?.cause;

/** The body of `/api/v1/uptime`. */
export async function listUptime(
  sources: Sources,
  query: URLSearchParams,
  causeOf: CauseOfIncident = storedCause,
): Promise<UptimeListJson> {
  const { own } = sources.histories;
  const spanMs = spanMsOf(query, "30d");
  const stepMs = stepMsOf(query, spanMs);
  const byBudget = isSortedByBudget(query);
  const causes = new Map<string, CauseDowntime>();
  const rows: { subject: UptimeSubject; json: UptimeJson }[] = [];
  const presentMs = own.presentMs;
  for (const [index, subject] of subjectsOf(sources, query).entries()) {
    if (index % TARGETS_PER_TURN === TARGETS_PER_TURN - 1) await setImmediate();
    const reading = new UptimeReading(subject, spanMs, subject.history === own ? presentMs : subject.history.presentMs);
    const json = reading.describe();
    const isOfInterest = subject.live || query.has("id") || json.unmeasuredSeconds < spanMs / 1000;
    if (!isOfInterest || (byBudget && !json.budget)) continue;
    reading.addDowntimeTo(causes, causeOf);
    rows.push({ subject, json });
  }
  const rankOf = ({ budget, uptime }: UptimeJson): number => (byBudget ? (budget?.remaining ?? 1) : (uptime ?? 2));
  const collator = new Intl.Collator("en", { numeric: true });
  rows.sort(({ json: a }, { json: b }) => rankOf(a) - rankOf(b) || collator.compare(a.target, b.target));
  const page = pageOf(rows, query);
  if (stepMs && page.length > MAX_WITH_BARS)
    throw new HttpError(400, `with step, give a limit of at most ${MAX_WITH_BARS}`);
  const withBars = ({ subject, json }: (typeof rows)[number]): UptimeJson =>
    stepMs ? { ...json, bars: new UptimeReading(subject, spanMs, presentMs).bars(stepMs) } : json;
  return {
    time: timeOf(presentMs),
    from: timeOf(presentMs - spanMs),
    recording: own.describe(),
    total: rows.length,
    targets: page.map(withBars),
    causes: [...causes.values()].sort((a, b) => b.downSeconds - a.downSeconds).slice(0, CAUSES_SHOWN),
  };
}

/** Those that `id`, `name`, `search`, `namespace` and `cluster` ask for. Throws HttpError until all has been read. */
export function subjectsOf({ probes, histories }: Sources, query: URLSearchParams): UptimeSubject[] {
  histories.own.requireRead();
  const ids = new Set(query.getAll("id"));
  const namespace = query.get("namespace");
  const isInNamespace = (one: { namespace: string }): boolean => !namespace || one.namespace === namespace;
  const search = query.get("search")?.toLowerCase();
  const subjects = probes.select(query).flatMap(([cluster, part]) => {
    const history = histories.of(cluster);
    const isAsked = (key: string, id = key): boolean => ids.size === 0 || ids.has(key) || ids.has(id);
    const byKey = new Map<string, UptimeSubject>();
    for (const live of part.targets()) {
      if (isAsked(live.historyKey, live.id) && isInNamespace(live.check.owner))
        byKey.set(live.historyKey, subjectOf(live, history));
    }
    const stored =
      ids.size > 0 ? [...ids].map((key) => [key, history.targets.get(key)] as const) : history.targets.entries();
    for (const [key, row] of stored) {
      if (row && isInNamespace(row) && !byKey.has(key))
        byKey.set(key, { cluster, history, key, live: undefined, row, about: row });
    }
    return [...byKey.values()];
  });
  const inScope = subjects.filter(({ about }) => !search || titleOf(about).includes(search));
  return query.get("name") ? named(String(secretUrl(query.get("name") ?? "")), inScope) : inScope;
}

export function subjectOf(live: TrackedTarget, history: ClusterHistory): UptimeSubject {
  const { cluster, historyKey: key, check } = live;
  const { owner, task, location } = check;
  const about = { namespace: owner.namespace, probe: owner.name, target: task.target, location };
  return { cluster, history, key, live, row: history.targets.get(key), about };
}

function titleOf({ namespace, probe, target }: UptimeSubject["about"]): string {
  return `${namespace}/${probe} ${target}`.toLowerCase();
}

/** Whatever has exactly that name, or failing that, a name that contains it. */
function named(name: string, subjects: UptimeSubject[]): UptimeSubject[] {
  const exact = subjects.filter(({ about }) =>
    [about.probe, `${about.namespace}/${about.probe}`, about.target].includes(name),
  );
  return exact.length > 0 ? exact : subjects.filter(({ about }) => titleOf(about).includes(name.toLowerCase()));
}

/** One target's history over a span that ends at `toMs`. */
export class UptimeReading {
  readonly #subject: UptimeSubject;
  readonly #timeline: Timeline;
  readonly #fromMs: number;
  readonly #toMs: number;

  constructor(subject: UptimeSubject, spanMs: number, toMs: number) {
    this.#subject = subject;
    this.#timeline = subject.row ? subject.history.timelineOf(subject.row) : Timeline.startingAt(toMs);
    // Timelines count in tenths of a second, and the four states must add up.
    this.#toMs = 100 * Math.floor(toMs / 100);
    this.#fromMs = this.#toMs - spanMs;
  }

  describe(): UptimeJson {
    const { cluster, key, live, row, about } = this.#subject;
    const { namespace, probe, target, location } = about;
    const spent = this.#spent(this.#fromMs, this.#toMs);
    const inputs = {
      timeline: this.#timeline,
      objective: live?.check.objective ?? 0,
      failedIntervalMs: row?.failedIntervalMs ?? 0,
    };
    return {
      ...{ id: live?.id ?? key, historyId: key, cluster, namespace, probe, target, location },
      ...spent,
      uptime: shareOf(spent),
      firstSeen: timeOf(Math.max(this.#timeline.startMs, this.#keptSinceMs)),
      removedAt: !live && row?.removedMs ? timeOf(row.removedMs) : undefined,
      budget: inputs.objective > 0 ? budgetOf(inputs, this.#toMs) : undefined,
    };
  }

  share(): UptimeJson["uptime"] {
    return shareOf(this.#spent(this.#fromMs, this.#toMs));
  }

  bars(stepMs: number): NonNullable<UptimeJson["bars"]> {
    const bars: (TimeSpent & { start: string })[] = [];
    for (let startMs = Math.floor(this.#fromMs / stepMs) * stepMs; startMs < this.#toMs; startMs += stepMs) {
      const spent = this.#spent(Math.max(startMs, this.#fromMs), Math.min(startMs + stepMs, this.#toMs));
      bars.push({ start: timeOf(startMs), ...spent });
    }
    return bars;
  }

  addDowntimeTo(causes: Map<string, CauseDowntime>, causeOf: CauseOfIncident): void {
    const { history, row } = this.#subject;
    const add = (kind: CauseDowntime["kind"], name: string, seconds: number): void => {
      const downSeconds = Math.round(10 * ((causes.get(`${kind} ${name}`)?.downSeconds ?? 0) + seconds)) / 10;
      if (downSeconds > 0) causes.set(`${kind} ${name}`, { kind, name, downSeconds });
    };
    let restSeconds = this.#spent(this.#fromMs, this.#toMs).downSeconds;
    for (const { incident, startMs, endMs } of restSeconds > 0 ? episodesOf(history, row) : []) {
      const { kind = "unknown", name = "" } = causeOf(incident, history) ?? {};
      const { downSeconds } = this.#spent(Math.max(startMs, this.#fromMs), Math.min(endMs || this.#toMs, this.#toMs));
      add(kind as CauseKind, name, downSeconds);
      restSeconds -= downSeconds;
    }
    add("brief", "", Math.max(0, restSeconds));
  }

  get #keptSinceMs(): number {
    return this.#subject.history.targets.checkpoint?.keptSinceMs ?? 0;
  }

  #spent(fromMs: number, toMs: number): TimeSpent {
    const { up, down, maintenance } = this.#timeline.between(Math.max(fromMs, this.#keptSinceMs), toMs);
    const unmeasured = Math.max(0, Math.round(toMs - fromMs) - up - down - maintenance);
    return {
      upSeconds: up / 1000,
      downSeconds: down / 1000,
      maintenanceSeconds: maintenance / 1000,
      unmeasuredSeconds: unmeasured / 1000,
    };
  }
}

function shareOf({ upSeconds, downSeconds }: TimeSpent): UptimeJson["uptime"] {
  const judgedSeconds = upSeconds + downSeconds;
  return judgedSeconds > 0 ? upSeconds / judgedSeconds : null;
}

function stepMsOf(query: URLSearchParams, spanMs: number): number | undefined {
  const step = query.get("step");
  const stepMs = STEPS_MS.get(step ?? "");
  if (step && !stepMs) throw new HttpError(400, "step must be hour or day");
  if (stepMs === HOUR_MS && spanMs > HOURS_KEPT_MS) throw new HttpError(400, "step=hour takes a since of at most 7d");
  return stepMs;
}

function isSortedByBudget(query: URLSearchParams): boolean {
  const sortBy = query.get("sortBy") || "uptime";
  if (sortBy !== "uptime" && sortBy !== "budget") throw new HttpError(400, "sortBy must be uptime or budget");
  return sortBy === "budget";
}
