import { expect, test } from "vitest";
import { startStandInCluster } from "../services/metrics-api/src/kubernetes/testing/cluster.ts";
import { startBrowser } from "./testing/browser.ts";
import { startBus } from "./testing/platform.ts";

test("the page opens at once on loopback, and behind a proxy says how to log in and takes a reader's token", async () => {
  const cluster = await startStandInCluster();
  cluster.tokens = { reader: { username: "reader" }, other: { username: "other" } };
  cluster.allows = ({ user }) => user === "reader";
  const api = await (await startBus()).start("metrics-api", "--listen-login", `--kubeconfig=${cluster.kubeconfig}`);
  const open = await startBrowser();
  await expect.poll((await open(api.url)).text).toContain("There are no targets");

  const { page, text } = await open(api.url, { extraHTTPHeaders: { "x-forwarded-for": "10.0.0.7" } });
  await expect.poll(text).toMatch(/port-forward.*create token picket-reader/);
  for (const [token, outcome] of [
    ["other", /That token was refused.*User "other" cannot/s],
    ["reader", /There are no targets/],
  ]) {
    await page.locator("#token").fill(token);
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
    await expect.poll(text).toMatch(outcome);
  }
});
