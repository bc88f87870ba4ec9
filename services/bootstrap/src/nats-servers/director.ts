import { isDeepStrictEqual } from "node:util";
import type { BusOptions } from "@picket/bus";
import type { Fault } from "@picket/bus/faults";
import { Informer, type Kube, RESOURCES, whileLeading } from "@picket/kube";
import type { Logger } from "@picket/service";
import { describeError } from "@picket/service/errors";
import { pause, runTogether, Wakeup } from "@picket/service/tasks";
import { NATS_SERVICE } from "../names.ts";
import { asFault, layoutFaults } from "./faults.ts";
import { nextStep } from "./plan.ts";
import { isUp, NATS_LABEL, type NatsLayout, readLayout } from "./sets.ts";
import { dismissStrays, takeStep } from "./steps.ts";

const LEASE = "picket-bootstrap";
/** When the leader's node dies with NATS on it, this is added to the outage. */
const LEASE_SECONDS = 10;
const LOOK_EVERY_MS = 15_000;
const LOOK_WHILE_DOWN_MS = 1000;
const RETRY_AFTER_MS = 2000;

export interface DirectorOptions {
  readonly kube: Kube;
  readonly log: Logger;
  readonly bus: BusOptions;
  readonly isClosedBus: boolean;
  onFaultsChanged(): void;
}

/** Whether the services use the NATS of the manifests, as opposed to one of the user's own. */
export function usesShippedNats({ nats }: BusOptions): boolean {
  return nats.servers.some((server) => server.split(/[.:]/)[0] === NATS_SERVICE);
}

/**
 * Keeps clients led to a set of NATS servers that works, and brings the data to the set that the manifests ask for.
 * Every replica looks, so that all report the same faults. Only the holder of the Lease acts.
 */
export class NatsDirector {
  faults: readonly Fault[] = [];
  readonly #options: DirectorOptions;
  readonly #changed = new Wakeup();
  #term: AbortSignal | undefined;
  #downSinceMs: number | undefined;
  #lastError = "";

  constructor(options: DirectorOptions) {
    this.#options = options;
  }

  run(signal: AbortSignal): Promise<void> {
    const { kube, log } = this.#options;
    const onChange = (): void => this.#changed.wake();
    const pods = new Informer(kube, RESOURCES.pods, log, {
      namespace: kube.namespace,
      labelSelector: NATS_LABEL,
      onChange,
    });
    const lead = (term: AbortSignal): Promise<void> => {
      this.#term = term;
      this.#changed.wake();
      return pause(Number.POSITIVE_INFINITY, term);
    };
    const election = { kube, log, name: LEASE, leaseSeconds: LEASE_SECONDS };
    return runTogether(
      [
        (running) => pods.run(running),
        (running) => whileLeading(election, running, lead),
        (running) => this.#loop(running),
      ],
      signal,
    );
  }

  async #loop(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        const hasActed = await this.#lookAndAct(signal);
        this.#lastError = "";
        const waitMs = this.#downSinceMs === undefined ? LOOK_EVERY_MS : LOOK_WHILE_DOWN_MS;
        if (!hasActed) await this.#changed.wait(signal, waitMs);
      } catch (error) {
        const reason = describeError(error);
        const isNews = !signal.aborted && reason !== this.#lastError;
        if (isNews) this.#options.log.warn({ error: reason }, "cannot direct the NATS servers; trying again");
        this.#lastError = reason;
        await pause(RETRY_AFTER_MS, signal);
      }
    }
  }

  async #lookAndAct(signal: AbortSignal): Promise<boolean> {
    const { kube, log, bus, isClosedBus } = this.#options;
    // The term is taken first, so that nothing is planned from what was read before it began.
    const term = this.#term;
    const layout = await readLayout(kube, kube.namespace, signal);
    const downForMs = this.#note(layout);
    if (!layout || !term || term.aborted) return false;

    const context = { kube, bus, isClosedBus, layout, signal: term };
    const step = nextStep(layout, downForMs);
    if (!step) {
      await dismissStrays(context);
      return false;
    }
    await takeStep(step, context);
    const scaledTo = step.action === "scale" ? step.replicas : undefined;
    log.info({ step: step.action, servers: step.set.name, replicas: scaledTo }, "directed the NATS servers");
    return true;
  }

  /** Returns how long clients have been led to no server that is ready. */
  #note(layout: NatsLayout | undefined): number {
    const before = this.faults;
    this.faults = layout ? layoutFaults(layout, Date.now()).map(asFault) : [];
    if (!isDeepStrictEqual(before, this.faults)) this.#options.onFaultsChanged();
    const nowMs = performance.now();
    const isDown = layout !== undefined && !(layout.serving && isUp(layout.serving));
    this.#downSinceMs = isDown ? (this.#downSinceMs ?? nowMs) : undefined;
    return nowMs - (this.#downSinceMs ?? nowMs);
  }
}
