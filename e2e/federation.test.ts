import { rmSync } from "node:fs";
import { join } from "node:path";
import { runPicket, select, startHttpTarget, tempDir, valueIn, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { fakeNode, oomKill } from "../services/node-agent/src/problems/testing/node.ts";
import { fakeHost } from "../services/node-agent/src/resources/testing/host.ts";
import { spreadProbeYaml, startHub } from "./testing/federation.ts";
import { probeYaml } from "./testing/platform.ts";
import { probeModule } from "./testing/shop.ts";

test("a running hub takes in two edges, shows what they have, and probes from the one that accepts", async () => {
  const target = await startHttpTarget();
  const hub = await startHub(spreadProbeYaml("shop", [`${target.url}/shop`], "hub, eu.west, us"));
  const claim = { static: [`${target.url}/own`], labels: { cluster: "us" } };
  const probes = probeYaml("own", [], { targets: { staticConfig: claim } });
  const host = fakeHost();
  const sick = fakeNode();
  host.pod("shop", "web", { app: {} });
  const [eu] = await Promise.all([
    hub.addEdge("eu.west", { probes, host, args: ["--accept-hub-checks"] }),
    hub.addEdge("us", { host: sick }),
  ]);
  sick.log(...oomKill(41), "INFO: task dockerd:77 blocked for more than 120 seconds.");
  const picket = async (...args) => (await runPicket([...args, "--server", hub.url])).stdout;

  const quorum = { verdict: "up", locations: 3, passing: 2, failing: 0, needed: 2 };
  await expect
    .poll(async () => (await hub.json("targets")).targets)
    .toMatchObject([
      { cluster: "hub", probe: "shop", location: "us", state: "stale", reason: "not_accepted", quorum },
      { cluster: "eu.west", probe: "own", state: "passing" },
      { cluster: "hub", probe: "shop", labels: { location: "hub" }, state: "passing", quorum },
      { cluster: "hub", probe: "shop", labels: { location: "eu.west" }, state: "passing", quorum },
    ]);
  await expect
    .poll(async () => (await hub.json("problems")).problems)
    .toContainEqual(expect.objectContaining({ cluster: "us", node: "n1", type: "KernelDeadlock", status: "True" }));
  await expect.poll(async () => (await hub.json("pods")).pods).toMatchObject([{ cluster: "eu.west", name: "web" }]);

  const recorded = async () =>
    (await hub.json("uptime")).targets
      .map(({ cluster, location, uptime }) => `${cluster} ${location} ${uptime}`)
      .sort();
  await expect.poll(recorded).toEqual(["eu.west default 1", "hub default 1", "hub eu.west 1", "hub us null"]);

  const series = await hub.scrape();
  expect(
    select(await hub.scrape("/metrics/self"), "picket_cluster_connected").map(
      ({ labels, value }) => `${labels.cluster} ${value}`,
    ),
  ).toEqual(["hub 1", "eu.west 1", "us 1"]);
  expect(valueIn(series, "probe_success", { cluster: "hub", location: "eu.west" })).toBe(1);
  expect(valueIn(series, "probe_success", { cluster: "eu.west", exported_cluster: "us" })).toBe(1);
  expect(valueIn(series, "picket_probe_quorum_success", { cluster: "hub" })).toBe(1);
  expect(valueIn(series, "problem_counter", { cluster: "us", reason: "OOMKilling" })).toBe(1);
  expect(valueIn(series, "problem_counter", { cluster: "hub", reason: "OOMKilling" })).toBe(0);
  const pods = select(await hub.scrape("/metrics/cadvisor"), "container_memory_working_set_bytes", { pod: "web" });
  expect(new Set(pods.map(({ labels }) => labels.cluster))).toEqual(new Set(["eu.west"]));
  expect((await eu.json("targets")).targets).toMatchObject([{ probe: "own" }]);

  const [status, problems, top] = await Promise.all([
    picket("status"),
    picket("problems", "--cluster", "us"),
    picket("top", "pods"),
  ]);
  expect(status).toMatch(
    /\npassing +hub +default\/shop +\S+ +eu\.west +up \(0\/3 fail\).*Clusters: hub, eu\.west, us\n$/s,
  );
  expect(problems).toMatch(/^Cluster us\nNODE.*\nn1 +KernelDeadlock +True.*\nn1 +OOMKilling/s);
  expect(top).toMatch(/Cluster eu\.west\nNAMESPACE.*\nshop +web /);

  rmSync(join(hub.edges, "us"));
  await expect
    .poll(async () => (await hub.json("clusters")).clusters.map(({ name }) => name))
    .toEqual(["hub", "eu.west"]);
  expect(select(await hub.scrape(), "problem_counter", { cluster: "us" })).toEqual([]);
  expect(hub.lines.filter(({ msg }) => /starting it again/.test(msg))).toEqual([]);
}, 120_000);

test("a hub's ProbeModule stays on the hub, and no module of an edge stands in for it", async () => {
  const target = await startHttpTarget();
  const module = `---\n${JSON.stringify(probeModule("http_2xx", { prober: "http" }))}\n`;
  const hub = await startHub(module + spreadProbeYaml("shop", [target.url], "hub, eu"));
  await hub.addEdge("eu", { probes: module, args: ["--accept-hub-checks"] });
  await expect
    .poll(async () => (await hub.json("targets")).targets)
    .toMatchObject([
      { labels: { location: "eu" }, state: "error", detail: expect.stringContaining("never leaves its own cluster") },
      { labels: { location: "hub" }, state: "passing" },
    ]);
});

test.each([
  ["--edges needs --cluster", () => ["--edges", tempDir()]],
  ["cannot use /nonexistent as --edges", () => ["--cluster=hub", "--edges=/nonexistent"]],
  ["--etcd needs --kubeconfig", () => ["--etcd"]],
  ["--hub needs --hub-token-file", () => ["--cluster=eu", "--hub=127.0.0.1:1"]],
  ["must hold a token", () => ["--cluster=eu", "--hub=127.0.0.1:1", "--hub-token-file", writeTemp("token", "short")]],
])("picket up refuses to start: %s", async (message, args) => {
  expect(await runPicket(["up", ...args()])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
