import { access } from "node:fs/promises";
import { type Diagnostic, type Document, DocumentError, formatDiagnostic, readDocuments } from "@picket/documents";
import type { Logger } from "@picket/service";
import type { Config, ConfigFiles } from "./load.ts";
import { decodeLogMonitor } from "./log-monitor.ts";
import { decodePluginMonitor } from "./plugin-monitor.ts";
import { defaultSettings } from "./settings.ts";
import { decodeSettings } from "./settings-file.ts";
import type { Decoded } from "./values.ts";

/** Throws DocumentError with every mistake in every file. */
export async function readConfig(files: ConfigFiles, log: Logger): Promise<Config> {
  const diagnostics: Diagnostic[] = [];
  const read = async <T>(
    paths: readonly string[] = [],
    decode: (document: Document) => Decoded<T> | Promise<Decoded<T>>,
    { mayBeEmpty = false } = {},
  ): Promise<T[]> => {
    const values: T[] = [];
    for (const source of new Set(paths)) {
      const [document, second] = await readDocuments(source);
      if (second) diagnostics.push(second.diagnose([], "a second document; this file takes one"));
      if (!document && !mayBeEmpty) diagnostics.push({ severity: "error", source, message: "the file is empty" });
      const decoded = document && (await decode(document));
      diagnostics.push(...(decoded?.diagnostics ?? []));
      if (decoded?.value) values.push(decoded.value);
    }
    return values;
  };

  const [settings] = await read(files.config === undefined ? [] : [files.config], decodeSettings, { mayBeEmpty: true });
  const logMonitors = await read(files.logMonitors, decodeLogMonitor);
  const pluginMonitors = await read(files.pluginMonitors, decodeRunnablePlugins);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new DocumentError(errors);
  for (const warning of diagnostics) log.warn(formatDiagnostic(warning));
  return { settings: settings ?? defaultSettings(), logMonitors, pluginMonitors };
}

/** Only the agent asks whether the programs exist: `picket check` runs far from the nodes. */
async function decodeRunnablePlugins(document: Document): Promise<ReturnType<typeof decodePluginMonitor>> {
  const decoded = decodePluginMonitor(document);
  for (const [index, { program }] of decoded.value?.rules.entries() ?? []) {
    if (program.kind !== "file") continue;
    await access(program.path).catch(() => {
      const message = `there is no ${program.path}; plugins are looked for in the agent's own filesystem`;
      decoded.diagnostics.push(document.diagnose(["rules", index, "path"], message));
    });
  }
  return decoded;
}
