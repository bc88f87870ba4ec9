import type { GuardOptions } from "@picket/addresses/guard";
import { type Diagnostic, formatField, manifestsOf, parseDocuments, readText } from "@picket/documents";
import type { Logger } from "@picket/service";
import { UsageError } from "@picket/service/errors";
import { secretUrl } from "@picket/service/passwords";
import { ProbeEngine } from "./engine.ts";
import { builtInModules, type LoadedModules, parseModules } from "./modules/load.ts";
import { driverOf } from "./modules/schema.ts";
import { networkOf } from "./net/network.ts";
import type { ProbeReport } from "./probe/report.ts";
import { type PeerCertificate, type PhaseSpan, Trace } from "./probe/trace.ts";
import { guessModule, type ModuleChoice, schemeModules } from "./schemes.ts";
import { probeModuleNames, readProbeModule } from "./team/from-file.ts";

export interface OnceOptions extends GuardOptions {
  readonly target: string;
  readonly module: string | undefined;
  /** A file of modules or of ProbeModules. It is read unless its `text` is given. */
  readonly modules: { readonly source: string; readonly text?: string } | undefined;
  readonly params: Readonly<Record<string, string>>;
  readonly timeoutMs: number;
  readonly env: NodeJS.ProcessEnv;
  readonly log: Logger;
}

export interface OnceResult extends ProbeReport {
  readonly target: string;
  readonly module: string;
  readonly phases: readonly PhaseSpan[];
  readonly certificate: PeerCertificate | undefined;
  /** The driver's own lines about the answer. */
  readonly summary: readonly [label: string, text: string | number | undefined][];
  /** They are about the module that was used. */
  readonly warnings: readonly Diagnostic[];
}

/** Reads a modules file. Throws DocumentError. */
export async function readModules(path: string): Promise<LoadedModules> {
  return parseModules(await readText(path), path);
}

/** The modules of a file, with the warnings about the one that is wanted. Throws DocumentError or UsageError. */
async function modulesFor(wanted: string, file: NonNullable<OnceOptions["modules"]>): Promise<LoadedModules> {
  const text = file.text ?? (await readText(file.source));
  const manifests = parseDocuments(text, file.source).flatMap(manifestsOf);
  const names = probeModuleNames(manifests);
  if (names.includes(wanted)) {
    const { config, warnings } = await readProbeModule(manifests, wanted);
    return { modules: new Map([[wanted, config]]), warnings };
  }
  if (names.length > 0) throw new UsageError(`give --module one of the file's ProbeModules: ${names.join(", ")}`);
  const { modules, warnings } = await parseModules(text, file.source);
  return {
    modules,
    warnings: warnings.filter(({ field }) => field?.startsWith(`${formatField(["modules", wanted])}.`)),
  };
}

/** Makes one probe, with no server and no bus. A file's modules come on top of the built-in ones. */
export async function probeOnce(options: OnceOptions, signal: AbortSignal): Promise<OnceResult> {
  const { env, log, timeoutMs } = options;
  const choice: ModuleChoice = options.module
    ? { module: options.module, target: options.target }
    : guessModule(options.target);
  const { module, target } = choice;
  const file = options.modules && (await modulesFor(module, options.modules));
  const engine = new ProbeEngine({ network: networkOf(options), timeoutOffsetMs: 0, env, log });
  await engine.setModules(new Map([...(await builtInModules(schemeModules())), ...(file?.modules ?? [])]));
  const trace = new Trace();
  const params = { ...choice.params, ...options.params };
  const report = await engine.run({ target, module, params, timeoutMs, trusted: true }, signal, trace);
  if (report.reason === "unknown_module")
    throw new UsageError(`${report.detail}\nThere are: ${engine.catalog.names().join(", ")}`);
  if (report.verdict === "rejected") throw new UsageError(report.detail);
  const config = engine.catalog.modules.get(module);
  const readSeries = (name: string): number | undefined =>
    report.samples.find(({ series }) => series.name === name)?.value;
  return {
    ...report,
    summary: (config && driverOf(config)?.driver.summarize?.(readSeries)) ?? [],
    target: String(secretUrl(target)),
    module,
    phases: trace.spans,
    certificate: trace.certificate,
    warnings: file?.warnings ?? [],
  };
}
