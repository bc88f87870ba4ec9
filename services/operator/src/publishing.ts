import type { Bus, ServerClock } from "@picket/bus";
import { type CheckSet, writeChecks } from "@picket/bus/checks";
import { type FaultReport, writeFaults } from "@picket/bus/faults";
import { offerChecks } from "@picket/bus/federation";
import { type ProberStatus, readProbers } from "@picket/bus/probers";
import { type TeamModuleSet, writeTeamModules } from "@picket/bus/team-modules";
import type { EventRecorder, Kube } from "@picket/kube";
import type { Service } from "@picket/service";
import { runTogether, type Task, until, untilAborted } from "@picket/service/tasks";
import { Gauge } from "prom-client";
import { ClusterModules } from "./modules/cluster-modules.ts";
import type { CheckModule } from "./modules/module-check.ts";
import { TeamModules } from "./modules/team-modules.ts";
import { identify } from "./parse/probe.ts";
import { ProbeReconciler } from "./reconciler.ts";
import { ProbeReports } from "./reports.ts";
import { type ProbeSettings, USUAL_NAMESPACE } from "./settings.ts";
import { ClusterWatcher } from "./watch/cluster-watcher.ts";
import type { ExporterSources } from "./watch/exporter-watches.ts";
import { FileWatcher } from "./watch/file-watcher.ts";
import type { ProbeScope } from "./watch/scope.ts";
import type { ProbeWatcher } from "./watch/watcher.ts";

export interface ProbeOptions extends ProbeSettings, ProbeScope, ExporterSources {
  readonly source: { readonly paths: readonly string[] } | { readonly kube: Kube };
  readonly checkModule: CheckModule;
}

/** `default` is open to too many people to be trusted, and is what a kubeconfig names when nobody chose. */
function ownNamespaceOf({ namespace, isInPod }: Kube): string {
  if (namespace !== "default") return namespace;
  // If Picket is installed in `default`, a namespace of the usual name is someone else's.
  return isInPod ? "" : USUAL_NAMESPACE;
}

/**
 * Publishes the checks and the faults of the Probes. `run` starts from what the bus holds, and may be called again
 * after it has ended, as for each term of a leader.
 */
export function createPublisher(
  service: Service,
  bus: Bus,
  clock: ServerClock,
  events: EventRecorder | undefined,
  options: ProbeOptions,
): { run: Task; waitingFor: () => string | undefined } {
  const { log, registry } = service;
  const reports = new ProbeReports(service, events);
  let current: ProbeWatcher | undefined;
  new Gauge({
    name: "picket_operator_source_errors",
    help: "How many files, objects or watches cannot be read at present. What they last gave keeps running.",
    registers: [registry],
    collect() {
      this.set(current?.errors ?? 0);
    },
  });

  const publish = async (checks: CheckSet, stored: TeamModuleSet, signal: AbortSignal): Promise<void> => {
    const { source } = options;
    const ownNamespace = "kube" in source ? ownNamespaceOf(source.kube) : undefined;
    const onChange = (namespace: string): void => {
      reconciler.modulesChanged(namespace);
      reports.changed.wake();
    };
    const check: CheckModule = (object) => {
      const isOfPlatform = options.platformNamespaces?.has(identify(object).namespace);
      return options.checkModule(object, "kube" in source && isOfPlatform);
    };
    const modules = new TeamModules({ stored, check, log, onChange });
    const settings = { ...options, cluster: bus.options.cluster, ownNamespace };
    const reconciler: ProbeReconciler = new ProbeReconciler(checks, reports, settings, modules);
    const watcher =
      "kube" in source
        ? new ClusterWatcher(source.kube, options, reconciler, log)
        : new FileWatcher(source.paths, options, reconciler, modules, log);
    const clusterModules = "kube" in source ? new ClusterModules(source.kube, options, modules, log) : undefined;
    current = watcher;
    let complete = false;
    const reportFaults = (): FaultReport => {
      complete ||= watcher.loaded && reconciler.isIdle;
      // An earlier leader's faults stay until this report is complete, so it is to be asked for again soon.
      if (!complete) reports.changed.wake();
      return { faults: [...reports.faults, ...modules.faults, ...(clusterModules?.faults ?? [])], complete };
    };
    const reconcile: Task = async (running) => {
      // A Probe that came before its ProbeModule would run once with a central module of that name.
      await until(() => clusterModules?.loaded ?? true, running);
      await reconciler.run((query) => watcher.findTargets(query), running);
    };
    const onProbers = (probers: readonly ProberStatus[]): void => {
      reconciler.setProbers(probers);
      modules.setProbers(probers);
    };
    await runTogether(
      [
        (running) => watcher.run(running),
        (running) => clusterModules?.run(running) ?? untilAborted(running),
        reconcile,
        (running) => readProbers(bus, clock, onProbers, running),
        (running) => writeFaults(bus, "operator", reportFaults, reports.changed, running),
        (running) => offerChecks(bus, running),
      ],
      signal,
    );
    reports.clear();
    current = undefined;
  };
  const run: Task = (signal) =>
    writeChecks(bus, "operator", signal, (checks, writing) =>
      writeTeamModules(bus, writing, (modules, running) => publish(checks, modules, running)),
    );
  let hasLoaded = false;
  const waitingFor = (): string | undefined => {
    hasLoaded ||= current?.loaded ?? false;
    if (hasLoaded) return undefined;
    return bus.connected ? "the Probes have not been read yet" : "NATS has not been reached yet";
  };
  return { run, waitingFor };
}
