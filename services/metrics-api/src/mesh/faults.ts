import { listSome } from "@picket/api";
import type { Fault } from "@picket/bus/faults";
import { hasFreshReport } from "@picket/mesh/observations";
import type { Agents } from "../problems/agents.ts";
import type { Mesh } from "./mesh.ts";

/** A new node has this long to start its pod and to get its plan. */
const GRACE_MS = 180_000;

/** Finds what the mesh was asked to test and is not testing. */
export class MeshFaults {
  /** Since when each node has lacked something, by the lack's reason and the node. */
  #lackingSinceMs = new Map<string, number>();

  find(mesh: Mesh, agents: Agents, nowMs: number): Fault | undefined {
    const before = this.#lackingSinceMs;
    this.#lackingSinceMs = new Map();
    const nodes = mesh.isCurrent ? mesh.nodes() : [];
    if (nodes.length === 0) return undefined;
    const reporting = new Set(
      agents.current().flatMap(({ snapshot, liveness }) => (liveness === "reporting" ? snapshot.node : [])),
    );
    // A silent agent is a fault already, and explains the rest.
    const lacking = (reason: string, names: readonly string[]): string[] => {
      const known = names.filter((name) => reporting.has(name));
      for (const name of known) this.#lackingSinceMs.set(reason + name, before.get(reason + name) ?? nowMs);
      return known.filter((name) => nowMs - (before.get(reason + name) ?? nowMs) >= GRACE_MS);
    };
    const unheard = lacking(
      "no_reports",
      nodes.filter((node) => !hasFreshReport(node)).map(({ name }) => name),
    );
    const withoutPod = lacking("no_pod", mesh.layout?.withoutPod(nodes.map(({ name }) => name)) ?? []);
    const fault = (reason: string, detail: string): Fault => ({ kind: "Mesh", name: "", reason, detail });
    if (unheard.length > 0) {
      const mend = 'on a NATS server of your own, run "picket nats-users" again';
      return fault("no_reports", `no tests arrive from ${listSome(unheard)}, though their agents report; ${mend}`);
    }
    if (withoutPod.length > 0) {
      const mend = "see the DaemonSet picket-mesh, which the component mesh brings";
      return fault(
        "no_pod",
        `the pod network of ${listSome(withoutPod)} is not tested, for lack of a ready pod; ${mend}`,
      );
    }
    const error = mesh.layout?.serversError;
    return error ? fault("no_servers", `the API servers and name servers are not asked directly: ${error}`) : undefined;
  }
}
