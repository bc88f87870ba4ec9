import { randomBytes } from "node:crypto";
import type { Bus } from "@picket/bus";
import {
  CHECKPOINT,
  type Checkpoint,
  decodeTargetRow,
  latestOf,
  splitRowKey,
  type TargetRow,
} from "@picket/bus/history";
import { RESULTS_KEPT_MS } from "@picket/bus/results";
import { Timeline } from "@picket/history/timeline";
import { picket } from "@picket/proto/history";
import { encodeLog } from "./recorded-target.ts";

export interface StoredHistory {
  readonly lineage: string;
  readonly checkpoint: Checkpoint;
  /** By the keys of the targets' histories. */
  readonly rows: ReadonlyMap<string, TargetRow>;
  /** The targets whose rows have taken in those of other lineages. */
  readonly mergedTargets: ReadonlySet<string>;
  /** The keys to delete once those are stored. */
  readonly obsoleteKeys: readonly string[];
}

/** Reads the history bucket's rows, and merges any earlier lineage into the latest. */
export function readHistory(
  bus: Pick<Bus, "decode">,
  stored: ReadonlyMap<string, Uint8Array>,
  nowMs: number,
): StoredHistory {
  const checkpoints = new Map<string, Checkpoint>();
  for (const [key, bytes] of stored) {
    const { name, lineage } = splitRowKey(key);
    const checkpoint = name === CHECKPOINT && bus.decode("history", () => picket.v1.Checkpoint.decode(bytes));
    if (checkpoint) checkpoints.set(lineage, checkpoint);
  }
  const first = new picket.v1.Checkpoint({ keptSinceMs: nowMs - RESULTS_KEPT_MS });
  const [latest, checkpoint] = latestOf(checkpoints) ?? [randomBytes(4).toString("hex"), first];
  const rows = new Map<string, TargetRow>();
  const mergedTargets = new Set<string>();
  const obsoleteKeys: string[] = [];
  for (const [lineage, { throughMs, keptSinceMs }] of [...checkpoints].sort(
    ([, a], [, b]) => b.throughMs - a.throughMs,
  )) {
    for (const [key, bytes] of stored) {
      const { name, lineage: own } = splitRowKey(key);
      const row = own === lineage && name !== CHECKPOINT && bus.decode("history", () => decodeWhole(bytes));
      if (!row) continue;
      rows.set(name, lineage === latest ? row : merge(row, throughMs, rows.get(name)));
      if (lineage === latest) continue;
      mergedTargets.add(name);
      obsoleteKeys.push(key);
      checkpoint.keptSinceMs = Math.min(checkpoint.keptSinceMs, keptSinceMs);
    }
  }
  return { lineage: latest, checkpoint, rows, mergedTargets, obsoleteKeys };
}

/** A damaged row must be found now, and not when its target next changes. */
function decodeWhole(bytes: Uint8Array): TargetRow {
  const row = decodeTargetRow(bytes);
  picket.v1.Timeline.decode(row.timeline);
  picket.v1.ChangeLog.decode(row.log);
  return row;
}

/** Only what is older than the later row is taken, so a merge that was cut short can be done again. */
function merge(earlier: TargetRow, throughMs: number, later: TargetRow | undefined): TargetRow {
  const endMs = Math.max(throughMs, earlier.writtenMs);
  const before = Timeline.decode(earlier.timeline);
  before.set(endMs, "unmeasured");
  if (!later) return Object.assign(earlier, { timeline: new Uint8Array(before.encode()) });
  const timeline = Timeline.decode(later.timeline);
  const laterStartMs = timeline.startMs;
  timeline.prepend(before);
  const earlierLog = picket.v1.ChangeLog.decode(earlier.log);
  const laterLog = picket.v1.ChangeLog.decode(later.log);
  const lastEpisode = earlier.episode
    ? [Object.assign(earlier.episode, { endMs: earlier.episode.endMs || endMs })]
    : [];
  const log = encodeLog({
    changes: [...earlierLog.changes.filter(({ atMs }) => atMs < laterStartMs), ...laterLog.changes],
    episodes: [...earlierLog.episodes, ...lastEpisode]
      .filter(({ startMs }) => startMs < laterStartMs)
      .concat(laterLog.episodes),
    droppedChanges: Math.max(earlierLog.droppedChanges, laterLog.droppedChanges),
  });
  return Object.assign(later, { timeline: new Uint8Array(timeline.encode()), log });
}
