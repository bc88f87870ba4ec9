import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { HttpError, type Service, sendJson, sendText } from "@picket/service";
import { describeError } from "@picket/service/errors";
import { Counter, Histogram } from "prom-client";
import type { AccessControl } from "./access/access-control.ts";
import { negotiate } from "./apis/accept.ts";
import { describeGroup, describeGroups, describeVersion, type MetricsApiGroup } from "./apis/api-group.ts";
import { parseResourcePath, segmentsOf } from "./path.ts";
import { describeFailure, noSuchPath } from "./status.ts";

/** Anyone who can reach the port can cause a TokenReview, so the work in progress needs a bound. */
const MAX_IN_FLIGHT = 400;
/** Each term of a selector is tried on every pod. */
const MAX_URL_LENGTH = 16 * 1024;

/** Answers the secure port: health for anyone, discovery for any user, and the rest as RBAC allows. */
export function createHandler(
  service: Service,
  access: AccessControl,
  groups: readonly MetricsApiGroup[],
  waitingFor: () => string | undefined,
): RequestListener {
  const requests = new Counter({
    name: "picket_kubernetes_api_requests_total",
    help: "Requests on the secure port, by API group and status code.",
    labelNames: ["group", "code"],
    registers: [service.registry],
  });
  const durations = new Histogram({
    name: "picket_kubernetes_api_request_duration_seconds",
    help: "How long requests on the secure port took.",
    labelNames: ["group"],
    buckets: [0.005, 0.02, 0.1, 0.5, 2, 10],
    registers: [service.registry],
  });
  const limiter = service.createAnswerLimiter();
  let inFlight = 0;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = URL.parse(`https://localhost${request.url}`);
    if (!url || !request.url?.startsWith("/")) throw new HttpError(400, "malformed request target");
    if (request.url.length > MAX_URL_LENGTH) throw new HttpError(400, `the URL is over ${MAX_URL_LENGTH} bytes`);
    const { pathname, searchParams: query } = url;
    if (pathname === "/healthz" || pathname === "/livez") return sendText(response, 200, "ok");
    // Bootstrap asks for a group by name, since registering one that is not served would break discovery.
    const asked = groups.find(({ name }) => pathname === `/readyz/${name}`);
    if (pathname === "/readyz" || asked) {
      if (asked) response.setHeader("picket-settings", asked.settings?.join(" ") ?? "");
      const reason = access.waitingFor ?? waitingFor();
      return sendText(response, reason ? 503 : 200, reason ?? "ok");
    }
    if (inFlight > MAX_IN_FLIGHT) throw new HttpError(429, `more than ${MAX_IN_FLIGHT} requests are in progress`);

    const user = await access.authenticate(request);
    if (request.method !== "GET" && request.method !== "HEAD") throw new HttpError(405, "this API can only be read");
    const [root, groupName, version, ...rest] = segmentsOf(pathname);
    if (root === "metrics") {
      await access.authorize(user, { nonResourceAttributes: { verb: "get", path: pathname } });
      return service.router.listener(request, response);
    }
    if (root !== "apis") throw noSuchPath();
    if (groupName === undefined) return sendJson(response, 200, describeGroups(groups));
    const group = groups.find(({ name }) => name === groupName);
    if (!group) throw noSuchPath();
    if (version === undefined) return sendJson(response, 200, describeGroup(group));
    if (!group.versions.includes(version)) throw noSuchPath();
    if (rest.length === 0) return sendJson(response, 200, describeVersion(group, version));

    const path = parseResourcePath(group.name, version, rest);
    const isWatch = /^(?:1|true)$/i.test(query.get("watch") ?? "");
    if (isWatch && !group.hasWatches) throw new HttpError(405, "metrics can only be read, with get and list");
    const listVerb = isWatch ? "watch" : "list";
    await access.authorize(user, { resourceAttributes: { verb: path.name === undefined ? listVerb : "get", ...path } });
    const table = negotiate(request.headers.accept, group.hasTables);
    // Kubernetes's clients wait and try again after a 429.
    await limiter.admit(response).catch((error: HttpError) => {
      throw new HttpError(429, error.message);
    });
    const body = await group.read({
      path,
      query,
      table,
      isWatch,
      signal: untilClosed(response),
      username: user.username,
      may: (action) => access.allows(user, action),
      incoming: request,
      response,
    });
    if (body) sendJson(response, 200, body);
  }

  function refuse(request: IncomingMessage, response: ServerResponse, error: unknown): void {
    const failure = error instanceof HttpError ? error : new HttpError(500, "internal error");
    const path = request.url?.split("?")[0];
    if (failure !== error) service.log.error({ err: error, path }, "a request failed");
    if (failure.cause && !response.closed)
      service.log.warn({ error: describeError(failure.cause), path }, "a request failed");
    if (failure.status === 429) response.setHeader("retry-after", "1");
    sendJson(response, failure.status, describeFailure(failure));
  }

  return async (request, response) => {
    const group = groups.find(({ name }) => request.url?.startsWith(`/apis/${name}`))?.name ?? "";
    const observe = durations.startTimer({ group });
    inFlight++;
    await answer(request, response).catch((error: unknown) => refuse(request, response, error));
    inFlight--;
    observe();
    requests.inc({ group, code: response.statusCode });
  };
}

function untilClosed(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.once("close", () => response.writableEnded || controller.abort());
  return controller.signal;
}
