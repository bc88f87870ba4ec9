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
