import { describeError } from "@picket/service/errors";
import type { ProbeNote } from "../notes.ts";
import { ProbeRefusedError } from "./limits.ts";
import type { PlanSteps, ProbePlan } from "./plan.ts";

/**
 * This is several times what the largest Probe with ordinary rules takes. It counts CPU time, so that no Probe is
 * refused because the machine is busy.
 */
const MAX_CPU_MS = 10_000;
/** Most Probes are planned in one turn. */
const TURN_MS = 300;

export type PlanningResult = { plan: ProbePlan; refusal?: undefined } | { plan?: undefined; refusal: ProbeNote };

/** The work of planning one Probe, done in turns so that a slow one holds up no other. It never throws. */
export class Planning {
  readonly #steps: PlanSteps;
  readonly #maxCpuMs: number;
  #cpuMs = 0;

  constructor(steps: PlanSteps, maxCpuMs: number = MAX_CPU_MS) {
    this.#steps = steps;
    this.#maxCpuMs = maxCpuMs;
  }

  /** Returns undefined if it needs another turn. */
  takeTurn(): PlanningResult | undefined {
    const endMs = performance.now() + TURN_MS;
    const before = process.cpuUsage();
    try {
      do {
        const step = this.#steps.next();
        if (step.done) return { plan: step.value };
      } while (performance.now() < endMs);
    } catch (error) {
      return { refusal: refusalFor(error) };
    }
    this.#cpuMs += process.cpuUsage(before).user / 1000;
    if (this.#cpuMs <= this.#maxCpuMs) return undefined;
    const limit = `the limit of ${this.#maxCpuMs / 1000} s of CPU`;
    const message = `relabeling its targets takes more than ${limit}; simplify the rules, or split the Probe`;
    return { refusal: { reason: "InvalidProbe", path: ["spec"], message } };
  }

  finish(): PlanningResult {
    for (;;) {
      const planned = this.takeTurn();
      if (planned) return planned;
    }
  }
}

/** Whatever one Probe makes the operator throw, a bug included, is an error of that Probe alone. */
export function refusalFor(error: unknown): ProbeNote {
  if (error instanceof ProbeRefusedError) return error.note;
  return { reason: "InvalidProbe", path: ["spec"], message: `cannot be used: ${describeError(error)}` };
}
