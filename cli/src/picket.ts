#!/usr/bin/env node
import { setMaxListeners } from "node:events";
import { setFlagsFromString } from "node:v8";
import { main } from "./main.ts";

/** Set by the build. */
declare const PICKET_VERSION: string;

/** A terminal and npm may each deliver the same Ctrl-C, which must not count as asking twice. */
const SAME_SIGNAL_MS = 1000;

// undici parses HTTP in WebAssembly. Optimising that parser would take 10 MiB for good, and save no measurable time.
setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
// This thread has its heap's size by now. Left in place, the flag would also override the limits of helper threads.
if (process.execArgv.some((flag) => flag.startsWith("--max-old-space-size=")))
  setFlagsFromString("--max-old-space-size=0");

const stop = new AbortController();
setMaxListeners(0, stop.signal);
let firstSignalMs = 0;
for (const signal of ["SIGINT", "SIGTERM"] as const) {
  process.on(signal, () => {
    if (!stop.signal.aborted) firstSignalMs = performance.now();
    else if (signal === "SIGINT" && performance.now() - firstSignalMs > SAME_SIGNAL_MS) process.exit(130);
    stop.abort();
  });
}
// `picket render | head` closes the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const { env, stdout, stderr } = process;
const context = { env, stdout, stderr, signal: stop.signal, version: PICKET_VERSION };
process.exitCode = await main(process.argv.slice(2), context);
// A handle that some library left open must not keep a stopped service alive.
setTimeout(() => stdout.write("", () => process.exit()), 1000).unref();
