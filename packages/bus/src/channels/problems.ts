import { AckPolicy, type ConsumerInfo, DeliverPolicy, JetStreamApiCodes, type JsMsg } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import { picket } from "@picket/proto/problems";
import { shareText } from "@picket/service/shared-text";
import { pause, type Wakeup } from "@picket/service/tasks";
import { encodeBatches } from "../batches.ts";
import type { Bus } from "../bus.ts";
import type { ServerClock } from "../clock.ts";
import { HandlerError } from "../errors.ts";
import { readStream } from "../follow.ts";
import type { Link } from "../link.ts";
import { digest, nameIn } from "../names.ts";
import { SeenSequences } from "../seen-sequences.ts";
import { refuseServerAnswer } from "../server-answers.ts";
import { answeredAtMs, type BusStore, ensureStore, hasCode } from "../stores.ts";
import { HANDLED_HEADER, storedAtMs } from "../stream-marks.ts";

/** The fields of these are described in problems.proto. */
export type ProblemEvent = Readonly<Omit<picket.v1.ProblemEvent, "$unknowns">>;
export type ProblemCounter = Readonly<Omit<picket.v1.ProblemCounter, "$unknowns">>;
export type ProblemGauge = Readonly<Omit<picket.v1.ProblemGauge, "$unknowns">>;
export type ConditionStatus = "True" | "False" | "Unknown";
export type ProblemCondition = Readonly<
  Omit<picket.v1.NodeCondition, "$unknowns" | "status"> & { status: ConditionStatus }
>;

export type MeshMembership = Readonly<Omit<picket.v1.MeshMembership, "$unknowns">>;

export interface ProblemSnapshot {
  readonly node: string;
  readonly bootId: string;
  readonly conditions: readonly ProblemCondition[];
  readonly counters: readonly ProblemCounter[];
  readonly gauges: readonly ProblemGauge[];
  readonly mesh?: MeshMembership;
}

/** An event as a reader gets it. `id` is the same for every reader and every replay, and for no other event. */
export type NodeEvent = ProblemEvent & { readonly node: string; readonly id: string };

export const SNAPSHOT_EVERY_MS = 10_000;
export const AGENT_SILENT_AFTER_MS = 3 * SNAPSHOT_EVERY_MS;

/** The statuses by their numbers on the wire. One that a later version adds reads as Unknown. */
const STATUSES: readonly ConditionStatus[] = ["Unknown", "True", "False"];
/** A condition that flaps must not become a flood of snapshots. */
const MIN_SNAPSHOT_GAP_MS = 100;
const BATCHES_AT_ONCE = 16;
/** After this long, a batch that a dead reader held is given to the next reader. */
const REDELIVER_AFTER_MS = 10_000;
const RETRY_AFTER_MS = 1000;
const DURABLE_CONSUMER = "controller";
/** This is as long as Kubernetes keeps an Event by default. */
const FIRST_LOOKBACK_MS = 3_600_000;

/**
 * Publishes `snapshot()` on each connection, whenever `changed` is woken, and every 10 s. None is queued while the bus
 * is away, because it would be stored later and look fresh.
 */
export function publishSnapshots(
  bus: Bus,
  snapshot: () => ProblemSnapshot,
  changed: Wakeup,
  signal: AbortSignal,
): Promise<void> {
  return bus.runOnEachConnection("publishing conditions", signal, async (_, connected) => {
    while (!connected.aborted) {
      await publishSnapshot(bus, snapshot);
      await pause(MIN_SNAPSHOT_GAP_MS, connected);
      await changed.wait(connected, SNAPSHOT_EVERY_MS - MIN_SNAPSHOT_GAP_MS);
    }
  });
}

export async function publishSnapshot(bus: Bus, snapshot: () => ProblemSnapshot): Promise<void> {
  await bus.request(bus.stores.conditions, ({ js }) => {
    const current = snapshot();
    return js.publish(bus.names.subject("conditions", current.node), encodeSnapshot(current));
  });
}

export function eventIdOf(node: string, { bootId, run, sequence }: ProblemEvent): string {
  return `${node}/${bootId}/${run}/${sequence}`;
}

/** Resolves once the server has stored them all. After a rejection, send them again before any later event. */
export function publishEvents(bus: Bus, node: string, events: readonly ProblemEvent[]): Promise<void> {
  const encode = (some: ProblemEvent[]): Uint8Array =>
    picket.v1.ProblemEventBatch.encode({ node, events: some }).finish();
  return bus.request(bus.stores.problems, async (link) => {
    for (const bytes of encodeBatches(bus, "problems", [...events], encode)) {
      // It has no message id, since those hold for the whole stream: a node that used another's would suppress its
      // events. Readers know a repeat by the event's own id.
      await link.js.publish(bus.names.subject("problems", node), bytes);
    }
  });
}

const MAX_REMEMBERED_SNAPSHOTS = 10_000;

export interface SnapshotListener {
  /** `storedAtMs` is on the server's clock (see `ServerClock`), and may be days ago for a node that is gone. */
  onSnapshot(snapshot: ProblemSnapshot, storedAtMs: number): void;
  /** Every node's last snapshot has been delivered. It is called once. */
  onLoaded?(): void;
}

/** Delivers each node's last snapshot, then each new one. */
export function readSnapshots(bus: Bus, listener: SnapshotListener, signal: AbortSignal): Promise<void> {
  // Most snapshots repeat the one before. Decoding each anew would make most of the garbage in a large cluster.
  const last = new Map<string, { hash: string; snapshot: ProblemSnapshot }>();
  const onMessage = (message: JsMsg): void => {
    const hash = digest(message.data);
    let known = last.get(message.subject);
    if (known?.hash !== hash) {
      const snapshot = bus.decode("conditions", () => decodeSnapshot(message));
      if (!snapshot) return;
      known = { hash, snapshot };
      if (last.size >= MAX_REMEMBERED_SNAPSHOTS) last.clear();
      last.set(message.subject, known);
    }
    listener.onSnapshot(known.snapshot, storedAtMs(message));
  };
  return readStream(bus, "conditions", { onMessage, onLoaded: () => listener.onLoaded?.() }, signal);
}

/** "unknown" means that there is no fresh snapshot, but this reader may be the one that was cut off. */
export type Liveness = "reporting" | "silent" | "unknown";

/** `storedAtMs` is that of the node's last snapshot, if it has one. Ask only once the snapshots are loaded. */
export function livenessOf(storedAtMs: number | undefined, bus: Bus, clock: ServerClock): Liveness {
  if (!clock.synced) return "unknown";
  if (storedAtMs !== undefined && clock.nowMs() - storedAtMs < AGENT_SILENT_AFTER_MS) return "reporting";
  return bus.connectedForMs < AGENT_SILENT_AFTER_MS ? "unknown" : "silent";
}

export interface EventListener {
  /** One node's events, in order. No event comes twice. */
  onEvents(events: readonly NodeEvent[], storedAtMs: number): void;
  /** Every stored event has been delivered. It is called once. */
  onLoaded?(): void;
}

/** Delivers the stored events, then each new one. */
export function readEvents(bus: Bus, listener: EventListener, signal: AbortSignal): Promise<void> {
  const seen = new SeenSequences();
  const isNew = ({ node, run, sequence }: NodeEvent): boolean => seen.add(`${node}/${run}`, sequence);
  const onMessage = (message: JsMsg): void => {
    const events = bus.decode("problems", () => decodeEvents(message))?.filter(isNew) ?? [];
    if (events.length > 0) listener.onEvents(events, storedAtMs(message));
  };
  return readStream(bus, "problems", { onMessage, onLoaded: () => listener.onLoaded?.() }, signal);
}

/**
 * Hands each event to `handle` until that has resolved for it, in this process or a later one. The server keeps the
 * place, for one such reader at a time. An event comes again, with the same id, if an acknowledgement was lost.
 * The first reader ever passes over what was stored more than `lookbackMs` before it started.
 */
export function takeEvents(
  bus: Bus,
  handle: (event: NodeEvent, storedAtMs: number) => Promise<void>,
  signal: AbortSignal,
  lookbackMs = FIRST_LOOKBACK_MS,
): Promise<void> {
  const store = bus.stores.problems;
  return bus.runOnEachConnection("taking problems", signal, async (link, connected) => {
    const consumer = link.js.consumers.getConsumerFromInfo(await ensureDurableConsumer(link, store, lookbackMs));
    while (!connected.aborted) {
      const messages = await consumer.fetch({ max_messages: BATCHES_AT_ONCE, expires: 5000 });
      const stop = (): void => messages.stop();
      connected.addEventListener("abort", stop);
      if (connected.aborted) stop();
      try {
        for await (const message of messages) {
          const events = message.headers?.has(HANDLED_HEADER)
            ? []
            : bus.decode("problems", () => decodeEvents(message));
          for (const event of events ?? []) {
            await handle(event, storedAtMs(message)).catch((error: unknown) => {
              message.nak(RETRY_AFTER_MS);
              throw new HandlerError(error);
            });
            message.working();
          }
          message.ack();
        }
      } finally {
        connected.removeEventListener("abort", stop);
        stop();
      }
      // An empty stream and a deleted one can look alike; this rejects for the second.
      if (!connected.aborted) await consumer.info();
    }
  });
}

/** A consumer's start is fixed when it is made, so no later outage moves it. */
async function ensureDurableConsumer(link: Link, store: BusStore, lookbackMs: number): Promise<ConsumerInfo> {
  const nowMs = answeredAtMs(await ensureStore(link, store));
  try {
    return await link.jsm.consumers.info(store.stream, DURABLE_CONSUMER);
  } catch (error) {
    if (!hasCode(error, JetStreamApiCodes.ConsumerNotFound)) throw error;
  }
  return link.jsm.consumers.add(store.stream, {
    durable_name: DURABLE_CONSUMER,
    deliver_policy: DeliverPolicy.StartTime,
    opt_start_time: new Date(nowMs - lookbackMs).toISOString(),
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(REDELIVER_AFTER_MS),
  });
}

function encodeSnapshot({ node, bootId, conditions, counters, gauges, mesh }: ProblemSnapshot): Uint8Array {
  return picket.v1.ProblemSnapshot.encode({
    node,
    bootId,
    conditions: conditions.map((condition) => ({ ...condition, status: STATUSES.indexOf(condition.status) })),
    counters: [...counters],
    gauges: [...gauges],
    mesh,
  }).finish();
}

/** Permissions can limit an agent to its own subject. That helps only if it cannot report on another node there. */
function senderOf(subject: string, claimed: string): string {
  if (claimed !== nameIn(subject)) throw new Error(`a report about another node on ${subject}`);
  return claimed;
}

// Decoded messages keep absent fields on their prototype, where a spread or JSON.stringify would lose them.

/** Nearly all of a snapshot's texts are the same on every node, so they are shared. */
function decodeSnapshot(message: JsMsg): ProblemSnapshot {
  const { node, bootId, conditions, counters, gauges, mesh } = picket.v1.ProblemSnapshot.decode(
    refuseServerAnswer(message.data),
  );
  return {
    node: senderOf(message.subject, node),
    bootId,
    conditions: conditions.map(({ type, status, reason, message, transitionMs, source }) => {
      if (type === "") throw new Error("a condition with no type");
      return {
        type: shareText(type),
        status: STATUSES[status] ?? "Unknown",
        reason: shareText(reason),
        message: shareText(message),
        transitionMs,
        source: shareText(source),
      };
    }),
    counters: counters.map(({ reason, value }) => ({ reason: shareText(reason), value })),
    gauges: gauges.map(({ type, reason, value }) => ({ type: shareText(type), reason: shareText(reason), value })),
    ...(mesh && { mesh: { address: mesh.address, port: mesh.port, zone: mesh.zone, hasLeft: mesh.hasLeft } }),
  };
}

function decodeEvents({ subject, data }: JsMsg): NodeEvent[] {
  const batch = picket.v1.ProblemEventBatch.decode(refuseServerAnswer(data));
  const node = senderOf(subject, batch.node);
  return batch.events.map((event) => {
    const { bootId, run, sequence, timeMs, source, warning, reason, message, count, condition } = event;
    const { namespace, pod, podUid, container } = event;
    const identity = { id: eventIdOf(node, event), node, bootId, run, sequence, timeMs, source };
    return { ...identity, warning, reason, message, count, condition, namespace, pod, podUid, container };
  });
}
