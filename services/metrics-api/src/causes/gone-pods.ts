import type { PodRecord } from "../resources/directory.ts";

const KEPT_MS = 15 * 60_000;
const MAX_PODS = 5000;

export interface GonePod {
  readonly record: PodRecord;
  readonly goneAtMs: number;
}

/** The pods that were deleted lately. Deleting the pod is often the first thing that anyone does about a failure. */
export class GonePods {
  /** Oldest first. */
  readonly #pods: GonePod[] = [];

  add(record: PodRecord, goneAtMs: number): void {
    this.#pods.push({ record, goneAtMs });
    if (this.#pods.length > MAX_PODS) this.#pods.shift();
  }

  in(namespace: string, nowMs: number): GonePod[] {
    return this.#pods.filter(({ record, goneAtMs }) => record.namespace === namespace && nowMs - goneAtMs < KEPT_MS);
  }
}
