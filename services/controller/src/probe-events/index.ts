import type { CheckOwner } from "@picket/bus/checks";
import { MaintenanceTable } from "@picket/bus/maintenance";
import { type KubeObject, keyOf, pathOf, RESOURCES, referenceTo } from "@picket/kinds/resources";
import { every, runTogether, type Task } from "@picket/service/tasks";
import type { BusController } from "../controller.ts";
import { followTargets, type TargetListener } from "../target-feed.ts";
import { Streaks, type TargetChange } from "./streaks.ts";

/** A Probe's targets that change within this time share an Event, so an outage does not flood the API server. */
const GATHER_MS = 5000;
const MAX_NAMED_TARGETS = 3;

/** The targets of one Probe that will share an Event. */
interface EventBatch {
  readonly owner: CheckOwner;
  readonly failing: boolean;
  readonly texts: string[];
  count: number;
}

/** Writes an Event on a Probe when one of its targets has failed, or passed again, `threshold` times in a row. */
export function writeProbeEvents(controller: BusController, threshold: number, signal: AbortSignal): Promise<void> {
  const { bus, clock } = controller;
  const maintenance = new MaintenanceTable();
  const streaks = new Streaks(threshold, (historyKey) => maintenance.of(historyKey, clock.nowMs()) !== undefined);
  let batches = new Map<string, EventBatch>();
  const gather = ({ owner, failing, text }: TargetChange): void => {
    const key = `${failing} ${keyOf(owner)}`;
    const batch = batches.get(key) ?? { owner, failing, texts: [], count: 0 };
    if (batch.count < MAX_NAMED_TARGETS) batch.texts.push(text);
    batch.count++;
    // The batch moves to the end of the map, so that Events come in the order of their last change.
    batches.delete(key);
    batches.set(key, batch);
  };
  const flush = async (): Promise<void> => {
    const due = batches;
    batches = new Map();
    for (const batch of due.values()) if (!signal.aborted) await recordEvent(controller, batch, threshold, signal);
  };

  const listener: TargetListener = {
    onCheck: (id, check) => streaks.setCheck(id, check),
    onCheckDeleted: (id) => streaks.deleteCheck(id),
    onResults(arrived, { replayed }) {
      for (const result of arrived) {
        const change = streaks.add(result);
        // The previous leader has already reported what happened before this term.
        if (change && !replayed) gather(change);
      }
    },
  };
  const tasks: Task[] = [
    (running) => followTargets(bus, maintenance, listener, running),
    (running) => every(GATHER_MS, running, flush),
  ];
  return runTogether(tasks, signal);
}

async function recordEvent(
  controller: BusController,
  batch: EventBatch,
  threshold: number,
  signal: AbortSignal,
): Promise<void> {
  const { kube, bus, events } = controller;
  const { owner, failing, texts, count } = batch;
  const { namespace, name } = owner;
  let uid: string | undefined;
  try {
    const probe = await kube.find<KubeObject>(pathOf(RESOURCES.probes, owner), { signal });
    // The Probe comes from a file, or has been deleted.
    if (!probe) return;
    uid = probe.metadata.uid;
  } catch (error) {
    // The Event is still worth having, though `kubectl describe` finds it only by the UID.
    if (!signal.aborted) bus.warn("cannot read a Probe to write its Event", error);
  }
  const more = count > texts.length ? ` and ${count - texts.length} more` : "";
  const times = threshold > 1 ? ` ${threshold} times in a row` : "";
  events.record({
    object: referenceTo(RESOURCES.probes, { metadata: { namespace, name, uid } }),
    type: failing ? "Warning" : "Normal",
    reason: failing ? "TargetFailing" : "TargetRecovered",
    message: `${count > 1 ? `${count} targets ` : ""}${failing ? "failed" : "passed"}${times}: ${texts.join(", ")}${more}`,
  });
}
