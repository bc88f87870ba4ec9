import type { ProblemJson } from "@picket/api";
import type { Labels } from "@picket/exposition";
import { matchesSelector } from "@picket/kube";
import type { PodRecord } from "../resources/directory.ts";

/** One of Picket's taints that keeps a pod off a node. */
export interface BlockingTaint {
  readonly node: string;
  readonly key: string;
  /** The condition that it is for. */
  readonly type: string;
}

/** Picket's taints on nodes that the pod could otherwise use, if the scheduler says that taints are in its way. */
export function taintsBlocking(
  { unscheduled }: PodRecord,
  problems: readonly ProblemJson[],
  labelsOf: (node: string) => Labels | undefined,
): BlockingTaint[] {
  if (!unscheduled?.message.includes("taint")) return [];
  const { message, nodeSelector: matchLabels, tolerations } = unscheduled;
  // The scheduler names the taints up to Kubernetes 1.34, and only counts the nodes after that.
  const isNamed = (key: string): boolean => !message.includes("taint {") || message.includes(`{${key}:`);
  const isTolerated = (key: string, effect: string): boolean =>
    tolerations.some((one) => (!one.key || one.key === key) && (!one.effect || one.effect === effect));
  return problems.flatMap(({ node, type, taints }) =>
    taints
      .filter(
        ({ present, key, effect }) =>
          present && effect !== "PreferNoSchedule" && isNamed(key) && !isTolerated(key, effect),
      )
      .filter(() => matchesSelector({ matchLabels }, labelsOf(node)))
      .map(({ key }) => ({ node, key, type })),
  );
}
