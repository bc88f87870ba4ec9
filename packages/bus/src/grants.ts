import { catalogOf } from "./catalog.ts";
import { Names } from "./names.ts";
import type { Store } from "./stores.ts";

export const ROLES = ["operator", "prober", "node-agent", "controller", "metrics-api", "bootstrap"] as const;
export type Role = (typeof ROLES)[number];

/** A NATS user's permissions. */
export interface Grant {
  readonly publish: readonly string[];
  readonly subscribe: readonly string[];
}

/** Replies go to an inbox of the service's own, so that no service can listen to what another reads. */
export function inboxOf(service: string): string {
  return `_INBOX.picket-${service}`;
}

/** The least that a service needs. Each stream and verb is named: `$JS.API.>` would let a prober purge the checks. */
export function grantOf(role: Role, cluster = "default"): Grant {
  const names = new Names(cluster);
  const stores = catalogOf(names);
  const api = (verb: string, { stream }: Store, rest = ""): string => `$JS.API.${verb}.${stream}${rest}`;
  const write = (store: Store): string[] => [api("STREAM.INFO", store), store.subjects];
  const read = (store: Store): string[] => [
    api("STREAM.INFO", store),
    ...["CREATE", "INFO", "MSG.NEXT"].map((verb) => api(`CONSUMER.${verb}`, store, ".>")),
  ];
  const acknowledge = ({ stream }: Store): string[] => [`$JS.ACK.${stream}.>`];
  const exchange = (store: Store): string[] => [...write(store), api("STREAM.MSG.GET", store)];
  const own = (store: Store): string[] => [...write(store), ...read(store), api("STREAM.PURGE", store)];

  const { clock, jobs, results, latest, leases, probers, problems, conditions, decisions } = stores;
  const [probes, healthChecks] = [stores["checks-operator"], stores["checks-controller"]];
  const publish: Record<Role, string[][]> = {
    operator: [exchange(clock), own(probes), read(probers)],
    prober: [
      ...[clock, leases].map(exchange),
      ...[probes, healthChecks, jobs].map(read),
      ...[jobs, results, latest, probers].map(write),
      acknowledge(jobs),
    ],
    "node-agent": [write(problems), write(conditions), [names.subjects("stats")]],
    controller: [
      exchange(clock),
      own(healthChecks),
      own(decisions),
      ...[results, latest, problems, conditions].map(read),
      acknowledge(problems),
    ],
    "metrics-api": [exchange(clock), ...[probes, results, latest, probers, problems, conditions, decisions].map(read)],
    bootstrap: [
      ["$JS.API.INFO"],
      ...Object.values(stores).map((store) => [api("STREAM.INFO", store), api("STREAM.CREATE", store)]),
    ],
  };
  return {
    publish: [...new Set(publish[role].flat())].sort(),
    subscribe: [`${inboxOf(role)}.>`, ...(role === "metrics-api" ? [names.subjects("stats")] : [])],
  };
}
