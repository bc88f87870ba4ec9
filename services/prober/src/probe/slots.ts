import type { Attempt } from "./attempt.ts";

/** Lets a fixed number of probes at a time hold something costly. The others queue. */
export class Slots {
  readonly #queue = new Set<() => void>();
  #free: number;

  constructor(count: number) {
    this.#free = count;
  }

  /** Resolves once the attempt has a slot, which it keeps until it is closed. */
  take(attempt: Attempt): Promise<void> {
    return attempt.wait((resolve) => {
      if (this.#free > 0) {
        this.#free--;
        resolve();
      } else {
        this.#queue.add(resolve);
      }
      attempt.defer(() => this.#queue.delete(resolve) || this.#release());
    });
  }

  #release(): void {
    const [next] = this.#queue;
    if (next && this.#queue.delete(next)) next();
    else this.#free++;
  }
}
