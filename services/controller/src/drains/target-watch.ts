import { type Bus, digest, type ServerClock } from "@picket/bus";
import { type Check, DEFAULT_LOCATION } from "@picket/bus/checks";
import { historyKeyOf } from "@picket/bus/history";
import { MaintenanceTable } from "@picket/bus/maintenance";
import type { Result } from "@picket/bus/results";
import { keyOf } from "@picket/kinds/resources";
import { until } from "@picket/service/tasks";
import { followTargets } from "../target-feed.ts";
import type { ProbeView, WatchedTarget } from "./targets.ts";

interface FollowedTarget extends WatchedTarget {
  readonly specHash: string;
  readonly historyKey: string;
  readonly location: string;
  slotMs: number;
}

/** Follows the probes' results, for one term of a leader. */
export class TargetWatch {
  readonly #bus: Bus;
  readonly #clock: ServerClock;
  readonly #maintenance = new MaintenanceTable();
  readonly #targets = new Map<string, FollowedTarget>();
  /** The results of any other location, such as an edge, may never come over this bus. */
  readonly #locations = new Set([DEFAULT_LOCATION]);
  #isLoaded = false;

  constructor(bus: Bus, clock: ServerClock) {
    this.#bus = bus;
    this.#clock = clock;
  }

  view(): ProbeView {
    const serverMs = this.#clock.nowMs();
    const targets = [...this.#targets.values()].filter(
      ({ location, historyKey }) => this.#locations.has(location) && !this.#maintenance.of(historyKey, serverMs),
    );
    return { isRead: this.#isLoaded && this.#bus.connected, targets };
  }

  async run(signal: AbortSignal): Promise<void> {
    await until(() => this.#clock.synced, signal);
    await followTargets(
      this.#bus,
      this.#maintenance,
      {
        onCheck: (id, check, storedAtMs) => this.#setCheck(id, check, storedAtMs),
        onCheckDeleted: (id) => void this.#targets.delete(id),
        onResults: (results) => {
          for (const result of results) this.#addResult(result);
        },
        onLoaded: () => {
          this.#isLoaded = true;
        },
      },
      signal,
    );
  }

  #setCheck(id: string, check: Check, storedAtMs: number): void {
    const { owner, task, specHash, location, intervalMs } = check;
    if (this.#targets.get(id)?.specHash === specHash) return;
    this.#targets.set(id, {
      key: digest(id),
      title: `${keyOf(owner)} ${task.target}`,
      address: task.target,
      hostname: task.params.hostname,
      historyKey: historyKeyOf(check),
      changedAtMs: this.#toOwnClock(storedAtMs),
      ...{ specHash, location, intervalMs },
      ...{ slotMs: 0, probedAtMs: 0, passedAtMs: 0, failedAtMs: 0, failures: 0, failingSinceMs: 0 },
    });
  }

  #addResult({ run, verdict, lateMs }: Result): void {
    const target = this.#targets.get(run.check);
    if (verdict === "not_measured" || target?.specHash !== run.specHash || run.slotMs <= target.slotMs) return;
    const atMs = this.#toOwnClock(run.slotMs + lateMs);
    this.#locations.add(target.location);
    target.slotMs = run.slotMs;
    target.probedAtMs = atMs;
    target.failures = verdict === "failure" ? target.failures + 1 : 0;
    if (verdict === "success") target.passedAtMs = atMs;
    if (verdict === "failure") target.failedAtMs = atMs;
    if (target.failures === 1) target.failingSinceMs = atMs;
  }

  #toOwnClock(serverMs: number): number {
    return serverMs + Date.now() - this.#clock.nowMs();
  }
}
