import { setTimeout as elapse } from "node:timers/promises";
import { scrape, select, startNats, tempDir } from "@picket/testkit";
import { apply, createNamespace, kubectl } from "@picket/testkit/cluster";
import { beforeAll, expect, test } from "vitest";
import { startAsInImage } from "./harness/as-in-image.ts";
import { report } from "./harness/figures.ts";
import { times } from "./harness/probing.ts";
import { cpuMs, descriptors, family, residentMb, sum } from "./harness/usage.ts";

const WINDOW_MS = 60_000;

let namespace;

beforeAll(async () => {
  namespace = await createNamespace();
});

function podOf(index) {
  const resources = { limits: { cpu: "100m", memory: "32Mi" }, requests: { cpu: "1m", memory: "1Mi" } };
  const main = { name: "main", image: "localhost/busybox:lab", command: ["sleep", "3600"], resources };
  const spec = { containers: [main], automountServiceAccountToken: false, terminationGracePeriodSeconds: 0 };
  return { apiVersion: "v1", kind: "Pod", metadata: { namespace, name: `pod-${index}` }, spec };
}

test.for([11, 110])("the agent with %i pods", async (count) => {
  await apply(...times(count, podOf));
  const running = async () => (await kubectl(["get", "pods", "-n", namespace])).match(/Running/g)?.length;
  await expect.poll(running, { timeout: 600_000, interval: 2000 }).toBe(count);
  const flags = [`--nats=${(await startNats()).url}`, `--data-dir=${tempDir()}`];
  const agent = await startAsInImage(["node-agent", ...flags]);
  await elapse(30_000);

  const total = (read) => sum(family(agent.pid).map(({ pid }) => read(pid)));
  const cpuBefore = total(cpuMs);
  await elapse(WINDOW_MS);
  report(`the agent with ${count} pods`, {
    millicores: ((total(cpuMs) - cpuBefore) * 1000) / WINDOW_MS,
    "resident, MB": residentMb(agent.pid),
    "of which not backed by files, MB": residentMb(agent.pid, "RssAnon"),
    descriptors: descriptors(agent.pid),
    "resident with its children, MB": total(residentMb),
  });
  const measured = select(await scrape(`${agent.url}/metrics/cadvisor`), "container_memory_rss", {
    namespace,
    container: "main",
  });
  expect(measured).toHaveLength(count);
});
