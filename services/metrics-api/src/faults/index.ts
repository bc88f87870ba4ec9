import type { FaultJson, FaultListJson } from "@picket/api";
import type { Fault } from "@picket/bus/faults";
import { formatLabels } from "@picket/exposition";
import { addJsonRoute, pageOf } from "../json-routes.ts";
import { sortByKey } from "../lists.ts";
import type { Platform, Sources } from "../platform.ts";
import type { ClusterProbes } from "../probes/cluster.ts";
import { formatMetric } from "../series.ts";
import {
  faultsOfHealthChecks,
  faultsOfLocations,
  faultsOfModules,
  faultsOfNodes,
  faultsOfTargets,
} from "./observed.ts";

const MAX_DETAIL_IN_LABEL = 400;

/** Takes `?cluster=` and `?namespace=`. Throws HttpError until the streams have been read. */
export type ListFaults = (query: URLSearchParams) => FaultJson[];
type FaultsOfCluster = (part: ClusterProbes, cluster?: string) => Fault[];

/**
 * Serves the one list of what Picket was asked to do and is not doing, which status, doctor, the page and alerts read.
 * Returns the part of it that no row among the targets shows.
 */
export function addFaults(platform: Platform, { probes, problems, causes }: Sources): ListFaults {
  const { service, bus, clock, clusters } = platform;
  const gather = (query: URLSearchParams, faultsOf: FaultsOfCluster): FaultJson[] => {
    const wanted = query.get("namespace");
    return probes.select(query).flatMap(([cluster, part]) => {
      const faults = faultsOf(part, cluster).map((fault) => describeFault(fault, cluster));
      const inScope = faults.filter(({ namespace }) => !wanted || !namespace || namespace === wanted);
      // Those that are in no namespace concern everyone, and come first.
      return sortByKey(inScope, (one) => [one.namespace, one.kind, one.name, one.reason, one.detail].join(" "));
    });
  };
  const besideTargets: ListFaults = (query) => {
    problems.requireLoaded();
    return gather(query, (part, cluster = "") => {
      const isEdge = clusters.edges.has(cluster);
      const probedHere = part
        .index()
        .oldestOfLocations()
        .filter(({ check }) => isEdge || !clusters.edgeAt(check.location));
      return [
        ...part.reported.ofBus(),
        ...part.reported.ofServices(),
        ...faultsOfModules(part.probers()),
        ...(part.reported.canHear ? faultsOfLocations(probedHere, part.probers(), clock.nowMs()) : []),
        // Without a connection every node seems silent. The lost connection is the fault, and the targets show it.
        ...(clusters.whyDisconnected(cluster) ? [] : faultsOfNodes(problems.parts.of(cluster).view())),
        ...(isEdge ? [] : [...platform.ownFaults.values(), ...faultsOfHealthChecks(causes.healthChecks())]),
      ];
    });
  };
  const ofTargets: FaultsOfCluster = (part, cluster = clusters.ownName) => {
    const faults = faultsOfTargets(probes.unsteady(part.rows(), clock.nowMs()));
    const detail = clusters.whyDisconnected(cluster);
    return detail ? [{ kind: "Cluster", name: cluster, reason: "disconnected", detail }, ...faults] : faults;
  };
  const listAll: ListFaults = (query) => [...besideTargets(query), ...gather(query, ofTargets)];
  /** A replica that cannot read the streams must still set off an alert. */
  const listForScrape = (): FaultJson[] => {
    if (probes.loaded && problems.parts.own.loaded) return listAll(new URLSearchParams());
    const detail = "it has not read the results and the node problems yet";
    const loading = { kind: "Service", name: "metrics-api", reason: "not_ready", detail };
    const known = [...probes.parts.own.reported.ofBus(), ...platform.ownFaults.values(), loading];
    return known.map((fault) => describeFault(fault, bus.options.cluster));
  };

  addJsonRoute(service, "faults", (query): FaultListJson => {
    const all = listAll(query);
    return { time: new Date(clock.nowMs()).toISOString(), total: all.length, faults: pageOf(all, query) };
  });
  service.expose(() => exposeFaults(listForScrape()), { ofReplica: true });
  return besideTargets;
}

/** For a replica that reads too little to know of the others' faults. */
export function addOwnFaults({ service, bus, ownFaults }: Platform): void {
  const list = (): FaultJson[] => [...ownFaults.values()].map((fault) => describeFault(fault, bus.options.cluster));
  service.expose(() => exposeFaults(list()), { ofReplica: true });
}

function describeFault({ kind, namespace = "", name, reason, detail }: Fault, cluster: string | undefined): FaultJson {
  return { cluster, kind, namespace, name, reason, detail };
}

function exposeFaults(faults: readonly FaultJson[]): string[] {
  const samples = faults.map(({ cluster = "", detail, ...labels }) => {
    return `{${formatLabels({ ...labels, cluster, detail: detail.slice(0, MAX_DETAIL_IN_LABEL) })}} 1`;
  });
  return formatMetric("picket_fault", "Is 1 for each thing that Picket was asked to do and is not doing.", samples);
}
