import { setImmediate } from "node:timers/promises";
import type { BudgetJson } from "@picket/api";
import { budgetOf } from "@picket/history/budget";
import type { PerCluster } from "../clusters/per-cluster.ts";
import type { TrackedTarget } from "../probes/target.ts";
import { formatMetric } from "../series.ts";
import type { ClusterHistory } from "./cluster.ts";
import { TARGETS_PER_TURN } from "./uptime.ts";

/** The series that come from the recorder. Budgets are worked out ahead, so that no scrape waits for them. */
export class RecordedSeries {
  readonly #histories: PerCluster<ClusterHistory>;
  #budgets = new Map<string, BudgetJson>();

  constructor(histories: PerCluster<ClusterHistory>) {
    this.#histories = histories;
  }

  /** A budget that no recorder keeps current has no series. */
  async update(targets: readonly TrackedTarget[]): Promise<void> {
    const budgets = new Map<string, BudgetJson>();
    for (const [index, { cluster, historyKey, check, labelText }] of targets
      .filter(({ check }) => check.objective > 0)
      .entries()) {
      if (index % TARGETS_PER_TURN === TARGETS_PER_TURN - 1) await setImmediate();
      const history = this.#histories.of(cluster);
      const row = history.isRecording ? history.targets.get(historyKey) : undefined;
      if (!row) continue;
      const inputs = {
        timeline: history.timelineOf(row),
        objective: check.objective,
        failedIntervalMs: row.failedIntervalMs,
      };
      budgets.set(labelText, budgetOf(inputs, history.presentMs));
    }
    this.#budgets = budgets;
  }

  expose(targets: readonly TrackedTarget[], nowMs: number): string[] {
    const covered = targets.filter(({ cluster, historyKey }) =>
      this.#histories.of(cluster).maintenance.of(historyKey, nowMs),
    );
    const budgets = this.#budgets.size > 0 ? targets.filter(({ labelText }) => this.#budgets.has(labelText)) : [];
    const samplesOf = (read: (budget: BudgetJson) => number): string[] =>
      budgets.map(({ labelText }) => `{${labelText}} ${read(this.#budgets.get(labelText) as BudgetJson)}`);
    const burnLevelOf = ({ burn }: BudgetJson): number => [undefined, "slow", "fast"].indexOf(burn);
    return [
      ...formatMetric(
        "picket_probe_maintenance",
        "Is 1 while a MaintenanceWindow covers the target.",
        covered.map(({ labelText }) => `{${labelText}} 1`),
      ),
      ...formatMetric(
        "picket_probe_objective_ratio",
        "The share of time for which the target should be up.",
        samplesOf(({ objective }) => objective),
      ),
      ...formatMetric(
        "picket_probe_error_budget_remaining_ratio",
        "The share of the last 30 days' error budget that is left.",
        samplesOf(({ remaining }) => remaining),
      ),
      ...formatMetric(
        "picket_probe_error_budget_burn",
        "Is 2 while the error budget burns fast, 1 while it burns slowly, and otherwise 0.",
        samplesOf(burnLevelOf),
      ),
    ];
  }
}
