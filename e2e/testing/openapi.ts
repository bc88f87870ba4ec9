// Holds docs/reference against what a running Picket really answers.
import { readFileSync } from "node:fs";
import { writeTemp } from "@picket/testkit";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";

const readReference = (name) => readFileSync(new URL(`../../docs/reference/${name}`, import.meta.url), "utf8");

/** The description, changed so that a field which it does not name is an error. */
function strictDescription() {
  return JSON.parse(readReference("openapi.json"), (_, value) =>
    value?.type === "object" && value.properties ? { ...value, additionalProperties: false } : value,
  );
}

const description = strictDescription();
const ajv = new Ajv2020({ strict: false, allErrors: true, code: { optimize: false } }).addSchema(description, "api");
const ROUTES = Object.keys(description.paths)
  .filter((path) => path.startsWith("/api/v1/"))
  .map((path) => path.slice("/api/v1/".length));

function operationOf(route) {
  const [[method, operation]] = Object.entries(description.paths[`/api/v1/${route}`]);
  return { method, ...operation };
}

/** Asks a route, and expects a status, a media type and a body that the description allows. */
export async function askAsDescribed(url, route, query = {}) {
  const { method, responses } = operationOf(route);
  const path = `/api/v1/${route}?${new URLSearchParams(query)}`;
  const response = await fetch(url + path, {
    method: method.toUpperCase(),
    headers: { "content-type": "application/json" },
  });
  const { status } = response;
  const mediaType = response.headers.get("content-type").split(";")[0];
  const body = mediaType === "application/json" ? await response.json() : await response.text();
  expect(Object.keys(responses), path).toContain(String(status));
  const pointer = (...steps) => steps.map((step) => `/${String(step).replaceAll("/", "~1")}`).join("");
  const described = responses[status].$ref ?? `#${pointer("paths", `/api/v1/${route}`, method, "responses", status)}`;
  const validate = ajv.getSchema(`api${described}${pointer("content", mediaType, "schema")}`);
  expect(validate, `${path} answered ${status} with ${mediaType}`).toBeDefined();
  validate(body);
  expect(validate.errors ?? [], `${path} answered ${JSON.stringify(body)}`).toEqual([]);
  return { status, body };
}

/** Give `env` to the processes. `expectDescribedApi` then learns from `file` which parameters each route reads. */
export function noteParameters() {
  const file = writeTemp("parameters.txt", "");
  return {
    file,
    env: { NODE_OPTIONS: `--import=${new URL("note-parameters.mjs", import.meta.url)}`, PARAMETERS_FILE: file },
  };
}

/**
 * Asks every route, with each choice and default of each parameter, and with a wrong value for each that has a form.
 * `queries` has what routes need to find something. `statuses` has the routes that cannot answer 200 here.
 */
export async function expectDescribedApi(url, { queries, statuses, parametersFile }) {
  const askRoute = async (route) => {
    const base = queries[route] ?? {};
    const expectStatus = async (query, status) => {
      const answer = await askAsDescribed(url, route, query);
      expect(answer.status, `${route} with ${JSON.stringify(query)}`).toBe(status);
    };
    await expectStatus(base, statuses[route] ?? 200);
    for (const { name, required, schema } of operationOf(route).parameters) {
      const good = schema.enum ?? [schema.default ?? schema.minimum ?? []].flat();
      for (const value of good) await expectStatus({ ...base, [name]: value }, statuses[route] ?? 200);
      if (good.length > 0 || schema.format) await expectStatus({ ...base, [name]: "wrong" }, 400);
      const others = Object.entries(base).filter(([other]) => other !== name);
      if (required) await expectStatus(others, 400);
    }
  };
  await Promise.all(ROUTES.map(askRoute));

  const read = new Set(readFileSync(parametersFile, "utf8").trim().split("\n"));
  const described = ROUTES.flatMap((route) =>
    operationOf(route).parameters.map(({ name }) => `/api/v1/${route} ${name}`),
  );
  expect([...read].sort()).toEqual(described.sort());
}

/** Expects a row in metrics.md for each series that these addresses serve, but for those of the runtime. */
export async function expectDescribedSeries(...urls) {
  const texts = await Promise.all(urls.map(async (url) => (await fetch(url)).text()));
  const names = [...texts.join("\n").matchAll(/^# TYPE (?!process_|nodejs_)(\S+)/gm)].map(([, name]) => name);
  expect(names).toEqual(
    expect.arrayContaining(["probe_success", "container_cpu_usage_seconds_total", "picket_targets"]),
  );
  const page = readReference("metrics.md");
  expect(names.filter((name) => !page.includes(`| \`${name}\` |`))).toEqual([]);
}
