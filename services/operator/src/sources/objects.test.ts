import { documentOf } from "@picket/documents";
import { expect, test } from "vitest";
import { notesOn } from "../discovery.ts";
import { diagnose } from "../notes.ts";
import { createPlanner } from "../plan/plan.ts";
import { Planning } from "../plan/planning.ts";
import { DEFAULT_SETTINGS } from "../settings.ts";
import { EXPORTER_LABELS, scrapeConfigObject, service, serviceMonitor } from "../testing/fixtures.ts";
import { parseExporterObject } from "./objects.ts";
import { findServiceTargets, readService } from "./services.ts";

const SETTINGS = { ...DEFAULT_SETTINGS, ownNamespace: "picket", platformNamespaces: new Set(["monitoring"]) };
const exporter = service("prober", { labels: { ...EXPORTER_LABELS, team: "ops", role: "edge" } });

function plan(object, services = [exporter], running = []) {
  const checks = [];
  const said = [];
  for (const { job, document, fields, diagnostics } of parseExporterObject(documentOf(object, "object"), SETTINGS)) {
    said.push(...diagnostics);
    if (!job) continue;
    const known = services.map((one) => readService(documentOf(one, "service"), "default"));
    const found =
      job.source.type === "services" ? findServiceTargets(job.source, known, running, SETTINGS) : { groups: [] };
    const result = new Planning(createPlanner(job, SETTINGS)(found.groups)).finish();
    checks.push(...Array.from(result.plan?.checks.values() ?? [], ({ check }) => check));
    said.push(...diagnose(document, result.plan ? notesOn(result.plan, found) : [result.refusal], fields));
  }
  return { checks, said: said.map(({ reason, field, message }) => `${reason} ${field}: ${message}`) };
}

test("a ServiceMonitor's target has the labels that its Service gives it", () => {
  const { checks, said } = plan(
    serviceMonitor("web", { interval: "5s" }, { jobLabel: "role", targetLabels: ["team", "none"] }),
  );
  const labels = {
    job: "edge",
    instance: "https://a.test",
    namespace: "monitoring",
    service: "prober",
    endpoint: "http",
    team: "ops",
  };
  expect(checks.map((check) => check.labels)).toEqual([labels]);
  expect([checks[0].task, said]).toMatchObject([
    { target: "https://a.test", timeoutMs: 5000, tenant: "monitoring" },
    [],
  ]);
});

test("without the exporter's Service, a monitor keeps its labels and can still be edited", () => {
  const relabelings = [{ sourceLabels: ["job"], targetLabel: "job", replacement: "$1-x" }];
  const monitor = (interval) => serviceMonitor("web", { interval, relabelings }, { targetLabels: ["team"] });
  const before = plan(monitor("20s")).checks;
  const after = plan(monitor("40s"), [], plan(monitor("20s"), [], before).checks);
  expect(after.checks).toEqual([{ ...before[0], intervalMs: 40_000 }]);
  expect(after.said).toEqual([expect.stringMatching(/^NoService spec.selector: .*monitoring\/prober/)]);
  expect(plan(monitor("20s"), []).checks[0].labels.service).toBe("edge-prometheus-blackbox-exporter");
});

test.for([
  ["an application's", serviceMonitor("a", { path: "/metrics", interval: "never" })],
  ["one whose own path is /probe", serviceMonitor("a", { params: undefined })],
  [
    "json_exporter's, by its selector",
    serviceMonitor("a", { interval: "x" }, { selector: { matchLabels: { app: "json-exporter" } } }),
  ],
  [
    "ssl_exporter's, by its Service",
    serviceMonitor("a", { basicAuth: { a: "b" } }, { selector: { matchLabels: { app: "tls" } } }),
  ],
  [
    "a ScrapeConfig for nodes",
    scrapeConfigObject("a", { metricsPath: undefined, fileSDConfigs: [{ files: ["/a.json"] }] }),
  ],
  ["a Pushgateway's Service", service("a", { annotations: { "prometheus.io/probe": "pushgateway" } })],
])("an object that is %s causes no noise", ([, object]) => {
  const ssl = service("tls", { labels: { app: "tls" } }, [{ name: "http", port: 9219 }]);
  expect(plan(object, [exporter, ssl])).toEqual({ checks: [], said: [] });
});

const toExporter = { targetLabel: "__address__", replacement: "blackbox:9115" };
const fromLabel = (name) => ({
  params: {},
  relabelings: [{ sourceLabels: [name], targetLabel: "__param_target" }, toExporter],
});

test.for([
  [
    serviceMonitor("a", {}, { namespaceSelector: { any: true } }, "shop"),
    /spec.namespaceSelector: .*--platform-namespace/,
  ],
  [serviceMonitor("a", {}, { namespaceSelector: { matchNames: ["monitoring"] } }, "shop"), /finds Services only there/],
  [
    serviceMonitor("a", { relabelings: [{ targetLabel: "namespace", replacement: "bank" }] }, {}, "shop"),
    /namespace="bank"/,
  ],
  [serviceMonitor("a", { interval: "5s", scrapeTimeout: "9s" }), /spec.endpoints\[0\].scrapeTimeout: .*shorten it/],
  [serviceMonitor("a", fromLabel("__address__")), /spec.endpoints\[0\].relabelings: its targets are the pods/],
  [
    scrapeConfigObject("a", { staticConfigs: [{ targets: ["a.test"], labels: { namespace: "bank" } }] }),
    /namespace="bank"/,
  ],
  [scrapeConfigObject("a", { fileSDConfigs: [{ files: ["/a.json"] }] }, "picket"), /spec.fileSDConfigs: .*reads none/],
  [
    scrapeConfigObject("a", { httpSDConfigs: [{ url: "http://a.test" }] }),
    /spec.httpSDConfigs: Picket lacks this discovery/,
  ],
])("a bad object is refused with its field and the mend: %#", ([object, pattern]) => {
  expect(plan(object)).toEqual({ checks: [], said: [expect.stringMatching(pattern)] });
});

test("a monitor that takes its targets from Services has none without them", () => {
  const monitor = serviceMonitor("a", fromLabel("__meta_kubernetes_service_name"));
  const { checks } = plan(monitor);
  expect(checks.map(({ task }) => task.target)).toEqual(["prober"]);
  expect(plan(monitor, [], checks).checks).toEqual([]);
});

test("a team's ScrapeConfig has no namespace label, needs grants, and its metric rules keep to the namespace", () => {
  const metricRelabelings = [{ targetLabel: "namespace", replacement: "bank" }];
  const [check] = plan(scrapeConfigObject("web", { metricRelabelings })).checks;
  expect([check.labels, check.task.tenant]).toEqual([{ job: "scrapeConfig/shop/web", instance: "a.test" }, "shop"]);
  expect(check.metricRelabelings.at(-1)).toMatchObject({ targetLabel: "namespace", replacement: "shop" });
});

test("each port of an annotated Service is probed, with the Service's labels but never another namespace's", () => {
  const metadata = {
    namespace: "shop",
    annotations: { "prometheus.io/probe": "true" },
    labels: { "a.b/c": "d", namespace: "bank" },
  };
  const { checks } = plan(service("web", metadata, [{ port: 80 }, { port: 53 }, { port: 53, protocol: "UDP" }]));
  const labels = { job: "kubernetes-services", namespace: "shop", service: "web", a_b_c: "d" };
  expect(checks.map((check) => check.labels)).toEqual(
    [80, 53].map((port) => ({ ...labels, instance: `web.shop.svc:${port}` })),
  );
});
