import { writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { serve, startHttpTarget, writeTemp } from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";
import { beforeAll, expect, test, vi } from "vitest";
import { amend, PHONE, refuse, startBrowser } from "./testing/browser.ts";
import { probeYaml, startBus } from "./testing/platform.ts";

// The tests follow one outage from its start to the deletion of its Probe, so their order matters.

const ANSWER = "<b>the database is away</b>";

let cartStatus = 200;
let web;
let file;
let start;
let api;
let recorder;
let open;
let historyId;

const ask = async (path) => (await fetch(`${api.url}/api/v1/${path}`)).json();

function shopYaml() {
  const metadata = JSON.stringify({ name: "shop", annotations: { "picket.dev/objective": "99.9%" } });
  return probeYaml("shop", [`${web.url}/cart`, `${web.url}/search`]).replace('{"name":"shop"}', metadata);
}

/** Gives a span that has only just begun a past, with every kind of time in it. */
const withPast = amend(({ targets }) => {
  const spend = (bar, index) => {
    const seconds = bar.upSeconds + bar.downSeconds + bar.maintenanceSeconds + bar.unmeasuredSeconds;
    const downSeconds = { 10: 1, 17: seconds / 2, 60: seconds }[index] ?? 0;
    const maintenanceSeconds = index === 13 ? seconds / 2 : 0;
    const unmeasuredSeconds = index < 4 ? seconds : 0;
    const upSeconds = seconds - downSeconds - maintenanceSeconds - unmeasuredSeconds;
    return { start: bar.start, upSeconds, downSeconds, maintenanceSeconds, unmeasuredSeconds };
  };
  return { targets: targets.map((target) => ({ ...target, bars: target.bars?.map(spend) })) };
});

beforeAll(async () => {
  start = (await startBus()).start;
  web = await startHttpTarget(({ url }, response) => {
    response.writeHead(url === "/cart" ? cartStatus : 200, { "content-type": "text/plain" }).end(ANSWER);
  });
  file = writeTemp("probes.yaml", shopYaml());
  let openUrl;
  [api, recorder, openUrl] = await Promise.all([
    start("metrics-api"),
    start("recorder", "--probes", file),
    startBrowser(),
    start("prober"),
    start("operator", "--probes", file),
  ]);
  const findCart = async () => (await ask("uptime?search=/cart")).targets.find(({ upSeconds }) => upSeconds > 0);
  historyId = await vi.waitFor(async () => (await findCart()).historyId, 30_000);
  open = async (route, options) => {
    const view = await openUrl(`${api.url}/#/${route}`, options);
    return { ...view, latest: () => view.refresh().then(view.text) };
  };
});

test("an outage is an incident at the top of the overview, whose page gives the cause first", async () => {
  const { page, text, latest, faults, shoot } = await open("");
  await expect.poll(latest).toMatch(/^Nothing is failing/);
  cartStatus = 500;
  await expect.poll(latest).toMatch(/^1 target failing\s+Open incidents\s+1 incident.*\/cart/s);
  await shoot("overview-incident");

  const [{ id, cause }] = (await ask("incidents")).incidents;
  await page.getByRole("link", { name: cause.text }).click();
  await expect.poll(text).toMatch(/Affected targets.*\/cart.*the status is 500.*response.*Timeline.*started/s);
  expect(new URL(page.url()).hash).toBe(`#/incident?id=${id}`);
  expect(await page.locator("h1").innerText()).toBe(cause.text);
  expect(await page.locator("pre").innerText()).toBe(ANSWER);
  expect(await page.locator("main b").count()).toBe(0);
  await shoot("incident");

  await page.getByRole("link", { name: `${web.url}/cart` }).click();
  await expect.poll(text).toMatch(/^failing .*the database is away.*Incidents.*open/s);
  cartStatus = 503;
  await expect.poll(latest).toMatch(/Changes.*the status is 503.*the status is 500/s);
  expect(faults).toEqual([]);
});

test("a metrics-api that has only just started shows the same changes, at the same times", async () => {
  const { page, refresh } = await open(`target?id=${historyId}`);
  const card = page.locator(".card", { has: page.getByRole("heading", { name: "Changes" }) });
  const changes = () => refresh().then(() => card.innerText());
  await expect.poll(changes).toMatch(/503.*500/s);
  const before = await changes();
  const later = await start("metrics-api");
  await page.goto(`${later.url}/#/target?id=${historyId}`);
  await expect.poll(changes).toBe(before);
});

test("a target has its uptime by hour and by day, its budget and a badge", async () => {
  const { page, latest, text, faults } = await open(`target?id=${historyId}`, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await expect.poll(latest).toMatch(/24 hours: [\d.]+%.*down \d+s.*90 days: [\d.]+%.*Error budget\s+\d+% left/s);
  expect(await text()).toMatch(/99\.9% over 30 days\s+Downtime\s+\w+ of 43m 12s allowed/);
  const barCounts = await page.locator(".bars").evaluateAll((spans) => spans.map((span) => span.children.length));
  expect(barCounts).toEqual([expect.toBeOneOf([24, 25]), expect.toBeOneOf([90, 91])]);

  const badge = page.getByAltText("Uptime over 30 days");
  await expect.poll(() => badge.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await page.getByRole("button", { name: "Copy" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(`[![uptime](${api.url}/api/v1/badge.svg?id=${historyId})](${api.url}/#/target?id=${historyId})`);
  expect(faults).toEqual([]);
});

test("the kinds of time differ by pattern, a second of downtime shows, and maintenance is named", async () => {
  const target = amend(({ time }) => ({ maintenance: { window: "default/upgrade", until: time } }));
  const { page, text, shoot } = await open(`target?id=${historyId}`, { routes: { uptime: withPast, target } });
  await expect.poll(text).toMatch(/in maintenance.*MaintenanceWindow default\/upgrade covers it.*24 hours.*90 days/s);
  const days = page.locator(".bars").last();
  const patternOf = (kind) =>
    days
      .locator(`.${kind}`)
      .first()
      .evaluate((part) => getComputedStyle(part).backgroundImage.replace(/rgb\(.*?\)/g, ""));
  const patterns = await Promise.all(["up", "down", "maintenance", "unmeasured"].map(patternOf));
  expect(new Set(patterns).size).toBe(4);
  expect((await days.locator(".down").first().boundingBox()).height).toBeGreaterThan(8);
  await page.getByText("4 days with downtime or maintenance").click();
  expect(await text()).toMatch(/UTC\s+12h\s+0s\s+0s.*UTC\s+0s\s+12h\s+0s/s);
  await shoot("target-uptime");
  await page.emulateMedia({ colorScheme: "dark" });
  await shoot("target-uptime-dark");
});

test("the lists show bars, budgets and downtime by cause, and all of history fits a phone", async () => {
  const { page, text, overflow, faults, shoot } = await open("", { routes: { uptime: withPast } });
  const [{ id }] = (await ask("incidents")).incidents;
  for (const [route, shown] of [
    ["targets", /^Targets.*\/cart.*\s[\d.]+%.*\/search.*\s100%/s],
    ["budgets", /^Error budgets.*\/cart.*% left.*99\.9%.*\/search.*100% left/s],
    ["incidents", /^Incidents.*open.*\/cart.*Downtime by cause.*\ds/s],
    [`incident?id=${id}`, /Timeline/],
    [`target?id=${historyId}`, /90 days/],
  ]) {
    const name = route.split("?")[0];
    await page.setViewportSize({ width: 1200, height: 800 });
    await page.goto(`${api.url}/#/${route}`);
    await expect.poll(text).toMatch(shown);
    await shoot(`history-${name}`);
    await page.setViewportSize(PHONE.viewport);
    await expect.poll(overflow).toBe(0);
    await shoot(`phone-history-${name}`);
  }
  expect(faults).toEqual([]);
});

test("a failure of the history routes leaves the rest of a page standing", async () => {
  const failing = refuse(503, "the store is away");
  const { page, text } = await open("", { routes: { uptime: failing, incidents: failing } });
  await expect.poll(text).toMatch(/^1 target failing\s+Incidents cannot be read: the store is away.*\/cart/s);
  await page.getByRole("link", { name: "Targets", exact: true }).click();
  await expect.poll(text).toMatch(/\/cart.*Uptime cannot be read/s);
  await page.getByRole("link", { name: `${web.url}/cart` }).click();
  await expect.poll(text).toMatch(/^failing .*Uptime cannot be read.*Latency/s);
});

test("a target that passes again is shown as recently failed", async () => {
  cartStatus = 200;
  const { page, text, latest } = await open("");
  await expect.poll(latest).toMatch(/^Nothing is failing now, but 1 target failed recently.*last 15 minutes.*\/cart/s);
  await page.getByRole("link", { name: "1 target", exact: true }).click();
  await expect.poll(text).toMatch(/^Targets.*passing\s*failed recently\s+\S+\/cart/s);
  expect(await page.locator("tbody tr").count()).toBe(1);
});

test("a link to a target outlives its Probe", async () => {
  const { latest } = await open(`target?id=${historyId}`);
  writeFileSync(file, probeYaml("other", [web.url]));
  await expect.poll(latest).toMatch(/^no longer probed \S+\/cart\s+Probe default\/shop.*90 days: [\d.]+%/s);
});

test("an untrusted certificate has its subject, issuer and names", async () => {
  const { cert, key } = await makeCertificate({ subject: "CN=self.test", names: ["self.test"] });
  const untrusted = `https://127.0.0.1:${await serve(createServer({ cert, key }))}/`;
  writeFileSync(file, probeYaml("untrusted", [untrusted]));
  const { page, latest } = await open("targets");
  await page.getByRole("link", { name: untrusted }).click();
  await expect.poll(latest).toMatch(/Subject\s+CN=self.test\s+Issuer\s+CN=self.test\s+Names\s+self.test/);
});

test("the page says when nothing is recorded, and when the store is full", async () => {
  await recorder.stop();
  const incidents = amend(({ recording }) => ({ recording: { ...recording, active: false, full: true } }));
  const { text } = await open("incidents", { routes: { incidents } });
  await expect.poll(text).toMatch(/History is not being recorded\. The recorder last wrote at .*store is full/s);
});
