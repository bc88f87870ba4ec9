import { CONTROLLER_SILENT_AFTER_MS, DecisionTable } from "@picket/bus/decisions";
import { readEvents } from "@picket/bus/problems";
import { HttpError, type MetricsText, sendJson, sendMetrics } from "@picket/service";
import type { Platform } from "../platform.ts";
import { Agents } from "./agents.ts";
import { problemsOf } from "./list.ts";
import { RecentEvents } from "./recent-events.ts";
import { problemSeries } from "./series.ts";
import type { ProblemsView } from "./view.ts";

const NOT_LOADED = "the node problems have not been read yet";

export function addProblems(platform: Platform): void {
  const { service, bus, clock, clusterLabels } = platform;
  const [agents, decisions, events] = [new Agents(platform), new DecisionTable(), new RecentEvents()];
  service.run((signal) => agents.run(signal));
  service.run((signal) => decisions.run(bus, signal));
  service.run((signal) => readEvents(bus, { onEvents: (some, storedAtMs) => events.add(some, storedAtMs) }, signal));
  const isLoaded = (): boolean => agents.loaded && decisions.loaded && clock.synced;
  service.notReadyWhile(() => !isLoaded() && NOT_LOADED);

  const series = (): MetricsText => problemSeries(agents.current(), clusterLabels);
  service.expose(series);
  service.router.add("/metrics/problems", (request, response) => sendMetrics(request, response, series()));
  service.router.add("/api/v1/problems", (_, response, { searchParams }) => {
    // An empty list would read as "nothing is wrong".
    if (!isLoaded()) throw new HttpError(503, NOT_LOADED);
    sendJson(response, 200, viewOf(agents, decisions, events, searchParams.get("node"), clock.nowMs()));
  });
}

function viewOf(
  agents: Agents,
  table: DecisionTable,
  events: RecentEvents,
  only: string | null,
  nowMs: number,
): ProblemsView {
  const isWanted = ({ node }: { node: string }): boolean => only === null || node === only;
  const reports = new Map(
    agents
      .current()
      .filter(({ snapshot }) => isWanted(snapshot))
      .map((report) => [report.snapshot.node, report]),
  );
  const decisions = new Map([...table.nodes].filter(isWanted).map((row) => [row.node, row]));
  const nodes = [...new Set([...reports.keys(), ...decisions.keys()])].sort();
  const controller = table.controller && {
    ...table.controller,
    reporting: nowMs - table.controller.storedAtMs < CONTROLLER_SILENT_AFTER_MS,
  };
  const reporting = [...reports.values()].filter(({ liveness }) => liveness === "reporting").length;
  return {
    time: new Date(nowMs).toISOString(),
    agents: { reporting, notReporting: reports.size - reporting },
    controller: controller
      ? {
          reporting: controller.reporting,
          lastReport: new Date(controller.storedAtMs).toISOString(),
          mode: controller.mode,
          maxTaintedNodes: controller.maxTaintedNodes,
          taintedNodes: controller.taintedNodes,
          error: controller.error,
        }
      : null,
    problems: nodes.flatMap((node) => problemsOf(node, reports.get(node), decisions.get(node), controller, nowMs)),
    foreignConditions: nodes
      .map((node) => ({ node, types: decisions.get(node)?.foreignConditions ?? [] }))
      .filter(({ types }) => types.length > 0),
    events: events.list(nowMs).filter(isWanted),
  };
}
