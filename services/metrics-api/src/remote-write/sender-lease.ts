import type { Lease } from "@picket/kinds/core";
import { pathOf, RESOURCES } from "@picket/kinds/resources";
import { type Kube, whileLeading } from "@picket/kube";
import type { Logger } from "@picket/service";
import { every, runTogether, untilAborted, Wakeup } from "@picket/service/tasks";

const LEASE_NAME = "picket-remote-write";
/** `status` may ask any replica, so the sender writes its trouble here for the others to show. */
const TROUBLE_ANNOTATION = "picket.dev/remote-write-fault";
const SHARE_EVERY_MS = 3000;
/** A replica that has neither held the Lease nor seen another hold it for this long has no access to it. */
const UNDECIDED_MS = 20_000;

export interface SenderLeaseOptions {
  readonly kube: Kube;
  readonly log: Logger;
  /** The trouble of this replica's own sending. */
  readonly ownTrouble: () => string | undefined;
  /** Called with what keeps the samples from arriving when this replica is not the sender, or with undefined. */
  readonly onOtherTrouble: (detail: string | undefined) => void;
}

/**
 * Decides which replica sends. The sender goes on until it sees another hold the Lease, and not only while it can renew
 * it: an outage of the API server must not end the monitoring, and no other replica can take over during one.
 */
export class SenderLease {
  /** Whether the Lease is certain to be this replica's. */
  isHeld = false;
  readonly #options: SenderLeaseOptions;
  readonly #began = new Wakeup();
  #term: AbortController | undefined;
  #decidedAtMs = 0;

  constructor(options: SenderLeaseOptions) {
    this.#options = options;
  }

  /** Resolves once this replica is the sender, with a signal that aborts when it no longer is. */
  async nextTerm(signal: AbortSignal): Promise<AbortSignal | undefined> {
    while (!this.#term && !signal.aborted) await this.#began.wait(signal);
    return signal.aborted ? undefined : this.#term?.signal;
  }

  /** Gives the Lease up when `signal` aborts. */
  run(signal: AbortSignal): Promise<void> {
    const { kube, log } = this.#options;
    this.#decidedAtMs = performance.now();
    const onStandby = (): void => {
      this.#decidedAtMs = performance.now();
      this.#term?.abort();
      this.#term = undefined;
    };
    const hold = async (held: AbortSignal): Promise<void> => {
      this.isHeld = true;
      this.#term ??= new AbortController();
      this.#began.wake();
      await untilAborted(held);
      this.isHeld = false;
    };
    return runTogether(
      [
        (running) => whileLeading({ kube, name: LEASE_NAME, log, onStandby }, running, hold),
        (running) => every(SHARE_EVERY_MS, running, () => this.#shareTrouble(running)),
      ],
      signal,
    );
  }

  async #shareTrouble(signal: AbortSignal): Promise<void> {
    const { kube, ownTrouble, onOtherTrouble } = this.#options;
    const path = pathOf(RESOURCES.leases, { namespace: kube.namespace, name: LEASE_NAME });
    const options = { signal, timeoutMs: SHARE_EVERY_MS };
    // The election logs why the Lease cannot be reached, and the next turn tries again.
    const lease = await kube.find<Lease>(path, options).catch(() => undefined);
    const shared = lease?.metadata.annotations?.[TROUBLE_ANNOTATION] || undefined;
    if (!this.#term) {
      const isUndecided = performance.now() - this.#decidedAtMs > UNDECIDED_MS;
      const advice = "metrics-api needs to create, get, update and patch it, and the log has the error";
      onOtherTrouble(isUndecided ? `cannot claim the Lease ${kube.namespace}/${LEASE_NAME}; ${advice}` : shared);
      return;
    }
    onOtherTrouble(undefined);
    const trouble = ownTrouble();
    if (!lease || !this.isHeld || trouble === shared) return;
    const patch = { metadata: { annotations: { [TROUBLE_ANNOTATION]: trouble ?? null } } };
    await kube.patch(path, "merge", patch, options).catch(() => {});
  }
}
