import type { PodRecord } from "../directory.ts";
import type { NodeHistory } from "../history.ts";
import type { InventoryIndex } from "../inventory.ts";

/** How long a replica that has just started listens for agents, before it takes the unheard ones to be silent. */
const LISTEN_FIRST_MS = 8000;

export const ASK_REASONS = ["no_agent", "agent_silent", "unseen_pods"] as const;
export type AskReason = (typeof ASK_REASONS)[number];

export interface NodeCoverage {
  readonly expectsAgent: boolean;
  /** The agent's sweeps, however old. */
  readonly history: NodeHistory | undefined;
  /** Since when a running container has been missing from them, in local time. */
  readonly unseenSinceMs: number | undefined;
}

/**
 * Why a node's kubelet must be asked, if it must. A bus that is down needs no rule of its own: every agent is late. The
 * asking begins while the agent's last sweep is still fresh, so that the kubelet has a start on it.
 */
export function reasonToAsk(coverage: NodeCoverage, startedAtMs: number, nowMs: number): AskReason | undefined {
  const { expectsAgent, history, unseenSinceMs = Number.POSITIVE_INFINITY } = coverage;
  if (history && !history.isLate(nowMs)) {
    // A container that has just started or ended is missing too, but only until the next sweep or status.
    return history.sentAtMs - unseenSinceMs > history.intervalMs ? "unseen_pods" : undefined;
  }
  if (!expectsAgent) return "no_agent";
  return history || nowMs - startedAtMs > LISTEN_FIRST_MS ? "agent_silent" : undefined;
}

/** The containers of one node that run and that its agent does not see, as those in a gVisor or Kata sandbox. */
export class UnseenContainers {
  #pods: readonly PodRecord[] | undefined;
  #inventory: InventoryIndex | undefined;
  #sinceMsById = new Map<string, number>();

  /** When the one that has been missing longest was first missed. */
  get sinceMs(): number | undefined {
    return this.#sinceMsById.size > 0 ? Math.min(...this.#sinceMsById.values()) : undefined;
  }

  /** It looks again only after the pods or the cgroups have changed, since it is called for every node each second. */
  update(
    pods: readonly PodRecord[],
    inventory: InventoryIndex | undefined,
    unseenIn: (pod: PodRecord) => string[],
    nowMs: number,
  ): void {
    if (pods === this.#pods && inventory === this.#inventory) return;
    this.#pods = pods;
    this.#inventory = inventory;
    const ids = inventory ? pods.flatMap(unseenIn) : [];
    this.#sinceMsById = new Map(ids.map((id) => [id, this.#sinceMsById.get(id) ?? nowMs]));
  }
}
