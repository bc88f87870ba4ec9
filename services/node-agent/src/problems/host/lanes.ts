import { formatDuration } from "@picket/durations";

/** Node's pool has four threads, and one must stay free for name lookups and compression. */
const THREADS = 3;
const PATIENCE_MS = 10_000;

/** A call that was started, and that the disk has not answered. */
export class HungError extends Error {
  override readonly name = "HungError";
}

/**
 * Runs calls that touch a disk. One that hangs holds a thread for good, so the caller stops waiting for it, no second
 * call is made for the same path, and such calls can never take the whole pool.
 */
export class Lanes {
  readonly #patienceMs: number;
  readonly #hung = new Set<string>();
  readonly #busy = new Set<string>();
  readonly #waiting = new Set<{ readonly path: string; start(): void }>();

  constructor(patienceMs = PATIENCE_MS) {
    this.#patienceMs = patienceMs;
  }

  run<T>(path: string, call: () => Promise<T>): Promise<T> {
    const hang = (): HungError => new HungError(`${path} has not answered for ${formatDuration(this.#patienceMs)}`);
    if (this.#hung.has(path)) return Promise.reject(hang());
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        if (this.#waiting.delete(turn)) return reject(new Error(`${path} was not read, because other reads hang`));
        this.#hung.add(path);
        reject(hang());
      }, this.#patienceMs).unref();
      const start = (): void => {
        timer.refresh();
        void call()
          .finally(() => {
            clearTimeout(timer);
            this.#hung.delete(path);
            this.#busy.delete(path);
            this.#dispatch();
          })
          .then(resolve, reject);
      };
      const turn = { path, start };
      this.#waiting.add(turn);
      this.#dispatch();
    });
  }

  #dispatch(): void {
    for (const turn of this.#waiting) {
      if (this.#busy.size >= THREADS) return;
      if (this.#busy.has(turn.path)) continue;
      this.#waiting.delete(turn);
      this.#busy.add(turn.path);
      turn.start();
    }
  }
}
