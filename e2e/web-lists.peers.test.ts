import { writeDecisions } from "@picket/bus/decisions";
import { Wakeup } from "@picket/service/tasks";
import { background, openBus, runPicket, writeTemp } from "@picket/testkit";
import { startFakeApiServer } from "@picket/testkit/api-server";
import { beforeAll, describe, expect, test } from "vitest";
import { amend, PHONE, refuse, startBrowser } from "./testing/browser.ts";
import { deploymentPod } from "./testing/many-pods.ts";
import { probeYaml, startBus } from "./testing/platform.ts";
import { reportAs } from "./testing/reports.ts";

const MARKUP = '<img src=x onerror="document.title=1">';
const LONG_NAME = "a-health-check-whose-name-is-as-long-as-the-api-server-allows-it".replaceAll("-", "");

let api;
let open;

function failingHealthCheck(name) {
  const lastFailure = { pod: "catalog", probe: "readiness", reason: "status", message: "the status is 404" };
  return {
    metadata: { namespace: "shop", name },
    spec: { selector: {}, readinessProbe: { httpGet: { path: "/ready", port: 8080 } } },
    status: {
      matched: 1,
      conditions: [{ type: "Ready", status: "False", message: "not ready: catalog" }],
      lastFailure: { ...lastFailure, time: new Date().toISOString() },
    },
  };
}

/** Its status is all that tells of its OOM kill. */
function crashLoopingPod() {
  const { metadata, spec, status } = deploymentPod("blog", 2, { nodeName: "node-3" });
  const terminated = { reason: "OOMKilled", exitCode: 137, finishedAt: new Date().toISOString() };
  const main = { name: "main", state: { waiting: { reason: "CrashLoopBackOff" } }, lastState: { terminated } };
  return { metadata: { ...metadata, name: "cart" }, spec, status: { ...status, containerStatuses: [main] } };
}

beforeAll(async () => {
  const { nats, start } = await startBus();
  const { bus } = openBus(nats);
  const cluster = await startFakeApiServer();
  for (const [name, pool] of Object.entries({ "node-10": "web", "node-2": "web", "node-3": "db" })) {
    cluster.put("nodes", { metadata: { name, uid: name, labels: { pool } } });
    reportAs(bus, name, { DiskProblem: "True" });
  }
  const pod = deploymentPod("shop", 1, { nodeName: "node-2" });
  const status = { ...pod.status, conditions: [{ type: "Ready", status: "True" }] };
  cluster.put("pods", { ...pod, metadata: { ...pod.metadata, name: "catalog" }, status });
  cluster.put("pods", crashLoopingPod());
  cluster.put("healthchecks", { metadata: { namespace: "blog", name: "cart" }, spec: { selector: {} } });
  for (const name of ["gate", LONG_NAME]) cluster.put("healthchecks", failingHealthCheck(name));
  const controller = { mode: "off", maxTaintedNodes: 0, taintedNodes: 0, error: "", conditionTypes: [] };
  background((signal) => writeDecisions(bus, () => ({ controller, nodes: [] }), new Wakeup(), signal));

  const many = Array.from({ length: 10_000 }, (_, index) => `127.0.0.1:${index + 1}`);
  const probes =
    probeYaml("many", many, { interval: "1h" }) +
    probeYaml("a", [MARKUP, "http://me:hunter2@127.0.0.1:1/?a=1,b"], { interval: "1h" });
  let openUrl;
  [api, openUrl] = await Promise.all([
    start("metrics-api", `--kubeconfig=${cluster.kubeconfig}`),
    startBrowser(),
    start("operator", "--probes", writeTemp("probes.yaml", probes)),
  ]);
  open = (route, options) => openUrl(`${api.url}/#/${route}`, options);
});

async function openTargets(options) {
  const view = await open("targets", options);
  await expect.poll(view.text).toContain("1 to 50 of 10,002");
  return view;
}

const topOfFocus = (page) => page.evaluate(() => Math.round(document.activeElement.getBoundingClientRect().top));

describe("among 10,000 targets", () => {
  test("the server pages them in natural order; text stays text, and passwords stay out", async () => {
    const { page, text, faults } = await openTargets();
    expect(await text()).toContain(MARKUP);
    expect([await page.locator("tbody tr").count(), await page.locator("main img").count()]).toEqual([50, 0]);
    const names = await page.locator("tbody a").allInnerTexts();
    expect(names.slice(2, 5)).toEqual(["127.0.0.1:1", "127.0.0.1:2", "127.0.0.1:3"]);
    await page.getByLabel("Search targets").fill("hunter2");
    await expect.poll(text).toContain("No target matches");
    expect(faults).toEqual([]);

    // The policy stands behind the renderer.
    const inserting = page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), MARKUP);
    await expect(inserting).rejects.toThrow(/TrustedHTML/);
  });

  test("any label that the page shows is a filter", async () => {
    const { page, text } = await open("targets?labelSelector=job=probe/default/a");
    await expect.poll(text).toContain("2 in all");
    await page.getByRole("link", { name: "me:xxxxx@" }).click();
    await page.getByRole("link", { name: "instance=http://me:xxxxx@127.0.0.1:1/?a=1,b" }).click();
    await expect.poll(text).toMatch(/^Targets\s+1 in all/);
  });

  test("a part of a namespace is enough for the page, and not for the command's -n", async () => {
    const { page, text } = await open("targets?namespace=other");
    await expect.poll(text).toContain("No target matches");
    await page.getByLabel("Namespace").fill("efau");
    await expect.poll(text).toContain("10,002 in all");
    expect((await runPicket(["status", "-n", "efau", `--server=${api.url}`])).stdout).toContain("No targets");
  });

  test("Next leads to the first new row, and Back to the row that was opened", async () => {
    const { page, text, focused } = await openTargets(PHONE);
    const next = page.getByRole("link", { name: "Next" });
    const { width, height } = await next.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    await next.click();
    await expect.poll(focused).toBe("127.0.0.1:49");
    expect(await topOfFocus(page)).toSatisfy((top) => top >= 0 && top < 100);

    await page.getByRole("link", { name: "127.0.0.1:89" }).focus();
    const top = await topOfFocus(page);
    await page.keyboard.press("Enter");
    await expect.poll(text).toContain("The check");
    await page.goBack();
    await expect.poll(focused).toBe("127.0.0.1:89");
    expect(Math.abs((await topOfFocus(page)) - top)).toBeLessThanOrEqual(1);

    // The place is returned to once, and does not take the focus from a field afterwards.
    await page.getByLabel("Search targets").fill(":89");
    await expect.poll(text).toContain("111 in all");
    expect(await page.evaluate(() => document.activeElement.type)).toBe("search");
  });

  test("the focus stays on its target when rows come and change places", async () => {
    let arrange = (rows) => rows;
    const targets = amend((body) => ({ targets: arrange(body.targets) }));
    const { page, focused, refresh } = await openTargets({ routes: { targets } });
    const firstRow = () => refresh().then(() => page.locator("tbody a").first().innerText());
    await page.getByRole("link", { name: "127.0.0.1:7", exact: true }).focus();
    arrange = (rows) => [{ ...rows[0], id: "new", target: "new" }, ...rows];
    await expect.poll(firstRow).toBe("new");
    expect(await focused()).toBe("127.0.0.1:7");
    arrange = (rows) => [rows[8], ...rows.toSpliced(8, 1)];
    await expect.poll(firstRow).toBe("127.0.0.1:7");
    await page.keyboard.press("Enter");
    await expect.poll(() => page.title()).toMatch(/^127.0.0.1:7 /);
  });

  test("after Back, the field that has the cursor agrees with the list", async () => {
    const { page, text } = await openTargets();
    await page.getByRole("link", { name: "pending" }).click();
    await page.getByLabel("Search targets").fill(":9999");
    await expect.poll(text).toMatch(/^Targets\s+1 in all/);
    await page.goBack();
    await expect.poll(text).toContain("10,002 in all");
    expect(await page.getByLabel("Search targets").inputValue()).toBe("");
  });
});

describe("when metrics-api is in trouble", () => {
  const ROUTE = "**/api/v1/targets?*";
  const isGrey = (page) => page.locator("main > .stack").evaluate((rows) => getComputedStyle(rows).filter !== "none");

  test.each([
    ["a filter changes", ({ page }) => page.getByLabel("Search targets").fill(":9999")],
    ["it freezes", ({ refresh }) => refresh()],
  ])("a slow answer after %s shows as loading, with the age of the rows", async (_, act) => {
    const view = await openTargets();
    const held = [];
    await view.page.route(ROUTE, (route) => held.push(route));
    await act(view);
    await expect.poll(view.text, { timeout: 8000 }).toMatch(/Loading… What is shown is from .*, \d+s ago/);
    await expect.poll(() => isGrey(view.page)).toBe(true);
    await view.shoot("loading");
    await view.page.unroute(ROUTE);
    await expect.poll(view.text).not.toContain("Loading");
  });

  test("a proxy's error page is not printed, and old rows stay legible in the dark", async () => {
    const { page, text, refresh, shoot } = await openTargets({ colorScheme: "dark" });
    await page.route(ROUTE, refuse(502, "<html><h1>Bad Gateway</h1></html>"));
    await expect.poll(() => refresh().then(text)).toContain("a proxy answered in place of metrics-api (502)");
    expect(await text()).not.toContain("<html>");
    await expect.poll(() => isGrey(page)).toBe(true);
    const ink = () =>
      page.locator("main > .stack").evaluate((rows) => {
        const { opacity, color } = getComputedStyle(rows);
        return { opacity, color };
      });
    // This has a contrast of over 6 to 1 on a card.
    await expect.poll(ink).toEqual({ opacity: "1", color: "rgb(154, 165, 180)" });
    await shoot("outdated-dark");
  });

  test("sick nodes do not vanish in silence", async () => {
    const { page } = await open("nodes", { routes: { conditions: refuse(503, "not read yet") } });
    expect(await page.getByRole("alert").innerText()).toBe("The conditions of nodes cannot be read: not read yet.");
  });
});

test("the label filter applies to sick nodes, and a search that finds none blames nobody", async () => {
  const { page, text } = await open("nodes?labelSelector=pool=web");
  await expect.poll(() => page.locator("tbody a").allInnerTexts()).toEqual(["node-2", "node-10"]);
  await page.getByLabel("Search nodes").fill("nothing");
  await expect.poll(text).toContain("Nothing matches");
});

test("HealthChecks are found by name, and fit a phone with large text", async () => {
  const { page, text, overflow, shoot } = await open("healthchecks?namespace=sho", PHONE);
  await expect.poll(text).toContain(LONG_NAME);
  await page.evaluate(() => document.documentElement.style.setProperty("font-size", "175%"));
  expect(await overflow()).toBe(0);
  await shoot("phone-healthchecks");
  await page.getByLabel("Search HealthChecks").fill("GAT");
  await expect.poll(() => page.locator("tbody a").allInnerTexts()).toEqual(["shop/gate"]);
  await page.getByLabel("Search HealthChecks").fill("nothing");
  await expect.poll(text).toContain("Nothing matches");
});

test("a failing HealthCheck gives its cause and path first, and says whose each state is", async () => {
  const { text, shoot } = await open("healthcheck?namespace=shop&name=gate");
  await expect
    .poll(text)
    .toMatch(/^failing shop\/gate\s+the status is 404\s+readiness probe \(GET \/ready on port 8080\) of catalog/);
  expect(await text()).toMatch(/This check says\s+not ready: catalog.*Kubelet says.*catalog\s+ready/s);
  await shoot("health-check");
});

test("a pod's OOM kill is counted wherever the pod is shown, even while it is not running", async () => {
  const { page, text } = await open("healthcheck?namespace=blog&name=cart");
  await expect.poll(text).toMatch(/killed for lack of memory.*cart\s+CrashLoopBackOff\s+node-3\s+0\s+1\s/s);
  await page.getByRole("link", { name: "node-3" }).click();
  await expect.poll(text).toMatch(/Heaviest pods.*blog\/cart CrashLoopBackOff\s+-\s+-\s+-\s+1\s/s);
});
