import { rmSync, writeFileSync } from "node:fs";
import { cleanUp, scrape, valueIn } from "@picket/testkit";
import { apply, createNamespace, kubectl, lab } from "@picket/testkit/cluster";
import { beforeAll, expect, test } from "vitest";
import { CHART, helm } from "../testing/helm.ts";
import { applyAndWait, applyProbe, buildImages, clusterState, get, overlayOf } from "../testing/installation.ts";

const SLOW = { timeout: 240_000, interval: 1000 };
const WAIT = ["--wait", "--timeout=8m"];
const IMAGES = { global: { imageRegistry: "localhost" }, images: { picket: { tag: "lab" }, nats: { tag: "lab" } } };
/** The test cluster has a /var/log of its own. */
const FAULT = "/var/log/helm-test-fault";

const plugin = {
  plugin: "custom",
  pluginConfig: { invoke_interval: "1s", timeout: "5s" },
  source: "helm-test",
  conditions: [{ type: "HelmProblem", reason: "NoFault", message: "fine" }],
  rules: [
    {
      type: "permanent",
      condition: "HelmProblem",
      reason: "Fault",
      path: "/bin/sh",
      args: ["-c", `test ! -e /host${FAULT}`],
    },
  ],
};
const taintRule = { enable: true, condition: { type: "HelmProblem" }, taint: { effect: "PreferNoSchedule" } };

let before;

beforeAll(async () => {
  before = await clusterState();
  for (const archive of await buildImages()) await lab("import", archive);
}, 600_000);

const deleteNamespaceAtEnd = (name) => cleanUp(() => kubectl(["delete", "namespace", name, "--timeout=120s"]));
const taints = async () => ((await get("node", "lab-node")).spec.taints ?? []).map(({ key }) => key);

async function successOf(installedIn, namespace, name) {
  const series = await scrape(`http://picket-metrics-api.${installedIn}.svc.cluster.local:9720/metrics/probes`);
  return valueIn(series, "probe_success", { job: `probe/${namespace}/${name}` });
}

/** A pod whose readiness gate a failing HealthCheck holds shut. Resolves with a function that reads the gate. */
async function shutGate(namespace) {
  const container = { name: "main", image: "localhost/busybox:lab", command: ["sleep", "3600"] };
  const readinessGates = [{ conditionType: "picket.dev/gate" }];
  const labels = { app: "web" };
  await apply(
    {
      apiVersion: "v1",
      kind: "Pod",
      metadata: { namespace, name: "web", labels },
      spec: { readinessGates, terminationGracePeriodSeconds: 0, containers: [container] },
    },
    {
      apiVersion: "picket.dev/v1alpha1",
      kind: "HealthCheck",
      metadata: { namespace, name: "gate" },
      spec: { selector: { matchLabels: labels }, readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 } },
    },
  );
  const conditions = async () => (await get("pod", "-n", namespace, "web")).status.conditions;
  return async () => (await conditions()).find(({ type }) => type === "picket.dev/gate")?.status;
}

test("Helm 3 installs in any namespace, upgrades only what changed, and uninstalls cleanly", {
  timeout: 1_200_000,
}, async () => {
  const run = (args, values?) => helm([...args, "--namespace=observing"], { tool: "helm3", values });
  const tenant = await createNamespace();
  await kubectl(["create", "namespace", "observing"]);
  deleteNamespaceAtEnd("observing");
  cleanUp(() => rmSync(FAULT, { force: true }));
  await kubectl([
    "create",
    "configmap",
    "plugins",
    "-n",
    "observing",
    `--from-literal=plugin.json=${JSON.stringify(plugin)}`,
  ]);
  const values = {
    ...IMAGES,
    components: { taints: true },
    taintRules: JSON.stringify({ npc: { enable: true, customConditionToTaint: [taintRule] } }),
    nodeAgent: {
      env: { PICKET_CONFIG_CUSTOM_PLUGIN_MONITOR: "/etc/picket/plugins/plugin.json" },
      extraVolumes: [{ name: "plugins", configMap: { name: "plugins" } }],
      extraVolumeMounts: [{ name: "plugins", mountPath: "/etc/picket/plugins" }],
    },
  };
  expect(await run(["install", "watch", CHART, ...WAIT], values)).toContain("kubectl label namespace observing");
  await applyProbe(tenant, "self", ["http://127.0.0.1:9115/healthz"]);
  await expect.poll(() => successOf("observing", tenant, "self"), SLOW).toBe(1);
  await expect.poll(() => kubectl(["top", "nodes"]), SLOW).toMatch(/lab-node +\d+m/);

  // NATS's stand-in comes and goes by itself.
  const pods = async () =>
    (await get("pods", "-n", "observing")).items
      .map(({ metadata }) => metadata.name)
      .filter((name) => name !== "picket-nats-0");
  const first = await pods();
  const modules = "modules:\n  http_2xx: {prober: http}\n  added: {prober: tcp}\n";
  await run(["upgrade", "watch", CHART, ...WAIT], {
    ...values,
    modules,
    operator: { env: { PICKET_LOG_LEVEL: "debug" } },
  });
  await applyProbe(tenant, "added", ["127.0.0.1:9115"], { module: "added" });
  await expect.poll(() => successOf("observing", tenant, "added"), SLOW).toBe(1);
  const second = await pods();
  expect(second.filter((name) => !first.includes(name))).toEqual([expect.stringMatching(/^picket-operator-/)]);

  const gate = await shutGate(tenant);
  writeFileSync(FAULT, "");
  await expect.poll(gate, SLOW).toBe("False");
  await expect.poll(taints, SLOW).toEqual(["picket.dev/HelmProblem"]);
  await run(["uninstall", "watch"]);
  await expect.poll(clusterState, SLOW).toEqual(before);
  await expect.poll(gate, SLOW).toBe("True");
  await expect.poll(pods, SLOW).toEqual([]);
});

test("Helm 4 takes over a Kustomize installation with its data, upgrades it, and uninstalls cleanly", {
  timeout: 1_200_000,
}, async () => {
  const run = (args, values?) => helm([...args, "--namespace=picket"], { values });
  const tenant = await createNamespace();
  deleteNamespaceAtEnd("picket");
  await applyAndWait(overlayOf("single"));
  await applyProbe(tenant, "self", ["http://127.0.0.1:9115/healthz"]);
  await expect.poll(() => successOf("picket", tenant, "self"), SLOW).toBe(1);
  const stored = async () => {
    const monitor = ["wget", "-qO-", "http://127.0.0.1:8222/jsz?streams=true"];
    const { account_details } = JSON.parse(
      await kubectl(["exec", "-n", "picket", "picket-nats-single-0", "--", ...monitor]),
    );
    const streams = account_details.flatMap(({ stream_detail = [] }) => stream_detail);
    return {
      problemsCreatedAt: streams.find(({ name }) => name.startsWith("picket-problems")).created,
      authority: (await get("secret", "-n", "picket", "picket-ca")).data,
    };
  };
  const kept = await stored();

  await run(["install", "picket", CHART, "--take-ownership", "--server-side=false", ...WAIT], IMAGES);
  await expect.poll(stored, SLOW).toEqual(kept);
  await expect.poll(() => kubectl(["top", "nodes"]), SLOW).toMatch(/lab-node +\d+m/);

  const metricsApis = async () => (await clusterState()).objects.filter((name) => name.startsWith("apiservice"));
  const components = { resourceMetrics: false, externalMetrics: true, statusApi: false };
  await run(["upgrade", "picket", CHART, ...WAIT], { ...IMAGES, components });
  await expect.poll(metricsApis, SLOW).toEqual([expect.stringContaining("external.metrics.k8s.io")]);
  await expect.poll(() => successOf("picket", tenant, "self"), SLOW).toBe(1);

  await expect(run(["upgrade", "picket", CHART], { ...IMAGES, components: { ephemeral: true } })).rejects.toThrow(
    "would delete the StatefulSet picket-nats-single, which holds the data",
  );

  await expect(run(["upgrade", "picket", CHART], { ...IMAGES, overlay: "shadow" })).rejects.toThrow(
    "Picket still serves external.metrics.k8s.io",
  );

  await run(["uninstall", "picket"]);
  await expect.poll(clusterState, SLOW).toEqual(before);
});
