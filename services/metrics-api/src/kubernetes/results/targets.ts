import { compareNames, formatAge, formatDetail, formatMilliseconds, formatUptime, titleOf } from "@picket/api";
import { FRESH_INTERVALS } from "@picket/bus/results";
import { DAY_MS } from "@picket/history/timeline";
import { kubeTime } from "@picket/kinds/conditions";
import { isLabel } from "@picket/kube/selector";
import { subjectOf, UptimeReading } from "../../history/uptime.ts";
import type { Platform, Sources } from "../../platform.ts";
import { briefOf } from "../../probes/json.ts";
import type { TargetStatus, TrackedTarget } from "../../probes/target.ts";
import { tenantBrief } from "../../tenants/targets.ts";
import type { Tenant } from "../../tenants/tenant.ts";
import type { ResultColumn, ResultEntry, ResultObject, ResultResource } from "./resource.ts";
import { nameTargets } from "./target-names.ts";

interface TargetObject extends ResultObject {
  readonly spec: {
    /** The Probe, or whatever else asks for the target or is at fault. */
    readonly owner: { readonly kind: string; readonly name: string };
    readonly target?: string;
    readonly module?: string;
    readonly location?: string;
    readonly intervalSeconds?: number;
    /** As on its series, where any value is allowed. */
    readonly labels?: Readonly<Record<string, string>>;
  };
  readonly status: {
    readonly state: string;
    readonly reason?: string;
    readonly detail?: string;
    readonly since?: string;
    readonly maintenance?: { readonly window: string; readonly until: string };
    /** The one that it is in now. */
    readonly incident?: string;
    readonly lastProbe?: { readonly at: string; readonly durationSeconds: number };
    readonly uptime?: { readonly last24Hours?: string; readonly last30Days?: string };
  };
}

const COLUMNS: readonly ResultColumn<TargetObject>[] = [
  { name: "State", description: "passing, failing, error, stale or pending.", cell: ({ status }) => status.state },
  { name: "Reason", description: "Why it does not pass.", cell: ({ status }) => status.reason },
  {
    name: "Since",
    description: "For how long it has been in this state.",
    cell: ({ status: { since } }, nowMs) => since && formatAge(nowMs - Date.parse(since)),
  },
  { name: "Uptime", description: "Over the last 30 days.", cell: ({ status }) => status.uptime?.last30Days },
  {
    name: "Target",
    description: "The address, or the object that is at fault.",
    cell: ({ metadata: { namespace }, spec: { owner, target } }) =>
      target ?? titleOf({ kind: owner.kind, namespace, probe: owner.name, target: "" }),
  },
  { name: "Probe", isWide: true, description: "What asks for it.", cell: ({ spec }) => spec.owner.name },
  { name: "Module", isWide: true, description: "How it is probed.", cell: ({ spec }) => spec.module },
  { name: "Location", isWide: true, description: "Where it is probed from.", cell: ({ spec }) => spec.location },
  {
    name: "Took",
    isWide: true,
    description: "The duration of the last probe.",
    cell: ({ status: { lastProbe } }) =>
      lastProbe && formatMilliseconds(lastProbe.durationSeconds * 1000).replace(" ", ""),
  },
  { name: "Detail", isWide: true, description: "The reason in a sentence.", cell: ({ status }) => status.detail },
];

/** This cluster's targets, and an object in the state `error` for each Probe or route that is at fault. */
export function targetResource(platform: Platform, sources: Sources): ResultResource<TargetObject> {
  const { probes, histories } = sources;
  /** A namespace's rows are replaced whenever one of them is, so its entries are made once for each edit. */
  const made = new WeakMap<readonly TrackedTarget[], TargetEntry[]>();
  const entriesOf = (rows: readonly TrackedTarget[]): TargetEntry[] => {
    const known = made.get(rows);
    if (known) return known;
    const entries = nameTargets(rows).map(([name, target]) => new TargetEntry(name, target, platform, sources));
    made.set(rows, entries);
    return entries.sort((a, b) => compareNames(a.name, b.name));
  };
  return {
    plural: "targets",
    kind: "Target",
    columns: COLUMNS,
    open() {
      probes.requireLoaded();
      histories.own.requireRead();
      const byNamespace = probes.parts.own.rowsByNamespace();
      return {
        namespaces: [...byNamespace.keys()],
        entriesIn: (namespace) => entriesOf(byNamespace.get(namespace) ?? []),
      };
    },
  };
}

class TargetEntry implements ResultEntry<TargetObject> {
  readonly name: string;
  readonly #target: TrackedTarget;
  readonly #platform: Platform;
  readonly #sources: Sources;

  constructor(name: string, target: TrackedTarget, platform: Platform, sources: Sources) {
    this.name = name;
    this.#target = target;
    this.#platform = platform;
    this.#sources = sources;
  }

  get sortKey(): string {
    return this.name;
  }

  read(tenant: Tenant): TargetObject {
    const { check, fault, changedAtMs, historyKey } = this.#target;
    const { owner, task, location, intervalMs } = check;
    const nowMs = this.#platform.clock.nowMs();
    const status = this.#sources.probes.statusOf(this.#target, nowMs);
    const { state, reason, detail, maintenance } = tenantBrief(tenant, briefOf(status, new Map(), nowMs));
    const episode = this.#sources.histories.own.targets.get(historyKey)?.episode;
    const sinceMs = stateSinceMsOf(status);
    const how = { target: task.target, module: task.module, location, intervalSeconds: intervalMs / 1000 };
    return {
      metadata: {
        name: this.name,
        namespace: owner.namespace,
        creationTimestamp: changedAtMs ? kubeTime(changedAtMs) : undefined,
        labels: labelsOf(this.#target),
      },
      spec: { owner: { kind: owner.kind, name: owner.name }, ...(!fault && { ...how, labels: check.labels }) },
      status: {
        state,
        reason: reason || undefined,
        detail: formatDetail(detail) || undefined,
        since: sinceMs ? kubeTime(sinceMs) : undefined,
        maintenance,
        incident: episode?.endMs === 0 ? episode.incident : undefined,
      },
    };
  }

  complete(object: TargetObject): TargetObject {
    if (this.#target.fault) return object;
    const history = this.#sources.histories.own;
    const result = this.#sources.probes.statusOf(this.#target, this.#platform.clock.nowMs()).freshResult;
    const lastProbe = result && {
      at: kubeTime(result.atMs),
      durationSeconds: Math.round(result.durationMs * 10) / 10_000,
    };
    const uptimeOver = (days: number): string | undefined => {
      const share = new UptimeReading(subjectOf(this.#target, history), days * DAY_MS, history.presentMs).share();
      return share === null ? undefined : formatUptime(share);
    };
    const last30Days = uptimeOver(30);
    const uptime = last30Days ? { last24Hours: uptimeOver(1), last30Days } : undefined;
    return { ...object, status: { ...object.status, lastProbe, uptime } };
  }
}

/** It is 0 for a Probe that is at fault, since faults have no time. */
function stateSinceMsOf({ target: { lastResult, changedAtMs, check }, state, sinceMs }: TargetStatus): number {
  if (state === "stale") return (lastResult?.atMs ?? changedAtMs) + FRESH_INTERVALS * check.intervalMs;
  return sinceMs ?? lastResult?.sinceMs ?? changedAtMs;
}

/** The Probe's and the target's, as a Receiver's selector sees them, less those that Kubernetes does not allow. */
function labelsOf({ check }: TrackedTarget): Record<string, string> {
  const all: Record<string, string> = {
    ...JSON.parse(check.probeLabels || "{}"),
    ...check.labels,
    // A label's value cannot hold the colon of a name such as servicemonitor:web.
    "picket.dev/probe": check.owner.name.replaceAll(":", "."),
  };
  return Object.fromEntries(Object.entries(all).filter(([key, value]) => isLabel(key, value)));
}
