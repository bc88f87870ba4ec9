import { type Diagnostic, type Document, manifestsOf, type Path } from "@picket/documents";
import { keyOf } from "@picket/kube";
import { type FoundTargets, notesOn } from "./discovery.ts";
import { diagnose, type ProbeNote } from "./notes.ts";
import { type ParsedProbe, parseProbe, textAt } from "./parse/probe.ts";
import type { ScrapeJob } from "./parse/scrape-job.ts";
import { createPlanner } from "./plan/plan.ts";
import { Planning, type PlanningResult } from "./plan/planning.ts";
import { Routes, type RoutingKind, sampleGroup, type TargetGroup } from "./routes/routes.ts";
import { SeriesClaims } from "./series-claims.ts";
import { DEFAULT_SETTINGS, INSTALLED_SETTINGS, isTeamNamespace, USUAL_NAMESPACE } from "./settings.ts";
import { parseExporterObject } from "./sources/objects.ts";
import { isOwnedBy } from "./sources/owners.ts";
import { configsIn, isPrometheusConfig, type PrometheusConfig } from "./sources/prometheus-config.ts";
import { findServiceTargets } from "./sources/services.ts";
import { isTargetFile, readTargetFile } from "./sources/target-file.ts";
import { addUnique, type FileObject, fileObjectsOf, isRouting, readFileDocuments } from "./watch/file-objects.ts";
import { describeSkipped, JobFiles, type ProbingJob } from "./watch/job-files.ts";

export { isRuleFile } from "./sources/prometheus-config.ts";

export interface ModuleUse {
  readonly module: string;
  readonly probe: Document;
  /** The field that names the module. */
  readonly path: Path;
  readonly namespace: string;
  /** The Probe's namespace, unless that is Picket's own. */
  readonly tenant: string | undefined;
}

/** What there is to say of the jobs in one file, and in the files that it names. */
export interface JobReport {
  readonly diagnostics: Diagnostic[];
  /** One for each job. */
  readonly lines: string[];
}

/** Most files hold no job, and need not be parsed a second time. In a Secret, there is no telling. */
export function mayHoldJobs(text: string): boolean {
  return /job_name|scrape_config|kind["']?: *["']?Secret/.test(text);
}

/**
 * Says what the operator would report, as far as that depends on no cluster. It remembers what it has seen, to find a
 * name or a series that two sources share.
 */
export class ProbeValidator {
  readonly #seen = new Map<string, FileObject>();
  readonly #claims = new SeriesClaims();
  readonly #jobs = new JobFiles(DEFAULT_SETTINGS);
  readonly #onUse: ((use: ModuleUse) => void) | undefined;

  constructor(onUse?: (use: ModuleUse) => void) {
    this.#onUse = onUse;
  }

  /** Returns undefined for a document that holds nothing for the operator. */
  validate(document: Document): Diagnostic[] | undefined {
    const found = [...fileObjectsOf(document)];
    const others = manifestsOf(document).flatMap((object) => parseExporterObject(object, DEFAULT_SETTINGS));
    if (found.length + others.length === 0) return undefined;
    return [
      ...found.flatMap((one) => ("owner" in one ? this.#validateObject(one) : one)),
      ...others.flatMap((parsed) => this.#validateSource(parsed)),
    ];
  }

  /** Takes a whole document. `validateJobs` reports on a configuration of Prometheus's, so that gives nothing here. */
  validatePrometheusFile(document: Document): readonly Diagnostic[] | undefined {
    if (isPrometheusConfig(document)) return [];
    return isTargetFile(document) ? readTargetFile([document], document.source).errors : undefined;
  }

  /** Reports on the jobs of these files, by file. They are read together, since one may include another. */
  async validateJobs(texts: ReadonlyMap<string, string>): Promise<Map<string, JobReport>> {
    const reports = new Map<string, JobReport>();
    const reportOf = (file: string): JobReport => {
      const report = reports.get(file) ?? { diagnostics: [], lines: [] };
      reports.set(file, report);
      return report;
    };
    const configs: PrometheusConfig[] = [];
    for (const [file, text] of texts) {
      const { documents } = await readFileDocuments(file, undefined, text);
      for (const found of documents.map(configsIn)) {
        configs.push(...found.configs);
        if (found.errors.length > 0) reportOf(file).diagnostics.push(...found.errors);
      }
    }
    const fileOf = ({ holder, document }: PrometheusConfig): string => (holder ?? document).source;
    const { probing, skipped, errors } = await this.#jobs.load(configs);
    for (const { root, error } of errors) reportOf(fileOf(root)).diagnostics.push(error);
    for (const job of probing) this.#reportOnJob(job, reportOf(fileOf(job.written.root)));
    for (const job of skipped) reportOf(fileOf(job.written.root)).lines.push(describeSkipped(job));
    return reports;
  }

  /** Whether `validateJobs` has read this file for a job that names it. */
  isNamed(file: string): boolean {
    return this.#jobs.isNamed(file);
  }

  #reportOnJob({ written, parsed, files }: ProbingJob, report: JobReport): void {
    report.diagnostics.push(...this.#validateSource(parsed, this.#jobs.targets.find({ files })));
    const count = this.#claims.countOf(keyOf(parsed.owner));
    if (count > 0)
      report.lines.push(`the job ${JSON.stringify(written.name)} has ${count} target${count > 1 ? "s" : ""}`);
  }

  #validateObject(object: FileObject): Diagnostic[] {
    const { owner, document } = object;
    const duplicate = addUnique(this.#seen, object);
    if (duplicate) return [duplicate];
    if (isRouting(document)) return new Routes().set(owner.kind as RoutingKind, keyOf(owner), document).errors;
    // The prober's drivers say what is wrong with a ProbeModule.
    if (owner.kind !== "Probe") return [];
    const diagnostics = this.#validateSource(parseProbe(document, DEFAULT_SETTINGS));
    return diagnostics.some(isError) ? diagnostics : [...diagnostics, ...warnOfTeamRules(document)];
  }

  #validateSource(parsed: ParsedProbe, found: FoundTargets = {}): Diagnostic[] {
    const { document, job, fields, diagnostics } = parsed;
    if (!job) return [...diagnostics];
    const { source } = job;
    const isInCluster = source.type === "routes" || source.type === "services";
    const notes = isInCluster ? this.#notesOnDiscovered(parsed, job) : this.#notesOnListed(parsed, job, found);
    return [...diagnostics, ...diagnose(document, notes, fields)];
  }

  #notesOnListed(parsed: ParsedProbe, job: ScrapeJob, found: FoundTargets): ProbeNote[] {
    const { plan, refusal } = this.#planAndNoteUses(parsed, job, found.groups ?? []);
    if (!plan) return [refusal];
    const notes = notesOn(plan, found);
    for (const check of plan.checks.values()) {
      const isClaimed = this.#claims.claim(keyOf(job.owner), check.series);
      if (!isClaimed) notes.push(this.#claims.collisionNote(check));
    }
    return notes;
  }

  /** The real objects are in the cluster, but rules that pass a limit with a plain one will pass it with those too. */
  #notesOnDiscovered(parsed: ParsedProbe, job: ScrapeJob): ProbeNote[] {
    const { source } = job;
    const rules = job.rules.filter(({ action }) => !/^(?:keep|drop)/.test(action));
    const { groups = [sampleGroup()] } =
      source.type === "services" ? findServiceTargets(source, [], [], DEFAULT_SETTINGS) : {};
    const { plan, refusal } = this.#planAndNoteUses(parsed, { ...job, rules }, groups);
    const notes = plan ? plan.notes.filter(({ reason, isLimit }) => isLimit || reason === "InvalidSeries") : [refusal];
    return [...job.ignored, ...notes];
  }

  #planAndNoteUses({ document, fields }: ParsedProbe, job: ScrapeJob, groups: readonly TargetGroup[]): PlanningResult {
    const result = new Planning(createPlanner(job, DEFAULT_SETTINGS)(groups)).finish();
    const { namespace } = job.owner;
    // A job of Prometheus's runs only from a file, and so needs no grant.
    const tenant = namespace === USUAL_NAMESPACE || isOwnedBy("job", job.owner) ? undefined : namespace;
    const path = fields?.module ?? ["spec", "module"];
    const modules = new Set(Array.from(result.plan?.checks.values() ?? [], ({ check }) => check.task.module ?? ""));
    for (const module of modules) this.#onUse?.({ module, probe: document, path, namespace, tenant });
    return result;
  }
}

function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}

/** A Probe that runs from a file may be refused in a cluster, where a team's Probes keep to their namespace. */
function warnOfTeamRules(probe: Document): Diagnostic[] {
  const namespace = textAt(probe, "metadata", "namespace");
  if (!namespace || !isTeamNamespace(namespace, INSTALLED_SETTINGS)) return [];
  const { job, diagnostics } = parseProbe(probe, INSTALLED_SETTINGS);
  const refusal = job && new Planning(createPlanner(job, INSTALLED_SETTINGS)([])).finish().refusal;
  const errors = [...diagnostics, ...diagnose(probe, refusal ? [refusal] : [])].filter(isError);
  return errors.map((error) => ({ ...error, severity: "warning", message: `refused in a cluster: ${error.message}` }));
}
