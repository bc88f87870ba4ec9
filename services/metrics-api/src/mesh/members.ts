import { hash } from "node:crypto";
import type { MeshPlan, MeshReport } from "@picket/bus/mesh";
import { LINK_STATES } from "@picket/mesh/link";
import type { MeshNode, ObservedLink } from "@picket/mesh/observations";
import { type ClusterServers, type MeshMember, type MeshTarget, planMesh } from "@picket/mesh/plan";

/** A link with its target, and with the round trip of its last test, which is 0 unless that passed. */
export type ReportedLink = ObservedLink & MeshTarget & { readonly roundTripMs: number };

export interface ReportedNode extends MeshNode {
  readonly links: readonly ReportedLink[];
}

interface TrackedMember {
  readonly zone: string;
  readonly plan: { readonly version: string; readonly targets: readonly MeshTarget[] };
  links: readonly ReportedLink[];
  reportedAtMs: number;
}

function isSameTarget(a: MeshTarget, b: MeshTarget): boolean {
  return a.path === b.path && a.peer === b.peer && a.address === b.address;
}

/** The nodes of the mesh, each with its plan and its last report. It does no I/O and reads no clock. */
export class MeshMembers {
  #members = new Map<string, TrackedMember>();
  #input = "";

  /** Makes the plans anew if anything that they rest on has changed. Returns the plans that differ from before. */
  plan(members: readonly MeshMember[], servers: ClusterServers | undefined): Map<string, MeshPlan> {
    const changed = new Map<string, MeshPlan>();
    const input = JSON.stringify([members, servers]);
    if (input === this.#input) return changed;
    this.#input = input;
    const plans = planMesh(members, servers);
    const track = ({ name, zone }: MeshMember): TrackedMember => {
      const targets = plans.get(name) ?? [];
      const before = this.#members.get(name);
      const version = hash("sha256", JSON.stringify(targets), "base64url").slice(0, 12);
      if (before?.plan.version === version) return { ...before, zone };
      const plan = { version, targets };
      changed.set(name, plan);
      // What was seen of a pod that has been replaced says nothing of the new one.
      const links = before?.links.filter((link) => targets.some((target) => isSameTarget(link, target))) ?? [];
      return { zone, plan, links, reportedAtMs: before?.reportedAtMs ?? Number.NEGATIVE_INFINITY };
    };
    this.#members = new Map(members.map((member) => [member.name, track(member)]));
    return changed;
  }

  /** Takes a report. If that is about another plan than the node should have, it returns the right one. */
  receive(node: string, { planVersion, states, roundTripsMs }: MeshReport, nowMs: number): MeshPlan | undefined {
    const member = this.#members.get(node);
    if (member?.plan.version !== planVersion) return member?.plan;
    member.links = member.plan.targets.map(({ path, peer, address, port, serverNode }, index) => {
      const state = LINK_STATES[states[index] ?? 0] ?? "untested";
      const roundTripMs = Number.isFinite(roundTripsMs[index]) ? (roundTripsMs[index] as number) : 0;
      return { path, peer, address, port, serverNode, state, roundTripMs };
    });
    member.reportedAtMs = nowMs;
    return undefined;
  }

  nodesAt(nowMs: number): ReportedNode[] {
    return Array.from(this.#members, ([name, { zone, links, reportedAtMs }]) => ({
      name,
      zone,
      links,
      reportAgeMs: nowMs - reportedAtMs,
    }));
  }
}
