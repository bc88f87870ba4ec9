import type { Bus, ServerClock } from "@picket/bus";
import { type Check, readChecks, writerOf } from "@picket/bus/checks";
import { idOnHub, splitLocation } from "@picket/bus/federation";
import { type ProberStatus, readProbers } from "@picket/bus/probers";
import { type Result, readResults } from "@picket/bus/results";
import { isChange } from "@picket/history/changes";
import type { Logger } from "@picket/service";
import { every, runTogether, type Task, until, Wakeup } from "@picket/service/tasks";
import { ReportedFaults } from "../faults/reported.ts";
import type { Platform } from "../platform.ts";
import { changeOf } from "./history.ts";
import { RowIndex } from "./row-index.ts";
import { RunTotals } from "./run-totals.ts";
import type { TargetResult, TrackedTarget } from "./target.ts";
import { type ResultSource, TargetStore } from "./target-store.ts";

const FORGET_DELETED_EVERY_MS = 60_000;

type Delivery = ResultSource & { readonly replayed: boolean };

/** The checks and results of one cluster's Probes. An edge's times are moved to the hub's clock. */
export class ClusterProbes {
  readonly clock: ServerClock;
  readonly reported: ReportedFaults;
  readonly #bus: Bus;
  readonly #name: string | undefined;
  readonly #hub: ClusterProbes | undefined;
  readonly #store: TargetStore;
  readonly #totals: RunTotals;
  #probers: readonly ProberStatus[] = [];
  #refilled = false;
  #indexed: { edits: number; faults: readonly TrackedTarget[]; index: RowIndex } | undefined;
  #editsInTotals = 0;

  /** `hub` is given for an edge. */
  constructor({ bus, clock, clusterLabels }: Pick<Platform, "bus" | "clock" | "clusterLabels">, hub?: ClusterProbes) {
    this.clock = clock;
    this.reported = new ReportedFaults(bus, clock, clusterLabels.cluster);
    this.#bus = bus;
    this.#name = clusterLabels.cluster;
    this.#hub = hub;
    this.#store = new TargetStore(clusterLabels, hub !== undefined);
    this.#totals = new RunTotals(clusterLabels);
  }

  get loaded(): boolean {
    // An edge of an older version has no faults to read, and its targets must not wait for them.
    return this.#refilled && this.clock.synced && (this.#hub !== undefined || this.reported.settled);
  }

  /** Those that are alive, with their load. */
  probers(): readonly ProberStatus[] {
    return this.#probers;
  }

  /** There are none until the stored results have been read, since those not yet reached would look stale. */
  targets(): Iterable<TrackedTarget> {
    return this.loaded ? this.#store.all.values() : [];
  }

  /** The targets, and a row for each Probe, route or file at fault. */
  rows(): readonly TrackedTarget[] {
    return this.index().all;
  }

  /** It is replaced when a row comes, goes or is edited. */
  index(): RowIndex {
    const edits = this.loaded ? this.#store.edits : -1;
    const faults = this.reported.rows();
    if (this.#indexed?.edits !== edits || this.#indexed.faults !== faults) {
      this.#indexed = { edits, faults, index: new RowIndex([...this.targets(), ...faults], this.#indexed?.index) };
    }
    return this.#indexed.index;
  }

  /** The rows that are in a namespace, which a file's is not. The map is replaced when a row comes, goes or is edited. */
  rowsByNamespace(): ReadonlyMap<string, readonly TrackedTarget[]> {
    return this.index().byNamespace();
  }

  /** Takes the key of its history too. */
  findRow(id: string): TrackedTarget | undefined {
    const found = this.loaded ? this.#store.all.get(id) : undefined;
    return found ?? this.index().withHistoryKey(id)[0];
  }

  /** The totals of the Probes that exist now. */
  totals(): RunTotals {
    if (this.#editsInTotals !== this.#store.edits) {
      this.#totals.keepOnly([...this.#store.all.values()].map(({ check }) => check.owner));
      this.#editsInTotals = this.#store.edits;
    }
    return this.#totals;
  }

  async run(signal: AbortSignal): Promise<void> {
    const bus = this.#bus;
    const hub = this.#hub;
    // An edge's results need both clocks, and the hub's checks.
    if (hub) await until(() => this.clock.synced && hub.loaded, signal, { everyMs: 50 });
    const checksLoaded = new Wakeup();
    const checks = {
      onSet: (id: string, check: Check, storedAtMs: number) =>
        this.#store.setCheck(id, check, storedAtMs + this.#shiftMs()),
      onDelete: (id: string) => this.#store.deleteCheck(id),
      onLoaded: () => checksLoaded.wake(),
    };
    const results = {
      onResults: (some: readonly Result[], delivery: Delivery) => this.#receive(some, delivery),
      onLoaded: () => {
        this.#refilled = true;
      },
    };
    const onProbers = (alive: readonly ProberStatus[]): void => {
      this.#probers = alive;
    };
    const tasks: Task[] = [
      (running) => readChecks(bus, ["operator"], checks, running),
      (running) => checksLoaded.wait(running).then(() => readResults(bus, results, running)),
      (running) => readProbers(bus, this.clock, onProbers, running),
      (running) => this.reported.run(running),
      (running) => every(FORGET_DELETED_EVERY_MS, running, () => void this.totals()),
    ];
    await runTogether(tasks, signal);
  }

  #shiftMs(): number {
    return this.#hub ? this.#hub.clock.nowMs() - this.clock.nowMs() : 0;
  }

  #receive(results: readonly Result[], delivery: Delivery): void {
    const hub = this.#hub;
    const own = { ...delivery, shiftMs: this.#shiftMs() };
    // An edge is believed only about those of the hub's checks that it was given.
    const forHub = { ...own, mayRun: ({ location }: Check) => splitLocation(location).cluster === this.#name };
    for (const result of results) {
      const { check: id, specHash, slotMs, intervalMs } = result.run;
      const check = hub && idOnHub(id);
      if (writerOf(id) === "operator") this.#add(result, own);
      else if (check) hub.#add({ ...result, run: { check, specHash, slotMs, intervalMs } }, forHub);
    }
  }

  #add(result: Result, delivery: Delivery): void {
    const before = this.#store.all.get(result.run.check)?.lastResult;
    const target = this.#store.addResult(result, delivery);
    // A replayed run was counted by the process before this one, and Prometheus would add it again.
    if (!target || delivery.replayed) return;
    this.#totals.count(target.check.owner, result);
    const after = target.lastResult;
    if (after && isChange(before && changeOf(before), changeOf(after))) logChange(this.#bus.log, target.check, after);
  }
}

function logChange(log: Logger, check: Check, { verdict, reason, detail }: TargetResult): void {
  const { owner, task, quorum, location } = check;
  const about = { probe: `${owner.namespace}/${owner.name}`, target: task.target, ...(quorum > 0 && { location }) };
  const trouble = verdict === "rejected" ? "a target cannot be probed as written" : "a target is failing";
  if (verdict === "success") log.info(about, "a target is passing again");
  else log.warn({ ...about, reason, detail }, trouble);
}
