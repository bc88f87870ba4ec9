import { every } from "@picket/service/tasks";
import { Blindness } from "./alerts/blindness.ts";
import { NoticeDispatcher } from "./delivery/dispatcher.ts";
import { NoticeOutbox } from "./delivery/outbox.ts";
import type { Recorder } from "./recorder.ts";

const LOOK_EVERY_MS = 1000;

/**
 * Tells people when nothing is being recorded. It keeps its deliveries in memory, since the store is what has failed.
 * `whyNotRecording` gives undefined while this process records, or another does.
 */
export async function soundBusAlarm(
  { clock, settings, couriers, sent, sending, onGivenUp }: Recorder,
  whyNotRecording: () => string | undefined,
  signal: AbortSignal,
): Promise<void> {
  const blindness = new Blindness("bus");
  const outbox = new NoticeOutbox([], settings, onGivenUp);
  const dispatcher = new NoticeDispatcher({ outbox, sent, mayAct: () => !signal.aborted, onSent: async () => {} });
  await every(LOOK_EVERY_MS, signal, () => {
    const nowMs = clock.nowMs();
    const reason = whyNotRecording();
    blindness.set(reason ? [reason, "No incident is noticed or told until that is mended."] : [], nowMs);
    const receivers = [...couriers.current().values()].map(({ receiver }) => receiver);
    outbox.update(
      {
        alerts: blindness.alerts(nowMs),
        receivers,
        areReceiversKnown: true,
        isAllInMaintenance: false,
        room: receivers.length,
        roomForTeams: 0,
      },
      nowMs,
    );
    outbox.changed.clear();
    dispatcher.dispatch(couriers.current(), sending);
  });
  await dispatcher.settled();
}
