import type { GuardOptions } from "@picket/addresses/guard";
import type { BusOptions } from "@picket/bus";
import { EVERY, type ModuleGrants } from "@picket/bus/module-grants";
import { type SettledFiles, watchFiles } from "@picket/documents";
import { runService, type Service, type ServiceOptions } from "@picket/service";
import { Counter, Gauge } from "prom-client";
import { ProbeEngine } from "./engine.ts";
import { addExporterRoutes } from "./exporter/routes.ts";
import { serveWeb, type WebOptions } from "./exporter/web.ts";
import { ModulesFile } from "./modules/file.ts";
import { networkOf } from "./net/network.ts";

/** The release of blackbox_exporter whose behaviour this has. */
const EXPORTER_VERSION = "0.28.0";

export interface ProberOptions extends ServiceOptions, GuardOptions {
  readonly env: NodeJS.ProcessEnv;
  /** Without one, the prober is a plain exporter. */
  readonly bus: BusOptions | undefined;
  readonly location: string | undefined;
  readonly concurrency: number;
  readonly threads: number;
  readonly modulesFile: string | undefined;
  readonly grants: ModuleGrants;
  /** Whether a prober on the bus serves `/probe` too. */
  readonly serveProbe: boolean;
  /** Whether the file is reloaded as it changes, besides on SIGHUP and `/-/reload`. */
  readonly watchesModules: boolean;
  readonly timeoutOffsetMs: number;
  readonly historyLimit: number;
  readonly probeLogLevel: string;
  readonly web: WebOptions;
}

export function runProber(options: ProberOptions, signal: AbortSignal): Promise<void> {
  return runService("prober", options, signal, async (service) => {
    const { log, env, bus, timeoutOffsetMs, grants } = options;
    const unknownModules = addExporterMetrics(service, options.version);
    const onUnknownModule = (): void => unknownModules.inc();
    const network = networkOf(options);
    // A plain exporter does without the NATS client's memory.
    const scheduled = bus && (await import("./scheduled/index.ts"));
    const sealed = bus && (await scheduled?.SealedModules.of(bus));
    const teamModules = sealed?.catalog;
    const engine = new ProbeEngine({ network, timeoutOffsetMs, env, log, grants, teamModules, onUnknownModule });
    await engine.preload();
    const file = new ModulesFile({
      path: options.modulesFile,
      salvages: bus !== undefined,
      log,
      registry: service.registry,
      apply: (modules, faults) => engine.setModules(modules, faults),
    });
    await file.start();
    for (const module of grants.keys()) {
      if (module === EVERY || engine.catalog.modules.has(module)) continue;
      log.warn({ module }, "--module-grant names a module that this prober does not have");
    }
    reloadOnChange(service, file, options);

    const probeLog = log.child({}, { level: options.probeLogLevel });
    const servesProbe = !bus || options.serveProbe;
    addExporterRoutes(service.router, { engine, file, servesProbe, historyLimit: options.historyLimit, probeLog });
    await serveWeb(service, options.web, env);
    if (!bus || !scheduled || !sealed) return;
    const { location, concurrency, threads, denyCidr, allowCidr } = options;
    const logging = { logLevel: log.level, isLogReadable: process.stderr.isTTY === true };
    const threadSettings = { ...logging, env: { ...env }, timeoutOffsetMs, denyCidr, allowCidr, grants };
    scheduled.addScheduledProbing(service, engine, {
      bus,
      sealed,
      location,
      concurrency,
      threads,
      threadSettings,
      onUnknownModule,
    });
  });
}

function reloadOnChange(service: Service, file: ModulesFile, { modulesFile, watchesModules }: ProberOptions): void {
  const reload = async (): Promise<void> => void (await file.reload());
  process.on("SIGHUP", reload);
  service.defer(() => void process.off("SIGHUP", reload));
  if (modulesFile === undefined || !watchesModules) return;
  const onChange = async ({ texts }: SettledFiles): Promise<void> => void (await file.reload(texts.get(modulesFile)));
  service.run((signal) => watchFiles(() => [modulesFile], onChange, signal));
}

/** Registers the prober's own series that blackbox_exporter's dashboards and alerts use. */
function addExporterMetrics({ registry }: Service, version: string): Counter {
  new Gauge({
    name: "blackbox_exporter_build_info",
    help: "The release of blackbox_exporter that this prober stands in for.",
    labelNames: ["version", "revision"],
    registers: [registry],
  }).set({ version: EXPORTER_VERSION, revision: `picket-${version}` }, 1);
  return new Counter({
    name: "blackbox_module_unknown_total",
    help: "Probes that named a module which does not exist.",
    registers: [registry],
  });
}
