import { resolve } from "node:path";
import type { CheckOwner } from "@picket/bus/checks";
import {
  type Diagnostic,
  type Document,
  DocumentError,
  decode,
  fields,
  isMapping,
  matchNames,
  type Path,
} from "@picket/documents";
import { limit, looseObject } from "@picket/kinds/probe";
import { ACTIONS, completeRule, type RelabelRule } from "@picket/relabel";
import * as z from "zod";
import { type JobFields, type RefuseProbe, snakeCase } from "../notes.ts";
import { type ParsedProbe, textAt } from "../parse/probe.ts";
import { applyPolicy, checkRules, type ListedTargets, limitsOf, type ScrapeJob } from "../parse/scrape-job.ts";
import { readTiming, type TimingDefaults } from "../parse/timing.ts";
import type { ProbeSettings } from "../settings.ts";
import { filesIn, type PrometheusConfig } from "./prometheus-config.ts";
import { fieldsOf, itemsOf, type KnownFields, noteOtherFields, paramsSchema, readSource } from "./reading.ts";
import type { JobOutline } from "./recognize.ts";
import { groupsSchema, readTargetFile, targetGroupOf } from "./target-file.ts";

/** One entry of `scrape_configs`. */
export interface WrittenJob {
  readonly name: string;
  readonly document: Document;
  /** The file that holds it. Its relative paths start from there. */
  readonly config: PrometheusConfig;
  /** The configuration whose `global` applies, which may include that file. */
  readonly root: PrometheusConfig;
}

const PROMETHEUS_DEFAULTS: TimingDefaults = { scrapeIntervalMs: 60_000, scrapeTimeoutMs: 10_000 };
const FILE_PATTERN = /^[^*]*(?:\*[^/]*)?\.(?:json|ya?ml)$/i;
const TIMING_FIELDS = { interval: "scrape_interval", scrapeTimeout: "scrape_timeout" } as const;

const FIELDS: JobFields = {
  spec: [],
  targets: [],
  prober: ["relabel_configs"],
  module: ["params", "module"],
  metricRelabelings: ["metric_relabel_configs"],
  targetLimit: ["target_limit"],
};

/** Prometheus reads these as empty text when they have no value, and not as their defaults. */
const TEXT_FIELDS = ["separator", "regex", "replacement"];

const ruleSchema = z.preprocess(
  (rule) => {
    if (!isMapping(rule)) return rule;
    return { ...rule, ...Object.fromEntries(TEXT_FIELDS.filter((key) => rule[key] === null).map((key) => [key, ""])) };
  },
  fields.object({
    source_labels: z.array(z.string()).optional(),
    separator: z.string().optional(),
    regex: z.string().optional(),
    target_label: z.string().optional(),
    replacement: z.string().optional(),
    modulus: limit(""),
    action: z.preprocess((name) => (typeof name === "string" ? name.toLowerCase() : name), z.enum(ACTIONS)).optional(),
  }),
);

/** A job takes these from `global` unless it has its own. */
const inherited = {
  scrape_interval: z.string().optional(),
  scrape_timeout: z.string().optional(),
  sample_limit: limit(""),
  target_limit: limit(""),
  label_limit: limit(""),
  label_name_length_limit: limit(""),
  label_value_length_limit: limit(""),
};

const fileConfigSchema = fields.object({
  files: z.array(z.string().regex(FILE_PATTERN, 'must end in .json, .yml or .yaml, with no "*" before the last "/"')),
  refresh_interval: z.string().optional(),
});

const jobShape = {
  job_name: z.string(),
  metrics_path: z.string().optional(),
  scheme: z.enum(["http", "https", "HTTP", "HTTPS"]).optional(),
  params: paramsSchema.optional(),
  honor_labels: fields.boolean().optional(),
  static_configs: groupsSchema.optional(),
  file_sd_configs: z.array(fileConfigSchema).optional(),
  relabel_configs: z.array(ruleSchema).optional(),
  metric_relabel_configs: z.array(ruleSchema).optional(),
  ...inherited,
};
const jobSchema = looseObject(jobShape);
const globalSchema = looseObject(inherited).nullish();

type JobSettings = z.infer<typeof jobSchema>;

const KNOWN_FIELDS: KnownFields = {
  read: Object.keys(jobShape),
  connection: [
    "authorization",
    "basic_auth",
    "bearer_token",
    "bearer_token_file",
    "http_headers",
    "no_proxy",
    "oauth2",
    "proxy_connect_header",
    "proxy_from_environment",
    "proxy_url",
    "tls_config",
  ],
  harmless: [
    "always_scrape_classic_histograms",
    "body_size_limit",
    "convert_classic_histograms_to_nhcb",
    "enable_compression",
    "enable_http2",
    "extra_scrape_metrics",
    "fallback_scrape_protocol",
    "follow_redirects",
    "honor_timestamps",
    "keep_dropped_targets",
    "metric_name_escaping_scheme",
    "metric_name_validation_scheme",
    "native_histogram_bucket_limit",
    "native_histogram_min_bucket_factor",
    "scrape_classic_histograms",
    "scrape_failure_log_file",
    "scrape_native_histograms",
    "scrape_protocols",
    "track_timestamps_staleness",
  ],
};

/** The labels of its target files are not among these. */
export function outlineOf({ document }: WrittenJob): JobOutline {
  const job = fieldsOf(document.value);
  // Any field may be a misspelt `metrics_path`, and such a job is to be reported.
  const paths = Object.entries(job).flatMap(([key, value]) => (key === "job_name" ? [] : [value]));
  const labels = itemsOf(job.static_configs).map((group) => fieldsOf(group).labels);
  return { paths, params: job.params, rules: job.relabel_configs, labels };
}

/** The patterns of its `file_sd_configs`, whether or not the job is valid. */
export function targetFilesOf({ document, config }: WrittenJob): ListedTargets["files"] {
  return itemsOf(document.at(["file_sd_configs"]).value).flatMap((written, configIndex) =>
    itemsOf(fieldsOf(written).files).flatMap((pattern, index) => {
      if (typeof pattern !== "string" || !FILE_PATTERN.test(pattern)) return [];
      return { pattern: resolve(config.folder, pattern), path: ["file_sd_configs", configIndex, "files", index] };
    }),
  );
}

/** `supported` names a further discovery, for a caller that sees to it. It never throws. */
export function parsePrometheusJob(
  written: WrittenJob,
  owner: CheckOwner,
  settings: ProbeSettings,
  supported: readonly string[] = [],
): ParsedProbe {
  const { document, root } = written;
  return readSource({ owner, document, fields: FIELDS }, (refuse): ScrapeJob | Diagnostic[] => {
    const ignored = noteOtherFields(
      document,
      [],
      { ...KNOWN_FIELDS, read: [...KNOWN_FIELDS.read, ...supported] },
      refuse,
    );
    const decoded = decode(document, jobSchema);
    if (!decoded.ok) return decoded.errors;
    const global = readGlobal(root, settings);
    if (Array.isArray(global)) return global;
    const job = decoded.value;
    const source = readListedTargets(written, job);
    if (Array.isArray(source)) return source;
    const timing = { interval: job.scrape_interval, scrapeTimeout: job.scrape_timeout };
    const rules = readRules(job, "relabel_configs", refuse);
    const metricRules = readRules(job, "metric_relabel_configs", refuse);
    return {
      name: written.name,
      owner,
      scheme: job.scheme?.toLowerCase() ?? "http",
      path: job.metrics_path ?? "/metrics",
      params: job.params ?? {},
      ...readTiming(timing, global, (field, message) => refuse([TIMING_FIELDS[field]], message)),
      source,
      ...limitsOf({
        sampleLimit: job.sample_limit || global.sample_limit,
        targetLimit: job.target_limit || global.target_limit,
        labelLimit: job.label_limit || global.label_limit,
        labelNameLengthLimit: job.label_name_length_limit || global.label_name_length_limit,
        labelValueLengthLimit: job.label_value_length_limit || global.label_value_length_limit,
      }),
      honorLabels: job.honor_labels,
      ignored,
      ...applyPolicy(owner, { rules, metricRules }, settings, refuse),
    };
  });
}

type GlobalSettings = NonNullable<z.infer<typeof globalSchema>> & TimingDefaults;

function readGlobal({ document }: PrometheusConfig, settings: ProbeSettings): GlobalSettings | Diagnostic[] {
  // A bare list is for a Prometheus whose `global` is elsewhere, as it is for Probes.
  if (Array.isArray(document.value)) return settings;
  const decoded = decode(document, globalSchema, ["global"], 1);
  if (!decoded.ok) return decoded.errors;
  const global = decoded.value ?? {};
  const errors: Diagnostic[] = [];
  const { intervalMs, timeoutMs } = readTiming(
    { interval: global.scrape_interval, scrapeTimeout: global.scrape_timeout },
    PROMETHEUS_DEFAULTS,
    (field, message) => errors.push(document.diagnose(["global", TIMING_FIELDS[field]], message)),
  );
  return errors.length > 0 ? errors : { ...global, scrapeIntervalMs: intervalMs, scrapeTimeoutMs: timeoutMs };
}

function readRules(
  job: JobSettings,
  key: "relabel_configs" | "metric_relabel_configs",
  refuse: RefuseProbe,
): RelabelRule[] {
  const rules = (job[key] ?? []).map(({ source_labels: sourceLabels, target_label: targetLabel, modulus, ...rest }) =>
    completeRule({ ...rest, sourceLabels, targetLabel, modulus: modulus ? String(modulus) : undefined }),
  );
  const inSnakeCase = (path: Path): Path => path.map((part) => (typeof part === "string" ? snakeCase(part) : part));
  return checkRules(rules, [key], (path, message) => refuse(inSnakeCase(path), message));
}

/** A pattern that matches files of the job's own ConfigMap means those, wherever Prometheus has them mounted. */
function readListedTargets(written: WrittenJob, job: JobSettings): ListedTargets | Diagnostic[] {
  const { holder } = written.config;
  const held = holder ? filesIn(holder) : new Map<string, never>();
  const groups = [(job.static_configs ?? []).map((group, index) => targetGroupOf(group, ["static_configs", index]))];
  const files: ListedTargets["files"][number][] = [];
  for (const { pattern, path } of targetFilesOf(written)) {
    const names = matchNames(pattern, [...held.keys()]).filter((name) =>
      /targets["']?\s*:/.test(held.get(name)?.text ?? ""),
    );
    const own = names.filter((name) => !held.get(name)?.text.includes("job_name"));
    if (own.length === 0) files.push({ pattern, path });
    for (const name of own) {
      try {
        const { value, errors } = readTargetFile(held.get(name)?.parse() ?? [], name);
        if (!value) return [...errors];
        groups.push(value.map((group) => targetGroupOf(group, path, resolve(pattern, "..", name))));
      } catch (error) {
        if (error instanceof DocumentError) return [...error.diagnostics];
        throw error;
      }
    }
  }
  return { type: "listed", groups: groups.flat(), files };
}

/** Jobs are in `default`, like any object in a file, unless their ConfigMap says otherwise. */
export function namespaceOfJob({ root: { holder } }: WrittenJob): string {
  return (holder && textAt(holder, "metadata", "namespace")) || "default";
}
