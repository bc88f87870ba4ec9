import type { Setting } from "./node-check.ts";

/** Counts the looks at which a node check has seen each thing. It outlives the agent, but not a reboot. */
export type Sightings = Map<string, number>;

export const LEARN_AFTER: Setting<number> = { default: 1_800_000, schema: (types) => types.duration };

/**
 * Learns what a node usually has, so that its loss can be told from its never having been there. A thing counts only
 * after `learnAfterMs`, because an administrator may add a route or plug in a cable for a moment's work.
 */
export class Baseline {
  readonly #sightings: Sightings;
  readonly #neededLooks: number;

  constructor(sightings: Sightings, settings: { readonly learnAfterMs: number; readonly intervalMs: number }) {
    this.#sightings = sightings;
    this.#neededLooks = 1 + Math.ceil(settings.learnAfterMs / settings.intervalMs);
  }

  /** Call this once in each look. Something that goes before it has been learned starts again from nothing. */
  observe(present: ReadonlySet<string>): void {
    for (const [key, looks] of this.#sightings) {
      if (looks < this.#neededLooks && !present.has(key)) this.#sightings.delete(key);
    }
    for (const key of present) {
      // The count stops rising, so that the saved state stops changing.
      this.#sightings.set(key, Math.min((this.#sightings.get(key) ?? 0) + 1, this.#neededLooks));
    }
  }

  learned(): string[] {
    return [...this.#sightings].filter(([, looks]) => looks >= this.#neededLooks).map(([key]) => key);
  }

  forget(key: string): void {
    this.#sightings.delete(key);
  }
}
