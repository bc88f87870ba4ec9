import { NODES, PODS } from "./cached-objects.ts";
import type { Platform } from "./platform.ts";
import { type AllProbes, RESULTS_NOT_READ } from "./probes/all-probes.ts";
import { type AllProblems, PROBLEMS_NOT_READ } from "./problems/index.ts";
import { NOT_LISTED } from "./resources/cluster-directory.ts";
import type { KubeletPoller } from "./resources/kubelets/poller.ts";
import type { UsageStore } from "./resources/store.ts";

/**
 * How long a new replica waits for a bus that does not work. It must not wait for ever: kubelets can stand in for the
 * agents, and a cluster whose APIService has no ready endpoint cannot even delete a namespace.
 */
const BUS_GRACE_MS = 20_000;
/** Enough to find that an agent is silent, and then to get two samples from its kubelet. */
const MEASURE_WITHIN_MS = 40_000;

export interface StartupProgress {
  readonly hasListed: boolean;
  /** What has not been read from the streams yet, if anything. */
  readonly unread: string | undefined;
  readonly isBusSound: boolean;
  /** How many nodes' first usage is still to come. It is called only once the nodes have been listed. */
  unmeasuredNodes(): number;
}

/** Holds a new replica back until it would answer as the one that it replaces does. Once ready, it stays so. */
export class StartupGate {
  #isOpen = false;
  #askedAtMs = 0;
  #withoutBusMs = 0;
  #listedAtMs: number | undefined;

  /** `nowMs` counts from the start of the process. */
  waitingFor(progress: StartupProgress, nowMs: number): string | undefined {
    if (this.#isOpen) return undefined;
    const { hasListed, unread, isBusSound } = progress;
    if (!isBusSound) this.#withoutBusMs += nowMs - this.#askedAtMs;
    this.#askedAtMs = nowMs;
    if (!hasListed) return NOT_LISTED;
    this.#listedAtMs ??= nowMs;
    if (unread && (isBusSound || this.#withoutBusMs < BUS_GRACE_MS)) return unread;
    const unmeasured = nowMs - this.#listedAtMs < MEASURE_WITHIN_MS ? progress.unmeasuredNodes() : 0;
    if (unmeasured > 0) return `nodes that have not been measured yet: ${unmeasured}`;
    this.#isOpen = true;
    return undefined;
  }
}

/** What a replica reads. A part of metrics-api leaves some out. */
export interface AwaitedSources {
  readonly probes: AllProbes;
  readonly problems?: AllProblems;
  readonly usage?: UsageStore;
  readonly kubelets?: KubeletPoller;
}

/** What `/readyz` of the secure port waits for, which decides whether the Service sends anyone here. */
export function secureReadiness(
  { bus, caches, clusters }: Platform,
  { probes, problems, usage, kubelets }: AwaitedSources,
): () => string | undefined {
  const gate = new StartupGate();
  const nodes = caches?.get(NODES);
  const pods = caches?.get(PODS);
  const isMeasured = (name: string): boolean => {
    const node = nodes?.objects.get(name);
    if (!usage || !node?.isReady) return true;
    return kubelets ? kubelets.hasSettled(name, node) : !node.expectsAgent || usage.node(name) !== undefined;
  };
  // A node is struck off for good, since in a busy cluster there is always a new container somewhere.
  let unmeasured: string[] | undefined;
  const unmeasuredNodes = (): number => {
    unmeasured = (unmeasured ?? [...(nodes?.objects.keys() ?? [])]).filter((name) => !isMeasured(name));
    return unmeasured.length;
  };
  const unread = (): string | undefined => {
    if (!probes.parts.own.loaded || !clusters.settled) return RESULTS_NOT_READ;
    return problems?.parts.own.loaded === false ? PROBLEMS_NOT_READ : undefined;
  };
  return () => {
    const hasListed = nodes?.synced !== false && pods?.synced !== false;
    const progress = { hasListed, unread: unread(), isBusSound: bus.isSound, unmeasuredNodes };
    return gate.waitingFor(progress, performance.now());
  };
}
