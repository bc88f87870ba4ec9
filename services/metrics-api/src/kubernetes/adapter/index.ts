import { formatDiagnostic } from "@picket/documents";
import { Gauge } from "prom-client";
import type { Platform } from "../../platform.ts";
import { reloadOnChange } from "../../reload.ts";
import type { MetricCatalog } from "../catalog.ts";
import { readAdapterConfig } from "./config.ts";
import { Prometheus, type PrometheusOptions } from "./prometheus.ts";
import { type RelistOptions, RuleCatalog } from "./rule-catalog.ts";

export interface AdapterOptions extends RelistOptions {
  readonly configFile: string;
  readonly prometheus: PrometheusOptions;
}

/** Offers what prometheus-adapter's rules make of a Prometheus. Throws UsageError for a file that cannot be used. */
export async function addAdapter(
  platform: Platform,
  options: AdapterOptions,
  builtin: MetricCatalog,
): Promise<RuleCatalog> {
  const { service, kube, ownFaults } = platform;
  const { log, registry } = service;
  const { configFile } = options;
  const prometheus = new Prometheus(options.prometheus);
  service.defer(() => prometheus.close());
  // A mistake in these files stops the start. After the start, the last good version stays in use.
  await prometheus.credentials();
  await readAdapterConfig(configFile);

  const loaded = new Gauge({
    name: "picket_adapter_config_last_reload_successful",
    help: "Whether the file of Prometheus rules could be used when it last changed.",
    registers: [registry],
  });
  const failing = new Gauge({
    name: "picket_adapter_failing_rules",
    help: "Rules whose series could not be listed in Prometheus at the last attempt.",
    registers: [registry],
  });
  const onListed = (failingRules: number): void => {
    failing.set(failingRules);
    const detail = `Prometheus does not list the series of ${failingRules} of its rules; the log has the cause`;
    const fault = { kind: "AdapterRules", name: configFile, reason: "failing_rules", detail };
    if (failingRules > 0) ownFaults.set(fault.reason, fault);
    else ownFaults.delete(fault.reason);
  };
  const catalog = new RuleCatalog({ ...options, prometheus, kube, log, builtin, onListed });
  reloadOnChange(platform, [configFile], {
    async load() {
      const { rules, diagnostics } = await readAdapterConfig(configFile);
      for (const warning of diagnostics) log.warn(formatDiagnostic(warning));
      catalog.setRules(rules);
      loaded.set(1);
      log.info({ file: configFile, rules: rules.length }, "read the Prometheus rules");
    },
    fault: {
      kind: "AdapterRules",
      name: configFile,
      reason: "invalid_rules",
      detail: "the last good rules stay in force",
    },
    onError(error) {
      loaded.set(0);
      log.error({ error }, "keeping the earlier Prometheus rules");
    },
  });
  service.run((signal) => catalog.run(signal));
  return catalog;
}
