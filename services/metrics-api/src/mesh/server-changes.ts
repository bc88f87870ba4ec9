import { type MeshPath, SETTLING_MS } from "@picket/mesh/link";
import type { ClusterServers } from "@picket/mesh/plan";

/** By then a new server that does not answer is known to be down, and links have recovered from one that has gone. */
const UNSETTLED_FOR_MS = SETTLING_MS + 30_000;

const PATHS_BY_WAY_OF = { apiServers: "service", nameServers: "dns" } as const;

/** Knows when the servers behind a Service last changed. Until that has settled, a node that fails to reach it may be sound. */
export class ServerChanges {
  readonly #seen = new Map<MeshPath, { servers: string; changedAtMs: number }>();

  unsettledPaths(current: ClusterServers, nowMs: number): MeshPath[] {
    return Object.entries(PATHS_BY_WAY_OF).flatMap(([list, path]) => {
      const servers = JSON.stringify(current[list as keyof typeof PATHS_BY_WAY_OF]);
      const before = this.#seen.get(path) ?? { servers, changedAtMs: Number.NEGATIVE_INFINITY };
      const changedAtMs = before.servers === servers ? before.changedAtMs : nowMs;
      this.#seen.set(path, { servers, changedAtMs });
      return nowMs - changedAtMs < UNSETTLED_FOR_MS ? path : [];
    });
  }
}
