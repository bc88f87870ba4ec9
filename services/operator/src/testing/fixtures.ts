import { documentOf } from "@picket/documents";
import { untilAborted } from "@picket/service/tasks";
import { parseProbe } from "../parse/probe.ts";
import { createPlanner } from "../plan/plan.ts";
import { Planning } from "../plan/planning.ts";
import { Routes } from "../routes/routes.ts";
import { DEFAULT_SETTINGS } from "../settings.ts";

/** `spec` may also hold `static`, `labels` and `rules`, which go into its staticConfig. */
export function probe(name, { static: addresses = ["a.test"], labels, rules, ...spec } = {}, metadata = {}) {
  const whole = {
    apiVersion: "monitoring.coreos.com/v1",
    kind: "Probe",
    metadata: { name, namespace: "shop", ...metadata },
    spec: {
      prober: { url: "blackbox:9115" },
      targets: { staticConfig: { static: addresses, labels, relabelingConfigs: rules } },
      ...spec,
    },
  };
  return JSON.parse(JSON.stringify(whole));
}

export function ingress(name, spec, metadata = {}) {
  return {
    apiVersion: "networking.k8s.io/v1",
    kind: "Ingress",
    metadata: { name, namespace: "shop", ...metadata },
    spec,
  };
}

/** The checks of one Probe, and what is said of it as `[reason, field, message]`. */
export function planOf(object, { routing = [], ...overrides } = {}) {
  const settings = { ...DEFAULT_SETTINGS, ...overrides };
  const { job, diagnostics } = parseProbe(documentOf(object, "probe"), settings);
  const routes = new Routes();
  for (const item of routing) {
    routes.set(item.kind, `${item.metadata.namespace}/${item.metadata.name}`, documentOf(item, item.kind));
  }
  const steps = job && createPlanner(job, settings)(job.source.type === "routes" ? routes.find(job.source) : []);
  const { plan, refusal } = steps ? new Planning(steps).finish() : {};
  const found = (refusal ? [refusal] : (plan?.notes ?? [])).map(({ reason, path, message }) => ({
    ...documentOf(object, "probe").diagnose(path, message),
    reason,
  }));
  return {
    checks: [...(plan?.checks.values() ?? [])].map(({ check }) => ({ ...check, limits: plan.limits })),
    notes: [...diagnostics, ...found].map(({ reason, field, message }) => [reason, field, message]),
  };
}

/** Stands for the ProbeModules in a test that has none. */
export const NO_MODULES = {
  versionOf: () => undefined,
  namesIn: () => [],
  markComplete: () => {},
  run: (_, signal) => untilAborted(signal),
};

/** A job of `prometheus.yml` with the usual three rules. `rules` come after those. */
export function blackboxJob(name, targets, { rules = [], ...rest } = {}) {
  return {
    job_name: name,
    metrics_path: "/probe",
    params: { module: ["http_2xx"] },
    static_configs: targets && [{ targets }],
    relabel_configs: [
      { source_labels: ["__address__"], target_label: "__param_target" },
      { source_labels: ["__param_target"], target_label: "instance" },
      { target_label: "__address__", replacement: "blackbox:9115" },
      ...rules,
    ],
    ...rest,
  };
}

export const EXPORTER_LABELS = {
  "app.kubernetes.io/name": "prometheus-blackbox-exporter",
  "app.kubernetes.io/instance": "edge",
};

/** `endpoint` is merged into its one endpoint. */
export function serviceMonitor(name, endpoint = {}, spec = {}, namespace = "monitoring") {
  const params = { module: ["http_2xx"], target: ["https://a.test"] };
  return {
    apiVersion: "monitoring.coreos.com/v1",
    kind: "ServiceMonitor",
    metadata: { name, namespace },
    spec: {
      selector: { matchLabels: EXPORTER_LABELS },
      endpoints: [{ port: "http", path: "/probe", params, ...endpoint }],
      ...spec,
    },
  };
}

export function service(name, metadata = {}, ports = [{ name: "http", port: 9115 }]) {
  return {
    apiVersion: "v1",
    kind: "Service",
    metadata: { name, namespace: "monitoring", ...metadata },
    spec: { ports },
  };
}

export function scrapeConfigObject(name, spec = {}, namespace = "shop") {
  const relabelings = [
    { sourceLabels: ["__address__"], targetLabel: "__param_target" },
    { sourceLabels: ["__param_target"], targetLabel: "instance" },
    { targetLabel: "__address__", replacement: "blackbox:9115" },
  ];
  return {
    apiVersion: "monitoring.coreos.com/v1alpha1",
    kind: "ScrapeConfig",
    metadata: { name, namespace },
    spec: { metricsPath: "/probe", staticConfigs: [{ targets: ["a.test"] }], relabelings, ...spec },
  };
}
