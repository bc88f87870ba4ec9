// The routes of the JSON API. e2e/testing/openapi.ts holds them against a running Picket.
import { SORT_KEYS, TARGET_STATES } from "../../../packages/api/src/index.ts";
import { type JsonSchema, referenceTo } from "./type-schemas.ts";

export interface RouteParameter {
  readonly name: string;
  readonly description: string;
  readonly required?: boolean;
  readonly schema: JsonSchema;
}

export interface ApiRoute {
  readonly summary: string;
  readonly description?: string;
  readonly parameters: readonly RouteParameter[];
  /** The name of a type of packages/api, or a schema. */
  readonly body: string | JsonSchema;
  /** `application/json` unless given. */
  readonly mediaType?: string;
  /** The route is a GET unless this is set. */
  readonly isPost?: boolean;
  /** What each further status means, beyond those that any route may give. */
  readonly errors?: Readonly<Record<number, string>>;
}

const text = (name: string, description: string): RouteParameter => ({ name, description, schema: { type: "string" } });
const needed = (name: string, description: string): RouteParameter => ({ ...text(name, description), required: true });

function choice(name: string, description: string, values: readonly string[], usual?: string): RouteParameter {
  return { name, description, schema: { type: "string", enum: values, default: usual } };
}

function since(usual: string, description = "How far back to look"): RouteParameter {
  const schema = { type: "string", pattern: "^([0-9]+(ms|[ywdhms]))+$", default: usual };
  return { name: "since", description: `${description}, such as 24h or 30d.`, schema };
}

function objectOf(name: string, schema: JsonSchema): JsonSchema {
  return { type: "object", required: [name], properties: { [name]: schema } };
}

const listOf = (name: string, item: string): JsonSchema => objectOf(name, { type: "array", items: referenceTo(item) });
const search = (what: string): RouteParameter =>
  text("search", `Only those with this text in ${what}. Case does not matter.`);

const CLUSTER = text("cluster", "On a hub, only this cluster.");
const NAMESPACE = text("namespace", "Only this namespace.");
const NAMESPACE_SEARCH = text("namespaceSearch", "Only namespaces with this text in their name.");
const SELECTOR = text("labelSelector", "Only those whose labels match, written as for kubectl -l.");
const NODE = text("node", "Only this node.");
const PAGING: RouteParameter[] = [
  {
    name: "limit",
    description: "The most items to list. Without it, all are listed.",
    schema: { type: "integer", minimum: 0 },
  },
  { name: "offset", description: "How many items to skip.", schema: { type: "integer", minimum: 0, default: 0 } },
];
const UPTIME_OF: RouteParameter[] = [
  {
    name: "id",
    description: "Only the targets with these ids or historyIds.",
    schema: { type: "array", items: { type: "string" } },
  },
  text("name", "Only the target or the Probe of this name, or else those whose name contains it."),
  search("the target or its Probe's name"),
  NAMESPACE,
  since("30d"),
  CLUSTER,
];

function usageRoute(summary: string, ...more: RouteParameter[]): ApiRoute {
  const order = choice("sortBy", "The order. Amounts are sorted with the largest first.", SORT_KEYS, "name");
  const parameters = [
    ...more,
    text("name", "Only those of this name."),
    search("their name"),
    SELECTOR,
    order,
    ...PAGING,
    CLUSTER,
  ];
  return { summary, parameters, body: "UsageListJson" };
}

/** By their path under /api/v1. */
export const API_ROUTES: Readonly<Record<string, ApiRoute>> = {
  overview: {
    summary: "Everything that is wrong, with the first few items of each list",
    parameters: [
      text("namespace", "Narrows the faults and the HealthChecks to this namespace."),
      text("namespaceSearch", "Narrows the HealthChecks to namespaces with this text in their name."),
      text("node", "Narrows the problems to this node."),
      CLUSTER,
    ],
    body: "OverviewJson",
  },
  targets: {
    summary: "The targets, the worst first",
    parameters: [
      NAMESPACE,
      NAMESPACE_SEARCH,
      search("the target or its Probe's name"),
      text(
        "labelSelector",
        "Only those whose labels match. A value may hold any character, as in job=probe/default/shop.",
      ),
      choice("state", "Only those in this state.", TARGET_STATES),
      text("reason", "Only those with this reason."),
      choice("recentlyFailed", "Only those that pass now and have a recoveredAt.", ["true"]),
      {
        name: "unsettledSince",
        description: "Leaves out those that have been passing since before this time.",
        schema: { type: "string", format: "date-time" },
      },
      ...PAGING,
      CLUSTER,
    ],
    body: "TargetListJson",
  },
  target: {
    summary: "One target, with its cause, runs, changes, incidents, certificate and pods",
    parameters: [needed("id", "The target's id or historyId."), CLUSTER],
    body: "TargetDetailJson",
  },
  why: {
    summary: "The details of the first few targets and HealthChecks that match a name",
    parameters: [
      needed("name", "A target, the name of a Probe or a HealthCheck, or a part of one."),
      NAMESPACE,
      text("namespaceSearch", "Narrows the HealthChecks to namespaces with this text in their name."),
      CLUSTER,
    ],
    body: "WhyJson",
  },
  faults: {
    summary: "What Picket was asked to do and is not doing",
    parameters: [
      text("namespace", "Only the faults of this namespace, and those that are in none."),
      ...PAGING,
      CLUSTER,
    ],
    body: "FaultListJson",
  },
  incidents: {
    summary: "The incidents, the open ones first",
    parameters: [
      since("366d", "Only those that were open within this time"),
      choice("state", "Only the open ones, or only those that have ended.", ["open", "ended"]),
      text("namespace", "Only those with a target in this namespace."),
      search("their id, their cause or one of their targets"),
      ...PAGING,
      CLUSTER,
    ],
    body: "IncidentListJson",
  },
  incident: {
    summary: "One incident, with its targets, evidence and timeline",
    parameters: [needed("id", "The incident's id."), CLUSTER],
    body: "IncidentDetailJson",
  },
  uptime: {
    summary: "Each target's time up and down, its error budget, and the downtime by cause",
    parameters: [
      ...UPTIME_OF,
      choice("step", "Adds a summary of each hour or day. Hours need a since of at most 7d.", ["hour", "day"]),
      choice(
        "sortBy",
        "The lowest comes first. With budget, only targets with an objective are listed.",
        ["uptime", "budget"],
        "uptime",
      ),
      ...PAGING,
    ],
    body: "UptimeListJson",
  },
  "badge.svg": {
    summary: "A picture of the uptime of some targets together",
    description: "Give id or name.",
    parameters: UPTIME_OF,
    body: { type: "string" },
    mediaType: "image/svg+xml",
  },
  "notify-test": {
    summary: "Sends a sample notification to a Receiver",
    description: "Send the header Content-Type: application/json. The body is not read.",
    parameters: [needed("receiver", "The Receiver's name, or NAMESPACE/NAME.")],
    body: objectOf("receiver", { description: "The Receiver that took the sample.", type: "string" }),
    isPost: true,
    errors: { 415: "The Content-Type is not application/json.", 502: "The Receiver did not take the sample." },
  },
  healthchecks: {
    summary: "The HealthChecks, the worst first",
    parameters: [NAMESPACE, NAMESPACE_SEARCH, search("NAMESPACE/NAME"), ...PAGING, CLUSTER],
    body: "HealthCheckListJson",
  },
  healthcheck: {
    summary: "One HealthCheck, with its pods",
    parameters: [needed("namespace", "Its namespace."), needed("name", "Its name."), NAMESPACE_SEARCH, CLUSTER],
    body: "HealthCheckDetailJson",
  },
  nodes: usageRoute("What each node uses"),
  pods: usageRoute("What each pod uses", NAMESPACE),
  services: usageRoute("What each systemd service and each Docker or Podman container uses"),
  node: {
    summary: "One node, with its usage over time, heaviest pods, conditions and timeline",
    parameters: [
      needed("name", "The node's name."),
      choice("sortBy", "What makes a pod or a service heavy.", SORT_KEYS, "cpu"),
      since("30m", "How much of the last day's usage to give"),
      CLUSTER,
    ],
    body: "NodeDetailJson",
  },
  problems: {
    summary: "The nodes' problems, taints, drains and recent events",
    parameters: [NODE, CLUSTER],
    body: "ProblemListJson",
  },
  conditions: {
    summary: "Only the nodes' problems, the worst first",
    parameters: [
      NODE,
      search("their node's name"),
      text("labelSelector", "Only those of nodes whose labels match."),
      ...PAGING,
      CLUSTER,
    ],
    body: "ConditionListJson",
  },
  "node-states": {
    summary: "How some labels and conditions changed on each node, for picket replay",
    parameters: [
      since("7d"),
      text("labels", "The labels to give, joined by commas."),
      text("conditions", "The types of the conditions to give, joined by commas."),
      CLUSTER,
    ],
    body: "NodeStatesJson",
  },
  mesh: {
    summary: "The mesh's nodes, the links between zones, and the verdicts",
    parameters: [text("cluster", "Only this cluster's own name is accepted, since each cluster judges its own mesh.")],
    body: "MeshJson",
  },
  probers: {
    summary: "The probers, with their locations, modules and load",
    parameters: [CLUSTER],
    body: listOf("probers", "ProberJson"),
  },
  clusters: { summary: "The clusters of a hub", parameters: [], body: listOf("clusters", "ClusterJson") },
  trial: {
    summary: "Sends an empty job through each location, and says how long it took",
    description: "It covers each location of this cluster that has a prober. No target is probed.",
    parameters: [],
    body: "TrialJson",
  },
};
