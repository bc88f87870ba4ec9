import { groupBy, listSome, type MeshVerdict } from "@picket/api";
import { PODS_FAIL_HERE } from "@picket/mesh/conditions";
import { mostToBlame } from "@picket/mesh/observations";

/** A pod counts once it has failed for this long, which a restart or a short pause does not. */
export const FAILING_FOR_MS = 60_000;
/** A verdict is given only if chance would give it to some node of the cluster less often than this. */
const MAX_CHANCE = 0.05;

/** A pod that something probes: the kubelet, a HealthCheck or a Probe. */
export interface SiblingPod {
  /** `NAMESPACE/NAME`. */
  readonly name: string;
  readonly node: string;
  /** It is the same for the pods of one version of one workload. */
  readonly family: string;
  /** It is undefined while the pod passes. */
  readonly failingSinceMs: number | undefined;
}

export interface GreyNodes {
  readonly verdicts: readonly MeshVerdict[];
  /** Whether this node's pods were looked at. */
  readonly isJudged: (node: string) => boolean;
}

interface NodeCount {
  /** The pods whose siblings elsewhere mostly pass, and those of them that fail. */
  comparable: number;
  readonly failing: string[];
}

/** Finds the nodes on which pods fail while their siblings on other nodes pass. It gives undefined if too many seem so. */
export function findGreyNodes(pods: readonly SiblingPod[], nowMs: number): MeshVerdict[] | undefined {
  const fails = ({ failingSinceMs = nowMs }: SiblingPod): boolean => nowMs - failingSinceMs >= FAILING_FOR_MS;
  if (!pods.some(fails)) return [];
  const counts = new Map<string, NodeCount>();
  for (const family of groupBy(pods, (pod) => pod.family).values()) {
    const passing = family.filter(({ failingSinceMs }) => failingSinceMs === undefined);
    for (const [node, here] of groupBy(family, (pod) => pod.node)) {
      const passingElsewhere =
        passing.length - here.filter(({ failingSinceMs }) => failingSinceMs === undefined).length;
      // If the siblings fail too, or there are none, it is the workload that is broken.
      if (passingElsewhere <= (family.length - here.length) / 2) continue;
      const count = counts.get(node) ?? { comparable: 0, failing: [] };
      count.comparable += here.length;
      count.failing.push(...here.filter(fails).map(({ name }) => name));
      counts.set(node, count);
    }
  }
  const all = [...counts.values()];
  const comparable = all.reduce((sum, count) => sum + count.comparable, 0);
  const failing = all.reduce((sum, count) => sum + count.failing.length, 0);
  const grey = [...counts].filter(([, count]) => {
    const rateElsewhere = (failing - count.failing.length) / Math.max(1, comparable - count.comparable);
    return isTelling(count) && counts.size * chanceOf(count, rateElsewhere) < MAX_CHANCE;
  });
  if (grey.length > mostToBlame(counts.size)) return undefined;
  return grey.map(([name, count]) => {
    const share = `${count.failing.length} of its ${count.comparable} probed pods`;
    const detail = `${share} fail while their siblings on other nodes pass: ${listSome(count.failing)}`;
    return { kind: "node", scope: "node", name, reason: PODS_FAIL_HERE, detail };
  });
}

/** In a small cluster, two pods with troubles of their own often share a node. */
function isTelling({ comparable, failing: { length } }: NodeCount): boolean {
  return length >= 3 || (length === 2 && comparable <= 4);
}

/** An upper bound on the chance that so many of a node's pods fail, if each does at this rate. */
function chanceOf({ comparable, failing }: NodeCount, rate: number): number {
  return failing.reduce((chance, _, index) => (chance * rate * (comparable - index)) / (index + 1), 1);
}
