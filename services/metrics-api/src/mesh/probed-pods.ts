import { keyOf } from "@picket/kube";
import { addressOf } from "@picket/kube/routing";
import type { CachedPod } from "../cached-objects.ts";
import type { ClusterProbes } from "../probes/cluster.ts";
import { statusOf } from "../probes/target.ts";
import type { PodRecord } from "../resources/directory.ts";
import type { SiblingPod } from "./grey-nodes.ts";
import { START_MS } from "./pod-probing.ts";

/** A pod of a headless Service, as `POD.SERVICE.NAMESPACE.svc`. */
const POD_NAME = /^([^.]+)\.[^.]+\.([^.]+)\.svc(?:\.|$)/;

/**
 * The pods that the kubelet, a HealthCheck or a Probe of their own address probes, on the nodes that `isWanted`. There are
 * none unless two on one node fail: no node is grey for less, and a large cluster is mostly spared the list.
 */
export function findProbedPods(
  pods: ReadonlyMap<string, CachedPod>,
  probes: ClusterProbes,
  isWanted: (node: string) => boolean,
  nowMs: number,
): SiblingPod[] {
  const byProbes = failingSinceByPod(probes, nowMs);
  const visit = (onPod: (name: string, record: PodRecord, failingSinceMs: number | undefined) => void): void => {
    for (const [name, { record, addresses }] of pods) {
      if (!record.probing) continue;
      const alias = byProbes.has(name) ? name : addresses.find((address) => byProbes.has(address));
      if (!record.probing.hasProbes && !alias) continue;
      const probeFailsSinceMs = byProbes.get(alias ?? "");
      const startedMs = (record.origin?.createdAtMs ?? 0) + START_MS;
      onPod(
        name,
        record,
        record.probing.failingSinceMs ?? (probeFailsSinceMs && Math.max(probeFailsSinceMs, startedMs)),
      );
    }
  };
  const failingOn: string[] = [];
  visit((_, { node }, failingSinceMs) => {
    if (failingSinceMs !== undefined && isWanted(node)) failingOn.push(node);
  });
  if (new Set(failingOn).size === failingOn.length) return [];
  const probed: SiblingPod[] = [];
  visit((name, { namespace, node, origin }, failingSinceMs) => {
    const family = `${namespace}/${origin?.workload}/${origin?.revision}`;
    if (isWanted(node)) probed.push({ name, node, family, failingSinceMs });
  });
  return probed;
}

/** It is keyed by a target's host, or by `NAMESPACE/POD`. The value is undefined for one whose targets all pass. */
function failingSinceByPod(probes: ClusterProbes, nowMs: number): Map<string, number | undefined> {
  const found = new Map<string, number | undefined>();
  for (const target of probes.targets()) {
    const { target: address } = target.check.task;
    // Parsing a URL costs more than all the rest, and most targets are plainly no pod.
    if (!/\d\.\d|\[|\.svc/.test(address)) continue;
    const { state, freshResult } = statusOf(target, nowMs);
    const host = freshResult && addressOf(address)?.host;
    if (!host) continue;
    const [, name, namespace] = POD_NAME.exec(host) ?? [];
    const key = name === undefined ? host : keyOf({ namespace, name });
    found.set(key, state === "failing" ? freshResult.sinceMs : found.get(key));
  }
  return found;
}
