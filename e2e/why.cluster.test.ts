import { runPicket, startNats, startPicket, tempDir } from "@picket/testkit";
import { kubectl } from "@picket/testkit/cluster";
import { beforeAll, expect, test } from "vitest";
import { startBrowser } from "./testing/browser.ts";
import { healthCheck, openNamespace, podTemplate, startReady } from "./testing/health-checks.ts";
import { applyProbe, get, SLOW } from "./testing/installation.ts";
import { NodeLab, startController } from "./testing/tainting.ts";

let api;
let space;
let target;

const why = async (name) => (await runPicket(["why", name, "-n", space.namespace, `--server=${api.url}`])).stdout;
const podOf = (name, options) => {
  const { metadata, spec } = podTemplate("web", options);
  return { apiVersion: "v1", kind: "Pod", metadata: { ...metadata, name }, spec };
};

beforeAll(async () => {
  const [nats, lab] = await Promise.all([startNats(), NodeLab.open()]);
  const bus = `--nats=${nats.url}`;
  space = await openNamespace();
  lab.restoreAfterwards("lab-node");
  [api] = await Promise.all([
    startReady("metrics-api", bus, "--window=3s"),
    startReady("prober", bus),
    startReady("operator", bus, `--namespace=${space.namespace}`),
    startController(bus, "--probe-event-threshold=2"),
    startPicket(["node-agent", bus, "--node-name=lab-node", "--interval=1s", `--data-dir=${tempDir()}`]),
  ]);
  const greedy = {
    command: ["dd", "if=/dev/zero", "of=/dev/null", "bs=200M", "count=1"],
    resources: { limits: { memory: "32Mi" } },
  };
  await space.apply(
    podOf("greedy", { container: greedy }),
    podOf("busy", { script: "while :; do :; done &", container: { resources: { limits: { cpu: "20m" } } } }),
    {
      apiVersion: "v1",
      kind: "Service",
      metadata: { name: "web" },
      spec: { selector: { app: "web" }, ports: [{ port: 8080 }] },
    },
  );
  target = `${(await get("service", "web", "-n", space.namespace)).spec.clusterIP}:8080`;
  await applyProbe(space.namespace, "shop", [target], { interval: "1s" });
}, 180_000);

test("a failing Service is joined with its pods' real OOM kill and throttling, in the terminal and on the page", async () => {
  const findings = /greedy \(main\) was killed for lack of memory.*busy was held back by its CPU limit in up to \d+%/s;
  await expect.poll(() => why(target), SLOW).toMatch(findings);
  console.log(await why(target));
  expect(await why("shop")).toContain(`Service ${space.namespace}/web → 2 pods`);

  const { page, text, faults, shoot } = await (await startBrowser())(api.url);
  await page.getByRole("link", { name: target }).click();
  await expect.poll(text).toMatch(findings);
  await shoot("pods-behind");
  expect(faults).toEqual([]);
});

test("so is a failing HealthCheck", async () => {
  const readinessProbe = { tcpSocket: { port: 8080 }, periodSeconds: 1, failureThreshold: 1 };
  await space.apply(healthCheck("gate", { selector: { matchLabels: { app: "web" } }, readinessProbe }));
  await expect
    .poll(() => why("gate"), SLOW)
    .toMatch(
      /^failing {2}HealthCheck \S+\/gate\nnot ready: .*busy.*Last failure +readiness probe.*killed for lack of memory/s,
    );
  const { page, text, shoot } = await (await startBrowser())(api.url);
  await page.getByRole("link", { name: `${space.namespace}/gate` }).click();
  await expect.poll(text).toMatch(/2 matched.*busy was held back/s);
  await shoot("health-check");
});

test("a target's failure and its recovery are Events on its Probe, once each", async () => {
  const told = () => ["TargetFailing", "TargetRecovered"].flatMap((reason) => space.events("shop", reason));
  await expect
    .poll(told)
    .toMatchObject([
      { type: "Warning", count: 1, message: expect.stringContaining(`failed 2 times in a row: ${target} (`) },
    ]);
  await space.kubectl("delete", "pods", "--all", "--grace-period=1", "--wait=false");
  await space.apply(podOf("well", { script: "echo ok > /tmp/index.html; httpd -p 8080 -h /tmp" }));
  await expect
    .poll(told, SLOW)
    .toMatchObject([{ count: 1 }, { type: "Normal", message: `passed 2 times in a row: ${target}` }]);
  expect(await kubectl(["describe", "probe", "shop", "-n", space.namespace])).toMatch(
    /TargetFailing.*TargetRecovered/s,
  );
});
