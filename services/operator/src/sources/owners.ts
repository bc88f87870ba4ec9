import type { CheckOwner } from "@picket/bus/checks";

/** The things besides Probes that give a scrape job. */
export type SourceKind = "job" | "servicemonitor" | "scrapeconfig" | "service";

/**
 * To the other services each source is a Probe, since they tell targets and their history apart by the owner's namespace
 * and name. No Kubernetes object has a colon in its name, so these names cannot be a real Probe's.
 */
export function ownerFor(kind: SourceKind, namespace: string, name: string): CheckOwner {
  return { kind: "Probe", namespace, name: `${kind}:${name}` };
}

export function isOwnedBy(kind: SourceKind, { name }: CheckOwner): boolean {
  return name.startsWith(`${kind}:`);
}
