import { type Bus, ServerClock } from "@picket/bus";
import { type Check, readChecks, writerOf } from "@picket/bus/checks";
import { type EdgeBus, forEachEdge, idOnHub, splitLocation } from "@picket/bus/federation";
import { type Result, type ResultListener, readResults } from "@picket/bus/results";
import { runTogether, type Task, until, Wakeup } from "@picket/service/tasks";
import type { RecordedTargets } from "./targets.ts";

/** Feeds the operator's checks and their results to the targets. `onLoaded` follows the results that were stored. */
export function feedTargets(
  { bus, clock }: { bus: Bus; clock: ServerClock },
  targets: RecordedTargets,
  onLoaded: () => void,
  signal: AbortSignal,
): Promise<void> {
  const checksLoaded = new Wakeup();
  const checks = {
    onSet: (id: string, check: Check, storedAtMs: number) => targets.setCheck(id, check, storedAtMs, clock.nowMs()),
    onDelete: (id: string) => targets.deleteCheck(id, clock.nowMs()),
    onLoaded: () => checksLoaded.wake(),
  };
  const results: ResultListener = {
    onResults(arrived, { storedAtMs }) {
      const nowMs = clock.nowMs();
      for (const result of arrived) {
        if (writerOf(result.run.check) === "operator") targets.addResult(result, beganAtMs(result, storedAtMs), nowMs);
      }
    },
    onLoaded,
  };
  const readAllResults = async (running: AbortSignal): Promise<void> => {
    await checksLoaded.wait(running);
    const ofEdges: Task = (each) => forEachEdge(bus, (edge, one) => feedFromEdge(edge, clock, targets, one), each);
    await runTogether([(each) => readResults(bus, results, each), ofEdges], running);
  };
  return runTogether([(running) => readChecks(bus, ["operator"], checks, running), readAllResults], signal);
}

/** A hub records the checks that it has placed on an edge. The edge's own recorder has the rest. */
function feedFromEdge(
  edge: EdgeBus,
  hubClock: ServerClock,
  targets: RecordedTargets,
  signal: AbortSignal,
): Promise<void> {
  const edgeClock = new ServerClock(edge.bus);
  const mayRun = (location: string): boolean => splitLocation(location).cluster === edge.name;
  const onResults: ResultListener["onResults"] = (arrived, { storedAtMs }) => {
    const nowMs = hubClock.nowMs();
    // It is rounded so that a result which is read again, by a later term, has the same time.
    const shiftMs = 1000 * Math.round((nowMs - edgeClock.nowMs()) / 1000);
    for (const result of arrived) {
      const { specHash, slotMs, intervalMs } = result.run;
      const check = idOnHub(result.run.check);
      if (!check) continue;
      const atMs = beganAtMs(result, storedAtMs) + shiftMs;
      targets.addResult({ ...result, run: { check, specHash, slotMs, intervalMs } }, atMs, nowMs, mayRun);
    }
  };
  const read = async (running: AbortSignal): Promise<void> => {
    await until(() => edgeClock.synced, running, { everyMs: 100 });
    await readResults(edge.bus, { onResults }, running);
  };
  return runTogether([(running) => edgeClock.run(running), read], signal);
}

function beganAtMs({ run, lateMs }: Result, storedAtMs: number): number {
  return Math.round(Math.min(run.slotMs + lateMs, storedAtMs));
}
