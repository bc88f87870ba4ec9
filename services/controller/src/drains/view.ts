import type { DrainState, DrainStepReason } from "@picket/api";
import type { Node } from "@picket/kinds/core";
import type { ConditionSince } from "../taints/history.ts";
import type { TaintPolicy } from "../taints/policy.ts";
import type { ProbeView } from "./targets.ts";

/** What one pass knows before it asks the API server anything. */
export interface DrainView {
  /** By name. They must have been read before the ledger is. */
  readonly nodes: ReadonlyMap<string, Node>;
  readonly policy: TaintPolicy;
  readonly since: ConditionSince;
  /** Whether the node's conditions may be out of date, because nothing has been heard that would change them. */
  isInDoubt(node: Node): boolean;
  probes(): ProbeView;
  readonly nowMs: number;
}

/** Where a node's drain stands, and what it waits for. */
export interface DrainStanding {
  readonly state: DrainState;
  /** It goes on from the node's name, as in "waits for the gap". */
  readonly detail: string;
  /** When the wait ends by itself. */
  readonly untilMs?: number;
  /** It is set if entering this standing is a step. `about` tells it from another with the same reason. */
  readonly step?: { readonly reason: DrainStepReason; readonly about: string };
  /** It is set if a person must act, and is the reason of the fault. */
  readonly fault?: string;
}

export function waitingFor(about: string, what: string, untilMs?: number): DrainStanding {
  return { state: "waiting", detail: `the drain waits ${what}`, untilMs, step: { reason: "DrainWaiting", about } };
}
