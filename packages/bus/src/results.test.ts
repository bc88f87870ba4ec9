import { defineSeries } from "@picket/exposition";
import { background, openBus, parseMetrics, startNats, valueIn } from "@picket/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { ResultPublisher, readResults } from "./channels/results.ts";

const resultOf = (check, { slotMs = 1, intervalMs = 5000, ...more } = {}) => ({
  run: { check, specHash: "hash", slotMs, intervalMs },
  verdict: "failure",
  reason: "status",
  detail: "",
  lateMs: 2,
  durationMs: 3,
  samples: [{ series: defineSeries("probe_x", "X.", { phase: 'a"b' }), value: 0.1 }],
  ...more,
});

function startPublisher(nats) {
  const connection = openBus(nats);
  const publisher = new ResultPublisher(connection.bus, "prober-1", "default");
  return { ...connection, add: (result) => publisher.add(result), ...background((signal) => publisher.run(signal)) };
}

function startReader(nats) {
  const reader = { ...openBus(nats), loaded: false, results: [] };
  const listener = {
    onResults: (results, about) => reader.results.push(...results.map((result) => ({ ...result, ...about }))),
    onLoaded: () => Object.assign(reader, { loaded: true }),
  };
  background((signal) => readResults(reader.bus, listener, signal));
  return reader;
}

const dropped = async ({ registry }, reason) =>
  valueIn(parseMetrics(await registry.metrics()), "picket_bus_dropped_messages_total", { reason });

test("a result arrives as it was sent, even when its detail is cut inside a character", async () => {
  const nats = await startNats();
  const reader = startReader(nats);
  await expect.poll(() => reader.loaded).toBe(true);
  startPublisher(nats).add(resultOf("a", { detail: `x${"😀".repeat(1000)}` }));
  const expected = { ...resultOf("a"), detail: `x${"😀".repeat(511)}\uFFFD`, prober: "prober-1", replayed: false };
  await expect.poll(() => reader.results).toMatchObject([expected]);
});

test("results made while the server is down arrive once, and a reader resumes where it was", async () => {
  const nats = await startNats();
  const publisher = startPublisher(nats);
  const reader = startReader(nats);
  const checks = () => reader.results.map(({ run }) => run.check);
  publisher.add(resultOf("before"));
  await expect.poll(checks).toEqual(["before"]);
  await nats.stop("SIGINT");
  publisher.add(resultOf("during"));
  await nats.start();
  await expect.poll(checks).toEqual(["before", "during"]);

  await nats.stop();
  await nats.start({ wipe: true });
  publisher.add(resultOf("after the wipe"));
  await expect.poll(checks).toEqual(["before", "during", "after the wipe"]);
});

test("a late reader gets an hourly check's last result after the recent ones have aged out", async () => {
  const nats = await startNats();
  const publisher = startPublisher(nats);
  await expect.poll(() => publisher.bus.connected).toBe(true);
  for (const [slotMs, verdict] of [
    [1, "success"],
    [2, "failure"],
    [3, "not_measured"],
  ]) {
    publisher.add(resultOf("operator.hourly", { intervalMs: 3_600_000, slotMs, verdict }));
  }
  await publisher.stop();
  await publisher.bus.link.jsm.streams.purge("picket-results-default");
  const reader = startReader(nats);
  await expect.poll(() => reader.loaded).toBe(true);
  expect(reader.results).toMatchObject([{ run: { slotMs: 2 }, replayed: true }]);
});

test("of an hourly check's results that waited for a server, only the last is stored as its latest", async () => {
  const nats = await startNats({ stopped: true });
  const publisher = startPublisher(nats);
  for (let slotMs = 1; slotMs <= 20; slotMs++) publisher.add(resultOf("hourly", { intervalMs: 3_600_000, slotMs }));
  await nats.start();
  await expect.poll(() => publisher.bus.connected).toBe(true);
  await publisher.stop();
  const { streams } = publisher.bus.link.jsm;
  // An earlier one that is sent at all may be overtaken, and then replaces the last.
  expect((await streams.info("picket-latest-default")).state.last_seq).toBe(1);
  await streams.purge("picket-results-default");
  const reader = startReader(nats);
  await expect.poll(() => reader.results).toMatchObject([{ run: { slotMs: 20 } }]);
});

test("batches fit the server's payload limit, and a result that cannot is counted", async () => {
  const nats = await startNats({ config: "max_payload: 8192" });
  const publisher = startPublisher(nats);
  const reader = startReader(nats);
  await expect.poll(() => publisher.bus.connected).toBe(true);
  const huge = [{ series: defineSeries("probe_x", "X.", { text: "x".repeat(9000) }), value: 1 }];
  for (let n = 0; n < 2000; n++) publisher.add(resultOf(`check-${n}`, n === 7 ? { samples: huge } : {}));
  await expect.poll(() => reader.results.length).toBe(1999);
  expect(await dropped(publisher, "too_large")).toBe(1);
});

test("what waits for a server is bounded, and the newest is kept", async () => {
  const nats = await startNats({ stopped: true });
  const publisher = startPublisher(nats);
  const samples = [{ series: defineSeries("probe_x", "X.", { text: "x".repeat(200_000) }), value: 1 }];
  for (let n = 0; n < 200; n++) publisher.add(resultOf(`check-${n}`, { samples, intervalMs: 3_600_000 }));
  await expect.poll(() => dropped(publisher, "queue_full")).toBeGreaterThan(30);
  await nats.start();
  const { bus } = openBus(nats);
  const stored = async () =>
    (await bus.link.jsm.streams.info("picket-latest-default", { subjects_filter: ">" })).state.subjects;
  await expect.poll(stored).toHaveProperty(["picket.default.latest.check-199"]);
  expect(await stored()).not.toHaveProperty(["picket.default.latest.check-0"]);
});

test("an undecodable batch is counted, and the next one is read", async () => {
  const nats = await startNats();
  const reader = startReader(nats);
  await expect.poll(() => reader.loaded).toBe(true);
  await reader.bus.link.js.publish("picket.default.results.default", "not protobuf");
  startPublisher(nats).add(resultOf("a"));
  await expect.poll(() => reader.results).toHaveLength(1);
  expect(await dropped(reader, "undecodable")).toBe(1);
});

test.each([
  ["passes wait longer for others", { verdict: "success" }, 1, 1],
  ["a failure does not wait longer", { verdict: "failure" }, 1, 2],
  ["a pass of a frequent check does not wait longer", { verdict: "success", intervalMs: 1000 }, 1, 2],
  ["many passes do not wait longer", { verdict: "success" }, 256, 2],
])("%s", async (_, early, count, batches) => {
  const publisher = startPublisher(await startNats());
  await expect.poll(() => publisher.bus.connected).toBe(true);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  for (let n = 0; n < count; n++) publisher.add(resultOf(`early-${n}`, early));
  await vi.advanceTimersByTimeAsync(110);
  publisher.add(resultOf("later", { verdict: "success" }));
  await vi.advanceTimersByTimeAsync(460);
  vi.useRealTimers();
  const stored = async () => (await publisher.bus.link.jsm.streams.info("picket-results-default")).state.messages;
  await expect.poll(stored).toBe(batches);
  await publisher.stop();
  expect(await stored()).toBe(batches);
});
