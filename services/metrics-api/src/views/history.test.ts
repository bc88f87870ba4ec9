import { expect, test } from "vitest";
import { CHANGES_KEPT, RUNS_KEPT, RunHistory } from "../probes/history.ts";
import { NodeTrends } from "../resources/trends.ts";

const START_MS = Date.UTC(2026, 0, 1);

test("a target keeps its last runs and changes, a failure that took no time included", () => {
  const history = new RunHistory();
  const runs = Array.from({ length: 150 }, (_, n) => ({
    atMs: START_MS + n * 86_400_000,
    success: n % 2 === 0,
    durationMs: 149 - n,
  }));
  for (const run of runs) history.add({ ...run, verdict: run.success ? "success" : "failure", reason: "" });
  expect(history.runs()).toEqual(runs.slice(-RUNS_KEPT));
  expect(history.changes.map(({ atMs }) => atMs)).toEqual(runs.slice(-CHANGES_KEPT).map(({ atMs }) => atMs));
});

test("a node keeps half an hour, with no point twice, and is forgotten after as long a silence", () => {
  const trends = new NodeTrends();
  const usage = (n) => ({
    name: "a",
    timestampMs: START_MS + n * 10_000,
    cpuCores: n,
    workingSetBytes: 1024,
    pressure: {},
  });
  for (let n = 0; n < 200; n++) for (const one of [usage(n), usage(n)]) trends.add(one);
  expect([5000, 9500].map((ms) => trends.isDue("a", usage(199).timestampMs + ms))).toEqual([false, true]);
  expect(trends.of("a")).toHaveLength(180);
  expect(trends.of("a")[0]).toEqual({ at: "2026-01-01T00:03:20.000Z", cpuCores: 20, workingSetBytes: 1024 });
  trends.forgetSilent(START_MS + 380 * 10_000);
  expect(trends.of("a")).toEqual([]);
});
