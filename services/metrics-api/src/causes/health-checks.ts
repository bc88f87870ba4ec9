import type { HealthCheckJson } from "@picket/api";
import type { Condition } from "@picket/kinds/conditions";
import { type ContainerProbe, probesIn } from "@picket/kinds/container-probe";
import type { HealthCheck } from "@picket/kinds/health-check";

/** A status stays on its object when the controller stops, and must not then pass for fresh. `doubt` says why it may be old. */
export function describeHealthCheck(object: HealthCheck, doubt?: string): HealthCheckJson {
  const { namespace, name } = object.metadata;
  const { matched = 0, started = 0, ready = 0, live = 0, conditions = [], lastFailure } = object.status ?? {};
  const probes = probesIn(object.spec ?? {}).map(([kind, probe]) => ({ kind, action: describeAction(probe) }));
  const about = { namespace, name, matched, started, ready, live, probes, lastFailure };
  if (doubt) return { ...about, state: "stale", detail: doubt };
  const find = (types: readonly string[], status: string): Condition[] =>
    conditions.filter((one) => types.includes(one.type) && one.status === status);
  // The first state that has a condition to show for it wins.
  const grounds = [
    ["failing", find(["Live", "Ready"], "False")],
    ["error", find(["Accepted"], "False")],
    ["stale", find(["Probing"], "False")],
    ["error", find(["Ready"], "Unknown").filter(({ reason }) => reason === "NoPods")],
    ["pending", find(["Probing", "Ready"], "Unknown")],
    ["passing", find(["Ready"], "True")],
  ] as const;
  const [state, deciding = []] = grounds.find(([, found]) => found.length > 0) ?? ["pending"];
  const [since] = deciding.flatMap(({ lastTransitionTime }) => lastTransitionTime ?? []).sort();
  return { ...about, state, detail: deciding.map(({ message }) => message).join("; "), since };
}

/** The probe has no defaults filled in. Headers and a command's arguments are left out, since they may hold secrets. */
function describeAction({ httpGet, tcpSocket, grpc, exec }: ContainerProbe): string {
  const placeOf = ({ host, port }: { host?: string; port: string | number }): string =>
    host ? `port ${port} of ${host}` : `port ${port}`;
  if (httpGet) return `${httpGet.scheme === "HTTPS" ? "HTTPS " : ""}GET ${httpGet.path ?? "/"} on ${placeOf(httpGet)}`;
  if (tcpSocket) return `TCP to ${placeOf(tcpSocket)}`;
  if (grpc) return `gRPC health${grpc.service ? ` of ${grpc.service}` : ""} on ${placeOf(grpc)}`;
  return `the command ${exec?.command?.[0] ?? ""}`.trim();
}
