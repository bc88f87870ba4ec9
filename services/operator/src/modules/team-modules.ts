import { isDeepStrictEqual } from "node:util";
import type { Fault } from "@picket/bus/faults";
import type { ProberStatus } from "@picket/bus/probers";
import { isSealingKey } from "@picket/bus/sealing";
import { type TeamModuleRow, type TeamModuleSet, teamModuleKey } from "@picket/bus/team-modules";
import type { Diagnostic, Document } from "@picket/documents";
import { type ConditionState, conditionState } from "@picket/kinds/conditions";
import { PROBE_MODULES } from "@picket/kinds/probe-module";
import { keyOf, WorkQueue } from "@picket/kube";
import { UnusableSecret } from "@picket/kube/usable-secret";
import type { Logger } from "@picket/service";
import { describeError } from "@picket/service/errors";
import { snakeCase } from "../notes.ts";
import { textAt } from "../parse/probe.ts";
import { detailOf } from "../reports.ts";
import type { CheckModule, SoundModule } from "./module-check.ts";
import { isStillGood, type ModuleName, type ReadOwnSecret, sealedRow, unusableRow } from "./module-row.ts";
import type { ReadSecret, SecretData } from "./secrets.ts";

/** Picket may only get Secrets, not watch them. At this pace a rotated one is in use well within a minute. */
const READ_SECRETS_EVERY_MS = 20_000;
/** Someone is probably mending a module whose Secret cannot be used, and waits to see it work. */
const RETRY_SECRETS_EVERY_MS = 5000;
/** Each namespace has one turn at a time, so that a team with many Secrets holds up no other. */
const NAMESPACES_AT_ONCE = 8;
const MAX_MODULES_PER_NAMESPACE = 100;
const KIB = 1024;
const MAX_MODULE_BYTES = 512 * KIB;
const MAX_BYTES_PER_NAMESPACE = 1024 * KIB;
const MAX_REPORTED_ERRORS = 5;

/** Where the modules come from, which is a cluster or files. */
export interface ModuleSource {
  readonly readSecret: ReadSecret;
  /** Shows a module's state on its object. */
  readonly report?: (
    module: ModuleName,
    written: Document,
    ready: ConditionState,
    signal: AbortSignal,
  ) => Promise<void>;
}

export interface TeamModulesOptions {
  readonly stored: TeamModuleSet;
  readonly check: CheckModule;
  readonly log: Logger;
  /** It is called when a module of the namespace has come or gone, or has a new version or state. */
  readonly onChange: (namespace: string) => void;
}

interface TrackedModule extends ModuleName {
  document: Document;
  /** What is wrong with `document`. It is undefined until that has been checked. */
  diagnostics?: readonly Diagnostic[];
  /** Its last valid version, if this process has seen one. */
  sound?: SoundModule;
  ready?: ConditionState;
}

/** Keeps the stored modules equal to the ProbeModules, with their Secrets as they are now, sealed to the probers. */
export class TeamModules {
  readonly #options: TeamModulesOptions;
  readonly #queue: WorkQueue;
  readonly #byNamespace = new Map<string, Map<string, TrackedModule>>();
  /** The keys of the probers. While none is alive, those that they last had. */
  #recipients: readonly string[];

  constructor(options: TeamModulesOptions) {
    this.#options = options;
    this.#queue = new WorkQueue(options.log.child({ kind: PROBE_MODULES.kind }));
    const rows = [...options.stored.rows.values()];
    this.#recipients = [...new Set(rows.flatMap(({ sealed }) => Object.keys(sealed?.keys ?? {})))];
  }

  get faults(): Fault[] {
    return [...this.#byNamespace.values()].flatMap((modules) => [...modules.values()].flatMap(faultsOf));
  }

  /** It is empty for a module that has not been stored yet, and undefined if the namespace has none of this name. */
  versionOf(namespace: string, name: string): string | undefined {
    const stored = this.#options.stored.rows.get(teamModuleKey({ namespace, name }));
    return stored?.version ?? (this.#byNamespace.get(namespace)?.has(name) ? "" : undefined);
  }

  namesIn(namespace: string): string[] {
    return [...(this.#byNamespace.get(namespace)?.keys() ?? [])];
  }

  /** Without a document, it deletes the module. */
  set({ namespace, name }: ModuleName, document: Document | undefined): void {
    const modules = this.#byNamespace.get(namespace) ?? new Map<string, TrackedModule>();
    const { sound, ready } = modules.get(name) ?? {};
    if (document) {
      modules.set(name, { namespace, name, document, sound, ready });
    } else {
      modules.delete(name);
      this.#options.stored.set(teamModuleKey({ namespace, name }), undefined);
    }
    if (modules.size > 0) this.#byNamespace.set(namespace, modules);
    else this.#byNamespace.delete(namespace);
    this.#queue.add(namespace);
    this.#options.onChange(namespace);
  }

  /** Says that every module has been set, apart from those that `mayBeUnread`, so any other that is stored was deleted. */
  markComplete(mayBeUnread?: (module: ModuleName) => boolean): void {
    for (const row of this.#options.stored.rows.values()) {
      if (!this.#byNamespace.get(row.namespace)?.has(row.name) && !mayBeUnread?.(row)) this.set(row, undefined);
    }
    this.#options.stored.markComplete(mayBeUnread === undefined);
  }

  secretsChanged(namespace: string): void {
    this.#queue.add(namespace);
  }

  setProbers(probers: readonly ProberStatus[]): void {
    const keys = [...new Set(probers.map(({ sealingKey }) => sealingKey).filter(isSealingKey))];
    if (keys.length === 0) return;
    const hasNewKey = keys.some((key) => !this.#recipients.includes(key));
    this.#recipients = keys;
    for (const namespace of hasNewKey ? this.#byNamespace.keys() : []) this.#queue.add(namespace);
  }

  run(source: ModuleSource, signal: AbortSignal): Promise<void> {
    return this.#queue.run((namespace) => this.#reconcile(namespace, source, signal), signal, NAMESPACES_AT_ONCE);
  }

  /** The oldest modules come first, so that it is a new one that passes a limit. */
  async #reconcile(namespace: string, source: ModuleSource, signal: AbortSignal): Promise<void> {
    const createdAt = ({ document }: TrackedModule): number =>
      Date.parse(textAt(document, "metadata", "creationTimestamp")) || 0;
    const modules = [...(this.#byNamespace.get(namespace)?.values() ?? [])].sort((a, b) => createdAt(a) - createdAt(b));
    const secrets = new Map<string, Promise<SecretData>>();
    const read: ReadOwnSecret = (name) => {
      const secret = secrets.get(name) ?? source.readSecret({ namespace, name }, signal);
      secrets.set(name, secret);
      return secret;
    };
    let bytesLeft = MAX_BYTES_PER_NAMESPACE;
    for (const module of modules.slice(0, MAX_MODULES_PER_NAMESPACE)) {
      const outcome = withinLimits(module, await this.#workOut(module, read), bytesLeft);
      if (signal.aborted) return;
      bytesLeft -= outcome.row?.sealed?.content.length ?? 0;
      this.#apply(module, outcome);
    }
    for (const module of modules.slice(MAX_MODULES_PER_NAMESPACE)) {
      const message = `a namespace may have ${MAX_MODULES_PER_NAMESPACE} ProbeModules; delete some`;
      this.#apply(module, unusable(module, "OverLimit", message));
    }
    const isWaiting = modules.some(({ ready }) => ready?.reason.startsWith("Secret"));
    if (secrets.size > 0) this.#queue.addAfter(namespace, isWaiting ? RETRY_SECRETS_EVERY_MS : READ_SECRETS_EVERY_MS);
    for (const { name, document, ready } of modules) {
      if (ready) await source.report?.({ namespace, name }, document, ready, signal);
    }
  }

  async #workOut(module: TrackedModule, read: ReadOwnSecret): Promise<ModuleOutcome> {
    if (!module.diagnostics) {
      const { sound = module.sound, diagnostics } = await this.#check(module.document);
      module.sound = sound;
      module.diagnostics = diagnostics;
    }
    const recipients = this.#recipients;
    const stored = this.#options.stored.rows.get(teamModuleKey(module));
    const errors = describe(module.diagnostics, "error");
    try {
      const row = module.sound && (await sealedRow(module, module.sound, { stored, recipients, read }));
      if (errors === "") return { row, ready: loaded(describe(module.diagnostics, "warning")) };
      const lastGood = row ?? (stored && (await isStillGood(stored, recipients, read)) ? stored : undefined);
      if (!lastGood) return unusable(module, "Invalid", errors);
      return {
        row: lastGood,
        ready: conditionState(false, "Invalid", `${errors} (its last good version keeps running)`),
      };
    } catch (error) {
      if (errors !== "" && error instanceof UnusableSecret) return unusable(module, "Invalid", errors);
      if (error instanceof UnusableSecret) return unusable(module, "SecretUnusable", error.message);
      // A cluster that does not answer has not taken a Secret away, so the module goes on as it is.
      const message = `cannot read its Secrets for now: ${describeError(error)}`;
      return { row: stored, ready: { status: "Unknown", reason: "SecretUnread", message } };
    }
  }

  /** Whatever one module makes the check throw, a bug included, is an error of that module alone. */
  #check(document: Document): ReturnType<CheckModule> {
    return this.#options.check(document).catch((error: unknown) => {
      return { diagnostics: [document.diagnose(["spec"], `cannot be used: ${describeError(error)}`)] };
    });
  }

  #apply(module: TrackedModule, { row, ready }: ModuleOutcome): void {
    const { stored, log, onChange } = this.#options;
    // It was edited or deleted while its Secrets were read, and the namespace has another turn for that.
    if (this.#byNamespace.get(module.namespace)?.get(module.name) !== module) return;
    const key = teamModuleKey(module);
    const hasNewVersion = row?.version !== stored.rows.get(key)?.version;
    const hasNewState = !isDeepStrictEqual(ready, module.ready);
    stored.set(key, row);
    module.ready = ready;
    if (hasNewState) log[ready.status === "True" ? "info" : "error"]({ module: keyOf(module) }, ready.message);
    if (hasNewVersion || hasNewState) onChange(module.namespace);
  }
}

interface ModuleOutcome {
  readonly row: TeamModuleRow | undefined;
  readonly ready: ConditionState;
}

function unusable(module: ModuleName, reason: string, message: string): ModuleOutcome {
  return { row: unusableRow(module, message), ready: conditionState(false, reason, message) };
}

function loaded(warnings: string): ConditionState {
  return conditionState(true, "Loaded", `the module is ready for Probes${warnings && `, but ${warnings}`}`);
}

function withinLimits(module: ModuleName, outcome: ModuleOutcome, bytesLeft: number): ModuleOutcome {
  const bytes = outcome.row?.sealed?.content.length ?? 0;
  if (bytes > MAX_MODULE_BYTES) {
    return unusable(
      module,
      "OverLimit",
      `with its Secrets it takes more than the limit of ${MAX_MODULE_BYTES / KIB} KiB`,
    );
  }
  if (bytes <= bytesLeft) return outcome;
  const limit = `the limit of ${MAX_BYTES_PER_NAMESPACE / KIB} KiB`;
  return unusable(module, "OverLimit", `the namespace's ProbeModules and their Secrets take more than ${limit}`);
}

function describe(diagnostics: readonly Diagnostic[], severity: Diagnostic["severity"]): string {
  const chosen = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
  return chosen.slice(0, MAX_REPORTED_ERRORS).map(detailOf).join("; ");
}

function faultsOf({ namespace, name, ready }: TrackedModule): Fault[] {
  if (!ready || ready.status === "True") return [];
  const reason = ready.reason === "Invalid" ? "invalid_object" : snakeCase(ready.reason);
  return [{ kind: PROBE_MODULES.kind, namespace, name, reason, detail: ready.message }];
}
