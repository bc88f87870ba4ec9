import { type BusOptions, joinBus } from "@picket/bus";
import { Caches, type Kube } from "@picket/kube";
import { type Address, runService, type ServiceOptions } from "@picket/service";
import { addCauses } from "./causes/index.ts";
import { Clusters } from "./clusters/clusters.ts";
import { addClusters } from "./clusters/index.ts";
import { addFaults } from "./faults/index.ts";
import { addHistories, addHistoryRoutes } from "./history/index.ts";
import { addKubernetesApis, type KubernetesApiOptions } from "./kubernetes/index.ts";
import { statusApi } from "./kubernetes/results/index.ts";
import { addMesh } from "./mesh/index.ts";
import type { Platform } from "./platform.ts";
import { type CertificateFiles, followCertificate } from "./ports/certificate.ts";
import { guardMainPort, type MainPortOptions } from "./ports/main-port.ts";
import { addProbes } from "./probes/index.ts";
import { addProblems } from "./problems/index.ts";
import { secureReadiness } from "./readiness.ts";
import { addRecorderAnswers } from "./recorder-answers.ts";
import { addRemoteWrite, type RemoteWriteOptions } from "./remote-write/index.ts";
import { addResources } from "./resources/index.ts";
import type { KubeletOptions } from "./resources/kubelets/client.ts";
import { addKubelets } from "./resources/kubelets/index.ts";
import { addTrialRoute } from "./trial.ts";
import { addViews } from "./views/index.ts";
import { addNodeRoute } from "./views/node.ts";
import { addWebPage } from "./web-page.ts";

interface TlsOptions extends CertificateFiles {
  /** Whether `listen` is HTTPS. */
  readonly onMainPort: boolean;
  /** Where to serve the Kubernetes metrics APIs. */
  readonly secureListen: Address | undefined;
}

export interface MetricsApiOptions extends ServiceOptions, MainPortOptions {
  readonly bus: BusOptions;
  readonly kube: Kube | undefined;
  /** The span over which rates are averaged. */
  readonly windowMs: number;
  /** Without it, no kubelet is asked. */
  readonly kubelets: KubeletOptions | undefined;
  readonly tls: TlsOptions | undefined;
  /** Where the build put the web page. */
  readonly webFolder: URL;
  /** Used when there is a secure port. */
  readonly kubernetesApis: KubernetesApiOptions;
  readonly remoteWrite?: RemoteWriteOptions;
}

export function runMetricsApi(options: MetricsApiOptions, signal: AbortSignal): Promise<void> {
  return runService("metrics-api", options, signal, async (service) => {
    const { kube, tls } = options;
    const { cluster } = options.bus;
    const { bus, clock } = joinBus(options.bus, service);
    service.defer(() => kube?.close());
    service.notReadyWhile(() => !clock.synced && "NATS has not been reached yet");

    const clusterLabels: Platform["clusterLabels"] = cluster === undefined ? {} : { cluster };
    const caches = kube && new Caches(kube, service);
    const clusters = new Clusters(bus);
    const platform: Platform = { service, bus, clock, kube, caches, clusters, clusterLabels, ownFaults: new Map() };
    const histories = addHistories(platform);
    const probes = addProbes(platform, histories);
    const problems = addProblems(platform);
    const usage = addResources(platform, options.windowMs);
    const kubelets = options.kubelets && (await addKubelets(platform, usage.own, options.kubelets));
    addClusters(platform);
    const read = { probes, problems, usage, histories };
    const sources = { ...read, causes: addCauses(platform, read) };
    const faults = addFaults(platform, sources);
    addViews(platform, sources, faults, addMesh(platform, sources));
    addNodeRoute(platform, sources);
    addHistoryRoutes(platform, sources);
    addRecorderAnswers(platform, sources);
    addTrialRoute(platform, probes.parts.own);
    addWebPage(service, options.webFolder);

    const createTlsServer = tls && (await followCertificate(platform, tls));
    await guardMainPort(platform, options, tls?.onMainPort ? createTlsServer : undefined);
    if (createTlsServer && tls.secureListen) {
      const port = {
        listen: tls.secureListen,
        createTlsServer,
        waitingFor: secureReadiness(platform, sources, kubelets),
      };
      const ofThisCluster = { usage: usage.own.store, probes: probes.parts.own };
      const results = statusApi(platform, sources, faults);
      await addKubernetesApis(platform, ofThisCluster, port, options.kubernetesApis, [results]);
    }
    if (options.remoteWrite) await addRemoteWrite(platform, sources, options.remoteWrite);
  });
}
