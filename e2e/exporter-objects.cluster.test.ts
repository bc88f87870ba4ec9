import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanUp, ROOT, runPicket, select, writeTemp } from "@picket/testkit";
import { apply, createNamespace, kubectl, labDir } from "@picket/testkit/cluster";
import { expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { eventsOf, installCrd, remove } from "./testing/cluster-objects.ts";
import { startProbing } from "./testing/probing.ts";

const GROUP = "monitoring.coreos.com";
const FLAGS = ["--service-monitors", "--scrape-configs", "--annotated-services"];

/** A kubeconfig with the rights that the operator's manifests and the three components give. */
async function operatorAccount(namespace) {
  const components = FLAGS.map((flag) => `components/${flag.slice(2)}/rbac.yaml`);
  const rules = ["base/operator.yaml", ...components]
    .flatMap((path) => parseAllDocuments(readFileSync(join(ROOT, "deploy", path), "utf8")))
    .flatMap((document) => document.toJS().rules ?? []);
  await apply({
    apiVersion: "rbac.authorization.k8s.io/v1",
    kind: "ClusterRole",
    metadata: { name: namespace },
    rules,
  });
  await kubectl([
    "create",
    "clusterrolebinding",
    namespace,
    `--clusterrole=${namespace}`,
    `--serviceaccount=${namespace}:default`,
  ]);
  cleanUp(() => remove("clusterrole,clusterrolebinding", namespace));
  const config = parse(readFileSync(join(labDir(), "kubeconfig"), "utf8"));
  config.users[0].user = { token: (await kubectl(["create", "token", "-n", namespace, "default"])).trim() };
  config.contexts[0].context.namespace = namespace;
  return writeTemp("kubeconfig", JSON.stringify(config));
}

test("ServiceMonitors, ScrapeConfigs and annotated Services run, and outlive the exporter's Service", async () => {
  const [probing, own, team] = await Promise.all([startProbing(), createNamespace(), createNamespace()]);
  const { startOperator, series, target, api } = probing;
  const [kubeconfig] = await Promise.all([operatorAccount(own), installCrd(GROUP, "ServiceMonitor")]);
  cleanUp(() => remove(`crd/probes.${GROUP}`));
  const start = (...flags) => startOperator(`--kubeconfig=${kubeconfig}`, "--scrape-interval=1s", ...flags);
  const operator = await start(...FLAGS);
  expect(operator.lines.filter(({ level }) => level !== "info")).toEqual([]);

  const object = (apiVersion, kind, name, spec, metadata = {}) => ({
    apiVersion,
    kind,
    metadata: { name, namespace: team, ...metadata },
    spec,
  });
  const service = (name, metadata) =>
    object("v1", "Service", name, { ports: [{ name: "http", port: 9115 }] }, metadata);
  const monitor = (name, endpoint, spec = {}) =>
    object(`${GROUP}/v1`, "ServiceMonitor", name, {
      selector: { matchLabels: { app: "prober" } },
      endpoints: [{ port: "http", path: "/probe", params: { target: [`${target.url}/monitor`] }, ...endpoint }],
      ...spec,
    });
  const scrapeConfig = (name, spec) =>
    object(`${GROUP}/v1alpha1`, "ScrapeConfig", name, {
      metricsPath: "/probe",
      params: { module: ["ours"], target: [target.url] },
      ...spec,
    });
  const good = [
    service("exporter", { labels: { app: "prober" } }),
    service("web", { namespace: own, annotations: { "prometheus.io/probe": "true" }, labels: { tier: "front" } }),
    monitor("web"),
    scrapeConfig("web", { staticConfigs: [{ targets: ["blackbox:9115"] }] }),
  ];
  await apply(object("picket.dev/v1alpha1", "ProbeModule", "ours", { prober: "http" }));
  await installCrd(GROUP, "ScrapeConfig", "v1alpha1");
  await apply(
    ...good,
    monitor("app", { path: "/metrics", interval: "never" }),
    monitor("greedy", {}, { namespaceSelector: { any: true } }),
    scrapeConfig("files", { fileSDConfigs: [{ files: [writeTemp("t.json", '[{"targets": ["blackbox:9115"]}]')] }] }),
  );
  const labels = async () =>
    select(await series(), "up")
      .map((sample) => sample.labels)
      .sort((a, b) => a.job.localeCompare(b.job));
  const expected = [
    { job: "exporter", instance: `${target.url}/monitor`, namespace: team, service: "exporter", endpoint: "http" },
    { job: "kubernetes-services", instance: `web.${own}.svc:9115`, namespace: own, service: "web", tier: "front" },
    { job: `scrapeConfig/${team}/web`, instance: "blackbox:9115" },
  ];
  await expect.poll(labels, { timeout: 20_000 }).toEqual(expected);
  await expect.poll(probing.passing).toEqual([expected[0].job, expected[2].job]);
  await expect
    .poll(() => eventsOf(team, "greedy"))
    .toEqual([expect.stringMatching(/InvalidProbe x1 spec.namespaceSelector: .*remove/)]);
  await expect
    .poll(() => eventsOf(team, "files"))
    .toEqual([expect.stringMatching(/InvalidProbe x1 spec.fileSDConfigs: /)]);
  expect(await kubectl(["describe", "-n", team, "servicemonitor/greedy"])).toContain("InvalidProbe");
  expect(await eventsOf(team, "app")).toEqual([]);
  const faults = async () =>
    (await (await fetch(`${api.url}/api/v1/targets?state=error`)).json()).targets.filter(({ kind }) => kind);
  await expect
    .poll(async () => (await faults()).map(({ probe }) => probe).sort())
    .toEqual(["scrapeconfig:files", "servicemonitor:greedy"]);

  await operator.stop();
  await remove("-n", team, "service/exporter");
  await apply(monitor("web", { params: { target: [`${target.url}/edited`] } }));
  await start("--service-monitors");
  await expect.poll(labels).toEqual([{ ...expected[0], instance: `${target.url}/edited` }]);
  await expect.poll(() => eventsOf(team, "web")).toEqual([expect.stringContaining("NoService")]);

  const { stdout } = await runPicket(["import", writeTemp("objects.json", JSON.stringify(good))]);
  expect(await kubectl(["apply", "--dry-run=server", "-f", "-"], stdout)).toMatch(/(?:.*created.*\n){3}/);
}, 90_000);
