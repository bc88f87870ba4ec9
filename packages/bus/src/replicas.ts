import type { StreamInfo } from "@nats-io/jetstream";
import type { Trouble } from "./trouble.ts";

/** What a stream lacks of the replicas that were asked for. One that is merely catching up is not missing. */
export function replicaTrouble({ config, cluster }: StreamInfo, wanted: number): Trouble | undefined {
  const { name, num_replicas: replicas } = config;
  if (replicas < wanted) {
    const detail = `${name} has ${replicas} of the ${wanted} replicas that were asked for`;
    return { name, reason: "too_few_replicas", detail };
  }
  const offline = cluster?.replicas?.filter((peer) => peer.offline).map((peer) => peer.name) ?? [];
  if (offline.length === 0) return undefined;
  return { name, reason: "replica_offline", detail: `${name} is offline on ${offline.sort().join(" and ")}` };
}
