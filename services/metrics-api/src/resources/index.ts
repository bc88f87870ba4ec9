import { type ReceivedSweep, readStats } from "@picket/bus/stats";
import { every, runTogether, type Task } from "@picket/service/tasks";
import { Gauge } from "prom-client";
import type { ClusterPart } from "../clusters/clusters.ts";
import type { PerCluster } from "../clusters/per-cluster.ts";
import type { Platform } from "../platform.ts";
import { clusterDirectory } from "./cluster-directory.ts";
import type { ObjectDirectory } from "./directory.ts";
import type { KubeletHistory } from "./kubelets/history.ts";
import { MAX_NODES, NodeHistories } from "./node-histories.ts";
import { reportedDirectory } from "./reported-directory.ts";
import { UsageStore } from "./store.ts";
import { NodeTrends } from "./trends.ts";

/** A stale node's history is kept this long, so that after a short break its first sweep already gives rates. */
const FORGET_AFTER_MS = 60_000;

/** What one cluster's nodes and pods use. */
export interface ClusterUsage extends ClusterPart {
  readonly histories: NodeHistories;
  /** The kubelets' answers, by node. An edge's kubelets are never asked. */
  readonly answers: Map<string, KubeletHistory>;
  readonly store: UsageStore;
  readonly directory: ObjectDirectory;
  readonly trends: NodeTrends;
  /** Adds a node's present usage to its trend, if a point is due. */
  addToTrend(node: string): void;
}

/** Follows the pods and nodes. Unless it `readsSweeps`, it knows of no usage, and the agents' sweeps never reach it. */
export function addResources(platform: Platform, windowMs: number, readsSweeps: boolean): PerCluster<ClusterUsage> {
  const { service, clock, clusters } = platform;
  const usageOf = ({ bus, caches }: Pick<Platform, "bus" | "caches">): ClusterUsage => {
    const histories = new NodeHistories(windowMs, () => performance.now());
    const directory = caches ? clusterDirectory(caches, service) : reportedDirectory(histories);
    const answers = new Map<string, KubeletHistory>();
    const inputs = { histories, answers, directory };
    const store = new UsageStore(inputs, (localMs) => clock.nowMs() - (performance.now() - localMs));
    const trends = new NodeTrends();
    const addToTrend = (node: string): void => {
      const usage = clock.synced && trends.isDue(node, clock.nowMs()) && store.machine(node);
      if (usage) trends.add(usage);
    };
    const onSweep = (node: string, sweep: ReceivedSweep): void => {
      const wasAdded = histories.add(node, sweep);
      if (!wasAdded) bus.drop("stats", "queue_full", `more than ${MAX_NODES} nodes`);
      addToTrend(node);
    };
    const forgetSilent = (): void => {
      histories.forgetSilent(FORGET_AFTER_MS);
      trends.forgetSilent(clock.nowMs());
    };
    const tasks: Task[] = [(running) => every(FORGET_AFTER_MS, running, forgetSilent)];
    if (readsSweeps) tasks.push((running) => readStats(bus, onSweep, running));
    return { ...inputs, store, trends, addToTrend, loaded: true, run: (signal) => runTogether(tasks, signal) };
  };
  const usage = clusters.attach(usageOf(platform), usageOf);
  service.run(usage.own.run);
  if (!readsSweeps) return usage;
  const measured: Gauge = new Gauge({
    name: "picket_measured_nodes",
    help: "Nodes whose resource metrics are fresh.",
    registers: [service.registry],
    collect: () => measured.set(usage.own.store.freshNodes().length),
  });
  return usage;
}
