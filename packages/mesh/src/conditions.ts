import { groupBy, type MeshVerdict } from "@picket/api";
import type { MeshPath } from "./link.ts";
import { hasFreshReport, type MeshNode } from "./observations.ts";

/** The reason of the verdict on a grey node, which rests on its pods and on no link. */
export const PODS_FAIL_HERE = "PodsFailHere";

export interface MeshCondition {
  readonly type: string;
  readonly status: "True" | "False" | "Unknown";
  readonly reason: string;
  readonly message: string;
}

/** Some links of a node: those of one path that lead to it, or those that start there. */
type Evidence = readonly [end: "to" | "from", path: MeshPath];

interface ConditionRule {
  readonly type: string;
  readonly kind: MeshVerdict["kind"];
  /** These must be seen to work before the condition is False. Between them they are all that can make it True. */
  readonly needs: readonly Evidence[];
  /** So must these, unless no such link is planned. */
  readonly ifPlanned?: Evidence;
  /** So must these, in a cluster. */
  readonly inCluster?: readonly Evidence[];
  readonly sound: string;
}

const GREY_NODE = "GreyNode";
const RULES: readonly ConditionRule[] = [
  {
    type: "HostNetworkProblem",
    kind: "node",
    needs: [
      ["to", "host"],
      ["from", "host"],
    ],
    ifPlanned: ["from", "api-server"],
    sound: "it reaches other nodes, and they reach it",
  },
  {
    type: "PodNetworkProblem",
    kind: "pod-network",
    needs: [
      ["to", "pod"],
      ["from", "pod"],
    ],
    sound: "it reaches others' pods, and they reach its own",
  },
  {
    type: "ServiceRoutingProblem",
    kind: "services",
    needs: [["from", "service"]],
    sound: "it reaches a Service's address",
  },
  { type: "DNSProblem", kind: "dns", needs: [["from", "dns"]], sound: "it looks up names in the cluster's DNS" },
  {
    type: "MTUProblem",
    kind: "mtu",
    needs: [
      ["to", "host-mtu"],
      ["from", "host-mtu"],
    ],
    inCluster: [
      ["to", "pod-mtu"],
      ["from", "pod-mtu"],
    ],
    sound: "full-size packets pass",
  },
];

export const MESH_CONDITION_TYPES: readonly string[] = [...RULES.map(({ type }) => type), GREY_NODE];

/** The type of the condition that a verdict sets, if it is on a node. */
export function conditionTypeOf({ kind, scope, reason }: MeshVerdict): string | undefined {
  if (scope !== "node") return undefined;
  return reason === PODS_FAIL_HERE ? GREY_NODE : RULES.find((rule) => rule.kind === kind)?.type;
}

/** What a condition is while nothing can be said of it. Unknown adds no taint, and lifts none. */
export function unknownCondition(type: string): MeshCondition {
  return { type, status: "Unknown", reason: "NoVerdict", message: "the mesh cannot tell at present" };
}

/**
 * Gives each node its conditions. One is False only while the node reports and the path is seen to work, so neither
 * silence nor a wider fault passes for a recovery. `hasSoundPods` says whether a node is known not to be grey.
 */
export function conditionsOf(
  nodes: readonly MeshNode[],
  verdicts: readonly MeshVerdict[],
  hasSoundPods: (node: string) => boolean,
): Map<string, MeshCondition[]> {
  const balances = balancesOf(nodes);
  const verdictsByNode = groupBy(verdicts.filter(conditionTypeOf), ({ name }) => name);
  const sound = (type: string, message: string): MeshCondition => ({ type, status: "False", reason: "Sound", message });
  const whenSound = [
    ...RULES.map((rule) => sound(rule.type, rule.sound)),
    sound(GREY_NODE, "its pods do as well as others"),
  ];
  const whenUnknown = MESH_CONDITION_TYPES.map(unknownCondition);
  return new Map(
    nodes.map((node) => {
      const own = verdictsByNode.get(node.name);
      const conditions = MESH_CONDITION_TYPES.map((type, index): MeshCondition => {
        const verdict = own?.find((one) => conditionTypeOf(one) === type);
        if (verdict) return { type, status: "True", reason: verdict.reason, message: verdict.detail };
        const rule = RULES[index];
        const isSound = rule ? isSeenToWork(rule, node.name, balances) : hasSoundPods(node.name);
        return (isSound && hasFreshReport(node) ? whenSound : whenUnknown)[index] as MeshCondition;
      });
      return [node.name, conditions];
    }),
  );
}

/** By node, for each path, how many more of the links work than fail. A path with no link has no entry. */
type Balances = Record<"to" | "from", Map<string, Partial<Record<MeshPath, number>>>>;

function balancesOf(nodes: readonly MeshNode[]): Balances {
  const balances: Balances = { to: new Map(), from: new Map() };
  const add = (end: keyof Balances, name: string, path: MeshPath, weight: number): void => {
    const byPath = balances[end].get(name) ?? {};
    byPath[path] = (byPath[path] ?? 0) + weight;
    balances[end].set(name, byPath);
  };
  for (const node of nodes.filter(hasFreshReport)) {
    for (const { path, peer, state } of node.links) {
      // One API server that answers is enough.
      const weight = { untested: 0, up: 1, doubtful: 1, down: path === "api-server" ? 0 : -1 }[state];
      add("from", node.name, path, weight);
      add("to", peer, path, weight);
    }
  }
  return balances;
}

function isSeenToWork({ needs, ifPlanned, inCluster = [] }: ConditionRule, node: string, balances: Balances): boolean {
  const balanceOf = ([end, path]: Evidence): number | undefined => balances[end].get(node)?.[path];
  const works = (evidence: Evidence): boolean => (balanceOf(evidence) ?? 0) > 0;
  // Every node of a cluster is given a lookup to make.
  const isInCluster = balanceOf(["from", "dns"]) !== undefined;
  const isExcused = !ifPlanned || balanceOf(ifPlanned) === undefined;
  return needs.every(works) && (isExcused || works(ifPlanned)) && (!isInCluster || inCluster.every(works));
}
