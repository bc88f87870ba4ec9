import { runPicket, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { probeObject, staticTargets } from "./testing/probing.ts";

async function render(...documents) {
  const text = documents.map((document) => (typeof document === "string" ? document : JSON.stringify(document)));
  const { code, stdout, stderr } = await runPicket(["render", writeTemp("probes.yaml", text.join("\n---\n"))]);
  return { code, stderr, jobs: parse(stdout, { version: "1.1" })?.scrape_configs };
}

test.for([
  ["ping", "blackbox-exporter.monitoring:19115", "icmp", "https://www.baidu.com"],
  ["domain-probe", "blackbox-exporter:19115", "http_2xx", "prometheus.io"],
])("the Probe %s is rendered as prometheus-operator renders it", async ([name, url, module, target]) => {
  const written = `apiVersion: monitoring.coreos.com/v1
kind: Probe
metadata:
  name: ${name}
  namespace: monitoring
spec:
  jobName: ${name} # 标签
  prober:
    url: ${url}
  module: ${module}
  targets:
    # 只有一个
    staticConfig:
      static:
        - ${target}`;
  const job = {
    job_name: `probe/monitoring/${name}`,
    honor_timestamps: true,
    params: { module: [module] },
    scrape_interval: "30s",
    scrape_timeout: "10s",
    metrics_path: "/probe",
    scheme: "http",
    relabel_configs: [
      { source_labels: ["job"], target_label: "__tmp_prometheus_job_name" },
      { target_label: "job", replacement: name },
      { source_labels: ["__address__"], target_label: "__param_target" },
      { source_labels: ["__param_target"], target_label: "instance" },
      { target_label: "__address__", replacement: url },
    ],
    static_configs: [{ targets: [target], labels: { namespace: "monitoring" } }],
  };
  expect(await render(written)).toEqual({ code: 0, stderr: "", jobs: [job] });
});

test("an invalid Probe is named and left out, and so is what only a Secret holds", async () => {
  const sourceLabels = [""];
  const { code, stderr, jobs } = await render(
    probeObject("bad", { targets: staticTargets("a"), metricRelabelings: [{ action: "drop", sourceLabels }] }),
    probeObject("good", {
      targets: { ingress: { namespaceSelector: { any: true } } },
      tlsConfig: { insecureSkipVerify: true, ca: { secret: { name: "s", key: "k" } } },
      metricRelabelings: [{ sourceLabels: ["a", "b"], separator: "", targetLabel: "on", replacement: "" }],
    }),
  );
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /probes.yaml:1: spec.metricRelabelings\[0\].sourceLabels: .*\n.*:3: warning: spec.tlsConfig.ca/,
  );
  expect(jobs).toHaveLength(1);
  expect(jobs[0].kubernetes_sd_configs).toEqual([{ role: "ingress" }]);
  expect(jobs[0].tls_config).toEqual({ insecure_skip_verify: true });
  expect(jobs[0].metric_relabel_configs).toEqual([
    { source_labels: ["a", "b"], separator: "", target_label: "on", replacement: "" },
  ]);
});

test("a file with no Probe fails, and one that is missing is wrong usage", async () => {
  expect(await render({ kind: "Service" })).toMatchObject({ code: 1, stderr: expect.stringContaining("no Probe") });
  expect((await runPicket(["render", "no-such-file.yaml"])).code).toBe(2);
});
