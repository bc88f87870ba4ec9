import type { ProberStatus } from "@picket/bus/probers";
import { HttpError } from "@picket/service";
import type { ClusterView } from "../clusters/view.ts";
import { judgeQuorums, type Quorum } from "./quorum.ts";
import { STATES, type Standing, type State, standingOf, type Target } from "./target.ts";

export interface TargetJson {
  readonly id: string;
  /** The cluster whose Probe it is, if that has a name. */
  readonly cluster?: string;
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
  /** With a list of locations, what they say together. */
  readonly quorum?: Quorum;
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
  /** Only on a hub. */
  readonly clusters?: readonly ClusterView[];
}

/** Why a target has no fresh result, if the cause lies between clusters. */
export type Explain = (target: Target) => Pick<Standing, "reason" | "detail"> | undefined;

/** `/api/v1/targets`: the worst first, then by Probe and target. */
export function listTargets(
  all: Iterable<Target>,
  query: URLSearchParams,
  nowMs: number,
  explain?: Explain,
): TargetListJson {
  const targets = [...all];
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
      rows.push({
        target,
        standing,
        order: `${STATES.indexOf(standing.state)}${text} ${target.cluster} ${target.check.location} ${target.id}`,
      });
  }
  rows.sort((a, b) => (a.order < b.order ? -1 : 1));
  const quorums = judgeQuorums(targets, nowMs);
  const page = rows.slice(offset, offset + limit).map(({ target, standing }) => {
    const isSilent = standing.state === "stale" || standing.state === "pending";
    const explained = { ...standing, ...(isSilent && explain?.(target)) };
    return { ...describe(target, explained, nowMs), quorum: quorums.get(target.group ?? "") };
  });
  return { counts, total: rows.length, targets: page };
}

function wholeNumber(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name);
  if (text === null) return undefined;
  if (!/^\d+$/.test(text)) throw new HttpError(400, `${name} must be a whole number`);
  return Number(text);
}

function describe(
  { id, cluster, check }: Target,
  { state, reason, detail, reading }: Standing,
  nowMs: number,
): TargetJson {
  const { owner, task, location, labels } = check;
  return {
    id,
    cluster,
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
