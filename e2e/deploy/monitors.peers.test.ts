import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, startHttpTarget, startPicket, tempDir, writeTemp } from "@picket/testkit";
import { startPrometheus } from "@picket/testkit/peers";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { spreadProbeYaml } from "../testing/federation.ts";
import { probeYaml, startBus } from "../testing/platform.ts";

const monitors = parseAllDocuments(readFileSync(join(ROOT, "deploy/components/kube-prometheus/monitors.yaml"), "utf8"));
const endpoints = monitors
  .map((document) => document.toJS().spec)
  .flatMap((spec) => spec.endpoints ?? spec.podMetricsEndpoints);

/** What prometheus-operator makes of an endpoint, with discovery replaced by its result. */
function scrapeConfigOf(endpoint, replicas, serviceAddress) {
  const rulesOf = (rules = []) =>
    rules.map(({ sourceLabels, targetLabel, ...rule }) => ({
      ...rule,
      source_labels: sourceLabels,
      target_label: targetLabel,
    }));
  // This stands in for the cluster's DNS, so only the Service's right name is scraped.
  const resolve = {
    source_labels: ["__address__"],
    regex: "picket-metrics-api.observing.svc:9720",
    target_label: "__address__",
    replacement: serviceAddress,
  };
  const labels = {
    __meta_kubernetes_namespace: "observing",
    __meta_kubernetes_service_name: "picket-metrics-api",
    namespace: "observing",
    service: "picket-metrics-api",
    container: "picket",
    endpoint: "http",
    job: "picket-metrics-api",
  };
  return {
    job_name: endpoint.path,
    metrics_path: endpoint.path,
    scrape_interval: "1s",
    honor_labels: endpoint.honorLabels,
    static_configs: replicas.map(({ url }, n) => ({
      targets: [new URL(url).host],
      labels: { ...labels, pod: `pod-${n}` },
    })),
    relabel_configs: [...rulesOf(endpoint.relabelings), resolve],
    metric_relabel_configs: rulesOf(endpoint.metricRelabelings),
  };
}

test("the shipped monitors give one copy of each series from two replicas, with no label added", async () => {
  const { nats, start } = await startBus();
  const target = await startHttpTarget();
  const [first, second] = await Promise.all([
    start("metrics-api"),
    start("metrics-api"),
    start("prober"),
    start(
      "operator",
      "--probes",
      writeTemp("probes.yaml", probeYaml("web", [target.url]) + spreadProbeYaml("spread", [target.url], "default")),
    ),
  ]);
  await startPicket([
    "node-agent",
    "--nats",
    nats.url,
    "--node-name",
    "n1",
    "--host-root",
    tempDir({ "dev/kmsg": "" }),
    "--data-dir",
    tempDir(),
  ]);
  const prometheus = await startPrometheus({
    scrape_configs: endpoints.map((each) => scrapeConfigOf(each, [first, second], new URL(first.url).host)),
  });
  const labelsOf = async (query) => (await prometheus.query(query)).map(({ labels }) => labels);

  await expect.poll(() => labelsOf('up{job=~"picket-.*"} == 1')).toHaveLength(4);
  const own = { job: "probe/default/web", instance: target.url, namespace: "default" };
  await expect.poll(() => labelsOf('probe_success{location=""}')).toEqual([own]);
  await expect.poll(() => labelsOf("picket_probe_quorum_success")).toEqual([{ ...own, job: "probe/default/spread" }]);
  expect(await labelsOf('up{job="probe/default/web"}')).toEqual([own]);
  await expect
    .poll(() => labelsOf('problem_counter{reason="OOMKilling"}'))
    .toEqual([{ job: "picket-problems", instance: new URL(first.url).host, node: "n1", reason: "OOMKilling" }]);
  await expect
    .poll(async () =>
      (await labelsOf('picket_probe_runs_total{probe="web"}'))
        .map(({ namespace, pod }) => `${namespace} ${pod}`)
        .sort(),
    )
    .toEqual(["default pod-0", "default pod-1"]);
});
