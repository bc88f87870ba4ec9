import type { IncomingMessage } from "node:http";
import { HttpError } from "@picket/service";
import { describeError, UsageError } from "@picket/service/errors";
import { AccessControl } from "../kubernetes/access/access-control.ts";
import type { Platform } from "../platform.ts";
import { clusterAddresses } from "./cluster-addresses.ts";
import { PortForwards } from "./port-forward.ts";

/** Series that name no pod and quote no log, so that Prometheus needs no token for them. */
const OPEN_SERIES = /^\/metrics(?:\/(?:probes|problems|self))?(?:\?|$)/;
const CONTAINER_SERIES = /^\/metrics\/cadvisor(?:\?|$)/;
/** What RBAC is asked about for everything else. Kubernetes lets every user get `/api/*`, so that path would not do. */
export const API_PATH = "/picket/api";
/** Anyone who can reach the port can cause a review, so the work in progress needs a bound. */
const MAX_IN_FLIGHT = 400;

const withPortForward = (namespace: string): string =>
  `"kubectl -n ${namespace} port-forward service/picket-metrics-api 9720", which needs no token`;
const withToken = (namespace: string): string =>
  "the bearer token of an account that is bound to the ClusterRole picket-reader: " +
  `"kubectl -n ${namespace} create token picket-reader" makes one.`;

/** Throws HttpError for a request that may not be answered. */
export type RequestGuard = (request: IncomingMessage) => void | Promise<void>;

/**
 * Leaves it to the cluster who may read pods' names, their usage and kernels' logs. On a node's network, loopback is
 * shared with whatever else runs there, and the port can be reached from outside the cluster, so neither is trusted.
 */
export function kubernetesLogin({ kube, caches, service }: Platform, isOnHostNetwork: boolean): RequestGuard {
  if (!kube || !caches) throw new UsageError("--listen-login needs a cluster to vouch for callers; give --kubeconfig");
  const { log } = service;
  const access = new AccessControl(kube);
  const portForwards = isOnHostNetwork ? undefined : new PortForwards();
  const isInCluster = isOnHostNetwork ? clusterAddresses(caches) : () => true;
  const howToLogIn = isOnHostNetwork
    ? `Use ${withToken(kube.namespace)}`
    : `Use ${withPortForward(kube.namespace)}, or ${withToken(kube.namespace)}`;
  let inFlight = 0;

  return async (request) => {
    const { url = "" } = request;
    if (OPEN_SERIES.test(url) && isInCluster(request.socket.remoteAddress ?? "")) return;
    if (inFlight >= MAX_IN_FLIGHT) throw new HttpError(429, `more than ${MAX_IN_FLIGHT} logins are in progress`);
    inFlight++;
    try {
      if (await portForwards?.includes(request)) return;
      const path = CONTAINER_SERIES.test(url) ? "/metrics/cadvisor" : API_PATH;
      const verb = request.method === "POST" ? "post" : "get";
      await access.authorize(await access.authenticate(request), { nonResourceAttributes: { verb, path } });
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      if (error.cause) log.warn({ error: describeError(error.cause) }, "cannot check a login");
      throw new HttpError(error.status, explain(error, request, howToLogIn));
    } finally {
      inFlight--;
    }
  };
}

function explain({ status, message }: HttpError, { headers }: IncomingMessage, howToLogIn: string): string {
  if (status === 403) return `${message}. ${howToLogIn}`;
  if (status !== 401) return message;
  return `${headers.authorization ? "Kubernetes does not know this token" : "This needs a login"}. ${howToLogIn}`;
}
