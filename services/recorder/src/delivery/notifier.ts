import type { OwnedBucket } from "@picket/bus/recording";
import { picket } from "@picket/proto/history";
import pLimit from "p-limit";
import { areAllLoaded } from "../declared/objects.ts";
import { FULL_SHARE, type RowWrite } from "../history/store.ts";
import type { Recorder } from "../recorder.ts";
import { NoticeDispatcher } from "./dispatcher.ts";
import { type Delivery, NoticeOutbox, type OutboxView } from "./outbox.ts";

/** A delivery with both of its notices at their longest takes about this much. */
const MAX_DELIVERY_BYTES = 64 * 1024;
/** The rest of the store is kept for the Receivers of the platform. */
const TEAMS_SHARE = 0.5;

/** Stores what each Receiver is owed before it sends it, and that it has been sent straight after. */
export class Notifier {
  readonly outbox: NoticeOutbox;
  readonly #recorder: Recorder;
  readonly #bucket: OwnedBucket;
  readonly #dispatcher: NoticeDispatcher;
  readonly #oneSaveAtATime = pLimit(1);
  #failure: unknown;

  constructor(recorder: Recorder, bucket: OwnedBucket, mayAct: () => boolean) {
    const { bus, settings, sent, onGivenUp } = recorder;
    const stored = [...bucket.rows.values()].flatMap((bytes) => {
      const delivery = bus.decode("deliveries", () => picket.v1.RecorderRow.decode(bytes).delivery);
      return delivery?.firing ? [delivery as Delivery] : [];
    });
    this.outbox = new NoticeOutbox(stored, settings, onGivenUp);
    this.#recorder = recorder;
    this.#bucket = bucket;
    this.#dispatcher = new NoticeDispatcher({
      outbox: this.outbox,
      sent,
      mayAct: () => mayAct() && this.#failure === undefined,
      onSent: () => this.#save(),
    });
  }

  /** Rejects once any write has failed. */
  async notify(
    view: Omit<OutboxView, "receivers" | "areReceiversKnown" | "room" | "roomForTeams">,
    nowMs: number,
  ): Promise<void> {
    const couriers = this.#recorder.couriers.current();
    const receivers = [...couriers.values()].map(({ receiver }) => receiver);
    const { limitBytes, bytes } = this.#bucket;
    // A delivery doubles in size when its alert ends, and all may end at once.
    const roomIn = (share: number): number => Math.floor((share * limitBytes - 2 * bytes) / MAX_DELIVERY_BYTES);
    const room = { room: roomIn(FULL_SHARE), roomForTeams: roomIn(TEAMS_SHARE) };
    const areReceiversKnown = areAllLoaded(this.#recorder.sources);
    this.outbox.update({ ...view, receivers, areReceiversKnown, ...room }, nowMs);
    await this.#save();
    if (this.#failure !== undefined) throw this.#failure;
    this.#dispatcher.dispatch(couriers, this.#recorder.sending);
  }

  /** Waits for the requests that are under way. */
  settled(): Promise<void> {
    return this.#dispatcher.settled();
  }

  #save(): Promise<void> {
    return this.#oneSaveAtATime(async () => {
      const writes = [...this.outbox.changed].map(([key, delivery]): RowWrite => {
        return [key, delivery && picket.v1.RecorderRow.encode({ delivery }).finish()];
      });
      this.outbox.changed.clear();
      // It has no signal, because what was sent while the term ended must still be stored.
      await this.#bucket.write(writes, new AbortController().signal).catch((error: unknown) => {
        this.#failure ??= error;
      });
    });
  }
}
