/** The paths to another node, and to the pod that sleeps there. Those with `mtu` are tested with full-size packets. */
export const PEER_PATHS = ["host", "pod", "host-mtu", "pod-mtu"] as const;
/** The paths to what every node needs. `service` and `dns` go by a Service's address, and the others to each server. */
export const SERVER_PATHS = ["service", "api-server", "dns", "dns-replica"] as const;
export const PATHS = [...PEER_PATHS, ...SERVER_PATHS] as const;
export type MeshPath = (typeof PATHS)[number];

/** They are sent as their positions here. A link is `doubtful` while it begins to fail, and while it recovers. */
export const LINK_STATES = ["untested", "up", "doubtful", "down"] as const;
export type LinkState = (typeof LINK_STATES)[number];

/** A link is tested this often while its state is clear. */
export const ROUND_MS = 10_000;
/** It is tested this often while it is not, which is no faster than Linux answers a closed UDP port. */
export const RETRY_MS = 1500;
export const TIMEOUT_MS = 1000;

// A failure adds 1 to a link's score. A link that fails every time is down after 14.5 s. Every other link that broke at
// the same moment is doubtful by 12.5 s, so the judge sees how wide a fault is before it has grounds to blame a node.
const DOUBTFUL_SCORE = 2;
const DOWN_SCORE = 10;
export const DOWN_AFTER_MS = (DOWN_SCORE - 1) * RETRY_MS + TIMEOUT_MS;
const PASSES_TO_RECOVER = { doubtful: 3, up: 10 };
/**
 * What a pass takes off the score. A link to a peer goes down if over a fifth of its tests fail, since several observers
 * must agree. One node alone speaks for its paths to the servers, so over half of those tests must fail.
 */
const CREDIT = { peer: 0.25, server: 1 };
/** A new node gets its routes and its Service rules some time after its agent has started. */
export const SETTLING_MS = 120_000;

/** Turns one link's tests into its state. It does no I/O and reads no clock. */
export class LinkHealth {
  readonly #credit: number;
  /** Until then, a link that has never passed counts as untested. */
  #settlesAtMs: number;
  #isTested = false;
  #score = 0;
  #isDown = false;
  #passesInARow = 0;

  constructor(path: MeshPath, nowMs: number) {
    this.#credit = PEER_PATHS.some((one) => one === path) ? CREDIT.peer : CREDIT.server;
    // A node that has reached the bus has its host network.
    this.#settlesAtMs = path === "host" || path === "host-mtu" ? nowMs : nowMs + SETTLING_MS;
  }

  /** Whether the next test should come after RETRY_MS, and not with the next round. */
  get isUnsettled(): boolean {
    return this.#isDown ? this.#passesInARow > 0 : this.#score > 0;
  }

  record(passed: boolean): void {
    this.#isTested = true;
    this.#passesInARow = passed ? this.#passesInARow + 1 : 0;
    this.#score = Math.max(0, this.#score + (passed ? -this.#credit : 1));
    if (this.#score >= DOWN_SCORE) this.#isDown = true;
    if (this.#isDown) this.#score = 0;
    if (this.#passesInARow >= PASSES_TO_RECOVER.up) this.#isDown = false;
    if (passed && !this.#isDown) this.#settlesAtMs = Number.NEGATIVE_INFINITY;
  }

  stateAt(nowMs: number): LinkState {
    if (!this.#isTested || nowMs < this.#settlesAtMs) return "untested";
    if (this.#isDown) return this.#passesInARow >= PASSES_TO_RECOVER.doubtful ? "doubtful" : "down";
    return this.#score >= DOUBTFUL_SCORE ? "doubtful" : "up";
  }
}
