import type { ReceivedSweep, SweepReadings } from "@picket/bus/stats";
import type { Cgroup, CgroupReading } from "@picket/proto/sweep";
import { type IndexedUnit, InventoryIndex } from "./inventory.ts";

/** A node that has been silent for this many of its intervals has no usage. */
const FRESH_INTERVALS = 3;
/** A sweep that has not come after this many intervals is not just delayed. */
const LATE_INTERVALS = 1.5;
/** At most this many sweeps are kept across the window, however short the interval. */
const SWEEPS_PER_WINDOW = 16;
/** A rate over less than this is noise. */
const MIN_SPAN_MS = 250;

interface StoredSweep {
  readonly monotonicMs: number;
  readonly inventory: InventoryIndex;
  /** Only the newest sweep has them whole. The others have their counters. */
  readings: SweepReadings;
}

/** Two readings of one run of a cgroup. `from` has only the fields that `SweepReadings.counters` keeps. */
export interface ReadingSpan {
  readonly from: CgroupReading;
  readonly to: CgroupReading;
}

/** One node's recent sweeps. Times called local are on this process's monotonic clock. */
export class NodeHistory {
  readonly #windowMs: number;
  /** Oldest first. The oldest is the one that is closest to a window before the newest. */
  #sweeps: StoredSweep[] = [];
  #bootId = "";
  #formerBootId: string | undefined;
  #intervalMs = 0;
  #wallMs = 0;
  #receivedAtMs = 0;
  /** What to add to the node's monotonic time to get local time. */
  #offsetMs = 0;

  constructor(windowMs: number) {
    this.#windowMs = windowMs;
  }

  /** The inventory of the newest sweep. */
  get inventory(): InventoryIndex | undefined {
    return this.#sweeps.at(-1)?.inventory;
  }

  /** When the newest sweep was sent, in local time. */
  get sentAtMs(): number {
    return this.localMs(this.#sweeps.at(-1)?.monotonicMs ?? Number.NEGATIVE_INFINITY);
  }

  get intervalMs(): number {
    return this.#intervalMs;
  }

  isLate(nowMs: number): boolean {
    return nowMs - this.sentAtMs > LATE_INTERVALS * this.#intervalMs;
  }

  isFresh(nowMs: number): boolean {
    return nowMs - this.sentAtMs <= FRESH_INTERVALS * this.#intervalMs;
  }

  /** Whether nothing at all has arrived for a while, not even a backlog of old sweeps. */
  isAbandoned(nowMs: number): boolean {
    return nowMs - this.#receivedAtMs > FRESH_INTERVALS * this.#intervalMs;
  }

  localMs(monotonicMs: number): number {
    return monotonicMs + this.#offsetMs;
  }

  /** When a cgroup started, in local time, which is right even if the node's wall clock is not. */
  startedAtMs(cgroup: Cgroup): number {
    return this.sentAtMs - (this.#wallMs - cgroup.startedAtMs);
  }

  /** A sweep that comes after a later one is ignored. */
  add(sweep: ReceivedSweep, nowMs: number): void {
    const { bootId, monotonicMs, inventoryHash } = sweep;
    const newest = this.#sweeps.at(-1);
    const isSameBoot = newest !== undefined && bootId === this.#bootId;
    const isLate = isSameBoot ? monotonicMs <= newest.monotonicMs : bootId === this.#formerBootId;
    if (isLate && !this.isAbandoned(nowMs)) return;
    const inventory = newest?.inventory.hash === inventoryHash ? newest.inventory : indexInventory(sweep);
    if (!inventory) return;

    const offsetMs = nowMs - monotonicMs;
    if (isSameBoot && !isLate) {
      // A backlog comes in a burst, and must not look fresh. Only sweeps that arrive at the pace at which they were
      // sent may raise the offset, as it must when a clock drifts or a node has been suspended.
      const sentGapMs = monotonicMs - newest.monotonicMs;
      const isLive = Math.abs(nowMs - this.#receivedAtMs - sentGapMs) < Math.min(sentGapMs, sweep.intervalMs) / 2;
      this.#offsetMs = isLive ? offsetMs : Math.min(this.#offsetMs, offsetMs);
    } else {
      if (newest && !isSameBoot) this.#formerBootId = this.#bootId;
      this.#bootId = bootId;
      this.#offsetMs = offsetMs;
      this.#sweeps = [];
    }
    this.#intervalMs = sweep.intervalMs;
    this.#wallMs = sweep.wallMs;
    this.#receivedAtMs = nowMs;
    this.#append({ monotonicMs, inventory, readings: sweep.readings });
  }

  /** The newest reading of a unit's `index`th cgroup. */
  reading(indexed: IndexedUnit, index: number): CgroupReading | undefined {
    return this.#sweeps.at(-1)?.readings.at(indexed.first + index);
  }

  /** As much of the window as this run of the cgroup has been seen for. Undefined until it has been seen twice. */
  span(indexed: IndexedUnit, index: number): ReadingSpan | undefined {
    const cgroup = indexed.unit.cgroups[index];
    const to = this.reading(indexed, index);
    if (!cgroup || !to?.cpu) return undefined;
    const isSameRun = ({ path, startedAtMs }: Cgroup): boolean =>
      path === cgroup.path && startedAtMs === cgroup.startedAtMs;
    for (const { inventory, readings } of this.#sweeps.slice(0, -1)) {
      const then = inventory === this.inventory ? indexed : inventory.unit(indexed.key);
      const position = then?.unit.cgroups.findIndex(isSameRun) ?? -1;
      const from = then && position >= 0 ? readings.at(then.first + position) : undefined;
      const hasRisen = from?.cpu && from.cpu.usageSeconds <= to.cpu.usageSeconds;
      if (from && hasRisen && to.monotonicMs - from.monotonicMs >= MIN_SPAN_MS) return { from, to };
    }
    return undefined;
  }

  #append(sweep: StoredSweep): void {
    const sweeps = this.#sweeps;
    const beforeLast = sweeps.at(-2);
    const last = sweeps.at(-1);
    const isCrowded =
      beforeLast && last && last.monotonicMs - beforeLast.monotonicMs < this.#windowMs / SWEEPS_PER_WINDOW;
    if (isCrowded) sweeps.pop();
    sweeps.push(sweep);
    const missMs = (index: number): number =>
      Math.abs(sweep.monotonicMs - (sweeps[index] as StoredSweep).monotonicMs - this.#windowMs);
    let dropped: StoredSweep | undefined;
    while (sweeps.length > 2 && missMs(1) <= missMs(0)) dropped = sweeps.shift();
    // Only the newest sweep is kept whole, so its memory goes to the next one.
    const spare = last?.readings;
    if (last && !isCrowded) last.readings = last.readings.counters(dropped?.readings);
    sweep.readings = sweep.readings.copy(spare);
  }
}

function indexInventory(sweep: ReceivedSweep): InventoryIndex | undefined {
  const inventory = sweep.inventory();
  return inventory && new InventoryIndex(sweep.inventoryHash, inventory);
}
