import { type Child, startChild } from "@picket/programs";
import type { Logger } from "@picket/service";
import { UsageError } from "@picket/service/errors";
import { CommandFailure } from "../context.ts";
import { flagsUnderUp } from "../node-flags.ts";

export interface ServiceProcess extends Child {
  /** `HOST:PORT`, as bound. */
  readonly address: string;
}

type Level = "trace" | "debug" | "info" | "warn" | "error" | "fatal";

/** Runs `picket ARGS` as a process of its own, passes its log on, and resolves once it listens. Until then, `signal` stops it. */
export function startService(
  args: readonly string[],
  env: NodeJS.ProcessEnv,
  log: Logger,
  signal: AbortSignal,
): Promise<ServiceProcess> {
  return new Promise((resolve, reject) => {
    let listening = false;
    const complaints: string[] = [];
    const onLine = (text: string): void => {
      const line = parseLogLine(text);
      if (!line) {
        if (listening) log.error(text);
        else complaints.push(text.replace(/^error: /, ""));
        return;
      }
      const { level, msg, name: _name, time: _time, ...fields } = line;
      // "listening" is how this process announces its own address.
      log[level](fields, "%s", msg === "listening" ? "started" : msg);
      if (msg !== "listening") return;
      listening = true;
      signal.removeEventListener("abort", child.stop);
      resolve({ ...child, address: String(fields.address) });
    };
    const nodeFlags = flagsUnderUp(args[0] ?? "", env.NODE_OPTIONS);
    // glibc would keep freed memory for each of Node's threads. Only a prober has threads that work side by side.
    const ownEnv = args[0] === "prober" ? env : { MALLOC_ARENA_MAX: "1", ...env };
    // A prober's timings would suffer from a scrape or a big reconcile on the same event loop.
    const child = startChild([process.execPath, ...nodeFlags, process.argv[1] as string, ...args], onLine, ownEnv);
    signal.addEventListener("abort", child.stop);
    void child.exited.then((how) => {
      signal.removeEventListener("abort", child.stop);
      const message = complaints.join("\n") || `${args[0]} ended (${how}) before it started`;
      reject(how === 2 ? new UsageError(message) : new CommandFailure(message));
    });
  });
}

function parseLogLine(text: string): ({ level: Level; msg: string } & Record<string, unknown>) | undefined {
  try {
    const line = JSON.parse(text);
    return /^(trace|debug|info|warn|error|fatal)$/.test(line.level) ? line : undefined;
  } catch {
    return undefined;
  }
}
