// What one prober does when many targets hang, and when it is offered more than it can do.
import { setTimeout as elapse } from "node:timers/promises";
import { beforeAll, expect, test } from "vitest";
import { report } from "./harness/figures.ts";
import { goodTargets, statesOf, watchLoad } from "./harness/load.ts";
import { proberCounts, startPlatform, times } from "./harness/probing.ts";
import { PORTS, startNginx, startSlowServer, writeCertificates } from "./harness/targets.ts";

let requests;

beforeAll(async () => {
  const certificates = await writeCertificates();
  const nginx = await startNginx(certificates);
  const slowRequests = await startSlowServer(certificates);
  requests = async () => (await nginx.count("requests")) + (await slowRequests());
});

test("50000 targets at 60 s, of which 5000 hang", async () => {
  const settled = { passing: 45_000, failing: 5000 };
  const targets = times(settled.failing, (index) => `http://127.0.0.1:${PORTS.slowHttp}/hang/${index}`);
  const hanging = { name: "hanging", module: "http_2xx", interval: "60s", targets };
  const platform = await startPlatform([goodTargets(settled.passing, "60s"), hanging]);
  await expect.poll(() => statesOf(platform), { timeout: 180_000, interval: 2000 }).toMatchObject(settled);
  // A target's first run replaces a slot in the half interval after it.
  await elapse(30_000);
  const run = await watchLoad(platform, requests, 60);

  expect(run.seen / (settled.passing + settled.failing)).toBeCloseTo(1, 1);
  expect(await statesOf(platform)).toMatchObject(settled);
  const failed = platform.lines.filter(({ msg }) => msg === "a target is failing");
  report(`${settled.passing} good targets at 60 s, beside ${settled.failing} that hang`, {
    "probes seen at the targets": run.seen,
    "started within 1 s, %": `${((100 * run.punctual) / run.jobs).toFixed(3)}`,
    "mean lateness, ms": (1000 * run.lateSeconds) / run.jobs,
    "not measured": run.notMeasured,
    "false failures since the start": failed.filter(({ target }) => !target.includes("/hang")).length,
    cores: run.cores,
    "resident, MB": run.residentMb,
  });
});

test.for([1, 2])("more than it can do, on %i threads", async (threads) => {
  const offered = 6000 + 4000 * threads;
  const bearable = 500;
  const platform = await startPlatform([goodTargets(offered, "1s")], [], { PICKET_THREADS: `${threads}` });
  await expect.poll(async () => (await proberCounts(platform)).success, { timeout: 120_000 }).toBeGreaterThan(offered);
  const early = await watchLoad(platform, requests, 30);
  const late = await watchLoad(platform, requests, 30);
  expect(late.seen).toBeGreaterThan(0);
  expect(late.seen / 30, "this machine needs a higher offer").toBeLessThan(offered / 2);

  platform.setJobs([goodTargets(bearable, "1s")]);
  const easedAtMs = performance.now();
  const isWell = async () => {
    const { jobs, punctual, success } = await watchLoad(platform, requests, 1);
    return (
      jobs < 1.2 * bearable && punctual === jobs && success === jobs && (await statesOf(platform)).passing === bearable
    );
  };
  await expect.poll(isWell, { timeout: 120_000 }).toBe(true);

  report(`${offered} probes a second offered to ${threads} threads`, {
    "probes a second seen at the target": late.seen / 30,
    "times what it can do": offered / (late.seen / 30),
    "false failures": (await proberCounts(platform)).failure,
    "reported as not measured, a second": late.notMeasured / 30,
    "mean lateness reported, ms": (1000 * late.lateSeconds) / late.jobs,
    "resident after 30 s, MB": early.residentMb,
    "resident after 60 s, MB": late.residentMb,
    [`all well after the load falls to ${bearable}, s`]: (performance.now() - easedAtMs) / 1000,
  });
});
