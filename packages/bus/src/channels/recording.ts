import { randomUUID } from "node:crypto";
import { every, pause, runTogether } from "@picket/service/tasks";
import type { Bus } from "../bus.ts";
import type { Link } from "../link.ts";
import { OwnedBucket } from "../owned-bucket.ts";
import { answeredAtMs, ensureStore, isWrongSequence } from "../stores.ts";

export { OVERHEAD_BYTES, type OwnedBucket } from "../owned-bucket.ts";

const LEASE_KEY = "lease";
const RENEW_EVERY_MS = 1000;
const LEASE_MS = 5000;
/** A holder stops sending this long after its last renewal, which is before another can begin. */
const TRUSTED_MS = 3500;

export type RecorderBuckets = Readonly<Record<"history" | "incidents" | "deliveries", OwnedBucket>>;

/** One recorder's turn. It ends with its connection, or with the first write that fails. */
export interface RecorderTerm extends RecorderBuckets {
  /** Whether the lease is surely still held. Ask before doing anything that the bus cannot refuse. */
  isHeld(): boolean;
}

interface TermListener {
  /** It is called each time another recorder is found to hold the lease. */
  onStandby(): void;
  work(term: RecorderTerm, signal: AbortSignal): Promise<void>;
}

/** Runs the work whenever this process holds the recorders' lease, each time on what the buckets then hold. */
export function whileRecording(bus: Bus, listener: TermListener, signal: AbortSignal): Promise<void> {
  const holder = randomUUID();
  let earlier: RecorderBuckets | undefined;
  const onStandby = (): void => {
    earlier = undefined;
    listener.onStandby();
  };
  return bus.runOnEachConnection("recording history", signal, async (link, connected) => {
    const lease = new RecorderLease(bus, link, holder);
    while (!(await lease.acquire())) {
      onStandby();
      await pause(RENEW_EVERY_MS, connected);
      if (connected.aborted) return;
    }
    const record = async (running: AbortSignal): Promise<void> => {
      const open = (name: keyof RecorderBuckets): Promise<OwnedBucket> =>
        OwnedBucket.open(link, bus.stores[name], running, earlier?.[name]);
      earlier = {
        incidents: await open("incidents"),
        deliveries: await open("deliveries"),
        history: await open("history"),
      };
      await listener.work({ ...earlier, isHeld: () => lease.isHeld }, running);
    };
    await runTogether([record, (running) => every(RENEW_EVERY_MS, running, () => lease.renew(holder))], connected);
    // A lease with no holder lets a standby begin at once.
    if (signal.aborted) await lease.renew("");
  });
}

class RecorderLease {
  readonly #bus: Bus;
  readonly #link: Link;
  readonly #holder: string;
  #revision = 0;
  #renewedAtMs = Number.NEGATIVE_INFINITY;

  constructor(bus: Bus, link: Link, holder: string) {
    this.#bus = bus;
    this.#link = link;
    this.#holder = holder;
  }

  get isHeld(): boolean {
    return performance.now() - this.#renewedAtMs < TRUSTED_MS;
  }

  async acquire(): Promise<boolean> {
    const bucket = this.#bus.stores["recorder-lease"];
    const nowMs = answeredAtMs(await ensureStore(this.#link, bucket));
    const entry = await (await bucket.open(this.#link)).get(LEASE_KEY);
    // A lease from the future means that the server's clock was set back.
    const isFresh = entry && Math.abs(nowMs - entry.created.getTime()) < LEASE_MS;
    if (isFresh && !["", this.#holder].includes(entry.string())) return false;
    this.#revision = entry?.revision ?? 0;
    try {
      await this.renew(this.#holder);
      return true;
    } catch (error) {
      if (isWrongSequence(error)) return false;
      throw error;
    }
  }

  async renew(holder: string): Promise<void> {
    const askedAtMs = performance.now();
    const kv = await this.#bus.stores["recorder-lease"].open(this.#link);
    this.#revision = await kv.put(LEASE_KEY, holder, { previousSeq: this.#revision });
    this.#renewedAtMs = askedAtMs;
  }
}
