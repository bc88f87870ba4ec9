import { text } from "node:stream/consumers";
import { runPicket, startHttpTarget, writeTemp } from "@picket/testkit";
import { beforeAll, expect, test } from "vitest";
import { modulesFile, startProber } from "../../services/prober/src/testing/prober.ts";
import { loginJourney, startShop } from "../testing/shop.ts";

let prober;
beforeAll(async () => {
  prober = await startProber();
});

const journey = (steps, rest = {}) => ({ prober: "http", steps, ...rest });
const value = (name) => `\${${name}}`;
const withPassword = (password) => ({ ...loginJourney("127.0.0.1"), variables: { password } });

/** Answers each path with `[body, status, headers]`, and any other with "ok". A path whose answer is null hangs. */
async function startSite(answers = {}, host?) {
  const requests = [];
  const site = await startHttpTarget(async (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers, body: await text(request) });
    if (answers[request.url] === null) return;
    const [body, status = 200, headers = {}] = answers[request.url] ?? ["ok"];
    response.writeHead(status, headers).end(body);
  }, host);
  return { ...site, requests, paths: () => requests.map(({ url }) => url) };
}

async function probeOnce(module, target, ...flags) {
  const { stdout } = await runPicket([
    "probe",
    target,
    "--module=m",
    "--modules",
    modulesFile({ m: module }),
    ...flags,
  ]);
  return flags.includes("json") ? JSON.parse(stdout) : stdout;
}

test("steps share saved values and cookies, and each has its own series", async () => {
  const shop = await startShop('a "quoted" \\ password');
  const { series } = await prober.probe(withPassword(shop.password), shop.url);
  expect(shop.requests.map(({ url }) => url)).toEqual(["/login", "/me", "/logout"]);
  expect(shop.sessions.size).toBe(0);
  expect(series).toMatchObject({ probe_success: 1, probe_http_status_code: 200 });
  const durations = ["login", "me", "logout"].map((step) => {
    expect(series[`probe_step_success{step="${step}"}`]).toBe(1);
    expect(series[`probe_step_status_code{step="${step}"}`]).toBe(200);
    return series[`probe_step_duration_seconds{step="${step}"}`];
  });
  expect(Math.min(...durations)).toBeGreaterThan(0);
  expect(series.probe_duration_seconds).toBeCloseTo(durations[0] + durations[1] + durations[2], 4);

  await prober.probe(withPassword(shop.password), shop.url);
  expect(shop.requests[3].headers.cookie).toBeUndefined();
});

test("a failure names its step, shows no saved value, and is followed by the clean-up", async () => {
  const shop = await startShop("open-sesame");
  shop.isBroken = true;
  const result = await probeOnce(withPassword(shop.password), shop.url, "-o", "json");
  expect(result).toMatchObject({
    reason: "status",
    detail: 'step "me": the status is 503, not 2xx',
    excerpt: "you sent xxxxx",
    phases: [{ phase: "login" }, { phase: "me" }, { phase: "logout" }],
  });
  expect(result.metrics).toContainEqual({ name: "probe_http_status_code", labels: {}, value: 503 });
  expect(result.metrics).toContainEqual({ name: "probe_step_success", labels: { step: "me" }, value: 0 });
  expect(shop.sessions.size).toBe(0);
});

test("a clean-up step whose value was never saved does not run", async () => {
  const shop = await startShop("open-sesame");
  const { series, reason } = await prober.probe(withPassword("wrong"), shop.url);
  expect([reason, shop.requests.map(({ url }) => url)]).toEqual(["status", ["/login"]]);
  expect(Object.keys(series).filter((id) => id.startsWith("probe_step_success"))).toEqual([
    'probe_step_success{step="login"}',
  ]);
});

test("the clean-up runs after a step has timed out, and its own failure fails the journey", async () => {
  const site = await startSite({ "/hang": null, "/refused": ["", 500] });
  const steps = (first, last) => [
    { name: "first", url: first },
    { name: "second", url: "/second" },
    { name: "tidy", url: last, cleanup: true },
  ];
  expect((await prober.probe(journey(steps("/hang", "/tidy"), { timeout: "3s" }), site.url)).reason).toBe(
    "timeout_processing",
  );
  expect(site.paths()).toEqual(["/hang", "/tidy"]);
  const { series } = await prober.probe(journey(steps("/first", "/refused")), site.url);
  expect(series).toMatchObject({
    probe_success: 0,
    'probe_step_success{step="second"}': 1,
    'probe_step_success{step="tidy"}': 0,
  });
});

test("values come from JSON, headers and patterns, and stay one value wherever they go", async () => {
  const awkward = 'a b&c=d/"e"<é>';
  const site = await startSite({
    "/json": [`{"items": [{"id": 9007199254740993, "note": "1e3"}], "a.b": ${JSON.stringify(awkward)}}`],
    "/page": ['<input name="csrf" value="c5rf">', 200, { link: "</orders?page=2>; rel=next", "x-id": "7" }],
  });
  const [id, odd] = [value("id"), value("odd")].values();
  const post = (name, type, body) => ({ name, url: "/post", method: "POST", headers: { "Content-Type": type }, body });
  const steps = [
    { name: "json", url: "/json", save: { id: { json: "items[0].id" }, odd: { json: '$["a.b"]' } } },
    {
      name: "page",
      url: "/page",
      save: { csrf: { regexp: 'value="(\\w+)"' }, next: { header: "Link", regexp: "<(.*)>" }, n: { header: "X-Id" } },
    },
    { name: "path", url: `/orders/${id}/${odd}?q=${odd}`, headers: { "X-Both": `${value("csrf")}-${value("n")}` } },
    { name: "whole", url: value("next") },
    post("as-json", "application/json", `{"v": "${odd}", "kept": "$${id}"}`),
    post("as-form", "application/x-www-form-urlencoded", `v=${odd}`),
    post("as-xml", "text/xml", `<v>${odd}</v>`),
  ];
  expect((await prober.probe(journey(steps), site.url)).series.probe_success).toBe(1);
  const [, , path, whole, json, form, xml] = site.requests;
  const escaped = encodeURIComponent(awkward);
  expect([path.url, path.headers["x-both"], whole.url]).toEqual([
    `/orders/9007199254740993/${escaped}?q=${escaped}`,
    "c5rf-7",
    "/orders?page=2",
  ]);
  expect(JSON.parse(json.body)).toEqual({ v: awkward, kept: id });
  expect([...new URLSearchParams(form.body)]).toEqual([["v", awkward]]);
  expect(xml.body).toBe("<v>a b&#38;c=d/&#34;e&#34;&#60;é&#62;</v>");
});

test.for([
  ['{"id": ""}', 'step "make": cannot save id: the body has no JSON text or number at "id"'],
  ['{"id": {"a": 1}}', "cannot save id"],
  ["<html>", "cannot save id"],
  ['{"id": ".."}', 'step "remove": the value of id cannot stand in a URL'],
  ['{"id": "a\\r\\nX-Evil: 1"}', "the value of id has a line break"],
  [`{"id": "${"x".repeat(20_000)}"}`, "longer than 16 KiB"],
])("a value that is unfit (%#) fails the journey, and no request is made with it", async ([body, words]) => {
  const site = await startSite({ "/make": [body] });
  const remove = { name: "remove", url: `/orders/${value("id")}`, method: "DELETE", headers: { "X-Id": value("id") } };
  const steps = [
    { name: "make", url: "/make", save: { id: { json: "id" } } },
    { ...remove, cleanup: true },
  ];
  expect(await probeOnce(journey(steps), site.url, "-o", "json")).toMatchObject({
    reason: "body",
    detail: expect.stringContaining(words),
  });
  expect(site.paths()).toEqual(["/make"]);
});

test("the http block gives each step its defaults, and a url is relative to the target", async () => {
  const site = await startSite();
  const token = writeTemp("token", "from-a-file\n");
  const http = { headers: { "X-Team": "shop", Accept: "text/html" }, bearer_token: "shared" };
  const steps = [
    { name: "target" },
    {
      name: "own",
      url: "cart?a=1",
      headers: { accept: "text/plain", "X-Key": value("key") },
      basic_auth: { username: "ann" },
    },
  ];
  await prober.probe(journey(steps, { http, variables: { key_file: token } }), `${site.url}/shop/`);
  expect(site.requests).toMatchObject([
    { url: "/shop/", headers: { "x-team": "shop", accept: "text/html", authorization: "Bearer shared" } },
    {
      url: "/shop/cart?a=1",
      headers: {
        "x-team": "shop",
        accept: "text/plain",
        authorization: `Basic ${btoa("ann:")}`,
        "x-key": "from-a-file",
      },
    },
  ]);
  expect(await (await fetch(`${prober.url}/config`)).text()).not.toMatch(/shared|from-a-file/);
});

test("a journey goes only to its target's host and those that it names", async () => {
  const other = await startSite({}, "127.0.0.2");
  const site = await startSite({ "/away": ["", 307, { location: other.url }], "/next": [`{"next": "${other.url}/"}`] });
  const redirected = [{ name: "away", url: "/away", method: "POST", body: "password=hunter2" }];
  const followed = [
    { name: "ask", url: "/next", save: { next: { json: "next" } } },
    { name: "follow", url: value("next") },
  ];
  for (const steps of [redirected, followed]) {
    expect(await prober.probe(journey(steps), site.url)).toMatchObject({
      series: { probe_success: 0 },
      reason: "redirect",
    });
  }
  expect(other.requests).toEqual([]);
  const allowed = await prober.probe(journey(followed, { allowedHosts: ["127.0.0.1", "127.0.0.2"] }), site.url);
  const named = await prober.probe(journey([{ name: "there", url: `${other.url}/named` }]), site.url);
  await prober.probe(journey([{ name: "there", url: `${other.url.replace("http:", "")}/no-scheme` }]), site.url);
  expect([allowed.series.probe_success, named.series.probe_success]).toEqual([1, 1]);
  expect(other.paths()).toEqual(["/", "/named", "/no-scheme"]);
});
