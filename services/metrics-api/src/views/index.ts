import type {
  ConditionListJson,
  HealthCheckDetailJson,
  HealthCheckJson,
  HealthCheckListJson,
  MeshVerdictJson,
  OverviewJson,
  ProblemJson,
  WhyJson,
} from "@picket/api";
import { keyOf, matchesSelector } from "@picket/kube";
import { HttpError } from "@picket/service";
import type { ListFaults } from "../faults/index.ts";
import { addJsonRoute, namespaceFilterOf, pageOf, required, searchOf, selectorOf } from "../json-routes.ts";
import { firstOf } from "../lists.ts";
import type { Platform, Sources } from "../platform.ts";
import { listTargets, type TargetList } from "../probes/list.ts";
import { MATCHES_EXPLAINED, subjectsToExplain } from "./matching.ts";
import { isTrouble, sortProblems, summarizeTargets } from "./overview.ts";
import { detailTarget, noSuchTarget } from "./target.ts";

export const ROWS_SHOWN = 25;

/** The routes of `/api/v1` that join several streams, for the web page and the command. */
export function addViews(
  platform: Platform,
  sources: Sources,
  faultsBesideTargets: ListFaults,
  meshVerdicts: () => MeshVerdictJson[],
): void {
  const { service, clock, bus, clusters } = platform;
  const { probes, problems, usage, causes } = sources;
  const isOwnCluster = (query: URLSearchParams): boolean => [null, "", clusters.ownName].includes(query.get("cluster"));
  /** Only this cluster's are known. */
  const knownHealthChecks = (query: URLSearchParams): HealthCheckJson[] => {
    const isInNamespace = namespaceFilterOf(query);
    if (!isOwnCluster(query)) return [];
    return causes.healthChecks().filter(({ namespace }) => isInNamespace(namespace));
  };
  const allHealthChecks = (query: URLSearchParams): HealthCheckJson[] => {
    const reason = causes.unlistedBecause();
    if (reason) throw new HttpError(503, reason);
    return knownHealthChecks(query);
  };
  const detailHealthCheck = (healthCheck: HealthCheckJson): HealthCheckDetailJson => {
    return { time: new Date(clock.nowMs()).toISOString(), ...healthCheck, ...causes.ofHealthCheck(healthCheck) };
  };

  addJsonRoute(service, "overview", (query): OverviewJson => {
    const nodes = problems.view(query);
    const nowMs = clock.nowMs();
    const troubledHealthChecks = knownHealthChecks(query).filter(({ state }) => isTrouble(state));
    return {
      time: new Date(nowMs).toISOString(),
      bus: { connected: bus.connected },
      ...summarizeTargets(probes.rows(query), probes, nowMs),
      faults: firstOf(faultsBesideTargets(query), ROWS_SHOWN),
      healthChecks: firstOf(troubledHealthChecks, ROWS_SHOWN),
      healthChecksError: causes.unlistedBecause(),
      problems: firstOf(sortProblems(nodes.problems), ROWS_SHOWN),
      network: firstOf(isOwnCluster(query) ? meshVerdicts().filter(({ scope }) => scope !== "node") : [], ROWS_SHOWN),
      agents: nodes.agents,
      controller: nodes.controller,
      probers: firstOf(probes.probers(query), ROWS_SHOWN),
      clusters: clusters.describe() ?? [],
    };
  });

  addJsonRoute(service, "targets", (query): TargetList => {
    const nowMs = clock.nowMs();
    const list = listTargets(probes.source(query, nowMs), query, nowMs);
    return { ...list, faults: firstOf(faultsBesideTargets(query), ROWS_SHOWN), clusters: clusters.describe() };
  });

  addJsonRoute(service, "target", (query) => {
    const id = required(query, "id");
    const [target] = probes.select(query).flatMap(([, part]) => part.findRow(id) ?? []);
    if (!target) throw noSuchTarget();
    const { group } = target;
    const siblings = group === undefined ? [] : probes.select(query).flatMap(([, part]) => part.index().inGroup(group));
    return detailTarget(target, siblings, sources, clock.nowMs());
  });

  addJsonRoute(service, "conditions", (query): ConditionListJson => {
    const { time, problems: all } = problems.view(query);
    const isFound = searchOf(query);
    const selector = selectorOf(query);
    const hasLabels = ({ cluster, node }: ProblemJson): boolean =>
      matchesSelector(selector, usage.of(cluster).directory.node(node)?.labels);
    const rows = sortProblems(all.filter((problem) => isFound(problem.node) && hasLabels(problem)));
    return { time, total: rows.length, conditions: pageOf(rows, query) };
  });

  addJsonRoute(service, "healthchecks", (query): HealthCheckListJson => {
    const isFound = searchOf(query);
    const rows = allHealthChecks(query).filter((one) => isFound(keyOf(one)));
    return { total: rows.length, healthChecks: pageOf(rows, query) };
  });

  addJsonRoute(service, "healthcheck", (query) => {
    const key = keyOf({ namespace: required(query, "namespace"), name: required(query, "name") });
    const healthCheck = allHealthChecks(query).find((one) => keyOf(one) === key);
    if (!healthCheck) throw new HttpError(404, "there is no such HealthCheck");
    return detailHealthCheck(healthCheck);
  });

  addJsonRoute(service, "why", (query): WhyJson => {
    const nowMs = clock.nowMs();
    const rows = probes.rows(query);
    const matches = subjectsToExplain(query, { targets: rows, healthChecks: knownHealthChecks(query) }, probes, nowMs);
    return {
      targets: firstOf(matches.targets, MATCHES_EXPLAINED, (target) => detailTarget(target, rows, sources, nowMs)),
      healthChecks: firstOf(matches.healthChecks, MATCHES_EXPLAINED, detailHealthCheck),
    };
  });
}
