import { takeJobs } from "@picket/bus/jobs";
import { readLease } from "@picket/bus/leases";
import { checkOf, ownerNamed, startCheckWriter } from "@picket/bus/testing";
import { background, openBus, startNats } from "@picket/testkit";
import { expect, test, vi } from "vitest";
import { Scheduler } from "./scheduler.ts";

test.each([
  ["is deleted", (bucket) => bucket.purge("default")],
  ["is overwritten with nothing", (bucket) => bucket.put("default", "")],
])("no slot that another prober may have handed out is run after the lease %s", async (_, fault) => {
  const { bus } = openBus(await startNats());
  (await startCheckWriter(bus)).set(ownerNamed("web"), [checkOf("a")]);
  const slots = [];
  const onJobs = (jobs) => slots.push(...jobs.map(({ run }) => run.slotMs));
  background((signal) => takeJobs(bus, "default", { untilRoom: async () => {}, onJobs }, signal));
  let nowMs = Date.now();
  const clock = { synced: true, nowMs: () => nowMs };
  const scheduler = new Scheduler({
    bus,
    clock,
    prober: "a",
    location: "default",
    isCostly: () => false,
    onLeadership() {},
    onPublished() {},
  });
  background((signal) => scheduler.run(signal));
  const recorded = async () => (await readLease(bus, "default")).lease?.scheduledThroughMs;
  await expect.poll(() => slots).toHaveLength(1);
  await expect.poll(recorded).toBe(nowMs);

  // As if another prober had led for a minute, and then its record was lost.
  await fault(await bus.stores.leases.open(bus.link));
  nowMs += 60_000;
  await expect.poll(recorded).toBe(nowMs);
  expect(slots).toHaveLength(1);
});

test("a leader whose jobs are refused says why, keeps leading, and goes on once they are taken", async () => {
  const { bus, lines } = openBus(await startNats());
  (await startCheckWriter(bus)).set(ownerNamed("web"), [checkOf("a")]);
  const limitJobs = (bytes) =>
    bus.request(bus.stores.jobs, ({ jsm }) => jsm.streams.update(bus.stores.jobs.stream, { max_msg_size: bytes }));
  await limitJobs(1);
  const onLeadership = vi.fn();
  const onPublished = vi.fn();
  const clock = { synced: true, nowMs: Date.now };
  const scheduler = new Scheduler({
    bus,
    clock,
    prober: "a",
    location: "default",
    isCostly: () => false,
    onLeadership,
    onPublished,
  });
  background((signal) => scheduler.run(signal));
  await expect.poll(() => lines.find(({ level }) => level === "warn")?.error).toMatch(/size exceeds/);
  expect(onPublished).not.toHaveBeenCalled();

  await limitJobs(-1);
  await expect.poll(() => onPublished).toHaveBeenCalled();
  expect(onLeadership).toHaveBeenCalledOnce();
});

test.each([
  [false, [256, 44]],
  [true, [64, 64, 64, 64, 44]],
])("a tick's 300 jobs, with costly ones %s, go in batches of %j", async (hasCostly, expected) => {
  const { bus } = openBus(await startNats());
  const checks = Array.from({ length: 300 }, (_, n) => ({ ...checkOf(`t${n}`), intervalMs: 100 }));
  (await startCheckWriter(bus)).set(ownerNamed("web"), checks);
  const sizes = [];
  const onJobs = (jobs) => sizes.push(jobs.length);
  background((signal) => takeJobs(bus, "default", { untilRoom: async () => {}, onJobs }, signal));
  const scheduler = new Scheduler({
    bus,
    clock: { synced: true, nowMs: Date.now },
    prober: "a",
    location: "default",
    isCostly: ({ target }) => hasCostly && target === "t7",
    onLeadership() {},
    onPublished() {},
  });
  background((signal) => scheduler.run(signal));
  await expect.poll(() => sizes.slice(-expected.length)).toEqual(expected);
});
