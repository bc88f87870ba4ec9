import type { TargetMaintenance } from "@picket/bus/maintenance";
import { conditionState, kubeTime } from "@picket/kinds/conditions";
import { occurrenceOf, type WindowOccurrence } from "@picket/kinds/maintenance-window";
import type { ObjectReport } from "./declared/cluster.ts";
import { type DeclaredWindow, selects } from "./declared/objects.ts";
import type { RecordedTarget } from "./history/recorded-target.ts";
import type { RecordedTargets } from "./history/targets.ts";

interface ActiveWindow extends WindowOccurrence {
  readonly window: DeclaredWindow;
}

/** Puts targets in and out of maintenance as their windows begin and end. */
export class Maintenance {
  readonly #targets: RecordedTargets;
  /** Working out a schedule is slow, so each occurrence is kept until it is over. */
  readonly #occurrences = new WeakMap<DeclaredWindow, WindowOccurrence | undefined>();
  #active: readonly ActiveWindow[] = [];
  #checksVersion = -1;
  #appliedAtMs: number;

  /** `throughMs` is the time up to which the targets' histories are settled. */
  constructor(targets: RecordedTargets, throughMs: number) {
    this.#targets = targets;
    this.#appliedAtMs = throughMs;
  }

  /** Whether a window covers everything, and so also the notifications that are about no target. */
  get coversAll(): boolean {
    return this.#active.some(
      ({ window: { isGlobal, spec } }) => isGlobal && !spec.selector && !spec.probes && !spec.targets,
    );
  }

  /**
   * Returns the covered targets by their keys, or undefined if they are as they were. Unless `areAllKnown`, a target's
   * stored window may be among those that have not been read, and holds until its end.
   */
  apply(
    windows: readonly DeclaredWindow[],
    areAllKnown: boolean,
    nowMs: number,
  ): ReadonlyMap<string, TargetMaintenance> | undefined {
    const sinceMs = this.#appliedAtMs;
    const active = windows.flatMap((window): ActiveWindow[] => {
      const occurrence = this.#occurrenceOf(window, nowMs);
      return occurrence && occurrence.startMs <= nowMs ? [{ window, ...occurrence }] : [];
    });
    const isSame = ({ window, endMs }: ActiveWindow, index: number): boolean =>
      window === this.#active[index]?.window && endMs === this.#active[index].endMs;
    const hasChanged = active.length !== this.#active.length || !active.every(isSame);
    this.#appliedAtMs = nowMs;
    if (!hasChanged && this.#checksVersion === this.#targets.checksVersion) return undefined;
    this.#active = active;
    this.#checksVersion = areAllKnown ? this.#targets.checksVersion : -1;
    const longestFirst = active.toSorted((a, b) => b.endMs - a.endMs);
    const covered = new Map<string, TargetMaintenance>();
    for (const [key, target] of this.#targets.all) {
      // One that is between two versions of its check stays as it is.
      if (target.checks.size === 0) continue;
      const found = longestFirst.find(({ window }) => covers(window, target));
      const stored = target.row.maintenance;
      const kept = !areAllKnown && stored && stored.untilMs > nowMs ? stored : undefined;
      const maintenance = found ? { window: found.window.id, untilMs: found.endMs } : kept;
      // A window takes effect at its own time, but never rewrites what has been recorded.
      const atMs = found?.startMs ?? Math.min(nowMs, stored?.untilMs ?? sinceMs);
      target.setMaintenance(maintenance, Math.max(sinceMs, atMs));
      if (maintenance) covered.set(key, maintenance);
    }
    return covered;
  }

  reportOf(window: DeclaredWindow, nowMs: number): ObjectReport {
    const occurrence = this.#occurrenceOf(window, nowMs);
    if (!occurrence) return { ready: conditionState(true, "Ended", "it is over, and can be deleted") };
    const fields = { start: kubeTime(occurrence.startMs), end: kubeTime(occurrence.endMs) };
    const count = [...this.#targets.all.values()].filter(
      (target) => target.checks.size > 0 && covers(window, target),
    ).length;
    const message = `it covers ${count} ${count === 1 ? "target" : "targets"}`;
    return { fields, ready: conditionState(true, occurrence.startMs <= nowMs ? "Active" : "Scheduled", message) };
  }

  #occurrenceOf(window: DeclaredWindow, nowMs: number): WindowOccurrence | undefined {
    const known = this.#occurrences.get(window);
    const isCurrent = this.#occurrences.has(window) && (!known || known.endMs > nowMs);
    if (!isCurrent) this.#occurrences.set(window, occurrenceOf(window.spec, nowMs));
    return this.#occurrences.get(window);
  }
}

function covers({ isGlobal, namespace, spec }: DeclaredWindow, target: RecordedTarget): boolean {
  const { row } = target;
  if (!isGlobal && namespace !== row.namespace) return false;
  const isListed = (names: readonly string[] | undefined, ...own: string[]): boolean =>
    !names || own.some((name) => names.includes(name));
  const isNamed =
    isListed(spec.probes, row.probe, `${row.namespace}/${row.probe}`) && isListed(spec.targets, row.target);
  return isNamed && selects(spec.selector, target);
}
