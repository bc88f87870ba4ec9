import type { Notice } from "../alerts/alert.ts";
import type { Courier } from "./courier.ts";
import { type Delivery, deliveryKeyOf, type NoticeOutbox, nextNoticeOf } from "./outbox.ts";

const MAX_REMEMBERED = 10_000;
const REPEATED_AT_ONCE = 50;

/** The last notice of each delivery that this process got through, in case it could not store that it had. */
export class SentNotices {
  readonly #byDelivery = new Map<string, string>();

  has(delivery: Delivery, notice: Notice): boolean {
    return this.#byDelivery.get(deliveryKeyOf(delivery)) === identityOf(delivery, notice);
  }

  add(delivery: Delivery, notice: Notice): void {
    this.#byDelivery.delete(deliveryKeyOf(delivery));
    this.#byDelivery.set(deliveryKeyOf(delivery), identityOf(delivery, notice));
    if (this.#byDelivery.size > MAX_REMEMBERED) this.#byDelivery.delete(this.#byDelivery.keys().next().value as string);
  }
}

function identityOf({ queuedMs }: Delivery, { severity, endMs }: Notice): string {
  return `${queuedMs} ${severity} ${endMs}`;
}

interface DispatcherOptions {
  readonly outbox: NoticeOutbox;
  readonly sent: SentNotices;
  /** Whether this process is the one to send. */
  mayAct(): boolean;
  /** Stores the outbox. It never rejects. */
  onSent(): Promise<void>;
}

/** Works off each Receiver's notices in order. Receivers do not wait for each other. */
export class NoticeDispatcher {
  readonly #options: DispatcherOptions;
  /** By the Receivers' ids. */
  readonly #running = new Map<string, Promise<void>>();
  readonly #repeatedAtMs = new WeakMap<Courier, number>();

  constructor(options: DispatcherOptions) {
    this.#options = options;
  }

  /** Starts on what is due, and does not wait for it. */
  dispatch(couriers: ReadonlyMap<string, Courier>, signal: AbortSignal): void {
    for (const [id, courier] of couriers) {
      if (this.#running.has(id)) continue;
      const isCurrent = (): boolean => couriers.get(id) === courier;
      this.#running.set(
        id,
        this.#drain(courier, isCurrent, signal).finally(() => this.#running.delete(id)),
      );
    }
  }

  async settled(): Promise<void> {
    await Promise.all(this.#running.values());
  }

  async #drain(courier: Courier, isCurrent: () => boolean, signal: AbortSignal): Promise<void> {
    const { outbox, sent, mayAct, onSent } = this.#options;
    const maySend = (): boolean => mayAct() && isCurrent() && !courier.isResting && !signal.aborted;
    while (maySend()) {
      const waiting = outbox
        .of(courier.receiver.id)
        .filter((one) => nextNoticeOf(one) && !courier.hasRefused(one.firing));
      const [delivery] = waiting.sort((a, b) => a.queuedMs - b.queuedMs);
      const notice = delivery && nextNoticeOf(delivery);
      if (!notice) break;
      // A Receiver that needs repeats knows an alert by its labels, and would keep the less severe one firing.
      const superseded = courier.format.repeatEveryMs && delivery.superseded ? [delivery.superseded] : [];
      const error = sent.has(delivery, notice) ? undefined : await courier.send([notice, ...superseded], signal);
      // The next call tries again, and then sends whatever is the oldest.
      if (error !== undefined) return;
      sent.add(delivery, notice);
      outbox.markSent(delivery, notice);
      await onSent();
    }
    if (maySend()) await this.#repeat(courier, signal);
  }

  async #repeat(courier: Courier, signal: AbortSignal): Promise<void> {
    const { repeatEveryMs } = courier.format;
    if (
      !repeatEveryMs ||
      performance.now() - (this.#repeatedAtMs.get(courier) ?? Number.NEGATIVE_INFINITY) < repeatEveryMs
    )
      return;
    this.#repeatedAtMs.set(courier, performance.now());
    const told = this.#options.outbox.of(courier.receiver.id).filter((delivery) => !nextNoticeOf(delivery));
    while (told.length > 0 && !courier.isResting) {
      const notices = told.splice(0, REPEATED_AT_ONCE).map(({ firing }) => firing);
      await courier.send(notices as [Notice, ...Notice[]], signal);
    }
  }
}
