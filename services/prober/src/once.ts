import type { GuardOptions } from "@picket/addresses/guard";
import { type Diagnostic, formatField, readText } from "@picket/documents";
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

export interface OnceOptions extends GuardOptions {
  readonly target: string;
  readonly module: string | undefined;
  readonly modulesFile: string | undefined;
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

/** Makes one probe, with no server and no bus. A file's modules come on top of the built-in ones. */
export async function probeOnce(options: OnceOptions, signal: AbortSignal): Promise<OnceResult> {
  const { env, log, timeoutMs } = options;
  const file = options.modulesFile === undefined ? undefined : await readModules(options.modulesFile);
  const engine = new ProbeEngine({ network: networkOf(options), timeoutOffsetMs: 0, env, log });
  await engine.setModules(new Map([...(await builtInModules(schemeModules())), ...(file?.modules ?? [])]));
  const choice: ModuleChoice = options.module
    ? { module: options.module, target: options.target }
    : guessModule(options.target);
  const { module, target } = choice;
  const trace = new Trace();
  const params = { ...choice.params, ...options.params };
  const report = await engine.run({ target, module, params, timeoutMs, trusted: true }, signal, trace);
  if (report.reason === "unknown_module")
    throw new UsageError(`${report.detail}\nThere are: ${engine.catalog.names().join(", ")}`);
  if (report.verdict === "rejected") throw new UsageError(report.detail);
  const warnings =
    file?.warnings.filter(({ field }) => field?.startsWith(`${formatField(["modules", module])}.`)) ?? [];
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
    warnings,
  };
}
