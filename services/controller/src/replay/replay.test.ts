import { expect, test } from "vitest";
import { makePolicy } from "../testing/nodes.ts";
import { replay } from "./index.ts";

const at = (minutes) => new Date(Date.UTC(2027, 0, 1) + minutes * 60_000).toISOString();
const state = (minutes, node, Sick, more = {}) => ({
  at: at(minutes),
  node,
  labels: {},
  conditions: { Sick },
  ...more,
});
const rule = { type: "Sick", taintAfterMs: 60_000, releaseAfterMs: 120_000, drain: { afterMs: 300_000 } };

async function stepsOf(policy, ...changes) {
  const states = [...["a", "b", "c", "d"].map((node) => state(-60, node, "False")), ...changes];
  const steps = await replay(makePolicy([rule], policy), { from: at(0), time: at(600), gaps: [], states });
  return steps.map(
    ({ at: time, node, reason }) => `${(Date.parse(time) - Date.parse(at(0))) / 60_000} ${node} ${reason}`,
  );
}

test("hold times, the cap and the gap play out as they would have, even for a file that is a dry run", async () => {
  const changes = [state(10, "a", "True"), state(12, "b", "True"), state(13, "c", "False"), state(20, "a", "False")];
  expect(await stepsOf({ mode: "dry_run" }, ...changes, state(30, "c", "True"), state(30.5, "c", "False"))).toEqual([
    "11 a TaintAdded",
    "13 b TaintWaiting",
    "15 a DrainStarted",
    "15 a DrainFinished",
    "22 a TaintRemoved",
    "22 a DrainReleased",
    "22 b TaintAdded",
    "22 b DrainWaiting",
    "25 b DrainStarted",
    "25 b DrainFinished",
  ]);
});

test("an alarm on every node drains none, and does not hide what follows it", async () => {
  const all = (minutes, status) => ["a", "b", "c", "d"].map((node) => state(minutes, node, status));
  const steps = await stepsOf(
    {},
    ...all(10, "True"),
    ...all(60, "False").slice(0, 2),
    ...all(61, "False"),
    state(100, "d", "True"),
  );
  expect(steps.filter((step) => / [ad] Drain/.test(step))).toEqual([
    ...["10 a DrainBreakerTripped", "10 d DrainBreakerTripped", "15 a DrainWaiting"],
    ...["70 a DrainBreakerReset", "70 d DrainBreakerReset", "105 d DrainStarted", "105 d DrainFinished"],
  ]);
});

test("a node that leaves the cluster gives up its place", async () => {
  const steps = await stepsOf(
    {},
    state(0, "a", "True"),
    state(20, "a", "True", { gone: true }),
    state(30, "b", "True"),
  );
  expect(steps.slice(3, 6)).toEqual(["20 a DrainReleased", "31 b TaintAdded", "35 b DrainStarted"]);
});
