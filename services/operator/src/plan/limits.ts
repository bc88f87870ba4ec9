import { MAX_CHECK_BYTES } from "@picket/bus/checks";
import type { Path } from "@picket/documents";
import { MAX_TARGETS } from "@picket/kinds/probe";
import type { ProbeNote } from "../notes.ts";

const MIB = 2 ** 20;

/** This is several times what one prober can run, so that only a typo in the interval reaches it. */
const MAX_RUNS_PER_SECOND = 10_000;
/** A scrape repeats a target's labels on some twenty series, and everyone's series are in the same scrape. */
const MAX_LABEL_BYTES = 10 * MIB;
/** One Probe may fill an eighth of the checks' bucket. */
const MAX_STORED_BYTES = 32 * MIB;

/** What one check counts toward the limits of its Probe. */
export interface CheckSize {
  /** It is measured before and after metric relabeling, and the larger counts. */
  readonly labelBytes: number;
  readonly storedBytes: number;
  readonly runsPerSecond: number;
}

export function explainTooLarge(bytes: number): string | undefined {
  if (bytes <= MAX_CHECK_BYTES) return undefined;
  return `with its labels and rules it takes more than the limit of ${MAX_CHECK_BYTES / 1024} KiB`;
}

/** Thrown while a Probe is planned, to refuse all of it. */
export class ProbeRefusedError extends Error {
  readonly note: ProbeNote;

  constructor(path: Path, message: string) {
    super(message);
    this.note = { reason: "InvalidProbe", path, message };
  }
}

/** Adds up a Probe's targets as they are found, so that one which is too large is refused before it is all in memory. */
export class ProbeSize {
  #targets = 0;
  #labelBytes = 0;
  #storedBytes = 0;
  #runsPerSecond = 0;

  /** Throws ProbeRefusedError past a limit. */
  add({ labelBytes, storedBytes, runsPerSecond }: CheckSize): void {
    this.#targets++;
    this.#labelBytes += labelBytes;
    this.#storedBytes += storedBytes;
    this.#runsPerSecond += runsPerSecond;
    const passedLimit = this.#passedLimit();
    if (passedLimit) throw new ProbeRefusedError(["spec", "targets"], passedLimit);
  }

  #passedLimit(): string | undefined {
    if (this.#targets > MAX_TARGETS) {
      return `more than the limit of ${MAX_TARGETS} targets, counting each location; split the Probe`;
    }
    if (Math.round(this.#runsPerSecond) > MAX_RUNS_PER_SECOND) {
      return `its targets need more than the limit of ${MAX_RUNS_PER_SECOND} probes a second; lengthen the interval`;
    }
    if (this.#labelBytes > MAX_LABEL_BYTES) {
      return `the labels of all its targets take more than the limit of ${MAX_LABEL_BYTES / MIB} MiB; shorten them`;
    }
    if (this.#storedBytes <= MAX_STORED_BYTES) return undefined;
    const limit = `the limit of ${MAX_STORED_BYTES / MIB} MiB`;
    return `its targets, each with its labels, parameters and metricRelabelings, take more than ${limit}; shorten those`;
  }
}
