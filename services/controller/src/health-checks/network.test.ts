import { readChecks } from "@picket/bus/checks";
import { ResultPublisher } from "@picket/bus/results";
import { background, openBus, startNats } from "@picket/testkit";
import { expect, test } from "vitest";
import { NetworkRuns, ResultFilter } from "./network.ts";

function admitted(slots, durationMs, ageMs = 0) {
  const filter = new ResultFilter();
  return slots.filter((slot) =>
    filter.admits({ run: { slotMs: slot * 1000, intervalMs: 1000 }, durationMs }, slot * 1000 + durationMs + ageMs),
  );
}

test("repeats, results out of order and backlogs do not count", () => {
  expect(admitted([1, 1, 3, 2, 4], 5)).toEqual([1, 3, 4]);
  expect(admitted([1, 2], 5, 3001)).toEqual([]);
});

test("runs that hang count as fast as the kubelet could make them", () => {
  const slots = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
  expect(admitted(slots, 1003)).toEqual(slots);
  expect(admitted(slots, 3000)).toEqual([0, 3, 6, 9]);
  expect(admitted(slots, 1400)).toEqual([0, 1, 3, 4, 6, 7, 9]);
});

test("a new leader keeps its checks, drops the others, and counts only new results of the present spec", async () => {
  const { bus } = openBus(await startNats());
  const stored = new Map();
  const listener = {
    onSet: (id, check) => stored.set(check.owner.name, { id, check }),
    onDelete: (id) => deleted.push(id),
  };
  const deleted = [];
  background((signal) => readChecks(bus, ["controller"], listener, signal));
  const publisher = new ResultPublisher(bus, "prober", "default");
  background((signal) => publisher.run(signal));
  const lead = (names) => {
    const reports = [];
    const network = new NetworkRuns(bus, { synced: true, nowMs: () => 10_000 });
    const check = { location: "default", intervalMs: 5000, task: { target: "127.0.0.1:1" } };
    for (const name of names) {
      const owner = { kind: "HealthCheck", namespace: "shop", name };
      background((signal) => network.subscribe(owner, check, (report) => reports.push(report), signal));
    }
    return { reports, ...background((signal) => network.run(signal)) };
  };
  const publish = (slotMs, verdict, reason, specHash = stored.get("kept").check.specHash) => {
    const run = { check: stored.get("kept").id, specHash, slotMs, intervalMs: 5000 };
    publisher.add({ run, verdict, reason, detail: "", lateMs: 0, durationMs: 1, samples: [] });
  };

  const first = lead(["kept", "gone"]);
  await expect.poll(() => stored.size).toBe(2);
  publish(1000, "failure", "timeout_connect");
  await expect.poll(() => first.reports).toMatchObject([{ result: "failure", reason: "TimeoutConnect" }]);
  await first.stop();

  const second = lead(["kept"]);
  await expect.poll(() => deleted).toEqual([stored.get("gone").id]);
  publish(2000, "failure", "timeout", "superseded");
  publish(3000, "not_measured", "stalled");
  await expect.poll(() => second.reports).toMatchObject([{ result: "error", reason: "Stalled" }]);
});

test("a namespace's checks past its limit are errors until there is room, and other namespaces' run", async () => {
  const { bus } = openBus(await startNats());
  const stored = new Map();
  const listener = { onSet: (id, { owner }) => stored.set(id, owner.name), onDelete: (id) => stored.delete(id) };
  background((signal) => readChecks(bus, ["controller"], listener, signal));
  const network = new NetworkRuns(bus, { synced: true, nowMs: () => 0 }, { bytes: 2 ** 20, runsPerSecond: 15 });
  background((signal) => network.run(signal));
  const reports = [];
  const subscribe = (namespace, name) => {
    const check = { location: "default", intervalMs: 100, task: { target: "127.0.0.1:1" } };
    const onReport = (report) => reports.push({ name, ...report });
    return background((signal) => network.subscribe({ kind: "HealthCheck", namespace, name }, check, onReport, signal));
  };
  const first = subscribe("shop", "first");
  subscribe("shop", "second");
  subscribe("bank", "other");
  await expect.poll(() => [...stored.values()].sort()).toEqual(["first", "other"]);
  expect(reports[0]).toMatchObject({ name: "second", result: "error", reason: "NamespaceLimit" });
  await first.stop();
  await expect.poll(() => [...stored.values()].sort()).toEqual(["other", "second"]);
});
