import { join } from "node:path";
import { runPicket, tempDir, writeTemp } from "@picket/testkit";
import { startPrometheus } from "@picket/testkit/peers";
import { expect, test } from "vitest";
import { expectSeriesOf, startBoth } from "./testing/oracle.ts";

const TARGETS = 18;

function configFiles(url, exporter) {
  const address = new URL(url).host;
  const viaExporter = `
      - source_labels: [__address__]
        target_label: __param_target
      - source_labels: [__param_target]
        target_label: instance
      - target_label: __address__
        replacement: ${exporter}`;
  const main = `
global:
  scrape_interval: 2s
  evaluation_interval: 1m
  label_limit: 12
  external_labels: {site: berlin}

scrape_config_files: [jobs/*.yml]

scrape_configs:
  - job_name: exporter-itself
    static_configs:
      - targets: ["${exporter}"]

  - job_name: websites
    metrics_path: /probe
    params:
      module: [http_2xx]
    static_configs:
      - targets:
          - ${url}/
          - ${url}/a?b=c%20d
        labels: {env: prod, version: 1.10, public: yes, empty: }
      - targets: ["http://127.0.0.1:1"]
        labels: {job: closed-ports, namespace: shop}
    relabel_configs: &via-exporter ${viaExporter}

  - job_name: from files
    metrics_path: /probe
    file_sd_configs:
      - files: [targets/*.json, "targets/db-?.yml"]
        refresh_interval: 1m
    relabel_configs: ${viaExporter}
      - source_labels: [module]
        target_label: __param_module
      - source_labels: [__meta_filepath]
        regex: .*/(.+)\\.(json|yml)
        target_label: list
      - source_labels: [retired]
        regex: true
        action: drop
      - source_labels: [team]
        regex: ""
        target_label: team
        replacement: nobody
      - target_label: module
        replacement:

  - job_name: packed
    static_configs:
      - targets: ["${exporter}|tcp_connect|${address}", "${exporter}|wants_418|${url}/packed"]
    relabel_configs:
      - {source_labels: [__address__], regex: '.*\\|(.*)\\|.*', target_label: __param_module}
      - {source_labels: [__address__], regex: '.*\\|(.*)', target_label: __param_target}
      - {source_labels: [__address__], regex: '(.*?)\\|.*', target_label: __address__}
      - {source_labels: [__param_module], target_label: module}
      - {target_label: __metrics_path__, replacement: /probe}

  - job_name: by-labels
    static_configs:
      - targets: ["${exporter}"]
        labels: {__metrics_path__: /probe, __param_target: "${url}/labels", __scrape_interval__: 3s}

  - job_name: one-target
    metrics_path: /probe
    params: {module: [tcp_connect], target: ["${address}"]}
    basic_auth: {username: me, password: not-for-the-target}
    static_configs: [{targets: ["${exporter}"]}]

  - job_name: honored
    metrics_path: /probe
    honor_labels: true
    static_configs: [{targets: ["${url}/honored"], labels: {phase: beta}}]
    relabel_configs: *via-exporter

  - job_name: trimmed
    metrics_path: /probe
    static_configs: [{targets: ["${url}/trimmed"], labels: {phase: beta}}]
    relabel_configs: *via-exporter
    metric_relabel_configs:
      - {source_labels: [__name__], regex: probe_(success|http_duration_seconds), action: keep}
      - {source_labels: [exported_phase], target_label: step, action: uppercase}

  - job_name: limited
    metrics_path: /probe
    static_configs:
      - targets: ["${url}/within"]
      - targets: ["${url}/beyond"]
        labels: {a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7, h: 8, i: 9, j: 10}
    relabel_configs: *via-exporter

  - job_name: too-many
    metrics_path: /probe
    target_limit: 1
    static_configs: [{targets: ["${url}/1", "${url}/2"]}]
    relabel_configs: *via-exporter
`;
  const included = `
scrape_configs:
  - job_name: included
    metrics_path: /probe
    file_sd_configs: [{files: [own.json]}]
    relabel_configs: ${viaExporter}
`;
  const web = [
    { targets: [`${url}/file`], labels: { team: "web" } },
    { targets: [`${url}/teapot`], labels: { module: "wants_418" } },
    { targets: [`${url}/gone`], labels: { retired: "true" } },
  ];
  return {
    "prometheus.yml": main,
    "jobs/more.yml": included,
    "jobs/own.json": JSON.stringify([{ targets: [`${url}/included`] }]),
    "targets/web.json": JSON.stringify(web),
    "targets/db-1.yml": `- targets: ["${address}"]\n  labels: {module: tcp_connect}\n- targets: ["127.0.0.1:1"]\n  labels: {module: tcp_connect}\n`,
  };
}

test("one unedited prometheus.yml gives the same series from Prometheus with the exporter and from Picket", async () => {
  const { api, target, prober, startOperator } = await startBoth();
  const file = join(tempDir(configFiles(target.url, prober.url)), "prometheus.yml");
  const prometheus = startPrometheus(file);
  const operator = await startOperator("--probes", file);
  const series = await expectSeriesOf(prometheus, api, TARGETS, "exporter-itself");
  expect(series.filter((line) => /^probe_success.* 1$/.test(line))).toHaveLength(11);
  expect(series.filter((line) => /^up\[.* 0$/.test(line))).toHaveLength(3);
  console.log(`${series.length} series of ${TARGETS} targets are the same`);

  const { code, stdout } = await runPicket(["import", file]);
  expect(code).toBe(1);
  await operator.stop();
  await startOperator("--probes", writeTemp("probes.yaml", stdout));
  const owners = async () =>
    (await (await fetch(`${api.url}/api/v1/targets`)).json()).targets.map(({ probe }) => probe);
  await expect.poll(async () => (await owners()).filter((name) => name.startsWith("job:"))).toEqual([]);
  await expectSeriesOf(prometheus, api, TARGETS, "exporter-itself");
}, 120_000);
