import { rmSync } from "node:fs";
import { join } from "node:path";
import { startNats } from "@picket/testkit";
import { beforeAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { operateOnFiles } from "../testing/file-operator.ts";
import { blackboxJob, probe, serviceMonitor } from "../testing/fixtures.ts";

let nats;
beforeAll(async () => {
  nats = await startNats();
});

const operate = (files) => operateOnFiles(nats, files);
const config = (...jobs) => stringify({ scrape_configs: jobs });
const fromFiles = (name, ...files) => blackboxJob(name, undefined, { file_sd_configs: [{ files }] });
const targets = (...addresses) => JSON.stringify([{ targets: addresses }]);
const faultsOf = ({ reports, dir }) =>
  reports.faults
    .filter(({ reason }) => reason !== "ignored_field")
    .map(({ detail }) => detail.replaceAll(`${dir}/`, ""));
const timingOf = (operator) => operator.all().map(({ intervalMs, task }) => [intervalMs, task.timeoutMs]);
const NODE = { job_name: "node", static_configs: [{ targets: ["a.test:9100"] }] };

test("only jobs for a blackbox exporter run, and each other is named once and is no fault", async () => {
  const json = blackboxJob("json", ["a.test"], {
    rules: [{ target_label: "__address__", replacement: "json-exporter:7979" }],
  });
  const pods = { job_name: "pods", kubernetes_sd_configs: [{ role: "pod" }], nonsense: 1 };
  const own = { ...NODE, job_name: "own", metrics_path: "/probe" };
  const text = (...addresses) =>
    stringify({
      global: { external_labels: { site: "a" } },
      scrape_configs: [NODE, json, pods, own, blackboxJob("web", addresses)],
    });
  const operator = await operate({ "prometheus.yml": text("a.test") });
  expect(operator.all().map(({ labels }) => ({ ...labels }))).toEqual([{ instance: "a.test", job: "web" }]);
  expect(operator.said()).toEqual([
    'prometheus.yml: skipped the job "node": it does not scrape /probe',
    'prometheus.yml: skipped the job "json": it seems to scrape json_exporter',
    'prometheus.yml: skipped the job "pods": it does not scrape /probe',
    'prometheus.yml: skipped the job "own": it gives /probe no target',
  ]);
  await operator.save({ "prometheus.yml": text("b.test") });
  expect([operator.running(), operator.said(), faultsOf(operator)]).toEqual([["job:web b.test"], [], []]);
});

test.for([
  ["no global", { scrape_configs: [blackboxJob("a", ["a.test"])] }, [60_000, 10_000]],
  [
    "a short global interval",
    { global: { scrape_interval: "5s" }, scrape_configs: [blackboxJob("a", ["a.test"])] },
    [5000, 5000],
  ],
  [
    "a job's own interval",
    { global: { scrape_interval: "5s" }, scrape_configs: [blackboxJob("a", ["a.test"], { scrape_interval: "2m" })] },
    [120_000, 5000],
  ],
  ["a bare list", [blackboxJob("a", ["a.test"])], [30_000, 10_000]],
])("with %s, the interval and timeout are Prometheus's", async ([, content, timing]) => {
  expect(timingOf(await operate({ "prometheus.yml": stringify(content) }))).toEqual([timing]);
});

test.for([
  [{ scrape_interval: "soon" }, 'scrape_interval: "soon" is not a duration'],
  [
    { consul_sd_configs: [{ server: "consul.test", token: "hunter2" }] },
    "consul_sd_configs: Picket lacks this discovery",
  ],
  [{ kubernetes_sd_configs: [{ role: "service" }] }, "start the operator with --annotated-services"],
  [{ metrics_path: undefined, metric_path: "/probe" }, 'metric_path: unknown field; did you mean "metrics_path"?'],
  [{ metrics_path: ["/probe"] }, "metrics_path: must be text, not a list"],
  [{ params: { module: "http_2xx" } }, "params.module: must be a list"],
  [{ rules: [{ regex: "(", target_label: "a" }] }, "relabel_configs[3].regex: "],
  [{ rules: [{ action: "hashmod", modulus: 2 }] }, "relabel_configs[3].target_label: required by the hashmod action"],
  [{ rules: [{ sourceLabels: ["a"] }] }, 'did you mean "source_labels"?'],
  [{ file_sd_configs: [{ files: ["targets.txt"] }] }, "file_sd_configs[0].files[0]: must end in .json"],
])("a bad job harms only itself, and keeps its last good version over a restart: %j", async ([mistake, words]) => {
  const operator = await operate({ "p.yml": config(blackboxJob("bad", ["a.test"]), blackboxJob("good", ["b.test"])) });
  await operator.save({ "p.yml": config(blackboxJob("bad", ["x.test"], mistake), blackboxJob("good", ["c.test"])) });
  expect(operator.running()).toEqual(["job:bad a.test", "job:good c.test"]);
  await operator.restart();
  expect(operator.running()).toEqual(["job:bad a.test", "job:good c.test"]);
  expect(faultsOf(operator)).toEqual([expect.stringContaining(words)]);
  expect(faultsOf(operator)[0]).toMatch(/^p\.yml:\d+: .*last good version keeps running/);
});

test.for([
  ["broken syntax", "scrape_configs: [\n"],
  ["a job with no name", config({ ...blackboxJob("web", ["x.test"]), job_name: undefined })],
  ["a misspelt list", stringify({ scrape_config: [blackboxJob("web", ["x.test"])] })],
  ["a list that is indented too far", stringify({ global: { scrape_interval: "1m", scrape_configs: [] } })],
  ["a bad global", stringify({ global: { scrape_interval: "15" }, scrape_configs: [blackboxJob("web", ["x.test"])] })],
])("a configuration with %s keeps its jobs, and is a fault", async ([, text]) => {
  const operator = await operate({ "p.yml": config(blackboxJob("web", ["a.test"])) });
  await operator.save({ "p.yml": text });
  expect([operator.running(), faultsOf(operator).length]).toEqual([["job:web a.test"], 1]);
  await operator.restart();
  expect([operator.running(), faultsOf(operator).length]).toEqual([["job:web a.test"], 1]);
});

test("a broken target file keeps its last good targets, also over a restart, and holds up no other file", async () => {
  const operator = await operate({
    "p.yml": config(fromFiles("web", "sd/*.json", "sd/?.yml")),
    "sd/a.json": targets("a.test"),
    "sd/b.yml": "- targets: [b.test]\n",
  });
  await operator.save({ "sd/a.json": '[{"targets": ["a.te', "sd/b.yml": "- targets: [c.test]\n" });
  expect(operator.running()).toEqual(["job:web a.test", "job:web c.test"]);
  expect(faultsOf(operator)).toEqual([expect.stringMatching(/files\[0\]: sd\/a\.json:1: .*last good targets/)]);
  await operator.restart();
  await operator.save({ "sd/d.json": targets("d.test") });
  expect(operator.running()).toEqual(["job:web a.test", "job:web c.test", "job:web d.test"]);
  await operator.save({ "sd/a.json": "[]", "sd/d.json": null });
  expect([operator.running(), faultsOf(operator)]).toEqual([["job:web c.test"], []]);

  rmSync(join(operator.dir, "sd"), { recursive: true });
  await operator.save({});
  await operator.restart();
  expect(operator.running()).toEqual(["job:web c.test"]);
  expect(faultsOf(operator)[0]).toContain("there is no folder");
});

test("the broken target file of another exporter's job is no fault, and does not keep deleted Probes running", async () => {
  const node = { job_name: "node", file_sd_configs: [{ files: ["nodes.yml"] }] };
  const operator = await operate({ "p.yml": config(node), "nodes.yml": "- [", "web.yaml": stringify(probe("web")) });
  rmSync(join(operator.dir, "web.yaml"));
  await operator.restart();
  expect([operator.running(), faultsOf(operator)]).toEqual([[], []]);
});

test("a job that only its target file sends to /probe runs, and goes on while that file is broken", async () => {
  const labels = {
    __metrics_path__: "/probe",
    __param_target: "a.test",
    __param_module: "tcp",
    __scrape_interval__: "20s",
  };
  const operator = await operate({
    "p.yml": config({ job_name: "mixed", file_sd_configs: [{ files: ["t.json"] }] }),
    "t.json": JSON.stringify([{ targets: ["blackbox:9115"], labels }]),
  });
  expect(operator.all()).toMatchObject([{ intervalMs: 20_000, task: { module: "tcp", target: "a.test" } }]);
  await operator.save({ "t.json": "[{" });
  await operator.restart();
  expect([operator.running(), faultsOf(operator).length]).toEqual([["job:mixed a.test"], 1]);
});

test("an included file is read once, with the global of the one that includes it and paths of its own", async () => {
  const main = (interval) => stringify({ global: { scrape_interval: interval }, scrape_config_files: ["jobs/*.yml"] });
  const operator = await operate({
    "p.yml": main("20s"),
    "jobs/web.yml": config(fromFiles("web", "t.json")),
    "jobs/t.json": targets("a.test"),
  });
  await operator.save({ "p.yml": main("40s") });
  expect([operator.running(), timingOf(operator), faultsOf(operator)]).toEqual([
    ["job:web a.test"],
    [[40_000, 10_000]],
    [],
  ]);
  await operator.save({ "jobs/web.yml": "scrape_configs: [" });
  await operator.restart();
  expect([operator.running(), faultsOf(operator).length]).toEqual([["job:web a.test"], 1]);
});

test("a ConfigMap's job finds its targets in that ConfigMap, and a Secret may hold a list of jobs", async () => {
  const data = { "prometheus.yml": config(fromFiles("web", "/etc/prometheus/*.json")), "web.json": targets("a.test") };
  const list = Buffer.from(stringify([blackboxJob("more", ["b.test"])])).toString("base64");
  const operator = await operate({
    "a.yaml": stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "p", namespace: "ops" }, data }),
    "b.yaml": stringify({ apiVersion: "v1", kind: "Secret", metadata: { name: "p" }, data: { "more.yaml": list } }),
  });
  expect([operator.running(), faultsOf(operator)]).toEqual([["job:more b.test", "job:web a.test"], []]);
});

test("jobs of one name in two configurations and a Probe of that name all run, and keep their names", async () => {
  const operator = await operate({
    "b.yml": config(blackboxJob("web", ["b.test"]), blackboxJob("web", ["again.test"])),
    "c.yaml": stringify(probe("web", { static: ["c.test"] }, { namespace: "default" })),
  });
  await operator.save({ "a.yml": config(blackboxJob("web", ["a.test"])) });
  const running = operator.running();
  expect(running).toEqual(["job:web b.test", expect.stringMatching(/^job:web:\w{6} a\.test$/), "web c.test"]);
  await operator.restart();
  expect(operator.running()).toEqual(running);
  expect(faultsOf(operator)).toEqual([expect.stringContaining("a job of this name is already at b.yml:2")]);
});

test("no credential of any job is logged, reported or published", async () => {
  const secrets = {
    basic_auth: { username: "me", password: "hunter2" },
    authorization: "Bearer hunter2",
    proxy_url: "http://me:hunter2@proxy.test",
    params: { module: ["http_2xx"], token: ["hunter2"] },
  };
  const operator = await operate({
    "p.yml": config(
      { ...NODE, ...secrets },
      blackboxJob("web", ["a.test"], secrets),
      blackboxJob("bad", [], { ...secrets, scheme: "x" }),
    ),
    "q.yml": "scrape_configs:\n  - job_name: a\n    basic_auth: {password: hunter2\n",
  });
  const shown = JSON.stringify([operator.said(), operator.reports.faults, operator.all()]);
  expect(shown).toContain("basic_auth: ignored");
  expect(shown).not.toContain("hunter2");
});

test("a ServiceMonitor for an exporter in a file is not passed over in silence", async () => {
  const monitors = [serviceMonitor("app", { path: "/metrics" }), serviceMonitor("web")];
  const operator = await operate({ "m.yaml": stringify(monitors) });
  expect([operator.running(), operator.said()]).toEqual([
    [],
    [expect.stringContaining('"picket import" makes Probes')],
  ]);
});

test("a job that no longer probes stops, whatever its discovery, and takes no other job's name", async () => {
  const pods = { job_name: "web", kubernetes_sd_configs: [{ role: "pod" }] };
  const odd = { job_name: "web", scrape_interval: "soon" };
  const operator = await operate({ "a.yml": config(odd), "b.yml": config(blackboxJob("web", ["a.test"])) });
  await operator.restart();
  expect([operator.running(), faultsOf(operator)]).toEqual([["job:web a.test"], []]);
  await operator.save({ "a.yml": null, "b.yml": config(pods) });
  expect([operator.running(), faultsOf(operator)]).toEqual([[], []]);
});
