import { picket as federation } from "@picket/proto/federation";
import { picket } from "@picket/proto/probes";
import { every, runTogether, type Task, Wakeup } from "@picket/service/tasks";
import { Registry } from "prom-client";
import { Bus } from "../bus.ts";
import { catalogOf } from "../catalog.ts";
import { dialEdge } from "../edge-link.ts";
import { copyTable, emptyTable } from "../table-copy.ts";
import { readTable } from "../table-reader.ts";
import { TableWriter } from "../table-writer.ts";
import { DEFAULT_LOCATION } from "./checks.ts";

export interface Membership {
  /** The clusters of which this one is the hub. */
  edges(): Iterable<string>;
  readonly acceptsHubChecks: boolean;
}

export interface EdgeBus {
  readonly name: string;
  /** The edge's own streams. It is connected while the edge answers. */
  readonly bus: Bus;
  /** The metrics of that bus. */
  readonly registry: Registry;
}

const MEMBERSHIP_KEY = "membership";
const UPDATE_EVERY_MS = 500;

/** A location is `NAME` or `CLUSTER/NAME`, and a cluster's name alone stands for its default location. */
export function splitLocation(location: string): { cluster: string; within: string } {
  const [cluster = "", ...rest] = location.split("/");
  return { cluster, within: rest.join("/") || DEFAULT_LOCATION };
}

/** The id on the hub of a check that an edge ran for it. It is undefined for the edge's own checks. */
export function idOnHub(id: string): string | undefined {
  return id.startsWith("hub.") ? `operator${id.slice("hub".length)}` : undefined;
}

/** Tells this cluster's services of its edges, and hands its probers the hub's checks if it accepts them. */
export function publishMembership(bus: Bus, membership: Membership, signal: AbortSignal, replicas = 1): Promise<void> {
  const { acceptsHubChecks } = membership;
  // After a wipe this may be the first to create the buckets, so it must know the number of replicas.
  const stores = catalogOf(bus.names, replicas);
  const table = new TableWriter(bus, stores.federation);
  const update = (): void => {
    const edges = [...membership.edges()].sort();
    const { cluster = "default" } = bus.options;
    table.set(MEMBERSHIP_KEY, federation.v1.Membership.encode({ cluster, edges, acceptsHubChecks }).finish());
  };
  const offered = { bus, bucket: stores.offers };
  const accepted = { bus, bucket: stores["checks-hub"] };
  // An inline handler would get around the edge's modules, which say what may be sent from there.
  // Nor may the hub use a ProbeModule here, whose namespace is another team's than the hub's of the same name.
  const accept = (bytes: Uint8Array): Uint8Array | null => {
    const { task } = picket.v1.Check.decode(bytes);
    return task?.handler || task?.teamModule?.namespace ? null : new Uint8Array(bytes);
  };
  const tasks: Task[] = [
    (running) => every(UPDATE_EVERY_MS, running, update),
    (running) => table.run(running),
    (running) =>
      acceptsHubChecks ? copyTable("checks", offered, accepted, accept, running) : emptyTable(accepted, running),
  ];
  return runTogether(tasks, signal);
}

/** Follows this cluster's membership. After a wipe, the last one that was read holds until another is written. */
export function readMembership(
  bus: Bus,
  { onRead, onLoaded }: { onRead: (membership: Membership) => void; onLoaded?: () => void },
  signal: AbortSignal,
): Promise<void> {
  const decode = (bytes: Uint8Array): Membership => {
    const { edges, acceptsHubChecks } = federation.v1.Membership.decode(bytes);
    return { edges: () => edges, acceptsHubChecks };
  };
  const onSet = (key: string, membership: Membership): void => {
    if (key === MEMBERSHIP_KEY) onRead(membership);
  };
  const table = { channel: "federation", bucket: bus.stores.federation, decode };
  return readTable(bus, table, { onSet, onDelete: () => {}, onLoaded }, signal);
}

/** Runs `work` for each edge of this hub for as long as it is one. `onListed` is called once it has begun for all. */
export function forEachEdge(
  hub: Bus,
  work: (edge: EdgeBus, signal: AbortSignal) => Promise<void>,
  signal: AbortSignal,
  onListed?: () => void,
): Promise<void> {
  const changed = new Wakeup();
  const working = new Map<string, { stop: AbortController; done: Promise<void> }>();
  let wanted = new Set<string>();
  const start = async (name: string, removed: AbortSignal): Promise<void> => {
    const log = hub.log.child({ edge: name });
    const registry = new Registry();
    const bus = Bus.open({ ...hub.options, cluster: name, dial: dialEdge(name) }, { log, registry });
    // One edge must not take the hub down.
    await work({ name, bus, registry }, removed).catch((err: unknown) => log.error({ err }, "gave up on an edge"));
    await bus.close();
  };
  const manage = async (running: AbortSignal): Promise<void> => {
    while (!running.aborted) {
      await changed.wait(running);
      const names = running.aborted ? new Set<string>() : wanted;
      await Promise.all([...working.keys()].filter((name) => !names.has(name)).map(end));
      for (const name of names) {
        const stop = new AbortController();
        if (!working.has(name)) working.set(name, { stop, done: start(name, stop.signal) });
      }
      onListed?.();
    }
    await Promise.all([...working.keys()].map(end));
  };
  const end = async (name: string): Promise<void> => {
    working.get(name)?.stop.abort();
    await working.get(name)?.done;
    working.delete(name);
  };
  const onRead = (membership: Membership): void => {
    wanted = new Set(membership.edges());
    changed.wake();
  };
  return runTogether(
    [(running) => readMembership(hub, { onRead, onLoaded: () => changed.wake() }, running), manage],
    signal,
  );
}

/** Keeps a copy on each edge of the operator's checks that are to run there. Jobs never cross a link. */
export function offerChecks(hub: Bus, signal: AbortSignal): Promise<void> {
  const offer = ({ name, bus }: EdgeBus, running: AbortSignal): Promise<void> => {
    const localize = (bytes: Uint8Array): Uint8Array | null => {
      const check = picket.v1.Check.decode(bytes);
      const { cluster, within } = splitLocation(check.location);
      if (cluster !== name) return null;
      // Labels and rules are applied on the hub, so the edge does not get them.
      const { owner, intervalMs, limits, specHash } = check;
      const task = check.task.teamModule ? withoutTeamModule(check.task) : check.task;
      return picket.v1.Check.encode({ owner, location: within, intervalMs, task, limits, specHash }).finish();
    };
    const from = { bus: hub, bucket: hub.stores["checks-operator"] };
    return copyTable("checks", from, { bus, bucket: bus.stores.offers }, localize, running);
  };
  return forEachEdge(hub, offer, signal);
}

/** A ProbeModule stays in its cluster. The name is changed too, so that no edge takes a module of its own for it. */
function withoutTeamModule(task: picket.v1.Task): picket.v1.Task.$Properties {
  return { ...task, module: `${task.teamModule?.namespace}/${task.module}`, teamModule: {} };
}
