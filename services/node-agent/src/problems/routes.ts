import { formatHeader, formatLabels } from "@picket/exposition";
import { type Service, sendJson } from "@picket/service";
import type { Board } from "./board.ts";

/** Serves the board under node-problem-detector's names. */
export function serveBoard(service: Service, board: Board): void {
  service.expose(function* () {
    yield formatHeader("problem_counter", "How often the agent has seen a problem with this reason.", "counter");
    for (const { value, ...labels } of board.counters()) yield `problem_counter{${formatLabels(labels)}} ${value}\n`;
    yield formatHeader("problem_gauge", "Whether this condition is True for this reason.", "gauge");
    for (const { value, ...labels } of board.gauges()) yield `problem_gauge{${formatLabels(labels)}} ${value}\n`;
  });
  service.router.add("/conditions", (_, response) => {
    const conditions = board.conditions().map(({ type, status, transitionMs, reason, message }) => {
      return { type, status, transition: new Date(transitionMs).toISOString(), reason, message };
    });
    sendJson(response, 200, conditions);
  });
}
