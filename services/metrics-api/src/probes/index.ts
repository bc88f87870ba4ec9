import { readChecks, writerOf } from "@picket/bus/checks";
import { type ProberStatus, readProbers } from "@picket/bus/probers";
import { type Result, readResults } from "@picket/bus/results";
import { HttpError, type Logger, sendJson, sendMetrics } from "@picket/service";
import { every, Wakeup } from "@picket/tasks";
import type { Platform } from "../platform.ts";
import { exposeTargets } from "./exposition.ts";
import { describeProber, listTargets } from "./json.ts";
import type { Reading, Target } from "./target.ts";
import { type Origin, Targets } from "./targets.ts";
import { Totals } from "./totals.ts";

const FORGET_DELETED_EVERY_MS = 60_000;
const LOADING = "the probe results have not been read yet";

export interface Probes {
  /** Empty until the refill is done. Use `standingOf` with the server's time to get a result that is fresh. */
  targets(): Iterable<Target>;
  /** Those that are alive, with their load. */
  probers(): readonly ProberStatus[];
}

/** Serves the results of the operator's checks on `/metrics`, `/metrics/probes` and `/api/v1`. */
export function addProbes({ service, bus, clock, clusterLabels }: Platform): Probes {
  const targets = new Targets(clusterLabels);
  const totals = new Totals(clusterLabels);
  const checksLoaded = new Wakeup();
  let probers: readonly ProberStatus[] = [];
  let refilled = false;
  const isLoaded = (): boolean => refilled && clock.synced;
  // Half-way through a refill, every target that is not there yet would look stale.
  const shown = (): Iterable<Target> => (isLoaded() ? targets.all.values() : []);
  const syncTotals = (): void => totals.keepOnly([...targets.all.values()].map(({ check }) => check.owner));

  const onResults = (results: readonly Result[], origin: Origin & { replayed: boolean }): void => {
    for (const result of results) {
      if (writerOf(result.run.check) !== "operator") continue;
      const before = targets.all.get(result.run.check)?.reading;
      const target = targets.addResult(result, origin);
      // A replayed run was counted by the process before this one, and Prometheus would add it again.
      if (!target || origin.replayed) continue;
      totals.count(target.check.owner, result);
      logChange(service.log, target, before);
    }
  };
  const onLoaded = (): void => {
    refilled = true;
  };
  const checkListener = {
    onSet: targets.setCheck.bind(targets),
    onDelete: targets.deleteCheck.bind(targets),
    onLoaded: () => checksLoaded.wake(),
  };
  const onProbers = (alive: readonly ProberStatus[]): void => {
    probers = alive;
  };
  service.run((signal) => readChecks(bus, ["operator"], checkListener, signal));
  service.run(async (signal) => {
    await checksLoaded.wait(signal);
    await readResults(bus, { onResults, onLoaded }, signal);
  });
  service.run((signal) => readProbers(bus, clock, onProbers, signal));
  service.run((signal) => every(FORGET_DELETED_EVERY_MS, signal, syncTotals));
  service.notReadyWhile(() => !refilled && LOADING);

  const exposeResults = (): Iterable<string> => exposeTargets(shown(), clock.nowMs());
  const exposeTotals = (): Iterable<string> => {
    syncTotals();
    return totals.expose();
  };
  service.expose(exposeResults);
  service.expose(exposeTotals, { ofReplica: true });
  service.router.add("/metrics/probes", (request, response) =>
    sendMetrics(request, response, exposeResults(), exposeTotals()),
  );
  service.router.add("/api/v1/targets", (_, response, url) => {
    if (!isLoaded()) throw new HttpError(503, LOADING);
    sendJson(response, 200, listTargets(shown(), url.searchParams, clock.nowMs()));
  });
  service.router.add("/api/v1/probers", (_, response) =>
    sendJson(response, 200, { probers: probers.map(describeProber) }),
  );
  return { targets: shown, probers: () => probers };
}

function logChange(log: Logger, { check, reading }: Target, before: Reading | undefined): void {
  if (!reading || (reading.verdict === (before?.verdict ?? "success") && reading.reason === (before?.reason ?? "")))
    return;
  const about = { probe: `${check.owner.namespace}/${check.owner.name}`, target: check.task.target };
  if (reading.verdict === "success") log.info(about, "a target is passing again");
  else log.warn({ ...about, reason: reading.reason, detail: reading.detail }, "a target is failing");
}
