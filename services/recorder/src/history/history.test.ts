import { picket } from "@picket/proto/history";
import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryBucket, Simulation, START_MS } from "../testing/simulation.ts";

const REFUSED = { reason: "refused", detail: "connection refused" };
const timeAt = (seconds) => new Date(START_MS + 1000 * seconds).toISOString();
const changesOf = (row) =>
  picket.v1.ChangeLog.decode(row.log).changes.map(({ state, detail }) => `${state} ${detail}`.trim());

test("downtime agrees with the outages to within an interval at each end, whenever the recorder is killed", async () => {
  const phase = fc.record({ seconds: fc.integer({ min: 25, max: 120 }), killedFor: fc.nat(60) });
  const property = fc.asyncProperty(fc.array(phase, { minLength: 2, maxLength: 8 }), async (phases) => {
    const sim = new Simulation();
    const web = sim.probe("web");
    let truth = 0;
    for (const [index, { seconds, killedFor }] of phases.entries()) {
      await sim.run(5);
      sim.kill();
      web.failure = index % 2 ? REFUSED : undefined;
      sim.pass(killedFor);
      await sim.run(seconds);
      if (web.failure) truth += killedFor + seconds + (index === phases.length - 1 ? 0 : 5);
    }
    const { down, unmeasured } = sim.uptimeOf(web);
    expect(unmeasured).toBe(0);
    expect(Math.abs(down - truth)).toBeLessThanOrEqual(10 * Math.floor(phases.length / 2));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test.for([undefined, REFUSED])(
  "time in which no prober runs is unmeasured, whatever the target did last",
  async (failure) => {
    const sim = new Simulation();
    const web = Object.assign(sim.probe("web"), { failure });
    await sim.run(100);
    sim.isProbing = false;
    await sim.run(100);
    const measured = failure ? "down" : "up";
    expect(sim.uptimeOf(web)).toMatchObject({ [measured]: 100, unmeasured: 100 });
    sim.isProbing = true;
    await sim.run(50);
    expect(sim.uptimeOf(web)).toMatchObject({ [measured]: 150, unmeasured: 100 });
  },
);

test("time in which all of Picket is off is unmeasured, also between two runs of a slow check", async () => {
  const sim = new Simulation();
  const fast = sim.probe("fast");
  const slow = sim.probe("slow", { interval: 3600 });
  await sim.run(100);
  sim.kill();
  sim.isProbing = false;
  sim.pass(1000);
  sim.isProbing = true;
  await sim.run(3000);
  expect([fast, slow].map((one) => sim.uptimeOf(one))).toMatchObject([
    { up: 3100, unmeasured: 1000 },
    { up: 3100, unmeasured: 1000 },
  ]);
  expect(changesOf(sim.rowOf(fast))).toEqual(["stale it was not measured", "passing"]);
});

test.for([{ reason: "denied" }, { verdict: "not_measured" }, { verdict: "rejected" }])(
  "a run that ends in %j is neither up nor down",
  async (failure) => {
    const sim = new Simulation();
    const web = Object.assign(sim.probe("web"), { failure });
    await sim.run(60);
    expect(sim.uptimeOf(web)).toMatchObject({ unmeasured: 60 });
  },
);

test("history follows a target through an edit that gives it another check, and ends when it is removed", async () => {
  const sim = new Simulation();
  const before = Object.assign(sim.probe("web"), { failure: REFUSED });
  await sim.run(40);
  sim.remove("web");
  const after = Object.assign(sim.probe("web", { id: "edited", interval: 5, labels: { a: "b" } }), {
    failure: REFUSED,
  });
  await sim.run(40);
  expect(sim.rowOf(after)).toBe(sim.rowOf(before));
  expect(sim.rowOf(after).sinceMs).toBe(START_MS);
  sim.remove("edited");
  await sim.run(40);
  expect(sim.uptimeOf(after)).toMatchObject({ down: 80, unmeasured: 40 });
  expect(sim.summaries()).toEqual([
    "web fails: unknown web",
    "Resolved: web is no longer probed after 80s (unknown web)",
  ]);
});

test("an address that a Probe lists twice is down while either check fails", async () => {
  const sim = new Simulation();
  const web = sim.probe("web");
  sim.probe("web", { id: "other", offset: 5 }).failure = REFUSED;
  await sim.run(65);
  expect(sim.uptimeOf(web)).toMatchObject({ up: 5, down: 60 });
});

test("a check that hangs takes its address down, although a quick one overtakes it every time", async () => {
  const sim = new Simulation();
  const slow = sim.probe("web", { id: "slow", interval: 30, timeout: 10 });
  sim.probe("web", { id: "quick", interval: 30, offset: 5 });
  await sim.run(60);
  Object.assign(slow, { failure: { reason: "timeout" }, hangs: 10 });
  await sim.run(240);
  expect(sim.uptimeOf(slow).down).toBeCloseTo(235, 0);
  expect(sim.summaries()).toHaveLength(1);
});

test("another status is a change, and another address in the same refusal is not", async () => {
  const sim = new Simulation();
  const web = sim.probe("web");
  for (const [reason, detail] of [
    ["status", "500"],
    ["status", "503"],
    ["refused", "by a"],
    ["refused", "by b"],
  ]) {
    web.failure = { reason, detail };
    await sim.run(20);
  }
  expect(changesOf(sim.rowOf(web))).toEqual(["failing 500", "failing 503", "failing by a"]);
  expect(sim.rowOf(web).sinceMs).toBe(START_MS);
});

test("a window takes its own time out of the uptime, in its own namespace, and tells nobody of a failure in it", async () => {
  const sim = new Simulation();
  const web = sim.probe("web");
  const other = sim.probe("other", { namespace: "billing" });
  sim.windows = [{ id: "shop/move", namespace: "shop", spec: { start: timeAt(33), end: timeAt(207) } }];
  await sim.run(300, (second) => {
    web.failure = second >= 50 && second < 200 ? REFUSED : undefined;
  });
  expect(sim.uptimeOf(web)).toEqual({ up: 126, down: 0, maintenance: 174, unmeasured: 0 });
  expect(sim.uptimeOf(other)).toMatchObject({ up: 300 });
  expect([sim.sent, sim.incidents]).toEqual([[], []]);
});

test.for(["is off", "cannot read the windows"])("a window ends on time while the recorder %s", async (trouble) => {
  const sim = new Simulation();
  const web = sim.probe("web");
  sim.windows = [{ id: "shop/move", namespace: "shop", spec: { start: timeAt(10), end: timeAt(200) } }];
  await sim.run(30);
  web.failure = REFUSED;
  await sim.run(20);
  sim.kill();
  if (trouble === "is off") sim.pass(160);
  else Object.assign(sim, { windows: [], areWindowsKnown: false });
  await sim.run(300 - sim.seconds);
  expect(sim.uptimeOf(web)).toEqual({ up: 10, maintenance: 190, down: 100, unmeasured: 0 });
  expect(sim.summaries()).toHaveLength(1);
});

test("a failure that outlasts its window is told, and a window that is made for the past changes nothing", async () => {
  const sim = new Simulation();
  const web = Object.assign(sim.probe("web", { probeLabels: '{"team":"web"}' }), { failure: REFUSED });
  await sim.run(15);
  const spec = { start: timeAt(0), end: timeAt(100), selector: { matchLabels: { team: "web" } } };
  sim.windows = [{ id: "picket/late", isGlobal: true, spec }];
  await sim.run(185);
  expect(sim.uptimeOf(web)).toMatchObject({ down: 115, maintenance: 85 });
  expect(sim.sent.map(([seconds]) => seconds)).toEqual([131]);
});

test("history past the retention is dropped, with the targets that were removed before it", async () => {
  const sim = new Simulation();
  sim.retentionMs = 86_400_000;
  const web = Object.assign(sim.probe("web"), { failure: REFUSED });
  sim.probe("old");
  await sim.run(60);
  web.failure = undefined;
  sim.remove("old");
  await sim.run(60);
  sim.kill();
  sim.nowMs += 3 * 86_400_000;
  await sim.run(10);
  expect([sim.history.targets.all.size, sim.incidents.length, sim.uptimeOf(web).down]).toEqual([1, 0, 0]);
  expect(sim.history.fault).toBeUndefined();
});

test("a full store drops the oldest history, keeps the latest, and says so", async () => {
  const sim = new Simulation();
  sim.buckets.history = memoryBucket(20_000);
  const all = Array.from({ length: 10 }, (_, index) => sim.probe(`web-${index}`));
  await sim.run(1);
  expect(sim.history.fault).toBeUndefined();
  await sim.run(1999, (second) => {
    for (const one of all) one.failure = second % 40 < 10 ? REFUSED : undefined;
    expect(sim.buckets.history.bytes).toBeLessThan(20_000);
  });
  const { keptSinceMs } = sim.history.checkpoint;
  expect(keptSinceMs).toBeGreaterThan(START_MS + 500_000);
  expect(sim.uptimeOf(all[0]).down).toBeCloseTo((sim.nowMs - keptSinceMs) / 4000, -1.5);
  expect(sim.history.fault).toMatchObject({
    reason: "history_full",
    detail: expect.stringContaining("history bucket"),
  });
});

test("a full store of incidents drops those that ended first", async () => {
  const sim = new Simulation();
  sim.buckets.incidents = memoryBucket(3000);
  for (let index = 0; index < 12; index++) {
    const web = Object.assign(sim.probe(`web-${index}`), { failure: REFUSED });
    await sim.run(40);
    web.failure = undefined;
    await sim.run(40);
  }
  const kept = sim.incidents.map(({ targets }) => targets[0].target);
  expect(kept).toEqual(Array.from(kept, (_, index) => `web-${12 - kept.length + index}`));
  expect(kept.length).toBeLessThan(12);
  expect(sim.history.fault.detail).toContain("incidents bucket");
});

test("what a stand-in's store gathered is joined to the history of the store that returns", async () => {
  const sim = new Simulation();
  const web = sim.probe("web");
  await sim.run(100, (second) => {
    web.failure = second < 20 ? REFUSED : undefined;
  });
  const home = new Map(sim.buckets.history.rows);
  sim.buckets.history.rows.clear();
  sim.kill();
  sim.isProbing = false;
  sim.pass(300);
  sim.isProbing = true;
  await sim.run(100);
  sim.kill();
  await sim.buckets.history.write(home);
  await sim.run(10);
  expect(sim.uptimeOf(web)).toMatchObject({ up: 190, down: 20, unmeasured: 300 });
  expect([...sim.buckets.history.rows.keys()].filter((key) => !key.startsWith("="))).toHaveLength(1);
});
