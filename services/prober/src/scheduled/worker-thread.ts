import { once } from "node:events";
import type { EventLoopUtilization } from "node:perf_hooks";
import { Worker as Thread } from "node:worker_threads";
import { encodeJobs, type Job } from "@picket/bus/jobs";
import { Wakeup } from "@picket/service/tasks";
import type { ProbeEngine } from "../engine.ts";
import { toPortable } from "../modules/portable.ts";
import type { SealedModules } from "./sealed-modules.ts";
import { type FromThread, sharedClockMs, type ThreadSettings, type ToThread } from "./thread-messages.ts";
import type { WorkerOptions } from "./worker.ts";

export interface ThreadOptions extends Pick<WorkerOptions, "takeJobs" | "clock" | "onResult"> {
  readonly engine: Pick<ProbeEngine, "catalog" | "onReload">;
  readonly sealed: Pick<SealedModules, "onChange">;
  readonly settings: ThreadSettings;
}

/** A worker on a thread of its own. The bus stays on the main thread, which pulls jobs for it when it has room. */
export class ProbeWorkerThread {
  readonly #options: ThreadOptions;
  readonly #gotRoom = new Wakeup();
  #thread: Thread | undefined;
  #hasRoom = false;
  #inFlight = 0;
  #attached = false;

  constructor(options: ThreadOptions) {
    this.#options = options;
  }

  get inFlight(): number {
    return this.#inFlight;
  }

  get attached(): boolean {
    return this.#attached;
  }

  loopUse(): EventLoopUtilization | undefined {
    return this.#thread?.performance.eventLoopUtilization();
  }

  /** Works like `ProbeWorker.run`, and rejects if the thread crashes. */
  async run(signal: AbortSignal): Promise<void> {
    const { engine, sealed, settings, clock, takeJobs } = this.#options;
    const thread = new Thread(new URL("./probing.worker.mjs", import.meta.url), { workerData: settings });
    const send = (message: ToThread): void => thread.postMessage(message);
    const sendModules = (): void =>
      send({ kind: "modules", modules: toPortable(engine.catalog.modules), faults: engine.catalog.faults });
    this.#thread = thread.on("message", (message: FromThread) => this.#receive(message));
    engine.onReload(sendModules);
    sendModules();
    sealed.onChange((key, row) => send({ kind: "team-module", key, row }));

    const taker = {
      untilRoom: async (connected: AbortSignal) => {
        while (!(this.#hasRoom && clock.synced) && !connected.aborted) await this.#gotRoom.wait(connected, 100);
        this.#attached ||= this.#hasRoom;
      },
      onJobs: (jobs: readonly Job[]) => {
        this.#hasRoom = false;
        this.#inFlight += jobs.length;
        // Without the new array, the whole pool that the bytes lie in would be copied.
        send({ kind: "jobs", bytes: new Uint8Array(encodeJobs(jobs)), clockOffsetMs: clock.nowMs() - sharedClockMs() });
      },
    };
    await Promise.all([once(thread, "exit"), takeJobs(taker, signal).then(() => send({ kind: "stop" }))]);
  }

  #receive(message: FromThread): void {
    if (message.kind === "room") {
      this.#hasRoom = true;
      this.#gotRoom.wake();
      return;
    }
    this.#inFlight -= message.results.length;
    for (const result of message.results) this.#options.onResult(result);
  }
}
