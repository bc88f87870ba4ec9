import type { Pod, PodCondition } from "@picket/kinds/core";
import { GATE_PREFIX } from "@picket/kinds/pods";
import type { PodRecord } from "../resources/directory.ts";

/** The pods of a new node all start together, and may take this long to pass for the first time. */
export const START_MS = 300_000;
/** A pod that is marked as failing this soon after it was made has never passed. */
const AT_CREATION_MS = 5000;

// Nearly every pod has one of these two, so they are shared.
const UNPROBED = { hasProbes: false };
const PASSING = { hasProbes: true };

/** What the kubelet's probes and the HealthChecks say of a pod. */
export function probingOf({ metadata, spec, status = {} }: Pod): PodRecord["probing"] {
  const hasRun = status.containerStatuses?.every(({ state, lastState }) => state?.running ?? lastState?.terminated);
  // A pod on the host's network is a part of the node, and has no siblings that are placed like it.
  if (!hasRun || metadata.deletionTimestamp || spec.hostNetwork) return undefined;
  const ofHealthChecks =
    status.conditions?.filter(({ type, reason }) => type.startsWith(GATE_PREFIX) && reason !== "NoHealthCheck") ?? [];
  const isProbedByKubelet = spec.containers.some((one) => one.readinessProbe ?? one.livenessProbe ?? one.startupProbe);
  if (!isProbedByKubelet && ofHealthChecks.length === 0) return UNPROBED;
  const fails = ({ status: state, reason }: PodCondition): boolean => state === "False" || reason === "LivenessFailed";
  const ofKubelet = status.conditions?.filter(({ type }) => type === "ContainersReady") ?? [];
  const failingSince = [...ofKubelet, ...ofHealthChecks]
    .filter(fails)
    .map(({ lastTransitionTime }) => Date.parse(lastTransitionTime ?? "") || 0);
  if (failingSince.length === 0) return PASSING;
  const sinceMs = Math.min(...failingSince);
  const startedMs = Date.parse(status.startTime ?? "") || 0;
  return { hasProbes: true, failingSinceMs: sinceMs < startedMs + AT_CREATION_MS ? startedMs + START_MS : sinceMs };
}
