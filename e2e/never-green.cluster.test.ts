import { writeFileSync } from "node:fs";
import { cleanUp, runPicket, valueIn } from "@picket/testkit";
import { apply, kubectl } from "@picket/testkit/cluster";
import { expect, test } from "vitest";
import { startBus } from "./testing/platform.ts";
import { NodeLab, rulesFile, startController } from "./testing/tainting.ts";

test("bad taint rules show in status, and a controller that starts on them lifts no taint", async () => {
  const lab = await NodeLab.open();
  await lab.addNodes("sick");
  await lab.setCondition("sick", "Sick", "True");
  const { nats, start } = await startBus();
  const rules = rulesFile(["Sick"]);
  const flags = [`--config=${rules.path}`, `--nats=${nats.url}`];
  const [api, first] = await Promise.all([start("metrics-api"), startController(...flags)]);
  const status = async () => (await runPicket(["status", `--server=${api.url}`])).stdout;
  await expect.poll(() => lab.tainted()).toEqual(["sick"]);

  writeFileSync(rules.path, "npc: {maxTaintedNode: lots}");
  await expect.poll(status).toMatch(/error +TaintRules \S+ +invalid_rules: .*maxTaintedNode.*last good rules stay/);
  await first.stop();
  await startController(...flags);
  await expect.poll(status).toMatch(/invalid_rules: .*no taint is added or removed/);
  await expect.poll(() => lab.messages("sick", "TaintPaused")).toHaveLength(1);
  expect(lab.tainted()).toEqual(["sick"]);

  rules.write(["Sick"], { enable: false });
  await expect.poll(() => lab.tainted()).toEqual([]);
  await expect.poll(status).not.toContain("TaintRules");
});

test("an API group that another server has shows in status and the metrics", async () => {
  const group = "external.metrics.k8s.io";
  const name = `v1beta1.${group}`;
  // With no Service it is the API server's own, and so holds up no other test's namespace.
  const spec = { group, version: "v1beta1", groupPriorityMinimum: 100, versionPriority: 100 };
  await apply({ apiVersion: "apiregistration.k8s.io/v1", kind: "APIService", metadata: { name }, spec });
  cleanUp(() => kubectl(["delete", "apiservice", name]));
  cleanUp(() => kubectl(["delete", "secrets", "-l", "app.kubernetes.io/part-of=picket"]));
  const { start } = await startBus();
  const [api] = await Promise.all([start("metrics-api"), start("bootstrap", "--external-metrics")]);
  await expect
    .poll(async () => (await runPicket(["status", `--server=${api.url}`])).stdout)
    .toMatch(/error +APIGroup external\.metrics\.k8s\.io +blocked: it is served by the API server/);
  expect(valueIn(await api.scrape("/metrics/self"), "picket_fault", { kind: "APIGroup", name: group })).toBe(1);
});
