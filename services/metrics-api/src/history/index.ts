import { requestSample } from "@picket/bus/questions";
import { HttpError, sendJson, sendText } from "@picket/service";
import type { PerCluster } from "../clusters/per-cluster.ts";
import { required } from "../json-routes.ts";
import type { Platform, Sources } from "../platform.ts";
import { drawBadge } from "./badge.ts";
import { ClusterHistory } from "./cluster.ts";
import { detailIncident, listIncidents } from "./incidents.ts";
import { listNodeStates } from "./node-states.ts";
import { listUptime } from "./uptime.ts";

/** Follows what the recorders of this cluster and its edges store. */
export function addHistories(platform: Platform): PerCluster<ClusterHistory> {
  const histories = platform.clusters.attach(new ClusterHistory(platform), (edge) => new ClusterHistory(edge));
  platform.service.run((signal) => histories.own.run(signal));
  return histories;
}

export function addHistoryRoutes({ service: { router }, bus }: Platform, sources: Sources): void {
  const { histories } = sources;
  const add = (name: string, answer: (query: URLSearchParams) => object | Promise<object>): void =>
    router.add(`/api/v1/${name}`, async (_, response, url) => sendJson(response, 200, await answer(url.searchParams)));
  add("uptime", (query) => listUptime(sources, query));
  add("incidents", (query) => listIncidents(histories, query));
  add("incident", (query) => detailIncident(histories, query));
  add("node-states", (query) => listNodeStates(histories, query));
  router.add("/api/v1/badge.svg", (_, response, url) => {
    const badge = drawBadge(sources, url.searchParams);
    response.setHeader("cache-control", "max-age=60");
    sendText(response, 200, badge, "image/svg+xml");
  });
  router.add(
    "/api/v1/notify-test",
    async (request, response, url) => {
      // A browser sends this type to another site only if that agrees, so no page can have a visitor page someone.
      if (request.headers["content-type"] !== "application/json")
        throw new HttpError(415, "send Content-Type: application/json");
      const { receiver, error } = await requestSample(bus, required(url.searchParams, "receiver")).catch(() => {
        throw new HttpError(503, 'no recorder answers; "picket doctor" may say why');
      });
      if (error)
        throw new HttpError(receiver ? 502 : 404, receiver ? `${receiver} did not take the sample: ${error}` : error);
      sendJson(response, 200, { receiver });
    },
    ["POST"],
  );
}
