import { CAUSE_KINDS, type CauseKind } from "@picket/api";
import type { IncidentRow } from "@picket/bus/history";
import { picket } from "@picket/proto/history";
import type { RecordedTarget } from "../history/recorded-target.ts";

const MAX_LISTED_TARGETS = 500;
const MAX_LISTED_LENGTH = 300;
const TARGETS_WITH_EXCERPTS = 5;
const MAX_FACTS = 40;
const MAX_ROUTES = 5;
const MAX_STEPS = 50;

export type FailureDiagnosis = Pick<picket.v1.Diagnosis, "facts" | "route"> & { readonly cause: picket.v1.Cause };

/** The lower, the more it explains. A kind that a later version adds comes first. */
export function rankOf({ kind }: picket.v1.Cause): number {
  return CAUSE_KINDS.indexOf(kind as CauseKind);
}

/** An incident that lasts, or that ended so lately that it may be opened again. */
export class Incident {
  readonly row: IncidentRow;
  /** Its targets, also those that have recovered. A sick node's has none until one fails. */
  readonly members = new Set<RecordedTarget>();
  /** Whether the row differs from the stored one. */
  isDirty = false;
  /** When its node was last said to be sick. */
  sickAtMs = 0;
  /** When its evidence was last asked for. */
  examinedAtMs = 0;

  constructor(row: IncidentRow) {
    this.row = row;
  }

  static open(id: string, cause: picket.v1.Cause, startMs: number, nowMs: number): Incident {
    const row = new picket.v1.IncidentRow({ id, cause, firstKey: cause.key, startMs, openedMs: nowMs });
    const incident = new Incident(row as IncidentRow);
    incident.#addStep(nowMs, "opened", cause.text);
    return incident;
  }

  get isOpen(): boolean {
    return this.row.endMs === 0;
  }

  /** The members that have not recovered. */
  activeMembers(): RecordedTarget[] {
    return [...this.members].filter(({ row: { episode } }) => episode?.incident === this.row.id && !episode.endMs);
  }

  failingMembers(): RecordedTarget[] {
    return this.activeMembers().filter(({ failingCheck }) => failingCheck);
  }

  add(target: RecordedTarget, nowMs: number): void {
    const { row } = this;
    const isNew = target.row.episode?.incident !== row.id;
    // The first target turns a sick node into an outage, which waits for its other targets like any other.
    if (row.targetCount === 0)
      Object.assign(row, { startMs: Number.POSITIVE_INFINITY, openedMs: nowMs, isAnnounced: false });
    if (!this.isOpen) this.reopen(nowMs);
    target.joinIncident(row.id);
    this.members.add(target);
    const { namespace, probe, location, outcome, episode } = target.row;
    const { startMs } = episode as picket.v1.Episode;
    const listed = this.#listed(target);
    row.startMs = Math.min(row.startMs, startMs);
    if (isNew && !listed) row.targetCount++;
    if (!row.namespaces.includes(namespace)) row.namespaces.push(namespace);
    this.isDirty = true;
    if (listed) listed.endMs = 0;
    if (listed || row.targets.length === MAX_LISTED_TARGETS) return;
    const address = target.row.target.slice(0, MAX_LISTED_LENGTH).toWellFormed();
    const excerpt = row.targets.length < TARGETS_WITH_EXCERPTS ? target.excerpt : undefined;
    const failure = { startMs, reason: outcome?.reason, detail: outcome?.detail, excerpt };
    row.targets.push(
      new picket.v1.IncidentTarget({ key: target.key, namespace, probe, target: address, location, ...failure }),
    );
  }

  /** For a target that has turned out to belong to another incident. */
  remove(target: RecordedTarget): void {
    const { row } = this;
    this.members.delete(target);
    row.targets = row.targets.filter(({ key }) => key !== target.key);
    row.targetCount--;
    this.isDirty = true;
  }

  release(target: RecordedTarget, atMs: number): void {
    target.leaveIncident(atMs);
    const listed = this.#listed(target);
    if (listed) listed.endMs = Math.max(listed.startMs, atMs);
    this.isDirty = true;
  }

  /** A fact is never taken back, since the pod that it is about may be gone. Only a later one of its kind replaces it. */
  addEvidence({ facts, route }: Pick<FailureDiagnosis, "facts" | "route">, isOpening = false): void {
    const { row } = this;
    for (const fact of facts) {
      const isSame = ({ kind, pod, node, text }: picket.v1.Fact): boolean =>
        kind === fact.kind && pod === fact.pod && node === fact.node && (pod !== "" || text === fact.text);
      const index = row.facts.findIndex(isSame);
      const earlier = row.facts[index];
      if (earlier ? earlier.text === fact.text || earlier.atMs >= fact.atMs : row.facts.length === MAX_FACTS) continue;
      row.facts[earlier ? index : row.facts.length] = fact;
      this.isDirty = true;
    }
    if (isOpening && route && row.routes.length < MAX_ROUTES && !row.routes.includes(route)) row.routes.push(route);
  }

  setCause(cause: picket.v1.Cause, nowMs: number): void {
    this.row.cause = cause;
    this.#addStep(nowMs, "cause", cause.text);
  }

  announce(): void {
    this.row.isAnnounced = true;
    this.isDirty = true;
  }

  end(atMs: number, isAbandoned: boolean): void {
    Object.assign(this.row, { endMs: Math.max(this.row.startMs, atMs), isAbandoned });
    const recovery = this.row.cause.kind === "probe" ? "its Probe is mended" : "every target passes again";
    this.#addStep(this.row.endMs, "ended", isAbandoned ? "its targets are no longer probed" : recovery);
  }

  reopen(nowMs: number): void {
    Object.assign(this.row, { endMs: 0, openedMs: nowMs, isAnnounced: false, isAbandoned: false });
    this.#addStep(nowMs, "reopened", "it has begun again");
  }

  get hasRelapsed(): boolean {
    return this.row.steps.some(({ kind }) => kind === "reopened");
  }

  #listed(target: RecordedTarget): picket.v1.IncidentTarget | undefined {
    return this.row.targets.find(({ key }) => key === target.key);
  }

  #addStep(atMs: number, kind: string, text: string): void {
    const { steps } = this.row;
    steps.push(new picket.v1.IncidentStep({ atMs, kind, text }));
    // The first step stays, since it has the cause as it was first known.
    if (steps.length > MAX_STEPS) steps.splice(1, 1);
    this.isDirty = true;
  }
}
