import type { Path } from "@picket/documents";
import { formatDuration } from "@picket/go/durations";
import type { RelabelRule } from "@picket/relabel";
import { type ProbeNote, snakeCase } from "./notes.ts";
import { isSet } from "./parse/ignored-fields.ts";
import { withoutDefaults } from "./parse/relabel-rules.ts";
import type { ProbeJob } from "./parse/scrape-job.ts";
import type { Routes } from "./routes/routes.ts";

// Prometheus's configuration has these fields of a Probe under the same names, in snake case.
const LIMIT_FIELDS = ["sampleLimit", "targetLimit", "labelLimit", "labelNameLengthLimit", "labelValueLengthLimit"];
const PROTOCOL_FIELDS = ["scrapeProtocols", "fallbackScrapeProtocol", "followRedirects", "enableHttp2"];
const PROBER_FIELDS = ["proxyUrl", "noProxy", "proxyFromEnvironment"];
const TLS_FIELDS = ["insecureSkipVerify", "serverName", "minVersion", "maxVersion"];
const RULE_FIELDS = ["sourceLabels", "separator", "targetLabel", "regex", "modulus", "replacement", "action"];

/** Writes a scrape job in Prometheus's format, as for one shard. Fields that are undefined are not written. */
export function scrapeConfig(job: ProbeJob, routes: Routes): object {
  const { spec, params, metricRules } = job;
  const tls = inSnakeCase(spec.tlsConfig ?? {}, TLS_FIELDS);
  return {
    job_name: job.name,
    honor_timestamps: true,
    metrics_path: job.path,
    scrape_interval: formatDuration(job.intervalMs),
    scrape_timeout: formatDuration(job.timeoutMs),
    scheme: job.scheme,
    params: Object.keys(params).length > 0 ? params : undefined,
    ...inSnakeCase(spec, LIMIT_FIELDS),
    ...inSnakeCase(spec, ["keepDroppedTargets", "scrapeNativeHistograms", "nativeHistogramBucketLimit"]),
    always_scrape_classic_histograms: spec.scrapeClassicHistograms,
    convert_classic_histograms_to_nhcb: spec.convertClassicHistogramsToNHCB,
    ...inSnakeCase(spec, PROTOCOL_FIELDS),
    native_histogram_min_bucket_factor: Number(spec.nativeHistogramMinBucketFactor) || undefined,
    ...inSnakeCase(spec.prober ?? {}, PROBER_FIELDS),
    tls_config: isSet(tls) ? tls : undefined,
    ...discovery(job, routes),
    relabel_configs: job.rules.map(ruleConfig),
    metric_relabel_configs: metricRules.length > 0 ? metricRules.map(ruleConfig) : undefined,
  };
}

/** Notes the fields whose values are in objects that a file of Probes does not hold. */
export function unrenderedFields({ spec }: ProbeJob): ProbeNote[] {
  const { basicAuth, authorization, oauth2, bearerTokenSecret, scrapeClass } = spec;
  const { ca, cert, keySecret } = spec.tlsConfig ?? {};
  const leftOut = (parent: Path, values: object, place = "a Secret or a ConfigMap"): ProbeNote[] =>
    Object.entries(values)
      .filter(([, value]) => isSet(value))
      .map(([field]) => ({
        reason: "IgnoredField",
        path: ["spec", ...parent, field],
        message: `left out: its content is in ${place}`,
      }));
  return [
    ...leftOut([], { basicAuth, authorization, oauth2, bearerTokenSecret }),
    ...leftOut(["tlsConfig"], { ca, cert, keySecret }),
    ...leftOut(["prober"], { proxyConnectHeader: spec.prober?.proxyConnectHeader }),
    ...leftOut([], { scrapeClass }, "the Prometheus object"),
  ];
}

function discovery({ source }: ProbeJob, routes: Routes): object {
  if (source.type === "static") return { static_configs: [{ targets: source.targets, labels: source.labels }] };
  const { kinds, namespaces } = source;
  // Prometheus cannot discover HTTPRoutes, so those that were read with the Probe are written out.
  const written = (): object[] =>
    routes
      .find({ kinds: ["HTTPRoute"], namespaces })
      .flatMap(({ labels, targets }) =>
        targets.map(({ __address__: address, ...own }) => ({ targets: [address], labels: { ...labels, ...own } })),
      );
  const ingresses = [{ role: "ingress", namespaces: namespaces && { names: namespaces } }];
  return {
    kubernetes_sd_configs: kinds.includes("Ingress") ? ingresses : undefined,
    static_configs: kinds.includes("HTTPRoute") ? written() : undefined,
  };
}

function ruleConfig(rule: RelabelRule): object {
  return inSnakeCase(withoutDefaults(rule), RULE_FIELDS);
}

function inSnakeCase(values: Readonly<Record<string, unknown>>, fields: readonly string[]): object {
  return Object.fromEntries(fields.map((field) => [snakeCase(field), values[field]]));
}
