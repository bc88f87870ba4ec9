import { PICKET_KINDS } from "@picket/kinds/registry";
import { isOwn, type Tenant } from "./tenant.ts";

/** Objects that give a Probe its targets. */
const ROUTE_KINDS = ["Ingress", "HTTPRoute", "Gateway"];
const OTHER_KINDS = ["Probe", "Service", "ServiceMonitor", "ScrapeConfig", ...PICKET_KINDS.map(({ kind }) => kind)];
/** Picket's messages name an object as KIND NAMESPACE/NAME. */
const NAMED_OBJECT = new RegExp(`\\b(${[...ROUTE_KINDS, ...OTHER_KINDS].join("|")}) ([-a-z\\d]+)/[-\\w.]*`, "g");

/** The detail of a target's state or of a fault, with nothing of the platform or of another namespace. */
export function tenantDetail(tenant: Tenant, { reason, detail }: { reason: string; detail: string }): string {
  if (reason === "bus") return "Picket's bus is at fault; the platform team can see why";
  // The rest of such a message may quote the route's hosts and labels.
  for (const [, kind = "", namespace] of detail.matchAll(NAMED_OBJECT)) {
    if (ROUTE_KINDS.includes(kind) && !isOwn(tenant, namespace)) return "it concerns a route in another namespace";
  }
  return detail.replace(NAMED_OBJECT, (whole, kind: string, namespace: string) =>
    isOwn(tenant, namespace) ? whole : `${kind} of another namespace`,
  );
}
