import type { ProberStatus } from "@picket/bus/probers";
import { HttpError } from "@picket/service";
import { STATES, type Standing, type State, standingOf, type Target } from "./target.ts";

export interface TargetJson {
  readonly id: string;
  readonly namespace: string;
  readonly probe: string;
  readonly target: string;
  readonly module: string;
  readonly location: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly intervalSeconds: number;
  readonly state: State;
  /** Empty while passing. */
  readonly reason: string;
  readonly detail: string;
  /** Present while passing or failing. */
  readonly result?: {
    readonly success: boolean;
    readonly at: string;
    readonly ageSeconds: number;
    readonly since: string;
    readonly durationSeconds: number;
    readonly lateSeconds: number;
    readonly prober: string;
    /** By series, before the target's labels and relabeling. */
    readonly metrics: Readonly<Record<string, number>>;
  };
}

export interface TargetListJson {
  /** Of the targets that match `namespace` and `search`, whatever their state. */
  readonly counts: Readonly<Record<State, number>>;
  /** How many match every filter, before paging. */
  readonly total: number;
  readonly targets: readonly TargetJson[];
}

/** `/api/v1/targets`: the worst first, then by Probe and target. */
export function listTargets(targets: Iterable<Target>, query: URLSearchParams, nowMs: number): TargetListJson {
  const [namespace, wanted, search] = [query.get("namespace"), query.get("state"), query.get("search")?.toLowerCase()];
  if (wanted && !STATES.includes(wanted as State))
    throw new HttpError(400, `state must be one of ${STATES.join(", ")}`);
  const offset = wholeNumber(query, "offset") ?? 0;
  const limit = wholeNumber(query, "limit") ?? Number.POSITIVE_INFINITY;

  const counts = Object.fromEntries(STATES.map((state) => [state, 0])) as Record<State, number>;
  const rows: { target: Target; standing: Standing; order: string }[] = [];
  for (const target of targets) {
    const { owner, task } = target.check;
    const text = `${owner.namespace}/${owner.name} ${task.target}`;
    if ((namespace && owner.namespace !== namespace) || (search && !text.toLowerCase().includes(search))) continue;
    const standing = standingOf(target, nowMs);
    counts[standing.state]++;
    if (!wanted || standing.state === wanted)
      rows.push({ target, standing, order: `${STATES.indexOf(standing.state)}${text} ${target.id}` });
  }
  rows.sort((a, b) => (a.order < b.order ? -1 : 1));
  const page = rows.slice(offset, offset + limit);
  return { counts, total: rows.length, targets: page.map(({ target, standing }) => describe(target, standing, nowMs)) };
}

function wholeNumber(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name);
  if (text === null) return undefined;
  if (!/^\d+$/.test(text)) throw new HttpError(400, `${name} must be a whole number`);
  return Number(text);
}

function describe({ id, check }: Target, { state, reason, detail, reading }: Standing, nowMs: number): TargetJson {
  const { owner, task, location, labels } = check;
  return {
    id,
    namespace: owner.namespace,
    probe: owner.name,
    target: task.target,
    module: task.module,
    location,
    labels,
    intervalSeconds: check.intervalMs / 1000,
    state,
    reason,
    detail,
    result: reading && {
      success: reading.verdict === "success",
      at: new Date(reading.atMs).toISOString(),
      ageSeconds: Math.max(0, Math.round(nowMs - reading.atMs)) / 1000,
      since: new Date(reading.sinceMs).toISOString(),
      durationSeconds: reading.durationMs / 1000,
      lateSeconds: Math.round(reading.lateMs) / 1000,
      prober: reading.prober,
      metrics: Object.fromEntries(reading.layout.series.map(({ id }, at) => [id, reading.values[at] as number])),
    },
  };
}

/** An item of `/api/v1/probers`. */
export function describeProber(status: ProberStatus): object {
  const { prober: name, location, modules, scheduling, inFlight, capacity, utilization, maxLateMs } = status;
  return {
    name,
    location,
    modules,
    scheduling,
    inFlight,
    capacity,
    utilization,
    maxLateSeconds: Math.round(maxLateMs) / 1000,
  };
}
