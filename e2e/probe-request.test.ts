import { text } from "node:stream/consumers";
import { runPicket, startHttpTarget, startPicket, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { quiet } from "./testing/up.ts";

async function startApi() {
  const requests = [];
  const target = await startHttpTarget(async (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(201).end();
  });
  return { ...target, requests };
}

test("the objects that picket probe prints make the very request that it made", async () => {
  const api = await startApi();
  const headers = ["Authorization: Bearer hunter2", "X-Api-Key: sesame", "X-Team: yes", "content-type: text/plain"];
  const body = `line "one"\n---\n\${no}: #é`;
  const flags = ["-X", "PUT", "-d", body, "--expect-status", "201,204", ...headers.flatMap((one) => ["-H", one])];
  const shown = await runPicket(["probe", `${api.url}/orders?a=1`, ...flags]);
  expect([shown.code, shown.stderr]).toEqual([0, ""]);
  expect(api.requests).toMatchObject([
    {
      method: "PUT",
      url: "/orders?a=1",
      body,
      headers: { authorization: "Bearer hunter2", "x-api-key": "sesame", "x-team": "yes" },
    },
  ]);
  expect(shown.stdout).toMatch(/^OK .*kind: ProbeModule\n.*kind: Probe\n/s);
  expect(shown.stdout).not.toMatch(/hunter2|sesame/);

  const { stdout } = await runPicket(["probe", `${api.url}/orders?a=1`, ...flags, "-o", "yaml"]);
  expect(parseAllDocuments(stdout).map((document) => document.get("kind"))).toEqual(["Secret", "ProbeModule", "Probe"]);
  const file = writeTemp("orders.yaml", stdout);
  expect(await runPicket(["check", file])).toMatchObject({ code: 0, stdout: `${file}: ok\n` });
  await startPicket(["up", "--probes", file], quiet());
  await expect.poll(() => api.requests.length, { timeout: 30_000 }).toBeGreaterThan(2);
  expect(api.requests[2]).toEqual(api.requests[0]);
});

test("as in curl, a body makes a POST of a form, and a login in the URL is sent", async () => {
  const api = await startApi();
  const target = api.url.replace("//", "//ann:hunter%402@");
  const { code, stdout } = await runPicket([
    "probe",
    target,
    "-d",
    `@${writeTemp("body", "a=1")}`,
    "--expect-status=200",
  ]);
  expect([code, stdout]).toEqual([1, expect.stringContaining("the status is 201, not 200")]);
  expect(stdout).not.toContain("hunter");
  const headers = {
    "content-type": "application/x-www-form-urlencoded",
    authorization: `Basic ${btoa("ann:hunter@2")}`,
  };
  expect(api.requests).toMatchObject([{ method: "POST", body: "a=1", headers }]);
});

test("several -d are joined, and a redirect that is expected is not followed", async () => {
  const bodies = [];
  const site = await startHttpTarget(async (request, response) => {
    bodies.push(await text(request));
    response.writeHead(302, { location: "/next" }).end();
  });
  const { code, stdout } = await runPicket([
    "probe",
    `${site.url}?token=1`,
    "-d",
    "a=1",
    "-d",
    "b=2",
    "--expect-status=302",
  ]);
  expect([code, bodies]).toEqual([0, ["a=1&b=2"]]);
  expect(stdout).toContain("If it holds a key, send that in a header");
});

test.for([
  [["http://127.0.0.1:1", "--user=me:hunter2"], "unknown option '--user'"],
  [["http://127.0.0.1:1", "-ume:hunter2"], "unknown option '-u'"],
  [["http://127.0.0.1:1", "-H", "hunter2"], "Use 'NAME: VALUE'"],
  [["http://127.0.0.1:1", "-H", "A: hunter2\r\nB: c"], "on one line"],
  [["http://127.0.0.1:1", "--expect-status", "2xx"], "Use a status such as 401"],
  [["http://127.0.0.1:1", "-X", "GET", "--module", "http_2xx"], "leave out --module"],
  [["tcp://127.0.0.1:1", "-X", "GET"], "need an http or https URL"],
])("picket probe %j is wrong usage", async ([args, words]) => {
  const { code, stderr } = await runPicket(["probe", ...args]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
  expect(stderr).not.toContain("hunter2");
});
