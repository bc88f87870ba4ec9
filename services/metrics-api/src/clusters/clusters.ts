import type { ClusterJson } from "@picket/api";
import { type Bus, ServerClock } from "@picket/bus";
import { type EdgeBus, forEachEdge, type Membership, readMembership, splitLocation } from "@picket/bus/federation";
import { runTogether, type Task } from "@picket/service/tasks";
import { sortByKey } from "../lists.ts";
import { PerCluster } from "./per-cluster.ts";

const CATCH_UP_MS = 3000;

/** How long a hub that has just started waits for its edges, before it calls the silent ones stale. */
const SETTLE_MS = 5000;

export interface Edge extends EdgeBus {
  /** That of the edge's own server, which stamps its messages. */
  readonly clock: ServerClock;
  /** Undefined until the edge has said. */
  acceptsHubChecks?: boolean;
}

/** What one part of metrics-api holds for one cluster. */
export interface ClusterPart {
  readonly loaded: boolean;
  readonly run: Task;
}

/** This cluster and, if it is a hub, its edges as they come and go. */
export class Clusters {
  readonly edges = new Map<string, Edge>();
  readonly #bus: Bus;
  readonly #parts: { create: (edge: Edge) => ClusterPart; byEdge: Map<string, ClusterPart> }[] = [];
  #listed = false;
  #settled = false;

  constructor(bus: Bus) {
    this.#bus = bus;
  }

  get ownName(): string {
    return this.#bus.options.cluster ?? "default";
  }

  /** Whether every edge has been read, or has had its time. It stays true. */
  get settled(): boolean {
    const isLoaded = (): boolean => this.#parts.every(({ byEdge }) => [...byEdge.values()].every((p) => p.loaded));
    this.#settled ||= (this.#listed && isLoaded()) || this.#bus.connectedForMs > SETTLE_MS;
    return this.#settled;
  }

  /** The edge whose probers serve a location of the hub's checks, if any does. */
  edgeAt(location: string): Edge | undefined {
    return this.edges.size > 0 ? this.edges.get(splitLocation(location).cluster) : undefined;
  }

  /** Why this replica cannot hear a cluster, if it cannot. Any name but an edge's means this cluster. */
  whyDisconnected(cluster = ""): string | undefined {
    const edge = this.edges.get(cluster);
    if ((edge?.bus ?? this.#bus).connected) return undefined;
    return edge ? `the hub cannot reach "${edge.name}"` : "metrics-api is cut off from NATS";
  }

  /** After a break, the results that were stored meanwhile take a moment to arrive. */
  get isCatchingUp(): boolean {
    return this.#bus.connectedForMs < CATCH_UP_MS;
  }

  /** The hub, then its edges by name. Undefined unless this is a hub. */
  describe(): ClusterJson[] | undefined {
    if (this.edges.size === 0) return undefined;
    const edges = sortByKey([...this.edges.values()], ({ name }) => name);
    const described = edges.map(({ name, bus, acceptsHubChecks }) => {
      return { name, role: "edge", connected: bus.connected, acceptsHubChecks };
    });
    return [{ name: this.ownName, role: "hub", connected: this.#bus.connected }, ...described];
  }

  /** Gives each edge a part like `own`, which runs as long as the edge is one. Call it before `run`. */
  attach<Part extends ClusterPart>(own: Part, create: (edge: Edge) => Part): PerCluster<Part> {
    const parts = new PerCluster(this.#bus.options.cluster, own);
    this.#parts.push({ create, byEdge: parts.ofEdges });
    return parts;
  }

  run(signal: AbortSignal): Promise<void> {
    const onListed = (): void => {
      this.#listed = true;
    };
    return forEachEdge(this.#bus, (edge, running) => this.#follow(edge, running), signal, onListed);
  }

  async #follow(link: EdgeBus, signal: AbortSignal): Promise<void> {
    const { name, bus } = link;
    const edge: Edge = { ...link, clock: new ServerClock(bus) };
    const onRead = ({ acceptsHubChecks }: Membership): void => {
      edge.acceptsHubChecks = acceptsHubChecks;
    };
    const tasks: Task[] = [(running) => edge.clock.run(running), (running) => readMembership(bus, { onRead }, running)];
    this.edges.set(name, edge);
    for (const { create, byEdge } of this.#parts) {
      const part = create(edge);
      byEdge.set(name, part);
      tasks.push((running) => part.run(running));
    }
    try {
      await runTogether(tasks, signal);
    } finally {
      this.edges.delete(name);
      for (const { byEdge } of this.#parts) byEdge.delete(name);
    }
  }
}
