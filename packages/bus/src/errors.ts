import { NoRespondersError } from "@nats-io/transport-node";
import { describeError } from "@picket/service/errors";

/** A failure that does not count as a trouble of the bus, such as that of a handler which writes to the API server. */
export class HandlerError extends Error {
  override readonly name = "HandlerError";

  constructor(cause: unknown) {
    super(describeError(cause), { cause });
  }
}

/**
 * The client calls every request that nobody answers "jetstream is not enabled". That holds for the API, but for a
 * write it is far more often an election or a wiped store.
 */
export function describeBusError(error: unknown): string {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof NoRespondersError && !cause.subject.startsWith("$JS."))
      return `no stream answers on ${cause.subject}: it is missing or has no leader`;
  }
  return describeError(error);
}

export function isDenied(error: unknown): boolean {
  return /permissions violation/i.test(describeError(error));
}
