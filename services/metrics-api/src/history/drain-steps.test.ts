import { expect, test } from "vitest";
import { stepsDuring } from "./drain-steps.ts";

const HOUR_MS = 3_600_000;
const entries = [
  [1, "DrainStarted"],
  [2, "DrainReleased"],
  [10, "DrainStarted"],
  [11, "OOMKilling"],
  [12, "DrainBlocked"],
  [12, "DrainBlocked"],
  [20, "DrainReleased"],
  [30, "DrainStarted"],
].map(([hours, reason]) => ({ id: `${hours}`, atMs: hours * HOUR_MS, reason }));

test.each([
  ["between drains", 3, 4, []],
  ["just before one", 9, 9.9, [10, 12, 20]],
  ["within one", 13, 14, [10, 12, 20]],
  ["that still lasts", 25, 0, [30]],
])("an incident %s gets the whole of each drain that it touches", (_, start, end, hours) => {
  const steps = stepsDuring(entries, { startMs: start * HOUR_MS, endMs: end * HOUR_MS });
  expect(steps.map(({ atMs }) => atMs / HOUR_MS)).toEqual(hours);
});
