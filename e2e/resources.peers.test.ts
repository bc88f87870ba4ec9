import { startPicket, tempDir } from "@picket/testkit";
import { promtool, startPrometheus } from "@picket/testkit/peers";
import { expect, test } from "vitest";
import { fakeHost, MI } from "../services/node-agent/src/resources/testing/host.ts";

test("Prometheus takes the container series, and queries that select the kubelet's find them", async () => {
  const host = fakeHost();
  const web = host.pod("shop", "web", { app: { quotaUs: 50_000, usage: 66 * MI }, proxy: {} });
  host.cgroup(web.sandbox, { pid: 7 });
  host.network(7, 100);
  host.cgroup("/system.slice/odd\\x2dname.service");
  const agent = await startPicket(["node-agent", `--host-root=${host.root}`], { PICKET_DATA_DIR: tempDir() });
  const { query } = await startPrometheus({
    scrape_configs: [
      {
        job_name: "picket",
        scrape_interval: "1s",
        honor_labels: true,
        metrics_path: "/metrics/cadvisor",
        static_configs: [{ targets: [new URL(agent.url).host] }],
      },
    ],
  });
  const sum = async (name, matchers) =>
    (await query(`sum(${name}{job="kubelet",metrics_path="/metrics/cadvisor",pod="web",${matchers}})`))[0]?.value;

  await expect.poll(() => sum("container_memory_working_set_bytes", 'container!="",image!=""')).toBe(72 * MI);
  // As with the kubelet, this includes the sandbox.
  expect(await sum("container_memory_working_set_bytes", 'image!=""')).toBe(80 * MI);
  expect(await sum("container_network_receive_bytes_total", 'interface="eth0"')).toBe(100);
  expect(await sum("container_fs_reads_bytes_total", 'container!="",device=~"(/dev/)?sd.+"')).toBe(8192);

  const text = await (await fetch(`${agent.url}/metrics/cadvisor`)).text();
  expect(await promtool(["check", "metrics"], text)).toEqual({ code: 0, output: "" });
});
