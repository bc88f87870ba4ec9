import fc from "fast-check";
import { expect, test } from "vitest";
import { budgetOf, burnOf } from "./budget.ts";
import { DAY_MS, HOUR_MS, Timeline } from "./timeline.ts";

const START_MS = Date.UTC(2027, 0, 1);
const STATES = ["up", "down", "maintenance", "unmeasured"];

/** Each span is a state and its seconds. */
function timelineOf(spans, startMs = START_MS) {
  const timeline = Timeline.startingAt(startMs);
  let endMs = startMs;
  for (const [state, seconds] of spans) {
    timeline.set(endMs, state);
    endMs += 1000 * seconds;
  }
  timeline.set(endMs, "unmeasured");
  return { timeline: Timeline.decode(timeline.encode()), endMs };
}

function addUp(spans, fromSeconds, toSeconds) {
  const totals = { up: 0, down: 0, maintenance: 0, unmeasured: 0 };
  let at = 0;
  for (const [state, seconds] of spans) {
    totals[state] += 1000 * Math.max(0, Math.min(toSeconds, at + seconds) - Math.max(fromSeconds, at));
    at += seconds;
  }
  return { up: totals.up, down: totals.down, maintenance: totals.maintenance };
}

const between = (timeline, from, to) => timeline.between(START_MS + 1000 * from, START_MS + 1000 * to);

test("any span of a timeline has exactly the time that was spent in each state", () => {
  const spans = fc.array(fc.tuple(fc.constantFrom(...STATES), fc.nat(5000)), { maxLength: 60 });
  const property = fc.property(spans, fc.integer({ min: -100, max: 100_000 }), fc.nat(100_000), (all, from, length) => {
    expect(between(timelineOf(all).timeline, from, from + length)).toEqual(addUp(all, from, from + length));
  });
  fc.assert(property, { seed: 1 });
});

test("90 days of flapping stay small, and are exact by day, by hour for a week, and to the second at the end", () => {
  const spans = Array.from({ length: 30_000 }, (_, index) => [index % 2 ? "down" : "up", 37 + ((index * 7919) % 450)]);
  const { timeline, endMs } = timelineOf(spans);
  const end = (endMs - START_MS) / 1000;
  expect(end).toBeGreaterThan(90 * 86_400);
  expect(timeline.encode().length).toBeLessThan(6000);
  const lastHour = Math.floor(end / 3600) * 3600;
  const days = Array.from({ length: 90 }, (_, day) => [day * 86_400, (day + 1) * 86_400]);
  const hours = Array.from({ length: 167 }, (_, hour) => [lastHour - (hour + 1) * 3600, lastHour - hour * 3600]);
  for (const [from, to] of [...days, ...hours, [end - 1234, end - 17]]) {
    expect(between(timeline, from, to)).toEqual(addUp(spans, from, to));
  }
});

test("a change that is taken back leaves no trace, and none can rewrite what came before the last", () => {
  const timeline = Timeline.startingAt(START_MS);
  timeline.set(START_MS, "up");
  const steady = timeline.encode();
  timeline.set(START_MS + 9000, "unmeasured");
  timeline.set(START_MS + 9000, "up");
  expect(timeline.encode()).toEqual(steady);
  timeline.set(START_MS + 20_000, "maintenance");
  timeline.set(START_MS + 5000, "down");
  expect(between(timeline, 0, 30)).toEqual({ up: 20_000, down: 10_000, maintenance: 0 });
});

test("dropping the past keeps the rest as it was", () => {
  const spans = [
    ["up", 100],
    ["down", 50],
    ["up", 100],
  ];
  const { timeline } = timelineOf(spans);
  expect(timeline.dropBefore(START_MS + 120_000)).toBe(true);
  expect(between(Timeline.decode(timeline.encode()), 0, 300)).toEqual(addUp(spans, 120, 300));
  expect(timeline.dropBefore(START_MS + 120_000)).toBe(false);
});

test("an earlier timeline goes in front of a later one, once, with the gap between them unmeasured", () => {
  const earlier = timelineOf([
    ["up", 100],
    ["down", 10],
  ]).timeline;
  const later = timelineOf(
    [
      ["down", 5],
      ["up", 20],
    ],
    START_MS + 200_000,
  ).timeline;
  later.prepend(earlier);
  later.prepend(earlier);
  expect(between(later, 0, 1000)).toEqual({ up: 120_000, down: 15_000, maintenance: 0 });
});

function burnAfter(spans, intervalSeconds = 60, objective = 0.999) {
  const { timeline, endMs } = timelineOf(spans);
  return burnOf({ timeline, objective, failedIntervalMs: 1000 * intervalSeconds }, endMs);
}

test("one failed probe trips no burn alert, whatever its interval and the objective", () => {
  for (const interval of [0.1, 1, 60, 3600]) {
    // It stands for an interval and a half, and half a second, if the next run is late.
    const spans = [
      ["up", 10],
      ["down", 1.5 * interval + 0.5],
    ];
    expect(burnAfter(spans, interval, 0.99999)).toBeUndefined();
  }
});

test("a burn is fast or slow by the workbook's factors, and ends with its short window", () => {
  const week = ["up", (7 * DAY_MS) / 1000];
  expect(burnAfter([week, ["down", 180]])).toBe("fast");
  expect(burnAfter([week, ["down", 300], ["up", 3000]])).toBe("slow");
  expect(burnAfter([week, ["down", 300], ["up", (7 * HOUR_MS) / 1000]])).toBeUndefined();
  expect(burnAfter([week, ["maintenance", 3000], ["unmeasured", 3000]])).toBeUndefined();
});

test("a budget is the objective's share of 30 days, less the downtime in them", () => {
  const { timeline, endMs } = timelineOf([
    ["down", 9999],
    ["up", 30 * 86_400],
    ["down", 648],
  ]);
  const budget = budgetOf({ timeline, objective: 0.999, failedIntervalMs: 30_000 }, endMs);
  expect(budget).toMatchObject({ allowedSeconds: 2592, spentSeconds: 648, remaining: expect.closeTo(0.75) });
});
