import { formatAge } from "@picket/api";
import { BURN_LASTS_MS, budgetOf, burnOf } from "@picket/history/budget";
import { Timeline } from "@picket/history/timeline";
import { urgencyOf } from "../history/certificate-watch.ts";
import type { RecordedTarget } from "../history/recorded-target.ts";
import { type Alert, type AlertSeverity, pageOfTarget, sayOfTargets } from "./alert.ts";

interface TargetGroup {
  severity: AlertSeverity;
  readonly targets: RecordedTarget[];
}

/** One alert for each certificate, however many targets have it. */
export function alertsOfCertificates(targets: Iterable<RecordedTarget>, nowMs: number): Alert[] {
  const groups = groupTargets(
    targets,
    ({ row }) => urgencyOf(row, nowMs),
    ({ row }) => `${row.expiryMs / 1000}`,
  );
  return [...groups].map(([seconds, group]) => {
    const expiryMs = 1000 * Number(seconds);
    const when = expiryMs > nowMs ? `expires in ${formatAge(expiryMs - nowMs)}` : "has expired";
    return {
      key: `certificate-${seconds}`,
      name: "PicketCertificateExpiring",
      ...group,
      // The incident of an expired one says it all.
      isHeld: expiryMs <= nowMs,
      describe: (heard) => ({
        summary: `${sayOfTargets(heard, "has", "have")} a certificate that ${when}`,
        details: [`It is valid until ${new Date(expiryMs).toISOString()}.`],
        page: pageOfTarget(heard),
      }),
    };
  });
}

/**
 * One alert for each Probe that spends its error budget too fast. People are told of an incident anyway, so only the
 * downtime since a target's last one counts here.
 */
export function alertsOfBudgets(targets: Iterable<RecordedTarget>, nowMs: number): Alert[] {
  const groups = groupTargets(
    targets,
    (target) => severityOfBurn(target, nowMs),
    ({ row }) => `${row.namespace}/${row.probe}`,
  );
  return [...groups].map(([probe, group]) => ({
    key: `budget-${probe}`,
    name: "PicketErrorBudgetBurn",
    ...group,
    // A target that fails now may be about to have an incident.
    isHeld: group.targets.every(({ row }) => row.episode?.endMs === 0 || row.outcome?.state === "failing"),
    describe(heard) {
      const budgets = heard.map((target) => budgetOf(budgetInputsOf(target), nowMs));
      const worst = budgets.reduce((a, b) => (b.remaining < a.remaining ? b : a));
      const pace = group.severity === "critical" ? "fast" : "steadily";
      const spent = `${formatAge(1000 * worst.spentSeconds)} of the ${formatAge(1000 * worst.allowedSeconds)}`;
      return {
        summary: `${sayOfTargets(heard, "is spending its", "are spending their")} error budget ${pace}`,
        details: [
          `The objective is ${Number((100 * worst.objective).toPrecision(10))}%. Up to ${spent} of downtime that it allows in 30 days is spent.`,
        ],
        page: pageOfTarget(heard),
      };
    },
  }));
}

function severityOfBurn(target: RecordedTarget, nowMs: number): AlertSeverity | undefined {
  const { outcome, recoveredMs, episode } = target.row;
  const hasFailedLately = outcome?.state === "failing" || nowMs - recoveredMs < BURN_LASTS_MS;
  if (!hasFailedLately || objectiveOf(target) === 0) return undefined;
  const speed = burnOf(budgetInputsOf(target), nowMs, episode?.endMs ?? 0);
  return speed && (speed === "fast" ? "critical" : "warning");
}

function objectiveOf({ checks }: RecordedTarget): number {
  return checks.values().next().value?.objective ?? 0;
}

function budgetInputsOf(target: RecordedTarget): Parameters<typeof budgetOf>[0] {
  const { timeline, failedIntervalMs } = target.row;
  return { timeline: Timeline.decode(timeline), objective: objectiveOf(target), failedIntervalMs };
}

/** A target with no severity is in no group. */
function groupTargets(
  targets: Iterable<RecordedTarget>,
  severityOf: (target: RecordedTarget) => AlertSeverity | undefined,
  keyOf: (target: RecordedTarget) => string,
): Map<string, TargetGroup> {
  const groups = new Map<string, TargetGroup>();
  for (const target of targets) {
    const severity = severityOf(target);
    if (!severity || target.row.removedMs > 0) continue;
    const key = keyOf(target);
    const group = groups.get(key) ?? { severity, targets: [] };
    if (severity === "critical") group.severity = severity;
    group.targets.push(target);
    groups.set(key, group);
  }
  return groups;
}
