import { clip } from "@picket/documents";
import type { ProbeNote } from "./notes.ts";
import type { PlannedCheck } from "./plan/target-resolver.ts";

/** Records which Probe writes which series, so that no two write the same. A Probe has a series until it releases it. */
export class SeriesClaims {
  readonly #holders = new Map<string, string>();
  readonly #held = new Map<string, Set<string>>();

  holderOf(series: string): string | undefined {
    return this.#holders.get(series);
  }

  countOf(probe: string): number {
    return this.#held.get(probe)?.size ?? 0;
  }

  /** Takes the series if it is free, and says whether the Probe now has it. */
  claim(probe: string, series: string): boolean {
    if (this.#holders.has(series)) return this.#holders.get(series) === probe;
    this.#holders.set(series, probe);
    this.#held.set(probe, (this.#held.get(probe) ?? new Set<string>()).add(series));
    return true;
  }

  /** Releases the Probe's series that are not wanted, and says whether there were any. */
  releaseExcept(probe: string, wanted: { has(series: string): boolean }): boolean {
    const held = this.#held.get(probe) ?? new Set();
    const before = held.size;
    for (const series of held) {
      if (wanted.has(series)) continue;
      held.delete(series);
      this.#holders.delete(series);
    }
    if (held.size === 0) this.#held.delete(probe);
    return held.size < before;
  }

  /** Explains why a check whose series could not be claimed is not published. A `team` learns no other's names. */
  collisionNote({ path, check, series }: PlannedCheck, team?: string): ProbeNote {
    const holder = this.holderOf(series) ?? "";
    const isHidden = team !== undefined && !holder.startsWith(`${team}/`);
    const rival = `${isHidden ? "a Probe of another namespace" : `the Probe ${holder}`} already yields the same series`;
    const message = `${JSON.stringify(check.task.target)} is not probed: ${rival}; give one another jobName or label`;
    return { reason: "DuplicateSeries", path, message: clip(message) };
  }
}
