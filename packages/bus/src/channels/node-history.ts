import { hash } from "node:crypto";
import type { JsMsg } from "@nats-io/jetstream";
import { picket } from "@picket/proto/history";
import type { Bus } from "../bus.ts";
import { readToEnd } from "../follow.ts";
import { digest } from "../names.ts";
import type { NodeEvent } from "./problems.ts";

export type NodeEntry = Omit<picket.v1.NodeEntry, "$unknowns">;
export type UsageSample = Omit<picket.v1.UsageSample, "$unknowns">;
export type NodeState = Omit<picket.v1.NodeState, "$unknowns">;

/** How many values each node has in a sample. */
export const VALUES_PER_NODE = 5;

/** A message for each node would mostly be overhead, and one for all would make every plot read the whole stream. */
const USAGE_SHARDS = 64;
const MAX_MESSAGE_LENGTH = 1000;

/** Stands for a node in usage samples. */
export function hashOfNode(node: string): number {
  return hash("sha256", node, "buffer").readUIntBE(0, 6);
}

export function entryOf({ id, timeMs, warning, reason, message, count }: NodeEvent, storedAtMs: number): NodeEntry {
  // Clocks of nodes may be wrong, but nothing happened in the future.
  const atMs = timeMs > 0 && timeMs < storedAtMs ? timeMs : storedAtMs;
  return { id, atMs, warning, reason, message: message.slice(0, MAX_MESSAGE_LENGTH).toWellFormed(), count };
}

/** An entry that was stored lately is not stored again. Readers know any other repeat by its id. */
export function appendNodeEntry(bus: Bus, node: string, entry: NodeEntry): Promise<unknown> {
  const bytes = picket.v1.NodeEntry.encode(entry).finish();
  const subject = bus.names.subject("timelines", node);
  return bus.request(bus.stores.timelines, ({ js }) => js.publish(subject, bytes, { msgID: digest(entry.id) }));
}

export function appendUsage(bus: Bus, { atMs, nodes, values }: UsageSample): Promise<unknown> {
  const shards = new Map<string, UsageSample>();
  for (const [index, node] of nodes.entries()) {
    const subject = usageSubjectOf(bus, node);
    const shard = shards.get(subject) ?? { atMs, nodes: [], values: [] };
    shard.nodes.push(node);
    shard.values.push(...values.slice(index * VALUES_PER_NODE, (index + 1) * VALUES_PER_NODE));
    shards.set(subject, shard);
  }
  return bus.request(bus.stores.usage, ({ js }) =>
    Promise.all(
      [...shards].map(([subject, shard]) => js.publish(subject, picket.v1.UsageSample.encode(shard).finish())),
    ),
  );
}

export function appendNodeState(bus: Bus, state: picket.v1.NodeState.$Properties): Promise<unknown> {
  const bytes = picket.v1.NodeState.encode(state).finish();
  // One subject serves all nodes, since they are only ever read together.
  const subject = bus.names.subject("node-states", "all");
  return bus.request(bus.stores["node-states"], ({ js }) => js.publish(subject, bytes));
}

/** Delivers every stored state in the order in which it was stored. It rejects if `signal` aborts first. */
export function readNodeStates(bus: Bus, onState: (state: NodeState) => void, signal: AbortSignal): Promise<void> {
  const store = bus.stores["node-states"];
  const onMessage = ({ data }: JsMsg): void => {
    const state = bus.decode("node-states", () => picket.v1.NodeState.decode(data));
    if (state) onState(state);
  };
  return bus.request(store, async (link) => {
    await readToEnd(link, store, { onMessage }, signal);
    signal.throwIfAborted();
  });
}

/** Oldest first. */
export function fetchNodeEntries(bus: Bus, node: string, signal: AbortSignal): Promise<NodeEntry[]> {
  const subject = bus.names.subject("timelines", node);
  return fetchAll(bus, "timelines", subject, (bytes) => picket.v1.NodeEntry.decode(bytes), signal);
}

/** The samples that have this node, each cut down to it. */
export function fetchNodeUsage(bus: Bus, node: string, signal: AbortSignal): Promise<UsageSample[]> {
  const wanted = hashOfNode(node);
  const decode = (bytes: Uint8Array): UsageSample | undefined => {
    const { atMs, nodes, values } = picket.v1.UsageSample.decode(bytes);
    const start = nodes.indexOf(wanted) * VALUES_PER_NODE;
    return start < 0 ? undefined : { atMs, nodes: [wanted], values: values.slice(start, start + VALUES_PER_NODE) };
  };
  return fetchAll(bus, "usage", usageSubjectOf(bus, wanted), decode, signal);
}

function usageSubjectOf(bus: Bus, nodeHash: number): string {
  return bus.names.subject("usage", `${nodeHash % USAGE_SHARDS}`);
}

function fetchAll<T>(
  bus: Bus,
  channel: "timelines" | "usage",
  subject: string,
  decode: (bytes: Uint8Array) => T | undefined,
  signal: AbortSignal,
): Promise<T[]> {
  const store = bus.stores[channel];
  const items: T[] = [];
  const onMessage = ({ data }: JsMsg): void => {
    const item = bus.decode(channel, () => decode(data));
    if (item) items.push(item);
  };
  return bus.request(store, async (link) => {
    await readToEnd(link, store, { subject, onMessage }, signal);
    signal.throwIfAborted();
    return items;
  });
}
