import { parentPort, Worker } from "node:worker_threads";

const HEAP_LIMIT_MIB = 192;

export interface RunningJob<Output> {
  readonly output: Promise<Output>;
  /** Whether it is still waiting for a thread. */
  queued(): boolean;
  /** Drops the job, and ends its thread if it has begun. `output` then never settles. */
  cancel(): void;
}

interface Job {
  readonly input: unknown;
  readonly transfer: readonly ArrayBuffer[];
  readonly resolve: (output: never) => void;
  readonly reject: (error: unknown) => void;
}

/** A few threads for work that would delay the timestamps of other probes. They start when first needed. */
export class Threads {
  readonly #entry: URL;
  readonly #limit: number;
  readonly #queue = new Set<Job>();
  readonly #workers = new Map<Worker, Job | undefined>();

  /** `name` is that of a NAME.worker.ts, which the build puts beside the command. */
  constructor(name: string, limit: number) {
    this.#entry = new URL(`./${name}.worker.mjs`, import.meta.url);
    this.#limit = limit;
  }

  run<Output>(input: unknown, transfer: readonly ArrayBuffer[] = []): RunningJob<Output> {
    let job: Job;
    const output = new Promise<Output>((resolve, reject) => {
      job = { input, transfer, resolve, reject };
      this.#queue.add(job);
      this.#dispatch();
    });
    const cancel = (): void => {
      this.#queue.delete(job);
      for (const [worker, running] of this.#workers) if (running === job) this.#retire(worker);
    };
    return { output, cancel, queued: () => this.#queue.has(job) };
  }

  #dispatch(): void {
    for (const job of this.#queue) {
      const idle = [...this.#workers].find(([, running]) => !running)?.[0];
      const worker = idle ?? (this.#workers.size < this.#limit ? this.#start() : undefined);
      if (!worker) return;
      this.#queue.delete(job);
      this.#workers.set(worker, job);
      worker.ref();
      worker.postMessage(job.input, [...job.transfer]);
    }
  }

  #start(): Worker {
    const resourceLimits = { maxOldGenerationSizeMb: HEAP_LIMIT_MIB, maxYoungGenerationSizeMb: 4 };
    const worker = new Worker(this.#entry, { resourceLimits });
    worker.on("message", (output) => {
      if (!this.#workers.has(worker)) return;
      this.#workers.get(worker)?.resolve(output as never);
      this.#workers.set(worker, undefined);
      worker.unref();
      this.#dispatch();
    });
    worker.on("error", (error) => {
      this.#workers.get(worker)?.reject(error);
      this.#retire(worker);
    });
    return worker;
  }

  #retire(worker: Worker): void {
    this.#workers.delete(worker);
    void worker.terminate();
    this.#dispatch();
  }
}

/** The body of a NAME.worker.ts. */
export function serveJobs<Input>(handle: (input: Input) => unknown): void {
  parentPort?.on("message", async (input: Input) => parentPort?.postMessage(await handle(input)));
}
