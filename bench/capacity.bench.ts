// How many targets one prober keeps on time, and what a second thread or replica adds.
import { setTimeout as elapse } from "node:timers/promises";
import { writeTemp } from "@picket/testkit";
import { beforeAll, expect, test } from "vitest";
import { report } from "./harness/figures.ts";
import { goodTargets, statesOf, watchLoad } from "./harness/load.ts";
import { proberCounts, startPlatform } from "./harness/probing.ts";
import { startNginx, writeCertificates } from "./harness/targets.ts";

let requests;

beforeAll(async () => {
  const nginx = await startNginx(await writeCertificates());
  requests = () => nginx.count("requests");
});

const falseFailures = ({ lines }) => lines.filter(({ msg }) => msg === "a target is failing").length;

test.for([20_000, 200_000])("%i targets at 60 s", async (count) => {
  const platform = await startPlatform([goodTargets(count, "60s")]);
  await expect.poll(() => statesOf(platform), { timeout: 400_000, interval: 2000 }).toMatchObject({ passing: count });
  const settled = await proberCounts(platform);
  // A target's first run replaces a slot in the half interval after it, so only the second half has the full load.
  await elapse(30_000);
  const half = await watchLoad(platform, requests, 30);
  const whole = await proberCounts(platform, settled);

  report(`${count} targets at 60 s`, {
    "probes in 60 s": whole.jobs,
    "of which started over 1 s late": whole.jobs - whole.punctual,
    "of which not measured": whole.notMeasured,
    "mean lateness, ms": (1000 * whole.lateSeconds) / whole.jobs,
    "false failures since the start": falseFailures(platform),
    "probes a second seen at the targets in the last 30 s": half.seen / 30,
    "cores in those": half.cores,
    "resident, MB": half.residentMb,
  });
  expect(half.seen / (count / 2)).toBeCloseTo(1, 1);
  expect(await statesOf(platform)).toMatchObject({ passing: count });
});

// With plain probes, nginx and the other services take most of a second core, and none is free for a second prober.
// These probes search a page for patterns, so that nearly all of the work is the prober's.
test("a second thread or replica, while a core is free", async () => {
  const offered = 2000;
  const windowS = 10;
  const words = ["error", "fatal", "panic", "denied", "failed", "refused", "timeout", "unknown"];
  const http = { fail_if_body_matches_regexp: words.map((word) => `(?i)${word}\\s+\\d`) };
  const modules = writeTemp("blackbox.yml", JSON.stringify({ modules: { search: { prober: "http", http } } }));
  const madePerSecond = async (flags, env) => {
    const jobs = [goodTargets(offered, "1s", "search", "/page.txt")];
    const platform = await startPlatform(jobs, ["--modules", modules, ...flags], env);
    const first = await requests();
    await expect.poll(requests, { timeout: 120_000, interval: 500 }).toBeGreaterThan(first + 3 * offered);
    const made = (await watchLoad(platform, requests, windowS)).seen / windowS;
    expect(falseFailures(platform)).toBe(0);
    await platform.stop();
    return made;
  };
  const one = await madePerSecond([]);
  const threads = await madePerSecond([], { PICKET_THREADS: "2" });
  const replicas = await madePerSecond(["--workers", "2"]);

  report(`${offered} probes a second offered, each searching 15 kB for ${words.length} patterns`, {
    "made a second by one thread": one,
    "by two threads": threads,
    "by two replicas": replicas,
    "a second thread adds, %": 100 * (threads / one - 1),
    "a second replica adds, %": 100 * (replicas / one - 1),
  });
  expect(2 * one, "this machine needs a higher offer").toBeLessThan(offered);
});
