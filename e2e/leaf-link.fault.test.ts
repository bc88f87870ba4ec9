import { rmSync } from "node:fs";
import { join } from "node:path";
import { select, startHttpTarget, tempDir, valueIn } from "@picket/testkit";
import { expect, test } from "vitest";
import { oomKill } from "../services/node-agent/src/problems/testing/node.ts";
import { spreadProbeYaml, startHub } from "./testing/federation.ts";
import { probeYaml } from "./testing/platform.ts";

const INTERVAL_MS = 1000;
const RECOVER_MS = 30_000;

async function startFederation() {
  let status = 200;
  const target = await startHttpTarget((request, response) =>
    response.writeHead(request.url === "/shop" ? status : 200).end(),
  );
  const hub = await startHub(
    spreadProbeYaml("shop", [`${target.url}/shop`], "hub,eu,us") +
      spreadProbeYaml("lent", [`${target.url}/lent`], "eu"),
  );
  const dataDir = tempDir();
  const own = (name) => probeYaml("own", [`${target.url}/${name}`]);
  const [eu] = await Promise.all([
    hub.addEdge("eu", { probes: own("eu"), args: ["--accept-hub-checks", "--data-dir", dataDir] }),
    hub.addEdge("us", { probes: own("us"), args: ["--accept-hub-checks"] }),
  ]);
  const seen = new Set();
  /** The state of each target by `CLUSTER/PROBE@LOCATION`. `seen` gathers every state that was ever shown. */
  const states = async () => {
    const { targets = [] } = await hub.json("targets").catch(() => ({}));
    for (const { state } of targets) seen.add(state);
    const nameOf = ({ cluster, probe, labels }) => `${cluster}/${probe}@${labels.location ?? cluster}`;
    return Object.fromEntries(targets.map((one) => [nameOf(one), one.state]));
  };
  const kills = async () =>
    (await hub.json("problems?cluster=eu")).events
      .filter(({ reason }) => reason === "OOMKilling")
      .map(({ message }) => Number(/process (\d+)/.exec(message)[1]));
  await expect.poll(states).toEqual(withEu("passing"));
  return { hub, eu, target, dataDir, states, seen, kills, breakShop: () => (status = 500) };
}

const withEu = (state) => ({
  "hub/shop@hub": "passing",
  "hub/shop@us": "passing",
  "us/own@us": "passing",
  "hub/shop@eu": state,
  "hub/lent@eu": state,
  "eu/own@eu": state,
});

async function timeRecovery(fault, { states, kills }, expected) {
  const startedMs = performance.now();
  await expect.poll(states, { timeout: RECOVER_MS }).toEqual(withEu("passing"));
  await expect.poll(kills, { timeout: RECOVER_MS }).toEqual(expected);
  console.log(`${fault}: recovered in ${((performance.now() - startedMs) / 1000).toFixed(1)} s`);
}

test.each(["reset", "mute"])(
  "while its link is cut (%s), an edge goes on and the hub calls it stale; afterwards nothing is lost or doubled",
  async (how) => {
    const federation = await startFederation();
    const { hub, eu, target, states, seen } = federation;
    const cutMs = Date.now();
    eu.wire.cut(how);
    eu.host.log(...oomKill(41));
    await expect.poll(states).toEqual(withEu("stale"));
    await expect.poll(async () => valueIn(await hub.scrape(), "picket_cluster_connected", { cluster: "eu" })).toBe(0);
    console.log(`link ${how}: shown as disconnected after ${((Date.now() - cutMs) / 1000).toFixed(1)} s`);

    const series = await hub.scrape();
    expect(valueIn(series, "up", { cluster: "eu" })).toBe(0);
    expect(select(series, "probe_success", { cluster: "eu" })).toEqual([]);
    expect(select(series, "probe_success", { location: "eu" })).toEqual([]);
    expect(select(series, "picket_probe_quorum_success")).toMatchObject([
      { labels: { job: "probe/default/shop" }, value: 1 },
    ]);
    expect((await hub.json("targets?cluster=eu")).targets).toMatchObject([{ reason: "disconnected" }]);
    await expect
      .poll(async () => (await hub.json("problems?cluster=eu")).problems, { timeout: 45_000 })
      .toMatchObject([{ type: "NodeAgent", status: "Unknown" }]);
    expect(select(await hub.scrape(), "problem_gauge", { cluster: "eu" })).toEqual([]);
    expect((await eu.json("targets")).targets).toMatchObject([{ state: "passing" }]);
    expect((await eu.json("problems")).events).toMatchObject([{ reason: "OOMKilling" }]);

    eu.wire.heal();
    await timeRecovery(`link ${how}`, federation, [41]);
    const slots = (Date.now() - cutMs) / INTERVAL_MS;
    for (const path of ["/eu", "/lent"]) {
      const runs = target.hits(path).filter((atMs) => atMs >= cutMs).length;
      console.log(`link ${how}: ${runs} probes of ${path} in ${slots.toFixed(1)} intervals`);
      expect(runs).toBeGreaterThan(slots * 0.8);
      expect(runs).toBeLessThan(slots + 2);
    }
    expect(seen).not.toContain("failing");
  },
  180_000,
);

test("an edge that comes back with a wiped store gets the hub's checks again, and the hub its reports", async () => {
  const federation = await startFederation();
  const { hub, eu, dataDir, states, seen, kills, breakShop } = federation;
  // So that the new stream's sequence numbers are ones that the hub has had before.
  for (const pid of [41, 42, 43]) {
    eu.host.log(...oomKill(pid));
    await expect.poll(kills).toContain(pid);
  }
  eu.wire.cut("reset");
  await eu.stop();
  rmSync(join(dataDir, "nats"), { recursive: true });
  eu.host.log(...oomKill(44));
  const again = await eu.start();
  await expect.poll(async () => (await again.json("problems")).events).toMatchObject([{ reason: "OOMKilling" }]);
  await expect.poll(states).toEqual(withEu("stale"));
  eu.wire.heal();
  await timeRecovery("store wiped", federation, [41, 42, 43, 44]);
  expect(seen).not.toContain("failing");

  breakShop();
  const verdict = async () => valueIn(await hub.scrape(), "picket_probe_quorum_success", { job: "probe/default/shop" });
  await expect.poll(verdict).toBe(0);
}, 180_000);
