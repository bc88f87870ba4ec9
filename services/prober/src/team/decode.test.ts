import { documentOf, parseDocuments } from "@picket/documents";
import { openApiOf } from "@picket/kinds/crd";
import { expect, test } from "vitest";
import { moduleSchema } from "../modules/schema.ts";
import { checkProbeModule } from "./decode.ts";
import { openModule } from "./open.ts";
import { FIELDS_FROM_FILES } from "./secret-fields.ts";

const object = (spec) => ({ apiVersion: "picket.dev/v1alpha1", kind: "ProbeModule", metadata: { name: "m" }, spec });
const errorsOf = async (spec) => {
  const { sound, diagnostics } = await checkProbeModule(documentOf(object(spec), "module"));
  return sound ? [] : diagnostics.map(({ field, message }) => `${field}: ${message}`);
};
const http = (settings, rest = {}) => ({ prober: "http", allowedHosts: ["a.test"], http: settings, ...rest });
const open = (settings) => ({ prober: "http", http: settings });
const steps = (...list) => ({ prober: "http", steps: list });
const from = (key = "key", name = "secret") => ({ name, key });

/** A spec for each field of any driver that names a file, with that field set. */
function* specsWithFiles({ properties = {}, items, additionalProperties: values }, wrap = (inner) => inner) {
  if (items) yield* specsWithFiles(items, (inner) => wrap([inner]));
  if (values?.properties) yield* specsWithFiles(values, (inner) => wrap({ Name: inner }));
  for (const [name, field] of Object.entries(properties)) {
    if (/file/.test(name)) yield [name, wrap({ [name]: field.type === "array" ? ["/etc/passwd"] : "/etc/passwd" })];
    else yield* specsWithFiles(field.anyOf?.[0] ?? field, (inner) => wrap({ [name]: inner }));
  }
}

test("every field of every driver that names a file is refused, and has a form that takes a Secret", async () => {
  const cases = [...specsWithFiles(openApiOf(moduleSchema))];
  expect(cases.length).toBeGreaterThan(50);
  for (const [, spec] of cases) {
    expect((await errorsOf({ prober: "http", ...spec })).join()).toContain("a ProbeModule can name no file");
  }
  const fields = new Set(cases.map(([name]) => name).filter((name) => name !== "files"));
  expect([...fields].sort()).toEqual(FIELDS_FROM_FILES.map((field) => `${field}_file`).sort());
});

test.for([
  [{ prober: "unix" }, "spec.prober: a ProbeModule cannot use the prober's Unix sockets"],
  [{ prober: "tcp", resolver: "10.0.0.53" }, "spec.resolver: a ProbeModule cannot choose its name server"],
  [http({ proxy_from_environment: true }), "spec.http.proxy_from_environment: a ProbeModule cannot use"],
  [http({ proxy_url: "a.test:3128", skip_resolve_phase_with_proxy: true }), "skip_resolve_phase_with_proxy: a Probe"],
  [http({ proxy_url: "http://proxy.test:3128" }), "spec.http.proxy_url: its host proxy.test is not in allowedHosts"],
  [http({ oauth2: { client_id: "a", token_url: "https://idp.test/" } }), "token_url: its host idp.test is not in"],
  [http({ bearer_token_file: "/t" }), "write bearer_token_secret: {name: SECRET, key: KEY}"],
  [
    { ...steps({ name: "a" }), variables: { token_file: "/t" } },
    "spec.variables.token_file: a ProbeModule can name no",
  ],
  [open({ bearer_token_secret: from() }), "spec.allowedHosts: required"],
  [open({ bearer_token: "abc" }), "spec.allowedHosts: required"],
  [open({ headers: { authorization: "Bearer abc" } }), "spec.allowedHosts: required"],
  [open({ proxy_url: "proxy.test:3128" }), "spec.allowedHosts: required"],
  [http({}, { allowedHosts: ["https://a.test"] }), "spec.allowedHosts[0]: must be HOST, HOST:PORT or *.DOMAIN"],
  [http({ bearer_token_secret: "token" }), "spec.http.bearer_token_secret: must be a mapping"],
  [http({ bearer_token_secret: { name: "token" } }), "spec.http.bearer_token_secret.key: required"],
  [http({ bearer_token_secret: { ...from(), namespace: "bank" } }), "bearer_token_secret.namespace: unknown field"],
  [
    http({ bearer_token_secret: from("key", "../../bank/secrets/a") }),
    "must be the name of a Secret in this namespace",
  ],
  [http({ bearer_token: "a", bearer_token_secret: from() }), "cannot be set together with bearer_token"],
  [http({ method_secret: from() }), "spec.http.method_secret: unknown field"],
  [http({ tls_config: { cert_secret: from() } }), "set key or key_secret"],
  [http({ fail_if_body_matches_regexp: Array(5).fill("a{1000}") }), "the patterns pass the limit of 4000"],
  [http({ body: "x".repeat(70_000) }), "spec: is larger than the limit of 64 KiB"],
  [http({ valid_status_code: [200] }), 'unknown field; did you mean "valid_status_codes"'],
  [{ prober: "htp" }, 'spec.prober: Unknown prober "htp"'],
  [steps({ name: "a" }, { name: "a" }), "spec.steps[1].name: an earlier step has this name"],
  [steps({ name: "a", url: `/\${id}`, save: { id: { json: "id" } } }), "no variable and no earlier step gives id"],
  [steps({ name: "a", save: { id: { json: "a..b" } } }), "spec.steps[0].save.id.json: must be a path"],
  [steps({ name: "a", save: { id: {} } }), "give json, header or regexp"],
  [steps({ name: "a", url: "ftp://a.test" }), "spec.steps[0].url: must be a path"],
  [steps({ name: "a", cleanup: true }), "needs a step that is not for cleanup"],
  [steps({ name: "a", fail_if_body_json_matches_cel: "bdy.a" }), '"bdy" is not defined'],
  [{ ...steps({ name: "a" }), prober: "tcp" }, "spec.prober: must be http in a module with steps"],
  [{ ...steps({ name: "a" }, { name: "b" }), http: { metod: "GET" } }, "spec.http.metod: unknown field"],
])("%j has one error, with its field and mend", async ([spec, words]) => {
  expect(await errorsOf(spec)).toEqual([expect.stringContaining(words)]);
});

test("the smallest journey needs no allowedHosts, nor does a module with a body and plain headers", async () => {
  const login = { name: "login", url: "/login", method: "POST", save: { token: { json: "token" } } };
  const me = { name: "me", url: "/me", headers: { Authorization: `Bearer \${token}` } };
  expect(await errorsOf(steps(login, me))).toEqual([]);
  expect(await errorsOf(open({ method: "POST", body: "{}", headers: { "X-Team": "shop" } }))).toEqual([]);
});

test("Secrets take the place of files, trimmed as files are, and also where an alias repeats one", async () => {
  const [document] = parseDocuments(
    `apiVersion: picket.dev/v1alpha1
kind: ProbeModule
metadata: {name: m}
spec:
  prober: http
  allowedHosts: [a.test]
  http:
    body_secret: &token {name: api, key: token}
    http_headers: {X-Key: {secrets: [written, *token]}}
    oauth2: {client_id: a, client_secret: *token, token_url: "https://a.test", claims: {n: 1, s: "1"}}
`,
    "module.yaml",
  );
  const { sound } = await checkProbeModule(document);
  const spec = JSON.parse(JSON.stringify(sound.spec));
  const { config } = await openModule({ spec, secrets: { "api/token": Buffer.from("hunter2\r\n") } });
  const { body, http_headers, oauth2 } = config.http;
  expect([String(body.reveal()), oauth2.client_secret.reveal()]).toEqual(["hunter2\r\n", "hunter2"]);
  expect(http_headers["X-Key"].secrets.map((secret) => secret.reveal())).toEqual(["written", "hunter2"]);
  expect(oauth2.claims.reveal()).toEqual({ n: 1, s: "1" });
  expect(JSON.stringify(config)).not.toContain("hunter2");
});

test("a prober applies the rules itself to whatever comes over the bus", async () => {
  expect(await openModule({ spec: http({ body_file: "/etc/passwd" }), secrets: {} })).toContain("can name no file");
});

test.for(["save", "claims", "endpoint_params", "metadata", "proxy_connect_header"])(
  "a header that is called %s names no file, and takes a Secret",
  async (name) => {
    const withFile = http({ http_headers: { [name]: { files: ["/etc/passwd"] } } });
    expect(await errorsOf(withFile)).toEqual([expect.stringContaining("can name no file")]);
    expect(await errorsOf(http({ http_headers: { [name]: { secrets: [from()] } } }))).toEqual([]);
  },
);

test("the value of a Secret never becomes the name of a file", async () => {
  const spec = { ...steps({ name: "a" }), allowedHosts: ["a.test"], variables: { key_file_secret: from() } };
  expect(await errorsOf(spec)).toEqual([expect.stringContaining("can name no file")]);
  expect(await openModule({ spec, secrets: { "secret/key": Buffer.from("/etc/passwd") } })).toContain("no file");
});

test("where others' routes may be probed, any header needs allowedHosts", async () => {
  const fieldsOf = async (settings) => {
    const { diagnostics } = await checkProbeModule(documentOf(object(open(settings)), "module"), true);
    return diagnostics.map(({ field }) => field);
  };
  expect(await fieldsOf({ headers: { "X-Api-Key": "abcdefgh1" } })).toEqual(["spec.allowedHosts"]);
  expect(await fieldsOf({ valid_status_codes: [401] })).toEqual([]);
});
