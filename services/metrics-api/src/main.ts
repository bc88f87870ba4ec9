import { Bus, type BusOptions, ServerClock } from "@picket/bus";
import type { Kube } from "@picket/kube";
import { runService, type ServiceOptions } from "@picket/service";
import { addKubernetesApis, type KubernetesApiOptions } from "./kubernetes/index.ts";
import type { Platform } from "./platform.ts";
import { addProbes } from "./probes/index.ts";
import { addProblems } from "./problems/index.ts";
import { addResources } from "./resources/index.ts";

export interface MetricsApiOptions extends ServiceOptions {
  readonly bus: BusOptions;
  readonly kube: Kube | undefined;
  /** The span over which rates are averaged. */
  readonly windowMs: number;
  /** Undefined without a secure port. */
  readonly kubernetesApis: KubernetesApiOptions | undefined;
}

export function runMetricsApi(options: MetricsApiOptions, signal: AbortSignal): Promise<void> {
  return runService("metrics-api", options, signal, async (service) => {
    const { kube } = options;
    const { cluster } = options.bus;
    const bus = Bus.open(options.bus, service);
    const clock = new ServerClock(bus);
    service.defer(() => bus.close());
    service.defer(() => kube?.close());
    service.run((running) => clock.run(running));
    service.notReadyWhile(() => !clock.synced && "NATS has not been reached yet");

    const platform: Platform = { service, bus, clock, kube, clusterLabels: cluster === undefined ? {} : { cluster } };
    const probes = addProbes(platform);
    addProblems(platform);
    const usage = addResources(platform, options.windowMs);
    if (options.kubernetesApis) await addKubernetesApis(platform, { usage, probes }, options.kubernetesApis);
  });
}
