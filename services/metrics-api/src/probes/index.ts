import { splitLocation } from "@picket/bus/federation";
import type { ProberStatus } from "@picket/bus/probers";
import { formatHeader, formatLabels } from "@picket/exposition";
import { HttpError, sendJson, sendMetrics } from "@picket/service";
import { listClusters, selectClusters } from "../clusters/index.ts";
import type { Platform } from "../platform.ts";
import { exposeTargets } from "./exposition.ts";
import type { Family } from "./family-text.ts";
import { Feed } from "./feed.ts";
import { describeProber, type ProberJson } from "./json.ts";
import { countStates, type Explain, judge, listTargets } from "./list.ts";
import { exposeQuorums } from "./quorum.ts";
import { STATES, type Target } from "./target.ts";

const LOADING = "the probe results have not been read yet";

/** Those of this cluster, without its edges'. */
export interface Probes {
  /** Empty until the refill is done. Use `standingOf` with the server's time to get a result that is fresh. */
  targets(): Iterable<Target>;
  /** Those that are alive, with their load. */
  probers(): readonly ProberStatus[];
}

/** Those of the clusters that `?cluster=` asks for: by default this one and its edges. */
export interface AllProbes {
  /** Throws HttpError until the refill is done. */
  targets(query: URLSearchParams): Target[];
  probers(query: URLSearchParams): ProberJson[];
  readonly explain: Explain;
}

/** Serves the results of the operator's checks on `/metrics`, `/metrics/probes` and `/api/v1`. */
export function addProbes(platform: Platform): { own: Probes; all: AllProbes } {
  const { service, clock, edges } = platform;
  const own = new Feed(platform);
  const ofEdges = edges.attach(
    ({ name, bus, clock }) => new Feed({ bus, clock, clusterLabels: { cluster: name }, edge: { name, hub: own } }),
  );
  service.run((signal) => own.run(signal));
  service.notReadyWhile(() => !own.loaded && LOADING);

  const memo = new Map<string, Family>();
  function* exposeResults(): Generator<string | Buffer> {
    const shown = edges.settled ? [own, ...ofEdges.values()].flatMap((feed) => [...feed.targets()]) : [];
    const nowMs = clock.nowMs();
    // Judged first, so that a verdict and the series behind it are of one moment.
    const quorums = [...exposeQuorums(shown, nowMs)];
    yield* exposeTargets(shown, nowMs, memo);
    yield* quorums;
  }
  function* exposeStates(): Generator<string> {
    if (!own.loaded || !edges.settled) return;
    yield formatHeader("picket_targets", "Targets in each state.", "gauge");
    const nowMs = clock.nowMs();
    for (const [cluster = "", feed] of selectClusters(platform, own, ofEdges, new URLSearchParams())) {
      const counts = countStates([...feed.targets()].map((target) => judge(target, nowMs)));
      for (const state of STATES) yield `picket_targets{${formatLabels({ cluster, state })}} ${counts[state]}\n`;
    }
  }
  const exposeTotals = (): Iterable<string> => own.totals().expose(...[...ofEdges.values()].map((f) => f.totals()));
  const explain: Explain = ({ check, cluster = "" }) => {
    if (!platform.bus.connected) return { reason: "disconnected", detail: "metrics-api is cut off from NATS" };
    const edge = edges.all.get(cluster) ?? edges.all.get(splitLocation(check.location).cluster);
    if (!edge) return undefined;
    if (!edge.bus.connected) return { reason: "disconnected", detail: `the hub cannot reach "${edge.name}"` };
    if (edge.name === cluster || edge.acceptsHubChecks !== false) return undefined;
    return { reason: "not_accepted", detail: `"${edge.name}" runs the hub's checks only with --accept-hub-checks` };
  };
  service.expose(exposeResults);
  service.expose(exposeTotals, { ofReplica: true });
  service.expose(exposeStates, { ofReplica: true });
  service.router.add("/metrics/probes", (request, response) =>
    sendMetrics(request, response, exposeResults(), exposeTotals()),
  );
  const all: AllProbes = {
    targets(query) {
      if (!own.loaded || !edges.settled) throw new HttpError(503, LOADING);
      return selectClusters(platform, own, ofEdges, query).flatMap(([, feed]) => [...feed.targets()]);
    },
    probers: (query) =>
      selectClusters(platform, own, ofEdges, query).flatMap(([cluster, feed]) =>
        feed.probers.map((status) => ({ cluster, ...describeProber(status) })),
      ),
    explain,
  };
  service.router.add("/api/v1/targets", (_, response, { searchParams: query }) => {
    const list = listTargets(all.targets(query), query, clock.nowMs(), explain);
    const clusters = listClusters(platform);
    sendJson(response, 200, { ...list, ...(clusters.length > 0 && { clusters }) });
  });
  service.router.add("/api/v1/probers", (_, response, { searchParams: query }) =>
    sendJson(response, 200, { probers: all.probers(query) }),
  );
  return { own: { targets: () => own.targets(), probers: () => own.probers }, all };
}
