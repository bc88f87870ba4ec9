import { resolve, sep } from "node:path";
import type { CheckOwner } from "@picket/bus/checks";
import type { Fault } from "@picket/bus/faults";
import { type Diagnostic, formatDiagnostic, listFiles, type SettledFiles, watchFiles } from "@picket/documents";
import { keyOf } from "@picket/kube";
import type { Logger } from "@picket/service";
import { runTogether, type Task } from "@picket/service/tasks";
import type { FindTargets } from "../discovery.ts";
import { FileSecrets } from "../modules/secrets.ts";
import type { TeamModules } from "../modules/team-modules.ts";
import type { ParsedProbe } from "../parse/probe.ts";
import type { ProbeReconciler } from "../reconciler.ts";
import { logDiagnostic } from "../reports.ts";
import { Routes, type RoutingKind } from "../routes/routes.ts";
import type { PrometheusConfig } from "../sources/prometheus-config.ts";
import { addUnique, type FileContent, type FileObject, readFileObjects } from "./file-objects.ts";
import { describeSkipped, JobFiles, type LoadedJobs } from "./job-files.ts";
import { isInScope, type ProbeScope } from "./scope.ts";
import { type ProbeWatcher, routeFault } from "./watcher.ts";

interface KnownFile {
  readonly text: string | undefined;
  readonly content: FileContent;
  /** While the file has errors, this includes what it held before. */
  readonly objects: readonly FileObject[];
  readonly configs: readonly PrometheusConfig[];
}

/** Follows the Probes, jobs, routes and ProbeModules in files and folders. An unreadable file keeps what it last held. */
export class FileWatcher implements ProbeWatcher {
  readonly findTargets: FindTargets = (query) => {
    if (query.type === "listed") return this.#jobs.targets.find(query);
    return { groups: query.type === "routes" ? this.#routes.find(query) : [] };
  };
  readonly #paths: readonly string[];
  readonly #scope: ProbeScope;
  readonly #reconciler: ProbeReconciler;
  readonly #modules: TeamModules;
  readonly #log: Logger;
  readonly #secrets = new FileSecrets();
  readonly #routes = new Routes();
  readonly #routeErrors = new Map<string, { owner: CheckOwner; errors: readonly Diagnostic[] }>();
  readonly #jobs: JobFiles;
  #parsedJobs = new Map<string, ParsedProbe>();
  #skippedJobs = new Set<string>();
  #files = new Map<string, KnownFile>();
  #objects = new Map<string, FileObject>();
  #errors = new Set<string>();
  #loaded = false;

  constructor(
    paths: readonly string[],
    scope: ProbeScope,
    reconciler: ProbeReconciler,
    modules: TeamModules,
    log: Logger,
  ) {
    this.#paths = paths;
    this.#scope = scope;
    this.#reconciler = reconciler;
    this.#modules = modules;
    this.#log = log;
    this.#jobs = new JobFiles(reconciler.settings);
  }

  get loaded(): boolean {
    return this.#loaded;
  }

  get errors(): number {
    return this.#errors.size;
  }

  run(signal: AbortSignal): Promise<void> {
    const list = async (): Promise<string[]> => {
      const { files, errors } = await listFiles(this.#paths);
      return [...new Set([...files, ...errors.map(({ source }) => source), ...(await this.#jobs.list())])];
    };
    const watch: Task = (running) => watchFiles(list, (settled) => this.load(settled), running);
    return runTogether([watch, (running) => this.#modules.run({ readSecret: this.#secrets.read }, running)], signal);
  }

  async load(settled: SettledFiles): Promise<void> {
    const fileErrors = await this.#readFiles(settled.texts);
    const jobs = await this.#loadJobs(settled);
    const unreadable = fileErrors.filter(({ source }) => !this.#jobs.isNamed(source));
    // Nothing is awaited between these, so that a job which becomes a Probe hands over its series in one pass.
    const mistakes = [...this.#applyChanges(), ...jobs.errors.map(({ error }) => error)];
    this.#applyJobs(jobs);
    // After a restart there is no telling which Probes an unreadable file held.
    const isWhole = unreadable.length === 0 && settled.isWhole && !jobs.isPartial;
    const mayBeUnread = isWhole ? undefined : () => true;
    this.#modules.markComplete(mayBeUnread);
    this.#reconciler.markComplete(mayBeUnread);
    this.#loaded = true;

    const routes = [...this.#routeErrors.values()];
    this.#reconciler.setWatcherFaults([
      ...[...unreadable, ...mistakes].map(fileFault),
      ...routes.flatMap(({ owner, errors }) => errors.map((error) => routeFault(owner, error))),
    ]);
    const errors = [...unreadable, ...mistakes, ...routes.flatMap((route) => route.errors)];
    for (const error of errors) if (!this.#errors.has(formatDiagnostic(error))) logDiagnostic(this.#log, error);
    this.#errors = new Set(errors.map(formatDiagnostic));
    const probes = [...this.#objects.values()].filter(({ owner }) => owner.kind === "Probe").length;
    const message =
      unreadable.length > 0 ? "read some of the files; Probes in the rest keep running" : "read the files";
    const level = probes + jobs.probing.length === 0 || unreadable.length > 0 ? "warn" : "info";
    this.#log[level]({ files: this.#files.size, probes, jobs: jobs.probing.length || undefined }, message);
  }

  #loadJobs(settled: SettledFiles): Promise<LoadedJobs> {
    const files = [...this.#files.values()];
    const ids = new Set(files.flatMap(({ objects }) => objects.map(({ id }) => id)));
    const configs = files.flatMap((file) => file.configs);
    return this.#jobs.load(configs, settled, {
      isTaken: (owner) => ids.has(`${owner.kind} ${keyOf(owner)}`),
      isRunning: (owner) => this.#reconciler.checksOf(owner).size > 0,
    });
  }

  #applyJobs({ probing, skipped, changed }: LoadedJobs): void {
    const next = new Map(probing.map(({ parsed }) => [keyOf(parsed.owner), parsed]));
    for (const [key, { owner }] of this.#parsedJobs) if (!next.has(key)) this.#reconciler.setParsed(owner, undefined);
    for (const [key, parsed] of next) {
      if (this.#parsedJobs.get(key) !== parsed) this.#reconciler.setParsed(parsed.owner, parsed);
    }
    this.#parsedJobs = next;
    this.#reconciler.targetsChanged(
      (query) => query.type === "listed" && query.files.some(({ pattern }) => changed.has(pattern)),
    );
    const lines = skipped.map((job) => `${job.written.document.source}: ${describeSkipped(job)}`);
    for (const line of lines) if (!this.#skippedJobs.has(line)) this.#log.info(line);
    this.#skippedJobs = new Set(lines);
  }

  async #readFiles(texts: SettledFiles["texts"]): Promise<Diagnostic[]> {
    const listing = await listFiles(this.#paths);
    // A path that has only just gone still has its text, and is no error yet.
    const errors = listing.errors.filter(({ source }) => texts.get(source) === undefined);
    const listed = new Set(listing.files);
    const isFile = (path: string): boolean =>
      listed.has(path) || (texts.get(path) !== undefined && this.#files.has(path));
    const files = [...texts.keys()].filter(isFile);
    const isUnderUnreadablePath = (path: string): boolean =>
      errors.some(({ source }) => (resolve(path) + sep).startsWith(resolve(source) + sep));
    const next = new Map([...this.#files].filter(([path]) => isUnderUnreadablePath(path)));
    for (const path of files) {
      const earlier = this.#files.get(path);
      const text = texts.get(path);
      const isSame = earlier !== undefined && text !== undefined && text === earlier.text;
      const content = isSame ? earlier.content : await readFileObjects(path, earlier?.content, text);
      for (const warning of isSame ? [] : (content.passedOver ?? [])) logDiagnostic(this.#log, warning);
      const ids = new Set(content.objects.map(({ id }) => id));
      const kept = content.errors.length > 0 ? (earlier?.objects.filter(({ id }) => !ids.has(id)) ?? []) : [];
      const isMissingConfigs = content.errors.length > 0 && content.configs.length < (earlier?.configs.length ?? 0);
      const { configs } = isMissingConfigs && earlier ? earlier : content;
      next.set(path, { text, content, objects: [...content.objects, ...kept], configs });
    }
    this.#files = next;
    return [...errors, ...files.flatMap((path) => next.get(path)?.content.errors ?? [])];
  }

  /** Of two objects with one name, the one that is already in use wins, or else the first. */
  #applyChanges(): Diagnostic[] {
    const all = [...this.#files.values()]
      .flatMap(({ objects }) => objects)
      .filter(({ owner, document }) => owner.kind !== "Probe" || isInScope(this.#scope, document));
    const isNew = ({ id, document }: FileObject): number =>
      Number(this.#objects.get(id)?.document.source !== document.source);
    const next = new Map<string, FileObject>();
    const duplicates = all.sort((a, b) => isNew(a) - isNew(b)).flatMap((object) => addUnique(next, object) ?? []);
    for (const [id, object] of this.#objects) if (!next.has(id)) this.#apply(object, undefined);
    for (const [id, object] of next) if (this.#objects.get(id) !== object) this.#apply(object, object);
    this.#objects = next;
    return duplicates;
  }

  #apply({ id, owner }: FileObject, now: FileObject | undefined): void {
    if (owner.kind === "Probe") {
      this.#reconciler.setProbe(owner, now?.document);
      return;
    }
    if (owner.kind === "ProbeModule") {
      this.#modules.set(owner, now?.document);
      return;
    }
    if (owner.kind === "Secret") {
      this.#secrets.set(owner, now?.document);
      this.#modules.secretsChanged(owner.namespace);
      return;
    }
    const kind = owner.kind as RoutingKind;
    const { changed, errors } = this.#routes.set(kind, keyOf(owner), now?.document);
    if (changed) this.#reconciler.routesChanged(kind, owner.namespace);
    if (errors.length > 0) this.#routeErrors.set(id, { owner, errors });
    else this.#routeErrors.delete(id);
  }
}

function fileFault(error: Diagnostic): Fault {
  return { kind: "File", name: error.source, reason: "invalid_file", detail: formatDiagnostic(error) };
}
