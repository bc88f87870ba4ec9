import { randomUUID } from "node:crypto";
import { isIP } from "node:net";
import type { MeshVerdict } from "@picket/api";
import { CONDITIONS_EVERY_MS, publishMeshConditions, publishMeshPlan, readMeshReports } from "@picket/bus/mesh";
import { conditionsOf, PODS_FAIL_HERE } from "@picket/mesh/conditions";
import { compareVerdicts, judgeMesh, verdictKey } from "@picket/mesh/judge";
import { DOWN_AFTER_MS, ROUND_MS } from "@picket/mesh/link";
import { hasFreshReport, withDoubtsOn } from "@picket/mesh/observations";
import type { MeshMember } from "@picket/mesh/plan";
import { pause, runTogether, type Task, until } from "@picket/service/tasks";
import type { Platform } from "../platform.ts";
import type { Agents } from "../problems/agents.ts";
import { ClusterLayout } from "./cluster-layout.ts";
import { FAILING_FOR_MS, type GreyNodes } from "./grey-nodes.ts";
import { MeshMembers, type ReportedNode } from "./members.ts";
import { ServerChanges } from "./server-changes.ts";

const JUDGE_EVERY_MS = 1000;
/** In a large cluster the pause grows with the work, so that judging takes no more than this share of the thread. */
const MAX_BUSY_SHARE = 0.05;
const MAX_PAUSE_MS = 3000;
/** By then every agent that can has reported once. */
const HEARD_ALL_AFTER_MS = ROUND_MS + 5000;

const PATHS_TO_PODS = ["pod", "pod-mtu", "dns-replica"] as const;

export interface StandingVerdict extends MeshVerdict {
  /** When the trouble began, on the bus's clock. */
  readonly sinceMs: number;
}

/** Gives each node its plan, judges their reports, and tells the controller. Every replica does so, and all agree. */
export class Mesh {
  readonly #platform: Platform;
  readonly #agents: Agents;
  readonly #greyNodes: () => GreyNodes | undefined;
  readonly #members = new MeshMembers();
  readonly #serverChanges = new ServerChanges();
  readonly #judge = randomUUID();
  #layout: ClusterLayout | undefined;
  #listeningSinceMs: number | undefined;
  /** Whether the verdicts rest on all that the agents can say. */
  #isCurrent = false;
  #standing = new Map<string, StandingVerdict>();
  #told = { summary: "", atMs: 0 };

  /** `greyNodes` gives undefined while they cannot be looked for. */
  constructor(platform: Platform, agents: Agents, greyNodes: () => GreyNodes | undefined) {
    this.#platform = platform;
    this.#agents = agents;
    this.#greyNodes = greyNodes;
  }

  /** Until it is true, no verdict would mean only that nothing has been heard. */
  get isCurrent(): boolean {
    return this.#isCurrent;
  }

  /** The widest first. */
  get verdicts(): StandingVerdict[] {
    return this.#isCurrent ? [...this.#standing.values()] : [];
  }

  get layout(): ClusterLayout | undefined {
    return this.#layout;
  }

  nodes(): ReportedNode[] {
    return this.#members.nodesAt(performance.now());
  }

  run(signal: AbortSignal): Promise<void> {
    const judge: Task = async (running) => {
      while (!running.aborted) {
        const startMs = performance.now();
        this.#judgeOnce();
        const pauseMs = Math.min(MAX_PAUSE_MS, (performance.now() - startMs) / MAX_BUSY_SHARE);
        await pause(Math.max(JUDGE_EVERY_MS, pauseMs), running);
      }
    };
    return runTogether([judge, (running) => this.#listen(running)], signal);
  }

  /** A cluster with no mesh needs neither the subscription nor the right to watch EndpointSlices. */
  async #listen(signal: AbortSignal): Promise<void> {
    const { bus, kube, caches, service } = this.#platform;
    if (!(await until(() => this.#declared().length > 0, signal, { everyMs: JUDGE_EVERY_MS }))) return;
    const layout = kube && caches && new ClusterLayout(kube, caches, service.log);
    this.#layout = layout;
    this.#listeningSinceMs = performance.now();
    const read: Task = (running) =>
      readMeshReports(
        bus,
        (report, node) => {
          const plan = this.#members.receive(node, report, performance.now());
          // A replica that is behind must not undo the plans of one that is not.
          if (plan && (!layout?.isStale || report.planVersion === "")) publishMeshPlan(bus, node, plan);
        },
        running,
      );
    await runTogether(layout ? [read, (running) => layout.run(running)] : [read], signal);
  }

  /** The nodes whose last snapshot says that they take part. One that is cut off goes on saying so. */
  #declared(): MeshMember[] {
    return this.#agents.current().flatMap(({ snapshot: { node: name, mesh } }) => {
      return mesh && !mesh.hasLeft && isIP(mesh.address)
        ? { name, zone: mesh.zone, address: mesh.address, port: mesh.port }
        : [];
    });
  }

  #judgeOnce(): void {
    const { bus, clock } = this.#platform;
    const layout = this.#layout;
    const declared = this.#declared();
    const isListening = this.#listeningSinceMs !== undefined && (layout?.loaded ?? true);
    if (!this.#agents.loaded || !clock.synced || (declared.length > 0 && !isListening)) {
      this.#isCurrent = false;
      return;
    }
    const servers = layout?.servers();
    const changedPlans = this.#members.plan(layout?.place(declared) ?? declared, servers);
    for (const [node, plan] of layout?.isStale ? [] : changedPlans) publishMeshPlan(bus, node, plan);

    const nodes = this.nodes();
    const listenedMs = Math.min(bus.connectedForMs, performance.now() - (this.#listeningSinceMs ?? 0));
    const hasHeardAll = listenedMs > HEARD_ALL_AFTER_MS || nodes.every(hasFreshReport);
    this.#isCurrent = bus.connected && (this.#isCurrent || hasHeardAll);
    if (!this.#isCurrent) return;
    const unsettled = servers ? this.#serverChanges.unsettledPaths(servers, performance.now()) : [];
    const doubted = layout?.isStale ? [...unsettled, ...PATHS_TO_PODS] : unsettled;
    const ofLinks = judgeMesh(withDoubtsOn(doubted, nodes), new Set(this.#standing.keys()));
    // A broken path explains why pods fail, so no node that it may touch is called grey as well.
    const isWide = ofLinks.some(({ scope }) => scope === "cluster" || scope === "zone");
    const blamed = new Set(ofLinks.map(({ name }) => name));
    const grey = isWide ? undefined : this.#greyNodes();
    const ofPods = grey?.verdicts.filter(({ name }) => !blamed.has(name)) ?? [];
    this.#keep([...ofLinks, ...ofPods].sort(compareVerdicts), clock.nowMs());
    const hasSoundPods = (name: string): boolean => !blamed.has(name) && grey?.isJudged(name) === true;
    if (nodes.length > 0) this.#tellController(nodes, hasSoundPods);
  }

  #keep(verdicts: readonly MeshVerdict[], nowMs: number): void {
    const { log } = this.#platform.service;
    const before = this.#standing;
    this.#standing = new Map(
      verdicts.map((verdict) => {
        const leadMs = verdict.reason === PODS_FAIL_HERE ? FAILING_FOR_MS : DOWN_AFTER_MS;
        const sinceMs = before.get(verdictKey(verdict))?.sinceMs ?? nowMs - leadMs;
        return [verdictKey(verdict), { ...verdict, sinceMs }];
      }),
    );
    for (const [key, { kind, name, detail }] of this.#standing)
      if (!before.has(key)) log.warn({ kind, subject: name, detail }, "the mesh has a verdict");
    for (const [key, { kind, name }] of before)
      if (!this.#standing.has(key)) log.info({ kind, subject: name }, "a verdict of the mesh has ended");
  }

  #tellController(nodes: readonly ReportedNode[], hasSoundPods: (node: string) => boolean): void {
    const summary = [...this.#standing.keys()].join();
    if (summary === this.#told.summary && performance.now() - this.#told.atMs < CONDITIONS_EVERY_MS) return;
    this.#told = { summary, atMs: performance.now() };
    publishMeshConditions(this.#platform.bus, {
      judge: this.#judge,
      byNode: conditionsOf(nodes, this.verdicts, hasSoundPods),
    });
  }
}
