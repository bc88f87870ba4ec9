import { clip } from "@picket/documents";
import type { Finding } from "./notes.ts";
import type { Target } from "./targets.ts";

/** Which Probe writes which series. A Probe keeps a series for as long as it wants it. */
export class SeriesClaims {
  readonly #holders = new Map<string, string>();
  readonly #held = new Map<string, Set<string>>();

  holderOf(series: string): string | undefined {
    return this.#holders.get(series);
  }

  /** Takes the series if it is free, and says whether the Probe now has it. */
  claim(probe: string, series: string): boolean {
    if (this.#holders.has(series)) return this.#holders.get(series) === probe;
    this.#holders.set(series, probe);
    this.#held.set(probe, (this.#held.get(probe) ?? new Set<string>()).add(series));
    return true;
  }

  /** Gives up the Probe's other series, and says whether there were any. */
  keepOnly(probe: string, wanted: { has(series: string): boolean }): boolean {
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
}

export function collision({ path, check }: Target, holder: string): Finding {
  const rival = `the Probe ${holder} already yields the same series`;
  const message = `${JSON.stringify(check.task.target)} is not probed: ${rival}; give one another jobName or label`;
  return { reason: "DuplicateSeries", path, message: clip(message) };
}
