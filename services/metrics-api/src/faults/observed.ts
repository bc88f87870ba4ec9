import { groupBy, type HealthCheckJson, listSome, type ProblemListJson } from "@picket/api";
import type { Fault } from "@picket/bus/faults";
import type { ProberStatus } from "@picket/bus/probers";
import type { TargetStatus, TrackedTarget } from "../probes/target.ts";

// The faults that show in what metrics-api reads anyway. Each function is about one cluster.

/** On a new installation the first prober starts together with the first Probes, and may take this long. */
const PROBER_STARTS_WITHIN_MS = 15_000;

/** Faults that differ only in their details have one key, and are shown as one. */
export const faultKeyOf = (one: Fault): string => JSON.stringify([one.kind, one.namespace, one.name, one.reason]);

/** Probers share a file, so each fault is given once for a location. */
export function faultsOfModules(probers: readonly ProberStatus[]): Fault[] {
  const all = probers.flatMap(({ location, moduleFaults }) =>
    moduleFaults.map(({ module, message }): Fault => {
      const detail = `${message} (in the location "${location}")`;
      if (module === "") return { kind: "ModulesFile", name: "", reason: "invalid_modules", detail };
      return { kind: "Module", name: module, reason: "invalid_module", detail };
    }),
  );
  return [...new Map(all.map((fault) => [JSON.stringify(fault), fault])).values()];
}

/** An hourly target would take three hours to go stale, so a location with no prober is a fault at once. */
export function faultsOfLocations(
  targets: Iterable<TrackedTarget>,
  probers: readonly ProberStatus[],
  nowMs: number,
): Fault[] {
  const unserved = new Set<string>();
  for (const { check, changedAtMs } of targets) {
    if (nowMs - changedAtMs > PROBER_STARTS_WITHIN_MS) unserved.add(check.location);
  }
  for (const { location } of probers) unserved.delete(location);
  return [...unserved].map((location) => {
    const detail = `none is on the bus in the location "${location}"; start one there, or mend the Probes' location`;
    return { kind: "Service", name: "prober", reason: "no_prober", detail };
  });
}

export function faultsOfNodes({ problems, controller }: Pick<ProblemListJson, "problems" | "controller">): Fault[] {
  const faults: Fault[] = [];
  const unheard = problems.filter(({ type, reason }) => type === "NodeAgent" && reason !== "AgentStarting");
  if (unheard.length > 0) {
    const detail = `no agent is reporting from ${listSome(unheard.map(({ node }) => node))}`;
    faults.push({ kind: "NodeAgent", name: "", reason: "silent", detail });
  }
  const unusable = problems.filter(({ reason }) => reason === "UnusableMonitor");
  for (const [type, rows] of groupBy(unusable, (problem) => problem.type)) {
    const detail = `its file cannot be used on ${listSome(rows.map(({ node }) => node))}; "picket problems" says why`;
    faults.push({ kind: "NodeMonitor", name: type, reason: "invalid_monitor", detail });
  }
  if (controller?.reporting && controller.error) {
    const detail = `no taint is added or removed: ${controller.error}`;
    faults.push({ kind: "Service", name: "controller", reason: "cannot_decide", detail });
  }
  return faults;
}

export function faultsOfHealthChecks(checks: readonly HealthCheckJson[]): Fault[] {
  return checks
    .filter(({ state }) => state === "error")
    .map(({ namespace, name, detail }) => ({ kind: "HealthCheck", namespace, name, reason: "not_running", detail }));
}

/** Targets in error are counted by Probe, and stale ones by location. */
export function faultsOfTargets(statuses: readonly TargetStatus[]): Fault[] {
  const faultOf = ({ target: { check }, state, reason, detail }: TargetStatus): Fault => {
    if (state === "stale") return { kind: "Location", name: check.location, reason, detail };
    const { kind, namespace, name } = check.owner;
    return { kind, namespace, name, reason, detail: [check.task.target, detail].filter(Boolean).join(": ") };
  };
  const all = statuses.filter(({ state }) => state === "error" || state === "stale").map(faultOf);
  return [...groupBy(all, faultKeyOf).values()].map((group) => {
    const first = group.reduce((least, fault) => (fault.detail < least.detail ? fault : least));
    return group.length === 1 ? first : { ...first, detail: `${first.detail} (${group.length} targets)` };
  });
}
