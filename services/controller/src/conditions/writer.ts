import { AGENT_SILENT_AFTER_MS, livenessOf, type ProblemSnapshot, readSnapshots } from "@picket/bus/problems";
import { conditionOf } from "@picket/kinds/conditions";
import type { Node } from "@picket/kinds/core";
import { recordedConditions } from "@picket/kinds/marks";
import { pathOf, RESOURCES, referenceTo } from "@picket/kinds/resources";
import { type Informer, shortenMessage, WorkQueue } from "@picket/kube";
import { runTogether, type Task, until } from "@picket/service/tasks";
import { Gauge } from "prom-client";
import type { BusController } from "../controller.ts";
import { NODE_CACHE } from "../nodes.ts";
import { MeshConditions } from "./mesh.ts";
import { HANDOVER_ANNOTATION, planConditions, type ReportedCondition } from "./plan.ts";

const WRITES_AT_ONCE = 8;
/** How often to ask again whether an agent is silent, while that cannot be told. */
const UNDECIDED_MS = 2000;

interface AgentReport {
  readonly conditions: readonly ReportedCondition[];
  readonly storedAtMs: number;
}

/** Keeps each Node's conditions equal to its agent's last snapshot. */
export class NodeConditionWriter {
  readonly #controller: BusController;
  readonly #nodes: Informer<Node>;
  readonly #onForeignChange: () => void;
  readonly #reports = new Map<string, AgentReport>();
  readonly #foreign = new Map<string, readonly string[]>();
  /** The nodes whose last snapshot, however old, says that they take part in the mesh. */
  readonly #meshMembers = new Set<string>();
  /** The nodes that an agent reports for and the cluster does not have. Each is warned of once. */
  readonly #unknownNodes = new Set<string>();
  /** The nodes that this term has not dealt with yet. Undefined until the snapshots are loaded. */
  #backlog: Set<string> | undefined;
  #mesh: MeshConditions | undefined;

  constructor(controller: BusController, onForeignChange: () => void) {
    this.#controller = controller;
    this.#nodes = controller.caches.get(NODE_CACHE);
    this.#onForeignChange = onForeignChange;
    const foreign: Gauge = new Gauge({
      name: "picket_foreign_conditions",
      help: "Conditions that an agent reports but another detector maintains, over all nodes.",
      registers: [controller.service.registry],
      collect: () => foreign.set([...this.#foreign.values()].flat().length),
    });
  }

  /** The types of condition that are left to another detector, by node. */
  get foreign(): ReadonlyMap<string, readonly string[]> {
    return this.#foreign;
  }

  get caughtUp(): boolean {
    return this.#backlog?.size === 0;
  }

  /** Whether a condition of Picket's on the node may have outlived what it rests on, as after an outage of the bus. */
  isInDoubt(node: Node): boolean {
    const { bus, clock } = this.#controller;
    const { name } = node.metadata;
    if (recordedConditions(node).types.length === 0) return false;
    if (!this.#backlog || this.#backlog.has(name)) return true;
    if (this.#meshMembers.has(name) && this.#mesh?.isAwaited) return true;
    return livenessOf(this.#reports.get(name)?.storedAtMs, bus, clock) === "unknown";
  }

  async run(signal: AbortSignal): Promise<void> {
    const { service, bus, clock } = this.#controller;
    const queue = new WorkQueue(service.log);
    const enqueue = (name: string): void => {
      if (this.#backlog) queue.add(name);
    };
    const mesh = new MeshConditions(enqueue);
    this.#mesh = mesh;
    const followMesh: Task = async (running) => {
      await until(() => this.#meshMembers.size > 0, running, { everyMs: 1000 });
      await mesh.run(bus, () => this.#meshMembers, running);
    };
    const onSnapshot = (snapshot: ProblemSnapshot, storedAtMs: number): void => {
      this.#reports.set(snapshot.node, { conditions: conditionsOf(snapshot), storedAtMs });
      if (snapshot.mesh) this.#meshMembers.add(snapshot.node);
      else this.#meshMembers.delete(snapshot.node);
      enqueue(snapshot.node);
    };
    const onLoaded = (): void => {
      this.#backlog = new Set([...this.#reports.keys(), ...this.#nodes.objects.keys()]);
      for (const name of this.#backlog) enqueue(name);
    };
    const handle = async (name: string, running: AbortSignal): Promise<void> => {
      await this.#reconcile(name, queue, mesh, running);
      this.#backlog?.delete(name);
    };
    await until(() => clock.synced, signal);
    this.#nodes.onChange(enqueue, signal);
    await runTogether(
      [
        (running) => readSnapshots(bus, { onSnapshot, onLoaded }, running),
        (running) => queue.run((name) => handle(name, running), running, WRITES_AT_ONCE),
        followMesh,
      ],
      signal,
    );
    for (const state of [this.#reports, this.#foreign, this.#unknownNodes, this.#meshMembers]) state.clear();
    this.#backlog = undefined;
  }

  async #reconcile(name: string, queue: WorkQueue, mesh: MeshConditions, signal: AbortSignal): Promise<void> {
    const { bus, clock, kube, service } = this.#controller;
    const node = this.#nodes.objects.get(name);
    const report = this.#reports.get(name);
    if (!node) this.#setForeign(name, []);
    if (!node && !report) this.#meshMembers.delete(name);
    if (!report && !(node && recordedConditions(node).types.length > 0)) return;

    const liveness = livenessOf(report?.storedAtMs, bus, clock);
    if (liveness === "unknown") return queue.addAfter(name, UNDECIDED_MS);
    const fresh = liveness === "reporting" ? report : undefined;
    if (fresh) queue.addAfter(name, fresh.storedAtMs + AGENT_SILENT_AFTER_MS - clock.nowMs());
    else this.#reports.delete(name);
    if (node || !fresh) this.#unknownNodes.delete(name);
    else if (!this.#unknownNodes.has(name)) {
      this.#unknownNodes.add(name);
      service.log.warn({ node: name }, "an agent reports for a node that is not in the cluster; check its --node-name");
    }
    if (!node) return;

    const ofMesh = this.#meshMembers.has(name) ? mesh.of(node) : [];
    const { patch, foreign } = planConditions(node, fresh?.conditions ?? "silent", Date.now(), ofMesh);
    const isChanged = this.#setForeign(name, foreign);
    if (isChanged && foreign.length > 0) this.#warnOfForeign(node, foreign);
    if (!patch) return;
    await kube.patch(pathOf(RESOURCES.nodes, { name }, "status"), "strategic", patch, { signal });
    for (const condition of ofMesh) if (!foreign.includes(condition.type)) this.#announce(node, condition);
  }

  /** An agent sends the events of its own conditions. Those of the mesh have nobody else to do it. */
  #announce(node: Node, { type, status, reason, message }: ReportedCondition): void {
    const isProblem = status === "True";
    if (isProblem === (conditionOf(node, type)?.status === "True")) return;
    const event = {
      type: isProblem ? "Warning" : "Normal",
      message: `Node condition ${type} became ${status}: ${message}`,
    } as const;
    this.#controller.events.record({ object: referenceTo(RESOURCES.nodes, node), reason, ...event });
  }

  /** Returns whether that changed anything. */
  #setForeign(name: string, types: readonly string[]): boolean {
    if (types.join() === (this.#foreign.get(name) ?? []).join()) return false;
    if (types.length > 0) this.#foreign.set(name, types);
    else this.#foreign.delete(name);
    this.#onForeignChange();
    return true;
  }

  #warnOfForeign(node: Node, types: readonly string[]): void {
    const { service, events } = this.#controller;
    const { name } = node.metadata;
    const handover = `kubectl annotate --overwrite node ${name} '${HANDOVER_ANNOTATION}=*'`;
    const message = `Something else maintains ${types.join(", ")}. To let Picket take over, stop it and run: ${handover}`;
    service.log.warn({ node: name }, message);
    const object = referenceTo(RESOURCES.nodes, node);
    events.record({ object, type: "Warning", reason: "ConditionNotOwned", message });
  }
}

/** Messages are shortened first, so that they compare equal to what the API server has stored. */
function conditionsOf({ conditions }: ProblemSnapshot): ReportedCondition[] {
  return conditions.map(({ type, status, reason, message }) => ({
    type,
    status,
    reason,
    message: shortenMessage(message),
  }));
}
