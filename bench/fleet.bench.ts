// What metrics-api takes for each node of a large cluster. The nodes repeat the messages of one real agent.
import { execFile } from "node:child_process";
import { setTimeout as elapse } from "node:timers/promises";
import { promisify } from "node:util";
import { background, openBus, startNats, startPicket, tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { fakeNode } from "../services/node-agent/src/problems/testing/node.ts";
import { fakeHost } from "../services/node-agent/src/resources/testing/host.ts";
import { peakMib, startAsInImage } from "./harness/as-in-image.ts";
import { standInCluster } from "./harness/cluster.ts";
import { report } from "./harness/figures.ts";
import { overhear, PODS_PER_NAMESPACE, runFleet } from "./harness/fleet.ts";
import { times } from "./harness/probing.ts";
import { cpuMs, quantile } from "./harness/usage.ts";

const WINDOW_MS = 30_000;
const NAMESPACES = 150;
const ROUNDS = 4;
/** The limits are less than that of the manifests, which must also have room for the targets. 5 s is the agent's default. */
const FLEETS = [
  { count: 500, intervalMs: 5000, limitMib: 1024 },
  { count: 5000, intervalMs: 5000, limitMib: 1280 },
  { count: 5000, intervalMs: 15_000, limitMib: 1024 },
];

async function recordAgent() {
  const nats = await startNats();
  const host = fakeHost();
  fakeNode({}, host.root);
  for (let pid = 100; pid < 130; pid++) {
    host.cgroup(host.pod("shop", `web-${pid}`, { app: { quotaUs: 50_000 }, proxy: {} }).sandbox, { pid });
    host.network(pid, 100);
  }
  const agent = await startPicket([
    "node-agent",
    `--nats=${nats.url}`,
    `--host-root=${host.root}`,
    `--data-dir=${tempDir()}`,
  ]);
  const { bus } = openBus(nats);
  await expect.poll(() => bus.connected).toBe(true);
  await elapse(2000);
  return overhear(bus).finally(agent.stop);
}

/** How long each of many lists of a namespace's pods took. They come from another process, since this one is busy. */
async function timeLists(url) {
  const urls = times(ROUNDS, () => [
    "-o",
    "/dev/null",
    `${url}/api/v1/pods?namespace=team-[0-${NAMESPACES - 1}]`,
  ]).flat();
  const { stdout } = await promisify(execFile)("curl", ["-sf", "--rate", "20/s", "-w", "%{time_total}\n", ...urls]);
  const lines = stdout.trim().split("\n");
  expect(lines).toHaveLength(NAMESPACES * ROUNDS);
  return lines.map((seconds) => 1000 * seconds);
}

test.for(FLEETS)("$count nodes of 30 pods, swept every $intervalMs ms", async ({ count, intervalMs, limitMib }) => {
  const original = await recordAgent();
  const server = await standInCluster(original, count);
  const nats = await startNats();
  const flags = [`--nats=${nats.url}`, `--kubeconfig=${server.kubeconfig}`, "--kubelet-account=reader"];
  background((signal) => runFleet(nats.servers, original, { count, intervalMs }, signal));
  const api = await startAsInImage(["metrics-api", ...flags], limitMib);
  const patiently = { timeout: 600_000, interval: 3000 };
  const measuredBy = async (kind, query) => {
    const rows = (await (await fetch(`${api.url}/api/v1/${kind}?${query}`)).json())[kind];
    return [rows.length, ...new Set(rows.map((row) => row.measuredBy))];
  };
  const millicores = async () => {
    const beforeMs = cpuMs(api.pid);
    await elapse(WINDOW_MS);
    return ((cpuMs(api.pid) - beforeMs) * 1000) / WINDOW_MS;
  };

  await expect.poll(() => measuredBy("pods", "namespace=team-1"), patiently).toEqual([PODS_PER_NAMESPACE, "agent"]);
  await expect.poll(() => measuredBy("nodes", ""), patiently).toEqual([count, "agent"]);
  // While it lists the pods, some agents look late, and their kubelets are asked.
  await elapse(WINDOW_MS);
  const withAgents = await millicores();
  const listsMs = await timeLists(api.url);
  const steadyMib = peakMib(api.pid);
  server.expireWatches("pods");
  await expect.poll(() => server.watches("pods"), patiently).toBe(1);
  const relistMib = peakMib(api.pid);
  expect((await measuredBy("pods", "sortBy=cpu&limit=10"))[0]).toBe(10);
  const sortMib = peakMib(api.pid);
  await nats.stop();
  await expect.poll(() => measuredBy("nodes", ""), patiently).toEqual([count, "kubelet"]);
  const withKubelets = await millicores();
  expect(await measuredBy("pods", "namespace=team-1")).toEqual([PODS_PER_NAMESPACE, "kubelet"]);

  report(`metrics-api in a cluster of ${count} nodes of 30 pods, swept every ${intervalMs} ms`, {
    millicores: withAgents,
    [`a namespace's ${PODS_PER_NAMESPACE} pods, median ms`]: quantile(listsMs, 0.5),
    "their 99th percentile, ms": quantile(listsMs, 0.99),
    "highest MiB with every agent reporting": steadyMib,
    "highest MiB through a relist": relistMib,
    "highest MiB after sorting all pods by usage": sortMib,
    "highest MiB with NATS away": peakMib(api.pid),
    "millicores with NATS away": withKubelets,
  });
  expect(peakMib(api.pid)).toBeLessThan(limitMib);
});
