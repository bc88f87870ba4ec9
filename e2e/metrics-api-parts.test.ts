import {
  openBus,
  runPicket,
  scrape,
  select,
  startHttpTarget,
  startPicket,
  tempDir,
  valueIn,
  writeTemp,
} from "@picket/testkit";
import { expect, test } from "vitest";
import { call, secureAddressIn } from "../services/metrics-api/src/kubernetes/testing/client.ts";
import { startStandInCluster } from "../services/metrics-api/src/kubernetes/testing/cluster.ts";
import { fakeHost } from "../services/node-agent/src/resources/testing/host.ts";
import { probeYaml, startBus } from "./testing/platform.ts";

const GROUPS = ["metrics.k8s.io", "custom.metrics.k8s.io", "external.metrics.k8s.io"];
const PATHS = ["/", "/api/v1/targets", "/api/v1/pods", "/metrics/cadvisor", "/metrics/probes", "/metrics/problems"];

test("each part serves its share as the whole does, and the series never read container statistics", async () => {
  const [{ nats, start }, cluster, target] = await Promise.all([startBus(), startStandInCluster(), startHttpTarget()]);
  cluster.objects["/api/v1/nodes"] = [{ name: "n1" }];
  const flags = [
    `--kubeconfig=${cluster.kubeconfig}`,
    `--tls-cert=${cluster.certFile}`,
    `--tls-key=${cluster.keyFile}`,
  ];
  const startPart = (part, ...more) =>
    start("metrics-api", `--serve=${part}`, "--secure-listen=127.0.0.1:0", ...flags, ...more);
  const [all, series, autoscaling] = await Promise.all([
    startPart("all", "--trusted-probe-namespace=edge"),
    startPart("series"),
    startPart("autoscaling"),
    start("prober"),
    start("operator", "--probes", writeTemp("probes.yaml", probeYaml("web", [target.url]))),
    startPicket([
      "node-agent",
      `--nats=${nats.url}`,
      "--node-name=n1",
      "--interval=1s",
      `--host-root=${fakeHost().root}`,
      `--data-dir=${tempDir()}`,
    ]),
  ]);
  const ask = (part, path) => call(secureAddressIn(part.lines), path, cluster.as("alice"));

  for (const part of [all, autoscaling]) {
    const items = async (path) => (await ask(part, `/apis/${path}`)).body.items;
    await expect.poll(() => items("metrics.k8s.io/v1/nodes")).toMatchObject([{ metadata: { name: "n1" } }]);
    await expect
      .poll(() => items("external.metrics.k8s.io/v1beta1/namespaces/default/probe_success"))
      .toMatchObject([{ value: "1" }]);
  }
  for (const part of [all, series]) {
    await expect.poll(async () => valueIn(await part.scrape("/metrics/probes"), "probe_success")).toBe(1);
    await expect.poll(async () => valueIn(await part.scrape("/metrics/problems"), "picket_problem_agent_up")).toBe(1);
  }
  expect(select(await scrape(`${autoscaling.url}/metrics`), "probe_success")).toEqual([]);

  const served = async (part) => {
    const statuses = await Promise.all(PATHS.map(async (path) => (await fetch(part.url + path)).status));
    const { groups } = (await ask(part, "/apis")).body;
    return [...PATHS.filter((_, at) => statuses[at] !== 404), ...groups.map(({ name }) => name)];
  };
  expect(await served(all)).toEqual([...PATHS, ...GROUPS, "status.picket.dev"]);
  expect(await served(series)).toEqual(["/metrics/probes", "/metrics/problems"]);
  expect(await served(autoscaling)).toEqual(GROUPS);
  await expect.poll(async () => (await ask(series, "/readyz")).body).toBe("ok");

  const settingsOf = async (part) => (await ask(part, "/readyz/custom.metrics.k8s.io")).headers["picket-settings"];
  // Only one of them trusts a namespace.
  const settings = await Promise.all([all, autoscaling].map(settingsOf));
  expect(settings).toEqual(Array(2).fill(expect.stringMatching(/^--window=15s --trusted-probe-namespace=\S+$/)));
  expect(settings[0]).not.toBe(settings[1]);

  // Whoever reads the agents' sweeps must drop this one.
  const { bus } = openBus(nats);
  await expect.poll(() => bus.connected).toBe(true);
  bus.link.nc.publish(bus.names.subject("stats", "n2"), "no sweep");
  const drops = async (part) =>
    valueIn(await part.scrape("/metrics/self"), "picket_bus_dropped_messages_total", { channel: "stats" }) ?? 0;
  await expect.poll(() => Promise.all([all, autoscaling].map(drops))).toEqual([1, 1]);
  expect(await drops(series)).toBe(0);
});

test.for([
  [["--serve=autoscaling"], "--serve autoscaling needs --secure-listen"],
  [["--serve=pages"], "all, series, autoscaling"],
])("%j is refused", async ([flags, message]) => {
  const { code, stderr } = await runPicket(["metrics-api", "--nats=nats://127.0.0.1:1", ...flags]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(message) });
});
