import { formatDiagnostic, formatField, readText } from "@picket/documents";
import type { Logger } from "@picket/service";
import { describeError } from "@picket/service/errors";
import { Gauge, type Registry } from "prom-client";
import { whyUnusable } from "./advice.ts";
import type { ModuleFault } from "./catalog.ts";
import { builtInModules, type ModulesByName, parseModules } from "./load.ts";
import { type SalvagedModules, salvageModules } from "./salvage.ts";

export interface ModulesFileOptions {
  /** Without one, the built-in modules are used. */
  readonly path: string | undefined;
  /** Whether the sound modules of a bad file are used. blackbox_exporter takes all of a file or none of it. */
  readonly salvages: boolean;
  readonly log: Logger;
  readonly registry: Registry;
  readonly apply: (modules: ModulesByName, faults: readonly ModuleFault[]) => Promise<void>;
}

/** Keeps the modules in step with their file. While the file is bad, no module that was in force is lost. */
export class ModulesFile {
  readonly #options: ModulesFileOptions;
  readonly #succeeded: Gauge;
  readonly #succeededAt: Gauge;
  #modules: ModulesByName = new Map();
  /** The text that was last taken whole, while the file still has it. */
  #goodText: string | undefined;
  #lastReload: Promise<unknown> = Promise.resolve();

  constructor(options: ModulesFileOptions) {
    this.#options = options;
    const gauge = (name: string, help: string): Gauge => new Gauge({ name, help, registers: [options.registry] });
    this.#succeeded = gauge(
      "blackbox_exporter_config_last_reload_successful",
      "Whether the modules file was good when it was last read.",
    );
    this.#succeededAt = gauge(
      "blackbox_exporter_config_last_reload_success_timestamp_seconds",
      "When the modules file was last read and found good.",
    );
  }

  /** Throws DocumentError if the file is bad and is not salvaged. */
  async start(): Promise<void> {
    await (this.#options.salvages ? this.reload() : this.#load());
  }

  /**
   * Resolves with what is wrong with the file, if anything. Reloads run one after another, so the newest content wins.
   * Without `settledText` the file is read now, when a writer may be half-way through it.
   */
  reload(settledText?: string): Promise<string | undefined> {
    const outcome = this.#lastReload.then(async () => {
      try {
        return void (await this.#load(settledText));
      } catch (error) {
        const problem = describeError(error);
        this.#options.log.error({ problem }, "the modules file is bad; the last good modules stay in force");
        return problem;
      }
    });
    this.#lastReload = outcome;
    return outcome;
  }

  async #load(settledText?: string): Promise<void> {
    const { path, salvages } = this.#options;
    let text = settledText;
    try {
      text ??= path === undefined ? "" : await readText(path);
      if (text !== this.#goodText) await this.#applyWhole(text);
      this.#succeeded.set(1);
      this.#succeededAt.setToCurrentTime();
    } catch (error) {
      this.#succeeded.set(0);
      if (salvages && path !== undefined) {
        const unreadable = { modules: new Map(), faults: [{ module: "", message: describeError(error) }] };
        await this.#applySalvaged(text === undefined ? unreadable : await salvageModules(text, path));
      }
      throw error;
    }
  }

  async #applyWhole(text: string): Promise<void> {
    const { path, salvages, log, apply } = this.#options;
    const { modules, warnings } =
      path === undefined ? { modules: await builtInModules(), warnings: [] } : await parseModules(text, path);
    for (const warning of warnings) log.warn(formatDiagnostic(warning));
    const faults = salvages ? this.#faultsOfSpoiled(modules) : [];
    const lastGood = [...this.#modules].filter(([name]) => faults.some(({ module }) => module === name));
    this.#modules = new Map([...modules, ...lastGood]);
    this.#goodText = text;
    await apply(this.#modules, faults);
    log.info({ file: path, modules: modules.size }, "loaded the modules");
  }

  /** Finds the modules that could probe before an edit such as `prober: tpc`, which loads but leaves them unusable. */
  #faultsOfSpoiled(modules: ModulesByName): ModuleFault[] {
    return [...modules].flatMap(([module, edited]) => {
      const [path, why] = whyUnusable(edited) ?? [];
      const before = this.#modules.get(module);
      if (!path || !before || whyUnusable(before)) return [];
      return { module, message: `${this.#options.path}: ${formatField(["modules", module, ...path])}: ${why}` };
    });
  }

  #applySalvaged({ modules, faults }: SalvagedModules): Promise<void> {
    this.#modules = new Map([...this.#modules, ...modules]);
    this.#goodText = undefined;
    return this.#options.apply(this.#modules, faults);
  }
}
