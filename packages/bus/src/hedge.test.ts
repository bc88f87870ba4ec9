import { afterEach, expect, test, vi } from "vitest";
import { hedge } from "./hedge.ts";

afterEach(() => vi.useRealTimers());

test("a request that hangs is overtaken by a later one, and then no more are made", async () => {
  vi.useFakeTimers();
  const request = vi.fn(() => new Promise((resolve) => request.mock.calls.length === 3 && resolve("third")));
  const answer = hedge(request, 500);
  await vi.advanceTimersByTimeAsync(10_000);
  expect([await answer, request.mock.calls.length]).toEqual(["third", 3]);
});

test("a refusal is not asked about again", async () => {
  vi.useFakeTimers();
  await expect(hedge(() => Promise.reject(new Error("denied")), 500)).rejects.toThrow("denied");
  expect(vi.getTimerCount()).toBe(0);
});
