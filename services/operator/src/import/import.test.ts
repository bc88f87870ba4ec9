import { join } from "node:path";
import { formatDiagnostic, parseDocuments } from "@picket/documents";
import { startNats, tempDir } from "@picket/testkit";
import { expect, test } from "vitest";
import { parseAllDocuments, stringify } from "yaml";
import { DEFAULT_SETTINGS } from "../settings.ts";
import { operateOnFiles } from "../testing/file-operator.ts";
import {
  blackboxJob,
  EXPORTER_LABELS,
  ingress,
  planOf,
  probe,
  scrapeConfigObject,
  service,
  serviceMonitor,
} from "../testing/fixtures.ts";
import { ProbeValidator } from "../validate.ts";
import { importProbes } from "./import.ts";

/** The Probes are read as Kubernetes reads them, and must pass `picket check`. */
async function imported(contents, options = {}) {
  const dir = tempDir(Object.fromEntries(Object.entries(contents).map(([name, value]) => [name, stringify(value)])));
  const { text, diagnostics } = await importProbes([dir], { ...DEFAULT_SETTINGS, ...options });
  const validator = new ProbeValidator();
  expect(parseDocuments(text, "out").flatMap((document) => validator.validate(document))).toEqual([]);
  const probes = parseAllDocuments(text, { version: "1.1" }).map((document) => document.toJS());
  const said = diagnostics.map((one) => formatDiagnostic(one).replaceAll(join(dir, "/"), ""));
  return { text, probes, said, checks: (routing = []) => probes.flatMap((one) => planOf(one, { routing }).checks) };
}

const ODD = [
  "yes",
  "0o14",
  "1e3",
  "~",
  "a: b # c",
  "$1 $a $$",
  "line\nbreak\u0085\u2028",
  "名前 😀",
  " ",
  "=",
  "1:30",
  "2027-01-01",
];

test("the Probes for a prometheus.yml give the same checks as its jobs", async () => {
  const groups = ODD.map((text, index) => ({
    targets: [`a${index}.test`],
    labels: { note: text, [text === "yes" ? "on" : "n"]: "x" },
  }));
  const jobs = [
    blackboxJob("Web Sites!", ["a.test", "https://me:pw@b.test"], { sample_limit: 50, target_limit: 9 }),
    blackboxJob("web-sites", ["a.test"], { params: { module: ["tcp"], hostname: ["h.test"] }, scrape_interval: "90s" }),
    blackboxJob("$1\n---\nkind: Pod", undefined, { static_configs: groups }),
    blackboxJob("名前", undefined, { file_sd_configs: [{ files: ["t.yml"] }], honor_labels: true }),
    blackboxJob("rules", ["a.test", "b.test", "drop.test"], {
      rules: [
        { source_labels: ["instance"], regex: "drop.*", action: "drop" },
        { source_labels: ["instance"], target_label: "target" },
        { source_labels: ["instance"], regex: "(.)\\..*", target_label: "instance", replacement: "$$$1" },
        { action: "labeldrop", regex: "job" },
      ],
      metric_relabel_configs: [{ source_labels: ["phase"], regex: "", action: "keep" }],
    }),
    blackboxJob(
      "x".repeat(200),
      Array.from({ length: 200 }, (_, index) => `a.test/${"x".repeat(1000)}${index}`),
    ),
  ];
  const contents = {
    "p.yml": { global: { scrape_interval: "15s" }, scrape_configs: jobs },
    "t.yml": [{ targets: ["c.test"], labels: { version: "1.10", namespace: "shop", __param_module: "icmp" } }],
  };
  const { text, probes, said } = await imported(contents);
  const nats = await startNats();
  const checksFrom = async (files) =>
    (await operateOnFiles(nats, files))
      .all()
      .map((check) => JSON.stringify({ ...check, owner: undefined }).replace('"regex":"(?:)",', ""))
      .sort();
  const expected = await checksFrom({ "p.yml": stringify(contents["p.yml"]), "t.yml": stringify(contents["t.yml"]) });
  expect(expected).toHaveLength(218);
  expect(await checksFrom({ "probes.yaml": text })).toEqual(expected);
  expect(await checksFrom({ "probes.json": JSON.stringify(probes) })).toEqual(expected);
  const names = probes.map(({ metadata }) => metadata.name);
  expect(new Set(names).size).toBe(probes.length);
  expect(names.filter((name) => !/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(name))).toEqual([]);
  expect(Math.max(...probes.map((one) => JSON.stringify(one).length))).toBeLessThan(200_000);
  expect(said).toEqual([expect.stringContaining("do not follow them"), expect.stringContaining('namespace="shop"')]);
});

test("the chart's values give the same checks as the ServiceMonitors that the chart makes", async () => {
  const serviceMonitorValues = {
    enabled: true,
    defaults: { interval: "1m", additionalMetricsRelabels: { team: "ops" }, labels: { release: "kps" } },
    targets: [
      { name: "shop", url: "https://a.test", hostname: "h.test" },
      { name: "later", url: "{{ .Values.url }}" },
    ],
  };
  const values = await imported(
    { "v.yaml": { serviceMonitor: serviceMonitorValues } },
    { release: "edge", namespace: "monitoring" },
  );
  const set = (targetLabel, replacement) => ({ targetLabel, replacement });
  const monitor = serviceMonitor("shop", {
    interval: "1m",
    scrapeTimeout: "30s",
    params: { target: ["https://a.test"], hostname: ["h.test"] },
    metricRelabelings: [set("instance", "https://a.test"), set("target", "shop"), set("team", "ops")],
  });
  monitor.metadata.labels = { release: "kps" };
  const name = "edge-prometheus-blackbox-exporter";
  const objects = await imported({ "m.yaml": [monitor, service(name, { labels: EXPORTER_LABELS })] });
  expect(values.checks()).toEqual(objects.checks());
  expect(values.checks().map(({ labels }) => labels)).toEqual([
    { job: name, service: name, namespace: "monitoring", endpoint: "http", instance: "https://a.test" },
  ]);
  expect(values.said[0]).toMatch(/^v.yaml:\d+: serviceMonitor.targets\[1\]: holds a template/);
});

test("ScrapeConfigs, annotated Services and VMProbes keep their labels, and take no Probe's name", async () => {
  const vmProbe = {
    apiVersion: "operator.victoriametrics.com/v1beta1",
    kind: "VMProbe",
    metadata: { name: "web", namespace: "shop" },
    spec: {
      vmProberSpec: { url: "blackbox:9115" },
      targets: {
        kubernetes: [{ role: "node" }],
        staticConfig: {
          targets: ["v.test"],
          relabelingConfigs: [{ target_label: "__param_target", replacement: "w.test" }],
        },
      },
    },
  };
  const annotated = service("web", { namespace: "shop", annotations: { "prometheus.io/probe": "true" } }, [
    { port: 80 },
  ]);
  const { probes, checks, said } = await imported({
    "a.yaml": [probe("web"), scrapeConfigObject("web"), annotated, vmProbe],
  });
  expect(said).toEqual([expect.stringContaining("a Probe finds only Ingresses; list those with the role node")]);
  expect(probes.map(({ metadata }) => metadata.name)).toEqual(["web-2", "web-3", "web-4"]);
  expect(checks().map(({ labels }) => labels)).toEqual([
    { job: "scrapeConfig/shop/web", instance: "a.test" },
    { job: "kubernetes-services", instance: "web.shop.svc:80", namespace: "shop", service: "web" },
    { job: "probe/shop/web", instance: "w.test" },
  ]);
});

test("a job in a chart's values that discovers Ingresses becomes a Probe that does, and one with Consul is an error", async () => {
  const ingresses = blackboxJob("sites", undefined, {
    kubernetes_sd_configs: [{ role: "ingress" }],
    rules: [{ source_labels: ["__meta_kubernetes_ingress_name"], target_label: "name" }],
  });
  const consul = blackboxJob("consul", undefined, { consul_sd_configs: [{ token: "hunter2" }] });
  const { checks, said } = await imported({ "v.yaml": { extraScrapeConfigs: stringify([ingresses, consul]) } });
  const found = checks([ingress("web", { rules: [{ host: "a.test" }] })]);
  expect(found.map(({ labels, task }) => [labels, task.target])).toEqual([
    [{ job: "sites", instance: "a.test", name: "web" }, "a.test"],
  ]);
  expect(said).toEqual([expect.stringMatching(/^v.yaml:\d+: consul_sd_configs: Picket lacks this discovery/)]);
});
