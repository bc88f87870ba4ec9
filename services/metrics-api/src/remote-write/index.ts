import { describeError } from "@picket/service/errors";
import { pause, runTogether, until } from "@picket/service/tasks";
import type { Platform, Sources } from "../platform.ts";
import { SampleDelivery } from "./delivery.ts";
import { readLogin } from "./login.ts";
import { writeMetrics } from "./metrics.ts";
import { type ReceiverOptions, WriteReceiver } from "./receiver.ts";
import { Rounds } from "./rounds.ts";
import { SenderLease } from "./sender-lease.ts";

/** A replica that cannot read the streams still starts after this long, so that its fault reaches the receiver. */
const LOAD_WAIT_MS = 20_000;
/** The gaps between rounds start at this and double, since at a start the first results are still on their way. */
const FIRST_GAP_MS = 2000;
const FLUSH_MS = 5000;

export interface RemoteWriteOptions extends ReceiverOptions {
  readonly intervalMs: number;
  readonly queueBytes: number;
  /** Whether, in a cluster, only the holder of a Lease sends. */
  readonly usesLease: boolean;
  readonly version: string;
}

/** Pushes every series that is given to `service.expose`. Throws if a file of the login is unusable. */
export async function addRemoteWrite(
  platform: Platform,
  { probes, problems }: Pick<Sources, "probes" | "problems">,
  options: RemoteWriteOptions,
): Promise<void> {
  const { service, clock, kube, clusters, ownFaults } = platform;
  const { log } = service;
  await readLogin(options);
  const receiver = new WriteReceiver(options, options.version);
  service.defer(() => receiver.close());
  const metrics = writeMetrics(service.registry);

  const troubles: Partial<Record<"delivery" | "reading" | "other", string>> = {};
  const setTrouble = (part: keyof typeof troubles, text: string | undefined): void => {
    troubles[part] = text;
    const detail = troubles.delivery ?? troubles.reading ?? troubles.other;
    if (detail) ownFaults.set("remote_write", { kind: "Service", name: "metrics-api", reason: "remote_write", detail });
    else ownFaults.delete("remote_write");
  };
  const ownTrouble = (): string | undefined => troubles.delivery ?? troubles.reading;
  const lease =
    kube && options.usesLease
      ? new SenderLease({ kube, log, ownTrouble, onOtherTrouble: (text) => setTrouble("other", text) })
      : undefined;

  /** Sends until the service stops or another replica takes over. */
  const send = async (stopped: AbortSignal, replaced?: AbortSignal): Promise<void> => {
    const rounds = new Rounds(service.exposed, { countsFromZero: lease !== undefined });
    const onTrouble = (text: string | undefined): void => setTrouble("delivery", text);
    const delivery = new SampleDelivery({ receiver, queueBytes: options.queueBytes, metrics, log, onTrouble });
    let isHub = false;
    const takeRound = async (): Promise<void> => {
      if (!stopped.aborted) isHub = clusters.edges.size > 0;
      try {
        // If two replicas send at once, they agree on all but these counters.
        const round = await rounds.take({ nowMs: clock.nowMs(), withReplicaCounters: lease?.isHeld ?? true });
        // A hub forgets its edges as it stops, and their series must not look ended.
        if (!(isHub && stopped.aborted)) delivery.add(round);
        setTrouble("reading", undefined);
      } catch (error) {
        if (!troubles.reading) log.error({ err: error }, "cannot read the series for remote write");
        setTrouble("reading", `cannot read the series: ${describeError(error)}`);
      }
    };
    log.info({ receiver: options.url.origin }, "sending by remote write");
    metrics.isSender.set(1);
    await runTogether(
      [(running) => takeRounds(takeRound, options.intervalMs, running), (running) => delivery.run(running)],
      replaced ? AbortSignal.any([stopped, replaced]) : stopped,
    );
    // A successor has written newer samples, after which these would be out of order.
    if (!replaced?.aborted) {
      await takeRound();
      await delivery.drain(AbortSignal.timeout(FLUSH_MS));
    }
    delivery.close();
    setTrouble("reading", undefined);
    metrics.isSender.set(0);
  };

  service.run(async (signal) => {
    await until(() => probes.loaded && problems.parts.own.loaded, signal, { timeoutMs: LOAD_WAIT_MS, everyMs: 100 });
    if (signal.aborted) return;
    await (lease ? sendWhileChosen(lease, send, signal) : send(signal));
  });
}

async function takeRounds(takeRound: () => Promise<void>, intervalMs: number, signal: AbortSignal): Promise<void> {
  for (let gapMs = Math.min(FIRST_GAP_MS, intervalMs); !signal.aborted; gapMs = Math.min(2 * gapMs, intervalMs)) {
    const startMs = performance.now();
    await takeRound();
    await pause(startMs + gapMs - performance.now(), signal);
  }
}

/** The Lease is given up only after the flush, so that a successor's samples are the newer ones. */
async function sendWhileChosen(
  lease: SenderLease,
  send: (stopped: AbortSignal, replaced: AbortSignal) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const flushed = new AbortController();
  const sendEachTerm = async (): Promise<void> => {
    for (let term = await lease.nextTerm(signal); term; term = await lease.nextTerm(signal)) await send(signal, term);
  };
  await Promise.all([lease.run(flushed.signal), sendEachTerm().finally(() => flushed.abort())]);
}
