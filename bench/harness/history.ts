import { CHECKPOINT, historyKeyOf, rowKeyOf } from "@picket/bus/history";
import { DAY_MS, Timeline } from "@picket/history/timeline";
import { picket } from "@picket/proto/history";
import { until } from "@picket/service/tasks";
import { openBus, type TestNats } from "@picket/testkit";
import { OwnedBucket } from "../../packages/bus/src/owned-bucket.ts";
import { encodeLog } from "../../services/recorder/src/history/recorded-target.ts";

const SPAN_MS = 90 * DAY_MS;
const INTERVAL_MS = 30_000;
const LINEAGE = "bench";
/** Each steady target has a single failure every five days, and an incident of its own every 45. */
const FAILURES = 18;
const INCIDENT_EVERY = 9;
const FAILURE = { state: "failing", reason: "status", detail: "the status is 500, not 2xx" };

type Rows = [string, Uint8Array][];

/** Stores what a recorder would hold after 90 days, in which the first targets failed every other run. Returns how many incidents that is. */
export async function storeHistory(nats: TestNats, targets: readonly string[], flapping: number): Promise<number> {
  const nowMs = Date.now();
  const history: Rows = [];
  const incidents: Rows = [];
  const flaps = pastOf(
    nowMs,
    Array.from({ length: SPAN_MS / INTERVAL_MS / 2 }, (_, index) => [2 * index * INTERVAL_MS, INTERVAL_MS]),
  );
  for (const [index, target] of targets.entries()) {
    const identity = { namespace: "default", probe: "web", target, location: "default" };
    const check = { owner: { namespace: "default", name: "web" }, task: { target, params: {} }, location: "default" };
    const key = historyKeyOf(check as Parameters<typeof historyKeyOf>[0]);
    const outages = Array.from({ length: FAILURES }, (_, n) => [
      (n * SPAN_MS) / FAILURES + index * 1000,
      n % INCIDENT_EVERY ? INTERVAL_MS : 600_000,
    ]);
    const { timeline, changes } = index < flapping ? flaps : pastOf(nowMs, outages);
    const episodes = outages
      .filter(([, lengthMs]) => lengthMs !== INTERVAL_MS)
      .map(([afterMs = 0, lengthMs = 0]) => {
        const times = { startMs: nowMs - SPAN_MS + afterMs, endMs: nowMs - SPAN_MS + afterMs + lengthMs };
        const id = incidents.length.toString(16).padStart(12, "0");
        incidents.push([id, incidentOf(id, { key, ...identity, ...FAILURE, ...times })]);
        return new picket.v1.Episode({ incident: id, ...times });
      });
    const episode = episodes.pop();
    const log = encodeLog({ changes, episodes, droppedChanges: 0 });
    const row = {
      ...identity,
      timeline,
      log,
      episode,
      outcome: changes.at(-1),
      lastRunMs: nowMs,
      sinceMs: nowMs,
      writtenMs: nowMs,
    };
    history.push([rowKeyOf(key, LINEAGE), picket.v1.TargetRow.encode(row).finish()]);
  }
  const checkpoint = { throughMs: nowMs, keptSinceMs: nowMs - SPAN_MS, retentionMs: SPAN_MS };
  history.push([rowKeyOf(CHECKPOINT, LINEAGE), picket.v1.Checkpoint.encode(checkpoint).finish()]);
  const { bus } = openBus(nats);
  const { signal } = new AbortController();
  await until(() => bus.connected, signal);
  for (const [name, rows] of [
    ["history", history],
    ["incidents", incidents],
  ] as const) {
    await bus.request(bus.stores[name], async (link) =>
      (await OwnedBucket.open(link, bus.stores[name], signal)).write(rows, signal),
    );
  }
  return incidents.length;
}

/** Each outage is its time from the start and its length. */
function pastOf(nowMs: number, outages: readonly number[][]): { timeline: Uint8Array; changes: picket.v1.Change[] } {
  const startMs = nowMs - SPAN_MS;
  const timeline = Timeline.startingAt(startMs);
  const changes: picket.v1.Change[] = [];
  timeline.set(startMs, "up");
  for (const [afterMs = 0, lengthMs = 0] of outages) {
    const atMs = startMs + afterMs;
    timeline.set(atMs, "down");
    timeline.set(atMs + lengthMs, "up");
    changes.push(
      new picket.v1.Change({ ...FAILURE, atMs }),
      new picket.v1.Change({ state: "passing", atMs: atMs + lengthMs }),
    );
  }
  return { timeline: timeline.encode(), changes };
}

function incidentOf(id: string, target: picket.v1.IncidentTarget.$Properties): Uint8Array {
  const { startMs, endMs } = target;
  const cause = {
    kind: "oom_kill",
    name: "default/web",
    key: "oom_kill/default/web",
    text: "default/web is being killed for lack of memory",
  };
  const fact = {
    kind: "oom_kill",
    pod: "web-7d9f8c6b5-x2x4z",
    node: "worker-12",
    atMs: startMs,
    text: "web-7d9f8c6b5-x2x4z (app) was killed for lack of memory",
  };
  const steps = [
    { atMs: startMs, kind: "opened", text: cause.text },
    { atMs: endMs, kind: "ended", text: "every target passes again" },
  ];
  const about = {
    targetCount: 1,
    namespaces: ["default"],
    targets: [target],
    facts: [fact, fact],
    steps,
    isAnnounced: true,
  };
  return picket.v1.IncidentRow.encode({ id, cause, startMs, endMs, ...about }).finish();
}
