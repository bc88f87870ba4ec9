import { NamespaceIndex, type ObjectDirectory, type PodRecord, UNLISTED_NODE } from "./directory.ts";
import type { InventoryIndex } from "./inventory.ts";
import type { NodeHistories } from "./node-histories.ts";

/** The directory for use without a cluster. It holds every node that reports, and the pods that their sweeps name. */
export function reportedDirectory(histories: NodeHistories): ObjectDirectory {
  const nothingKnown = { labels: {}, containers: [] };
  /** Usually one record for a name. A pod that was made again may leave its old cgroup behind, on any node. */
  const byName = new NamespaceIndex<PodRecord[]>();

  const podsIn = (inventory: InventoryIndex | undefined) =>
    (inventory?.units() ?? []).map(({ unit }) => unit).filter(({ kind, name }) => kind === "pod" && name !== "");
  histories.onInventory = (node, after, before) => {
    for (const { namespace, name } of podsIn(before)) {
      const others = byName.get(namespace, name)?.filter((record) => record.node !== node);
      byName.set(namespace, name, others?.length ? others : undefined);
    }
    for (const { namespace, name, uid } of podsIn(after)) {
      const record: PodRecord = { namespace, name, uid, node, cgroupUid: uid, ...nothingKnown };
      byName.set(namespace, name, [...(byName.get(namespace, name) ?? []), record]);
    }
  };

  /** When the pod was made, if it has a running container on a node that still reports. */
  const madeAtMs = ({ node, uid }: PodRecord): number => {
    const history = histories.get(node);
    const running = history?.inventory?.unit(uid)?.unit.cgroups.filter(({ ended }) => !ended) ?? [];
    if (!history || !running.some(({ container }) => container !== "")) return Number.NEGATIVE_INFINITY;
    return Math.min(...running.map((cgroup) => history.startedAtMs(cgroup)));
  };
  const youngest = (namesakes: readonly PodRecord[]): PodRecord =>
    namesakes.reduce((best, other) => (madeAtMs(other) > madeAtMs(best) ? other : best));

  const pod = (namespace: string, name: string): PodRecord | undefined => {
    const namesakes = byName.get(namespace, name);
    return namesakes && youngest(namesakes);
  };

  return {
    node: () => UNLISTED_NODE,
    pod,
    podByCgroupUid: () => undefined,
    pods: (namespace) => byName.list(namespace).map(youngest),
    podsOn(node) {
      const named = podsIn(histories.get(node)?.inventory).flatMap(({ namespace, name }) => pod(namespace, name) ?? []);
      return [...new Set(named)].filter((record) => record.node === node);
    },
  };
}
