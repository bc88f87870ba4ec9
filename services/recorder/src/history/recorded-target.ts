import type { Check } from "@picket/bus/checks";
import type { TargetRow } from "@picket/bus/history";
import type { TargetMaintenance } from "@picket/bus/maintenance";
import { FRESH_INTERVALS, type Result } from "@picket/bus/results";
import {
  isChange,
  MAX_CHANGES,
  REASONS_OF_THE_PROBE,
  type RunOutcome,
  STATE_OF_VERDICT,
} from "@picket/history/changes";
import { Timeline, type TimelineState } from "@picket/history/timeline";
import { picket } from "@picket/proto/history";
import { CertificateWatch } from "./certificate-watch.ts";

const MAX_DETAIL_LENGTH = 200;
const MAX_EPISODES = 100;
/** Enough for the highest threshold of incidents. */
const RUNS_MASK = 2 ** 24 - 1;
/** A gap shorter than this, as of a restart, shows in the uptime but does not begin a new run of failures. */
const LONG_GAP_MS = 300_000;

/** How a term of the recorder found the history. */
export interface Resumption {
  /** The last checkpoint. */
  readonly throughMs: number;
  readonly nowMs: number;
  /** Whether results from after the checkpoint have left the bus. */
  readonly hasMissedResults: boolean;
}

/** What the recorder keeps of a check. */
export type RecordedCheck = Pick<Check, "intervalMs" | "labels" | "probeLabels" | "objective"> & {
  readonly timeoutMs: number;
  isFailing: boolean;
  /** When its last run that this term has seen began. */
  lastRunMs?: number;
};

export type TargetIdentity = Pick<TargetRow, "namespace" | "probe" | "target" | "location">;

/**
 * Folds one target's results into its row. A result stands for the time until the next, or for one interval if the
 * next does not come in time. The timeline and the log stay encoded, since most results change neither.
 */
export class RecordedTarget {
  readonly key: string;
  readonly row: TargetRow;
  /** By their ids. A Probe may list one address twice, with other modules. It is then down if either fails. */
  readonly checks = new Map<string, RecordedCheck>();
  /** Whether the row differs from the stored one. */
  isDirty = false;
  /** When its last check went, or when this term began without one. */
  uncheckedSinceMs: number | undefined;
  /** The start of the last failing response. */
  excerpt: string | undefined;
  readonly #resumption: Resumption;
  readonly #certificate = new CertificateWatch();
  #state: TimelineState;
  #coveredUntilMs: number;
  /** The stored state is known to have held until this time. */
  #vouchedUntilMs = 0;
  /** Whether it is unmeasured only because a result is overdue. That may yet come, from a prober that was cut off. */
  #isOverdue = false;

  constructor(key: string, row: TargetRow, resumption: Resumption) {
    const timeline = Timeline.decode(row.timeline);
    this.key = key;
    this.row = row;
    this.#resumption = resumption;
    this.#state = timeline.state;
    const storedUntilMs = Math.max(resumption.throughMs, row.writtenMs, timeline.changedAtMs);
    this.#coveredUntilMs = timeline.state === "unmeasured" ? timeline.changedAtMs : storedUntilMs;
    if (resumption.hasMissedResults) this.#setState(this.#coveredUntilMs, "unmeasured");
    else if (timeline.state !== "unmeasured") this.#vouchedUntilMs = storedUntilMs;
  }

  static create(key: string, identity: TargetIdentity, sinceMs: number, resumption: Resumption): RecordedTarget {
    const row = new picket.v1.TargetRow({ ...identity, timeline: Timeline.startingAt(sinceMs).encode() });
    const target = new RecordedTarget(key, row, resumption);
    target.isDirty = true;
    return target;
  }

  /** The longest of its checks'. */
  get intervalMs(): number {
    let longestMs = 0;
    for (const { intervalMs } of this.checks.values()) longestMs = Math.max(longestMs, intervalMs);
    return longestMs;
  }

  /** The id of a check whose last run failed, unless the target is in maintenance or no longer heard of. */
  get failingCheck(): string | undefined {
    if (this.row.outcome?.state !== "failing" || this.row.maintenance) return undefined;
    for (const [id, { isFailing }] of this.checks) if (isFailing) return id;
    return undefined;
  }

  /** A result that was seen before changes nothing, so they may be replayed. */
  addResult(result: Result, beganMs: number, nowMs: number): void {
    const { row } = this;
    const { verdict, reason, run } = result;
    const check = this.checks.get(run.check);
    if (!check || verdict === "not_measured") return;
    const atMs = this.#isLateFailure(check, result, beganMs) ? row.lastRunMs + 1 : beganMs;
    // A last run in the future means that the server's clock was set back.
    if (atMs < row.lastRunMs && row.lastRunMs <= nowMs + run.intervalMs) return;
    check.lastRunMs = beganMs;
    check.isFailing = verdict === "failure";
    if (verdict !== "failure" && [...this.checks.values()].some(({ isFailing }) => isFailing)) return;
    if (atMs !== row.lastRunMs) {
      const detail = result.detail.slice(0, MAX_DETAIL_LENGTH).toWellFormed();
      this.#markLongGap(atMs, run.intervalMs);
      this.#noteOutcome({ state: STATE_OF_VERDICT[verdict], reason, detail }, atMs);
      this.#countRun(check.isFailing, run.intervalMs);
      this.isDirty = this.#certificate.note(row, result, atMs) || this.isDirty;
      row.lastRunMs = atMs;
    }
    this.excerpt = result.excerpt;
    this.#cover(atMs, run.intervalMs);
  }

  /** Ends the measured time of a target whose next result is overdue. It waits a timeout more, as the run may hang. */
  advance(nowMs: number): void {
    if (nowMs <= this.#coveredUntilMs) return;
    for (const { intervalMs, timeoutMs } of this.checks.values()) {
      if (nowMs <= this.#coveredUntilMs + graceFor(intervalMs) + timeoutMs) return;
    }
    this.#isOverdue ||= this.#state !== "unmeasured";
    this.#setState(this.#coveredUntilMs, "unmeasured");
    for (const check of this.checks.values()) check.isFailing = false;
  }

  /** Failures before or during a window count toward no incident after it. */
  setMaintenance(maintenance: TargetMaintenance | undefined, atMs: number): void {
    const before = this.row.maintenance;
    if (before?.window === maintenance?.window && before?.untilMs === maintenance?.untilMs) return;
    this.row.maintenance = maintenance && new picket.v1.MaintenanceRow(maintenance);
    this.isDirty = true;
    if (before && maintenance) return;
    this.row.failedRuns = 0;
    if (atMs > this.#coveredUntilMs + graceFor(this.intervalMs)) this.#setState(this.#coveredUntilMs, "unmeasured");
    if (this.#state !== "unmeasured") this.#setState(atMs, this.#measuredState());
  }

  /** `atMs` is 0 for a target that is probed again. */
  setRemoved(atMs: number): void {
    if (Boolean(atMs) === Boolean(this.row.removedMs)) return;
    this.row.removedMs = atMs;
    this.isDirty = true;
    if (atMs === 0) return;
    this.#coveredUntilMs = Math.min(this.#coveredUntilMs, atMs);
    this.#setState(this.#coveredUntilMs, "unmeasured");
    this.row.failedRuns = 0;
  }

  /** Begins its part in an incident, or takes it up again. */
  joinIncident(incident: string): void {
    const { episode, sinceMs } = this.row;
    this.isDirty = true;
    if (episode?.incident === incident) {
      episode.longestLullMs = Math.max(episode.longestLullMs, episode.endMs && sinceMs - episode.endMs);
      episode.endMs = 0;
      return;
    }
    // One that has not ended is being moved to another incident, and keeps its start.
    const startMs = episode && !episode.endMs ? episode.startMs : Math.max(sinceMs, episode?.endMs ?? 0);
    if (episode?.endMs) this.#editLog((log) => log.episodes.push(episode));
    this.row.episode = new picket.v1.Episode({ incident, startMs });
  }

  leaveIncident(atMs: number): void {
    const { episode } = this.row;
    if (episode) episode.endMs = Math.max(episode.startMs, atMs);
    // Its old failures must not count toward the next incident.
    this.row.failedRuns = 0;
    this.isDirty = true;
  }

  dropBefore(ms: number): void {
    const { row } = this;
    const timeline = Timeline.decode(row.timeline);
    if (timeline.dropBefore(ms)) this.#storeTimeline(timeline);
    const { changes, episodes } = picket.v1.ChangeLog.decode(row.log);
    if ((changes[0]?.atMs ?? ms) >= ms && (episodes[0]?.endMs ?? ms) >= ms) return;
    this.#editLog((log) => {
      log.changes = changes.filter(({ atMs }) => atMs >= ms);
      log.episodes = episodes.filter(({ endMs }) => endMs >= ms);
      if (log.changes.length < changes.length) log.droppedChanges = 0;
    });
  }

  /** A run that hangs is overtaken by a quick one of another check, every time. It counts from after that one. */
  #isLateFailure({ lastRunMs = 0, timeoutMs }: RecordedCheck, { verdict }: Result, beganMs: number): boolean {
    const isNews = beganMs > lastRunMs && beganMs + timeoutMs >= this.#resumption.throughMs;
    return this.checks.size > 1 && verdict === "failure" && isNews && beganMs <= this.row.lastRunMs;
  }

  #measuredState(): TimelineState {
    const { outcome, maintenance } = this.row;
    const { state = "passing", reason = "" } = outcome ?? {};
    if ((state !== "passing" && state !== "failing") || REASONS_OF_THE_PROBE.has(reason)) return "unmeasured";
    if (maintenance) return "maintenance";
    return state === "passing" ? "up" : "down";
  }

  #cover(atMs: number, intervalMs: number): void {
    const isInTime = atMs <= this.#coveredUntilMs + graceFor(intervalMs);
    if (!isInTime) this.#setState(this.#coveredUntilMs, "unmeasured");
    let fromMs = atMs;
    if (this.#state === "unmeasured") {
      // A slow check's result from before Picket stopped holds again now, but not for the time in between.
      if (atMs <= this.#resumption.throughMs) fromMs = this.#resumption.nowMs;
      else if (isInTime && this.#isOverdue) fromMs = Math.min(atMs, this.#coveredUntilMs);
    }
    if (fromMs >= atMs + intervalMs) return;
    this.#isOverdue = false;
    this.#coveredUntilMs = Math.max(atMs + intervalMs, this.#vouchedUntilMs);
    this.#setState(fromMs, this.#measuredState());
  }

  #markLongGap(atMs: number, intervalMs: number): void {
    const isLong = atMs - this.#coveredUntilMs > Math.max(LONG_GAP_MS, FRESH_INTERVALS * intervalMs);
    if (!isLong || this.row.lastRunMs === 0) return;
    this.#noteOutcome({ state: "stale", reason: "no_result", detail: "it was not measured" }, this.#coveredUntilMs);
    this.row.failedRuns = 0;
  }

  #noteOutcome(outcome: RunOutcome, atMs: number): void {
    const { row } = this;
    const before = row.outcome;
    if (before && !isChange(before, outcome)) return;
    const change = new picket.v1.Change({ ...outcome, atMs });
    if (isChange(before, outcome)) this.#editLog((log) => log.changes.push(change));
    row.outcome = change;
    this.isDirty = true;
    if (before?.state === outcome.state) return;
    if (before?.state === "failing" && outcome.state === "passing") row.recoveredMs = atMs;
    if (before?.state === "passing" && row.episode && !row.episode.endMs) {
      row.episode.longestLullMs = Math.max(row.episode.longestLullMs, atMs - row.sinceMs);
    }
    row.sinceMs = atMs;
  }

  #countRun(hasFailed: boolean, intervalMs: number): void {
    const { row } = this;
    const failedRuns = row.maintenance ? 0 : ((row.failedRuns << 1) | Number(hasFailed)) & RUNS_MASK;
    // Once in an incident, its runs matter only when it has left. A long outage then costs no writes.
    const isInIncident = row.episode?.endMs === 0;
    if (failedRuns !== row.failedRuns && !isInIncident) this.isDirty = true;
    row.failedRuns = failedRuns;
    if (hasFailed) row.failedIntervalMs = intervalMs;
  }

  #setState(atMs: number, state: TimelineState): void {
    if (state === this.#state) return;
    const timeline = Timeline.decode(this.row.timeline);
    timeline.set(atMs, state);
    this.#state = state;
    this.#storeTimeline(timeline);
  }

  #storeTimeline(timeline: Timeline): void {
    // The bytes are copied, or the row would hold on to the encoder's whole buffer.
    this.row.timeline = new Uint8Array(timeline.encode());
    this.isDirty = true;
  }

  #editLog(edit: (log: picket.v1.ChangeLog) => void): void {
    const log = picket.v1.ChangeLog.decode(this.row.log);
    edit(log);
    this.row.log = encodeLog(log);
    this.isDirty = true;
  }
}

/** Keeps the latest changes and episodes, and counts the changes that make room. */
export function encodeLog({ changes, episodes, droppedChanges }: Omit<picket.v1.ChangeLog, "$unknowns">): Uint8Array {
  const kept = {
    changes: changes.slice(-MAX_CHANGES),
    episodes: episodes.slice(-MAX_EPISODES),
    droppedChanges: droppedChanges + Math.max(0, changes.length - MAX_CHANGES),
  };
  return new Uint8Array(picket.v1.ChangeLog.encode(kept).finish());
}

/** How late a run may begin and still follow on from the last. An edit can put half an interval more between two. */
function graceFor(intervalMs: number): number {
  return intervalMs / 2 + 500;
}
