import type { Check } from "@picket/bus/checks";
import { historyKeyOf } from "@picket/bus/history";
import { FRESH_INTERVALS, type Result } from "@picket/bus/results";
import type { Labels, Series } from "@picket/exposition";
import { RunHistory } from "./history.ts";
import { type SeriesLayout, SeriesLayouts } from "./layout.ts";
import { steadyUntilSecond, type TargetResult, type TrackedTarget } from "./target.ts";

/** Checks and results come on separate streams, so a result may be ahead of its check. This many wait for theirs. */
const MAX_EARLY_RESULTS = 2000;

/** Who sent a result, and when. */
export interface ResultSource {
  readonly prober: string;
  readonly storedAtMs: number;
  /** What to add to a time of the sender's cluster to get a time of this one. */
  readonly shiftMs?: number;
  /** Whether the sender is one that this check was given to. */
  readonly mayRun?: (check: Check) => boolean;
}

/** Folds checks and results into the latest state of each target. */
export class TargetStore {
  readonly #targets = new Map<string, TrackedTarget>();
  readonly #early = new Map<string, { result: Result; source: ResultSource }>();
  readonly #layouts: SeriesLayouts;
  readonly #cluster: string | undefined;
  #edits = 0;

  constructor(clusterLabels: Labels, isEdge = false) {
    this.#layouts = new SeriesLayouts(clusterLabels, isEdge);
    this.#cluster = clusterLabels.cluster;
  }

  get all(): ReadonlyMap<string, TrackedTarget> {
    return this.#targets;
  }

  /** It goes up whenever a check is set or deleted. */
  get edits(): number {
    return this.#edits;
  }

  setCheck(id: string, check: Check, storedAtMs: number): void {
    this.#edits++;
    const before = this.#targets.get(id);
    const labelText = this.#layouts.labelTextOf(check.labels);
    const { location: _, ...shared } = check.labels;
    const group = check.quorum > 0 ? this.#layouts.labelTextOf(shared) : undefined;
    // A target that was held back by its limit has not been silent; it starts afresh.
    if (before?.check.specHash === check.specHash && !before.check.limits.tooManyTargets) {
      const { lastResult } = before;
      const layout = lastResult && this.#layouts.layOut(check, labelText, lastResult.layout.series);
      const target = { ...before, check, labelText, group, lastResult: layout && { ...lastResult, layout } };
      target.steadyUntilSecond = steadyUntilSecond(target);
      this.#targets.set(id, target);
      return;
    }
    this.#targets.set(id, {
      id,
      historyKey: historyKeyOf(check),
      check,
      cluster: this.#cluster,
      title: `${check.owner.namespace}/${check.owner.name} ${check.task.target}`,
      labelText,
      group,
      changedAtMs: storedAtMs,
      history: new RunHistory(),
      lastResult: undefined,
      steadyUntilSecond: 0,
      missed: undefined,
    });
    const early = this.#early.get(id);
    this.#early.delete(id);
    if (early) this.addResult(early.result, early.source);
  }

  deleteCheck(id: string): void {
    this.#edits++;
    this.#targets.delete(id);
  }

  /** Returns the target, unless the result is a repeat or belongs to no current check. */
  addResult(result: Result, source: ResultSource): TrackedTarget | undefined {
    const { run, verdict, reason, detail, lateMs, durationMs, samples } = result;
    const target = this.#targets.get(run.check);
    if (target?.check.specHash !== run.specHash) {
      this.#holdUntilCheck(result, source);
      return undefined;
    }
    if (source.mayRun?.(target.check) === false) return undefined;
    const previous = target.lastResult;
    if (run.slotMs === previous?.slotMs || run.slotMs === target.missed?.slotMs) return undefined;
    // A run can end after its successor. It is counted, but is not the latest. A slot from a time that has not
    // come yet can only mean that the server's clock was set back, and then the new result wins.
    if (previous && run.slotMs < previous.slotMs && previous.slotMs < source.storedAtMs + run.intervalMs) return target;
    if (verdict === "not_measured") {
      target.missed = { slotMs: run.slotMs, reason, detail };
      return target;
    }

    const old = previous?.layout;
    const isSame =
      old?.series.length === samples.length && samples.every(({ series }, at) => series.id === old.series[at]?.id);
    const seriesOf = (): Series[] => samples.map(({ series }) => series);
    const layout = isSame ? old : this.#layouts.layOut(target.check, target.labelText, seriesOf());
    // A result that waited out a broken link was stored long after it was measured, and must not look fresh.
    const atMs = Math.min(source.storedAtMs, run.slotMs + lateMs + durationMs) + (source.shiftMs ?? 0);
    const isUnbroken = previous?.verdict === verdict && atMs - previous.atMs <= FRESH_INTERVALS * run.intervalMs;
    target.missed = undefined;
    target.lastResult = {
      verdict,
      reason,
      detail,
      excerpt: result.excerpt,
      refusedCertificate: result.refusedCertificate,
      prober: source.prober,
      slotMs: run.slotMs,
      atMs,
      sinceMs: isUnbroken ? previous.sinceMs : atMs,
      lateMs,
      durationMs,
      layout,
      values: samples.map(({ value }) => value),
      added: isSame ? 0 : countAdded(layout, previous),
    };
    target.history.add(target.lastResult);
    target.steadyUntilSecond = steadyUntilSecond(target);
    return target;
  }

  #holdUntilCheck(result: Result, source: ResultSource): void {
    this.#early.delete(result.run.check);
    this.#early.set(result.run.check, { result, source });
    if (this.#early.size > MAX_EARLY_RESULTS) this.#early.delete(this.#early.keys().next().value as string);
  }
}

function countAdded({ series, lines }: SeriesLayout, previous: TargetResult | undefined): number {
  const known = new Set(previous?.layout.series.map(({ id }) => id));
  return series.filter(({ id }, at) => lines[at] && !known.has(id)).length;
}
