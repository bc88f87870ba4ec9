import type { Bus } from "@picket/bus";
import { appendUsage } from "@picket/bus/node-history";
import { askMetricsApi } from "@picket/bus/questions";
import { pause } from "@picket/service/tasks";

const SAMPLE_EVERY_MS = 30_000;
/** Each further thousand nodes lengthens the step, so that a day fits in the stream. */
const NODES_PER_STEP = 1000;
const ASK_AGAIN_MS = 2000;

/** Stores what each node uses, for the plots of the last day. metrics-api has worked it out from the sweeps already. */
export function recordUsage(bus: Bus, signal: AbortSignal): Promise<void> {
  return bus.runOnEachConnection("recording the nodes' usage", signal, (_, connected) => sample(bus, connected));
}

async function sample(bus: Bus, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const answer = await askMetricsApi(bus, { usage: true }).catch(() => undefined);
    const nodes = answer?.usage?.nodes.length ?? 0;
    if (answer?.usage && nodes > 0) await appendUsage(bus, answer.usage);
    await pause(nodes > 0 ? SAMPLE_EVERY_MS * Math.ceil(nodes / NODES_PER_STEP) : ASK_AGAIN_MS, signal);
  }
}
