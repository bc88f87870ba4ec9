import type { ProberStatus } from "@picket/bus/probers";
import type { ClusterView } from "../clusters/view.ts";
import type { FaultJson } from "../faults/json.ts";
import type { Some } from "../views/json.ts";
import type { Judged } from "./list.ts";
import type { Quorum } from "./quorum.ts";
import type { State } from "./target.ts";

export interface TargetJson {
  readonly id: string;
  /** The cluster whose Probe it is, if that has a name. */
  readonly cluster?: string;
  /**
   * Only on a row that stands for a "Probe", a "File" or a route such as an "Ingress" that is at fault. `probe` is
   * then its name, and `target`, `module` and `location` are empty.
   */
  readonly kind?: string;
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
  /** Present while passing or failing, and for the error `ignored_field`. */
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
  /** When this was put together, on the bus's clock. */
  readonly time: string;
  /** Of the targets that match `namespace`, `search` and `labelSelector`, whatever their state. */
  readonly counts: Readonly<Record<State, number>>;
  /** How many match every filter, before paging. */
  readonly total: number;
  readonly targets: readonly TargetJson[];
  /** The first of the faults that no target shows, such as a bad modules file. */
  readonly faults?: Some<FaultJson>;
  /** Only on a hub. */
  readonly clusters?: readonly ClusterView[];
}

export interface ProberJson {
  readonly cluster?: string;
  readonly name: string;
  readonly location: string;
  readonly modules: readonly string[];
  readonly scheduling: boolean;
  readonly inFlight: number;
  readonly capacity: number;
  readonly utilization: number;
  readonly maxLateSeconds: number;
}

export function describeTarget(
  { target: { id, cluster, check, group, fault }, standing: { state, reason, detail, reading } }: Judged,
  quorums: ReadonlyMap<string, Quorum>,
  nowMs: number,
): TargetJson {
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
    quorum: quorums.get(group ?? ""),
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
export function describeProber(status: ProberStatus): ProberJson {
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
