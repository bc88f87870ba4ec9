import { picket as probes } from "@picket/proto/probes";
import { select, startNats } from "@picket/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RECOVERY, SEED, startDrill } from "./testing/drill.ts";
import { startNewerWire } from "./testing/newer.ts";

/** The channels on which each running service has dropped a message. */
async function dropsOf({ services, metrics }) {
  const samples = (await Promise.all(Object.keys(services).map(metrics))).flat();
  return [...new Set(select(samples, "picket_bus_dropped_messages_total").map(({ labels }) => labels.channel))].sort();
}

test("a poison message on any channel harms only itself, and is counted", async () => {
  const drill = await startDrill(await startNats());
  const { names, stores, link } = drill.bus;
  const { targets } = await drill.api("targets?search=/web%20");
  const key = targets[0].id.replace("operator.", "");
  const check = probes.v1.Check.decode((await (await stores["checks-operator"].open(link)).get(key)).value);

  const subjects = [
    ...["clock", "jobs", "results", "latest"].map((channel) => names.subject(channel, "default")),
    ...["stats", "problems", "conditions"].map((channel) => names.subject(channel, "n1.lab")),
    ...[key, "stray", "=synced"].map((row) => stores["checks-operator"].prefix + row),
    ...["checks-controller", "leases", "probers", "decisions"].map((bucket) => `${stores[bucket].prefix}default`),
  ];
  const noise = [
    ...fc.sample(fc.uint8Array({ minLength: 1, maxLength: 200 }), { seed: SEED, numRuns: 10 }),
    Buffer.alloc(0),
    Buffer.alloc(200_000, 0x0b),
    Buffer.from("\nÿ a length that passes the end"),
  ];
  await drill.survive("noise on every channel", {
    begin() {
      for (const subject of subjects) for (const bytes of noise) link.nc.publish(subject, bytes);
    },
  });
  await expect
    .poll(() => dropsOf(drill), RECOVERY)
    .toEqual(
      expect.arrayContaining(["checks", "conditions", "decisions", "jobs", "probers", "problems", "results", "stats"]),
    );

  const send = (subject, type, message) => link.nc.publish(subject, probes.v1[type].encode(message).finish());
  await drill.survive("well-formed messages with impossible numbers", {
    begin() {
      for (const number of [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, -1e300, 1e300]) {
        const run = { check: targets[0].id, specHash: check.specHash, intervalMs: check.intervalMs };
        const jobs = [{ run: { ...run, slotMs: number }, task: check.task }];
        send(names.subject("jobs", "default"), "JobBatch", { jobs });
        for (const result of [
          { run: { ...run, slotMs: number } },
          { run: { ...run, slotMs: Date.now() }, lateMs: number },
          { run: { ...run, slotMs: Date.now() + 1 }, durationMs: number },
        ]) {
          send(names.subject("results", "default"), "ResultBatch", { results: [{ ...result, verdict: 2 }] });
        }
        const lease = { holder: "nobody", scheduledThroughMs: number, firstRunsThroughMs: { operator: number } };
        send(`${stores.leases.prefix}default`, "SchedulerLease", lease);
      }
    },
    meanwhile: () => drill.keepsProbing(),
  });
  const sums = select(await drill.metrics("metrics-api"), "picket_probe_duration_seconds_sum");
  expect(sums.map(({ value }) => value < 3600)).toEqual([true, true, true]);
});

test("a rolling upgrade to a version whose messages have more fields drops nothing", async () => {
  const nats = await startNats();
  const wire = await startNewerWire(nats);
  const drill = await startDrill({ ...nats, url: wire.url });

  await drill.survive("a rolling upgrade", {
    begin: () => Object.assign(wire, { upgraded: true }),
    async meanwhile() {
      await drill.keepsProbing();
      for (const name of Object.keys(drill.services)) {
        expect(await dropsOf(drill)).toEqual([]);
        expect(await drill.services[name].stop()).toBe(0);
        await drill.start(name);
        await drill.services[name].ready();
      }
    },
  });
  expect(await dropsOf(drill)).toEqual([]);
  expect([...wire.changed].sort()).toEqual(
    expect.arrayContaining([
      "checks-operator",
      "conditions",
      "jobs",
      "leases",
      "probers",
      "problems",
      "results",
      "stats",
    ]),
  );
});
