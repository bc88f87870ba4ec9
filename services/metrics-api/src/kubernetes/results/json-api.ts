import type { AccessJson } from "@picket/api";
import { HttpError, type Service } from "@picket/service";
import { API_PATH } from "../../ports/login.ts";
import type { TenantRights, TenantRoutes } from "../../tenants/routes.ts";
import { forbidden } from "../access/access-control.ts";
import type { ReviewedAction } from "../access/reviews.ts";
import type { MetricsApiRequest } from "../apis/api-group.ts";
import type { ResultReader } from "./resource.ts";

const ROUTE_NAME = /^[a-z]+(?:-[a-z]+)*$/;
const READ_EVERYTHING: ReviewedAction = { nonResourceAttributes: { verb: "get", path: API_PATH } };
const ACCESS_TO_EVERYTHING: AccessJson = { everything: true, incidents: true, healthChecks: true };

export async function readerOf(request: MetricsApiRequest): Promise<ResultReader> {
  const seesEverything = await request.may(READ_EVERYTHING);
  return { seesEverything, mayListPods: seesEverything || (await rightsOf(request).mayList("", "pods")) };
}

/** Answers `?api=ROUTE` as `/api/v1/ROUTE` would, with as much as the caller may see. */
export async function answerJsonApi(
  request: MetricsApiRequest,
  { router }: Service,
  tenantRoutes: TenantRoutes,
): Promise<object | undefined> {
  const { path, query, incoming, response } = request;
  const route = query.get("api") ?? "";
  if (!ROUTE_NAME.test(route)) throw new HttpError(400, "api must be a route of the JSON API, such as overview");
  const { seesEverything, mayListPods } = await readerOf(request);
  if (seesEverything) {
    if (route === "access") return ACCESS_TO_EVERYTHING;
    if (path.namespace !== undefined) query.set("namespace", path.namespace);
    incoming.url = `/api/v1/${route}?${query}`;
    await router.listener(incoming, response);
    return undefined;
  }
  const answer = tenantRoutes.find(route);
  // Nodes, Picket's own state and a hub's edges are in no namespace of this cluster.
  if (!answer || query.get("cluster")) throw forbidden(request.username, READ_EVERYTHING);
  const rights = rightsOf(request);
  // The path may name the other resource, whose right says nothing of targets.
  if (route !== "incidents" && route !== "incident") await rights.requireList(path.group, "targets");
  return answer({ tenant: { namespace: path.namespace, mayListPods }, rights, query });
}

function rightsOf({ path: { namespace }, may, username }: MetricsApiRequest): TenantRights {
  const toList = (group: string, resource: string): ReviewedAction => {
    return { resourceAttributes: { verb: "list", group, resource, namespace } };
  };
  return {
    mayList: (group, resource) => may(toList(group, resource)),
    async requireList(group, resource) {
      if (!(await may(toList(group, resource)))) throw forbidden(username, toList(group, resource));
    },
  };
}
