import type { Attempt } from "../probe/attempt.ts";
import { Failure } from "../probe/failure.ts";
import type { Threads } from "../probe/threads.ts";
import { type BodyRules, compileBodyRules, hasCel, type Mismatch } from "./body-rules.ts";

/** Patterns take well under a millisecond on this much, which is less than a thread would cost. */
const INLINE_BYTES = 16 * 1024;

/** It may take `body`'s memory away. */
export type BodyMatcher = (attempt: Attempt, body: Buffer) => Promise<Mismatch | undefined>;

/** Large bodies, and CEL, which has no bound on its time, are judged on a thread that the deadline can end. */
export async function bodyMatcher(rules: BodyRules, threads: Threads): Promise<BodyMatcher> {
  const inline = hasCel(rules) ? undefined : await compileBodyRules(rules);
  // Starts the thread and compiles the rules there, so that no probe's duration includes that. It does not queue
  // behind other work, since no deadline is running yet.
  const warmUp = threads.run({ rules, body: new Uint8Array() });
  if (warmUp.queued()) warmUp.cancel();
  else await warmUp.output;
  return async (attempt, body) => {
    if (inline && body.length <= INLINE_BYTES) return inline(body);
    const { output, cancel, queued } = threads.run<Mismatch | undefined>({ rules, body }, [body.buffer as ArrayBuffer]);
    attempt.defer(cancel);
    try {
      return await attempt.race(output);
    } catch (error) {
      if (error instanceof Failure && !error.isLocal) {
        if (queued()) throw new Failure("local_resources", "too many bodies are being matched at once");
        throw new Failure(error.reason, "the body had arrived, but matching it took until the deadline");
      }
      if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      throw new Failure("body_too_large", "matching the body takes more memory than its thread may use");
    }
  };
}
