import { type Directory, NamespaceIndex, type NodeRecord, type PodRecord } from "./directory.ts";
import type { Fleet } from "./fleet.ts";
import type { Catalog } from "./history.ts";

/** Without a cluster: every node that reports, and the pods that they can name. */
export function reportedDirectory(fleet: Fleet): Directory {
  const node: NodeRecord = { labels: {}, allocatable: {} };
  const nothingKnown = { labels: {}, containers: [] };
  /** Usually one record for a name. A pod that was made again may leave its old cgroup behind, on any node. */
  const claims = new NamespaceIndex<PodRecord[]>();

  const podsIn = (catalog: Catalog | undefined) =>
    [...(catalog?.units.values() ?? [])]
      .map(({ unit }) => unit)
      .filter(({ kind, name }) => kind === "pod" && name !== "");
  fleet.onCatalog((node, after, before) => {
    for (const { namespace, name } of podsIn(before)) {
      const others = claims.get(namespace, name)?.filter((claim) => claim.node !== node);
      claims.set(namespace, name, others?.length ? others : undefined);
    }
    for (const { namespace, name, uid } of podsIn(after)) {
      const claim: PodRecord = { namespace, name, uid, node, cgroupUid: uid, ...nothingKnown };
      claims.set(namespace, name, [...(claims.get(namespace, name) ?? []), claim]);
    }
  });

  /** When the pod was made, if it has a running container on a node that still reports. */
  const madeAtMs = ({ node, uid }: PodRecord): number => {
    const history = fleet.get(node);
    const running = history?.catalog?.units.get(uid)?.unit.cgroups.filter(({ ended }) => !ended) ?? [];
    if (!history || !running.some(({ container }) => container !== "")) return Number.NEGATIVE_INFINITY;
    return Math.min(...running.map((cgroup) => history.startedAtMs(cgroup)));
  };
  const youngest = (rivals: readonly PodRecord[]): PodRecord =>
    rivals.reduce((best, rival) => (madeAtMs(rival) > madeAtMs(best) ? rival : best));

  return {
    node: () => node,
    pod(namespace, name) {
      const rivals = claims.get(namespace, name);
      return rivals && youngest(rivals);
    },
    podByCgroupUid: () => undefined,
    pods: (namespace) => claims.list(namespace).map(youngest),
  };
}
