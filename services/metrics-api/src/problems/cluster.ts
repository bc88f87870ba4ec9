import { type ControllerJson, compareNames, groupBy, type ProblemListJson } from "@picket/api";
import { CONTROLLER_SILENT_AFTER_MS, DecisionTable } from "@picket/bus/decisions";
import { type NodeEvent, type ProblemCondition, readEvents } from "@picket/bus/problems";
import { runTogether, type Task } from "@picket/service/tasks";
import { type AgentReport, type AgentSource, Agents, type MissingAgent } from "./agents.ts";
import { type ControllerReport, problemsOf } from "./list.ts";
import { RecentEvents } from "./recent-events.ts";

/** What one cluster's agents and controller say, with ages measured on that cluster's clock. */
export class ClusterProblems {
  readonly agents: Agents;
  readonly events = new RecentEvents();
  /** The conditions that the mesh finds, each with its node. Only this cluster's own has any. */
  judgedConditions: () => readonly (readonly [node: string, condition: ProblemCondition])[] = () => [];
  readonly #source: AgentSource;
  readonly #decisions = new DecisionTable();

  constructor(source: AgentSource) {
    this.#source = source;
    this.agents = new Agents(source);
  }

  get loaded(): boolean {
    return this.agents.loaded && this.#decisions.loaded && this.#source.clock.synced;
  }

  run(signal: AbortSignal): Promise<void> {
    const { bus } = this.#source;
    const onEvents = (events: readonly NodeEvent[], storedAtMs: number): void => this.events.add(events, storedAtMs);
    const tasks: Task[] = [
      (running) => this.agents.run(running),
      (running) => this.#decisions.run(bus, running),
      (running) => readEvents(bus, { onEvents }, running),
    ];
    return runTogether(tasks, signal);
  }

  controller(): ControllerReport | undefined {
    const status = this.#decisions.controller;
    const nowMs = this.#source.clock.nowMs();
    return status && { ...status, reporting: nowMs - status.storedAtMs < CONTROLLER_SILENT_AFTER_MS };
  }

  /** The problems of one node, or of all. */
  view(only: string | null = null): ProblemListJson {
    const nowMs = this.#source.clock.nowMs();
    const isWanted = ({ node }: { node: string }): boolean => only === null || node === only;
    const agents = new Map<string, AgentReport | MissingAgent>();
    for (const report of this.agents.current()) if (isWanted(report.snapshot)) agents.set(report.snapshot.node, report);
    for (const missing of this.agents.missing()) if (isWanted(missing)) agents.set(missing.node, missing);
    const decisions = new Map([...this.#decisions.nodes].filter(isWanted).map((row) => [row.node, row]));
    const judged = groupBy(
      this.judgedConditions().filter(([node]) => isWanted({ node })),
      ([node]) => node,
    );
    const nodes = [...new Set([...agents.keys(), ...decisions.keys(), ...judged.keys()])].sort(compareNames);
    const controller = this.controller();
    const reporting = [...agents.values()].filter(({ liveness }) => liveness === "reporting").length;
    return {
      time: new Date(nowMs).toISOString(),
      agents: { reporting, notReporting: agents.size - reporting },
      controller: controller ? describeReport(controller) : null,
      problems: nodes.flatMap((node) => {
        const ofMesh = judged.get(node)?.map(([, condition]) => condition);
        return problemsOf(node, agents.get(node), decisions.get(node), controller, nowMs, ofMesh);
      }),
      foreignConditions: nodes
        .map((node) => ({ node, types: decisions.get(node)?.foreignConditions ?? [] }))
        .filter(({ types }) => types.length > 0),
      events: this.events.list(nowMs).filter(isWanted),
    };
  }
}

function describeReport(report: ControllerReport): ControllerJson {
  const { reporting, storedAtMs, mode, maxTaintedNodes, taintedNodes, error, drains } = report;
  return {
    ...{ reporting, lastReport: new Date(storedAtMs).toISOString(), mode, maxTaintedNodes, taintedNodes, error },
    ...(drains && { drains: { cordonedNodes: drains.cordonedNodes, breaker: drains.breaker, error: drains.error } }),
  };
}
