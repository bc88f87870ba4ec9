import { describeRoute, type EvidenceFact } from "@picket/api";
import { addressOf, type PodRoute } from "@picket/kube/routing";
import type { TargetStatus, TrackedTarget } from "../probes/target.ts";
import { causeBehind, causeOfOneNode } from "./backend-cause.ts";
import type { BackendView } from "./backends.ts";
import type { FailureCause, TargetFailure } from "./cause.ts";
import { factOfTrouble, gatherEvidence } from "./evidence.ts";
import { MeasuredTargets, statedCause, unknownCause } from "./shared-cause.ts";

/** An incident keeps what happened from this long before it. */
const EVIDENCE_LEAD_MS = 5 * 60_000;

export interface TargetDiagnosis {
  readonly cause: FailureCause;
  readonly facts: readonly EvidenceFact[];
  /** Such as "Service shop/web → 2 pods". It is empty for a target with no pods behind it. */
  readonly route: string;
}

/** Works out why targets fail, from one look at the cluster and at all other targets. */
export class Diagnoser {
  readonly #others: MeasuredTargets;
  readonly #view: BackendView;
  readonly #routeOf: (target: TrackedTarget) => PodRoute | undefined;
  readonly #isHere: (target: TrackedTarget) => boolean;

  /** `isHere` says whether a target's name has its meaning in this cluster. */
  constructor(
    statuses: readonly TargetStatus[],
    view: BackendView,
    routeOf: (target: TrackedTarget) => PodRoute | undefined,
    isHere: (target: TrackedTarget) => boolean,
  ) {
    this.#others = new MeasuredTargets(statuses);
    this.#view = view;
    this.#routeOf = routeOf;
    this.#isHere = isHere;
  }

  diagnose(status: TargetStatus, sinceMs: number): TargetDiagnosis {
    const { target, reason } = status;
    const failure = { reason, sinceMs, intervalMs: target.check.intervalMs };
    const behind = this.#isHere(target) ? this.#lookBehind(target, failure) : undefined;
    // A lookup that gets no answer never came near the pods. One that finds no name may be for a Service that has gone.
    const hasNoAnswer = reason === "resolver_error" || reason === "timeout_resolve";
    const cause =
      statedCause(status) ??
      this.#others.partialCause(status, failure) ??
      (hasNoAnswer ? undefined : behind?.cause) ??
      this.#others.sharedCause(status, failure) ??
      unknownCause(status);
    return { cause, facts: behind?.facts ?? [], route: behind?.route ?? "" };
  }

  #lookBehind(target: TrackedTarget, failure: TargetFailure): Partial<TargetDiagnosis> | undefined {
    const { nodes } = this.#view;
    const route = this.#routeOf(target);
    if (route) {
      const pods = this.#view.podsOf(route);
      const evidence = gatherEvidence(route, pods, nodes, failure.sinceMs - EVIDENCE_LEAD_MS);
      return {
        cause: causeBehind(failure, route, pods, nodes),
        facts: evidence.findings.map((fact) => (fact.pod ? { ...fact, namespace: route.namespace } : fact)),
        route: describeRoute(evidence),
      };
    }
    const node = this.#view.nodeAt(addressOf(target.check.task.target)?.host ?? "");
    if (node === undefined) return undefined;
    return {
      cause: causeOfOneNode(failure, node, nodes, true),
      facts: nodes.troublesOf(node).map(factOfTrouble),
      route: `Node ${node}`,
    };
  }
}
