import { type Bus, digest, type ServerClock } from "@picket/bus";
import type { Check } from "@picket/bus/checks";
import { type Membership, readMembership, splitLocation } from "@picket/bus/federation";
import { historyKeyOf } from "@picket/bus/history";
import { MaintenanceTable } from "@picket/bus/maintenance";
import type { Result } from "@picket/bus/results";
import { keyOf } from "@picket/kinds/resources";
import { runTogether, type Task, until } from "@picket/service/tasks";
import { followTargets, type TargetListener } from "../target-feed.ts";
import type { ProbeView, WatchedTarget } from "./targets.ts";

interface FollowedTarget extends WatchedTarget {
  readonly specHash: string;
  readonly historyKey: string;
  /** The first part of its location, which may be the name of an edge. */
  readonly cluster: string;
  slotMs: number;
}

/** Follows the probes' results, for one term of a leader. */
export class TargetWatch {
  readonly #bus: Bus;
  readonly #clock: ServerClock;
  readonly #maintenance = new MaintenanceTable();
  readonly #targets = new Map<string, FollowedTarget>();
  /** The results of an edge do not come over this bus. */
  #edges = new Set<string>();
  #isLoaded = false;

  constructor(bus: Bus, clock: ServerClock) {
    this.#bus = bus;
    this.#clock = clock;
  }

  view(): ProbeView {
    const serverMs = this.#clock.nowMs();
    const targets = [...this.#targets.values()].filter(
      ({ cluster, historyKey }) => !this.#edges.has(cluster) && !this.#maintenance.of(historyKey, serverMs),
    );
    return { isRead: this.#isLoaded && this.#bus.connected, targets };
  }

  async run(signal: AbortSignal): Promise<void> {
    await until(() => this.#clock.synced, signal);
    const listener: TargetListener = {
      onCheck: (id, check, storedAtMs) => this.#setCheck(id, check, storedAtMs),
      onCheckDeleted: (id) => void this.#targets.delete(id),
      onResults: (results) => {
        for (const result of results) this.#addResult(result);
      },
      onLoaded: () => {
        this.#isLoaded = true;
      },
    };
    const onRead = (membership: Membership): void => {
      this.#edges = new Set(membership.edges());
    };
    const tasks: Task[] = [
      (running) => followTargets(this.#bus, this.#maintenance, listener, running),
      (running) => readMembership(this.#bus, { onRead }, running),
    ];
    await runTogether(tasks, signal);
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
      cluster: splitLocation(location).cluster,
      ...{ specHash, intervalMs },
      ...{ slotMs: 0, probedAtMs: 0, passedAtMs: 0, failedAtMs: 0, failures: 0, failingSinceMs: 0 },
    });
  }

  #addResult({ run, verdict, lateMs }: Result): void {
    const target = this.#targets.get(run.check);
    if (verdict === "not_measured" || target?.specHash !== run.specHash || run.slotMs <= target.slotMs) return;
    const atMs = this.#toOwnClock(run.slotMs + lateMs);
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
