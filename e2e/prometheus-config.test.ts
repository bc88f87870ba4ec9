import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runPicket, startHttpTarget, startPicket, tempDir } from "@picket/testkit";
import { startReceiver } from "@picket/testkit/receivers";
import { expect, test } from "vitest";
import { quiet } from "./testing/up.ts";

const CONFIG = `global: {scrape_interval: 500ms}
rule_files: [rules.yml]
scrape_configs:
  - job_name: node
    static_configs: [{targets: ["127.0.0.1:1"]}]
  - job_name: web
    metrics_path: /probe
    basic_auth: {username: me, password: hunter2}
    file_sd_configs: [{files: [targets/*.json]}]
    relabel_configs: &via-exporter
      - {source_labels: [__address__], target_label: __param_target}
      - {source_labels: [__param_target], target_label: instance}
      - {target_label: __address__, replacement: "127.0.0.1:9115"}
  - job_name: consul
    metrics_path: /probe
    consul_sd_configs: [{server: "127.0.0.1:1", token: hunter2}]
    relabel_configs: *via-exporter
`;

const listing = (url, labels = {}) => JSON.stringify([{ targets: [url], labels }]);
const picketObject = (kind, spec) =>
  JSON.stringify({ apiVersion: "picket.dev/v1alpha1", kind, metadata: { name: "a" }, spec });

test("picket up runs a prometheus.yml, follows its target files, and records and reports its targets", async () => {
  const [target, receiver] = await Promise.all([
    startHttpTarget((request, response) => response.writeHead(request.url.startsWith("/bad") ? 500 : 200).end()),
    startReceiver(),
  ]);
  const hour = (count) => new Date(Date.now() + count * 3_600_000).toISOString();
  const dir = tempDir({
    "prometheus.yml": CONFIG,
    "targets/a.json": listing(`${target.url}/bad-loud`),
    "targets/b.json": listing(`${target.url}/bad-planned`, { env: "moving" }),
    "receiver.json": picketObject("Receiver", {
      webhook: { url: receiver.url },
      selector: { matchLabels: { job: "web" } },
    }),
    "window.json": picketObject("MaintenanceWindow", {
      start: hour(-1),
      end: hour(1),
      selector: { matchLabels: { env: "moving" } },
    }),
  });
  const up = await startPicket(["up", "--probes", dir, "--data-dir", tempDir()], quiet());
  await up.ready();
  const ask = async (...args) => (await runPicket([...args, "--server", up.url])).stdout;
  const rows = async () => {
    const { targets } = await (await fetch(`${up.url}/api/v1/targets`)).json();
    return targets.map((row) => `${row.probe} ${row.target.replace(target.url, "")} ${row.state}`).sort();
  };
  const others = ["job:consul  error", "job:web /bad-loud failing", "job:web /bad-planned failing"];
  await expect.poll(rows).toEqual(others);

  writeFileSync(join(dir, "targets/c.tmp"), listing(`${target.url}/new`));
  renameSync(join(dir, "targets/c.tmp"), join(dir, "targets/c.json"));
  await expect.poll(rows).toEqual([...others, "job:web /new passing"]);
  writeFileSync(join(dir, "targets/c.json"), '[{"targets": ["http://127.0.0.1:1"');
  await expect
    .poll(rows, { timeout: 20_000 })
    .toEqual([others[0], "job:web  error", ...others.slice(1), "job:web /new passing"]);

  await expect.poll(() => JSON.stringify(receiver.taken), { timeout: 40_000 }).toContain("/bad-loud");
  expect(JSON.stringify(receiver.taken)).not.toContain("/bad-planned");
  const shown = await Promise.all([ask("status"), ask("why", "job:web"), ask("uptime"), ask("incidents")]);
  expect(shown[0]).toMatch(/default\/job:consul .*prometheus.yml:16: consul_sd_configs: Picket lacks this discovery/);
  expect(shown[0]).toContain("(in maintenance)");
  expect(shown[1]).toContain("the status is 500");
  expect(shown[2]).toContain("/new");
  expect(shown[3]).toContain("/bad-loud");
  expect(JSON.stringify([shown, up.lines])).not.toContain("hunter2");
  expect(up.lines.filter(({ msg }) => msg.includes('skipped the job "node"'))).toHaveLength(1);

  rmSync(join(dir, "targets/c.json"));
  await expect.poll(rows, { timeout: 20_000 }).toEqual(others);
}, 120_000);

test("picket check and picket import name each job, and take the files that it names for what they are", async () => {
  const dir = tempDir({
    "prometheus.yml": CONFIG,
    "rules.yml": "groups: []\n",
    "targets/a.json": listing("a.test"),
    "blackbox.yml": "modules: {http_200: {prober: http}}",
  });
  const { code, stdout } = await runPicket(["check", dir]);
  expect([code, ...stdout.replaceAll(`${dir}/`, "").trimEnd().split("\n")]).toEqual([
    1,
    "blackbox.yml: ok",
    expect.stringMatching(/^prometheus.yml:8: warning: basic_auth: ignored/),
    expect.stringMatching(/^prometheus.yml:16: consul_sd_configs: Picket lacks this discovery/),
    '  the job "web" has 1 target',
    '  skipped the job "node": it does not scrape /probe',
    "rules.yml: nothing here for Picket to check",
    "targets/a.json: checked with the configuration that names it",
    expect.stringMatching(/^prometheus.yml:6: params.module: none of these files has the module "http_2xx"/),
  ]);
  const imported = await runPicket(["import", dir]);
  expect(imported).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("- a.test"),
    stderr: expect.stringContaining("consul_sd"),
  });
  expect(imported.stdout + imported.stderr).not.toContain("hunter2");
});
