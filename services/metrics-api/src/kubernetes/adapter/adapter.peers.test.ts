import { writeFileSync } from "node:fs";
import { startHttpTarget, writeTemp } from "@picket/testkit";
import { startPrometheus } from "@picket/testkit/peers";
import { beforeAll, expect, test, vi } from "vitest";
import { startApis } from "../testing/apis.ts";

const CUSTOM = "/apis/custom.metrics.k8s.io/v1beta2";
const EXTERNAL = "/apis/external.metrics.k8s.io/v1beta1";
const MANY = Array.from({ length: 600 }, (_, at) => `worker-5d8f7c9b6-${at}`);

const RULES = `
rules:
- seriesQuery: '{__name__=~"http_.*",namespace!=""}'
  seriesFilters: [{isNot: errors}]
  resources:
    overrides:
      namespace: {resource: namespace}
      pod_name: {resource: pod}
      app: {group: apps, resource: deployments}
      brand: {group: cheese.test, resource: brand}
  name: {matches: ^(.*)_total$, as: "\${1}_per_second"}
  metricsQuery: round(sum(irate(<<.Series>>{<<.LabelMatchers>>}[1m])) by (<<.GroupBy>>))
- seriesQuery: '{__name__=~"visitors|temperature"}'
  resources: {template: <<.Resource>>}
  metricsQuery: sum(<<.Series>>{<<.LabelMatchers>>}) by (<<.GroupBy>>)
- seriesQuery: visitors
  resources: {template: <<.Resource>>}
  name: {as: by_value}
  metricsQuery: visitors{pod=~"<<index .LabelValuesByName "pod">>",namespace="<<.LabelValuesByName.namespace>>"}
- seriesQuery: visitors
  resources: {template: <<.Resource>>}
  name: {as: unparsable}
  metricsQuery: sum(<<.Series>>
- seriesQuery: '{not a selector'
  resources: {template: <<.Resource>>}
  metricsQuery: up
externalRules:
- seriesQuery: queue_depth
  resources: {overrides: {team: {resource: namespace}}}
  metricsQuery: sum(<<.Series>>{<<.LabelMatchers>>}) by (queue)
- seriesQuery: queue_depth
  resources: {namespaced: false}
  name: {as: AllQueues}
  metricsQuery: scalar(sum(<<.Series>>{<<.LabelMatchers>>}))
- seriesQuery: visitors
  metricsQuery: sum(<<.Series>>{<<.LabelMatchers>>})
`;

/** With timestamps of their own, so that the rates are exact however late a scrape is. */
function exposition() {
  const nowMs = Date.now();
  const counter = (labels, perSecond) => `http_requests_total{${labels}} ${(nowMs / 1000) * perSecond} ${nowMs}`;
  return `${[
    counter('namespace="shop",pod_name="web-1",app="web",method="GET"', 10),
    counter('namespace="shop",pod_name="web-1",app="web",method="POST"', 2),
    counter('namespace="shop",pod_name="web-2",app="web",method="GET"', 5),
    counter('namespace="shop",pod_name="deleted",app="old",method="GET"', 1),
    counter('namespace="bank",pod_name="web-1",app="web",method="GET"', 700),
    'http_errors_total{namespace="shop",pod_name="web-1"} 1',
    'visitors{namespace="shop",pod="web-1",service="web"} 1.5',
    'visitors{namespace="shop",pod="web-2"} NaN',
    'visitors{namespace="bank",pod="web-1"} 40',
    ...MANY.map((pod) => `visitors{namespace="batch",pod="${pod}"} 1`),
    'temperature{node="n1"} -3',
    'queue_depth{team="shop",queue="a.b"} 3',
    'queue_depth{team="shop",queue="a-b"} 4',
    'queue_depth{team="bank",queue="a.b"} 50',
  ].join("\n")}\n`;
}

let apis;
let configFile;
const itemsAt = async (path) => (await apis.get(path)).body.items;
const namesIn = async (api) => (await apis.get(api)).body.resources.map(({ name }) => name);

beforeAll(async () => {
  const app = await startHttpTarget((_, response) =>
    response.setHeader("content-type", "text/plain; version=0.0.4").end(exposition()),
  );
  const job = { job_name: "app", scrape_interval: "1s", static_configs: [{ targets: [`127.0.0.1:${app.port}`] }] };
  const { url } = await startPrometheus({ scrape_configs: [job] });
  configFile = writeTemp("adapter.yaml", RULES);
  // Before the first scrape and with a long interval, as when both start together.
  const adapter = { configFile, prometheus: { url: new URL(url), headers: [] }, relistMs: 600_000, maxAgeMs: 600_000 };
  apis = await startApis({ adapter });
  Object.assign(apis.cluster.objects, {
    "/api/v1/namespaces/shop/pods": [{ name: "web-1", labels: { canary: "yes" } }, { name: "web-2" }, { name: "new" }],
    "/api/v1/namespaces/batch/pods": MANY.map((name) => ({ name })),
    "/api/v1/namespaces": [{ name: "shop" }, { name: "bank" }],
  });
  await vi.waitFor(
    async () => {
      expect(await itemsAt(`${CUSTOM}/namespaces/shop/pods/*/http_requests_per_second`)).toHaveLength(2);
      expect(await itemsAt(`${EXTERNAL}/namespaces/shop/queue_depth`)).toHaveLength(2);
      expect(await itemsAt(`${CUSTOM}/nodes/n1/temperature`)).toHaveLength(1);
    },
    { timeout: 90_000, interval: 250 },
  );
});

test("discovery lists each metric for the kinds that its labels name", async () => {
  const ofRules = (names) => names.filter((name) => !/picket_|probe_/.test(name)).sort();
  expect(ofRules(await namesIn(CUSTOM))).toEqual(
    [
      ...["deployments.apps", "namespaces", "pods"].map((kind) => `${kind}/http_requests_per_second`),
      ...["namespaces", "pods", "services"].flatMap((kind) => [
        `${kind}/visitors`,
        `${kind}/by_value`,
        `${kind}/unparsable`,
      ]),
      "nodes/temperature",
    ].sort(),
  );
  expect(ofRules(await namesIn(EXTERNAL))).toEqual(["AllQueues", "queue_depth", "visitors"]);
});

test.each([
  ["namespaces/shop/pods/*/http_requests_per_second", { "Pod web-1": "12", "Pod web-2": "5" }],
  ["namespaces/shop/pods/*/http_requests_per_second?labelSelector=!canary", { "Pod web-2": "5" }],
  ["namespaces/shop/pods/*/http_requests_per_second?labelSelector=nobody", {}],
  ["namespaces/shop/pods/*/http_requests_per_second?metricLabelSelector=method+notin+(GET,PUT)", { "Pod web-1": "2" }],
  ["namespaces/shop/pods/*/http_requests_per_second?metricLabelSelector=namespace=bank", {}],
  ["namespaces/bank/pods/web-1/http_requests_per_second", { "Pod web-1": "700" }],
  ["namespaces/shop/deployments.apps/web/http_requests_per_second", { "Deployment web": "17" }],
  ["namespaces/shop/metrics/http_requests_per_second", { "Namespace shop": "18" }],
  ["namespaces/*/http_requests_per_second", { "Namespace shop": "18", "Namespace bank": "700" }],
  ["namespaces/shop/pods/*/visitors", { "Pod web-1": "1500m" }],
  ["namespaces/shop/services/web/visitors", { "Service web": "1500m" }],
  ["namespaces/shop/pods/*/by_value?metricLabelSelector=namespace=bank", { "Pod web-1": "1500m" }],
  ["nodes/n1/temperature", { "Node n1": "-3" }],
])("custom %s", async (path, expected) => {
  const items = await itemsAt(`${CUSTOM}/${path}`);
  const values = items.map(({ describedObject: { kind, name }, value }) => [`${kind} ${name}`, value]);
  expect(Object.fromEntries(values)).toEqual(expected);
});

test("a query that names more pods than fit in a URL is answered", async () => {
  expect(await itemsAt(`${CUSTOM}/namespaces/batch/pods/*/visitors`)).toHaveLength(MANY.length);
});

test.each([
  ["shop/queue_depth", ["a-b 4", "a.b 3"]],
  ["shop/queue_depth?labelSelector=queue+in+(a.b,c)", ["a.b 3"]],
  ["shop/queue_depth?labelSelector=team=bank", []],
  ["shop/queue_depth?labelSelector=!queue", []],
  ["*/allqueues?labelSelector=queue", ["all 57"]],
  ["bank/visitors", ["all 40"]],
])("external %s", async (path, expected) => {
  const items = await itemsAt(`${EXTERNAL}/namespaces/${path}`);
  expect(items.map(({ metricLabels, value }) => `${metricLabels.queue ?? "all"} ${value}`).sort()).toEqual(expected);
});

test.each([
  ["namespaces/shop/pods/web-2/visitors", 404],
  [`namespaces/shop/pods/${encodeURIComponent('web-1"')}/by_value`, 404],
  ["namespaces/shop/nodes/n1/temperature", 404],
  ["namespaces/shop/pods/*/visitors?metricLabelSelector=a.test/b=c", 400],
  ["namespaces/shop/pods/*/visitors?metricLabelSelector=a>1", 400],
])("%s is refused with %i", async (path, code) => {
  expect((await apis.get(`${CUSTOM}/${path}`)).body.code).toBe(code);
});

test("a bad rule harms only itself, and the log says what is wrong with it", async () => {
  const { body } = await apis.get(`${CUSTOM}/namespaces/shop/pods/web-1/unparsable`);
  expect(body).toMatchObject({ code: 503, message: expect.stringContaining("the query of rules[3] failed") });
  expect(apis.lines.filter(({ level }) => level === "warn").map(({ msg, error }) => error ?? msg)).toEqual([
    expect.stringContaining("externalRules[2].resources: no label stands for the namespace"),
    expect.stringMatching(/^rules\[4\]: cannot list the series: Prometheus answered 400: .*parse error/),
    'rules[0]: the cluster has no resource "brand.cheese.test"',
    expect.stringMatching(/^Prometheus answered 400: .*parse error/),
  ]);
});

test("a changed file takes effect, and a broken one does not", async () => {
  writeFileSync(configFile, RULES.replace("AllQueues", "probe_success"));
  await expect.poll(() => itemsAt(`${EXTERNAL}/namespaces/a/probe_success`)).toMatchObject([{ value: "57" }]);
  expect(await namesIn(EXTERNAL)).not.toContain("AllQueues");
  writeFileSync(configFile, "rules: [{seriesQuery: up}]");
  await expect.poll(() => apis.lines.find(({ level }) => level === "error")?.error).toContain("metricsQuery: required");
  expect(await itemsAt(`${EXTERNAL}/namespaces/a/probe_success`)).toMatchObject([{ value: "57" }]);
});
