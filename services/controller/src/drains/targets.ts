import { FAST_INTERVAL_MS, FRESH_INTERVALS } from "@picket/bus/results";
import { shortenMessage } from "@picket/kube";
import type { DrainLedger } from "./ledger.ts";

// What the probes' results say about a drain. Times are on the controller's clock.

/** The ledger lists the targets that were failing when a drain began, and must fit in a ConfigMap. */
export const MAX_EXCUSED = 10_000;
/** One failure may be chance. This many in a row are not. */
export const FAILURES_THAT_COUNT = 2;
/** An eviction takes this long to reach the Services' routes. Only probes that begin later can show its effect. */
export const EVICTION_SHOWS_AFTER_MS = 2000;
/** A target that failed this lately was not passing before the drain. The sick node may be why it comes and goes. */
const STEADY_FOR_MS = 5 * 60_000;
/** When more than this share of the targets are silent, or break together, the probes say nothing about one Service. */
export const BLIND_SHARE = 0.25;
const MAX_HARMED = 100;

export interface WatchedTarget {
  /** A short hash of its check's id. */
  readonly key: string;
  /** `NAMESPACE/PROBE TARGET`. */
  readonly title: string;
  readonly address: string;
  /** The Probe's Host header. */
  readonly hostname: string | undefined;
  readonly intervalMs: number;
  /** When this version of its check was stored. */
  readonly changedAtMs: number;
  /** When its last run began, its last that passed, and its last that failed. Each is 0 if none is known. */
  probedAtMs: number;
  passedAtMs: number;
  failedAtMs: number;
  /** How many of its last runs have failed, and when the first of those began. */
  failures: number;
  failingSinceMs: number;
}

export interface ProbeView {
  /** False while the results cannot be read. A controller that was given no bus has read all that there is. */
  readonly isRead: boolean;
  /** Those in maintenance are left out. */
  readonly targets: readonly WatchedTarget[];
}

export const NO_PROBES: ProbeView = { isRead: true, targets: [] };

/** Why the probes would not show the harm of an eviction. */
export function whyBlind(targets: readonly WatchedTarget[], nowMs: number): string | undefined {
  const fast = targets.filter(isFast);
  const stale = fast.filter((target) => isStale(target, nowMs)).length;
  return stale > BLIND_SHARE * fast.length ? `${stale} of ${fast.length} targets have no fresh result` : undefined;
}

/** The targets that cannot be said to pass now. */
export function unsteadyTargets(targets: readonly WatchedTarget[], nowMs: number): WatchedTarget[] {
  return targets.filter(
    ({ failures, passedAtMs, failedAtMs }) => failures > 0 || passedAtMs === 0 || nowMs - failedAtMs < STEADY_FOR_MS,
  );
}

/** Notes in the ledger the targets that passed before the drains under way, and fail now. */
export function watchHarm(ledger: DrainLedger, probes: () => ProbeView): void {
  const { baseline } = ledger;
  if (!baseline || !probes().isRead) return;
  const { targets } = probes();
  const known = new Set(baseline.harmed.map(({ key }) => key));
  const still = targets.filter(({ key, failures, passedAtMs }) => known.has(key) && (failures > 0 || passedAtMs === 0));
  const added = newlyFailing(targets, ledger).filter(
    ({ key, failures }) => !known.has(key) && failures >= FAILURES_THAT_COUNT,
  );
  baseline.harmed = [...still, ...added]
    .slice(0, MAX_HARMED)
    .map(({ key, title }) => ({ key, title: shortenMessage(title) }));
}

/** Whether the probes have had their look at the last evictions, and a second look at any target that failed then. */
export function haveSeenEvictions(
  targets: readonly WatchedTarget[],
  ledger: DrainLedger,
  evictedAtMs: number,
  nowMs: number,
): boolean {
  const showsAtMs = evictedAtMs + EVICTION_SHOWS_AFTER_MS;
  const awaited = targets.filter((target) => isFast(target) && !isStale(target, nowMs));
  return (
    nowMs >= showsAtMs &&
    awaited.every(({ probedAtMs, changedAtMs }) => Math.max(probedAtMs, changedAtMs) >= showsAtMs) &&
    newlyFailing(awaited, ledger).every(({ failingSinceMs, intervalMs }) => failingSinceMs > showsAtMs + 2 * intervalMs)
  );
}

/** A target that was added or edited since, and has never passed, says nothing about a drain. */
function newlyFailing(targets: readonly WatchedTarget[], { baseline }: DrainLedger): WatchedTarget[] {
  if (!baseline) return [];
  const excused = new Set(baseline.excused);
  return targets.filter(
    ({ key, failures, passedAtMs, changedAtMs }) =>
      failures > 0 && !excused.has(key) && (passedAtMs > 0 || changedAtMs < baseline.atMs),
  );
}

/** A drain does not wait for a target that is probed seldom, though its failures halt one. */
function isFast({ intervalMs }: WatchedTarget): boolean {
  return intervalMs <= FAST_INTERVAL_MS;
}

function isStale({ probedAtMs, changedAtMs, intervalMs }: WatchedTarget, nowMs: number): boolean {
  return nowMs - Math.max(probedAtMs, changedAtMs) > FRESH_INTERVALS * intervalMs;
}
