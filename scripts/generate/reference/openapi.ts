import { STATUS_GROUP, STATUS_VERSION } from "../../../packages/api/src/index.ts";
import { API_ROUTES, type ApiRoute } from "./api-routes.ts";
import { type JsonSchema, referenceTo, schemasOfTypes } from "./type-schemas.ts";

/** What any route may answer, by status. */
const ERRORS = {
  400: "A parameter is missing or wrong.",
  401: "The port needs a token, and the request has none that is valid.",
  403: "The caller lacks the right.",
  404: "There is no such object or cluster.",
  429: "Too many logins or requests are in progress.",
  503: "Picket cannot answer now, as while it is still reading its state.",
};

export function openApiText(): string {
  const paths = {
    ...Object.fromEntries(
      Object.entries(API_ROUTES).map(([name, route]) => [`/api/v1/${name}`, pathItemOf(name, route)]),
    ),
    ...aggregatedPaths(),
  };
  const used = [...JSON.stringify(paths).matchAll(/#\/components\/schemas\/(\w+)/g)].map(([, name = ""]) => name);
  const document = {
    openapi: "3.1.0",
    info: {
      title: "Picket's JSON API",
      version: "1",
      description:
        "Fields are only ever added, so ignore those that you do not know. Times are RFC 3339, unless their name ends in Ms. " +
        "What was not measured is left out.",
      license: { name: "Apache-2.0", identifier: "Apache-2.0" },
    },
    servers: [{ url: "http://127.0.0.1:9720", description: "picket up, or a port-forward to metrics-api" }],
    security: [{}, { token: [] }],
    paths,
    components: {
      securitySchemes: {
        token: {
          type: "http",
          scheme: "bearer",
          description: "A Kubernetes token, or the one in --listen-token-file.",
        },
      },
      responses: Object.fromEntries(
        Object.entries(ERRORS).map(([status, meaning]) => [`Error${status}`, errorOf(meaning)]),
      ),
      schemas: schemasOfTypes(used),
    },
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}

function pathItemOf(name: string, route: ApiRoute): object {
  const { summary, description, parameters, mediaType, isPost, errors = {} } = route;
  const operation = {
    operationId: name.replace(/\W(\w)/g, (_, letter: string) => letter.toUpperCase()),
    summary,
    description,
    parameters: parameters.map((parameter) => ({ in: "query", ...parameter })),
    // This makes a generated client send the header that the route needs.
    requestBody: isPost
      ? { required: true, content: { "application/json": { schema: { type: "object" } } } }
      : undefined,
    responses: {
      ...responsesOf(bodyOf(route), mediaType),
      ...Object.fromEntries(Object.entries(errors).map(([status, meaning]) => [status, errorOf(meaning)])),
    },
  };
  return { [isPost ? "post" : "get"]: operation };
}

/** The same routes, as the Kubernetes API server passes them on. */
function aggregatedPaths(): Record<string, object> {
  const routes = Object.entries(API_ROUTES).filter(([, { isPost, mediaType }]) => !isPost && !mediaType);
  const bodies = new Map(routes.map(([, route]) => [JSON.stringify(route.body), bodyOf(route)]));
  const pathItem = (operationId: string, more: readonly object[]): object => ({
    servers: [{ url: "http://127.0.0.1:8001", description: "kubectl proxy" }],
    get: {
      operationId,
      summary: "A route of /api/v1, through the API server and with the caller's own rights",
      description:
        "Add that route's own parameters. The route access exists only here, and says what the caller may see.",
      parameters: [
        ...more,
        {
          in: "path",
          name: "resource",
          description: "incidents for the routes incidents and incident, and targets for all others.",
          required: true,
          schema: { type: "string", enum: ["targets", "incidents"] },
        },
        {
          in: "query",
          name: "api",
          description: "The route.",
          required: true,
          schema: { type: "string", enum: ["access", ...routes.map(([name]) => name)] },
        },
      ],
      responses: {
        200: answerOf({ anyOf: [referenceTo("AccessJson"), ...bodies.values()] }),
        default: { description: "An error, as a Kubernetes Status or as one line of text." },
      },
    },
  });
  const root = `/apis/${STATUS_GROUP}/${STATUS_VERSION}`;
  const namespace = { in: "path", name: "namespace", required: true, schema: { type: "string" } };
  return {
    [`${root}/{resource}`]: pathItem("throughApiServer", []),
    [`${root}/namespaces/{namespace}/{resource}`]: pathItem("throughApiServerInNamespace", [namespace]),
  };
}

function bodyOf({ body }: ApiRoute): JsonSchema {
  return typeof body === "string" ? referenceTo(body) : body;
}

function responsesOf(schema: JsonSchema, mediaType?: string): object {
  const errors = Object.keys(ERRORS).map((status) => [status, { $ref: `#/components/responses/Error${status}` }]);
  return { 200: answerOf(schema, mediaType), ...Object.fromEntries(errors) };
}

function answerOf(schema: JsonSchema, mediaType = "application/json"): object {
  return { description: "The answer.", content: { [mediaType]: { schema } } };
}

function errorOf(description: string): object {
  return { description, content: { "text/plain": { schema: { type: "string" } } } };
}
