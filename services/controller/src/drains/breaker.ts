import { groupBy, listSome } from "@picket/api";
import type { Node } from "@picket/kinds/core";
import { isLeaving } from "@picket/kinds/nodes";
import { whySpared } from "../taints/decide.ts";
import type { NodeLimit } from "../taints/policy.ts";
import { addStep, type DrainLedger } from "./ledger.ts";
import { sicknessesOf } from "./sickness.ts";
import type { DrainView } from "./view.ts";

/** A percentage means at least this many nodes, or two sick nodes would stop every drain of a small pool. */
const FEWEST_BY_SHARE = 3;
/** The breaker's steps are told on this many of the nodes that tripped it. */
const NODES_TOLD = 10;

export function watchBreaker(ledger: DrainLedger, view: DrainView): void {
  const alarm = ledger.breaker ? undefined : findAlarm(ledger, view);
  if (!alarm) return;
  ledger.breaker = alarm;
  const message = `No pod is evicted until a person resets the breaker: ${alarm.detail}`;
  for (const node of alarm.nodes) addStep(ledger, view.nowMs, node, "DrainBreakerTripped", message);
}

/** There is an alarm if too many nodes of the cluster, or of one budget's zone or pool, are sick at once. */
export function findAlarm(ledger: DrainLedger, view: DrainView): DrainLedger["breaker"] {
  const { policy } = view;
  const nodes = [...view.nodes.values()];
  const counts = (node: Node): boolean =>
    sicknessesOf(node, view).some(({ sinceMs }) => sinceMs > ledger.resetAtMs) &&
    whySpared(node, policy) !== "excluded" &&
    !isLeaving(node);
  const sick = new Set(nodes.filter(counts));
  if (sick.size < 2) return undefined;
  const groups = policy.drains.budgets.flatMap(({ label }) => {
    const byValue = groupBy(nodes, ({ metadata }) => metadata.labels?.[label] ?? "");
    byValue.delete("");
    return [...byValue].map(([value, members]) => ({ where: ` with ${label}=${value}`, members }));
  });
  for (const { where, members } of [{ where: "", members: nodes }, ...groups]) {
    const names = members.filter((node) => sick.has(node)).map(({ metadata }) => metadata.name);
    if (names.length < thresholdOf(policy.drains.breaker, members.length)) continue;
    const detail = `${names.length} of ${members.length} nodes${where} were sick at once (${listSome(names)})`;
    return { nodes: names.sort().slice(0, NODES_TOLD), detail };
  }
  return undefined;
}

/** The person has seen the nodes that are sick now, so only later problems count towards the next trip. */
export function resetBreaker(ledger: DrainLedger, nowMs: number): void {
  if (!ledger.breaker) return;
  for (const node of ledger.breaker.nodes) addStep(ledger, nowMs, node, "DrainBreakerReset", "The breaker was reset");
  ledger.breaker = undefined;
  ledger.resetAtMs = nowMs;
}

function thresholdOf(limit: NodeLimit, size: number): number {
  return "nodes" in limit ? limit.nodes : Math.max(FEWEST_BY_SHARE, Math.ceil((limit.percent * size) / 100));
}
