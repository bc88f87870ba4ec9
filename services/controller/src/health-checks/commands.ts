import { setImmediate } from "node:timers/promises";
import { formatDuration } from "@picket/durations";
import type { ExecEnd, Execution } from "@picket/kube/exec";
import { describeError, every, pause, Wakeup } from "@picket/tasks";
import type { Probe } from "./probe.ts";
import type { OnReport, Report } from "./report.ts";

/** As in the kubelet, an error is tried again at once. */
const TRIES = 3;
const MAX_MESSAGE_LENGTH = 512;
/** How long a run waits for commands that timed out, once they are many. */
const STRAGGLER_WAIT_MS = 60_000;

export interface CommandRunner {
  readonly start: (signal: AbortSignal) => Promise<Execution>;
  /** Runs `work` when there is room for another command. */
  readonly admit: (work: () => Promise<Report>) => Promise<Report>;
}

/**
 * Runs an exec probe once a period until abort. The exec API cannot kill a command that has timed out, so those are
 * watched: once there are enough for a verdict, the probe slows down instead of filling the container with processes.
 */
export async function runCommands(
  runner: CommandRunner,
  probe: Pick<Probe, "periodSeconds" | "timeoutSeconds" | "failureThreshold">,
  onReport: OnReport,
  signal: AbortSignal,
): Promise<void> {
  const timeoutMs = probe.timeoutSeconds * 1000;
  const stragglers = new Set<Execution>();
  const stragglerEnded = new Wakeup();

  const attempt = async (): Promise<Report> => {
    const execution = await runner.start(signal);
    const startedMs = performance.now();
    const end = await within(timeoutMs, execution.ended);
    const durationMs = performance.now() - startedMs;
    if (end) return { ...judge(end), durationMs };
    // Silence may be the API server's or the node's, and this process may have stood still while the command ended.
    const connected = await Promise.race([execution.isConnected(), execution.ended.then(() => false)]);
    if (!connected) {
      execution.disconnect();
      throw new Error("the timeout passed while the container runtime did not answer");
    }
    stragglers.add(execution);
    void execution.ended.then(() => stragglers.delete(execution) && stragglerEnded.wake());
    const message = `the command timed out after ${formatDuration(timeoutMs)}`;
    return { result: "failure", reason: "Timeout", message, durationMs };
  };

  const run = async (): Promise<Report> => {
    for (let tries = 1; ; tries++) {
      const report = await attempt().catch((error: unknown) => ({
        ...judge({ error: describeError(error) }),
        durationMs: 0,
      }));
      if (report.result !== "error" || tries === TRIES || signal.aborted) return report;
    }
  };

  const makeRoom = async (): Promise<void> => {
    const untilMs = performance.now() + STRAGGLER_WAIT_MS;
    while (stragglers.size >= probe.failureThreshold && !signal.aborted) {
      if (performance.now() >= untilMs) return [...stragglers][0]?.disconnect();
      await stragglerEnded.wait(signal, untilMs - performance.now());
    }
  };

  await every(probe.periodSeconds * 1000, signal, async () => {
    await makeRoom();
    const report = await runner.admit(run);
    if (!signal.aborted) onReport(report);
  });
}

async function within<T>(timeoutMs: number, promise: Promise<T>): Promise<T | undefined> {
  const settled = new AbortController();
  // One more turn after the timer, so that what has already arrived is read first.
  const late = pause(timeoutMs, settled.signal).then(() => setImmediate(undefined));
  return Promise.race([promise, late]).finally(() => settled.abort());
}

function judge(end: ExecEnd): Omit<Report, "durationMs"> {
  if ("error" in end) return { result: "error", reason: "ExecError", message: oneLine(end.error) };
  if (end.exitCode === 0) return { result: "success", reason: "", message: "" };
  const output = oneLine(end.output);
  const message = `the command exited with ${end.exitCode}${output && `: ${output}`}`;
  return { result: "failure", reason: "ExitCode", message };
}

/** The text ends up in a terminal, by way of kubectl. Through a Buffer, because a cut may split a surrogate pair. */
function oneLine(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return Buffer.from(line.slice(0, MAX_MESSAGE_LENGTH)).toString();
}
