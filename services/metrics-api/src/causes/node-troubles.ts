import type { ProblemJson } from "@picket/api";
import type { CachedNode } from "../cached-objects.ts";
import type { FailureCause } from "./cause.ts";

/** Something that is wrong with a node, and has been since some time. */
export interface NodeTrouble {
  readonly node: string;
  /** Such as "has KernelDeadlock". */
  readonly claim: string;
  /** It may quote the node's log. */
  readonly detail: string;
  readonly sinceMs: number;
}

export function troubleOfProblem({ node, type, message, reason, since }: ProblemJson): NodeTrouble {
  return { node, claim: `has ${type}`, detail: message || reason, sinceMs: Date.parse(since) };
}

/** What the kubelet and the control plane say of it. */
export function troublesOfNode({ metadata: { name: node }, troubles }: CachedNode): NodeTrouble[] {
  return troubles.map(({ type, message: detail, sinceMs }) => {
    return { node, claim: type === "Ready" ? "is not ready" : `has ${type}`, detail, sinceMs };
  });
}

export function describeTrouble({ node, claim, detail }: NodeTrouble): string {
  return `the node ${node} ${claim}${detail && `: ${detail}`}`;
}

export function causeOfNode({ node, claim }: Pick<NodeTrouble, "node" | "claim">): FailureCause {
  return { kind: "node", name: node, text: `the node ${node} ${claim}`, key: `node/${node}` };
}
