import { picket } from "@picket/proto/stats";
import type { CgroupReading, Inventory, Sweep } from "@picket/proto/sweep";
import { untilAborted } from "@picket/service/tasks";
import { batchLimit } from "../batches.ts";
import type { Bus } from "../bus.ts";
import type { Link } from "../link.ts";
import { digest, nameIn } from "../names.ts";
import { refuseServerAnswer } from "../server-answers.ts";
import { MIB } from "../stores.ts";
import { subscribe } from "../subscribe.ts";
import { keepCounters } from "./reading-counters.ts";

/** A sweep as it arrives, which holds on to the whole message. Keep only `readings.copy()` and `inventory()`. */
export interface ReceivedSweep
  extends Pick<picket.v1.Sweep, "bootId" | "monotonicMs" | "wallMs" | "intervalMs" | "inventoryHash"> {
  /** Decodes the inventory, or returns undefined if that fails. */
  inventory(): Inventory | undefined;
  readonly readings: SweepReadings;
}

const CHANNEL = "stats";
const MAX_SWEEP_BYTES = 16 * MIB;

/** The clock of sweeps and readings. It counts from boot, so it runs on across a restart of the agent. */
export function monotonicMs(): number {
  return Number(process.hrtime.bigint() / 1000n) / 1000;
}

/** The readings of one sweep, each decoded only when it is asked for. */
export class SweepReadings {
  readonly #bus: Bus;
  readonly #bytes: Uint8Array;
  readonly #ends: readonly number[];

  constructor(bus: Bus, bytes: Uint8Array, ends: readonly number[]) {
    this.#bus = bus;
    this.#bytes = bytes;
    this.#ends = ends;
  }

  /**
   * A copy that does not keep the socket's whole buffer alive. It takes over the memory of `spare`, an earlier copy
   * that is no longer needed: V8 marks its whole heap for every 64 MB of new buffers that live for some seconds.
   */
  copy(spare?: SweepReadings): SweepReadings {
    const { length } = this.#bytes;
    const old = spare ? spare.#bytes.buffer : undefined;
    const fits = old && old.byteLength >= length && old.byteLength < 2 * length;
    const bytes = new Uint8Array(fits ? old : new ArrayBuffer(Math.ceil(1.05 * length)), 0, length);
    bytes.set(this.#bytes);
    return new SweepReadings(this.#bus, bytes, this.#ends);
  }

  /** A copy with only what the start of a rate needs. It spoils these readings, which can then only serve as a spare. */
  counters(spare?: SweepReadings): SweepReadings {
    const ends = keepCounters(this.#bytes, this.#ends);
    return new SweepReadings(this.#bus, this.#bytes.subarray(0, ends.at(-1) ?? 0), ends).copy(spare);
  }

  /** The reading of the cgroup at this position among all the cgroups of the inventory. */
  at(position: number): CgroupReading | undefined {
    const end = this.#ends[position];
    if (end === undefined) return undefined;
    const bytes = this.#bytes.subarray(this.#ends[position - 1] ?? 0, end);
    return this.#bus.decode(CHANNEL, () => picket.v1.Reading.decode(bytes));
  }
}

/** Sends each sweep once, unacknowledged, since the next replaces a lost one. A new connection gets the last. */
export class StatsPublisher {
  readonly #bus: Bus;
  readonly #subject: string;
  #last: Sweep | undefined;

  constructor(bus: Bus, node: string) {
    this.#bus = bus;
    this.#subject = bus.names.subject(CHANNEL, node);
  }

  publish(sweep: Sweep): void {
    this.#last = sweep;
    const { link } = this.#bus;
    if (link) this.#send(link, sweep);
  }

  run(signal: AbortSignal): Promise<void> {
    return this.#bus.runOnEachConnection("publishing stats", signal, (link, connected) => {
      if (this.#last) this.#send(link, this.#last);
      return untilAborted(connected);
    });
  }

  #send(link: Link, sweep: Sweep): void {
    const sweepId = monotonicMs();
    const whole = encodeSweep(sweep, sweepId, Date.now());
    const size = batchLimit(link);
    const count = Math.ceil(whole.length / size);
    if (whole.length > MAX_SWEEP_BYTES) {
      this.#bus.drop(CHANNEL, "too_large");
      return;
    }
    try {
      for (let index = 0; index < count; index++) {
        const bytes = whole.subarray(index * size, (index + 1) * size);
        link.nc.publish(this.#subject, picket.v1.SweepPart.encode({ sweepId, index, count, bytes }).finish());
      }
    } catch (error) {
      this.#bus.drop(CHANNEL, "unsent", error);
    }
  }
}

interface PartialSweep {
  readonly sweepId: number;
  readonly parts: Uint8Array[];
  bytes: number;
}

/** Delivers every node's sweeps as they are sent. They may come out of order. */
export function readStats(
  bus: Bus,
  onSweep: (node: string, sweep: ReceivedSweep) => void,
  signal: AbortSignal,
): Promise<void> {
  const partials = new Map<string, PartialSweep>();
  const receive = (subject: string, data: Uint8Array): void => {
    const sweep = bus.decode(CHANNEL, () => {
      const whole = assemble(partials, subject, picket.v1.SweepPart.decode(refuseServerAnswer(data)));
      return whole && decodeSweep(bus, whole);
    });
    if (sweep) onSweep(nameIn(subject), sweep);
  };
  return subscribe(bus, "reading stats", bus.names.subjects(CHANNEL), receive, signal);
}

/** One connection's messages keep their order, so a gap among the parts means that the sweep is lost. */
function assemble(
  partials: Map<string, PartialSweep>,
  subject: string,
  { sweepId, index, count, bytes }: picket.v1.SweepPart,
): Uint8Array | undefined {
  const sweep = index === 0 ? { sweepId, parts: [], bytes: 0 } : partials.get(subject);
  partials.delete(subject);
  if (count <= 1) return bytes;
  if (sweep?.sweepId !== sweepId || sweep.parts.length !== index) return undefined;
  sweep.parts.push(bytes);
  sweep.bytes += bytes.length;
  if (sweep.bytes > MAX_SWEEP_BYTES) throw new Error("a sweep beyond the size limit");
  if (sweep.parts.length === count) return Buffer.concat(sweep.parts);
  partials.set(subject, sweep);
  return undefined;
}

export function encodeSweep(sweep: Sweep, monotonicMs: number, wallMs: number): Uint8Array {
  const inventory = picket.v1.Inventory.encode(sweep).finish();
  const readings = sweep.units.flatMap(({ cgroups }) =>
    cgroups.map(({ reading }) => picket.v1.Reading.encode(reading as picket.v1.Reading.$Properties).finish()),
  );
  const readingEnds: number[] = [];
  for (const { length } of readings) readingEnds.push((readingEnds.at(-1) ?? 0) + length);
  return picket.v1.Sweep.encode({
    bootId: sweep.bootId,
    monotonicMs,
    wallMs,
    intervalMs: sweep.intervalMs,
    inventory,
    inventoryHash: digest(inventory),
    readings: Buffer.concat(readings),
    readingEnds,
  }).finish();
}

export function decodeSweep(bus: Bus, bytes: Uint8Array): ReceivedSweep {
  const sweep = picket.v1.Sweep.decode(bytes);
  const { bootId, monotonicMs, wallMs, intervalMs, inventoryHash } = sweep;
  if (intervalMs === 0 || !Number.isFinite(monotonicMs + wallMs)) throw new Error("a sweep with no times");
  return {
    bootId,
    monotonicMs,
    wallMs,
    intervalMs,
    inventoryHash,
    inventory: () => bus.decode(CHANNEL, () => picket.v1.Inventory.decode(sweep.inventory)),
    readings: new SweepReadings(bus, sweep.readings, sweep.readingEnds),
  };
}
