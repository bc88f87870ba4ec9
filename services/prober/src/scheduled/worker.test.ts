import { publishJobs, takeJobs } from "@picket/bus/jobs";
import { background, openBus, startNats } from "@picket/testkit";
import { expect, test } from "vitest";
import { gapMs } from "./spacing.ts";
import { ProbeWorker } from "./worker.ts";

const passed = { verdict: "success", reason: "", detail: "", durationMs: 0, samples: [] };

/** The test plays the engine, to hold probes open. The clock stands at 10 s. */
async function startWorker(nats, concurrency, run?) {
  const { bus } = openBus(nats);
  const open = new Map();
  const results = [];
  const hold = ({ target }) =>
    target.startsWith("slow") ? new Promise((resolve) => open.set(target, () => resolve(passed))) : passed;
  const engine = { run: async (request) => (run ?? hold)(request), isCostly: ({ target }) => target.includes("tls") };
  const clock = { synced: true, nowMs: () => 10_000 };
  const worker = new ProbeWorker({
    takeJobs: (taker, signal) => takeJobs(bus, "default", taker, signal),
    clock,
    engine,
    concurrency,
    onResult: (result) => results.push(result),
  });
  const { stop } = background((signal) => worker.run(signal));
  await expect.poll(() => worker.attached).toBe(true);
  const send = (targets, slotMs = 10_000, tenant?) =>
    publishJobs(
      bus,
      "default",
      targets.map((target) => ({ run: { check: target, slotMs, intervalMs: 5000 }, task: { target, tenant } })),
    );
  const finishAll = () => {
    for (const finish of open.values()) finish();
  };
  return { worker, open, results, send, stop, finishAll, done: () => results.map(({ run }) => run.check) };
}

const slow = (count) => Array.from({ length: count }, (_, n) => `slow${n}`);

test("hanging targets do not delay the others", async () => {
  const { send, done, open, finishAll } = await startWorker(await startNats(), 1000);
  await send([...slow(500), "quick"]);
  await expect.poll(done).toEqual(["quick"]);
  expect(open.size).toBe(500);
  finishAll();
});

test("a full worker passes its limit by none, and leaves the queue to the others", async () => {
  const nats = await startNats();
  const full = await startWorker(nats, 4);
  await full.send(slow(5));
  await expect.poll(() => full.open.size).toBe(4);
  await full.send(["quick"]);
  await expect.poll((await startWorker(nats, 4)).done).toEqual(["quick"]);
  expect(full.open.size).toBe(4);
  full.open.get("slow0")();
  await expect.poll(() => full.open.size).toBe(5);
  full.finishAll();
});

test("a job whose successor is due is reported as not measured, and a merely late one runs", async () => {
  const { send, results } = await startWorker(await startNats(), 4);
  await send(["old"], 5000);
  await send(["late"], 6000);
  await expect
    .poll(() => results)
    .toMatchObject([
      { verdict: "not_measured", reason: "expired", lateMs: 5000 },
      { verdict: "success", lateMs: 4000 },
    ]);
});

test("a timeout that the prober's own stall caused is not the target's failure", async () => {
  const stall = () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
    return { ...passed, verdict: "failure", reason: "timeout", durationMs: 500 };
  };
  const { send, results } = await startWorker(await startNats(), 4, stall);
  await send(["a"]);
  await expect.poll(() => results).toMatchObject([{ verdict: "not_measured", reason: "stalled", samples: [] }]);
});

test("short stops that keep coming, as under a CPU limit, are not the target's time", async () => {
  const stop = () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 90);
    return { ...passed, durationMs: 90 };
  };
  const { send, results } = await startWorker(await startNats(), 16, stop);
  await send(Array.from({ length: 8 }, (_, n) => `quick${n}`));
  await expect.poll(() => results).toHaveLength(8);
  expect(results.at(-1)).toMatchObject({ verdict: "not_measured", reason: "stalled" });
});

test("a check that flooded last time starts after the others, until it passes", async () => {
  let reason = "timeout_transfer";
  const run = ({ target }) => (target === "flood" && reason ? { ...passed, verdict: "failure", reason } : passed);
  const { send, done } = await startWorker(await startNats(), 4, run);
  const order = async () => {
    const before = done().length;
    await send(["flood", "quick"]);
    await expect.poll(done).toHaveLength(before + 2);
    return done().slice(before).join();
  };
  expect([await order(), await order()]).toEqual(["flood,quick", "quick,flood"]);
  reason = "";
  expect([await order(), await order()]).toEqual(["quick,flood", "flood,quick"]);
});

test("while known checks are late, one that has never run starts after them, and before floods", async () => {
  const run = ({ target }) => (target === "flood" ? { ...passed, reason: "timeout_transfer" } : passed);
  const { send, done } = await startWorker(await startNats(), 4, run);
  await send(["a", "flood"]);
  await expect.poll(done).toHaveLength(2);
  await send(["a", "flood", "new", "a"], 9000);
  await expect.poll(() => done().slice(2)).toEqual(["a", "a", "new", "flood"]);
});

test("a worker that is stopping finishes the jobs that it has taken", async () => {
  const { send, open, stop, done, finishAll } = await startWorker(await startNats(), 1);
  await send(["slow", "waiting"]);
  await expect.poll(() => open.size).toBe(1);
  const stopping = stop();
  finishAll();
  await stopping;
  expect(done()).toEqual(["slow", "waiting"]);
});

test("costly probes are started apart, hold up no others, keep the limit, and are finished on a stop", async () => {
  const { send, done, open, stop, finishAll } = await startWorker(await startNats(), 8);
  const costly = Array.from({ length: 40 }, (_, n) => `tls${n}`);
  await send([...costly, "cheap", ...slow(9).map((name) => `${name}-tls`)]);
  await expect.poll(() => open.size).toBe(8);
  expect(done()).toEqual(["cheap", ...costly]);
  const stopping = stop();
  finishAll();
  await expect.poll(() => open.size).toBe(9);
  finishAll();
  await stopping;
  expect(done()).toHaveLength(50);
});

test.each([
  [10, 0, 0, 8],
  [100, 0, 0, 5],
  [100, 300, 300, 2],
  [100, 499, 0, 1],
  [100, 900, 0, 0],
])("%i costly probes, the first %i ms late and the last %i, start %i ms apart", (waiting, first, last, gap) => {
  expect(gapMs(waiting, first, last)).toBe(gap);
});

test("a team whose targets all hang takes at most half of the slots, and another team's checks run meanwhile", async () => {
  const { send, done, open, finishAll } = await startWorker(await startNats(), 40);
  await send(slow(200), 10_000, "shop");
  await send(["quick"], 10_000, "bank");
  await expect.poll(done).toEqual(["quick"]);
  expect(open.size).toBe(20);
  const finishSome = () => {
    finishAll();
    return done().length;
  };
  await expect.poll(finishSome, { interval: 10 }).toBe(201);
});

test("in a worker that is late, another team's checks overtake the backlog of the team that sends most", async () => {
  const { send, done } = await startWorker(await startNats(), 1000, () => {
    // Each probe costs a millisecond of this thread.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    return passed;
  });
  await send(["earlier"], 10_000, "bank");
  const flood = Array.from({ length: 2000 }, (_, n) => `flood${n}`);
  await Promise.all([send(flood, 9000, "shop"), send(["other"], 9000, "bank")]);
  await expect.poll(() => done().length).toBe(2002);
  expect(done().indexOf("other")).toBeLessThan(1000);
  expect(done().filter((check) => check.startsWith("flood"))).toEqual(flood);
});
