import type { Check, CheckOwner } from "@picket/bus/checks";
import { historyKeyOf } from "@picket/bus/history";
import type { Result } from "@picket/bus/results";

/** A target has failed, or passed again, often enough in a row. */
export interface TargetChange {
  readonly owner: CheckOwner;
  readonly failing: boolean;
  /** The target, and why it fails. */
  readonly text: string;
}

interface Streak {
  readonly owner: CheckOwner;
  readonly name: string;
  readonly historyKey: string;
  readonly specHash: string;
  failing: boolean;
  /** How many results in a row have disagreed with `failing`. */
  contraryResults: number;
  slotMs: number;
}

/** Follows each target's results. A target counts as passing until it has been seen to fail. */
export class Streaks {
  readonly #threshold: number;
  readonly #byCheck = new Map<string, Streak>();

  readonly #isInMaintenance: (historyKey: string) => boolean;

  constructor(threshold: number, isInMaintenance: (historyKey: string) => boolean = () => false) {
    this.#isInMaintenance = isInMaintenance;
    this.#threshold = threshold;
  }

  /** An edit restarts the count and keeps `failing`, so that an edit that fixes a target is reported as a recovery. */
  setCheck(id: string, check: Check): void {
    const { owner, task, specHash, quorum, location } = check;
    const before = this.#byCheck.get(id);
    if (before?.specHash === specHash) return;
    const name = `${task.target}${quorum > 0 ? ` from ${location}` : ""}`;
    this.#byCheck.set(id, {
      owner,
      name,
      historyKey: historyKeyOf(check),
      specHash,
      failing: before?.failing ?? false,
      contraryResults: 0,
      slotMs: 0,
    });
  }

  deleteCheck(id: string): void {
    this.#byCheck.delete(id);
  }

  /** A result that repeats, is superseded, was not measured or falls in maintenance counts for nothing. */
  add({ run, verdict, reason, detail }: Result): TargetChange | undefined {
    const streak = this.#byCheck.get(run.check);
    const isMeasured = verdict === "success" || verdict === "failure";
    if (!isMeasured || streak?.specHash !== run.specHash || run.slotMs <= streak.slotMs) return undefined;
    const failing = verdict === "failure";
    streak.slotMs = run.slotMs;
    const isContrary = failing !== streak.failing && !this.#isInMaintenance(streak.historyKey);
    streak.contraryResults = isContrary ? streak.contraryResults + 1 : 0;
    if (streak.contraryResults < this.#threshold) return undefined;
    streak.failing = failing;
    streak.contraryResults = 0;
    return { owner: streak.owner, failing, text: failing ? `${streak.name} (${reason}: ${detail})` : streak.name };
  }
}
