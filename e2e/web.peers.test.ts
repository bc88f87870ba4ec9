import { writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { serve, startHttpTarget, startPicket, writeTemp } from "@picket/testkit";
import { beforeAll, describe, expect, test } from "vitest";
import { amend, PHONE, startBrowser } from "./testing/browser.ts";
import { spreadProbeYaml, startHub } from "./testing/federation.ts";
import { probeYaml, startBus } from "./testing/platform.ts";
import { startScene } from "./testing/scene.ts";

let open;

beforeAll(async () => {
  open = await startBrowser();
});

describe("on a bad night", () => {
  let scene;

  beforeAll(async () => {
    scene = await startScene();
  });

  test("the overview names all that is wrong, and one click gives the cause", async () => {
    const { page, text, faults, shoot } = await open(scene.api.url);
    await expect.poll(text).toContain("2 targets failing, 1 node problem");
    await expect.poll(text).toMatch(/pay\s+default\/payments\s+CN=pay.shop.test\s+expires in 5d/);
    expect(await text()).toMatch(/failing refused\s+1 target.*connection refused/s);
    expect(await text()).toMatch(/worker-3\s+KernelDeadlock.*task dockerd:77 blocked/s);
    expect(await text()).toMatch(/Bus\s+connected\s+Node agents\s+1 of 1/);
    await shoot("overview");

    await page.getByRole("link", { name: `${scene.web}/cart` }).click();
    await expect.poll(text).toMatch(/status .*503.*Latency\s+(\d+) of the last \1 runs failed/s);
    expect(await text()).toMatch(/resolve\s+[\d.]+ ms\s+connect.*processing.*transfer/s);
    scene.statuses.set("/cart", 200);
    await expect.poll(text).toMatch(/^passing .*Changes.*passing.*failing\s+the status/s);
    const colours = await page.locator("canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return [...new Set(new Uint32Array(data.buffer))].map((pixel) => pixel.toString(16));
    });
    expect(colours).toEqual(expect.arrayContaining(["ff1c23b8", "ffb8631d"]));
    await shoot("target");
    scene.statuses.set("/cart", 503);
    expect(faults).toEqual([]);
  });

  test("the keyboard alone finds a target, and its link opens the same view in the dark", async () => {
    const { page, text, focused } = await open(`${scene.api.url}/#/targets`);
    await expect.poll(text).toContain("5 in all");
    await page.keyboard.press("/");
    await page.keyboard.type("PAYMENTS");
    await expect.poll(text).toContain("1 in all");
    for (let presses = 0; presses < 20 && (await focused()) !== scene.secure; presses++)
      await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect
      .poll(text)
      .toMatch(/Certificate\s+expires in 5d\s+Subject\s+CN=pay.shop.test\s+Issuer\s+CN=Example CA/);

    const shared = await open(page.url(), { colorScheme: "dark" });
    await expect.poll(shared.text).toContain("CN=Example CA");
    const background = ({ page }) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect([await background({ page }), await background(shared)]).toEqual(["rgb(244, 245, 247)", "rgb(17, 20, 24)"]);
    await shared.shoot("target-dark");
    await page.goBack();
    await expect.poll(() => page.getByLabel("Search targets").inputValue()).toBe("PAYMENTS");
  });

  test("a node has plots of half an hour or a day, its heaviest pods, its conditions and a timeline", async () => {
    const { page, text, faults, shoot } = await open(`${scene.api.url}/#/nodes`);
    await page.getByRole("link", { name: "worker-3" }).last().click();
    await expect.poll(() => page.locator("canvas").count()).toBe(3);
    expect(await text()).toMatch(/KernelDeadlock.*\d+ conditions checked and absent\s+Usage/s);
    await page.getByText("checked and absent").click();
    expect(await text()).toContain("MemoryProblem");
    expect(await text()).toMatch(/shop\/cart-0\s+\d+m\s+198Mi.*\s50%.*Timeline.*OOMKilling/s);
    await shoot("node");

    const asking = page.waitForResponse(/api\/v1\/node\?.*since=24h/);
    await page.getByLabel("Time").selectOption("Last day");
    expect((await asking).status()).toBe(200);
    await expect.poll(() => page.locator("[aria-busy=false] canvas").count()).toBe(3);
    expect(faults).toEqual([]);
  });

  test("memory has a unit that fits, and a pod that is not running is listed for its OOM kills", async () => {
    const stopped = { namespace: "shop", name: "cart-1", waiting: "CrashLoopBackOff", oomKills: 7 };
    const node = amend(({ usage, pods }) => ({
      usage: usage && { ...usage, allocatable: { memoryBytes: 2 ** 41 } },
      pods: { total: 2, items: [stopped, ...pods.items.map((pod) => ({ ...pod, workingSetBytes: 420 * 1024 }))] },
    }));
    const { text, faults } = await open(`${scene.api.url}/#/node?name=worker-3&sortBy=oom`, { routes: { node } });
    await expect
      .poll(text)
      .toMatch(/Memory\s+1\.\dGi of 2Ti.*cart-1 CrashLoopBackOff\s+-\s+-\s+-\s+7.*cart-0\s+\d+m\s+420Ki/s);
    expect(faults).toEqual([]);
  });

  test("a filesystem that recovers says from what", async () => {
    const { text, refresh } = await open(`${scene.api.url}/#/node?name=worker-3`);
    scene.node.log("EXT4-fs (sdb1): Remounting filesystem read-only");
    scene.node.log("EXT4-fs (sdb1): mounted filesystem with ordered data mode. Quota mode: none.");
    await expect
      .poll(() => refresh().then(text))
      .toMatch(/ReadonlyFilesystem recovered from FilesystemIsReadOnly: EXT4-fs \(sdb1\)/);
    expect(await text()).toContain("ReadonlyFilesystem became True");
  });

  test("a target's tab and heading name its Probe, and its wording is plain", async () => {
    const target = amend(({ time, certificate }) => ({
      reason: "timeout_tls",
      detail: "timed out after 4s500ms",
      certificate: { ...certificate, expiresAt: time, names: [], subject: "CN=pay,O=Kiwi\\, Ltd" },
      changes: Array.from({ length: 100 }, (_, index) => {
        return {
          at: new Date(index * 1000).toISOString(),
          state: "failing",
          reason: "status",
          detail: "the status is 500",
        };
      }),
      totalChanges: 340,
    }));
    const { page, text } = await open(`${scene.api.url}/#/targets`, { routes: { target } });
    await page.getByRole("link", { name: scene.secure }).click();
    await expect.poll(() => page.title()).toBe(`${scene.secure} · default/payments · Picket`);
    expect(await page.locator("h1").innerText()).toContain("Probe default/payments");
    expect(await text()).toMatch(
      /after 4\.5s.*CN=pay, O="Kiwi, Ltd".*the last 10 of 340.*failing\s+the status is 500/s,
    );
    await page.getByRole("button", { name: "Show the last 100" }).click();
    await expect.poll(text).toContain("the last 100 of 340");
  });

  test("times have 24 hours and a zone, and the shortest plot on a phone has two of them", async () => {
    const target = amend(({ runs }) => ({ runs: runs.slice(-1) }));
    const options = { ...PHONE, locale: "en-US", timezoneId: "Asia/Kolkata", routes: { target } };
    const { page, text } = await open(`${scene.api.url}/#/targets`, options);
    await page.evaluate(() => {
      window.drawn = [];
      CanvasRenderingContext2D.prototype.fillText = (label) => drawn.push(label);
    });
    await page.getByRole("link", { name: scene.closed }).click();
    await expect.poll(text).toMatch(/Changes\s+\d\d:\d\d:\d\d GMT\+5:30/);
    await page.waitForFunction(() => drawn.length > 0);
    const times = await page.evaluate(() => drawn.slice(0, 2));
    expect(times.join(" ")).toMatch(/^(\d\d:\d\d:\d\d) (?!\1)\d\d:\d\d:\d\d$/);
  });

  test("a link beyond the end of a list leads to its last page", async () => {
    const { page, text } = await open(`${scene.api.url}/#/targets?state=failing&offset=50`);
    await expect.poll(text).toContain("connection refused");
    expect(new URL(page.url()).hash).toBe("#/targets?state=failing");
  });

  test("each view fits a phone", async () => {
    const { page, text, overflow, shoot } = await open(scene.api.url, PHONE);
    for (const [route, shown] of [
      ["", /Sick and tainted nodes.*Picket itself/s],
      ["targets", /^Targets.*refused/s],
      ["nodes", /^Nodes.*KernelDeadlock/s],
      ["node?name=worker-3", /^worker-3.*KernelDeadlock/s],
    ]) {
      await page.goto(`${scene.api.url}/#/${route}`);
      await expect.poll(text).toMatch(shown);
      expect(await overflow(), route).toBe(0);
      await shoot(`phone-${route.split("?")[0] || "overview"}`);
    }
  });

  test("it works under a path prefix, and says so when a link leads nowhere", async () => {
    const proxy = createServer(({ url }, response) => {
      if (!url.startsWith("/proxy/")) return response.writeHead(404).end();
      request(scene.api.url + url.slice("/proxy".length), (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ).end();
    });
    const { text } = await open(`http://127.0.0.1:${await serve(proxy)}/proxy/#/target?id=gone`);
    await expect.poll(text).toContain("there is no such target");
  });
});

test("an invalid Probe and a bad modules file keep the overview from being green", async () => {
  const { start } = await startBus();
  const { url } = await startHttpTarget();
  const modules = writeTemp("blackbox.yml", "modules: {http_2xx: {prober: http}}");
  const probes = writeTemp("probes.yaml", probeYaml("web", [url]));
  const [api] = await Promise.all([
    start("metrics-api"),
    start("prober", "--modules", modules),
    start("operator", "--probes", probes),
  ]);
  const { page, text, faults, shoot } = await open(api.url);
  await expect.poll(text).toMatch(/^Nothing is failing/);

  writeFileSync(modules, "modules: [http_2xx: {prober: http}}");
  await expect.poll(text).toMatch(/^1 fault of Picket's own.*What Picket is not doing.*ModulesFile.*blackbox\.yml:1/s);
  writeFileSync(probes, probeYaml("web", [url], { interval: "<b>5 seconds</b>" }));
  await expect.poll(text).toMatch(/^1 error, 1 fault.*error invalid_probe\s+1 Probe.*<b>5 seconds<\/b>/s);
  await shoot("errors");
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await shoot("phone-errors");
  await page.setViewportSize({ width: 1200, height: 800 });

  await page.getByRole("link", { name: "Probe default/web" }).click();
  await expect.poll(text).toMatch(/^error Probe default\/web\s+invalid_probe .*last good version keeps running/s);
  await page.getByRole("link", { name: "Targets" }).click();
  await page.getByRole("link", { name: url }).click();
  await expect.poll(text).toMatch(/^passing .*Notes on its Probe\s+invalid_probe /s);
  await shoot("target-of-invalid-probe");
  expect(faults).toEqual([]);
});

test("it asks for the token, and never passes an old answer off as current", async () => {
  const { nats } = await startBus();
  const flags = ["metrics-api", `--nats=${nats.url}`, `--listen-token-file=${writeTemp("token", "right")}`];
  const api = await startPicket(flags);
  const { page, text, shoot } = await open(api.url);
  for (const [token, outcome] of [
    ["wrong", /That token was refused/],
    ["right", /Nothing is measured yet.*There are no targets.*No prober is reporting, so nothing is probed/s],
  ]) {
    await page.locator("#token").fill(token);
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
    await expect.poll(text).toMatch(outcome);
  }
  expect(page.url()).not.toContain("right");

  await api.stop();
  await expect.poll(text).toMatch(/^Disconnected: metrics-api does not answer.*What is shown is from/);
  await shoot("disconnected");
  await startPicket([...flags, `--listen=${new URL(api.url).host}`]);
  await expect.poll(text).toMatch(/^Nothing is measured yet/);
  await nats.stop();
  await expect.poll(text).toMatch(/^Picket is cut off from NATS/);
});

test("a hub shows each location's verdict, and an edge that is cut off", async () => {
  const target = await startHttpTarget();
  const hub = await startHub(spreadProbeYaml("shop", [target.url], "hub, eu"));
  const eu = await hub.addEdge("eu", { args: ["--accept-hub-checks"] });
  const { page, text } = await open(`${hub.url}/#/node?name=n1&cluster=eu`);
  await expect.poll(text).toMatch(/^n1 in eu/);
  await page.getByRole("link", { name: "Targets" }).click();
  await page.getByRole("link", { name: target.url }).first().click();
  await expect.poll(text).toMatch(/Locations\s+up \(0\/2 fail\).*passing\s+hub\s+passing\s+eu/s);
  eu.wire.cut("reset");
  await expect.poll(text).toMatch(/stale\s+eu\s+disconnected/);
  await page.getByRole("link", { name: "Overview" }).click();
  await expect.poll(text).toMatch(/1 target not measured, 1 cluster disconnected.*eu disconnected/s);
});
