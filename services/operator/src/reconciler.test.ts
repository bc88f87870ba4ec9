import { readChecks, writeChecks } from "@picket/bus/checks";
import { documentOf } from "@picket/documents";
import { untilAborted } from "@picket/service/tasks";
import { background, openBus, startNats, testLog } from "@picket/testkit";
import { Registry } from "prom-client";
import { expect, test } from "vitest";
import { identify } from "./parse/probe.ts";
import { ProbeReconciler } from "./reconciler.ts";
import { ProbeReports } from "./reports.ts";
import { sampleGroup } from "./routes/routes.ts";
import { DEFAULT_SETTINGS } from "./settings.ts";
import { NO_MODULES, probe } from "./testing/fixtures.ts";

const LISTED = () => ({ groups: [sampleGroup()] });
const FORBIDDEN = () => ({ error: "cannot list ingresses: forbidden" });
const finder = probe("finder", { targets: { ingress: {} } });

/** An operator that has just been told of these Probes. */
async function startOperator(nats, probes, findTargets, mayBeUnread?, settings = {}) {
  const { bus } = openBus(nats);
  let stop;
  const checks = await new Promise((resolve) => {
    const hold = (set, signal) => {
      resolve(set);
      return untilAborted(signal);
    };
    ({ stop } = background((signal) => writeChecks(bus, "operator", signal, hold)));
  });
  const reports = new ProbeReports({ ...testLog(), registry: new Registry() });
  const reconciler = new ProbeReconciler(checks, reports, { ...DEFAULT_SETTINGS, ...settings }, NO_MODULES);
  const settle = () => {
    do reconciler.reconcile(findTargets);
    while (!reconciler.isIdle);
  };
  for (const document of probes.map((object) => documentOf(object, "probe")))
    reconciler.setProbe(identify(document), document);
  reconciler.markComplete(mayBeUnread);
  settle();
  const isSynced = async () => {
    const bucket = bus.stores["checks-operator"];
    const { state } = await bus.link.jsm.streams.info(bucket.stream, { subjects_filter: `${bucket.prefix}=synced` });
    return Object.keys(state.subjects ?? {}).length > 0;
  };
  const apply = (object, exists = true) => {
    const document = documentOf(object, "probe");
    reconciler.setProbe(identify(document), exists ? document : undefined);
    settle();
  };
  const sizes = () => Object.fromEntries(checks.owners().map((owner) => [owner.name, checks.checksOf(owner).size]));
  return { reconciler, reports, apply, sizes, settle, stop, isSynced };
}

function startReader(nats) {
  const names = new Map();
  const listener = { onSet: (id, { owner }) => names.set(id, owner.name), onDelete: (id) => names.delete(id) };
  const { bus } = openBus(nats);
  background((signal) => readChecks(bus, ["operator"], listener, signal));
  return () => [...names.values()].sort();
}

/** A reader that holds the checks of these Probes, with no operator. */
async function after(probes) {
  const nats = await startNats();
  const running = startReader(nats);
  const first = await startOperator(nats, probes, LISTED);
  await expect.poll(running).toHaveLength(probes.length);
  await first.stop();
  const wipe = () => nats.stop().then(() => nats.start({ wipe: true }));
  return { nats, running, wipe };
}

test("Probes whose targets cannot be worked out hold up no other, and keep their checks even over a wipe", async () => {
  const { nats, running, wipe } = await after([finder, probe("invalid"), probe("deleted"), probe("kept")]);
  await wipe();
  const second = await startOperator(nats, [finder, probe("invalid", { interval: "soon" }), probe("kept")], FORBIDDEN);
  await expect.poll(running).toEqual(["finder", "invalid", "kept"]);
  expect(await second.isSynced()).toBe(true);

  second.reconciler.setProbe(identify(documentOf(finder, "probe")), undefined);
  second.settle();
  await expect.poll(running).toEqual(["invalid", "kept"]);
});

test("a namespace that cannot be listed keeps its checks, and deletions elsewhere take effect", async () => {
  const { nats, running, wipe } = await after([
    probe("closed", {}, { namespace: "b" }),
    probe("deleted"),
    probe("kept"),
  ]);
  const isClosed = ({ namespace }) => namespace === "b";
  const second = await startOperator(nats, [probe("kept")], LISTED, isClosed);
  await expect.poll(running).toEqual(["closed", "kept"]);
  await second.stop();

  await wipe();
  const third = await startOperator(nats, [probe("kept")], LISTED, isClosed);
  await expect.poll(third.isSynced).toBe(true);
  const added = documentOf(probe("new"), "probe");
  third.reconciler.setProbe(identify(added), added);
  third.settle();
  await expect.poll(running).toEqual(["closed", "kept", "new"]);
  third.reconciler.markComplete();
  third.settle();
  await expect.poll(running).toEqual(["kept", "new"]);
});

const withTargets = (name, count, spec = {}, metadata = {}) =>
  probe(name, { static: Array.from({ length: count }, (_, n) => `${name}${n}.test`), ...spec }, metadata);
const limited = (...namespaceLimits) => ({ ownNamespace: "picket", namespaceLimits });

test.for([
  ["targets", 4, {}, "would have 5 targets, and its limit is 4"],
  ["probes-per-second", 2, { interval: "1s" }, "would have 4 probes a second"],
  ["label-bytes", 1000, { labels: { long: "x".repeat(400) } }, "bytes of labels"],
  ["stored-bytes", 1500, { metricRelabelings: [{ action: "drop", regex: "x".repeat(400) }] }, "metricRelabelings"],
])("a namespace's limit on %s holds over all its Probes, and touches no other", async ([name, value, spec, words]) => {
  const operator = await startOperator(await startNats(), [], LISTED, undefined, limited({ name, value }));
  operator.apply(withTargets("first", 2));
  operator.apply(withTargets("second", 3, spec));
  operator.apply(withTargets("other", 2, {}, { namespace: "bank" }));
  operator.apply(withTargets("ours", 9, spec, { namespace: "picket" }));
  expect(operator.sizes()).toEqual({ first: 2, other: 2, ours: 9 });
  expect(operator.reports.faults).toMatchObject([
    { name: "second", reason: "namespace_limit", detail: expect.stringContaining(words) },
  ]);
  expect(operator.reports.faults[0].detail).toContain(`--namespace-limit shop:${name}=`);
});

test("a Probe over the limit keeps its last good version, and grows once there is room", async () => {
  const limits = limited({ name: "targets", value: 1 }, { namespace: "shop", name: "targets", value: 5 });
  const operator = await startOperator(await startNats(), [], LISTED, undefined, limits);
  operator.apply(withTargets("first", 3));
  operator.apply(withTargets("second", 2));
  operator.apply(withTargets("second", 4));
  expect(operator.sizes()).toEqual({ first: 3, second: 2 });
  expect(operator.reports.faults[0].detail).toContain("its last good version keeps running");
  operator.apply(withTargets("first", 3), false);
  expect([operator.sizes(), operator.reports.faults]).toEqual([{ second: 4 }, []]);
});

test("a limit that is new or lowered stops nothing that runs, and lets it shrink but not grow", async () => {
  const nats = await startNats();
  const running = startReader(nats);
  const first = await startOperator(nats, [withTargets("web", 6)], LISTED);
  await expect.poll(running).toHaveLength(6);
  await first.stop();
  const second = await startOperator(
    nats,
    [withTargets("web", 6)],
    LISTED,
    undefined,
    limited({ name: "targets", value: 2 }),
  );
  expect([second.sizes(), second.reports.faults]).toEqual([{ web: 6 }, []]);
  second.apply(withTargets("web", 5));
  second.apply(withTargets("web", 6));
  expect(second.sizes()).toEqual({ web: 5 });
});
