import type { StreamInfo } from "@nats-io/jetstream";
import { picket } from "@picket/proto/troubles";

export const TROUBLE_REASONS = [
  "disk_full",
  "refused",
  "failing",
  "too_few_replicas",
  "replica_offline",
  "data_lost",
  "old_server",
] as const;
export type TroubleReason = (typeof TROUBLE_REASONS)[number];

/** Something that is wrong with the bus, as one process sees it. */
export interface Trouble {
  /** A stream, or an activity such as "publishing results". */
  readonly name: string;
  readonly reason: TroubleReason;
  /** A sentence that stays the same while the trouble lasts. */
  readonly detail: string;
}

/** How often a process repeats its troubles. */
export const REPORT_TROUBLES_EVERY_MS = 1000;
export const MAX_TROUBLES = 100;
const MAX_TEXT_LENGTH = 400;
/** How long an activity must keep failing to be a trouble. A restart or a wipe makes everything fail once or twice. */
const LASTS_MS = 4000;
/** A trouble is over after this long with no failure. That is longer than an activity takes to time out twice. */
const OVER_AFTER_MS = 12_000;
/** The room that Picket's streams need on disk. NATS creates a stream only if its whole limit fits. */
export const STORE_GIB = 1.8;
const DISK_FULL = /no space left|quota exceeded/i;
/** What NATS says at its own limit, which by default is three quarters of what was free at its start. */
const STORE_TOO_SMALL = /insufficient (?:storage )?resources|resource limits exceeded/i;
/** A sound server says these when a stream's settings or a user's rights forbid a request. */
const REFUSAL = /maximum|exceed|sealed|permissions violation|newer Picket|does not exist yet/i;

/** Whether work is being held up. The other troubles are a risk, or are in the past. */
export function holdsUpWork({ reason }: Trouble): boolean {
  return reason === "disk_full" || reason === "refused" || reason === "failing";
}

function troubleOf(name: string, error: string): Trouble {
  if (DISK_FULL.test(error))
    return { name, reason: "disk_full", detail: `${name} fails: NATS has no room left in its store` };
  if (STORE_TOO_SMALL.test(error)) {
    const detail = `${name} fails: NATS's store is too small; Picket needs a max_file_store of ${STORE_GIB} GiB (${error})`;
    return { name, reason: "refused", detail };
  }
  return { name, reason: REFUSAL.test(error) ? "refused" : "failing", detail: `${name} fails: ${error}` };
}

/** What a stream lacks of the replicas that were asked for. One that is merely catching up is not missing. */
export function replicaTrouble({ config, cluster }: StreamInfo, wanted: number): Trouble | undefined {
  const { name, num_replicas: replicas } = config;
  if (replicas < wanted) {
    const detail = `${name} has ${replicas} of the ${wanted} replicas that were asked for`;
    return { name, reason: "too_few_replicas", detail };
  }
  const offline = cluster?.replicas?.filter((peer) => peer.offline).map((peer) => peer.name) ?? [];
  if (offline.length === 0) return undefined;
  return { name, reason: "replica_offline", detail: `${name} is offline on ${offline.sort().join(" and ")}` };
}

/** Tracks failures, to tell the activities that keep failing from those that failed once. */
export class FailureTracker {
  readonly #byName = new Map<string, { trouble: Trouble; firstMs: number; lastMs: number }>();

  add(name: string, error: string, nowMs: number): void {
    this.#forgetOld(nowMs);
    const earlier = this.#byName.get(name);
    // The first error is kept, since later ones may differ in an id alone. A full disk explains any of them.
    const latest = troubleOf(name, error);
    const trouble = latest.reason === "disk_full" ? latest : (earlier?.trouble ?? latest);
    this.#byName.set(name, { trouble, firstMs: earlier?.firstMs ?? nowMs, lastMs: nowMs });
  }

  clear(): void {
    this.#byName.clear();
  }

  hasRecent(nowMs: number): boolean {
    this.#forgetOld(nowMs);
    return this.#byName.size > 0;
  }

  lasting(nowMs: number): Trouble[] {
    this.#forgetOld(nowMs);
    const all = [...this.#byName.values()];
    return all.filter(({ firstMs, lastMs }) => lastMs - firstMs >= LASTS_MS).map(({ trouble }) => trouble);
  }

  #forgetOld(nowMs: number): void {
    for (const [name, { lastMs }] of this.#byName) if (nowMs - lastMs > OVER_AFTER_MS) this.#byName.delete(name);
  }
}

export function encodeTroubles(troubles: readonly Trouble[]): Uint8Array {
  return picket.v1.TroubleReport.encode({ troubles: [...troubles] }).finish();
}

export function decodeTroubles(bytes: Uint8Array): Trouble[] {
  const { troubles } = picket.v1.TroubleReport.decode(bytes);
  if (troubles.some(({ name, detail }) => name === "" || detail === "")) throw new Error("a trouble with no text");
  return troubles.slice(0, MAX_TROUBLES).map(({ name, reason, detail }) => ({
    name: shorten(name),
    reason: TROUBLE_REASONS.find((known) => known === reason) ?? "failing",
    detail: shorten(detail),
  }));
}

function shorten(text: string): string {
  return text.slice(0, MAX_TEXT_LENGTH).toWellFormed();
}
