// What targets that hang, drip, flood or explode do to the healthy ones beside them, and to the prober's memory.
import { setTimeout as elapse } from "node:timers/promises";
import { expect, test } from "vitest";
import { grpc, http, modulesFile, tcp } from "../services/prober/src/testing/prober.ts";
import { startUnkindServer, throttle } from "../services/prober/src/testing/unkind-targets.ts";
import { report } from "./harness/figures.ts";
import { proberCounts, startPlatform, times } from "./harness/probing.ts";
import { cpuMs, quantile, residentMb } from "./harness/usage.ts";

const MIB = 2 ** 20;
const WATCHED_SECONDS = 15;
const pattern = { fail_if_body_not_matches_regexp: ["health[y]"] };
const MODULES = {
  plain: http({ tls_config: { insecure_skip_verify: true } }),
  pattern: http(pattern),
  cel: http({ fail_if_body_json_not_matches_cel: 'body.state == "healthy"' }),
  slowCel: http({ fail_if_body_json_not_matches_cel: "body.list.all(a, body.list.all(b, a == b))" }),
  br: http({ compression: "br" }),
  brPattern: http({ compression: "br", ...pattern }),
  gzip: http({ compression: "gzip" }),
  gzipPattern: http({ compression: "gzip", ...pattern }),
  deflate: http({ compression: "deflate" }),
  dialogue: tcp({ query_response: [{ expect: "^never" }] }),
  grpc: grpc(),
};

// Targets are written as [count, module, address], where a word in braces is one of the server's listeners.
const small = (count) => [count, "plain", "{http}/page"];
const pages = (module, more = "") => [50, module, `{http}/page?size=312000${more}`];
const bomb = (encoding, path = "page") => `{http}/${path}?size=${64 * MIB}&encoding=${encoding}`;
const DRILLS = {
  "no bad target": [[small(1000)], []],
  "60 Brotli bombs": [[pages("br", "&encoding=br")], [[60, "br", bomb("br")]]],
  "666 Brotli bombs": [[pages("br", "&encoding=br")], [[666, "br", bomb("br")]]],
  "666 Brotli bombs to match": [[pages("brPattern", "&encoding=br")], [[666, "brPattern", bomb("br")]]],
  "666 unfinished Brotli bombs": [[pages("br", "&encoding=br")], [[666, "br", bomb("br", "unfinished")]]],
  "666 gzip and deflate bombs": [
    [pages("gzipPattern", "&encoding=gzip")],
    [
      [222, "gzip", bomb("gzip")],
      [222, "gzipPattern", bomb("gzip")],
      [222, "deflate", bomb("deflate")],
    ],
  ],
  "a third of 2,000 are bad": [
    [small(1334)],
    ["hang", "drip", "endless", "huge", "chunks", "headers"].map((path) => [111, "plain", `{http}/${path}`]),
  ],
  "30 endless bodies": [[small(1000)], [[30, "plain", "{http}/endless"]]],
  "30 endless bodies and a download": [
    [[1, "plain", `{http}/unsized?size=${100 * MIB}`]],
    [[30, "plain", "{http}/endless"]],
  ],
  "30 floods of tiny chunks": [[small(1000)], [[30, "plain", "{http}/chunks"]]],
  "30 floods of chunk extensions": [[small(1000)], [[30, "plain", "{http}/padded"]]],
  "30 floods of empty gzip members": [[small(1000)], [[30, "gzip", "{http}/members?encoding=gzip"]]],
  "30 floods of lines": [[small(1000)], [[30, "dialogue", "{lines}"]]],
  "30 endless HTTP/2 bodies": [[small(1000)], [[30, "plain", "https://{http2Endless}/"]]],
  "666 endless HTTP/2 bodies": [[small(1000)], [[666, "plain", "https://{http2Endless}/"]]],
  "30 floods of tiny HTTP/2 frames": [[small(1000)], [[30, "plain", "https://{http2Bytes}/"]]],
  "30 floods of empty HTTP/2 frames": [[small(1000)], [[30, "plain", "https://{http2Frames}/"]]],
  "30 floods of empty gRPC frames": [[small(1000)], [[30, "grpc", "{grpcFrames}"]]],
  "8 drips to match": [[pages("pattern")], [[8, "pattern", "{http}/drip?size=300000"]]],
  "8 drips for CEL": [[pages("cel")], [[8, "cel", "{http}/drip?size=300000"]]],
  "666 large drips to match": [[pages("pattern")], [[666, "pattern", `{http}/drip?size=${2 * MIB}`]]],
  "666 endless bodies to match": [[pages("pattern")], [[666, "pattern", "{http}/endless"]]],
  "8 bodies that keep CEL busy": [[pages("cel")], [[8, "slowCel", "{http}/page?size=100000&fill=0,"]]],
  "8 bodies that fill CEL's heap": [[pages("cel")], [[8, "cel", `{http}/page?size=${2 * MIB}&fill={},`]]],
};

/** Healthy and bad targets get a server each. */
async function jobsOf(name, groups) {
  const listeners = await startUnkindServer();
  const jobs = [];
  for (const [index, [count, module, address]] of groups.entries()) {
    const target = address.replace(/\{(\w+)\}/, (_, listener) => listeners[listener]);
    // Targets without a path are told apart by their job.
    if (address.includes("/")) {
      const targets = times(count, (each) => `${target}${target.includes("?") ? "&" : "?"}n=${each}`);
      jobs.push({ name: `${name}${index}`, module, interval: "5s", targets });
    } else
      jobs.push(
        ...times(count, (each) => ({ name: `${name}${index}-${each}`, module, interval: "5s", targets: [target] })),
      );
  }
  return jobs;
}

/** The targets as the API shows them, once in each interval. The first look is after a whole one. */
async function watch(platform) {
  const looks = [];
  for (let second = 0; second < WATCHED_SECONDS; second += 5) {
    await elapse(5000);
    looks.push((await (await fetch(`${platform.url}/api/v1/targets?limit=5000`)).json()).targets);
  }
  return looks;
}

function tally(targets) {
  const counts = new Map();
  for (const { state, reason } of targets) {
    const name = reason ? `${state} (${reason})` : state;
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) => `${count} ${name}`).join(", ") || "none";
}

function timesOf(targets, field) {
  const values = targets.flatMap(({ state, result }) => (state === "passing" ? result[field] * 1000 : []));
  return values.length > 0 ? [0.5, 0.99].map((share) => quantile(values, share).toFixed(0)).join(", ") : "none";
}

async function drill(title, jobs, disturb = () => {}) {
  const platform = await startPlatform(jobs, ["--modules", modulesFile(MODULES)]);
  await expect.poll(async () => (await proberCounts(platform)).jobs, { timeout: 120_000 }).toBeGreaterThan(0);
  const { prober } = platform.processes();
  disturb(prober);
  // The first runs all come at once, and the prober knows no target yet.
  await elapse(10_000);
  const before = { cpuMs: cpuMs(prober), counts: await proberCounts(platform) };
  const looks = await watch(platform);
  const isHealthy = ({ labels }) => labels.job.startsWith("healthy");
  const healthy = looks.flat().filter(isHealthy);
  const { jobs: taken, notMeasured } = await proberCounts(platform, before.counts);
  const peakMib = (residentMb(prober, "VmHWM") * 1e6) / MIB;
  report(title, {
    "healthy, over all looks": tally(healthy),
    "their lateness: median, p99, ms": timesOf(healthy, "lateSeconds"),
    "their duration: median, p99, ms": timesOf(healthy, "durationSeconds"),
    "bad, at the last look": tally(looks.at(-1).filter((target) => !isHealthy(target))),
    "not measured": `${notMeasured} of ${taken}`,
    "prober's cores": (cpuMs(prober) - before.cpuMs) / 1000 / WATCHED_SECONDS,
    "prober's peak, MiB": peakMib,
  });
  expect(peakMib).toBeLessThan(512);
  expect(tally(healthy.filter(({ state }) => state === "failing"))).toBe("none");
  return healthy;
}

test.for(Object.keys(DRILLS))("%s", async (title) => {
  const [good, bad] = DRILLS[title];
  const healthy = await drill(title, [...(await jobsOf("healthy", good)), ...(await jobsOf("bad", bad))]);
  expect(tally(healthy.filter(({ state }) => state === "stale"))).toBe("none");
});

test.for([
  [10, 100, 10],
  [10, 100, 2000],
  [50, 100, 10],
  [415, 500, 10],
  [415, 500, 600],
])("running for %i ms in each %i, with targets that take %i ms", async ([runMs, periodMs, delayMs]) => {
  const jobs = await jobsOf("healthy", [[100, "plain", `{http}/page?delay=${delayMs}`]]);
  await drill(`Running for ${runMs} ms in each ${periodMs}, with targets that take ${delayMs} ms`, jobs, (pid) =>
    throttle(pid, runMs, periodMs),
  );
});
