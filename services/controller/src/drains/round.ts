import type { Pod } from "@picket/kinds/core";
import pLimit from "p-limit";
import { type BackendContext, Backends } from "./backends.ts";
import { controllerOf, optsIn } from "./pods.ts";
import type { DrainStore } from "./store.ts";

const REQUESTS_AT_ONCE = 8;

/** The pods that are evicted together, before the probes get their look. */
export interface EvictionRound {
  readonly pods: Pod[];
  readonly blocked: { readonly pod: Pod; readonly why: string }[];
}

interface RoundLimits extends BackendContext {
  readonly podsAtOnce: number;
  /** The UIDs of the pods whose eviction any drain has approved. */
  readonly evicted: ReadonlySet<string>;
}

/** Takes one pod of each workload, those of the lowest priority first, so that what others rest on goes last. */
export async function chooseRound(
  movable: readonly Pod[],
  limits: RoundLimits,
  store: DrainStore,
): Promise<EvictionRound> {
  const limit = pLimit(REQUESTS_AT_ONCE);
  const namespaces = [...new Set(movable.map(({ metadata }) => metadata.namespace ?? ""))];
  const backends = new Map<string, Backends>();
  const readBackends = async (name: string): Promise<unknown> =>
    backends.set(name, new Backends(await store.servicesIn(name), limits));
  await Promise.all(namespaces.map((name) => limit(readBackends, name)));
  // A dry run comes first, so that a budget that holds for hours costs no writes of the ledger.
  const asked = await Promise.all(
    movable.map(async (pod) => ({ pod, refusal: await limit(() => store.evict(pod, { dryRun: true })) })),
  );
  asked.sort((a, b) => (a.pod.spec.priority ?? 0) - (b.pod.spec.priority ?? 0));

  const round: EvictionRound = { pods: [], blocked: [] };
  const evicted = new Set(limits.evicted);
  const workloads = new Set<string>();
  for (const { pod, refusal } of asked) {
    const { namespace = "", uid = "" } = pod.metadata;
    const workload = controllerOf(pod)?.uid ?? uid;
    if (workloads.has(workload) || round.pods.length === limits.podsAtOnce) continue;
    const service = optsIn(pod) ? undefined : backends.get(namespace)?.serviceNeeding(pod, evicted);
    const why = service ? `it is the last passing backend of the Service ${service}` : refusal;
    if (why) {
      round.blocked.push({ pod, why });
      continue;
    }
    round.pods.push(pod);
    evicted.add(uid);
    workloads.add(workload);
  }
  return round;
}
