import { expect, test } from "vitest";
import { Stalls } from "./stalls.ts";

function beatingAt(...times) {
  const stalls = new Stalls();
  for (const time of times) stalls.beat(time);
  return stalls;
}

test("jitter is no stall", () => {
  expect(beatingAt(0, 100, 400, 500).stalledMs(550, 500)).toBe(0);
});

test("a stall is seen by a result that comes before the next beat", () => {
  expect(beatingAt(0, 100).stalledMs(3100, 3050)).toBe(3000);
});

test("a probe that began as a stall ended was not stalled", () => {
  const stalls = beatingAt(0, 1000, 1100, 1200);
  expect([200, 300, 700].map((durationMs) => stalls.stalledMs(1250, durationMs))).toEqual([0, 0, 450]);
});

test("results that follow each other in one slow turn of the loop do not hide it", () => {
  const stalls = beatingAt(0, 100);
  expect([400, 700, 1000].map((nowMs) => stalls.stalledMs(nowMs, nowMs))).toEqual([0, 600, 900]);
});
