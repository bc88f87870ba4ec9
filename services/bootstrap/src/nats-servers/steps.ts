import type { BusOptions } from "@picket/bus";
import { dropFormerStoresOnce } from "@picket/bus/former-stores";
import { type BusServer, closeStores, copyStores, dismissClients, reopenStores, withServer } from "@picket/bus/move";
import { ignoreStatus, type Kube, pathOf, RESOURCES } from "@picket/kube";
import { pause } from "@picket/service/tasks";
import type { LayoutStep } from "./plan.ts";
import { isFromFirstRelease, isOnSilentNode, isUp, leadsTo, type NatsLayout, SERVING, type ServerSet } from "./sets.ts";

/** How long the nodes are given to follow a new selector, so that a client that dials again does not come back. */
const PROXIES_FOLLOW_MS = 1500;

export interface StepContext {
  readonly kube: Kube;
  readonly bus: BusOptions;
  /** Only there may bootstrap delete the streams of another cluster name. */
  readonly isClosedBus: boolean;
  readonly layout: NatsLayout;
  readonly signal: AbortSignal;
}

export async function takeStep(step: LayoutStep, context: StepContext): Promise<void> {
  const { kube, layout, signal } = context;
  switch (step.action) {
    case "serve":
      return serve(step.set, step.from, context);
    case "retire":
      return retire(step.set, step.into, context);
    case "scale":
      return scale(step.set, step.replicas, context);
    case "abandon": {
      const { name, uid } = step.pod.metadata;
      const path = pathOf(RESOURCES.pods, { namespace: layout.namespace, name });
      await kube.delete(path, { signal }, { gracePeriodSeconds: 0, preconditions: { uid } });
    }
  }
}

async function serve(set: ServerSet, from: ServerSet | undefined, context: StepContext): Promise<void> {
  const { kube, bus, layout, signal } = context;
  if (from) {
    await withServer(bus, from.addresses, (source) => copyInto(set, source, context), signal);
  } else if (set !== layout.serving && !isFromFirstRelease(set)) {
    // Its retirement, or a copy to it, may have been cut short.
    await withServer(bus, set.addresses, reopenStores, signal);
  }
  for (const { metadata } of layout.services.filter((service) => !leadsTo(service, set))) {
    // With the version, a leader that was paused and replaced cannot undo its successor's choice.
    const patch = [
      { op: "replace", path: "/metadata/resourceVersion", value: metadata.resourceVersion },
      { op: "add", path: "/metadata/annotations", value: { ...metadata.annotations, [SERVING]: set.name } },
      { op: "add", path: "/spec/selector", value: set.selector },
    ];
    await kube.patch(pathOf(RESOURCES.services, metadata), "json", patch, { signal });
  }
  await pause(PROXIES_FOLLOW_MS, signal);
}

async function retire(set: ServerSet, into: ServerSet | undefined, context: StepContext): Promise<void> {
  const { kube, bus, signal } = context;
  const empty = async (source: BusServer, target: ServerSet): Promise<void> => {
    try {
      await closeStores(source);
      await copyInto(target, source, context);
    } finally {
      await dismissClients(source);
    }
  };
  if (into) await withServer(bus, set.addresses, (source) => empty(source, into), signal);
  // A claim outlasts its deletion until its pod is gone. In the other order, a kill could leave old data to be served again.
  for (const { metadata } of set.claims) {
    const options = { preconditions: { uid: metadata.uid } };
    await kube.delete(pathOf(RESOURCES.claims, metadata), { signal }, options).catch(ignoreStatus(404));
  }
  await scale(set, 0, context);
}

export function copyInto(set: ServerSet, source: BusServer, { bus, isClosedBus, signal }: StepContext): Promise<void> {
  const copy = async (target: BusServer): Promise<void> => {
    // A set that was away while the cluster got a new name has reserved its room for the old name's streams.
    if (isClosedBus) await dropFormerStoresOnce(target.link, bus.cluster);
    await copyStores(source, target, set.replicas, signal);
  };
  return withServer(bus, set.addresses, copy, signal);
}

async function scale({ name }: ServerSet, replicas: number, { kube, layout, signal }: StepContext): Promise<void> {
  const path = pathOf(RESOURCES.statefulSets, { namespace: layout.namespace, name }, "scale");
  await kube.patch(path, "merge", { spec: { replicas } }, { signal });
}

/** A server may outlive its node's kubelet. Its clients would stay with it, apart from those of the set that serves. */
export async function dismissStrays({ bus, layout, signal }: StepContext): Promise<void> {
  const { sets, serving } = layout;
  if (!serving || !isUp(serving)) return;
  const pods = sets.flatMap((set) => (set === serving ? [] : set.pods.filter(isOnSilentNode)));
  const addresses = pods.flatMap((pod) => pod.status?.podIP ?? []);
  // Most often the node is dead, and nothing answers.
  await Promise.allSettled(addresses.map((address) => withServer(bus, [address], dismissClients, signal)));
}
