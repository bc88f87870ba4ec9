import { takeJobs } from "@picket/bus/jobs";
import { readLease } from "@picket/bus/leases";
import { checkOf, ownerNamed, startCheckWriter } from "@picket/bus/testing";
import { background, openBus, startNats } from "@picket/testkit";
import { expect, test } from "vitest";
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
