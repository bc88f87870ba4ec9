import type { Attempt } from "../probe/attempt.ts";
import type { SharedResources } from "../probe/driver.ts";
import { Failure, failureOf } from "../probe/failure.ts";
import type { TargetRecord } from "../probe/pacer.ts";
import type { BufferedBody } from "./body-memory.ts";
import { type BodyFindings, type BodyRules, compileBodyRules, hasCel, sizeOfPatterns } from "./body-rules.ts";

/** Patterns take well under a millisecond on a body of this size, so sending it to a thread would cost more. */
const INLINE_BYTES = 16 * 1024;
/** Larger patterns than this are matched in place only on a body that is smaller by as much. */
const USUAL_PATTERN_SIZE = 200;
/** The quick thread takes bodies up to this size, and gives each this long when others are waiting. */
const QUICK_BYTES = 512 * 1024;
const QUICK_MS = 1000;
/** A body that has never been matched goes after those that are known to be quicker than this. */
const UNKNOWN_MS = 100;
/** The body is blamed for a timeout only if matching it took this share of the whole probe. */
const MIN_MATCHED_SHARE = 0.5;

export interface MatchRequest {
  readonly rules: BodyRules;
  readonly body: Uint8Array<ArrayBuffer>;
}

export interface MatchReply {
  readonly findings: BodyFindings;
  /** It leaves out the time to start the thread and to compile the rules. */
  readonly durationMs: number;
}

/** Matches a body against a module's rules. The body's memory may be handed to another thread. */
export type BodyMatcher = (attempt: Attempt, body: BufferedBody) => Promise<BodyFindings>;

export function isSlowToMatch(past: TargetRecord | undefined): boolean {
  return (past?.matchMs ?? 0) >= QUICK_MS;
}

/** Large bodies, and CEL, which has no bound on its time, are matched on a thread that the deadline can end. */
export async function bodyMatcher(rules: BodyRules, threads: SharedResources["matchers"]): Promise<BodyMatcher> {
  const inline = hasCel(rules) ? undefined : await compileBodyRules(rules);
  const inlineBytes = INLINE_BYTES / Math.max(1, sizeOfPatterns(rules) / USUAL_PATTERN_SIZE);
  // Starts the thread and compiles the rules there, so that no probe's deadline includes that. It does not queue
  // behind other work, since no deadline is running yet. If it fails, the probes that need the thread say so.
  if (threads.quick.isIdle) await threads.quick.run({ rules, body: new Uint8Array() }).output.catch(() => {});
  return async (attempt, body) => {
    if (body.isDropped) throw dropped();
    if (inline && body.length <= inlineBytes) return inline(body.bytes);
    return matchOnThread(attempt, rules, body, threads);
  };
}

/** Small bodies have a thread of their own, so that they never wait for those that are large or known to be slow. */
async function matchOnThread(
  attempt: Attempt,
  rules: BodyRules,
  body: BufferedBody,
  { quick, slow }: SharedResources["matchers"],
): Promise<BodyFindings> {
  const { pacer } = attempt;
  const isQuick = body.length <= QUICK_BYTES && !isSlowToMatch(pacer.past);
  const thread = isQuick && (quick.isIdle || !slow.isIdle) ? quick : slow;
  let startMs: number | undefined;
  let quickTimer: NodeJS.Timeout | undefined;
  const yieldQuickThread = (): void => {
    if (quick.waiting > 0) attempt.abort(new Failure("local_resources", "the body is slow to match, and others wait"));
    else quickTimer?.refresh();
  };
  const onStart = (): void => {
    startMs = performance.now();
    if (thread === quick) quickTimer = setTimeout(yieldQuickThread, QUICK_MS);
  };
  const request: MatchRequest = { rules, body: body.bytes };
  const rank = pacer.past?.matchMs ?? UNKNOWN_MS;
  const { output, cancel } = thread.run<MatchReply>(request, { transfer: [request.body.buffer], rank, onStart });
  body.onDrop = () => {
    cancel();
    attempt.abort(dropped());
  };
  try {
    const { findings, durationMs } = await pacer.waitFor(output);
    pacer.matchMs = durationMs;
    return findings;
  } catch (error) {
    const nowMs = performance.now();
    const ranMs = nowMs - (startMs ?? nowMs);
    if (ranMs > rank) pacer.matchMs = ranMs;
    if (!(error instanceof Failure)) throw threadFailure(error, attempt, thread === quick);
    if (!attempt.timedOut) throw error;
    if (ranMs < (nowMs - attempt.startMs) * MIN_MATCHED_SHARE) {
      throw new Failure("local_resources", "the body had arrived, but there was no time left to match it");
    }
    throw new Failure("timeout_transfer", "the body had arrived, but matching it took until the deadline");
  } finally {
    clearTimeout(quickTimer);
    cancel();
  }
}

function threadFailure(error: unknown, attempt: Attempt, wasQuick: boolean): Failure {
  if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") {
    return new Failure("local_resources", failureOf(error, "the thread that matches bodies failed").detail);
  }
  // From now on it goes to the slow thread, whose heap is larger.
  attempt.pacer.matchMs = Math.max(attempt.pacer.matchMs ?? 0, QUICK_MS);
  const detail = "matching the body takes more memory than its thread may use";
  return new Failure(wasQuick ? "local_resources" : "body_too_large", detail);
}

function dropped(): Failure {
  return new Failure("local_resources", "too many large bodies are being matched at once");
}
