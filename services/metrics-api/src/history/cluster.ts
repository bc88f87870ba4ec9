import type { RecordingJson } from "@picket/api";
import type { Bus, ServerClock } from "@picket/bus";
import { HistoryTable, IncidentTable, isFull, type TargetRow } from "@picket/bus/history";
import { MaintenanceTable } from "@picket/bus/maintenance";
import { Timeline } from "@picket/history/timeline";
import { HttpError } from "@picket/service";
import { runTogether, type Task } from "@picket/service/tasks";
import { NodePast } from "./nodes.ts";

/** A recorder writes every second. This leaves time for another to take over. */
const RECORDER_SILENT_AFTER_MS = 15_000;

export const timeOf = (ms: number): string => new Date(ms).toISOString();

/** What one cluster's recorder has stored. */
export class ClusterHistory {
  /** Nothing waits for history but the routes that serve it. */
  readonly loaded = true;
  readonly bus: Bus;
  readonly clock: ServerClock;
  readonly targets = new HistoryTable();
  readonly incidents = new IncidentTable();
  readonly maintenance = new MaintenanceTable();
  readonly nodes: NodePast;

  constructor({ bus, clock }: { bus: Bus; clock: ServerClock }) {
    this.bus = bus;
    this.clock = clock;
    this.nodes = new NodePast(bus);
  }

  get isRead(): boolean {
    return this.targets.loaded && this.incidents.loaded && this.clock.synced;
  }

  get isRecording(): boolean {
    return this.clock.nowMs() - (this.targets.checkpoint?.throughMs ?? 0) < RECORDER_SILENT_AFTER_MS;
  }

  /** Where spans of uptime end. The last moments have not been stored yet, and would always seem unmeasured. */
  get presentMs(): number {
    return this.isRecording ? (this.targets.checkpoint?.throughMs ?? 0) : this.clock.nowMs();
  }

  /** Throws HttpError until it has been read, since an empty history would say that nothing has happened. */
  requireRead(): void {
    if (!this.isRead) throw new HttpError(503, "the history has not been read yet");
  }

  describe(): RecordingJson {
    const { checkpoint } = this.targets;
    return {
      active: this.isRecording,
      through: checkpoint && timeOf(checkpoint.throughMs),
      keptSince: checkpoint && timeOf(checkpoint.keptSinceMs),
      full: checkpoint !== undefined && isFull(checkpoint),
      silencesFolder: checkpoint?.silencesFolder || undefined,
    };
  }

  /** It is unmeasured from the last checkpoint on. */
  timelineOf(row: TargetRow): Timeline {
    const decoded = this.bus.decode("history", () => Timeline.decode(row.timeline));
    const timeline = decoded ?? Timeline.startingAt(row.writtenMs);
    timeline.set(Math.max(row.writtenMs, this.targets.checkpoint?.throughMs ?? 0), "unmeasured");
    return timeline;
  }

  run(signal: AbortSignal): Promise<void> {
    const tables = [this.targets, this.incidents, this.maintenance];
    return runTogether(
      tables.map(
        (table): Task =>
          (running) =>
            table.run(this.bus, running),
      ),
      signal,
    );
  }
}
