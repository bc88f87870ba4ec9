import { groupBy, listSome } from "@picket/api";
import type { Fault } from "@picket/bus/faults";
import { sortByKey } from "../../lists.ts";
import type { KubeletFailure } from "./client.ts";

export interface FailingKubelet extends KubeletFailure {
  readonly node: string;
}

const MENDS: Record<KubeletFailure["reason"], string> = {
  no_token: "let metrics-api create tokens for its --kubelet-account, and read its --kubelet-ca",
  unreachable: "let metrics-api's pods reach the kubelets' port",
  refused: "kubelets must use webhook authentication, and --kubelet-account must be allowed to get nodes/metrics",
  bad_answer: 'try "kubectl get --raw /api/v1/nodes/NODE/proxy/metrics/resource"',
};

export const KUBELET_FAILURE_REASONS = Object.keys(MENDS) as KubeletFailure["reason"][];

/** One fault for each reason, with the cause on the first of its nodes. */
export function faultsOfKubelets(failing: readonly FailingKubelet[]): Fault[] {
  const sorted = sortByKey(failing, ({ node }) => node);
  return [...groupBy(sorted, ({ reason }) => reason).values()].map((group) => {
    const { node, reason, cause } = group[0] as FailingKubelet;
    const nodes = listSome(group.map((one) => one.node));
    const detail = `pods that no agent measures have no usage on ${nodes} (${node}: ${cause}); ${MENDS[reason]}`;
    return { kind: "Kubelet", name: "", reason, detail };
  });
}
