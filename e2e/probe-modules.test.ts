import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runPicket, startHttpTarget, startPicket, tempDir, writeTemp } from "@picket/testkit";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { startBus } from "./testing/platform.ts";
import { loginJourney, probeModule, startShop, teamProbe, usableSecret } from "./testing/shop.ts";
import { quiet } from "./testing/up.ts";

const SLOW = { timeout: 40_000, interval: 200 };
const yamlOf = (objects) => objects.map((object) => `---\n${stringify(object)}`).join("");
const textOf = async (url) => (await fetch(url)).text();
const expecting = (status) => ({ prober: "http", http: { valid_status_codes: [status] } });

/** The state of each target by its Probe's name, with the detail of one that does not pass. */
async function statesAt({ url }) {
  const response = await fetch(`${url}/api/v1/targets`);
  const { targets = [] } = response.ok ? await response.json() : {};
  const ofProbes = targets.filter(({ kind }) => kind !== "ProbeModule");
  return Object.fromEntries(
    ofProbes.map(({ probe, state, detail }) => [probe, detail ? `${state}: ${detail}` : state]),
  );
}

async function startServices(objects, ...proberFlags) {
  const file = writeTemp("team.yaml", yamlOf(objects));
  const { start } = await startBus();
  const startProber = () => start("prober", ...proberFlags);
  const startOperator = () => start("operator", "--probes", file);
  const [api, prober, operator] = await Promise.all([start("metrics-api"), startProber(), startOperator()]);
  const save = (changed) => writeFileSync(file, yamlOf(changed));
  const faults = async () =>
    JSON.parse(await textOf(`${api.url}/api/v1/faults`)).faults.filter(({ kind }) => kind === "ProbeModule");
  return { prober, operator, startProber, startOperator, save, faults, states: () => statesAt(api) };
}

test("a ProbeModule serves its own namespace before a central module, and neither another namespace nor /probe", async () => {
  const target = await startHttpTarget((_, response) => response.writeHead(401).end());
  const modules = ["http_2xx", "locked"].map((name) => probeModule(name, expecting(401), "shop"));
  const probes = ["shop", "bank"].flatMap((namespace) =>
    ["http_2xx", "locked"].map((module) => teamProbe(`${namespace}-${module}`, module, [target.url], namespace)),
  );
  const reaching = teamProbe("bank-reaching", "shop/locked", [target.url], "bank");
  const picket = await startServices([...probes, reaching, ...modules], "--serve-probe", "--threads=2");
  await expect.poll(picket.states, SLOW).toEqual({
    "shop-http_2xx": "passing",
    "shop-locked": "passing",
    "bank-http_2xx": "failing: the status is 401, not 2xx",
    "bank-locked": expect.stringMatching(/^error: Unknown module/),
    "bank-reaching": expect.stringMatching(/^error: Unknown module/),
  });
  for (const module of ["locked", "shop/locked"]) {
    expect((await fetch(`${picket.prober.url}/probe?module=${module}&target=${target.url}`)).status).toBe(400);
  }
  expect(await textOf(`${picket.prober.url}/config`)).not.toContain("locked");

  picket.save([...probes, reaching, modules[1]]);
  await expect.poll(picket.states, SLOW).toMatchObject({ "shop-http_2xx": "failing: the status is 401, not 2xx" });
});

test("a bad ProbeModule harms only itself: it keeps its last good version, also over a restart, and never falls back", async () => {
  const target = await startHttpTarget((request, response) =>
    response.writeHead(request.url === "/" ? 401 : 200).end(),
  );
  const objects = (spec) => [
    probeModule("locked", spec, "shop"),
    probeModule("http_2xx", { prober: "http", http: { body_file: "/etc/passwd" } }, "shop"),
    teamProbe("edited", "locked", [target.url], "shop"),
    teamProbe("never-good", "http_2xx", [`${target.url}/never`], "shop"),
  ];
  const picket = await startServices(objects(expecting(401)));
  const states = {
    edited: "passing",
    "never-good": expect.stringMatching(/^error: .*spec.http.body_file: .* can name no file/),
  };
  await expect.poll(picket.states, SLOW).toEqual(states);

  picket.save(objects(expecting("many")));
  const fault = {
    name: "locked",
    reason: "invalid_object",
    detail: expect.stringMatching(/team.yaml:\d+.*valid_status_codes.*keeps running/),
  };
  await expect.poll(picket.faults, SLOW).toContainEqual(expect.objectContaining(fault));
  await picket.operator.stop();
  const operator = await picket.startOperator();
  await expect.poll(() => operator.lines.map(({ msg }) => msg).join(), SLOW).toContain("keeps running");
  const before = target.hits("/").length;
  await expect.poll(() => target.hits("/").length, SLOW).toBeGreaterThan(before + 1);
  expect([await picket.states(), target.hits("/never")]).toEqual([states, []]);
});

test("a prober with a new key gets the modules sealed again, and measures nothing until then", async () => {
  const target = await startHttpTarget((_, response) => response.writeHead(401).end());
  const picket = await startServices([
    probeModule("http_2xx", expecting(401)),
    teamProbe("web", "http_2xx", [target.url]),
  ]);
  await expect.poll(picket.states, SLOW).toEqual({ web: "passing" });
  await picket.operator.stop();
  await picket.prober.stop();
  await picket.startProber();
  await expect.poll(picket.states, SLOW).toEqual({ web: expect.stringMatching(/^stale: the operator has not sealed/) });
  await picket.startOperator();
  await expect.poll(picket.states, SLOW).toEqual({ web: "passing" });
});

test("a Secret is used, rotated and withdrawn, and is in no stream, log or answer", async () => {
  const shop = await startShop("first-hunter2");
  const stranger = await startHttpTarget(undefined, "127.0.0.2");
  const objects = (secret) => [
    secret,
    probeModule("login", loginJourney("127.0.0.1"), "shop"),
    probeModule(
      "inline",
      { prober: "http", allowedHosts: ["127.0.0.1"], http: { bearer_token: "inline-hunter2" } },
      "shop",
    ),
    teamProbe("login", "login", [shop.url], "shop"),
    teamProbe("borrowed", "login", [stranger.url], "shop"),
  ];
  const withPassword = (password) => usableSecret("login", { password }, "shop");
  const file = writeTemp("team.yaml", yamlOf(objects(withPassword(shop.password))));
  const dataDir = tempDir();
  const up = await startPicket(["up", "--probes", file, "--data-dir", dataDir, "--log-level=debug"], quiet());
  const states = () => statesAt(up);
  const borrowed = expect.stringMatching(/^error: .*is not in the module's allowedHosts/);
  await expect.poll(states, SLOW).toEqual({ login: "passing", borrowed });

  shop.password = "second-hunter2";
  await expect.poll(states, SLOW).toEqual({ login: 'failing: step "login": the status is 401, not 2xx', borrowed });
  const routes = ["api/v1/targets", "api/v1/why?name=login", "api/v1/probers", "api/v1/faults", "metrics"];
  const answers = await Promise.all(routes.map((route) => textOf(`${up.url}/${route}`)));
  writeFileSync(file, yamlOf(objects(withPassword(shop.password))));
  await expect.poll(states, SLOW).toEqual({ login: "passing", borrowed });

  writeFileSync(
    file,
    yamlOf(objects({ ...withPassword(shop.password), metadata: { name: "login", namespace: "shop" } })),
  );
  await expect
    .poll(states, SLOW)
    .toMatchObject({ login: expect.stringMatching(/^error: .*no Secret login .* picket.dev\/usable/) });
  await up.stop();
  const stored = readdirSync(dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join();
  expect(stored).toContain("picket-modules-default.shop.login");
  const asNumbers = [...Buffer.from("hunter2")].join();
  const anyForm = new RegExp(`hunter2|issued-token|${asNumbers}|${btoa("first-hunter2").slice(0, 12)}`);
  expect([stored, JSON.stringify(up.lines), ...answers].filter((text) => anyForm.test(text))).toEqual([]);
  expect(stranger.hits("/login")).toEqual([]);
});

test("picket check and picket probe take a team's manifests as they are", async () => {
  const shop = await startShop("hunter2");
  const objects = [probeModule("login", loginJourney("127.0.0.1")), teamProbe("login", "login", [shop.url])];
  const central = writeTemp("blackbox.yml", "modules: {http_2xx: {prober: http}}");
  const file = writeTemp("team.yaml", yamlOf([usableSecret("login", { password: "hunter2" }), ...objects]));
  expect(await runPicket(["check", file, central])).toMatchObject({ code: 0 });
  const probe = (path) => runPicket(["probe", shop.url, "--modules", path, "--module", "login"]);
  expect(await probe(file)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^OK .*\nlogin .*\nme .*\nlogout /s),
  });
  const labelled = 'metadata: {name: login, labels: {picket.dev/usable: "true"}}';
  for (const [fields, words] of [
    ["metadata: {name: login}\nstringData: {password: hunter2}", "needs the label picket.dev/usable"],
    [`${labelled}\nstringData: {passwd: hunter2}`, "needs the key password"],
    [`${labelled}\ndata: {password: hunter2}`, "must be base64"],
    [`${labelled}\nstringData:\n  password:hunter2`, "is there a space after each colon"],
    [`${labelled}\nstringData:\n  password: !hunter2`, "put the value in quotes"],
  ]) {
    const wrong = writeTemp("wrong.yaml", `apiVersion: v1\nkind: Secret\n${fields}\n---\n${yamlOf(objects)}`);
    const [checked, probed] = await Promise.all([runPicket(["check", wrong]), probe(wrong)]);
    for (const text of [checked.stdout, probed.stderr]) {
      expect(text).toContain(words);
      expect(text).not.toContain("hunter2");
    }
  }
  expect(await probe(writeTemp("bare.yaml", yamlOf(objects)))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("the file has no Secret login with the key password"),
  });
});
