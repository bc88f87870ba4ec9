import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** Longer than a service takes to drain. */
const KILL_AFTER_MS = 20_000;

// The shell becomes the program, and leaves a watcher on its standard input. That pipe closes when we or the
// program end, for whatever reason, and the watcher then stops the process group, which is theirs alone.
const TETHER = 'exec 3<&0 </dev/null; (read -r _ <&3; kill 0) >/dev/null 2>&1 & exec "$@" 3<&-';

export interface Child {
  readonly pid: number;
  /** Resolves with the exit code, or the name of the signal that ended it, once all its output has been seen. */
  readonly exited: Promise<number | string>;
  /** Sends a signal, unless it has already ended. */
  kill(signal: NodeJS.Signals): void;
  /** SIGTERM, then SIGKILL if that takes too long. */
  stop(): Promise<number | string>;
}

/** Starts a program that cannot outlive this process. It has its own process group, so Ctrl-C reaches only us. */
export function startChild(
  command: readonly string[],
  onLine: (line: string) => void,
  env: NodeJS.ProcessEnv = process.env,
): Child {
  const child = spawn("/bin/sh", ["-c", TETHER, "sh", ...command], { env, detached: true });
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", onLine);
  const exited = new Promise<number | string>((resolve) => {
    child.once("error", (error) => resolve(error.message));
    child.once("close", (code, signal) => resolve(code ?? String(signal)));
  });
  return {
    pid: child.pid as number,
    exited,
    kill: (signal) => void child.kill(signal),
    async stop() {
      child.kill("SIGTERM");
      child.kill("SIGCONT");
      const timer = setTimeout(() => child.kill("SIGKILL"), KILL_AFTER_MS);
      return exited.finally(() => clearTimeout(timer));
    },
  };
}
