import type { Check } from "@picket/bus/checks";
import { historyKeyOf, type TargetRow } from "@picket/bus/history";
import { RESULTS_KEPT_MS, type Result } from "@picket/bus/results";
import { RecordedTarget, type Resumption } from "./recorded-target.ts";

/** An edit of labels deletes a check and makes another, in either order. */
const REMOVED_AFTER_MS = 10_000;
/** One that is missing from the start may be so only because the operator is writing every check again. */
const MISSING_FOR_MS = 60_000;
/** Checks and results come on separate streams, so a result may be ahead of its check. This many wait for theirs. */
const MAX_EARLY_RESULTS = 2000;
const MAX_TARGET_LENGTH = 1000;

/** Every target that is probed, or that has history. */
export class RecordedTargets {
  readonly #byKey = new Map<string, RecordedTarget>();
  readonly #byCheck = new Map<string, { target: RecordedTarget; location: string }>();
  readonly #early = new Map<string, (nowMs: number) => void>();
  readonly #resumption: Resumption;
  /** It counts up whenever a check comes or changes. */
  checksVersion = 0;

  constructor(rows: ReadonlyMap<string, TargetRow>, resumption: Resumption) {
    this.#resumption = resumption;
    for (const [key, row] of rows) this.#byKey.set(key, new RecordedTarget(key, row, resumption));
  }

  get all(): ReadonlyMap<string, RecordedTarget> {
    return this.#byKey;
  }

  setCheck(id: string, check: Check, storedAtMs: number, nowMs: number): void {
    const { owner, task, location, intervalMs, labels, probeLabels, objective } = check;
    const key = historyKeyOf(check);
    const address = task.target.slice(0, MAX_TARGET_LENGTH).toWellFormed();
    const identity = { namespace: owner.namespace, probe: owner.name, target: address, location };
    // A check that was there before the recorder has as much history as the bus has results.
    const sinceMs = Math.max(storedAtMs, nowMs - RESULTS_KEPT_MS);
    const target = this.#byKey.get(key) ?? RecordedTarget.create(key, identity, sinceMs, this.#resumption);
    if (this.#byCheck.get(id)?.target !== target) this.deleteCheck(id, nowMs);
    const isFailing = target.checks.get(id)?.isFailing ?? false;
    target.checks.set(id, { intervalMs, timeoutMs: task.timeoutMs, labels, probeLabels, objective, isFailing });
    target.uncheckedSinceMs = undefined;
    target.setRemoved(0);
    this.#byKey.set(key, target);
    this.#byCheck.set(id, { target, location });
    this.checksVersion++;
    this.#early.get(id)?.(nowMs);
    this.#early.delete(id);
  }

  deleteCheck(id: string, nowMs: number): void {
    const { target } = this.#byCheck.get(id) ?? {};
    this.#byCheck.delete(id);
    target?.checks.delete(id);
    if (target?.checks.size === 0) target.uncheckedSinceMs = nowMs;
  }

  /** `atMs` is when the run began. `mayRun` says whether the sender is one that serves the check's location. */
  addResult(result: Result, atMs: number, nowMs: number, mayRun?: (location: string) => boolean): void {
    const { check } = result.run;
    const known = this.#byCheck.get(check);
    if (known) {
      if (mayRun?.(known.location) !== false) known.target.addResult(result, atMs, nowMs);
      return;
    }
    this.#early.set(check, (laterMs) => this.addResult(result, atMs, laterMs, mayRun));
    if (this.#early.size > MAX_EARLY_RESULTS) this.#early.delete(this.#early.keys().next().value as string);
  }

  /** Call it only once the checks and the stored results have been read. */
  advance(nowMs: number): void {
    for (const target of this.#byKey.values()) {
      const { checks, uncheckedSinceMs, row } = target;
      if (checks.size > 0) target.advance(nowMs);
      else if (row.removedMs > 0) continue;
      else if (uncheckedSinceMs !== undefined && nowMs - uncheckedSinceMs > REMOVED_AFTER_MS)
        target.setRemoved(uncheckedSinceMs);
      else if (uncheckedSinceMs === undefined && nowMs - this.#resumption.nowMs > MISSING_FOR_MS)
        target.setRemoved(this.#resumption.nowMs);
    }
  }

  /** Returns the keys of the removed targets of which nothing is left. */
  dropBefore(ms: number): string[] {
    const gone: string[] = [];
    for (const [key, target] of this.#byKey) {
      if (target.row.removedMs > 0 && target.row.removedMs < ms) gone.push(key);
      else target.dropBefore(ms);
    }
    for (const key of gone) this.#byKey.delete(key);
    return gone;
  }
}
