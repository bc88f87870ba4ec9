import {
  type CertificateJson,
  compareNames,
  groupBy,
  type OverviewJson,
  type ProblemJson,
  TARGET_STATES,
  type TargetBrief,
  type TargetState,
} from "@picket/api";
import { firstOf } from "../lists.ts";
import type { AllProbes } from "../probes/all-probes.ts";
import { briefOf } from "../probes/json.ts";
import { countStates, sortStatuses } from "../probes/list.ts";
import { quorumsOf } from "../probes/quorum.ts";
import { certificateOf, expiryMsOf } from "../probes/result-facts.ts";
import { statusOf, type TargetStatus, type TrackedTarget } from "../probes/target.ts";

const TARGETS_PER_REASON = 5;
const RECENTLY_FAILED_SHOWN = 10;
const CERTIFICATES_SHOWN = 10;
const EXPIRES_SOON_MS = 30 * 86_400_000;

export const isTrouble = (state: TargetState): boolean => state !== "passing" && state !== "pending";

/** The part of the overview that is about targets. */
export function summarizeTargets(
  targets: readonly TrackedTarget[],
  probes: AllProbes,
  nowMs: number,
): Pick<OverviewJson, "counts" | "troubles" | "recentlyFailed" | "certificates"> {
  const isSteady = probes.steadyTest(nowMs);
  // The past of a steady target is looked up only if it is shown.
  const statuses = targets.map((target) =>
    isSteady(target) ? statusOf(target, nowMs) : probes.statusOf(target, nowMs),
  );
  const quorums = quorumsOf(targets, nowMs);
  const brief = ({ target }: TargetStatus): TargetBrief => briefOf(probes.statusOf(target, nowMs), quorums, nowMs);
  const troubled = sortStatuses(statuses.filter(({ state }) => isTrouble(state)));
  const troubles = [...groupBy(troubled, ({ state, reason }) => `${state} ${reason}`).values()]
    .map((group) => {
      const { state, reason } = group[0] as TargetStatus;
      return { state, reason, ...firstOf(group, TARGETS_PER_REASON, brief) };
    })
    .sort((a, b) => TARGET_STATES.indexOf(a.state) - TARGET_STATES.indexOf(b.state) || b.total - a.total);

  const recovered = statuses.filter(({ recoveredAtMs }) => recoveredAtMs !== undefined);
  recovered.sort((a, b) => (b.recoveredAtMs ?? 0) - (a.recoveredAtMs ?? 0));
  const recentlyFailed = firstOf(recovered, RECENTLY_FAILED_SHOWN, brief);

  const expiring = statuses.flatMap((status) => {
    const result = status.freshResult;
    const expiryMs = (result && expiryMsOf(result)) ?? Number.POSITIVE_INFINITY;
    return result && expiryMs - nowMs < EXPIRES_SOON_MS ? { status, result, expiryMs } : [];
  });
  expiring.sort((a, b) => a.expiryMs - b.expiryMs);
  const certificates = firstOf(expiring, CERTIFICATES_SHOWN, ({ status, result }) => {
    return { ...brief(status), ...(certificateOf(result) as CertificateJson) };
  });
  return { counts: countStates(statuses), troubles, recentlyFailed, certificates };
}

/** A node that cannot see has a dozen Unknown conditions, which must not push out the rest. */
export function sortProblems(problems: readonly ProblemJson[]): ProblemJson[] {
  const rank = ({ status, type, taints, drain }: ProblemJson): number =>
    2 * Number(status === "True") +
    Number(type === "NodeAgent" || drain?.cordoned || taints.some(({ present }) => present));
  return problems.toSorted((a, b) => rank(b) - rank(a) || compareNames(a.node, b.node));
}
