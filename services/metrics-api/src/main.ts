import type { MeshVerdictJson } from "@picket/api";
import { type BusOptions, joinBus } from "@picket/bus";
import { Caches, type Kube } from "@picket/kube";
import { type Address, runService, type ServiceOptions } from "@picket/service";
import { addCauses } from "./causes/index.ts";
import { Clusters } from "./clusters/clusters.ts";
import { addClusters } from "./clusters/index.ts";
import { addFaults, addOwnFaults, type ListFaults } from "./faults/index.ts";
import { addHistories, addHistoryRoutes } from "./history/index.ts";
import { addSecurePort, autoscalingApis, type KubernetesApiOptions } from "./kubernetes/index.ts";
import { statusApi } from "./kubernetes/results/index.ts";
import { addMesh } from "./mesh/index.ts";
import type { Platform, Sources } from "./platform.ts";
import { type CertificateFiles, followCertificate } from "./ports/certificate.ts";
import { guardMainPort, type MainPortOptions } from "./ports/main-port.ts";
import { addProbeSeries, addProbes } from "./probes/index.ts";
import { addProblems } from "./problems/index.ts";
import { secureReadiness } from "./readiness.ts";
import { addRecorderAnswers } from "./recorder-answers.ts";
import { addRemoteWrite, type RemoteWriteOptions } from "./remote-write/index.ts";
import { addResources } from "./resources/index.ts";
import type { KubeletOptions } from "./resources/kubelets/client.ts";
import { addKubelets } from "./resources/kubelets/index.ts";
import { addUsageRoutes } from "./resources/routes.ts";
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

interface JoinedSources {
  readonly sources: Sources;
  readonly faults: ListFaults;
  readonly meshVerdicts: () => MeshVerdictJson[];
}

export interface MetricsApiOptions extends ServiceOptions, MainPortOptions {
  /**
   * `series` is what alerts rest on, and reads no container statistics, so that those cannot take it down.
   * `autoscaling` is the Kubernetes metrics APIs alone, so that they wait for no page and no scrape.
   */
  readonly serve: "all" | "series" | "autoscaling";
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
    const { kube, tls, serve, windowMs } = options;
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
    const hasUsage = serve !== "series";
    const usage = addResources(platform, windowMs, hasUsage);
    const kubelets = hasUsage
      ? options.kubelets && (await addKubelets(platform, usage.own, options.kubelets))
      : undefined;
    addClusters(platform);
    const joined = serve === "autoscaling" ? undefined : addSeries(platform, { histories, probes, usage });
    if (!joined) addOwnFaults(platform);
    if (joined && serve === "all") addPages(platform, joined, options.webFolder);

    const createTlsServer = tls && (await followCertificate(platform, tls));
    await guardMainPort(platform, options, tls?.onMainPort ? createTlsServer : undefined);
    if (createTlsServer && tls.secureListen) {
      const store = hasUsage ? usage.own.store : undefined;
      const waitingFor = secureReadiness(platform, {
        probes,
        problems: joined?.sources.problems,
        usage: store,
        kubelets,
      });
      const groups = store
        ? await autoscalingApis(platform, { usage: store, windowMs, probes: probes.parts.own }, options.kubernetesApis)
        : [];
      if (joined && serve === "all") groups.push(statusApi(platform, joined.sources, joined.faults));
      await addSecurePort(platform, { listen: tls.secureListen, createTlsServer, waitingFor }, groups);
    }
    if (joined && options.remoteWrite) await addRemoteWrite(platform, joined.sources, options.remoteWrite);
  });
}

/** Reads the node problems too, and serves every series but those of containers. */
function addSeries(platform: Platform, given: Pick<Sources, "histories" | "probes" | "usage">): JoinedSources {
  addProbeSeries(platform, given.probes, given.histories);
  const read = { ...given, problems: addProblems(platform) };
  const sources = { ...read, causes: addCauses(platform, read) };
  return { sources, faults: addFaults(platform, sources), meshVerdicts: addMesh(platform, sources) };
}

/** Serves people and the recorder, and the series of containers. All of that needs usage. */
function addPages(platform: Platform, { sources, faults, meshVerdicts }: JoinedSources, webFolder: URL): void {
  addUsageRoutes(platform, sources.usage);
  addViews(platform, sources, faults, meshVerdicts);
  addNodeRoute(platform, sources);
  addHistoryRoutes(platform, sources);
  addRecorderAnswers(platform, sources);
  addTrialRoute(platform, sources.probes.parts.own);
  addWebPage(platform.service, webFolder);
}
