import { catalogOf, type StoreCatalog } from "./catalog.ts";
import { BusNames, encodeToken, LEAVE_SUBJECT } from "./names.ts";
import { reporterName } from "./node-identity.ts";
import type { BusStore } from "./stores.ts";

export const ROLES = [
  "operator",
  "prober",
  "node-agent",
  "controller",
  "metrics-api",
  "recorder",
  "bootstrap",
] as const;
export type BusRole = (typeof ROLES)[number];

/** A NATS user's permissions. */
export interface NatsPermissions {
  readonly publish: readonly string[];
  readonly subscribe: readonly string[];
}

/** Replies go to an inbox of the service's own, so that no service can listen to what another reads. */
export function inboxOf(service: string, node?: string): string {
  // A node's inbox is within its service's, so that a user for all agents has it too.
  return `_INBOX.picket-${service}${node === undefined ? "" : `.${encodeToken(node)}`}`;
}

/** The subjects of NATS's auth callout. */
export const LOGIN_REQUESTS = "$SYS.REQ.USER.AUTH";
const LOGIN_ANSWERS = "$SYS._INBOX.*.*";

type StoreAccess = Record<"write" | "read" | "exchange" | "own", (store: BusStore) => string[]> & {
  api(verb: string, store: BusStore, rest?: string): string;
};

/** The subjects behind each way of using a store, on this server or in another's JetStream domain. */
function storeAccessIn(domain?: string): StoreAccess {
  const prefix = domain === undefined ? "$JS.API" : `$JS.${domain}.API`;
  const api = (verb: string, { stream }: BusStore, rest = ""): string => `${prefix}.${verb}.${stream}${rest}`;
  const write = (store: BusStore): string[] => [
    api("STREAM.INFO", store),
    domain !== undefined && store.subjects.startsWith("$KV.") ? `${prefix}.${store.subjects}` : store.subjects,
  ];
  const read = (store: BusStore): string[] => [
    api("STREAM.INFO", store),
    ...["CREATE", "INFO", "MSG.NEXT"].map((verb) => api(`CONSUMER.${verb}`, store, ".>")),
  ];
  const exchange = (store: BusStore): string[] => [...write(store), api("STREAM.MSG.GET", store)];
  const own = (store: BusStore): string[] => [...write(store), ...read(store), api("STREAM.MSG.DELETE", store)];
  return { api, write, read, exchange, own };
}

/** The subjects that metrics-api needs to show a cluster, whether its own or an edge. */
function subjectsToView(stores: StoreCatalog, { api, exchange, read }: StoreAccess): string[][] {
  const { clock, results, latest, probers, problems, conditions, decisions, federation } = stores;
  const shown = [stores["checks-operator"], results, latest, probers, problems, conditions, decisions, federation];
  const faults = (["operator", "controller", "bootstrap", "recorder"] as const).map((one) => stores[`faults-${one}`]);
  const recorded = [
    stores.history,
    stores.incidents,
    stores.maintenance,
    stores.timelines,
    stores.usage,
    stores["node-states"],
  ];
  return [exchange(clock), ...[...shown, ...faults, ...recorded].map(read), [api("STREAM.MSG.GET", stores.incidents)]];
}

/** The subjects that bootstrap needs to make a store, to change it, and to move it to other servers. */
function subjectsToManage(store: BusStore, { api, exchange }: StoreAccess): string[] {
  const verbs = ["INFO", "CREATE", "UPDATE", "DELETE", "SNAPSHOT", "RESTORE"];
  return [
    ...verbs.map((verb) => api(`STREAM.${verb}`, store)),
    ...["ACK", "RESTORE"].map((step) => `$JS.SNAPSHOT.${step}.${store.stream}.>`),
    api("CONSUMER.LIST", store),
    api("CONSUMER.CREATE", store, ".>"),
    ...(store.isIrreplaceable ? exchange(store) : []),
  ];
}

/** The subjects that metrics-api subscribes to directly, since no stream holds them. */
function unstoredSubjectsOf(names: BusNames): string[] {
  return [names.subjects("stats"), names.subjects("troubles")];
}

/** What a hub's service may do on one edge. */
function onEdge(role: BusRole, edge: string): string[][] {
  const names = new BusNames(edge);
  const stores = catalogOf(names);
  const access = storeAccessIn(names.domain);
  if (role === "operator") return [[access.api("STREAM.INFO", stores.clock)], access.own(stores.offers)];
  if (role === "recorder")
    return [[access.api("STREAM.INFO", stores.clock)], ...[stores.results, stores.latest].map(access.read)];
  return role === "metrics-api" ? subjectsToView(stores, access) : [];
}

/** The least that a service needs. Each stream and verb is named: `$JS.API.>` would let a prober purge the checks. */
export function permissionsOf(role: BusRole, cluster = "default", edges: readonly string[] = []): NatsPermissions {
  const names = new BusNames(cluster);
  const stores = catalogOf(names);
  const access = storeAccessIn();
  const { write, read, exchange, own } = access;
  // With NATS's `js_ack_fc_v2`, a domain and an account come before the stream. That subject is two tokens longer, and
  // the grant demands as many, or it would also match the first form for any other stream.
  const acknowledge = ({ stream }: BusStore): string[] => [`$JS.ACK.${stream}.>`, `$JS.ACK.*.*.${stream}.*.*.*.*.*.>`];

  const { clock, jobs, results, latest, leases, probers, problems, conditions, decisions, federation } = stores;
  const probes = stores["checks-operator"];
  const healthChecks = stores["checks-controller"];
  const ofHub = stores["checks-hub"];
  const trials = names.subjects("trials");
  const meshReports = names.subjects("mesh-reports");
  const meshPlans = names.subjects("mesh-plans");
  const meshConditions = names.subjects("mesh-conditions");
  const questionsTo = (asked: BusRole): string => names.subject("questions", asked);
  const publish: Record<BusRole, string[][]> = {
    operator: [
      exchange(clock),
      ...[probes, stores.modules, stores["faults-operator"]].map(own),
      ...[probers, federation].map(read),
    ],
    prober: [
      ...[clock, leases].map(exchange),
      ...[probes, healthChecks, ofHub, stores.modules, jobs].map(read),
      ...[jobs, results, latest, probers].map(write),
      acknowledge(jobs),
      [trials],
    ],
    "node-agent": [write(problems), write(conditions), [names.subjects("stats"), meshReports]],
    controller: [
      exchange(clock),
      own(healthChecks),
      own(decisions),
      own(stores["faults-controller"]),
      ...[probes, results, latest, problems, conditions, federation, stores.maintenance].map(read),
      acknowledge(problems),
      write(problems),
    ],
    "metrics-api": [
      ...subjectsToView(stores, access),
      [trials, meshPlans, meshConditions, questionsTo("recorder"), `${inboxOf("recorder")}.>`],
    ],
    recorder: [
      ...[clock, stores["recorder-lease"]].map(exchange),
      ...[stores.history, stores.incidents, stores.deliveries, stores.maintenance, stores["faults-recorder"]].map(own),
      ...[stores.timelines, stores.usage, stores["node-states"]].map(write),
      ...[probes, results, latest, probers, problems, decisions, federation, stores["node-states"]].map(read),
      [questionsTo("metrics-api"), `${inboxOf("metrics-api")}.>`],
    ],
    bootstrap: [
      ["$JS.API.INFO"],
      [LEAVE_SUBJECT, LOGIN_ANSWERS],
      ...Object.values(stores).map((store) => subjectsToManage(store, access)),
      own(federation),
      own(ofHub),
      own(stores["faults-bootstrap"]),
      read(stores.offers),
    ],
  };
  const allowed = [...publish[role], [names.subject("troubles", role)], ...edges.flatMap((edge) => onEdge(role, edge))];
  const unstored = [cluster, ...edges].flatMap((name) => unstoredSubjectsOf(new BusNames(name)));
  const heard: Partial<Record<BusRole, string[]>> = {
    "metrics-api": [...unstored, meshReports, questionsTo("metrics-api")],
    "node-agent": [meshPlans],
    controller: [meshConditions],
    recorder: [questionsTo("recorder")],
    prober: [trials],
    bootstrap: [LOGIN_REQUESTS],
  };
  return {
    publish: [...new Set(allowed.flat())].sort(),
    subscribe: [`${inboxOf(role)}.>`, LEAVE_SUBJECT, ...(heard[role] ?? [])],
  };
}

/** The agents' permissions, narrowed to one node. In whatever channel they may name any node, it may name only itself. */
export function permissionsOfNode(node: string, cluster = "default"): NatsPermissions {
  const role = "node-agent";
  const names = new BusNames(cluster);
  const narrowed = new Map([
    [names.subject("troubles", role), names.subject("troubles", reporterName(role, node))],
    [`${inboxOf(role)}.>`, `${inboxOf(role, node)}.>`],
  ]);
  const narrow = (subject: string): string => narrowed.get(subject) ?? subject.replace(/\*$/, encodeToken(node));
  const { publish, subscribe } = permissionsOf(role, cluster);
  return { publish: publish.map(narrow), subscribe: subscribe.map(narrow) };
}

/** All that passes between the agents' account and the services'. Agents ask or send, and hear. */
export function agentSubjectsOf(cluster = "default"): { asked: string[]; heard: string[] } {
  const role = "node-agent";
  const names = new BusNames(cluster);
  const { publish, subscribe } = permissionsOf(role, cluster);
  const ofAnyNode = publish.map((one) => (one === names.subject("troubles", role) ? names.subjects("troubles") : one));
  return {
    // Without the last, NATS would itself answer every JetStream request of that account, as one that has no JetStream.
    asked: [...ofAnyNode, "$JS.API.INFO"],
    heard: subscribe.filter((subject) => !subject.startsWith(inboxOf(role))),
  };
}

/** All that passes between an edge and its hub. The hub asks, and the edge answers or sends. */
export function leafSubjectsOf(edge: string): { asked: string[]; sent: string[] } {
  const names = new BusNames(edge);
  return { asked: [`$JS.${names.domain}.API.>`, names.subjects("clock")], sent: unstoredSubjectsOf(names) };
}
