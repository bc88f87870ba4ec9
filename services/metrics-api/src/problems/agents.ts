import { type Liveness, livenessOf, type ProblemSnapshot, readSnapshots } from "@picket/bus/problems";
import { Informer, type KubeObject, RESOURCES } from "@picket/kube";
import { every, runTogether, type Task } from "@picket/tasks";
import type { Platform } from "../platform.ts";

/** Without a cluster to ask, a node that has been silent this long is taken to be gone. */
const FORGET_AFTER_MS = 3_600_000;

export type AgentSource = Pick<Platform, "service" | "bus" | "clock" | "kube">;

export interface AgentReport {
  /** The last one, which holds only while `liveness` is "reporting". */
  readonly snapshot: ProblemSnapshot;
  readonly storedAtMs: number;
  readonly liveness: Liveness;
}

/** Each node agent's last snapshot. */
export class Agents {
  readonly #platform: AgentSource;
  readonly #nodes: Informer<KubeObject> | undefined;
  readonly #last = new Map<string, Omit<AgentReport, "liveness">>();
  #loaded = false;

  constructor(platform: AgentSource) {
    const { kube, service } = platform;
    const trim = ({ metadata: { name, resourceVersion } }: KubeObject): KubeObject => ({
      metadata: { name, resourceVersion },
    });
    this.#platform = platform;
    this.#nodes = kube && new Informer(kube, RESOURCES.nodes, service.log, { trim });
  }

  get loaded(): boolean {
    return this.#loaded;
  }

  /** Forgets the agents of nodes that are gone, and returns the rest. */
  current(): AgentReport[] {
    const { bus, clock } = this.#platform;
    const reports: AgentReport[] = [];
    if (!this.#loaded || !clock.synced) return reports;
    for (const [node, last] of this.#last) {
      const liveness = livenessOf(last.storedAtMs, bus, clock);
      if (liveness !== "reporting" && this.#isGone(node, last.storedAtMs, liveness)) this.#last.delete(node);
      else reports.push({ ...last, liveness });
    }
    return reports;
  }

  run(signal: AbortSignal): Promise<void> {
    const listener = {
      onSnapshot: (snapshot: ProblemSnapshot, storedAtMs: number) =>
        void this.#last.set(snapshot.node, { snapshot, storedAtMs }),
      onLoaded: () => {
        this.#loaded = true;
      },
    };
    const tasks: Task[] = [
      (running) => readSnapshots(this.#platform.bus, listener, running),
      async (running) => this.#nodes?.run(running),
      (running) => every(FORGET_AFTER_MS, running, () => void this.current()),
    ];
    return runTogether(tasks, signal);
  }

  #isGone(node: string, storedAtMs: number, liveness: Liveness): boolean {
    if (this.#nodes) return this.#nodes.synced && !this.#nodes.objects.has(node);
    return liveness === "silent" && this.#platform.clock.nowMs() - storedAtMs > FORGET_AFTER_MS;
  }
}
