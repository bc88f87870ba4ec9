import { randomUUID } from "node:crypto";
import { AckPolicy, type ConsumerInfo, DeliverPolicy, type JsMsg } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import { Wakeup } from "@picket/service/tasks";
import type { Bus } from "./bus.ts";
import { hedge } from "./hedge.ts";
import type { Link } from "./link.ts";
import { type BusStore, ensureStore, MIB } from "./stores.ts";
import { identityOf } from "./stream-marks.ts";

/**
 * How often a reader makes sure that it still gets messages. A cluster can lose a pull or a consumer and say nothing.
 * A single server tells the reader or drops the connection, so it is asked less: most of an idle platform's work is this.
 */
const PACE = {
  cluster: { watchdogMs: 2000, pull: { expires: 5000, idle_heartbeat: 1000 } },
  single: { watchdogMs: 5000, pull: { expires: 60_000, idle_heartbeat: 30_000 } },
};
const ASK_AGAIN_MS = 500;
/** A reader that is less far behind than this sees every deletion marker, because writers keep them for longer. */
export const MAX_LAG_MS = 20_000;

/** How far a reader has come. Sequences start again in a stream that was made anew, so it names the stream too. */
interface Position {
  identity: string;
  sequence: number;
}

interface FollowOptions {
  /** It is updated as messages arrive, so passing it again resumes. Without it, reading starts at the beginning. */
  readonly position?: Position;
  /** Only the messages of this subject are delivered. */
  readonly subject?: string;
  /** Makes `followStream` reject if a deletion marker may have been removed before it was delivered. */
  readonly needsDeletions?: boolean;
  onMessage(message: JsMsg): void;
  /** It is called once, when everything that was stored at the start has been delivered. */
  onCaughtUp(): void;
}

/**
 * Delivers a stream's messages in order until `signal` aborts. It rejects if one may have been missed, so run it under
 * `Bus.runOnEachConnection`. The client's own watches stay mute for a minute or more after a wiped store or a lost cluster node.
 */
export async function followStream(
  link: Link,
  store: BusStore,
  listener: FollowOptions,
  signal: AbortSignal,
): Promise<void> {
  const { position = { identity: "", sequence: 0 } } = listener;
  /** Everything that was stored before this time has been delivered, or is part of what was there at the start. */
  let currentAtMs = performance.now();
  const stream = await ensureStore(link, store);
  const { state, config } = stream;
  const identity = identityOf(stream);
  if (position.identity !== identity || position.sequence > state.last_seq)
    Object.assign(position, { identity, sequence: 0 });
  const addConsumer = (): Promise<ConsumerInfo> =>
    link.jsm.consumers.add(store.stream, {
      name: randomUUID(),
      filter_subject: listener.subject,
      ack_policy: AckPolicy.None,
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: position.sequence + 1,
      inactive_threshold: nanos(15_000),
      mem_storage: true,
      num_replicas: 1,
    });
  // A cluster may put the consumer on a server that fell silent minutes ago, so this asks again. Spare ones expire.
  const info = await (config.num_replicas > 1 ? hedge(addConsumer, ASK_AGAIN_MS) : addConsumer());

  let delivered = 0;
  let caughtUp = false;
  let failure: unknown;
  const failed = new Wakeup();
  const catchUp = (): void => {
    if (!caughtUp) listener.onCaughtUp();
    caughtUp = true;
  };
  const receive = (message: JsMsg): void => {
    if (failure !== undefined || signal.aborted) return;
    try {
      delivered++;
      if (message.info.deliverySequence !== delivered) throw new Error(`missed a message of ${store.stream}`);
      const hasSkipped = message.seq > Math.max(position.sequence, state.last_seq) + 1;
      position.sequence = message.seq;
      listener.onMessage(message);
      if (message.info.pending === 0 || message.seq >= state.last_seq) catchUp();
      if (listener.needsDeletions && hasSkipped && performance.now() - currentAtMs > MAX_LAG_MS) {
        throw new Error(`fell so far behind ${store.stream} that a deletion may have been missed`);
      }
    } catch (error) {
      failure = error;
      failed.wake();
    }
  };
  if (info.num_pending === 0) catchUp();

  const consumer = link.js.consumers.getConsumerFromInfo(info);
  const { watchdogMs, pull } = link.askAgainMs === undefined ? PACE.single : PACE.cluster;
  const messages = await consumer.consume({ callback: receive, max_bytes: 4 * MIB, ...pull });
  const noticeDeletion = async (): Promise<void> => {
    for await (const { type } of messages.status()) {
      if (type !== "consumer_deleted" && type !== "no_responders") continue;
      failure ??= new Error(`the reader of ${store.stream} was deleted`);
      failed.wake();
    }
  };
  void noticeDeletion();
  try {
    // How many messages had been delivered when the server last said that there were more.
    let behindAt = -1;
    // How many messages the server had for this reader when it was last asked. Once that many have been delivered, the
    // reader is current as of that time, even if a busy stream never runs dry.
    let expected = { count: Number.POSITIVE_INFINITY, atMs: currentAtMs };
    for (;;) {
      // Until it has caught up, a reader may be waiting for messages that have expired since it began.
      await failed.wait(signal, untilSharedBeatMs(caughtUp ? watchdogMs : PACE.cluster.watchdogMs));
      if (failure !== undefined) throw failure;
      if (signal.aborted) return;
      const askedAtMs = performance.now();
      const server = await consumer.info();
      const behind = server.num_pending > 0 || server.delivered.consumer_seq > delivered;
      if (behind && behindAt === delivered) throw new Error(`${store.stream} has messages that do not arrive`);
      behindAt = behind ? delivered : -1;
      if (delivered >= expected.count) currentAtMs = expected.atMs;
      expected = { count: server.delivered.consumer_seq + server.num_pending, atMs: askedAtMs };
      if (behind) continue;
      currentAtMs = askedAtMs;
      catchUp();
    }
  } finally {
    messages.stop();
  }
}

/** The time until a multiple of the period, at least half a period away. A process then wakes once for all its readers. */
function untilSharedBeatMs(periodMs: number): number {
  return 1.5 * periodMs - ((performance.now() + periodMs / 2) % periodMs);
}

/** Delivers what a stream holds now. It also resolves when `signal` aborts, and may not have delivered all then. */
export async function readToEnd(
  link: Link,
  store: BusStore,
  options: Omit<FollowOptions, "onCaughtUp">,
  signal: AbortSignal,
): Promise<void> {
  const ended = new AbortController();
  const end = (): void => ended.abort();
  if (signal.aborted) return;
  signal.addEventListener("abort", end);
  try {
    await followStream(link, store, { ...options, onCaughtUp: end }, ended.signal);
  } finally {
    signal.removeEventListener("abort", end);
  }
}

interface StreamListener {
  onMessage(message: JsMsg, isReplayed: boolean): void;
  /** It is called once, when the reader has first caught up. */
  onLoaded(): void;
  /** It runs on each connection, before the reading does. */
  prepare?(link: Link, signal: AbortSignal): Promise<void>;
}

/** Delivers a stream from its start, and resumes where it was on each new connection. */
export function readStream(
  bus: Bus,
  channel: "results" | "problems" | "conditions",
  listener: StreamListener,
  signal: AbortSignal,
): Promise<void> {
  const position = { identity: "", sequence: 0 };
  let isLoaded = false;
  const onMessage = (message: JsMsg): void => listener.onMessage(message, !isLoaded);
  const onCaughtUp = (): void => {
    if (!isLoaded) listener.onLoaded();
    isLoaded = true;
  };
  return bus.runOnEachConnection(`reading ${channel}`, signal, async (link, connected) => {
    await listener.prepare?.(link, connected);
    await followStream(link, bus.stores[channel], { position, onMessage, onCaughtUp }, connected);
  });
}
