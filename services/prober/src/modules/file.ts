import { DocumentError, formatDiagnostic, readText } from "@picket/documents";
import type { Logger } from "@picket/service";
import { Gauge, type Registry } from "prom-client";
import { builtInModules, type Modules, parseModules } from "./load.ts";

/** Keeps the modules in step with their file. A bad file leaves the last good modules in force. */
export class ModulesFile {
  readonly #path: string | undefined;
  readonly #log: Logger;
  readonly #apply: (modules: Modules) => void;
  readonly #succeeded: Gauge;
  readonly #succeededAt: Gauge;
  #text: string | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  /** Without a path, the built-in modules are used. */
  constructor(path: string | undefined, log: Logger, registry: Registry, apply: (modules: Modules) => void) {
    this.#path = path;
    this.#log = log;
    this.#apply = apply;
    const gauge = (name: string, help: string): Gauge =>
      new Gauge({ name: `blackbox_exporter_config_last_reload_${name}`, help, registers: [registry] });
    this.#succeeded = gauge("successful", "Whether the modules file was good when it was last read.");
    this.#succeededAt = gauge("success_timestamp_seconds", "When the modules file was last read and found good.");
  }

  /** Throws DocumentError. */
  async load(): Promise<void> {
    const path = this.#path;
    const text = path === undefined ? "" : await readText(path);
    if (text !== this.#text) {
      const { modules, warnings } =
        path === undefined ? { modules: await builtInModules(), warnings: [] } : await parseModules(text, path);
      for (const warning of warnings) this.#log.warn(formatDiagnostic(warning));
      this.#apply(modules);
      this.#text = text;
      this.#log.info({ file: path, modules: modules.size }, "loaded the modules");
    }
    this.#succeeded.set(1);
    this.#succeededAt.setToCurrentTime();
  }

  /** Resolves with what is wrong with the file, if anything. Reloads take turns, so the newest content wins. */
  reload(): Promise<string | undefined> {
    const outcome = this.#turn
      .then(() => this.load())
      .then(
        () => undefined,
        (error: unknown) => {
          this.#succeeded.set(0);
          const problem = error instanceof DocumentError ? error.message : String(error);
          this.#log.error({ problem }, "the modules file is bad; the last good modules stay in force");
          return problem;
        },
      );
    this.#turn = outcome;
    return outcome;
  }
}
