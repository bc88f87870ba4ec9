import type { Bus, ServerClock } from "@picket/bus";
import { type CheckOwner, type CheckSet, type CheckSpec, sizeOfCheck, writeChecks } from "@picket/bus/checks";
import { FRESH_INTERVALS, type Result, readResults } from "@picket/bus/results";
import { keyOf } from "@picket/kube";
import { pause, runTogether, untilAborted, Wakeup } from "@picket/service/tasks";
import type { OnRunReport, RunReport } from "./report.ts";

/** Every namespace's checks share one bucket and one scheduler, so none may take more than a part of either. */
const NAMESPACE_LIMITS = { bytes: 16 * 2 ** 20, runsPerSecond: 2000 };

/** Decides which results of one check count. It does no I/O and reads no clock. */
export class ResultFilter {
  #lastSlotMs = Number.NEGATIVE_INFINITY;
  /** When a kubelet that had made the counted runs one after another would be free again. */
  #busyUntilMs = Number.NEGATIVE_INFINITY;

  /**
   * A result that is repeated, out of order or stale does not count. Nor does a run that overlaps one that counted:
   * probers keep to the period even when runs hang,
   * and counting them all would reach a threshold sooner than the kubelet does.
   */
  admits({ run: { slotMs, intervalMs }, durationMs }: Pick<Result, "run" | "durationMs">, nowMs: number): boolean {
    if (nowMs - (slotMs + durationMs) > FRESH_INTERVALS * intervalMs) return false;
    if (slotMs <= this.#lastSlotMs || slotMs < this.#busyUntilMs - intervalMs / 2) return false;
    this.#lastSlotMs = slotMs;
    this.#busyUntilMs = Math.max(slotMs, this.#busyUntilMs) + durationMs;
    return true;
  }
}

interface Subscription {
  readonly check: CheckSpec;
  readonly onReport: OnRunReport;
  readonly filter: ResultFilter;
  stored?: { readonly id: string; readonly specHash: string | undefined };
}

/** Has the probers run network handlers, and hands each result to the probe that asked for it. */
export class NetworkRuns {
  readonly #bus: Bus;
  readonly #clock: Pick<ServerClock, "nowMs" | "synced">;
  readonly #byOwner = new Map<string, Set<Subscription>>();
  readonly #byId = new Map<string, Subscription>();
  readonly #changed = new Map<string, CheckOwner>();
  readonly #wakeup = new Wakeup();
  readonly #limits: typeof NAMESPACE_LIMITS;
  readonly #usedByNamespace = new Map<string, typeof NAMESPACE_LIMITS>();

  constructor(bus: Bus, clock: Pick<ServerClock, "nowMs" | "synced">, limits = NAMESPACE_LIMITS) {
    this.#limits = limits;
    this.#bus = bus;
    this.#clock = clock;
  }

  /** Keeps the check in the bucket until abort. While its namespace has no room for it, each period is an error. */
  async subscribe(owner: CheckOwner, check: CheckSpec, onReport: OnRunReport, signal: AbortSignal): Promise<void> {
    const bytes = sizeOfCheck(owner, check);
    const runsPerSecond = 1000 / check.intervalMs;
    const usedWith = (count: 1 | -1): typeof NAMESPACE_LIMITS => {
      const used = this.#usedByNamespace.get(owner.namespace) ?? { bytes: 0, runsPerSecond: 0 };
      return { bytes: used.bytes + count * bytes, runsPerSecond: used.runsPerSecond + count * runsPerSecond };
    };
    while (usedWith(1).bytes > this.#limits.bytes || usedWith(1).runsPerSecond > this.#limits.runsPerSecond) {
      const limits = `${this.#limits.runsPerSecond} runs a second or ${this.#limits.bytes / 2 ** 20} MiB`;
      const message = `the namespace's HealthChecks would pass the limit of ${limits}; lengthen their periods`;
      onReport({ result: "error", reason: "NamespaceLimit", message, durationMs: 0 });
      await pause(check.intervalMs, signal);
      if (signal.aborted) return;
    }
    this.#usedByNamespace.set(owner.namespace, usedWith(1));
    await this.#hold(owner, check, onReport, signal);
    if (usedWith(-1).bytes > 0) this.#usedByNamespace.set(owner.namespace, usedWith(-1));
    else this.#usedByNamespace.delete(owner.namespace);
  }

  async #hold(owner: CheckOwner, check: CheckSpec, onReport: OnRunReport, signal: AbortSignal): Promise<void> {
    const key = keyOf(owner);
    const subscription: Subscription = { check, onReport, filter: new ResultFilter() };
    const siblings = this.#byOwner.get(key) ?? new Set();
    const markChanged = (): void => {
      this.#changed.set(key, owner);
      this.#wakeup.wake();
    };
    siblings.add(subscription);
    this.#byOwner.set(key, siblings);
    markChanged();
    await untilAborted(signal);
    siblings.delete(subscription);
    if (siblings.size === 0) this.#byOwner.delete(key);
    const id = subscription.stored?.id ?? "";
    if (this.#byId.get(id) === subscription) this.#byId.delete(id);
    markChanged();
  }

  /** Start it once every HealthCheck has been seen: it removes the checks of all others. Checks stay after a stop. */
  run(signal: AbortSignal): Promise<void> {
    const loaded = new Wakeup();
    const read = (running: AbortSignal): Promise<void> =>
      readResults(
        this.#bus,
        {
          // The pods' conditions already hold what came of the earlier ones.
          onResults: (results, { replayed }) => {
            if (!replayed) this.#deliver(results);
          },
          onLoaded: () => loaded.wake(),
        },
        running,
      );
    const write = async (checks: CheckSet, running: AbortSignal): Promise<void> => {
      // The replay must end first, or a new check's first result could be taken for a replayed one.
      await loaded.wait(running);
      for (const owner of checks.owners()) this.#changed.set(keyOf(owner), owner);
      while (!running.aborted) {
        for (const [key, owner] of this.#changed) this.#store(checks, owner, [...(this.#byOwner.get(key) ?? [])]);
        this.#changed.clear();
        checks.markComplete();
        await this.#wakeup.wait(running);
      }
    };
    return runTogether([read, (running) => writeChecks(this.#bus, "controller", running, write)], signal);
  }

  #store(checks: CheckSet, owner: CheckOwner, subscriptions: readonly Subscription[]): void {
    const ids = checks.set(
      owner,
      subscriptions.map(({ check }) => check),
    );
    const stored = checks.checksOf(owner);
    for (const [index, subscription] of subscriptions.entries()) {
      const id = ids[index] as string;
      subscription.stored = { id, specHash: stored.get(id)?.specHash };
      this.#byId.set(id, subscription);
    }
  }

  #deliver(results: readonly Result[]): void {
    if (!this.#clock.synced) return;
    for (const result of results) {
      const subscription = this.#byId.get(result.run.check);
      if (subscription?.stored?.specHash !== result.run.specHash) continue;
      const counts = subscription.filter.admits(result, this.#clock.nowMs());
      if (counts) subscription.onReport(reportOf(result));
    }
  }
}

function reportOf({ verdict, reason, detail, durationMs }: Result): RunReport {
  return {
    result: verdict === "success" || verdict === "failure" ? verdict : "error",
    // `timeout_connect` becomes `TimeoutConnect`, as Kubernetes writes reasons.
    reason: reason.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase()),
    message: detail.replace(/\p{Cc}/gu, " "),
    durationMs,
  };
}
