import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanUp, startHttpTarget, startNats, startPicket, tempDir } from "@picket/testkit";
import { makeCertificate } from "@picket/testkit/certificates";
import { apply, createNamespace, kubectl, labDir } from "@picket/testkit/cluster";
import { startPrometheus } from "@picket/testkit/peers";
import { beforeAll, describe, expect, test } from "vitest";
import { call, secureAddressIn } from "../services/metrics-api/src/kubernetes/testing/client.ts";
import { NODE_CHECKS } from "../services/node-agent/src/problems/node-checks/index.ts";
import { applyForNow, registerApis } from "./testing/aggregation.ts";

const NODE_IP = "10.244.0.1";
const SLOWLY = { timeout: 120_000, interval: 1000 };
const APIS = [
  "v1.metrics.k8s.io",
  "v1beta1.metrics.k8s.io",
  "v1beta2.custom.metrics.k8s.io",
  "v1beta1.external.metrics.k8s.io",
];
const RULES = `
rules:
- seriesQuery: 'http_requests_total{namespace!=""}'
  resources: {template: <<.Resource>>}
  name: {matches: ^(.*)_total$, as: "\${1}_per_second"}
  metricsQuery: sum(rate(<<.Series>>{<<.LabelMatchers>>}[5s])) by (<<.GroupBy>>)
`;

const average = (averageValue) => ({ type: "AverageValue", averageValue });
const web = { apiVersion: "apps/v1", kind: "Deployment", name: "requests" };
/** Each has a Deployment of its name, which starts with one replica and should be given a second. */
const AUTOSCALERS = {
  cpu: { type: "Resource", resource: { name: "cpu", target: { type: "Utilization", averageUtilization: 30 } } },
  throttling: { type: "Pods", pods: { metric: { name: "picket_cpu_throttled_ratio" }, target: average("100m") } },
  requests: {
    type: "Object",
    object: { describedObject: web, metric: { name: "http_requests_per_second" }, target: average("10") },
  },
  probe: {
    type: "External",
    external: {
      metric: { name: "probe_success", selector: { matchLabels: { probe: "site" } } },
      target: average("500m"),
    },
  },
};

let namespace;
let nats;
let api;
const inNamespace = (...args) => kubectl(["-n", namespace, ...args]);
const tokenOf = async (account) => (await inNamespace("create", "token", account)).trim();
const pki = (name) => readFileSync(join(labDir(), "state/pki", name), "utf8");
const direct = (path, options) => call(secureAddressIn(api.lines), `/apis/metrics.k8s.io/v1/${path}`, options);
const tableOf = async (...args) =>
  (await inNamespace(...args, "--no-headers"))
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));

function deployment(name, containers) {
  const template = {
    metadata: { labels: { app: name } },
    spec: {
      terminationGracePeriodSeconds: 0,
      containers: Object.entries(containers).map(([name, script]) => ({
        name,
        image: "localhost/busybox:lab",
        imagePullPolicy: "Never",
        command: ["sh", "-c", script],
        resources: { limits: { cpu: "50m" } },
      })),
    },
  };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name, namespace },
    spec: { selector: { matchLabels: { app: name } }, template },
  };
}

function autoscaler(name, metric) {
  const spec = { scaleTargetRef: { ...web, name }, maxReplicas: 2, metrics: [metric] };
  return { apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: { name, namespace }, spec };
}

/** An account with the rights that docs/metrics-apis.md lists, and no others. */
async function kubeconfigOfPicket() {
  const binding = (kind, name, roleKind, role, where = "") => `
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ${kind}, metadata: {name: ${namespace}-${name}, ${where}},
 roleRef: {kind: ${roleKind}, name: "${role}"}, subjects: [{kind: ServiceAccount, name: picket, namespace: ${namespace}}]}`;
  await inNamespace("create", "serviceaccount", "picket");
  await applyForNow(
    [
      `---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: ${namespace}},
 rules: [{apiGroups: [""], resources: [pods, nodes], verbs: [list, watch]}]}`,
      binding("ClusterRoleBinding", "objects", "ClusterRole", namespace),
      binding("ClusterRoleBinding", "reviews", "ClusterRole", "system:auth-delegator"),
      binding("RoleBinding", "trust", "Role", "extension-apiserver-authentication-reader", "namespace: kube-system"),
    ].join(""),
  );
  const config = JSON.parse(await kubectl(["config", "view", "--raw", "-o", "json"]));
  config.users[0].user = { token: await tokenOf("picket") };
  return JSON.stringify(config);
}

beforeAll(async () => {
  namespace = await createNamespace("apis");
  const burn = "while :; do :; done";
  const idle = "exec sleep 3600";
  await apply(
    deployment("cpu", { main: burn }),
    deployment("throttling", { main: burn }),
    deployment("requests", { main: idle }),
    deployment("probe", { main: idle }),
    deployment("idle", { main: idle, sidecar: idle }),
  );
  const startedMs = Date.now();
  const app = await startHttpTarget((_, response) => {
    const count = (Date.now() - startedMs) / 10;
    response.setHeader("content-type", "text/plain; version=0.0.4");
    response.end(`http_requests_total{namespace="${namespace}",deployment="requests"} ${count}\n`);
  });
  const job = { job_name: "app", scrape_interval: "1s", static_configs: [{ targets: [`127.0.0.1:${app.port}`] }] };
  const prometheus = await startPrometheus({ scrape_configs: [job] });

  const ca = await makeCertificate({ subject: "CN=picket-ca", ca: true });
  const { cert, key } = await makeCertificate({
    subject: "CN=metrics",
    issuer: ca,
    names: [`metrics.${namespace}.svc`],
  });
  const probe = {
    apiVersion: "monitoring.coreos.com/v1",
    kind: "Probe",
    metadata: { name: "site", namespace },
    spec: {
      interval: "2s",
      module: "http_2xx",
      prober: { url: "prober:9115" },
      targets: { staticConfig: { static: [app.url] } },
    },
  };
  const dir = tempDir({
    cert,
    key,
    rules: RULES,
    kubeconfig: await kubeconfigOfPicket(),
    "only-usage": JSON.stringify({
      checks: Object.fromEntries(NODE_CHECKS.map(({ name }) => [name, { enable: false }])),
    }),
    "probe.yaml": JSON.stringify(probe),
  });
  nats = await startNats();
  const env = { PICKET_NATS: nats.url, PICKET_DATA_DIR: tempDir(), KUBECONFIG: "" };
  [api] = await Promise.all([
    startPicket(
      [
        "metrics-api",
        "--window=4s",
        `--kubeconfig=${join(dir, "kubeconfig")}`,
        `--secure-listen=${NODE_IP}:0`,
        `--tls-cert=${join(dir, "cert")}`,
        `--tls-key=${join(dir, "key")}`,
        `--prometheus-url=${prometheus.url}`,
        `--config=${join(dir, "rules")}`,
      ],
      env,
    ),
    startPicket(["node-agent", "--node-name=lab-node", "--interval=2s", `--config=${join(dir, "only-usage")}`], env),
    startPicket(["operator", `--probes=${join(dir, "probe.yaml")}`], env),
    startPicket(["prober"], env),
  ]);
  await api.ready();
  await registerApis(APIS, namespace, secureAddressIn(api.lines).split(":")[1], ca);
  await apply(
    ...Object.entries(AUTOSCALERS).map(([name, metric]) => autoscaler(name, metric)),
    autoscaler("idle", AUTOSCALERS.cpu),
  );
}, 240_000);

describe("kubectl", () => {
  const cpu = expect.stringMatching(/^\d+m$/);
  const memory = expect.stringMatching(/^\d+Mi$/);
  const percent = expect.stringMatching(/^\d+%$/);

  test("top nodes", async () => {
    await expect.poll(() => tableOf("top", "nodes"), SLOWLY).toEqual([["lab-node", cpu, percent, memory, percent]]);
  });

  test("top pods --containers -l shows the selected pod's containers, without the sandbox", async () => {
    const pod = expect.stringMatching(/^idle-/);
    await expect
      .poll(() => tableOf("top", "pods", "--containers", "-l", "app=idle"), SLOWLY)
      .toEqual([
        [pod, "main", cpu, memory],
        [pod, "sidecar", cpu, memory],
      ]);
  });

  test("top pods -A --sort-by=cpu puts a burner first, near its limit", async () => {
    await expect
      .poll(async () => (await tableOf("top", "pods", "-A", "--sort-by=cpu", "-l", "app in (cpu,idle)"))[0], SLOWLY)
      .toEqual([namespace, expect.stringMatching(/^cpu-/), expect.stringMatching(/^[3-5]\dm$/), memory]);
  });

  test.each(["v1", "v1beta1"])("get prints the Table of %s", async (version) => {
    const table = await kubectl(["get", `nodes.${version}.metrics.k8s.io`, "--show-labels"]);
    expect(table).toMatch(
      /^NAME +CPU +MEMORY +WINDOW +LABELS\nlab-node +\d+[num]? +\d+[KMG]i +[\d.]+s +.*hostname=lab-node/,
    );
  });

  test("api-resources finds every group complete", async () => {
    expect(await kubectl(["api-resources", "-o", "name"])).toContain("pods.metrics.k8s.io");
  });
});

describe("a real HPA", () => {
  const statusOf = async (name) => JSON.parse(await inNamespace("get", "hpa", name, "-o", "json")).status;

  test.each(Object.keys(AUTOSCALERS))("scales on %s", async (name) => {
    await expect.poll(() => statusOf(name), SLOWLY).toMatchObject({ currentReplicas: 2, desiredReplicas: 2 });
  });

  test("leaves an idle Deployment alone", async () => {
    await expect
      .poll(() => statusOf("idle"), SLOWLY)
      .toMatchObject({ desiredReplicas: 1, currentMetrics: [{ resource: { current: { averageUtilization: 0 } } }] });
  });

  test("can read the probers' load", async () => {
    const path = `/apis/external.metrics.k8s.io/v1beta1/namespaces/${namespace}/picket_prober_load`;
    const asHpa = "--as=system:serviceaccount:kube-system:horizontal-pod-autoscaler";
    const { items } = JSON.parse(await kubectl(["get", "--raw", path, asHpa]));
    expect(items).toMatchObject([
      { metricLabels: { location: "default" }, value: expect.stringMatching(/^\d+[num]?$/) },
    ]);
  });
});

describe("access", () => {
  const claims = { "x-remote-user": "admin", "x-remote-group": "system:masters" };

  test("identity headers count only with the front proxy's certificate", async () => {
    const statusWith = async (name) => {
      const certificate = name && { cert: pki(`${name}.crt`), key: pki(`${name}.key`) };
      return (await direct("nodes", { headers: claims, ...certificate })).status;
    };
    // The scheduler's certificate is good, and makes the caller the scheduler.
    expect([await statusWith(), await statusWith("scheduler"), await statusWith("front")]).toEqual([401, 403, 200]);
  });

  test("a user sees what RBAC allows, in their namespace, through the aggregator or with a token", async () => {
    await inNamespace("create", "serviceaccount", "reader");
    await inNamespace("create", "role", "reader", "--verb=list", "--resource=pods.metrics.k8s.io");
    await inNamespace("create", "rolebinding", "reader", "--role=reader", `--serviceaccount=${namespace}:reader`);
    const asReader = `--as=system:serviceaccount:${namespace}:reader`;
    await expect.poll(() => inNamespace("top", "pods", asReader), SLOWLY).toContain("idle-");
    await expect(kubectl(["top", "pods", "-n", "default", asReader])).rejects.toThrow("Forbidden");

    const statusWith = async (token, path) =>
      (await direct(path, { headers: { authorization: `Bearer ${token}` } })).status;
    const token = await tokenOf("reader");
    const paths = [`namespaces/${namespace}/pods`, "namespaces/default/pods", "pods", "nodes"];
    expect(await Promise.all(paths.map((path) => statusWith(token, path)))).toEqual([200, 403, 403, 403]);
    expect(await statusWith("not-a-token", paths[0])).toBe(401);
  });

  test("an authority that the cluster adds is believed without a restart", async () => {
    const ca = await makeCertificate({ subject: "CN=next-front-proxy-ca", ca: true });
    const { cert, key } = await makeCertificate({ subject: "CN=front-proxy-client", issuer: ca });
    const status = async () => (await direct("nodes", { cert, key, headers: claims })).status;
    const publish = (bundle) => {
      const patch = JSON.stringify({ data: { "requestheader-client-ca-file": bundle } });
      return kubectl(["patch", "-n", "kube-system", "configmap/extension-apiserver-authentication", "-p", patch]);
    };
    expect(await status()).toBe(401);
    cleanUp(() => publish(pki("front-ca.crt")));
    await publish(pki("front-ca.crt") + ca.cert);
    await expect.poll(status).toBe(200);
  });
});

test("without NATS the numbers go, and the APIs stay available", async () => {
  await nats.stop();
  const itemsAt = async (path) => JSON.parse(await kubectl(["get", "--raw", `/apis/${path}`])).items;
  const external = `external.metrics.k8s.io/v1beta1/namespaces/${namespace}`;
  for (const path of [
    "metrics.k8s.io/v1/nodes",
    "metrics.k8s.io/v1/pods",
    `${external}/probe_success`,
    `${external}/picket_prober_load`,
  ]) {
    await expect.poll(() => itemsAt(path), SLOWLY).toEqual([]);
  }
  expect(await kubectl(["api-resources", "-o", "name"])).toContain("pods.metrics.k8s.io");
});
