import { isOwn, type Tenant } from "./tenant.ts";

/** Picket's messages name an object as KIND NAMESPACE/NAME. Quoted text is a user's own, and is passed over. */
const NAMED_OBJECT = /"(?:[^"\\]|\\.)*"|\b([A-Z][A-Za-z]*[a-z]) ([a-z\d][-a-z\d]*)\/[-\w.]*\w/g;
const ROUTE_KINDS = ["Ingress", "HTTPRoute", "Gateway"];

/** The reason and detail of a target's state or of a fault, with nothing of the platform or of another namespace. */
export function tenantDetail(tenant: Tenant, { reason, detail }: { reason: string; detail: string }): string {
  if (reason === "bus") return "Picket's bus is at fault, which its owners can see";
  const isForeign = (namespace: string | undefined): boolean => namespace !== undefined && !isOwn(tenant, namespace);
  // The rest of such a message may quote the route's hosts and labels.
  for (const [, kind = "", namespace] of detail.matchAll(NAMED_OBJECT)) {
    if (ROUTE_KINDS.includes(kind) && isForeign(namespace)) return "it concerns a route in another namespace";
  }
  return detail.replace(NAMED_OBJECT, (whole, kind: string | undefined, namespace: string | undefined) =>
    isForeign(namespace) ? `${kind} of another namespace` : whole,
  );
}
