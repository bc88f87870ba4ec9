import { MAX_CHECKS_PER_QUESTION } from "@picket/bus/questions";
import { picket } from "@picket/proto/history";
import type { RecordedTarget } from "../history/recorded-target.ts";
import type { RecordedTargets } from "../history/targets.ts";
import type { FailureDiagnosis, Incident } from "./incident.ts";
import type { Incidents } from "./incidents.ts";
import { hasMendedProbe, mayReplaceCause } from "./revision.ts";
import { failuresInARow, isPastThreshold } from "./thresholds.ts";

/** Failures wait this long for metrics-api, which is enough for it to restart. They then have an unknown cause. */
const WAIT_FOR_ANSWER_MS = 60_000;
/** The longest that an incident waits for targets that have begun to fail for its cause, and are not yet past the threshold. */
const MOST_GATHER_MS = 120_000;
/** A sick node waits this much longer than an outage, so that its targets have been probed since. */
const NODE_GATHER_MS = 20_000;
const GATHER_AGAIN_MS = 2000;
const EXAMINE_EVERY_MS = 10_000;
const MEMBERS_EXAMINED = 3;
const INCIDENTS_EXAMINED_AT_ONCE = 100;

export interface IncidentSettings {
  /** How many failures in a row put a target in an incident. */
  readonly threshold: number;
  /** How long an incident waits for others of its cause before anyone is told. */
  readonly gatherMs: number;
}

/** Asks metrics-api. It rejects while that cannot answer. */
export type AskCauses = (question: picket.v1.CausesQuestion.$Properties) => Promise<readonly picket.v1.Diagnosis[]>;

/** Finds out why targets fail, and tells the incidents. */
export class Investigator {
  readonly #targets: RecordedTargets;
  readonly #incidents: Incidents;
  readonly #settings: IncidentSettings;
  readonly #ask: AskCauses;
  /** Since when each target that is past the threshold has gone without a diagnosis. */
  #waiting = new Map<RecordedTarget, number>();

  constructor(targets: RecordedTargets, incidents: Incidents, settings: IncidentSettings, ask: AskCauses) {
    this.#targets = targets;
    this.#incidents = incidents;
    this.#settings = settings;
    this.#ask = ask;
  }

  /** Calls must not overlap. */
  async step(nowMs: number): Promise<void> {
    const outside: RecordedTarget[] = [];
    for (const target of this.#targets.all.values()) {
      if (target.failingCheck && target.row.episode?.endMs !== 0) outside.push(target);
    }
    const isConfirmed = ({ row }: RecordedTarget): boolean => isPastThreshold(row, this.#settings.threshold);
    const suspects = outside.filter((target) => !isConfirmed(target));
    await this.#admit(outside.filter(isConfirmed), nowMs);
    await this.#announce(suspects, nowMs);
    await this.#examine(nowMs);
  }

  async #admit(confirmed: readonly RecordedTarget[], nowMs: number): Promise<void> {
    const diagnoses = await this.#diagnose(confirmed);
    const waiting = new Map<RecordedTarget, number>();
    for (const target of confirmed.toSorted((a, b) => a.row.sinceMs - b.row.sinceMs)) {
      if (!target.failingCheck) continue;
      const sinceMs = this.#waiting.get(target) ?? nowMs;
      const diagnosis = diagnoses.get(target) ?? (nowMs - sinceMs >= WAIT_FOR_ANSWER_MS ? UNANSWERED : undefined);
      if (diagnosis) this.#incidents.join(target, diagnosis, nowMs);
      else waiting.set(target, sinceMs);
    }
    this.#waiting = waiting;
  }

  /** Before an incident is told, its members are looked at again, and it waits for those that are about to join it. */
  async #announce(suspects: readonly RecordedTarget[], nowMs: number): Promise<void> {
    const due = this.#dueForAnnouncement(nowMs);
    if (due.length === 0) return;
    await this.#revise(due, Number.POSITIVE_INFINITY, nowMs);
    const coming = [...(await this.#diagnose(suspects))];
    for (const incident of this.#dueForAnnouncement(nowMs, due)) {
      const { cause, openedMs } = incident.row;
      const deadlineMs = openedMs + MOST_GATHER_MS;
      const isExpected = ([target, diagnosis]: [RecordedTarget, FailureDiagnosis]): boolean => {
        const runsToGo = this.#settings.threshold - failuresInARow(target.row);
        const beganInTime = target.row.sinceMs <= openedMs + this.#gatherMsOf(incident);
        return (
          diagnosis.cause.key === cause.key &&
          beganInTime &&
          target.row.lastRunMs + runsToGo * target.intervalMs <= deadlineMs
        );
      };
      // A target with no diagnosis yet may belong to any incident.
      const isWaiting = nowMs < deadlineMs && (coming.some(isExpected) || this.#waiting.size > 0);
      if (!isWaiting) incident.announce();
    }
  }

  /** With `examined`, those of them that are still there. Otherwise all that have not been looked at just now. */
  #dueForAnnouncement(nowMs: number, examined?: readonly Incident[]): Incident[] {
    const isDue = (incident: Incident): boolean => {
      const { isAnnounced, openedMs, id } = incident.row;
      const isThere = incident.isOpen && this.#incidents.all.has(id);
      return isThere && !isAnnounced && nowMs - openedMs >= this.#gatherMsOf(incident);
    };
    const rested = ({ examinedAtMs }: Incident): boolean => nowMs - examinedAtMs >= GATHER_AGAIN_MS;
    return (examined ?? [...this.#incidents.all.values()].filter(rested)).filter(isDue);
  }

  #gatherMsOf({ row }: Incident): number {
    return this.#settings.gatherMs + (row.targetCount === 0 ? NODE_GATHER_MS : 0);
  }

  /** Keeps the evidence of lasting incidents current, by a few members of each. Where those have news, it asks of all. */
  async #examine(nowMs: number): Promise<void> {
    const due = [...this.#incidents.all.values()]
      .filter(({ isOpen, row, examinedAtMs }) => isOpen && row.isAnnounced && nowMs - examinedAtMs >= EXAMINE_EVERY_MS)
      .sort((a, b) => a.examinedAtMs - b.examinedAtMs)
      .slice(0, INCIDENTS_EXAMINED_AT_ONCE);
    const doubted = await this.#revise(due, MEMBERS_EXAMINED, nowMs);
    await this.#revise(doubted, Number.POSITIVE_INFINITY, nowMs);
  }

  /** Looks again at up to `limit` members of each. Returns the incidents in which the others may have news too. */
  async #revise(incidents: readonly Incident[], limit: number, nowMs: number): Promise<Incident[]> {
    for (const incident of incidents) incident.examinedAtMs = nowMs;
    const all = await this.#diagnose(incidents.flatMap((incident) => incident.failingMembers().slice(0, limit)));
    const byIncident = new Map<Incident, Map<RecordedTarget, FailureDiagnosis>>();
    for (const [target, diagnosis] of all) {
      const { episode } = target.row;
      const incident = episode && !episode.endMs && this.#incidents.all.get(episode.incident);
      if (incident) byIncident.set(incident, (byIncident.get(incident) ?? new Map()).set(target, diagnosis));
    }
    const doubted: Incident[] = [];
    for (const [incident, diagnoses] of byIncident) {
      this.#incidents.revise(incident, diagnoses, nowMs);
      const isNews = (one: FailureDiagnosis): boolean =>
        hasMendedProbe(incident, one) || mayReplaceCause(incident, one, nowMs);
      if ([...diagnoses.values()].some(isNews)) doubted.push(incident);
    }
    return doubted;
  }

  /** A target that no longer fails gets none, and so do all that are left when metrics-api does not answer. */
  async #diagnose(targets: readonly RecordedTarget[]): Promise<Map<RecordedTarget, FailureDiagnosis>> {
    const diagnoses = new Map<RecordedTarget, FailureDiagnosis>();
    const failing = targets.flatMap((target) => (target.failingCheck ? [[target.failingCheck, target] as const] : []));
    for (let start = 0; start < failing.length; start += MAX_CHECKS_PER_QUESTION) {
      const asked = new Map(failing.slice(start, start + MAX_CHECKS_PER_QUESTION));
      const sinceMs = [...asked.values()].map(({ row }) =>
        row.episode?.endMs === 0 ? row.episode.startMs : row.sinceMs,
      );
      const answers = await this.#ask({ checks: [...asked.keys()], sinceMs }).catch(() => undefined);
      if (!answers) break;
      for (const { check, cause, facts, route } of answers) {
        const target = asked.get(check);
        if (target && cause) diagnoses.set(target, { cause, facts, route });
      }
    }
    return diagnoses;
  }
}

const UNANSWERED: FailureDiagnosis = {
  cause: new picket.v1.Cause({
    kind: "unknown",
    key: "unanswered",
    text: "the cause is unknown, since metrics-api did not answer",
  }),
  facts: [],
  route: "",
};
