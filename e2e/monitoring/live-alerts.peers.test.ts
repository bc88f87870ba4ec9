import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, startHttpTarget, tempDir, writeTemp } from "@picket/testkit";
import { startPrometheus } from "@picket/testkit/peers";
import { beforeAll, expect, test } from "vitest";
import { probeYaml, startBus } from "../testing/platform.ts";

const PATIENTLY = { timeout: 30_000 };
const MODULES = `modules:
  http_2xx: {prober: http}
  with_token: {prober: http, http: {bearer_token_file: /not/mounted/token}}
`;

let answer = (response) => response.writeHead(503).end();
let modules;
let prometheus;
let web;

/** Those that fire, by name. */
async function alerts(wanted) {
  const { data } = await (await fetch(`${prometheus.url}/api/v1/alerts`)).json();
  return data.alerts.filter(({ state, labels }) => state === "firing" && labels.alertname === wanted);
}

const summaries = async (name) => (await alerts(name)).map(({ annotations }) => annotations.summary).sort();

beforeAll(async () => {
  const { start } = await startBus();
  const target = await startHttpTarget(({ url }, response) =>
    url === "/private" ? response.writeHead(401).end() : answer(response),
  );
  web = target.url;
  const probes = [
    probeYaml("outage", [`${web}/outage`]),
    probeYaml("typo", [web], { interval: "5 seconds" }),
    probeYaml("ignored", [`${web}/private`], { bearerTokenSecret: { name: "api", key: "token" } }),
    probeYaml("unmounted", [`${web}/unmounted`], { module: "with_token" }),
    probeYaml("no-url", ["http://[oops"]),
  ];
  modules = writeTemp("blackbox.yml", MODULES);
  const [api, prober] = await Promise.all([
    start("metrics-api"),
    start("prober", "--modules", modules),
    start("operator", "--probes", tempDir({ "probes.yaml": probes.join("") })),
  ]);
  // The shipped rules, with only their waits cut short.
  const rules = readFileSync(join(ROOT, "deploy/components/alerts/rules.yaml"), "utf8").replace(/for: \w+/g, "for: 3s");
  prometheus = await startPrometheus({
    global: { scrape_interval: "1s", evaluation_interval: "1s" },
    rule_files: [writeTemp("rules.yaml", rules)],
    scrape_configs: Object.entries({ api, prober }).map(([job_name, { url }]) => ({
      job_name,
      honor_labels: true,
      static_configs: [{ targets: [new URL(url).host] }],
    })),
  });
});

test("errors of configuration have their own alert with their cause, and page as no outage", async () => {
  const causes = async () =>
    Object.fromEntries(
      (await alerts("PicketProbeMisconfigured")).map(({ labels, annotations }) => [
        `${labels.name} ${labels.reason}`,
        annotations.description,
      ]),
    );
  await expect.poll(causes, PATIENTLY).toEqual({
    "typo invalid_probe": expect.stringMatching(/spec\.interval: .*5 seconds/),
    "ignored ignored_field": expect.stringMatching(/401.*spec\.bearerTokenSecret/),
    "unmounted invalid_module": expect.stringContaining("/not/mounted/token"),
    "no-url invalid_target": expect.stringContaining("oops"),
  });
  await expect.poll(() => summaries("PicketTargetDown"), PATIENTLY).toEqual([`${web}/outage is down: status`]);
  expect([await alerts("PicketTargetsNotMeasured"), await alerts("PicketFault")]).toEqual([[], []]);
});

test("the outage alert follows the failure's reason, and stays one alert", async () => {
  const [before] = await alerts("PicketTargetDown");
  expect(before.annotations.summary).toMatch(/: status$/);
  answer = (response) => response.destroy();
  await expect
    .poll(() => summaries("PicketTargetDown"), PATIENTLY)
    .toEqual([`${web}/outage is down: connection_closed`]);
  expect(await alerts("PicketTargetDown")).toMatchObject([{ labels: before.labels, activeAt: before.activeAt }]);
});

test("a modules file that goes bad has an alert with its cause, until it is mended", async () => {
  const causes = async () => (await alerts("PicketModulesInvalid")).map(({ annotations }) => annotations.description);
  writeFileSync(modules, `${MODULES}  mail: {prober: tcp, timeout: soon}\n`);
  await expect.poll(causes, PATIENTLY).toEqual([expect.stringMatching(/blackbox\.yml:4: .*mail.*timeout/)]);
  writeFileSync(modules, "modules: {http_2xx: {prober: http}}");
  await expect.poll(causes, PATIENTLY).toEqual([]);
});
