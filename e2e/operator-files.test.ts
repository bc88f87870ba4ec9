import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runPicket, scrape, tempDir, valueIn } from "@picket/testkit";
import { expect, test } from "vitest";
import { startProbing } from "./testing/probing.ts";

const probe = (name, target, extra = "") => `---
apiVersion: monitoring.coreos.com/v1
kind: Probe
metadata: {name: ${name}, namespace: shop}
spec:
  interval: 2s
  prober: {url: "blackbox:9115"}
  targets: {staticConfig: {static: ["${target}"]}}
  ${extra}
`;

test("series follow a folder of Probes, through slips and a restart", async () => {
  const { startOperator, series, passing, target } = await startProbing();
  const dir = tempDir({ "a.yaml": probe("a", target.url), "b.yaml": probe("b", target.url) });
  const flags = ["--probes", dir, "--job-prefix", "shadow/"];
  const operator = await startOperator(...flags);
  await expect.poll(passing).toEqual(["shadow/probe/shop/a", "shadow/probe/shop/b"]);

  writeFileSync(join(dir, "a.yaml"), probe("a", target.url, "scrapeTimeout: 5s"));
  await expect
    .poll(() => operator.lines.find(({ reason }) => reason === "InvalidProbe"))
    .toMatchObject({ level: "error", file: join(dir, "a.yaml"), line: 9, field: "spec.scrapeTimeout" });
  const own = await scrape(`${operator.url}/metrics`);
  expect(valueIn(own, "picket_operator_probe_reports", { probe: "shop/a", reason: "InvalidProbe" })).toBe(1);
  expect(valueIn(own, "picket_operator_probe_targets", { probe: "shop/a" })).toBe(1);

  await operator.stop();
  rmSync(join(dir, "b.yaml"));
  writeFileSync(join(dir, "c.yaml"), probe("c", target.url) + probe("d", target.url, "module: http_2x"));
  const next = await startOperator(...flags);
  await expect.poll(passing).toEqual(["shadow/probe/shop/a", "shadow/probe/shop/c"]);
  await expect.poll(async () => valueIn(await series(), "up", { job: "shadow/probe/shop/d" })).toBe(0);
  await expect
    .poll(() => next.lines.find(({ reason }) => reason === "UnknownModule")?.msg)
    .toContain('did you mean "http_2xx"?');
});

test.for([
  [[], "give --probes PATH or --kubeconfig FILE"],
  [["--probes", "no-such-folder"], "no-such-folder: no such file or folder"],
  [["--probes", ".", "--selector", "a in b"], "--selector is invalid"],
  [["--probes", ".", "--namespace", "Shop"], "Use the names of namespaces"],
  [["--probes", ".", "--prober-location", "http://a:1=b"], "HOST:PORT=LOCATION"],
  [["--probes", ".", "--prober-location", "a:1=b", "--prober-location", "A:1=c"], "two locations"],
])("the operator refuses %j", async ([flags, message]) => {
  const { code, stderr } = await runPicket(["operator", "--nats=nats://127.0.0.1:1", "--listen=127.0.0.1:0", ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("Probes that pass a limit are errors, and the others go on following their edits", async () => {
  const { api, startOperator, passing, target } = await startProbing();
  const grow = `{sourceLabels: [instance], targetLabel: instance, replacement: "${"$1".repeat(40)}"},`;
  const withTargets = (name, fields) => probe(name, "a").replace('static: ["a"]', fields);
  const one = `static: ["${target.url}"]`;
  const many = `static: [${Array.from({ length: 5000 }, (_, n) => `"${target.url}/${n}"`)}]`;
  const dir = tempDir({
    "good.yaml": probe("good", target.url),
    "bad.yaml": [
      withTargets("emoji", `${one}, labels: {a: "\\ud83d"}`),
      withTargets("labels", `${many}, labels: {a: ${"x".repeat(60_000)}}`),
      probe("metrics", target.url, `metricRelabelings: [${grow.repeat(4)}]`),
      withTargets("rules", `${one}, relabelingConfigs: [${grow.repeat(6)}]`),
    ].join(""),
  });
  await startOperator("--probes", dir);
  const errors = async () => (await (await fetch(`${api.url}/api/v1/targets?state=error`)).json()).targets;
  await expect.poll(errors).toHaveLength(4);
  writeFileSync(join(dir, "good.yaml"), probe("edited", target.url));
  await expect.poll(passing).toEqual(["probe/shop/edited"]);
  const { code, stdout } = await runPicket(["check", dir]);
  expect([code, stdout.match(/bad\.yaml:\d+: spec/g)?.length]).toEqual([1, 4]);
});
