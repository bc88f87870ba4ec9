import { background, openBus, startNats } from "@picket/testkit";
import { expect, test } from "vitest";
import { readStats, StatsPublisher } from "./stats.ts";

const sweepOf = (count) => ({
  bootId: "boot",
  intervalMs: 5000,
  units: Array.from({ length: count }, (_, index) => ({
    kind: "service",
    cgroups: [{ path: `/system.slice/${index}.service`, reading: { cpu: { usageSeconds: index }, tasks: 0 } }],
  })),
});

async function setUp(config?) {
  const nats = await startNats({ config });
  const { bus, registry } = openBus(nats);
  const received = [];
  background((signal) => readStats(bus, (node, sweep) => received.push({ node, sweep }), signal));
  await expect.poll(() => bus.connected).toBe(true);
  return { nats, bus, registry, received };
}

test("a sweep far beyond the server's payload limit arrives whole", async () => {
  const { bus, received } = await setUp("max_payload: 2048");
  new StatsPublisher(bus, "n1.example").publish(sweepOf(500));
  await expect.poll(() => received).toHaveLength(1);
  const [{ node, sweep }] = received;
  expect(node).toBe("n1.example");
  expect(sweep.inventory().units).toHaveLength(500);
  expect(sweep.readings.at(499)).toMatchObject({ cpu: { usageSeconds: 499 }, tasks: 0, memory: null });
  expect(sweep.readings.at(500)).toBeUndefined();
});

test("the last sweep made without a connection is sent once there is one", async () => {
  const { nats, received } = await setUp();
  const publisher = new StatsPublisher(openBus(nats).bus, "n1");
  publisher.publish(sweepOf(1));
  publisher.publish(sweepOf(2));
  background((signal) => publisher.run(signal));
  await expect.poll(() => received.map(({ sweep }) => sweep.inventory().units.length)).toEqual([2]);
});

test("a message that is no sweep is counted, and the next is read", async () => {
  const { bus, registry, received } = await setUp();
  for (const junk of ["", "not protobuf"]) bus.link.nc.publish(bus.names.subject("stats", "n1"), junk);
  new StatsPublisher(bus, "n1").publish(sweepOf(1));
  await expect.poll(() => received).toHaveLength(1);
  expect(await registry.metrics()).toContain('{channel="stats",reason="undecodable"} 2');
});
