import type { EvidenceFact, PodEvidence, PodsBehindJson } from "@picket/api";
import { isOwn, type Tenant } from "./tenant.ts";

const onSickNode = ({ node }: EvidenceFact): string => `the node ${node} has reported a problem`;
const ownText = ({ text }: EvidenceFact): string => text;

/** A fact about a pod is told as it is. One about a node may quote its log, so it is told in fixed words. */
const FACT_TEXTS: Readonly<Record<EvidenceFact["kind"], (fact: EvidenceFact) => string>> = {
  no_pods: ownText,
  oom_kill: ownText,
  rollout: ownText,
  exit: ownText,
  throttling: ownText,
  memory: ownText,
  not_ready: ownText,
  node_problem: onSickNode,
  node_event: onSickNode,
  taint: ({ pod }) => `${pod} has no node to run on, because Picket has tainted a sick one`,
  drain: ({ node }) => `Picket has cordoned the node ${node} to drain it`,
  unseen: ({ node }) => (node ? `Picket cannot judge the node ${node}` : "the pods' states may be old"),
};

/** The facts must be about the tenant's own pods. */
export function tenantFacts(facts: readonly EvidenceFact[]): EvidenceFact[] {
  const byText = new Map<string, EvidenceFact>();
  for (const fact of facts) {
    const { kind, pod, at } = fact;
    // A stored fact may be of a kind that a later version added.
    const text = FACT_TEXTS[kind]?.(fact);
    // A pod that is kept off a node is not on it, so its status does not name that node.
    const node = kind === "taint" ? undefined : fact.node;
    if (text && !byText.has(text)) byText.set(text, { kind, pod, node, at, text });
  }
  return [...byText.values()];
}

/** A target that leads into another namespace gets the same words as one that leads out of the cluster. */
export function tenantEvidence(tenant: Tenant, { behind }: PodsBehindJson): PodsBehindJson {
  const place = tenant.namespace === undefined ? "the cluster" : `the namespace ${tenant.namespace}`;
  if (!tenant.mayListPods) return { noPodsBecause: `you may not list pods in ${place}` };
  if (!behind || !isOwn(tenant, behind.namespace))
    return { noPodsBecause: `Picket knows of no Service or Ingress in ${place} that the target leads to` };
  const findings = tenantFacts(behind.findings);
  return {
    behind: {
      via: behind.via.map(({ kind, namespace, name }) => ({ kind, namespace, name })),
      namespace: behind.namespace,
      since: behind.since,
      findings,
      totalFindings: findings.length,
      totalPods: behind.totalPods,
      pods: behind.pods.map(tenantPod),
    },
  };
}

function tenantPod(pod: PodEvidence): PodEvidence {
  const { name, node, ready, restarts, waiting, lastExit, cpuCores, workingSetBytes, oomKills, peak } = pod;
  return { name, node, ready, restarts, waiting, lastExit, cpuCores, workingSetBytes, oomKills, peak };
}
