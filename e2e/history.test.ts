import { writeFileSync } from "node:fs";
import { every } from "@picket/service/tasks";
import {
  background,
  freePort,
  runPicket,
  scrape,
  startHttpTarget,
  startPicket,
  tempDir,
  valueIn,
  writeTemp,
} from "@picket/testkit";
import { startReceiver } from "@picket/testkit/receivers";
import { expect, test } from "vitest";
import { fakeHost } from "../services/node-agent/src/resources/testing/host.ts";
import { askAsDescribed, expectDescribedApi, expectDescribedSeries, noteParameters } from "./testing/openapi.ts";
import { probeObject, staticTargets } from "./testing/probing.ts";

const INTERVAL_MS = 2000;
const yamlOf = (...objects) => objects.map((one) => `---\n${JSON.stringify(one)}\n`).join("");
const receiverOf = (name, url) => ({
  apiVersion: "picket.dev/v1alpha1",
  kind: "Receiver",
  metadata: { name },
  // The machine that runs the test may be a sick node.
  spec: { webhook: { url }, selector: { matchLabels: { alertname: "PicketIncident" } } },
});

test("an outage keeps its start through an edit and a restart, and its uptime is true", {
  timeout: 120_000,
}, async () => {
  let status = 200;
  const web = await startHttpTarget((_, response) => response.writeHead(status).end(status === 200 ? "" : "on fire"));
  const hook = await startReceiver();
  const host = fakeHost();
  host.pod("shop", "cart-0", { app: {} });
  background((signal) =>
    every(200, signal, () => host.cgroup("/", { cpuUs: Math.round(performance.now() * 100) }, host.replace)),
  );
  const receivers = [receiverOf("on-call", hook.url), receiverOf("broken", `http://127.0.0.1:${await freePort()}`)];
  const probeOf = (labels) => {
    const targets = { staticConfig: { ...staticTargets(web.url).staticConfig, labels } };
    return probeObject(
      "web",
      { interval: "2s", scrapeTimeout: "2s", targets },
      { annotations: { "picket.dev/objective": "99.9" } },
    );
  };
  const file = writeTemp("probes.yaml", yamlOf(probeOf({}), ...receivers));
  const flags = [
    "up",
    `--probes=${file}`,
    `--data-dir=${tempDir()}`,
    `--listen=127.0.0.1:${await freePort()}`,
    "--notify-after=1s",
  ];
  const parameters = noteParameters();
  const env = {
    ...parameters.env,
    PICKET_HOST_ROOT: host.root,
    PICKET_NODE_NAME: "n1",
    PICKET_INTERVAL: "1s",
  };
  let up = await startPicket(flags, env);
  const api = async (path) => (await askAsDescribed(up.url, ...path.split("?"))).body;
  const picket = (...args) => runPicket([...args, `--server=${up.url}`]);
  const uptime = async () => (await api("uptime?since=1h")).targets[0];
  await expect.poll(async () => (await uptime()).upSeconds).toBeGreaterThan(2);

  status = 500;
  const failedAtMs = Date.now();
  await expect.poll(() => hook.taken).toHaveLength(1);
  const [incident] = (await api("incidents")).incidents;
  expect(incident).toMatchObject({ end: null, cause: { kind: "unknown" }, targetCount: 1 });
  expect(hook.taken[0].alerts).toMatchObject([
    { status: "firing", startsAt: incident.start, generatorURL: `${up.url}/#/incident?id=${incident.id}` },
  ]);
  await expect
    .poll(async () => (await picket("status")).stdout)
    .toMatch(/Receiver default\/broken +cannot_deliver: cannot reach .*ECONNREFUSED/);
  expect(await picket("doctor", "faults")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Receiver default/broken"),
  });

  status = 503;
  writeFileSync(file, yamlOf(probeOf({ team: "web" }), ...receivers));
  const detail = async () => api(`target?id=${(await uptime()).historyId}`);
  const changes = expect.arrayContaining(
    [500, 503].map((code) => expect.objectContaining({ detail: expect.stringContaining(`is ${code}`) })),
  );
  await expect.poll(detail).toMatchObject({ labels: { team: "web" }, changes });
  await expect.poll(async () => (await api("node?name=n1")).trend.length).toBeGreaterThan(0);
  const stoppedAtMs = Date.now();
  await up.stop();
  const lastProbeMs = web.hits("/").at(-1);
  up = await startPicket(flags, env);
  await expect.poll(detail).toMatchObject({ result: { since: incident.start }, changes, cause: { kind: "unknown" } });
  await expect.poll(async () => Date.parse((await api("node?name=n1")).trend[0].at)).toBeLessThan(stoppedAtMs);
  await expect.poll(() => web.hits("/").filter((ms) => ms > lastProbeMs).length).toBeGreaterThan(1);

  status = 200;
  const mendedAtMs = Date.now();
  await expect.poll(async () => (await picket("incidents", incident.id)).stdout).toContain("recovering, passing for");
  await expect.poll(() => hook.taken.map((one) => one.status)).toEqual(["firing", "resolved"]);
  const { start, end, targets } = await api(`incident?id=${incident.id}`);
  expect(Math.abs(Date.parse(start) - failedAtMs)).toBeLessThan(1.5 * INTERVAL_MS);
  expect(Math.abs(Date.parse(end) - mendedAtMs)).toBeLessThan(1.5 * INTERVAL_MS);
  expect(targets.items).toMatchObject([{ excerpt: "on fire" }]);
  // A run stands for its interval. The rest of a gap that is much longer is unmeasured.
  const runs = web.hits("/").filter((ms) => ms > failedAtMs && ms < mendedAtMs);
  const longGaps = runs
    .slice(1)
    .map((ms, at) => ms - runs[at])
    .filter((ms) => ms > 1.5 * INTERVAL_MS + 500);
  const blindMs = longGaps.reduce((sum, ms) => sum + ms - INTERVAL_MS, 0);
  const { upSeconds, downSeconds, unmeasuredSeconds } = await uptime();
  expect(Math.abs(1000 * downSeconds - (mendedAtMs - failedAtMs - blindMs))).toBeLessThan(2 * INTERVAL_MS);
  expect(upSeconds + downSeconds + unmeasuredSeconds).toBeCloseTo(3600);
  expect((await api("uptime?since=1h")).causes).toEqual([{ kind: "unknown", name: "", downSeconds }]);

  const [table, story, sample, refused, silence] = await Promise.all([
    picket("uptime", "web"),
    picket("incidents", incident.id),
    picket("notify", "test", "on-call"),
    picket("notify", "test", "nobody"),
    picket("silence", web.url, "--for=1h"),
  ]);
  expect(table.stdout).toMatch(/default\/web +http\S+ +[\d.]+% .* 99% left of 99.9%, burning fast/);
  expect(story.stdout).toMatch(/the cause is unknown.*on fire.*began to fail.*every target passes again/s);
  expect([sample.code, refused.code, silence.code, hook.taken[2].commonLabels.alertname]).toEqual([
    0,
    1,
    0,
    "PicketTest",
  ]);
  await expect.poll(async () => valueIn(await scrape(`${up.url}/metrics/probes`), "picket_probe_maintenance")).toBe(1);
  expect(await (await fetch(`${up.url}/api/v1/badge.svg?name=web`)).text()).toMatch(/aria-label="uptime 30d: [\d.]+%"/);
  const statuses = ["uptime?since=soon", "uptime?step=hour", "incident?id=..", "notify-test?receiver=on-call"].map(
    async (path) =>
      (await fetch(`${up.url}/api/v1/${path}`, { method: path.startsWith("notify") ? "POST" : "GET" })).status,
  );
  expect(await Promise.all(statuses)).toEqual([400, 400, 404, 415]);

  // This Picket has something of nearly everything to show, so it is also held against the reference.
  expect((await api("pods")).total).toBe(1);
  await expectDescribedApi(up.url, {
    queries: {
      target: { id: (await uptime()).id },
      why: { name: "web" },
      incident: { id: incident.id },
      uptime: { since: "1h" },
      "badge.svg": { name: "web" },
      "notify-test": { receiver: "on-call" },
      node: { name: "n1" },
      healthcheck: { namespace: "shop", name: "gate" },
    },
    statuses: { healthcheck: 404 },
    parametersFile: parameters.file,
  });
  await expectDescribedSeries(`${up.url}/metrics`, `${up.url}/metrics/cadvisor`);
});
