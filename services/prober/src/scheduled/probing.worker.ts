import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { decodeJobs, type JobTaker } from "@picket/bus/jobs";
import type { Result } from "@picket/bus/results";
import { createLogger } from "@picket/service/log";
import { Wakeup } from "@picket/service/tasks";
import { ProbeEngine } from "../engine.ts";
import { fromPortable } from "../modules/portable.ts";
import { networkOf } from "../net/network.ts";
import { TeamModuleCatalog } from "../team/catalog.ts";
import { type FromThread, sharedClockMs, type ThreadSettings, type ToThread } from "./thread-messages.ts";
import { ProbeWorker } from "./worker.ts";

// The entry point of each further probing thread. Its counterpart on the main thread is ProbeWorkerThread.

/** Results are sent in batches, since each message copies their series anew. This is the longest that one waits. */
const LINGER_MS = 20;

const port = parentPort as MessagePort;
const settings = workerData as ThreadSettings;
const log = await createLogger("prober", settings.logLevel as "info", settings.isLogReadable);
const teamModules = new TeamModuleCatalog(settings.sealingSeed);
const engine = new ProbeEngine({ ...settings, network: networkOf(settings), teamModules, log });
const stop = new AbortController();
const send = (message: FromThread): void => port.postMessage(message);

let results: Result[] = [];
let clockOffsetMs = 0;

function flush(): void {
  send({ kind: "results", results });
  results = [];
}

async function takeJobs(taker: JobTaker, signal: AbortSignal): Promise<void> {
  const gotJobs = new Wakeup();
  port.on("message", (message: ToThread) => {
    if (message.kind === "modules") return void engine.setModules(fromPortable(message.modules), message.faults);
    if (message.kind === "team-module") return teamModules.set(message.key, message.row);
    if (message.kind === "stop") return stop.abort();
    clockOffsetMs = message.clockOffsetMs;
    taker.onJobs(decodeJobs(message.bytes));
    gotJobs.wake();
  });
  for (;;) {
    await taker.untilRoom(signal);
    if (signal.aborted) return;
    send({ kind: "room" });
    await gotJobs.wait(signal);
  }
}

await engine.preload();
await new ProbeWorker({
  takeJobs,
  engine,
  concurrency: settings.concurrency,
  clock: { synced: true, nowMs: () => sharedClockMs() + clockOffsetMs },
  onResult(result) {
    if (results.length === 0) setTimeout(flush, LINGER_MS);
    results.push(result);
  },
}).run(stop.signal);
flush();
// This ends only the thread, whose resolver or ping sockets may still hold its loop open.
process.exit(0);
