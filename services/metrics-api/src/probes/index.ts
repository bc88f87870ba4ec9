import { TARGET_STATES } from "@picket/api";
import { IGNORED_FIELD } from "@picket/bus/faults";
import { formatLabels } from "@picket/exposition";
import { type PackedText, sendMetrics } from "@picket/service";
import { every } from "@picket/service/tasks";
import type { PerCluster } from "../clusters/per-cluster.ts";
import type { ClusterHistory } from "../history/cluster.ts";
import { RecordedSeries } from "../history/series.ts";
import { addJsonRoute } from "../json-routes.ts";
import { concatAll } from "../lists.ts";
import type { Platform } from "../platform.ts";
import { formatMetric } from "../series.ts";
import { AllProbes, RESULTS_NOT_READ } from "./all-probes.ts";
import { exposeTargets } from "./exposition.ts";
import type { FamilyText } from "./family-text.ts";
import { countStates } from "./list.ts";
import { exposeQuorums } from "./quorum.ts";
import type { TrackedTarget } from "./target.ts";

const UPDATE_BUDGETS_EVERY_MS = 5000;

/** Reads the results of the operator's checks. */
export function addProbes(platform: Platform, histories: PerCluster<ClusterHistory>): AllProbes {
  const { service } = platform;
  const probes = new AllProbes(platform, histories);
  const { own } = probes.parts;
  service.run((signal) => own.run(signal));
  service.notReadyWhile(() => !own.loaded && RESULTS_NOT_READ);
  return probes;
}

/** Serves the results on `/metrics` and `/metrics/probes`. */
export function addProbeSeries(platform: Platform, probes: AllProbes, histories: PerCluster<ClusterHistory>): void {
  const { service, clock, clusters } = platform;
  const { own, ofEdges } = probes.parts;
  const families = new Map<string, FamilyText>();
  const allTargets = (): TrackedTarget[] =>
    clusters.settled ? concatAll(probes.parts.all().map(([, part]) => [...part.targets()])) : [];
  const recorded = new RecordedSeries(histories);
  service.run((signal) => every(UPDATE_BUDGETS_EVERY_MS, signal, () => recorded.update(allTargets())));
  function* exposeResults(): Generator<string | PackedText> {
    const targets = allTargets();
    const nowMs = clock.nowMs();
    // These are written last but worked out first, so that they are of the same moment as the series behind them.
    const derived = [
      ...exposeQuorums(targets, nowMs),
      ...exposeMisconfigured(probes, targets, nowMs),
      ...recorded.expose(targets, nowMs),
    ];
    yield* exposeTargets(targets, nowMs, families);
    yield* derived;
  }
  const exposeTotals = (): Iterable<string> => own.totals().expose([...ofEdges.values()].map((part) => part.totals()));
  service.expose(exposeResults);
  service.expose(exposeTotals, { ofReplica: true });
  service.expose(() => (probes.loaded ? exposeStates(probes, clock.nowMs()) : []), { ofReplica: true });
  service.router.add("/metrics/probes", (request, response) =>
    sendMetrics(request, response, exposeResults(), exposeTotals()),
  );
  addJsonRoute(service, "probers", (query) => ({ probers: probes.probers(query) }));
}

/** Such a target keeps the series that the exporter would give it, so the outage alert needs this to pass it over. */
function exposeMisconfigured(probes: AllProbes, targets: readonly TrackedTarget[], nowMs: number): string[] {
  const samples = targets
    .filter((target) => !target.history.hasPassed && probes.statusOf(target, nowMs).reason === IGNORED_FIELD)
    .map(({ labelText }) => `{${labelText}} 1`);
  return formatMetric(
    "picket_probe_misconfigured",
    "Is 1 while an ignored field explains a target's failure.",
    samples,
  );
}

function exposeStates(probes: AllProbes, nowMs: number): string[] {
  const samples = probes.parts.all().flatMap(([cluster = "", part]) => {
    const counts = countStates(probes.unsteady(part.rows(), nowMs), part.rows().length);
    return TARGET_STATES.map((state) => `{${formatLabels({ cluster, state })}} ${counts[state]}`);
  });
  return formatMetric("picket_targets", "Targets in each state.", samples);
}
