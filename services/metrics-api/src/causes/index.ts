import { type HealthCheckJson, type PodsBehindJson, type PodUsage, TARGET_STATES } from "@picket/api";
import { keyOf } from "@picket/kube";
import { type PodRoute, Routing } from "@picket/kube/routing";
import { every } from "@picket/service/tasks";
import { HEALTH_CHECK_OBJECTS, INGRESSES, NODES, PODS, SERVICES } from "../cached-objects.ts";
import { sortByKey } from "../lists.ts";
import type { Platform, Sources } from "../platform.ts";
import { statusOf, type TargetStatus, type TrackedTarget } from "../probes/target.ts";
import { type BackendSources, BackendView } from "./backends.ts";
import { Diagnoser, type TargetDiagnosis } from "./diagnoser.ts";
import { gatherEvidence } from "./evidence.ts";
import { GonePods } from "./gone-pods.ts";
import { describeHealthCheck } from "./health-checks.ts";
import { MAX_WATCHED_PODS, PEAK_SPAN_MS, UsagePeaks } from "./peaks.ts";

const SAMPLE_EVERY_MS = 10_000;
/** Evidence counts from this long before a failure, since a cause comes first. */
const LEAD_MS = 5 * 60_000;
/** Peaks are sampled behind this many failures, so that an outage of everything does not cost a search for each. */
const MAX_WATCHED_FAILURES = 200;
/** The recorder asks about a large outage in many questions, which share one look at the cluster for this long. */
const KEEP_DIAGNOSER_MS = 500;

/** Joins what fails with what happened to its pods and their nodes. */
export interface Causes {
  ofTarget(target: TrackedTarget): PodsBehindJson;
  /** The namespace of the Service or Ingress that an address leads to now. */
  namespaceBehind(address: string): string | undefined;
  /** `sinceMs` is when it began to fail. */
  diagnose(status: TargetStatus, sinceMs: number): TargetDiagnosis;
  /** Why a diagnosis would lack what it needs. */
  unreadBecause(): string | undefined;
  /** Why there may be HealthChecks that are not known. */
  unlistedBecause(): string | undefined;
  /** The worst first. */
  healthChecks(): HealthCheckJson[];
  ofHealthCheck(healthCheck: HealthCheckJson): PodsBehindJson;
}

export function addCauses(platform: Platform, sources: Omit<Sources, "causes">): Causes {
  const { service, kube, caches, clock, bus, clusters } = platform;
  const { probes } = sources;
  const problems = sources.problems.parts.own;
  const services = caches?.get(SERVICES);
  const ingresses = caches?.get(INGRESSES);
  const healthChecks = caches?.get(HEALTH_CHECK_OBJECTS);
  const pods = caches?.get(PODS);
  const backends: BackendSources = {
    usage: sources.usage.own,
    problems,
    nodes: caches?.get(NODES),
    peaks: new UsagePeaks(),
    gonePods: new GonePods(),
  };
  let routing: Routing | undefined;
  const forgetRouting = (): void => {
    routing = undefined;
  };
  services?.onChange(forgetRouting);
  ingresses?.onChange(forgetRouting);
  pods?.onChange((_, after, before) => {
    if (before && before.record.uid !== after?.record.uid) backends.gonePods.add(before.record, clock.nowMs());
  });

  const doubtOf = (informer: { error: string | undefined } | undefined): string | undefined =>
    informer?.error && `the API server cannot be read: ${informer.error}`;
  const viewBackends = (): BackendView => new BackendView(backends, clock.nowMs(), doubtOf(services));
  /** The cluster in which a target's name has its meaning, unless that is this one. */
  const otherClusterOf = ({ cluster, check }: TrackedTarget): string | undefined =>
    cluster === bus.options.cluster ? clusters.edgeAt(check.location)?.name : cluster;
  const routeOf = (address: string, hostname?: string): PodRoute | undefined => {
    // Until Services have been listed, every one would seem to be missing.
    if (!kube || !services?.synced) return undefined;
    routing ??= new Routing(services.objects, ingresses?.objects.values() ?? [], kube.namespace);
    return routing.find(address, hostname);
  };
  const routeOfTarget = ({ check: { task } }: TrackedTarget): PodRoute | undefined =>
    routeOf(task.target, task.params.hostname);
  const routeOfHealthCheck = ({ namespace = "", name }: { namespace?: string; name: string }): PodRoute => {
    const selector = healthChecks?.objects.get(keyOf({ namespace, name }))?.spec?.selector;
    return { via: [{ kind: "HealthCheck", namespace, name }], namespace, selector };
  };
  const evidenceOf = (route: PodRoute, failingSinceMs = Number.POSITIVE_INFINITY): PodsBehindJson => {
    const view = viewBackends();
    const wantedMs = Math.min(failingSinceMs - LEAD_MS, clock.nowMs() - PEAK_SPAN_MS);
    const sinceMs = Math.max(wantedMs, problems.events.completeSinceMs(clock.nowMs()));
    return { behind: gatherEvidence(route, view.podsOf(route), view.nodes, sinceMs) };
  };

  function* routesOfFailures(): Generator<PodRoute> {
    for (const object of healthChecks?.objects.values() ?? []) {
      if (describeHealthCheck(object).state === "failing") yield routeOfHealthCheck(object.metadata);
    }
    for (const target of probes.parts.own.targets()) {
      const route =
        statusOf(target, clock.nowMs()).state === "failing" && !otherClusterOf(target) && routeOfTarget(target);
      if (route) yield route;
    }
  }
  const samplePeaks = (): void => {
    const measured = new Map<string, PodUsage>();
    let view: BackendView | undefined;
    let count = 0;
    for (const route of routesOfFailures()) {
      view ??= viewBackends();
      for (const { usage } of view.podsOf(route))
        if (usage && measured.size < MAX_WATCHED_PODS) measured.set(usage.uid, usage);
      count++;
      if (count === MAX_WATCHED_FAILURES) break;
    }
    if (clock.synced) backends.peaks.add(measured.values(), clock.nowMs());
  };
  if (kube) service.run((signal) => every(SAMPLE_EVERY_MS, signal, samplePeaks));

  let kept: { diagnoser: Diagnoser; untilMs: number } | undefined;
  const diagnoser = (): Diagnoser => {
    if (kept && kept.untilMs > performance.now()) return kept.diagnoser;
    const statuses = [...probes.parts.own.targets()].map((target) => probes.statusOf(target, clock.nowMs()));
    const made = new Diagnoser(statuses, viewBackends(), routeOfTarget, (target) => !otherClusterOf(target));
    kept = { diagnoser: made, untilMs: performance.now() + KEEP_DIAGNOSER_MS };
    return made;
  };

  return {
    ofTarget(target) {
      if (!services || !ingresses) return { noPodsBecause: "metrics-api has no cluster to ask" };
      if (target.fault) return { noPodsBecause: "it has no target" };
      const other = otherClusterOf(target);
      if (other) return { noPodsBecause: `only the metrics-api of "${other}" knows its Services` };
      const route = routeOfTarget(target);
      const { state, sinceMs } = probes.statusOf(target, clock.nowMs());
      if (route) return evidenceOf(route, state === "failing" ? sinceMs : undefined);
      const unlisted = [services, ingresses].find(({ synced }) => !synced);
      if (unlisted)
        return { noPodsBecause: `Services and Ingresses cannot be read: ${unlisted.error ?? "not listed yet"}` };
      return { noPodsBecause: "the target is no Service or Ingress of this cluster" };
    },
    namespaceBehind: (address) => routeOf(address)?.namespace,
    diagnose: (status, sinceMs) => diagnoser().diagnose(status, sinceMs),
    unreadBecause() {
      // A kind that cannot be listed at all must not keep every incident from getting its cause.
      const isListing = [services, ingresses, pods, backends.nodes].some((one) => one && !one.synced && !one.error);
      return !probes.loaded || !problems.loaded || isListing ? "metrics-api is still starting" : undefined;
    },
    unlistedBecause: () =>
      !healthChecks || healthChecks.synced
        ? undefined
        : `HealthChecks cannot be read: ${healthChecks.error ?? "not listed yet"}`,
    healthChecks() {
      const doubt = problems.controller()?.reporting ? doubtOf(healthChecks) : "no controller is reporting";
      const all = [...(healthChecks?.objects.values() ?? [])].map((object) => describeHealthCheck(object, doubt));
      return sortByKey(all, (one) => `${TARGET_STATES.indexOf(one.state)}${keyOf(one)}`);
    },
    ofHealthCheck({ state, since, ...key }) {
      return evidenceOf(routeOfHealthCheck(key), state === "failing" && since ? Date.parse(since) : undefined);
    },
  };
}
