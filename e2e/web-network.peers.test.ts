import { expect, test } from "vitest";
import { PHONE, startBrowser } from "./testing/browser.ts";
import { hostLinksUp, startMeshAgents, VERDICT } from "./testing/mesh.ts";
import { startBus } from "./testing/platform.ts";

test("the page shows zones first and then the node at fault, and the overview a zone that is cut off", async () => {
  const { nats, start } = await startBus();
  const [api, open] = await Promise.all([start("metrics-api"), startBrowser()]);
  const { page, text, refresh, faults, overflow, shoot } = await open(`${api.url}/#/network`);
  const latest = () => refresh().then(text);
  await expect.poll(latest).toMatch(/No node takes part in the mesh/);

  const zones = { a1: "east", a2: "east", a3: "east", a4: "east", b1: "west", b2: "west" };
  const { a1, b1, b2 } = await startMeshAgents(nats, zones);
  await expect.poll(() => hostLinksUp(api.url), VERDICT).toBe(30);
  await expect.poll(latest).toMatch(/finds nothing broken.*Zones.*east\s+west\s+8 up/s);

  await Promise.all([b1, b2].map((agent) => agent.dropPackets()));
  await expect.poll(latest, VERDICT).toMatch(/no node is to blame.*zone west.*Zones.*8 of 8 down/s);
  await shoot("network-zone");
  await page.getByRole("link", { name: "Overview" }).click();
  await expect.poll(text).toMatch(/^1 network problem.*The network.*zone west/s);

  await a1.dropPackets();
  await page.getByRole("link", { name: "zones and nodes" }).click();
  await expect
    .poll(latest, VERDICT)
    .toMatch(/Zones.*Nodes at fault.*a1.*HostNetworkProblem.*observers fail to reach it/s);
  await shoot("network-node");
  await page.setViewportSize(PHONE.viewport);
  expect(await overflow()).toBe(0);
  await page.getByRole("link", { name: "a1" }).click();
  await expect.poll(text).toMatch(/^a1.*HostNetworkProblem/s);
  expect(faults).toEqual([]);
}, 180_000);
