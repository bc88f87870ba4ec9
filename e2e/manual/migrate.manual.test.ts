import { writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cleanUp, freePort, runPicket, startHttpTarget, writeTemp } from "@picket/testkit";
import { apply, kubectl, LAB_ADDRESS } from "@picket/testkit/cluster";
import { startBlackboxExporter, startPrometheus } from "@picket/testkit/peers";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { toolPath } from "../../scripts/tools.ts";
import { remove } from "../testing/cluster-objects.ts";
import { helm } from "../testing/helm.ts";
import { get, importImages, METRICS_API, probeSeries, SLOW } from "../testing/installation.ts";
import { examplesIn } from "./testing/examples.ts";
import {
  applyForNow,
  exposeServer,
  installOperatorObjects,
  startApiOwner,
  writeOldConditions,
} from "./testing/old-stack.ts";
import { folderWith, runPage } from "./testing/runner.ts";

// One cluster is migrated, page by page. The first test installs Picket, and the others need only that one.

const LAB_IMAGES = "global.imageRegistry=localhost,images.picket.tag=lab,images.nats.tag=lab";
const SHOP = "http://web.shop.svc";
const OLD_USAGE = { cpu: "777m", memory: "777Mi" };

const modules = (statusOfDiffers) => `modules:
  http_2xx: {prober: http, http: {preferred_ip_protocol: ip4}}
  differs: {prober: http, http: {preferred_ip_protocol: ip4, valid_status_codes: [${statusOfDiffers}]}}`;

const ADAPTER_RULES = `rules:
  - seriesQuery: 'http_requests_total{namespace!="",pod!=""}'
    resources:
      overrides: {namespace: {resource: namespace}, pod: {resource: pod}}
    name: {matches: "^(.*)_total$", as: "\${1}_per_second"}
    metricsQuery: sum(rate(<<.Series>>{<<.LabelMatchers>>}[2m])) by (<<.GroupBy>>)
`;

const NFS_MONITOR = {
  plugin: "filelog",
  pluginConfig: { timestamp: "^.{15}", message: "kernel: (.*)", timestampFormat: "Jan _2 15:04:05" },
  logPath: "/var/log/kern.log",
  source: "nfs-monitor",
  conditions: [{ type: "NfsNotResponding", reason: "NfsResponds", message: "NFS servers respond" }],
  rules: [
    { type: "permanent", condition: "NfsNotResponding", reason: "NfsHangs", pattern: "nfs: .* not responding.*" },
  ],
};

let dir;
let env;
let prometheus;

const run = (page, options = {}) => runPage(page, { dir, env, ...options });
const picketJobs = async () =>
  (await probeSeries()).filter(({ name }) => name === "up").map(({ labels }) => labels.job);

async function startShop() {
  await apply(`
{apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: web, labels: {app: web}},
 spec: {terminationGracePeriodSeconds: 0, containers: [{name: web, image: "localhost/busybox:lab",
        command: [sh, -c, "mkdir /www && echo ok > /www/index.html && exec httpd -f -p 8080 -h /www"]}]}}
---
{apiVersion: v1, kind: Service, metadata: {namespace: shop, name: web}, spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}}`);
}

/** Prometheus runs two Probes through the exporter. For one, the exporter's module is not Picket's, so the two disagree. */
async function startExporterAndPrometheus() {
  const exporter = await startBlackboxExporter(writeTemp("blackbox.yml", modules(418)));
  const probe = (name, module) => `---
{apiVersion: monitoring.coreos.com/v1, kind: Probe, metadata: {namespace: shop, name: ${name}},
 spec: {module: ${module}, interval: 5s, prober: {url: "127.0.0.1:${exporter.port}"}, targets: {staticConfig: {static: ["${SHOP}"]}}}}
`;
  const probes = probe("web", "http_2xx") + probe("differs", "differs");
  await apply(probes);
  const rendered = parse((await runPicket(["render", writeTemp("probes.yaml", probes)])).stdout);

  const app = await startHttpTarget((_, response) => {
    response.setHeader("content-type", "text/plain; version=0.0.4");
    response.end(`http_requests_total{namespace="shop",pod="web"} ${Date.now() / 1000}\n`);
  });
  const job = (job_name, url) => ({
    job_name,
    honor_labels: true,
    scrape_interval: "5s",
    static_configs: [{ targets: [new URL(url).host] }],
  });
  const port = await freePort();
  const scrape_configs = [...rendered.scrape_configs, job("picket", METRICS_API), job("app", app.url)];
  prometheus = await startPrometheus({ scrape_configs }, [`--web.listen-address=${LAB_ADDRESS}:${port}`]);
  await exposeServer("monitoring", "prometheus-k8s", 9090, port);
}

async function startMetricsServerAndAdapter() {
  const pods = { name: "pods", kind: "PodMetrics", namespaced: true, verbs: ["get", "list"] };
  const items = [{ metadata: { namespace: "shop", name: "web" }, containers: [{ name: "web", usage: OLD_USAGE }] }];
  await startApiOwner("kube-system", "metrics-server", "metrics.k8s.io", [pods], {
    "/namespaces/shop/pods": { apiVersion: "metrics.k8s.io/v1beta1", kind: "PodMetricsList", items },
  });
  const metric = { name: "pods/http_requests_per_second", kind: "MetricValueList", namespaced: true, verbs: ["get"] };
  await startApiOwner("monitoring", "prometheus-adapter", "custom.metrics.k8s.io", [metric]);
}

async function uninstall() {
  expect((await runPicket(["uninstall"])).code).toBe(0);
  await helm(["uninstall", "picket", "--namespace", "picket", "--ignore-not-found"]);
}

beforeAll(async () => {
  await importImages();
  dir = folderWith("deploy/chart", "deploy/components/labelled-probes");
  writeFileSync(join(dir, "blackbox.yml"), modules(200));
  env = { PATH: [dirname(await toolPath("helm")), process.env.PATH].join(delimiter) };

  for (const name of ["shop", "monitoring"]) await kubectl(["create", "namespace", name]);
  cleanUp(() => remove("namespace", "shop", "monitoring", "picket", "--timeout=200s"));
  await kubectl(["wait", "--for=create", "--timeout=60s", "-n", "shop", "serviceaccount/default"]);
  await startShop();
  await installOperatorObjects();
  await startExporterAndPrometheus();
  await startMetricsServerAndAdapter();
  cleanUp(uninstall);
});

test("migrate a cluster: the query finds the one target on which the shadow disagrees", async () => {
  const [query] = examplesIn("docs/tasks/migrate.md", "promql");
  const jobsOf = async (expression) => (await prometheus.query(expression)).map(({ labels }) => labels.job);
  await run("docs/tasks/migrate.md", {
    replace: { "images.picket.registry=REGISTRY": LAB_IMAGES },
    steps: {
      async compare(page) {
        await expect.poll(() => jobsOf('probe_success{job=~".*/web"} == 1'), SLOW).toHaveLength(2);
        await expect.poll(() => jobsOf(query), SLOW).toEqual(["probe/shop/differs"]);
        await page.stop("port-forward");
      },
    },
  });
  await expect.poll(picketJobs, SLOW).toEqual([]);
  expect((await get("apiservice", "v1beta1.metrics.k8s.io")).spec.service.name).toBe("metrics-server");
});

test("migrate from Probes", async () => {
  await run("docs/tasks/migrate-from-probes.md");
  expect((await get("prometheus", "-n", "monitoring", "k8s")).spec.probeSelector).toEqual({
    matchExpressions: [{ key: "picket.dev/managed", operator: "DoesNotExist" }],
  });
  await expect.poll(picketJobs, SLOW).toEqual([]);
});

test("migrate from ServiceMonitors", async () => {
  await applyForNow(`
{apiVersion: v1, kind: Service, metadata: {namespace: monitoring, name: blackbox, labels: {app: blackbox}},
 spec: {ports: [{name: http, port: 9115}]}}
---
{apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {namespace: monitoring, name: blackbox-shop},
 spec: {selector: {matchLabels: {app: blackbox}},
        endpoints: [{port: http, path: /probe, params: {module: [http_2xx], target: ["${SHOP}"]}}]}}`);
  await run("docs/tasks/migrate-from-service-monitors.md");
  await expect.poll(picketJobs, SLOW).toEqual([]);
});

test("import targets as Probes", async () => {
  writeFileSync(join(dir, "prometheus.yml"), examplesIn("docs/tasks/import-probes.md", "yaml")[0]);
  await run("docs/tasks/import-probes.md");
  await expect.poll(picketJobs, SLOW).toEqual([]);
});

test("migrate from metrics-server, and back", async () => {
  const top = () => kubectl(["top", "pods", "-n", "shop"]);
  await run("docs/tasks/migrate-from-metrics-server.md", {
    steps: { served: () => expect.poll(top, SLOW).not.toContain(OLD_USAGE.memory) },
  });
  await expect.poll(top, SLOW).toContain(OLD_USAGE.memory);
});

test("migrate from prometheus-adapter, and back", async () => {
  const metadata = { namespace: "monitoring", name: "adapter-config" };
  await apply({ apiVersion: "v1", kind: "ConfigMap", metadata, data: { "config.yaml": ADAPTER_RULES } });
  await run("docs/tasks/migrate-from-prometheus-adapter.md");
});

test("migrate from node-problem-detector, which gets its conditions back by writing them", async () => {
  const types = ["NfsNotResponding", "KernelDeadlock"];
  const leftToOldDetector = async () =>
    (await get("nodes")).items
      .flatMap(({ status }) => status.conditions)
      .filter(({ reason }) => reason === "FromOldDetector");
  const problems = async () => (await runPicket(["problems"])).stdout;
  writeFileSync(join(dir, "nfs-monitor.json"), JSON.stringify(NFS_MONITOR));
  await applyForNow(`
{apiVersion: apps/v1, kind: DaemonSet, metadata: {namespace: kube-system, name: node-problem-detector},
 spec: {selector: {matchLabels: {app: detector}}, template: {metadata: {labels: {app: detector}},
        spec: {containers: [{name: detector, image: "localhost/pause:lab"}]}}}}`);
  await writeOldConditions(types);

  await run("docs/tasks/migrate-from-node-problem-detector.md", {
    steps: {
      async "handed over"() {
        await expect.poll(leftToOldDetector, SLOW).toEqual([]);
        await expect.poll(problems, SLOW).not.toContain("Another detector");
      },
    },
  });
  await writeOldConditions(types);
  await expect.poll(problems, SLOW).toContain(`Another detector maintains ${types.join(", ")}`);
});
