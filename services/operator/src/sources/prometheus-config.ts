import { dirname, resolve } from "node:path";
import {
  type Diagnostic,
  type Document,
  DocumentError,
  isMapping,
  kindOf,
  manifestsOf,
  parseDocuments,
  suggest,
} from "@picket/documents";
import { textAt } from "../parse/probe.ts";
import { fieldsOf, itemsOf } from "./reading.ts";

/** With its prefix and a suffix, it must fit the 253 characters of an owner's name. */
const MAX_NAME_LENGTH = 240;
const HOLDS_JOBS = /^(?:scrape_configs:|scrape_config_files:|\s*-\s+job_name:)|"job_name":/m;
const OTHER_FILE_NAME = /\.(?!ya?ml$|json$)\w+$/i;

/** A `prometheus.yml`, a file that one includes, or a bare list of jobs. */
export interface PrometheusConfig {
  readonly document: Document;
  /** Each has a name. */
  readonly jobs: readonly Document[];
  /** The patterns of `scrape_config_files`, made absolute. */
  readonly includes: readonly string[];
  /** What relative paths start from. */
  readonly folder: string;
  /** The ConfigMap or Secret that holds it. */
  readonly holder?: Document;
  /** Its name there. */
  readonly key?: string;
  /** With any, it may have been meant to hold more jobs. */
  readonly errors: readonly Diagnostic[];
}

export const isJob = (value: unknown): boolean => "job_name" in fieldsOf(value);

/** Whether it is the content of a `prometheus.yml`, or a list of jobs as in `additionalScrapeConfigs`. */
export function isPrometheusConfig({ value }: Document): boolean {
  if (Array.isArray(value)) return value.some(isJob);
  if (!isMapping(value) || "kind" in value) return false;
  if ("scrape_configs" in value || "scrape_config_files" in value) return true;
  return "scrape_interval" in fieldsOf(value.global) || Object.keys(value).some((key) => isMisspeltList(value, key));
}

function isMisspeltList(config: Readonly<Record<string, unknown>>, key: string): boolean {
  return key !== "scrape_configs" && suggest(key, ["scrape_configs"]) !== "" && itemsOf(config[key]).some(isJob);
}

/** Whether it holds Prometheus's alerting and recording rules, which often lie beside its configuration. */
export function isRuleFile({ value }: Document): boolean {
  const { groups, ...others } = fieldsOf(value);
  return (
    Array.isArray(groups) && Object.keys(others).length === 0 && groups.every((group) => "rules" in fieldsOf(group))
  );
}

/** Finds the configurations that a document is or holds. The errors are of those that cannot be parsed. */
export function configsIn(document: Document): { configs: PrometheusConfig[]; errors: Diagnostic[] } {
  if (isPrometheusConfig(document)) return { configs: [readConfig(document)], errors: [] };
  const configs: PrometheusConfig[] = [];
  const errors: Diagnostic[] = [];
  for (const holder of manifestsOf(document)) {
    for (const [name, file] of filesIn(holder)) {
      if (OTHER_FILE_NAME.test(name) || !HOLDS_JOBS.test(file.text)) continue;
      try {
        const found = file.parse().filter(isPrometheusConfig);
        configs.push(...found.map((inner) => ({ ...readConfig(inner, document.source), holder, key: name })));
      } catch (error) {
        if (!(error instanceof DocumentError)) throw error;
        // Many programs have jobs, and some fill in a template first. Only those that probe are Picket's concern.
        if (file.text.includes("/probe")) errors.push(...error.diagnostics);
      }
    }
  }
  return { configs, errors };
}

interface HeldFile {
  readonly text: string;
  /** Throws DocumentError. */
  readonly parse: () => Document[];
}

/** The files of a ConfigMap or a Secret, by name. */
export function filesIn(holder: Document): Map<string, HeldFile> {
  const kind = kindOf(holder);
  const files = new Map<string, HeldFile>();
  for (const section of kind === "ConfigMap" || kind === "Secret" ? ["data", "stringData"] : []) {
    for (const [name, written] of Object.entries(fieldsOf(holder.at([section]).value))) {
      if (typeof written !== "string") continue;
      if (kind === "Secret" && section === "data") {
        const text = Buffer.from(written, "base64").toString();
        files.set(name, { text, parse: () => parseDocuments(text, `${holder.source} (${name})`) });
      } else {
        files.set(name, { text: written, parse: () => holder.parseAt([section, name]) });
      }
    }
  }
  return files;
}

/** `file` is the one on disk that holds the document. */
export function readConfig(document: Document, file: string = document.source): PrometheusConfig {
  const folder = dirname(resolve(file));
  const errors: Diagnostic[] = [];
  const listAt = (key: string): Document[] => {
    const { value } = document.at([key]);
    const isList = Array.isArray(value) || value === undefined || value === null;
    if (!isList) errors.push(document.diagnose([key], 'must be a list (lines that start with "- ")'));
    return itemsOf(value).map((_, index) => document.at([key, index]));
  };
  const { value } = document;
  const written = Array.isArray(value) ? value.map((_, index) => document.at([index])) : listAt("scrape_configs");
  const jobs: Document[] = [];
  for (const job of written) {
    const name = textAt(job, "job_name");
    if (name === "") errors.push(job.diagnose(["job_name"], "required in each job"));
    else if (name.length <= MAX_NAME_LENGTH && name.isWellFormed()) jobs.push(job);
    else errors.push(job.diagnose(["job_name"], `must be at most ${MAX_NAME_LENGTH} whole characters`));
  }
  for (const [key, child] of Object.entries(fieldsOf(value))) {
    if (isMisspeltList(fieldsOf(value), key)) {
      errors.push(document.diagnose([key], 'unknown field; did you mean "scrape_configs"?'));
    } else if ("scrape_configs" in fieldsOf(child)) {
      errors.push(document.diagnose([key, "scrape_configs"], "belongs at the top level; remove its indentation"));
    }
  }
  const includes = listAt("scrape_config_files").map((pattern) => resolve(folder, textAt(pattern)));
  return { document, jobs, includes, folder, errors };
}
