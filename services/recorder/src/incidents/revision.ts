// What a later diagnosis of a member means for its incident.
import type { picket } from "@picket/proto/history";
import { type FailureDiagnosis, type Incident, rankOf } from "./incident.ts";

/** A cause may show late, as when Kubernetes takes a minute to mark a dead node. Anything later is a consequence. */
const REVISE_WITHIN_MS = 5 * 60_000;
/** These only describe the failures, so a cause that explains them replaces them. */
const WEAK_CAUSES = new Set(["no_endpoints", "location", "host", "unknown"]);

export function explainsMore({ cause }: FailureDiagnosis, { row }: Incident): boolean {
  return cause.key !== row.cause.key && rankOf(cause) < rankOf(row.cause);
}

export function mayReplaceCause(incident: Incident, diagnosis: FailureDiagnosis, nowMs: number): boolean {
  const { cause, openedMs } = incident.row;
  return explainsMore(diagnosis, incident) && WEAK_CAUSES.has(cause.kind) && nowMs - openedMs <= REVISE_WITHIN_MS;
}

export function hasMendedProbe({ row }: Incident, { cause }: FailureDiagnosis): boolean {
  return row.cause.kind === "probe" && cause.kind !== "probe";
}

/** The cause that most of the failing members have. That of a few must not be given to the others. */
export function causeOfMost(diagnoses: readonly FailureDiagnosis[], incident: Incident): picket.v1.Cause | undefined {
  const failing = incident.failingMembers().length;
  const counts = new Map<string, number>();
  for (const { cause } of diagnoses) {
    const count = (counts.get(cause.key) ?? 0) + 1;
    if (2 * count > failing) return cause;
    counts.set(cause.key, count);
  }
  return undefined;
}
