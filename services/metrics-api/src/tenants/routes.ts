import type {
  AccessJson,
  FaultJson,
  HealthCheckDetailJson,
  HealthCheckJson,
  HealthCheckListJson,
  IncidentDetailJson,
  IncidentListJson,
  OverviewJson,
  RecordingJson,
  ShortList,
  TargetDetailJson,
  TargetJson,
  UptimeListJson,
  UsageListJson,
  WhyJson,
} from "@picket/api";
import { STATUS_GROUP, sortUsage } from "@picket/api";
import { HEALTH_CHECKS } from "@picket/kinds/health-check";
import { PICKET_KINDS } from "@picket/kinds/registry";
import { keyOf } from "@picket/kube";
import { HttpError } from "@picket/service";
import type { ListFaults } from "../faults/index.ts";
import { timeOf } from "../history/cluster.ts";
import { endFilterOf, noSuchIncident, openThenLatest } from "../history/incidents.ts";
import { episodesOf, INCIDENTS_SHOWN } from "../history/target.ts";
import { listUptime } from "../history/uptime.ts";
import { namespaceFilterOf, pageOf, required, searchOf, sortKeyOf } from "../json-routes.ts";
import { concatAll, firstOf } from "../lists.ts";
import type { Platform, Sources } from "../platform.ts";
import { listTargets, sourceOf, type TargetList } from "../probes/list.ts";
import type { TrackedTarget } from "../probes/target.ts";
import { usageFilterOf } from "../resources/routes.ts";
import { ROWS_SHOWN } from "../views/index.ts";
import { MATCHES_EXPLAINED, subjectsToExplain } from "../views/matching.ts";
import { isTrouble, summarizeTargets } from "../views/overview.ts";
import { detailTarget, noSuchTarget } from "../views/target.ts";
import { tenantCause } from "./causes.ts";
import { tenantDetail } from "./details.ts";
import { tenantEvidence } from "./evidence.ts";
import {
  causeOfIncident,
  findIncidents,
  type TenantIncident,
  tenantIncident,
  tenantIncidentDetail,
} from "./incidents.ts";
import { tenantSummary, tenantTarget, tenantTargetDetail, tenantUptime } from "./targets.ts";
import { isOwn, type Tenant } from "./tenant.ts";

const PICKET_GROUP = "picket.dev";

/** What a tenant may list in their namespace. */
export interface TenantRights {
  mayList(group: string, resource: string): Promise<boolean>;
  /** Throws a 403 that names the right. */
  requireList(group: string, resource: string): Promise<void>;
}

export interface TenantRequest {
  readonly tenant: Tenant;
  readonly rights: TenantRights;
  readonly query: URLSearchParams;
}

/** The routes of the JSON API that a tenant has. They cover this cluster, since a namespace of an edge is another. */
export class TenantRoutes {
  readonly #platform: Platform;
  readonly #sources: Sources;
  readonly #listFaults: ListFaults;
  readonly #routes = new Map<string, (request: TenantRequest) => Promise<object>>([
    ["access", (request) => this.#access(request)],
    ["overview", (request) => this.#overview(request)],
    ["targets", (request) => this.#targets(request)],
    ["target", (request) => this.#target(request)],
    ["why", (request) => this.#why(request)],
    ["uptime", (request) => this.#uptime(request)],
    ["incidents", (request) => this.#incidents(request)],
    ["incident", (request) => this.#incident(request)],
    ["healthchecks", (request) => this.#healthChecks(request)],
    ["healthcheck", (request) => this.#healthCheck(request)],
    ["pods", (request) => this.#pods(request)],
    ["clusters", async () => ({ clusters: [] })],
  ]);

  constructor(platform: Platform, sources: Sources, listFaults: ListFaults) {
    this.#platform = platform;
    this.#sources = sources;
    this.#listFaults = listFaults;
  }

  /** It is undefined for a route that tenants do not have. */
  find(name: string): ((request: TenantRequest) => Promise<object>) | undefined {
    return this.#routes.get(name);
  }

  async #access({ tenant, rights }: TenantRequest): Promise<AccessJson> {
    const incidents = await rights.mayList(STATUS_GROUP, "incidents");
    const healthChecks = await rights.mayList(PICKET_GROUP, HEALTH_CHECKS.plural);
    return { everything: false, namespace: tenant.namespace, incidents, healthChecks };
  }

  async #overview(request: TenantRequest): Promise<OverviewJson> {
    const { tenant } = request;
    const { clock, bus } = this.#platform;
    const faults = await this.#faults(request);
    const healthChecks = await this.#visibleHealthChecks(request);
    const nowMs = clock.nowMs();
    const nothing = { total: 0, items: [] };
    return {
      time: timeOf(nowMs),
      bus: { connected: bus.connected },
      ...tenantSummary(tenant, summarizeTargets(this.#rows(tenant), this.#sources.probes, nowMs)),
      faults,
      healthChecks: firstOf(
        healthChecks.filter(({ state }) => isTrouble(state)),
        ROWS_SHOWN,
      ),
      healthChecksError: this.#whyNoHealthChecks(),
      problems: nothing,
      network: nothing,
      agents: { reporting: 0, notReporting: 0 },
      controller: null,
      probers: nothing,
      clusters: [],
    };
  }

  async #targets(request: TenantRequest): Promise<TargetList> {
    const { tenant, query } = request;
    const faults = await this.#faults(request);
    const nowMs = this.#platform.clock.nowMs();
    const list = listTargets(sourceOf(this.#rows(tenant), nowMs, this.#sources.probes.statusOf), query, nowMs);
    function* targets(): Generator<TargetJson> {
      for (const target of list.targets) yield tenantTarget(tenant, target);
    }
    return { time: list.time, counts: list.counts, total: list.total, targets: targets(), faults };
  }

  async #target(request: TenantRequest): Promise<TargetDetailJson> {
    const id = required(request.query, "id");
    const target = this.#rows(request.tenant).find((row) => row.id === id || row.historyKey === id);
    if (!target) throw noSuchTarget();
    return this.#detail(request.tenant, target, await this.#visibleIncidents(request));
  }

  async #why(request: TenantRequest): Promise<WhyJson> {
    const { tenant, query } = request;
    const incidents = await this.#visibleIncidents(request);
    const all = { healthChecks: await this.#visibleHealthChecks(request), targets: this.#rows(tenant) };
    const matches = subjectsToExplain(query, all, this.#sources.probes, this.#platform.clock.nowMs());
    return {
      targets: firstOf(matches.targets, MATCHES_EXPLAINED, (target) => this.#detail(tenant, target, incidents)),
      healthChecks: firstOf(matches.healthChecks, MATCHES_EXPLAINED, (one) => this.#detailHealthCheck(tenant, one)),
    };
  }

  async #uptime(request: TenantRequest): Promise<UptimeListJson> {
    const { tenant, query } = request;
    const incidents = await this.#visibleIncidents(request);
    const causes = new Map([...incidents].map(([id, one]) => [id, causeOfIncident(tenant, one, this.#sources)]));
    const list = await listUptime(this.#sources, this.#narrow(tenant, query), (id) => causes.get(id));
    return {
      time: list.time,
      from: list.from,
      recording: this.#recording(),
      total: list.total,
      targets: list.targets.map(tenantUptime),
      causes: list.causes,
    };
  }

  async #incidents({ tenant, rights, query }: TenantRequest): Promise<IncidentListJson> {
    await rights.requireList(STATUS_GROUP, "incidents");
    const nowMs = this.#platform.clock.nowMs();
    const isInTime = endFilterOf(query, nowMs);
    const isInNamespace = namespaceFilterOf(query);
    const isFound = searchOf(query);
    const describe = (incident: TenantIncident) => tenantIncident(tenant, incident, this.#sources);
    const matchesSearch = (incident: TenantIncident): boolean => {
      const { id, cause } = describe(incident);
      const titles = incident.targets.map(({ namespace, probe, target }) => `${namespace}/${probe} ${target}`);
      return [`${id} ${cause.kind} ${cause.text}`, ...titles].some(isFound);
    };
    const rows = [...(await this.#findIncidents(tenant)).values()]
      .filter(({ endMs, namespaces }) => isInTime(endMs) && [...namespaces].some(isInNamespace))
      .filter((incident) => !query.get("search") || matchesSearch(incident))
      .sort(openThenLatest);
    const incidents = pageOf(rows, query).map(describe);
    return { time: timeOf(nowMs), recording: this.#recording(), total: rows.length, incidents };
  }

  async #incident({ tenant, rights, query }: TenantRequest): Promise<IncidentDetailJson> {
    await rights.requireList(STATUS_GROUP, "incidents");
    const incident = (await this.#findIncidents(tenant)).get(required(query, "id"));
    if (!incident) throw noSuchIncident();
    return tenantIncidentDetail(tenant, incident, this.#sources);
  }

  async #healthChecks(request: TenantRequest): Promise<HealthCheckListJson> {
    const isFound = searchOf(request.query);
    const rows = (await this.#allHealthChecks(request)).filter((one) => isFound(keyOf(one)));
    return { total: rows.length, healthChecks: pageOf(rows, request.query) };
  }

  async #healthCheck(request: TenantRequest): Promise<HealthCheckDetailJson> {
    const { tenant, query } = request;
    const key = keyOf({ namespace: required(query, "namespace"), name: required(query, "name") });
    const healthCheck = (await this.#allHealthChecks(request)).find((one) => keyOf(one) === key);
    if (!healthCheck) throw new HttpError(404, "there is no such HealthCheck");
    return this.#detailHealthCheck(tenant, healthCheck);
  }

  /** It takes the rights of `kubectl top pods`, and of `kubectl get pods`, since a row names the pod's node. */
  async #pods({ tenant, rights, query }: TenantRequest): Promise<UsageListJson> {
    await rights.requireList("metrics.k8s.io", "pods");
    await rights.requireList("", "pods");
    const namespace = tenant.namespace ?? (query.get("namespace") || undefined);
    const rows = this.#sources.usage.own.store.pods(namespace, usageFilterOf(query));
    return { total: rows.length, pods: pageOf(sortUsage(rows, sortKeyOf(query, "name")), query) };
  }

  /** Throws HttpError until the results have been read. */
  #rows({ namespace }: Tenant): readonly TrackedTarget[] {
    const { probes } = this.#sources;
    probes.requireLoaded();
    const byNamespace = probes.parts.own.rowsByNamespace();
    return namespace === undefined ? concatAll([...byNamespace.values()]) : (byNamespace.get(namespace) ?? []);
  }

  /** A query for the functions that serve every namespace and cluster. */
  #narrow({ namespace }: Tenant, query: URLSearchParams): URLSearchParams {
    const narrowed = new URLSearchParams(query);
    narrowed.set("cluster", this.#platform.clusters.ownName);
    if (namespace !== undefined) narrowed.set("namespace", namespace);
    return narrowed;
  }

  #detail(tenant: Tenant, target: TrackedTarget, all: ReadonlyMap<string, TenantIncident>): TargetDetailJson {
    const sources = this.#sources;
    const history = sources.histories.own;
    const whole = detailTarget(target, this.#rows(tenant), sources, this.#platform.clock.nowMs());
    const episodes = episodesOf(history, history.targets.get(target.historyKey));
    const latestFirst = [...new Set(episodes.flatMap(({ incident }) => all.get(incident) ?? []))].reverse();
    const incidents = firstOf(latestFirst, INCIDENTS_SHOWN, (one) => tenantIncident(tenant, one, sources));
    const open = episodes.at(-1)?.endMs === 0 ? incidents.items[0] : undefined;
    const cause = whole.cause && (open?.cause ?? tenantCause(tenant, whole.cause, [whole.target], sources.causes));
    return tenantTargetDetail(tenant, whole, { cause, incidents });
  }

  #findIncidents(tenant: Tenant): Promise<Map<string, TenantIncident>> {
    const history = this.#sources.histories.own;
    history.requireRead();
    return findIncidents(tenant, history);
  }

  async #visibleIncidents({ tenant, rights }: TenantRequest): Promise<Map<string, TenantIncident>> {
    return (await rights.mayList(STATUS_GROUP, "incidents")) ? this.#findIncidents(tenant) : new Map();
  }

  #recording(): RecordingJson {
    const { active, through, keptSince, full } = this.#sources.histories.own.describe();
    return { active, through, keptSince, full };
  }

  /** Those of the tenant's own objects, of the kinds that they may list. Each is in its object's status too. */
  async #faults({ tenant, rights, query }: TenantRequest): Promise<ShortList<FaultJson>> {
    const own = this.#listFaults(this.#narrow(tenant, query)).filter(({ namespace }) => isOwn(tenant, namespace));
    const listable = new Set<string>();
    for (const { kind, plural } of PICKET_KINDS) {
      if (own.some((fault) => fault.kind === kind) && (await rights.mayList(PICKET_GROUP, plural))) listable.add(kind);
    }
    const shown = own.filter(({ kind }) => listable.has(kind));
    return firstOf(shown, ROWS_SHOWN, (fault) => {
      const { kind, namespace, name, reason } = fault;
      return { kind, namespace, name, reason, detail: tenantDetail(tenant, fault) };
    });
  }

  #whyNoHealthChecks(): string | undefined {
    return this.#sources.causes.unlistedBecause() && "HealthChecks cannot be read";
  }

  async #visibleHealthChecks({ tenant, rights, query }: TenantRequest): Promise<HealthCheckJson[]> {
    if (!(await rights.mayList(PICKET_GROUP, HEALTH_CHECKS.plural))) return [];
    const isInNamespace = namespaceFilterOf(query);
    const all = this.#sources.causes.healthChecks();
    return all.filter(({ namespace }) => isOwn(tenant, namespace) && isInNamespace(namespace)).map(tenantHealthCheck);
  }

  async #allHealthChecks(request: TenantRequest): Promise<HealthCheckJson[]> {
    await request.rights.requireList(PICKET_GROUP, HEALTH_CHECKS.plural);
    const reason = this.#whyNoHealthChecks();
    if (reason) throw new HttpError(503, reason);
    return this.#visibleHealthChecks(request);
  }

  #detailHealthCheck(tenant: Tenant, healthCheck: HealthCheckJson): HealthCheckDetailJson {
    const evidence = tenantEvidence(tenant, this.#sources.causes.ofHealthCheck(healthCheck));
    return { time: timeOf(this.#platform.clock.nowMs()), ...healthCheck, ...evidence };
  }
}

/** All of it is in the object's own spec and status. */
function tenantHealthCheck(healthCheck: HealthCheckJson): HealthCheckJson {
  const { namespace, name, state, detail, since, matched, started, ready, live, probes, lastFailure } = healthCheck;
  return { namespace, name, state, detail, since, matched, started, ready, live, probes, lastFailure };
}
