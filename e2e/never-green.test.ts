import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openBus, runPicket, select, startHttpTarget, tempDir, valueIn, writeTemp } from "@picket/testkit";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { startHub } from "./testing/federation.ts";
import { probeYaml, startBus } from "./testing/platform.ts";

const TOKEN = { bearerTokenSecret: { name: "api", key: "token" } };

describe("Probes that do not run as they are written", () => {
  const statuses = new Map([
    ["/private", 401],
    ["/broken", 503],
  ]);
  let api;
  let bus;
  let folder;
  let web;
  const picket = (...args) => runPicket([...args, `--server=${api.url}`]);
  const ask = async (path) => (await fetch(`${api.url}/api/v1/${path}`)).json();
  const statesOf = async (search) =>
    (await ask(`targets?search=${search}`)).targets.map(({ state, reason }) => `${state} ${reason}`.trim());
  const write = (name, text) => writeFileSync(join(folder, name), text);

  beforeAll(async () => {
    web = (await startHttpTarget(({ url }, response) => response.writeHead(statuses.get(url) ?? 200).end())).url;
    folder = tempDir({
      "typo.yaml": probeYaml("typo", [web], { interval: "5 seconds" }),
      "edited.yaml": probeYaml("edited", [`${web}/edited`]),
      "tokens.yaml": ["private", "broken", "public"].map((name) => probeYaml(name, [`${web}/${name}`], TOKEN)).join(""),
    });
    bus = await startBus();
    [api] = await Promise.all([
      bus.start("metrics-api"),
      bus.start("prober"),
      bus.start("operator", "--probes", folder),
    ]);
    const counts = { failing: 1, error: 2, stale: 0, pending: 0, passing: 2 };
    await vi.waitFor(async () => expect((await ask("targets")).counts).toEqual(counts), 30_000);
  });

  test("an invalid Probe is an error in status, why, the list of faults and the metrics", async () => {
    expect((await picket("status")).stdout).toMatch(/\nerror +default\/typo +- .*invalid_probe: .*spec\.interval: /);
    const { targets } = JSON.parse((await picket("status", "typo", "-l", "team=web", "-o", "json")).stdout);
    const detail = expect.stringMatching(/typo\.yaml:\d+: spec\.interval: .*5 seconds/);
    expect(targets).toMatchObject([{ kind: "Probe", namespace: "default", probe: "typo", state: "error", detail }]);
    expect(await picket("why", "typo")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^error {2}Probe default\/typo\ninvalid_probe: .*spec\.interval: [^\n]*\n$/),
    });

    const fault = { kind: "Probe", namespace: "default", name: "typo", reason: "invalid_probe", detail };
    expect((await ask("faults")).faults).toContainEqual(fault);
    expect((await ask("faults?namespace=other")).faults).toEqual([]);
    const samples = await api.scrape("/metrics/self");
    expect(select(samples, "picket_fault", { name: "typo" })).toMatchObject([{ labels: fault, value: 1 }]);
    expect(valueIn(samples, "picket_targets", { state: "error" })).toBe(2);
  });

  test("an ignored field makes an error of the failure that it explains, and of no other", async () => {
    expect((await picket("why", "private")).stdout).toMatch(
      /^error .*\nignored_field: the status is 401.*; spec\.bearerTokenSecret: ignored/,
    );
    expect((await picket("why", "broken")).stdout).toMatch(
      /^failing .*\nthe status is 503.*Notes on its Probe:\n.*bearerTokenSecret/s,
    );
    const samples = await api.scrape("/metrics/probes");
    expect(valueIn(samples, "probe_success", { instance: `${web}/private` })).toBe(0);
    const marked = select(samples, "picket_probe_misconfigured").map(({ labels }) => labels.instance);
    expect(marked).toEqual([`${web}/private`]);

    // It passed with no token, so the token is not what it lacks.
    statuses.set("/public", 401);
    await expect.poll(() => statesOf("public")).toEqual(["failing status"]);
  });

  test("a refused edit is an error beside the version that keeps running, until it is mended", async () => {
    write("edited.yaml", probeYaml("edited", [`${web}/edited`], { interval: "soon" }));
    await expect.poll(() => statesOf("edited")).toEqual(["error invalid_probe", "passing"]);
    expect((await picket("why", `${web}/edited`)).stdout).toMatch(/^passing .*spec\.interval: .*last good version/s);
    write("edited.yaml", probeYaml("edited", [`${web}/edited`]));
    await expect.poll(() => statesOf("edited")).toEqual(["passing"]);
  });

  test("a file that does not parse is an error in every namespace, and why offers it for a Probe in it", async () => {
    write("torn.yaml", "kind: Probe\nmetadata: {name: hidden, namespace: shop\n");
    await expect.poll(() => statesOf("torn")).toEqual(["error invalid_file"]);
    expect((await picket("status", "-n", "shop")).stdout).toMatch(/\nerror +- +File \S+torn\.yaml .*torn\.yaml:\d/);
    expect((await picket("why", "hidden")).stdout).toMatch(/^error {2}File \S+torn\.yaml\ninvalid_file: /);
    write("torn.yaml", "# Nothing yet.\n");
    await expect.poll(() => statesOf("torn")).toEqual([]);
  });

  test("a new metrics-api on a wiped store has the errors too", async () => {
    await Promise.all([api.stop(), bus.nats.stop()]);
    await bus.nats.start({ wipe: true });
    api = await bus.start("metrics-api");
    await expect.poll(() => statesOf("typo")).toEqual(["error invalid_probe"]);
  });
});

test("when a stream refuses the results, status blames the bus and not the probers", async () => {
  const { nats, start } = await startBus();
  const { url } = await startHttpTarget();
  const [api] = await Promise.all([
    start("metrics-api"),
    start("prober"),
    start("operator", "--probes", tempDir({ "web.yaml": probeYaml("web", [url]) })),
  ]);
  const status = async () => (await runPicket(["status", `--server=${api.url}`])).stdout;
  await expect.poll(status).toContain("1 passing");

  const { bus } = openBus(nats);
  await expect.poll(() => bus.connected).toBe(true);
  await bus.link.jsm.streams.update(bus.stores.results.stream, { max_msg_size: 1 });
  await expect
    .poll(status)
    .toMatch(/\nstale .* the bus is at fault: publishing results.*\nerror +Bus prober +refused: /s);
  expect(await status()).not.toContain("no prober");
  expect(valueIn(await api.scrape(), "picket_fault", { kind: "Bus", reason: "refused" })).toBe(1);
});

test("a bad modules file shows in status and doctor until it is mended", async () => {
  const { start } = await startBus();
  const good = "modules: {http_2xx: {prober: http}}";
  const modules = writeTemp("blackbox.yml", good);
  const [api] = await Promise.all([start("metrics-api"), start("prober", "--modules", modules)]);
  const picket = (...args) => runPicket([...args, `--server=${api.url}`]);
  writeFileSync(modules, good.replace("{", "["));
  await expect
    .poll(async () => (await picket("status")).stdout)
    .toMatch(/What Picket is not doing:\nerror +ModulesFile +invalid_modules: \S+blackbox\.yml:1/);
  expect(await picket("doctor", "faults")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^FAILED +faults +ModulesFile: .*blackbox\.yml:1/),
  });
  writeFileSync(modules, good);
  await expect.poll(async () => (await picket("doctor", "faults")).code).toBe(0);
});

test("a hub shows an edge's invalid Probe under the edge's name", async () => {
  const hub = await startHub("");
  await hub.addEdge("eu", { probes: probeYaml("typo", ["127.0.0.1:1"], { interval: "5 seconds" }) });
  const fault = { cluster: "eu", kind: "Probe", name: "typo", reason: "invalid_probe" };
  await expect.poll(async () => (await hub.json("faults?cluster=eu")).faults).toMatchObject([fault]);
  expect((await hub.json("targets")).targets).toMatchObject([{ cluster: "eu", probe: "typo", state: "error" }]);
  expect(valueIn(await hub.scrape(), "picket_fault", fault)).toBe(1);
});
