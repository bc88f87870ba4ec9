import { type Diagnostic, type Document, DocumentError, kindOf, listFiles, manifestsOf } from "@picket/documents";
import { PROBES, type ProbeSpec } from "@picket/kinds/probe";
import { notesOn } from "../discovery.ts";
import { diagnose, type ProbeNote } from "../notes.ts";
import { isProbe, textAt } from "../parse/probe.ts";
import type { ScrapeJob } from "../parse/scrape-job.ts";
import type { TimingDefaults } from "../parse/timing.ts";
import { createPlanner } from "../plan/plan.ts";
import { Planning } from "../plan/planning.ts";
import { DEFAULT_SETTINGS, type ProbeSettings } from "../settings.ts";
import { parseExporterObject } from "../sources/objects.ts";
import { configsIn, type PrometheusConfig } from "../sources/prometheus-config.ts";
import { fieldsOf } from "../sources/reading.ts";
import { findServiceTargets, isService, readService } from "../sources/services.ts";
import { readFileDocuments } from "../watch/file-objects.ts";
import { describeSkipped, JobFiles } from "../watch/job-files.ts";
import { chartValuesIn, type HelmRelease, readChartValues } from "./chart-values.ts";
import { ingressSpecFor } from "./ingress-probe.ts";
import { configsInValues, sourceOfJob } from "./jobs.ts";
import { ProbeNames, printObject } from "./print.ts";
import { specsFor } from "./probes.ts";
import type { ImportSource } from "./source.ts";
import { isVmProbe, readVmProbe } from "./vm-probe.ts";

export type ImportOptions = TimingDefaults & HelmRelease;

export interface Imported {
  /** The Probes, as YAML. It is empty if there is none. */
  readonly text: string;
  /** What was not carried over, or not exactly. An error means that something is not probed. */
  readonly diagnostics: readonly Diagnostic[];
  /** A line for each job that is none of Picket's business. */
  readonly skipped: readonly string[];
}

/** Does the work of `picket import`. It throws DocumentError for a path that does not exist. */
export async function importProbes(paths: readonly string[], options: ImportOptions): Promise<Imported> {
  const { files, errors } = await listFiles(paths);
  if (errors.length > 0) throw new DocumentError(errors);
  const settings = {
    ...DEFAULT_SETTINGS,
    scrapeIntervalMs: options.scrapeIntervalMs,
    scrapeTimeoutMs: options.scrapeTimeoutMs,
  };
  const diagnostics: Diagnostic[] = [];
  const report = (diagnostic: Diagnostic): void => void diagnostics.push(diagnostic);
  const documents: Document[] = [];
  for (const file of files) {
    const parsed = await readFileDocuments(file);
    parsed.errors.forEach(report);
    for (const document of parsed.documents) documents.push(document);
  }
  const jobFiles = new JobFiles(settings);
  const jobs = await jobFiles.load(documents.flatMap((document) => configsOf(document, report)));
  const problems = [
    ...diagnostics.filter(({ source }) => !jobFiles.isNamed(source)),
    ...jobs.errors.map(({ error }) => error),
  ];
  const charts = documents.flatMap(chartValuesIn).map((values) => readChartValues(values, options, settings));
  const objects = documents.flatMap(manifestsOf);
  const sources = [
    ...jobs.probing.map((job) => sourceOfJob(job, jobFiles.targets, settings, options.namespace)),
    ...charts.flatMap((chart) => chart.sources),
    ...sourcesOfObjects(objects, settings, options.namespace ?? "default"),
  ];

  const names = new ProbeNames();
  // Applying an imported Probe must not replace one that is there already.
  for (const probe of objects.filter(isProbe)) {
    names.take(textAt(probe, "metadata", "name"), textAt(probe, "metadata", "namespace") || options.namespace);
  }
  const converted = sources.map((source) => convert(source, settings, names));
  return {
    text: converted.map(({ text }) => text).join(""),
    diagnostics: [...problems, ...[...charts, ...converted].flatMap((one) => one.diagnostics)],
    skipped: jobs.skipped.map((job) => `${job.written.document.source}: ${describeSkipped(job)}`),
  };
}

function configsOf(document: Document, report: (diagnostic: Diagnostic) => void): PrometheusConfig[] {
  const { configs, errors } = configsIn(document);
  errors.forEach(report);
  return configs.length > 0 ? configs : configsInValues(document, report);
}

function sourcesOfObjects(objects: readonly Document[], settings: ProbeSettings, fallback: string): ImportSource[] {
  const services = objects.filter(isService).flatMap((service) => readService(service, fallback) ?? []);
  return objects.flatMap((object): ImportSource | ImportSource[] => {
    if (isVmProbe(object)) return readVmProbe(object, settings, fallback);
    const name = textAt(object, "metadata", "name");
    return parseExporterObject(object, settings, fallback).map((parsed) => {
      const query = parsed.job?.source;
      const found = query?.type === "services" ? findServiceTargets(query, services, [], settings) : undefined;
      const title = `the ${kindOf(object)} ${JSON.stringify(name)}`;
      return { parsed, title, name, namespace: parsed.owner.namespace, found };
    });
  });
}

function convert(
  source: ImportSource,
  settings: ProbeSettings,
  names: ProbeNames,
): { text: string; diagnostics: readonly Diagnostic[] } {
  const { document, job, fields, diagnostics } = source.parsed;
  if (!job) return { text: "", diagnostics };
  const { specs, notes } = specsOf(source, job, settings);
  const line = document.lineOf([]);
  const comment = `From ${source.title} at ${document.source}${line === undefined ? "" : `:${line}`}`;
  const printed = specs.map((spec) => {
    const { namespace } = source;
    const metadata = { name: names.take(source.name, namespace), namespace, ...carriedMetadata(document) };
    return printObject({ apiVersion: PROBES.apiVersion, kind: PROBES.kind, metadata, spec }, comment);
  });
  return { text: printed.join(""), diagnostics: [...diagnostics, ...diagnose(document, notes, fields)] };
}

/** Labels decide which Prometheus or operator selects an object. Other tools' annotations are about the old object. */
function carriedMetadata(document: Document): object {
  const labels = Object.entries(fieldsOf(document.at(["metadata", "labels"]).value));
  const annotations = Object.entries(fieldsOf(document.at(["metadata", "annotations"]).value));
  const asMap = (entries: [string, unknown][]): object | undefined =>
    entries.length > 0 ? Object.fromEntries(entries.map(([key, value]) => [key, value ?? ""])) : undefined;
  return { labels: asMap(labels), annotations: asMap(annotations.filter(([key]) => key.startsWith("picket.dev/"))) };
}

function specsOf(
  { found, namespace, ingresses = [] }: ImportSource,
  job: ScrapeJob,
  settings: ProbeSettings,
): { specs: ProbeSpec[]; notes: ProbeNote[] } {
  // The annotation is carried over, and gives the Probe its locations again.
  const planner = createPlanner({ ...job, probedFrom: undefined }, settings);
  const { plan, refusal } = new Planning(planner(found?.groups ?? [])).finish();
  if (!plan) return { specs: [], notes: [refusal] };
  const listed = specsFor(job, plan.checks.values(), namespace);
  const notes = notesOn(plan, found).filter(({ reason }) => reason !== "NoTargets" || ingresses.length === 0);
  const warn = (path: ProbeNote["path"], message: string): void =>
    void notes.push({ reason: "IgnoredField", path, message });
  if (ingresses.length > 0) notes.push(...job.ignored);
  if (job.targetLimit > 0 && listed.length > 1) {
    warn(["spec", "targetLimit"], "each Probe gets this limit for itself, and none counts the targets of the others");
  }
  for (const { path } of job.source.type === "listed" && listed.length > 0 ? job.source.files : []) {
    warn(path, "the Probes hold the targets that these files have now, and do not follow them");
  }
  if (job.source.type === "services" && listed.length > 0) {
    warn(["spec", "targets"], "the labels pod and container, which name the exporter's pod, are not carried over");
  }
  const claimed = listed.map(({ targets }) => targets.staticConfig?.labels?.namespace).find(Boolean);
  if (claimed !== undefined) {
    const where = "in a cluster, put its Probes in that namespace, in Picket's or in a --platform-namespace";
    warn(["spec", "targets"], `a target has the label namespace=${JSON.stringify(claimed)}; ${where}`);
  }
  const limited = listed.map((spec) => ({ ...spec, targetLimit: job.targetLimit || undefined }));
  return { specs: [...limited, ...ingresses.map((discovery) => ingressSpecFor(job, discovery))], notes };
}
