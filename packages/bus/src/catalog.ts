import { RetentionPolicy, StorageType } from "@nats-io/jetstream";
import type { BusNames } from "./names.ts";
import { type Bucket, type BusStore, defineBucket, defineStream, MIB } from "./stores.ts";

const DAY_MS = 86_400_000;

/** A result goes stale after this many intervals. */
export const FRESH_INTERVALS = 3;
export const MAX_INTERVAL_MS = 7 * DAY_MS;
/**
 * The results stream is kept just long enough to refill checks up to this interval. Keeping it for hours would make
 * a refill slow, so each slower check also has its last result in a stream of its own.
 */
export const FAST_INTERVAL_MS = 60_000;
export const RESULTS_KEPT_MS = (FRESH_INTERVALS + 0.5) * FAST_INTERVAL_MS;
/** A prober that has not reported for this long is gone. */
export const PROBER_GONE_AFTER_MS = 15_000;
/** How long the bus keeps an event, and the last snapshot of a node that has gone silent. */
export const PROBLEMS_KEPT_MS = 7 * DAY_MS;
/** Each node's state is stored at least daily, so this leaves 30 days that are whole. */
const NODE_STATES_KEPT_MS = 31 * DAY_MS;

type StreamName =
  "clock" | "jobs" | "results" | "latest" | "problems" | "conditions" | "timelines" | "usage" | "node-states";
type BucketName =
  | "checks-operator"
  | "checks-controller"
  | "checks-hub"
  | "modules"
  | "offers"
  | "federation"
  | "leases"
  | "probers"
  | "decisions"
  | "history"
  | "incidents"
  | "deliveries"
  | "maintenance"
  | "recorder-lease"
  | `faults-${"operator" | "controller" | "bootstrap" | "recorder"}`;
export type StoreCatalog = Readonly<Record<StreamName, BusStore> & Record<BucketName, Bucket>>;

/** Every stream and bucket of one cluster. `replicas` has an effect only when one is created. */
export function catalogOf(names: BusNames, replicas = 1): StoreCatalog {
  const stream = (channel: StreamName, maxAgeMs: number, mib: number, more = {}): BusStore =>
    defineStream(names.store(channel), maxAgeMs, {
      subjects: [names.subjects(channel)],
      max_bytes: mib * MIB,
      num_replicas: replicas,
      ...more,
    });
  const bucket = (channel: BucketName, mib: number, more = {}): Bucket =>
    defineBucket(names.store(channel), { max_bytes: mib * MIB, replicas, ...more });
  const irreplaceable = <Store extends BusStore>(store: Store): Store => ({ ...store, isIrreplaceable: true });
  return {
    "checks-operator": bucket("checks-operator", 256),
    "checks-controller": bucket("checks-controller", 64),
    modules: bucket("modules", 32),
    // The hub writes `offers`, which no prober reads. An edge that accepts them copies them to `checks-hub`.
    offers: bucket("offers", 32),
    "checks-hub": bucket("checks-hub", 32),
    federation: bucket("federation", 1),
    leases: bucket("leases", 1),
    probers: bucket("probers", 16, { ttl: PROBER_GONE_AFTER_MS }),
    decisions: bucket("decisions", 64),
    "faults-operator": bucket("faults-operator", 48),
    "faults-controller": bucket("faults-controller", 1),
    "faults-bootstrap": bucket("faults-bootstrap", 1),
    // Services ask about it to learn the time. Those of 0.1 write to it for that, and still run during an upgrade.
    clock: stream("clock", 10_000, 1, { storage: StorageType.Memory }),
    // Jobs are kept in memory, because a restarted server must not hand out jobs again.
    jobs: stream("jobs", 30_000, 32, { storage: StorageType.Memory, retention: RetentionPolicy.Workqueue }),
    results: stream("results", RESULTS_KEPT_MS, 256),
    latest: irreplaceable(stream("latest", FRESH_INTERVALS * MAX_INTERVAL_MS, 128, { max_msgs_per_subject: 1 })),
    // Each node has a limit too, so that one noisy node cannot push out the others' events.
    problems: irreplaceable(stream("problems", PROBLEMS_KEPT_MS, 128, { max_msgs_per_subject: 10_000 })),
    conditions: stream("conditions", PROBLEMS_KEPT_MS, 64, { max_msgs_per_subject: 1 }),
    // The recorder's come last, so that on a store that is too small it is history that goes without.
    "faults-recorder": bucket("faults-recorder", 8),
    "recorder-lease": bucket("recorder-lease", 1),
    maintenance: bucket("maintenance", 16),
    history: irreplaceable(bucket("history", 192)),
    incidents: irreplaceable(bucket("incidents", 128)),
    deliveries: irreplaceable(bucket("deliveries", 32)),
    timelines: irreplaceable(stream("timelines", 90 * DAY_MS, 96, { max_msgs_per_subject: 1000 })),
    usage: irreplaceable(stream("usage", DAY_MS, 128)),
    "node-states": irreplaceable(stream("node-states", NODE_STATES_KEPT_MS, 96)),
  };
}
