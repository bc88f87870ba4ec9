import type { CauseJson, CauseKind } from "@picket/api";
import { addressOf } from "@picket/kube/routing";
import type { Causes } from "../causes/index.ts";
import { isOwn, type Tenant } from "./tenant.ts";

const UNKNOWN: CauseJson = { kind: "unknown", name: "", text: "the cause is unknown" };

/**
 * A cause as far as it follows from the tenant's own failing `addresses`. Any other is unknown: even to say that it lies
 * elsewhere would let a Probe that points at another namespace find out how the pods there are.
 */
export function tenantCause(
  tenant: Tenant,
  { kind, name, text }: CauseJson,
  addresses: readonly string[],
  causes: Pick<Causes, "namespaceBehind">,
): CauseJson {
  const asItIs = { kind, name, text };
  const [namespace] = name.split("/");
  const hosts = addresses.map((address) => addressOf(address)?.host ?? address);
  const ofWorkload = (): CauseJson => (tenant.mayListPods && isOwn(tenant, namespace) ? asItIs : UNKNOWN);
  const ofOwnHost = (otherwise: string): CauseJson =>
    hosts.includes(name) ? asItIs : { kind, name: "", text: otherwise };
  const byKind: Record<CauseKind, () => CauseJson> = {
    probe: () => (isOwn(tenant, namespace) ? asItIs : UNKNOWN),
    oom_kill: ofWorkload,
    rollout: ofWorkload,
    crash: ofWorkload,
    throttling: ofWorkload,
    no_endpoints: ofWorkload,
    node() {
      const hasPods = tenant.mayListPods && addresses.some((one) => isOwn(tenant, causes.namespaceBehind(one)));
      return hasPods ? { kind, name: "", text: "a node that its pods need has a problem" } : UNKNOWN;
    },
    certificate: () => ofOwnHost("its certificate is refused"),
    name_server: () => ofOwnHost("the name server gives no address for it"),
    location: () => asItIs,
    host() {
      // This cause takes several targets, so with only one it would say that someone else probes the same host.
      if (new Set(addresses).size < 2) return UNKNOWN;
      const [host = ""] = hosts;
      return { kind, name: host, text: `several targets on the host ${host} fail` };
    },
    unknown: () => UNKNOWN,
  };
  // A stored cause may be of a kind that a later version added.
  return byKind[kind]?.() ?? UNKNOWN;
}
