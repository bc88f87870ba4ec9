// How many targets one prober keeps on time, and what a second thread or replica adds.
import { setTimeout as elapse } from "node:timers/promises";
import { writeTemp } from "@picket/testkit";
import { beforeAll, expect, test } from "vitest";
import { report } from "./harness/figures.ts";
import { goodTargets, statesOf, watchLoad } from "./harness/load.ts";
import { startPlatform } from "./harness/probing.ts";
import { startNginx, writeCertificates } from "./harness/targets.ts";

let requests;

beforeAll(async () => {
  const nginx = await startNginx(await writeCertificates());
  requests = () => nginx.count("requests");
});

const falseFailures = ({ lines }) => lines.filter(({ msg }) => msg === "a target is failing").length;

const LOADS = [
  { count: 150_000, threads: 1 },
  { count: 20_000, threads: 2 },
  { count: 200_000, threads: 2 },
];

test.for(LOADS)("$count targets at 60 s, $threads threads", async ({ count, threads }) => {
  const platform = await startPlatform([goodTargets(count, "60s")], [], { PICKET_THREADS: `${threads}` });
  const startedAtMs = performance.now();
  await expect.poll(() => statesOf(platform), { timeout: 400_000, interval: 2000 }).toMatchObject({ passing: count });
  const passingAfterMs = performance.now() - startedAtMs;
  // A target's first run replaces a slot in the half interval after it, so the full load comes only after that.
  await elapse(30_000);
  const minute = await watchLoad(platform, requests, 60);

  report(`${count} targets at 60 s, ${threads} threads`, {
    "all had passed after, s": passingAfterMs / 1000,
    "probes in 60 s": minute.jobs,
    "of which started over 1 s late": minute.jobs - minute.punctual,
    "of which not measured": minute.notMeasured,
    "mean lateness, ms": (1000 * minute.lateSeconds) / minute.jobs,
    "false failures since the start": falseFailures(platform),
    cores: minute.cores,
    "resident, MB": minute.residentMb,
  });
  expect(minute.seen / count).toBeCloseTo(1, 1);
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
