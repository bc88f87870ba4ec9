import { randomBytes } from "node:crypto";
import type { RecordedTarget } from "../history/recorded-target.ts";
import { type FailureDiagnosis, Incident } from "./incident.ts";
import { causeOfMost, explainsMore, hasMendedProbe, mayReplaceCause } from "./revision.ts";
import { hasRecovered, LEAST_CALM_MS, MOST_CALM_MS } from "./thresholds.ts";

/** A failure this soon after a recovery opens the same incident again. */
export const REOPEN_WITHIN_MS = 10 * 60_000;
/** A failure that begins later than this after an incident opened is news, even if its cause is the same. */
const JOIN_WITHIN_MS = 10 * 60_000;
/** Where the cause is unknown, only beginning together shows that two failures have the same. */
const JOIN_UNKNOWN_WITHIN_MS = 60_000;

/** Decides which failures are one incident, and when that is over. It does no I/O. */
export class Incidents {
  readonly #byId = new Map<string, Incident>();
  /** By their causes' keys. */
  readonly #byKey = new Map<string, Set<Incident>>();
  /** When the last outage on each node ended, by its cause's key. */
  readonly #nodeOutageEnds = new Map<string, number>();
  /** The ids of those that came to nothing, and must leave the store. */
  readonly discarded = new Set<string>();

  get all(): ReadonlyMap<string, Incident> {
    return this.#byId;
  }

  /** Takes a stored incident. One that ended long ago is not kept. */
  restore(incident: Incident, nowMs: number): void {
    const { cause, endMs, targetCount } = incident.row;
    if (cause.kind === "node" && targetCount > 0) this.#noteNodeOutage(incident);
    if (endMs > 0 && targetCount > 0 && nowMs - endMs > REOPEN_WITHIN_MS) return;
    incident.sickAtMs = targetCount === 0 && incident.isOpen ? nowMs : 0;
    this.#index(incident);
  }

  /** Each target's row says which incident it is in. It is written after the incident's, so it may be a step behind. */
  restoreMember(target: RecordedTarget, nowMs: number): void {
    const { episode } = target.row;
    const incident = this.#byId.get(episode?.incident ?? "");
    incident?.members.add(target);
    if (episode && !episode.endMs && !incident?.isOpen) target.leaveIncident(incident?.row.endMs ?? nowMs);
  }

  /** Puts a failing target in the incident of its cause, which it opens if need be. */
  join(target: RecordedTarget, diagnosis: FailureDiagnosis, nowMs: number): void {
    const incident = this.#formerOf(target, diagnosis) ?? this.#incidentFor(target, diagnosis, nowMs);
    incident.add(target, nowMs);
    incident.addEvidence(diagnosis, true);
  }

  /** Takes later diagnoses of members. Until anyone has been told, a member may still move to another incident. */
  revise(incident: Incident, diagnoses: ReadonlyMap<RecordedTarget, FailureDiagnosis>, nowMs: number): void {
    const mayMove = !incident.row.isAnnounced && !incident.hasRelapsed;
    for (const [target, diagnosis] of diagnoses) {
      // Its failures are now the target's own, and will open an incident of their own.
      if (hasMendedProbe(incident, diagnosis)) incident.release(target, nowMs);
      else if (mayMove && explainsMore(diagnosis, incident)) this.#move(target, incident, diagnosis, nowMs);
      else incident.addEvidence(diagnosis);
    }
    const better = [...diagnoses.values()].filter((diagnosis) => mayReplaceCause(incident, diagnosis, nowMs));
    const cause = mayMove ? undefined : causeOfMost(better, incident);
    if (!cause) return;
    incident.setCause(cause, nowMs);
    this.#index(incident);
  }

  /** A sick node has an incident with no targets, so that it and the outage that follows are told as one. */
  noteSickNode(diagnosis: FailureDiagnosis, nowMs: number): void {
    const { cause, facts } = diagnosis;
    const sinceMs = Math.max(0, ...facts.map(({ atMs }) => atMs));
    const ofNode = [...(this.#byKey.get(cause.key) ?? [])];
    for (const each of ofNode) each.sickAtMs = nowMs;
    // A node may stay sick after its pods have moved, and people have been told of that sickness.
    if (ofNode.some(({ isOpen }) => isOpen) || sinceMs <= (this.#nodeOutageEnds.get(cause.key) ?? -1)) return;
    const former = ofNode.find(({ row }) => row.targetCount === 0);
    const incident = former ?? this.#open(diagnosis, sinceMs, nowMs);
    former?.reopen(nowMs);
    incident.sickAtMs = nowMs;
    incident.addEvidence(diagnosis);
  }

  /** Ends the incidents of nodes that were not among the sick ones at `nowMs`, nor for a while before. */
  endHealedNodes(nowMs: number): void {
    for (const incident of this.#byId.values()) {
      if (!incident.isOpen || incident.row.targetCount > 0) continue;
      const calmMs = incident.hasRelapsed ? MOST_CALM_MS : LEAST_CALM_MS;
      if (nowMs - incident.sickAtMs >= calmMs) incident.end(incident.sickAtMs, false);
    }
  }

  /** Releases the targets that have recovered or gone, and ends the incidents that have none left. */
  advance(nowMs: number): void {
    for (const incident of this.#byId.values()) {
      if (incident.isOpen && incident.row.targetCount > 0) this.#releaseMembers(incident, nowMs);
      if (incident.isOpen || incident.isDirty || nowMs - incident.row.endMs <= REOPEN_WITHIN_MS + MOST_CALM_MS)
        continue;
      if (incident.row.targetCount === 0) this.#discard(incident);
      else this.#forget(incident);
    }
  }

  #move(target: RecordedTarget, from: Incident, diagnosis: FailureDiagnosis, nowMs: number): void {
    const { openedMs } = from.row;
    const better = this.#incidentFor(target, diagnosis, nowMs, openedMs);
    from.remove(target);
    better.add(target, Math.max(openedMs, better.row.openedMs));
    better.addEvidence(diagnosis, true);
    if (from.members.size === 0) this.#discard(from);
  }

  #releaseMembers(incident: Incident, nowMs: number): void {
    for (const target of incident.activeMembers()) {
      if (target.row.removedMs > 0) incident.release(target, target.row.removedMs);
      else if (hasRecovered(target.row, target.intervalMs)) incident.release(target, target.row.sinceMs);
    }
    if (incident.activeMembers().length > 0) return;
    const members = [...incident.members].filter(({ row }) => row.episode?.incident === incident.row.id);
    const endMs = members.reduce((latest, { row }) => Math.max(latest, row.episode?.endMs ?? 0), 0);
    incident.end(endMs || nowMs, members.length > 0 && members.every(({ row }) => row.removedMs > 0));
    if (incident.row.cause.kind === "node") this.#noteNodeOutage(incident);
  }

  /** A target that flaps goes back to its incident, unless it now has another cause that is known. */
  #formerOf({ row }: RecordedTarget, { cause }: FailureDiagnosis): Incident | undefined {
    const former = this.#byId.get(row.episode?.incident ?? "");
    if (!former || row.sinceMs - (row.episode?.endMs ?? 0) > REOPEN_WITHIN_MS) return undefined;
    const isSameCause = [former.row.cause.key, former.row.firstKey].includes(cause.key);
    const areBothVague = [cause, former.row.cause].every(({ kind }) => kind === "unknown" || kind === "host");
    return isSameCause || areBothVague ? former : undefined;
  }

  #incidentFor({ row }: RecordedTarget, diagnosis: FailureDiagnosis, nowMs: number, openedMs = nowMs): Incident {
    const { key, kind } = diagnosis.cause;
    const withinMs = kind === "unknown" ? JOIN_UNKNOWN_WITHIN_MS : JOIN_WITHIN_MS;
    const takesIt = ({ isOpen, row: other }: Incident): boolean =>
      isOpen && (other.targetCount === 0 || row.sinceMs - other.openedMs <= withinMs);
    return [...(this.#byKey.get(key) ?? [])].find(takesIt) ?? this.#open(diagnosis, row.sinceMs, openedMs);
  }

  #open({ cause }: FailureDiagnosis, startMs: number, nowMs: number): Incident {
    const incident = Incident.open(randomBytes(6).toString("hex"), cause, startMs, nowMs);
    this.#index(incident);
    return incident;
  }

  #noteNodeOutage({ row: { cause, endMs } }: Incident): void {
    this.#nodeOutageEnds.set(cause.key, Math.max(endMs, this.#nodeOutageEnds.get(cause.key) ?? 0));
  }

  #index(incident: Incident): void {
    const { id, cause } = incident.row;
    this.#byId.set(id, incident);
    this.#byKey.set(cause.key, (this.#byKey.get(cause.key) ?? new Set()).add(incident));
  }

  #discard(incident: Incident): void {
    this.discarded.add(incident.row.id);
    this.#forget(incident);
  }

  #forget(incident: Incident): void {
    const { id, cause, firstKey } = incident.row;
    this.#byId.delete(id);
    for (const key of [cause.key, firstKey]) {
      this.#byKey.get(key)?.delete(incident);
      if (this.#byKey.get(key)?.size === 0) this.#byKey.delete(key);
    }
  }
}
