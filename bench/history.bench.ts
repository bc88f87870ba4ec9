// What 90 days of history for 10,000 targets cost, while they are being probed and 1% of them flap.
import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { setTimeout as elapse } from "node:timers/promises";
import { serve, startNats, tempDir, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { startAsInImage } from "./harness/as-in-image.ts";
import { report } from "./harness/figures.ts";
import { storeHistory } from "./harness/history.ts";
import { cpuMs, quantile, residentMb, timeOf } from "./harness/usage.ts";

const TARGETS = 10_000;
const FLAPPING = 100;
const RUN_MS = 240_000;
const PATIENT = { timeout: 120_000, interval: 1000 };

test("90 days of 10,000 targets", async () => {
  const runs = new Map();
  const server = createServer(({ url }, response) => {
    runs.set(url, (runs.get(url) ?? 0) + 1);
    response.writeHead(Number(url.slice(1)) < FLAPPING && runs.get(url) % 2 ? 500 : 200).end();
  });
  const port = await serve(server);
  const targets = Array.from({ length: TARGETS }, (_, index) => `http://127.0.0.1:${port}/${index}`);
  const storeDir = tempDir();
  const nats = await startNats({ storeDir });
  const incidents = await storeHistory(nats, targets, FLAPPING);
  const spec = { interval: "30s", prober: { url: "picket" }, targets: { staticConfig: { static: targets } } };
  const metadata = { name: "web", annotations: { "picket.dev/objective": "99.9" } };
  const file = writeTemp(
    "probes.json",
    JSON.stringify({ apiVersion: "monitoring.coreos.com/v1", kind: "Probe", metadata, spec }),
  );
  const start = (...args) => startAsInImage([...args, `--nats=${nats.url}`]);
  const [api, first] = await Promise.all([
    start("metrics-api"),
    start("recorder"),
    start("prober"),
    start("operator", `--probes=${file}`),
  ]);
  const json = async (path) => (await fetch(`${api.url}/api/v1/${path}`)).json();
  await expect.poll(async () => (await json("overview")).counts.pending, PATIENT).toBe(0);
  await expect.poll(() => runs.size, PATIENT).toBe(TARGETS);
  const cpuBeforeMs = cpuMs(first.pid);
  await elapse(RUN_MS);
  const steady = {
    millicores: (1000 * (cpuMs(first.pid) - cpuBeforeMs)) / RUN_MS,
    peakMb: residentMb(first.pid, "VmHWM"),
  };

  await first.stop();
  let second;
  const readyMs = await timeOf(async () => {
    second = await start("recorder");
    await second.ready();
  });
  const all = await json("uptime?since=90d");
  expect(all.total).toBe(TARGETS);
  const oneMs = [];
  for (const { id } of [...all.targets.slice(0, 25), ...all.targets.slice(-25)]) {
    oneMs.push(
      await timeOf(async () =>
        expect((await json(`uptime?since=90d&step=day&id=${id}`)).targets[0].bars).toHaveLength(91),
      ),
    );
  }
  expect(all.targets[0]).toMatchObject({
    uptime: expect.closeTo(0.5, 2),
    unmeasuredSeconds: expect.toSatisfy((seconds) => seconds < 3600),
  });
  const allMs = await timeOf(() => json("uptime?since=90d&limit=50"));
  const incidentsMs = await timeOf(() => json("incidents?limit=50"));
  const mibOf = (pattern) => {
    const sizes = execFileSync("sh", ["-c", `du -sck ${pattern} | tail -1`], { cwd: storeDir, encoding: "utf8" });
    return Number.parseInt(sizes, 10) / 1024;
  };
  report(`${TARGETS} targets, ${FLAPPING} flapping, and ${incidents} incidents`, {
    "disk for history and incidents, MiB": mibOf(
      "jetstream/*/streams/KV_picket-history-* jetstream/*/streams/KV_picket-incidents-*",
    ),
    "disk for the whole bus, MiB": mibOf("."),
    "recorder, millicores": steady.millicores,
    "recorder at its highest, MB": steady.peakMb,
    "recorder at its highest after a restart, MB": residentMb(second.pid, "VmHWM"),
    "recorder ready after a restart, ms": readyMs,
    "metrics-api, MB": residentMb(api.pid),
    "one target's 90 days, median ms": quantile(oneMs, 0.5),
    "one target's 90 days, longest ms": quantile(oneMs, 1),
    "all targets' 90 days, ms": allMs,
    "a page of incidents, ms": incidentsMs,
  });
});
