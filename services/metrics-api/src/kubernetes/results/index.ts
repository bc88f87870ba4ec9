import { STATUS_GROUP, STATUS_VERSION } from "@picket/api";
import { HttpError } from "@picket/service";
import type { ListFaults } from "../../faults/index.ts";
import type { Platform, Sources } from "../../platform.ts";
import { TenantRoutes } from "../../tenants/routes.ts";
import type { MetricsApiGroup, MetricsApiRequest } from "../apis/api-group.ts";
import { noSuchPath } from "../status.ts";
import { incidentResource } from "./incidents.ts";
import { answerJsonApi, readerOf } from "./json-api.ts";
import { listResults } from "./list.ts";
import { type ReadEntry, ResultReplies } from "./replies.ts";
import type { ResultResource } from "./resource.ts";
import { ResultSelection } from "./selection.ts";
import { targetResource } from "./targets.ts";
import { ResultWatches } from "./watches.ts";

/**
 * Without "delete" the namespace controller, the garbage collector and the quota controller leave a resource alone.
 * "watch" is served and not listed, so that tools which mirror all that can be watched do not mirror every target.
 */
const LISTED_VERBS = ["get", "list"];

/** What `kubectl get targets`, `kubectl get incidents` and the command read. */
export function statusApi(platform: Platform, sources: Sources, listFaults: ListFaults): MetricsApiGroup {
  const { service, clock } = platform;
  const resources: readonly ResultResource[] = [targetResource(platform, sources), incidentResource(sources)];
  const tenantRoutes = new TenantRoutes(platform, sources, listFaults);
  const watches = new ResultWatches(service);
  return {
    name: STATUS_GROUP,
    versions: [STATUS_VERSION],
    hasTables: true,
    hasWatches: true,
    resources: () =>
      resources.map(({ plural, kind }) => {
        return { name: plural, singularName: kind.toLowerCase(), namespaced: true, kind, verbs: LISTED_VERBS };
      }),
    async read(request) {
      const { path, query, isWatch } = request;
      const resource = resources.find(({ plural }) => plural === path.resource);
      if (!resource || path.subresource !== undefined) throw noSuchPath();
      const replies = new ResultReplies(resource, request, () => clock.nowMs());
      if (path.name !== undefined) return replies.one(await findResult(resource, request));
      if (query.has("api") && !isWatch) return answerJsonApi(request, service, tenantRoutes);
      const selection = new ResultSelection(resource, await readerOf(request), path.namespace, query);
      if (!isWatch) return listResults(selection, replies, request);
      await watches.start(selection, replies, request);
      return undefined;
    },
  };
}

async function findResult(resource: ResultResource, request: MetricsApiRequest): Promise<ReadEntry> {
  const { namespace, name } = request.path;
  if (namespace === undefined) throw noSuchPath();
  if (request.isWatch) throw new HttpError(400, `to watch one object, use the field selector metadata.name=${name}`);
  const reader = await readerOf(request);
  const entry = (await resource.open(reader).entriesIn(namespace)).find((one) => one.name === name);
  if (!entry) throw new HttpError(404, `${resource.plural}.${STATUS_GROUP} "${name}" not found`);
  return [entry, entry.read({ namespace, mayListPods: reader.mayListPods })];
}
