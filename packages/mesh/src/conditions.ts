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

interface ConditionRule {
  readonly type: string;
  readonly kind: MeshVerdict["kind"];
  /** The path whose links show that the node does not have the problem. */
  readonly path: MeshPath;
  /** Whether those are the links that others have to it, and not its own. */
  readonly isInbound?: true;
  readonly sound: string;
}

const GREY_NODE = "GreyNode";
const RULES: readonly ConditionRule[] = [
  { type: "HostNetworkProblem", kind: "node", path: "host", isInbound: true, sound: "other nodes reach it" },
  { type: "PodNetworkProblem", kind: "pod-network", path: "pod", isInbound: true, sound: "other nodes reach its pods" },
  { type: "ServiceRoutingProblem", kind: "services", path: "service", sound: "it reaches a Service's address" },
  { type: "DNSProblem", kind: "dns", path: "dns", sound: "it looks up names in the cluster's DNS" },
  { type: "MTUProblem", kind: "mtu", path: "host-mtu", isInbound: true, sound: "full-size packets reach it" },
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
 * silence nor a wider fault passes for a recovery. `knowsPods` says whether grey nodes could be looked for.
 */
export function conditionsOf(
  nodes: readonly MeshNode[],
  verdicts: readonly MeshVerdict[],
  knowsPods: boolean,
): Map<string, MeshCondition[]> {
  const balances = RULES.map((rule) => balanceOf(nodes, rule));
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
        const isSeenToWork = type === GREY_NODE ? knowsPods : (balances[index]?.get(node.name) ?? 0) > 0;
        return (isSeenToWork && hasFreshReport(node) ? whenSound : whenUnknown)[index] as MeshCondition;
      });
      return [node.name, conditions];
    }),
  );
}

/** For each node, how many more of the rule's links work than are down. */
function balanceOf(nodes: readonly MeshNode[], { path, isInbound }: ConditionRule): Map<string, number> {
  const balances = new Map<string, number>();
  for (const node of nodes) {
    for (const link of hasFreshReport(node) ? node.links : []) {
      if (link.path !== path || link.state === "untested") continue;
      const name = isInbound ? link.peer : node.name;
      balances.set(name, (balances.get(name) ?? 0) + (link.state === "down" ? -1 : 1));
    }
  }
  return balances;
}
