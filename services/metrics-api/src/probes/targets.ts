import type { Check } from "@picket/bus/checks";
import { FRESH_INTERVALS, type Result } from "@picket/bus/results";
import type { Labels } from "@picket/exposition";
import { RunHistory } from "./history.ts";
import { type Layout, Layouts } from "./layout.ts";
import type { Reading, Target } from "./target.ts";

/** Checks and results come on separate streams, so a result may be ahead of its check. This many wait for theirs. */
const MAX_EARLY_RESULTS = 2000;

export interface Origin {
  readonly prober: string;
  readonly storedAtMs: number;
  /** From the clock of the result's cluster to that of this one. */
  readonly shiftMs?: number;
  /** Whether the sender is one that this check was given to. */
  readonly mayRun?: (check: Check) => boolean;
}

/** Folds checks and results into the latest state of each target. */
export class Targets {
  readonly #targets = new Map<string, Target>();
  readonly #early = new Map<string, { result: Result; origin: Origin }>();
  readonly #layouts: Layouts;
  readonly #cluster: string | undefined;

  constructor(clusterLabels: Labels, isEdge = false) {
    this.#layouts = new Layouts(clusterLabels, isEdge);
    this.#cluster = clusterLabels.cluster;
  }

  get all(): ReadonlyMap<string, Target> {
    return this.#targets;
  }

  setCheck(id: string, check: Check, storedAtMs: number): void {
    const before = this.#targets.get(id);
    const labelText = this.#layouts.labelTextOf(check.labels);
    const { location: _, ...shared } = check.labels;
    const group = check.quorum > 0 ? this.#layouts.labelTextOf(shared) : undefined;
    // A target that was held back by its limit has not been silent; it starts afresh.
    if (before?.check.specHash === check.specHash && !before.check.limits.tooManyTargets) {
      const { reading } = before;
      const laidOut = reading && { ...reading, layout: this.#layouts.layOut(check, labelText, reading.layout.series) };
      this.#targets.set(id, { ...before, check, labelText, group, reading: laidOut });
      return;
    }
    this.#targets.set(id, {
      id,
      check,
      cluster: this.#cluster,
      title: `${check.owner.namespace}/${check.owner.name} ${check.task.target}`,
      labelText,
      group,
      changedAtMs: storedAtMs,
      history: new RunHistory(),
      reading: undefined,
      missed: undefined,
    });
    const early = this.#early.get(id);
    this.#early.delete(id);
    if (early) this.addResult(early.result, early.origin);
  }

  deleteCheck(id: string): void {
    this.#targets.delete(id);
  }

  /** Returns the target, unless the result is a repeat or belongs to no current check. */
  addResult(result: Result, origin: Origin): Target | undefined {
    const { run, verdict, reason, detail, lateMs, durationMs, samples } = result;
    const target = this.#targets.get(run.check);
    if (target?.check.specHash !== run.specHash) return void this.#keepEarly(result, origin);
    if (origin.mayRun?.(target.check) === false) return undefined;
    const previous = target.reading;
    if (run.slotMs === previous?.slotMs || run.slotMs === target.missed?.slotMs) return undefined;
    // A run can end after its successor. It is counted, but is not the latest. A slot from a time that has not
    // come yet can only mean that the server's clock was set back, and then the new result wins.
    if (previous && run.slotMs < previous.slotMs && previous.slotMs < origin.storedAtMs + run.intervalMs) return target;
    if (verdict === "not_measured") {
      target.missed = { slotMs: run.slotMs, reason, detail };
      return target;
    }

    const old = previous?.layout;
    const isSame =
      old?.series.length === samples.length && samples.every(({ series }, at) => series.id === old.series[at]?.id);
    const layout = isSame
      ? old
      : this.#layouts.layOut(
          target.check,
          target.labelText,
          samples.map(({ series }) => series),
        );
    // Not when it was stored: a result that waited out a broken link must not look fresh.
    const atMs = Math.min(origin.storedAtMs, run.slotMs + lateMs + durationMs) + (origin.shiftMs ?? 0);
    const goesOn = previous?.verdict === verdict && atMs - previous.atMs <= FRESH_INTERVALS * run.intervalMs;
    target.missed = undefined;
    target.reading = {
      verdict,
      reason,
      detail,
      prober: origin.prober,
      slotMs: run.slotMs,
      atMs,
      sinceMs: goesOn ? previous.sinceMs : atMs,
      lateMs,
      durationMs,
      layout,
      values: samples.map(({ value }) => value),
      added: isSame ? 0 : countAdded(layout, previous),
    };
    target.history.add(target.reading);
    return target;
  }

  #keepEarly(result: Result, origin: Origin): void {
    this.#early.delete(result.run.check);
    this.#early.set(result.run.check, { result, origin });
    if (this.#early.size > MAX_EARLY_RESULTS) this.#early.delete(this.#early.keys().next().value as string);
  }
}

function countAdded({ series, lines }: Layout, previous: Reading | undefined): number {
  const known = new Set(previous?.layout.series.map(({ id }) => id));
  return series.filter(({ id }, at) => lines[at] && !known.has(id)).length;
}
