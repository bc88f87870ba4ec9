import { untilAborted } from "@picket/service/tasks";
import type { Bus } from "./bus.ts";
import { HandlerError } from "./errors.ts";

interface SubscribeOptions {
  /** Of the subscribers with one queue, only one gets each message. */
  readonly queue?: string;
  /** The service does its main work without these messages, so a refusal is no trouble of the bus. */
  readonly isOptional?: boolean;
}

/** Delivers the messages of a subject that no stream keeps, on each new connection, until `signal` aborts. */
export function subscribe(
  bus: Bus,
  what: string,
  subject: string,
  onMessage: (subject: string, data: Uint8Array, reply: (bytes: Uint8Array) => void) => void,
  signal: AbortSignal,
  { queue, isOptional }: SubscribeOptions = {},
): Promise<void> {
  return bus.runOnEachConnection(what, signal, async ({ nc }, connected) => {
    const subscription = nc.subscribe(subject, {
      queue,
      callback(error, message) {
        if (!error) onMessage(message.subject, message.data, (bytes) => message.respond(bytes));
      },
    });
    // The server ends a subscription that it does not permit.
    const refusal = await Promise.race([untilAborted(connected), subscription.closed]);
    subscription.unsubscribe();
    if (refusal) throw isOptional ? new HandlerError(refusal) : refusal;
  });
}
