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
