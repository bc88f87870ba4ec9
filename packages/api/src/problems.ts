import type { ClusterJson } from "./lists.ts";

/** The body of `/api/v1/problems`. */
export interface ProblemListJson {
  /** When this was put together, on the bus's clock. */
  readonly time: string;
  readonly agents: { readonly reporting: number; readonly notReporting: number };
  /** Null if no controller has ever reported. */
  readonly controller: ControllerJson | null;
  readonly problems: readonly ProblemJson[];
  /** Conditions that the controller leaves to another detector. */
  readonly foreignConditions: readonly {
    readonly cluster?: string;
    readonly node: string;
    readonly types: readonly string[];
  }[];
  /** Oldest first. */
  readonly events: readonly NodeEventJson[];
  /** Only on a hub. The lists and `agents` then cover all of these, and `controller` is that of the first. */
  readonly clusters?: readonly (ClusterJson & Pick<ProblemListJson, "time" | "agents" | "controller">)[];
}

/** The body of `/api/v1/conditions`. */
export interface ConditionListJson {
  readonly time: string;
  readonly total: number;
  readonly conditions: readonly ProblemJson[];
}

export interface ControllerJson {
  /** When false, the rest of this and every taint shown are as of `lastReport`. */
  readonly reporting: boolean;
  readonly lastReport: string;
  /** "off", "active", "dry_run" or "paused". */
  readonly mode: string;
  readonly maxTaintedNodes: number;
  readonly taintedNodes: number;
  /** Why it cannot decide at present, or empty. */
  readonly error: string;
  /** It is absent unless a rule drains, or a node is still cordoned. `breaker` says why that has tripped, or is empty. */
  readonly drains?: { readonly cordonedNodes: number; readonly breaker: string; readonly error: string };
}

export interface ProblemJson {
  /** Only on a hub. */
  readonly cluster?: string;
  readonly node: string;
  readonly type: string;
  /** "False" for a node that has recovered and is still tainted or cordoned. */
  readonly status: string;
  readonly reason: string;
  /** The evidence. */
  readonly message: string;
  readonly since: string;
  /** The agent's monitor, "mesh", or "node" for a condition known only from the Node object. */
  readonly source: string;
  /** What was done, or why not. */
  readonly action: string;
  readonly taints: readonly { key: string; effect: string; present: boolean; state: string }[];
  /** Set on the condition for which the node is drained, or is to be. `action` says what the drain waits for. */
  readonly drain?: { readonly state: string; readonly cordoned: boolean };
}

export interface NodeEventJson {
  /** Only on a hub. */
  readonly cluster?: string;
  readonly node: string;
  readonly time: string;
  readonly type: "Normal" | "Warning";
  readonly reason: string;
  readonly message: string;
  readonly count: number;
  readonly namespace?: string;
  readonly pod?: string;
  /** May be known where the name is not. */
  readonly podUid?: string;
  readonly container?: string;
}
