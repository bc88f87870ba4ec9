import { hash } from "node:crypto";
import { resolve } from "node:path";
import type { CheckOwner } from "@picket/bus/checks";
import type { Diagnostic, Document, SettledFiles } from "@picket/documents";
import { keyOf } from "@picket/kube";
import { identify, type ParsedProbe, textAt } from "../parse/probe.ts";
import type { ListedTargets } from "../parse/scrape-job.ts";
import type { ProbeSettings } from "../settings.ts";
import { ownerFor } from "../sources/owners.ts";
import { type PrometheusConfig, readConfig } from "../sources/prometheus-config.ts";
import {
  namespaceOfJob,
  outlineOf,
  parsePrometheusJob,
  targetFilesOf,
  type WrittenJob,
} from "../sources/prometheus-job.ts";
import { explainSkipping } from "../sources/recognize.ts";
import { NamedFiles } from "./named-files.ts";
import { TargetFiles } from "./target-files.ts";

/** A job that scrapes a blackbox exporter. */
export interface ProbingJob {
  readonly written: WrittenJob;
  readonly parsed: ParsedProbe;
  /** The target files of its last valid version, which goes on running. */
  readonly files: ListedTargets["files"];
}

export interface SkippedJob {
  readonly written: WrittenJob;
  readonly why: string;
}

export function describeSkipped({ written, why }: SkippedJob): string {
  return `skipped the job ${JSON.stringify(written.name)}: ${why}`;
}

export interface LoadedJobs {
  readonly probing: readonly ProbingJob[];
  readonly skipped: readonly SkippedJob[];
  /** The mistakes that belong to no job, each with the configuration that has or includes it. */
  readonly errors: readonly { readonly root: PrometheusConfig; readonly error: Diagnostic }[];
  /** Whether there may be more jobs than these. */
  readonly isPartial: boolean;
  /** The patterns whose target files have changed. */
  readonly changed: ReadonlySet<string>;
}

/** What the names of jobs must fit in with. */
export interface OtherOwners {
  /** Whether a Probe has this name. */
  readonly isTaken: (owner: CheckOwner) => boolean;
  /** Whether checks are published under this name, perhaps from before a restart. */
  readonly isRunning: (owner: CheckOwner) => boolean;
}

/** Matches any field but a discovery that Picket lacks, which is no mistake in a job that has stopped probing. */
const DECIDING_FIELD = /^(?:file_sd_configs|(?!\w+_sd_configs$))/;

const NO_OTHERS: OtherOwners = { isTaken: () => false, isRunning: () => false };

/** Tells one configuration from another, also within a file. */
function idOfConfig({ document, holder, key }: PrometheusConfig): string {
  if (!holder) return resolve(document.source);
  return `${resolve(holder.source)} ${keyOf(identify(holder))} ${key}`;
}

const idOf = ({ root, name }: WrittenJob): string => JSON.stringify([idOfConfig(root), name]);

function jobsOf(config: PrometheusConfig, root: PrometheusConfig): WrittenJob[] {
  return config.jobs.map((document) => ({ name: textAt(document, "job_name"), document, config, root }));
}

function readIncluded(documents: readonly Document[]): { value: PrometheusConfig[]; errors: Diagnostic[] } {
  const value = documents.map((document) => readConfig(document));
  return { value, errors: value.flatMap(({ errors }) => errors) };
}

/** Finds the jobs of Prometheus's configurations, with the files that those include and the files of their targets. */
export class JobFiles {
  readonly targets = new TargetFiles();
  readonly #included = new NamedFiles(readIncluded);
  readonly #settings: ProbeSettings;
  #probing = new Map<string, ProbingJob>();

  constructor(settings: ProbeSettings) {
    this.#settings = settings;
  }

  /** Whether a configuration names this file, which is then not to be read for itself. */
  isNamed(path: string): boolean {
    return this.targets.has(resolve(path)) || this.#included.has(resolve(path));
  }

  async list(): Promise<string[]> {
    return [...(await this.#included.list()), ...(await this.targets.list())];
  }

  async load(
    configs: readonly PrometheusConfig[],
    settled?: SettledFiles,
    others: OtherOwners = NO_OTHERS,
  ): Promise<LoadedJobs> {
    await this.#included.load(
      configs.flatMap(({ includes }) => includes),
      settled,
    );
    const roots = configs.filter(
      ({ document, includes }) => includes.length > 0 || !this.#included.has(resolve(document.source)),
    );
    const read = roots.map((root) => ({ root, ...this.#readRoot(root) }));
    const jobs = read.flatMap(({ jobs }) => jobs);
    const files = jobs.flatMap((job) => [...targetFilesOf(job), ...(this.#probing.get(idOf(job))?.files ?? [])]);
    const changed = await this.targets.load(
      files.map(({ pattern }) => pattern),
      settled,
    );
    const skipped = this.#sort(jobs, others);
    const errors = read.flatMap((one) => one.errors.map((error) => ({ root: one.root, error })));
    return {
      probing: [...this.#probing.values()],
      skipped,
      errors,
      isPartial: read.some((one) => one.isPartial),
      changed,
    };
  }

  #readRoot(root: PrometheusConfig): { jobs: WrittenJob[]; errors: Diagnostic[]; isPartial: boolean } {
    const errors = [...root.errors];
    const included = new Set<PrometheusConfig>();
    let isPending = false;
    for (const [index, pattern] of root.includes.entries()) {
      const { files, error } = this.#included.matchOf(pattern);
      if (error !== undefined) errors.push(root.document.diagnose(["scrape_config_files", index], error));
      for (const file of files.filter(({ path }) => path !== idOfConfig(root))) {
        errors.push(...file.errors);
        isPending ||= file.value === undefined;
        for (const config of file.value ?? []) included.add(config);
      }
    }
    const isPartial = isPending || errors.length > 0;
    const jobs = new Map<string, WrittenJob>();
    for (const job of [root, ...included].flatMap((config) => jobsOf(config, root))) {
      const first = jobs.get(job.name)?.document;
      if (!first) {
        jobs.set(job.name, job);
      } else if (explainSkipping(outlineOf(job), this.#settings) === undefined) {
        const message = `passed over: a job of this name is already at ${first.source}:${first.lineOf([])}; rename one`;
        errors.push(job.document.diagnose(["job_name"], message));
      }
    }
    // A job that is missing may be the one with the mistake.
    for (const { written } of isPartial ? this.#probing.values() : []) {
      if (idOfConfig(written.root) === idOfConfig(root) && !jobs.has(written.name)) jobs.set(written.name, written);
    }
    return { jobs: [...jobs.values()], errors, isPartial };
  }

  #whySkipped(written: WrittenJob): string | undefined {
    const outline = outlineOf(written);
    const labels = [...outline.labels, ...this.targets.labelsOf(targetFilesOf(written))];
    return explainSkipping({ ...outline, labels }, this.#settings);
  }

  /** Keeps the jobs that probe, and returns the others. */
  #sort(jobs: readonly WrittenJob[], others: OtherOwners): SkippedJob[] {
    const earlier = this.#probing;
    const skipped: SkippedJob[] = [];
    const taken = new Set(jobs.flatMap((job) => earlier.get(idOf(job)) ?? []).map(({ parsed }) => keyOf(parsed.owner)));
    this.#probing = new Map();
    const judged = jobs.map((written) => ({ written, why: this.#whySkipped(written) }));
    // Jobs that surely probe choose their names first.
    for (const { written, why } of judged.sort((a, b) => Number(a.why !== undefined) - Number(b.why !== undefined))) {
      const known = earlier.get(idOf(written));
      const owner = known?.parsed.owner ?? ownerOf(written, taken, others);
      const isSame = known?.written.document === written.document && known.written.root === written.root;
      const parse = (): ParsedProbe => (isSame ? known.parsed : parsePrometheusJob(written, owner, this.#settings));
      // What is broken may be the very part that made it probe.
      const isInDoubt = (): boolean =>
        parse().diagnostics.some(({ field = "" }) => DECIDING_FIELD.test(field)) ||
        this.targets.find({ files: targetFilesOf(written) }).isPartial === true;
      if (why !== undefined && !(others.isRunning(owner) && isInDoubt())) {
        skipped.push({ written, why });
        continue;
      }
      const parsed = parse();
      const files = parsed.job?.source.type === "listed" ? parsed.job.source.files : (known?.files ?? []);
      this.#probing.set(idOf(written), { written, parsed, files });
      taken.add(keyOf(owner));
    }
    return skipped;
  }
}

/**
 * Two configurations may each have a job of one name. The later then gets a suffix, and keeps it for as long as it
 * runs, since its history is stored under that name.
 */
function ownerOf(job: WrittenJob, taken: ReadonlySet<string>, others: OtherOwners): CheckOwner {
  const namespace = namespaceOfJob(job);
  const plain = ownerFor("job", namespace, job.name);
  const suffixed = ownerFor("job", namespace, `${job.name}:${hash("sha256", idOfConfig(job.root)).slice(0, 6)}`);
  return taken.has(keyOf(plain)) || others.isTaken(plain) || others.isRunning(suffixed) ? suffixed : plain;
}
