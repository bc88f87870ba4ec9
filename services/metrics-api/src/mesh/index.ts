import type { MeshJson, MeshVerdictJson } from "@picket/api";
import type { Fault } from "@picket/bus/faults";
import type { ProblemCondition } from "@picket/bus/problems";
import { conditionTypeOf } from "@picket/mesh/conditions";
import { HttpError } from "@picket/service";
import { every } from "@picket/service/tasks";
import { NODES, PODS } from "../cached-objects.ts";
import { addJsonRoute } from "../json-routes.ts";
import type { Platform, Sources } from "../platform.ts";
import { MeshFaults } from "./faults.ts";
import { findGreyNodes, type GreyNodes } from "./grey-nodes.ts";
import { Mesh } from "./mesh.ts";
import { START_MS } from "./pod-probing.ts";
import { findProbedPods } from "./probed-pods.ts";
import { meshSeries } from "./series.ts";
import { summarizeMesh } from "./summary.ts";

const LOOK_EVERY_MS = 10_000;

/** Judges the network between this cluster's nodes. Returns a function that gives the verdicts as they stand. */
export function addMesh(platform: Platform, sources: Pick<Sources, "probes" | "problems">): () => MeshVerdictJson[] {
  const { service, clock, caches, ownFaults, clusterLabels } = platform;
  const problems = sources.problems.parts.own;
  const pods = caches?.get(PODS);
  const nodes = caches?.get(NODES);
  let grey: GreyNodes | undefined;
  const mesh = new Mesh(platform, problems.agents, () => grey);
  const faults = new MeshFaults();
  // Kubernetes marks every pod of a node that is not ready as unready, and after a reboot they all start anew.
  const isJudged = (name: string): boolean => {
    const node = nodes?.objects.get(name);
    return node?.isReady === true && clock.nowMs() - node.readinessSinceMs > START_MS;
  };
  const look = (): void => {
    const knowsPods = pods?.synced && !pods.error && nodes?.synced && clock.synced;
    const probed = knowsPods && findProbedPods(pods.objects, sources.probes.parts.own, isJudged, clock.nowMs());
    const found = probed && findGreyNodes(probed, clock.nowMs());
    grey = found ? { verdicts: found, isJudged } : undefined;
    const fault: Fault | undefined = faults.find(mesh, problems.agents, performance.now());
    if (fault) ownFaults.set("mesh", fault);
    else ownFaults.delete("mesh");
  };
  service.run((signal) => mesh.run(signal));
  service.run((signal) => every(LOOK_EVERY_MS, signal, look));

  problems.judgedConditions = () =>
    mesh.verdicts.flatMap((verdict): [string, ProblemCondition][] => {
      const type = conditionTypeOf(verdict);
      const { name, reason, detail: message, sinceMs: transitionMs } = verdict;
      return type ? [[name, { type, status: "True", reason, message, transitionMs, source: "mesh" }]] : [];
    });
  const verdicts = (): MeshVerdictJson[] => {
    const standing = mesh.verdicts;
    const zones = new Map(standing.length > 0 ? mesh.nodes().map(({ name, zone }) => [name, zone]) : []);
    return standing.map(({ sinceMs, ...verdict }) => {
      const zone = verdict.scope === "node" ? zones.get(verdict.name) : undefined;
      return { ...verdict, since: new Date(sinceMs).toISOString(), zone, condition: conditionTypeOf(verdict) };
    });
  };
  addJsonRoute(service, "mesh", (query): MeshJson => {
    const [cluster] = sources.problems.parts.select(query).filter(([, part]) => part === problems);
    if (!cluster) throw new HttpError(404, "each cluster judges its own mesh; ask the metrics-api of that one");
    if (!mesh.isCurrent) throw new HttpError(503, "the nodes' reports have not been heard yet");
    const { byNode: _, ...summary } = summarizeMesh(mesh.nodes());
    return { time: new Date(clock.nowMs()).toISOString(), ...summary, verdicts: verdicts() };
  });
  service.expose(() => (mesh.isCurrent ? meshSeries(summarizeMesh(mesh.nodes()), mesh.verdicts, clusterLabels) : []));
  return verdicts;
}
