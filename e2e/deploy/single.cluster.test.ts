import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { cleanUp, runPicket, valueIn, writeTemp } from "@picket/testkit";
import { apply, createNamespace, kubectl, LAB_ADDRESS } from "@picket/testkit/cluster";
import { startReceiver } from "@picket/testkit/receivers";
import { beforeAll, expect, test } from "vitest";
import {
  applyProbe,
  clusterState,
  get,
  install,
  logs,
  METRICS_API,
  overlayOf,
  picketPods,
  portForward,
  probeSeries,
  refusals,
  SLOW,
  uninstall,
  unready,
} from "../testing/installation.ts";

// One installation, followed through its life: the tests of this file build on each other.

/** The test cluster has a /var/log of its own. */
const FAULT = "/var/log/deploy-test-fault";

const plugin = {
  plugin: "custom",
  pluginConfig: { invoke_interval: "1s", timeout: "1s" },
  source: "deploy-test",
  conditions: [{ type: "TestProblem", reason: "NoFault", message: "fine" }],
  rules: [
    {
      type: "permanent",
      condition: "TestProblem",
      reason: "Fault",
      path: "/bin/sh",
      args: ["-c", `test ! -e /host${FAULT}`],
    },
  ],
};
const rules = {
  npc: {
    enable: true,
    customConditionToTaint: [{ enable: true, condition: { type: "TestProblem" }, taint: { effect: "NoExecute" } }],
  },
};
const agentPatch = `
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: picket-node-agent, namespace: picket}
spec:
  template:
    spec:
      # Nothing answers there, so every report in this file shows that the agent needs no DNS.
      dnsPolicy: None
      dnsConfig: {nameservers: [127.0.0.9]}
      containers:
        - name: picket
          env: [{name: PICKET_CONFIG_CUSTOM_PLUGIN_MONITOR, value: /etc/picket/plugins/plugin.json}]
          volumeMounts: [{name: plugins, mountPath: /etc/picket/plugins}]
      volumes: [{name: plugins, configMap: {name: plugins}}]
`;

let overlay;
let before;
let namespace;

beforeAll(async () => {
  before = await clusterState();
  namespace = await createNamespace();
  cleanUp(() => rmSync(FAULT, { force: true }));
  overlay = overlayOf("single", {
    components: ["taints", "health-check-actions"],
    files: { "plugin.json": JSON.stringify(plugin), "rules.yaml": JSON.stringify(rules) },
    configMapGenerator: [
      { name: "plugins", namespace: "picket", files: ["plugin.json"] },
      { name: "picket-taint-rules", namespace: "picket", behavior: "replace", files: ["rules.yaml"] },
    ],
    patches: [{ patch: agentPatch }],
  });
  await install(overlay);
}, 300_000);

const node = () => get("node", "lab-node");
const taints = async () => ((await node()).spec.taints ?? []).map(({ key, effect }) => `${key}:${effect}`);
const gateOfWeb = async () =>
  (await get("pods", "-n", namespace, "-l", "app=web")).items[0].status.conditions.find(
    ({ type }) => type === "picket.dev/gate",
  )?.status;

test("Probes are answered, by name over http and by ping without a capability", async () => {
  await applyProbe(namespace, "http", [`${METRICS_API}/healthz`]);
  await applyProbe(namespace, "ping", ["127.0.0.1"], { module: "icmp" });
  const successOf = async (name) =>
    valueIn(await probeSeries(), "probe_success", { job: `probe/${namespace}/${name}` });
  await expect.poll(async () => [await successOf("http"), await successOf("ping")], SLOW).toEqual([1, 1]);
});

test("kubectl top works through an APIService that verifies its certificate", async () => {
  await expect.poll(() => kubectl(["top", "nodes"]), SLOW).toMatch(/lab-node +\d+m/);
  await expect.poll(() => kubectl(["top", "pods", "-n", "picket"]), SLOW).toMatch(/picket-prober-\S+ +\d+m +\d+Mi/);
  const { spec } = await get("apiservice", "v1beta1.metrics.k8s.io");
  expect([Boolean(spec.caBundle), spec.insecureSkipTLSVerify]).toEqual([true, undefined]);
  console.log(await kubectl(["top", "pods", "-n", "picket"]));
});

test("kubectl get targets works, through an APIService that bootstrap has registered", async () => {
  await expect.poll(() => kubectl(["get", "targets", "-n", namespace]), SLOW).toMatch(/\nping-127-0-0-1-\w+ +passing/);
});

test("no default check is Unknown", async () => {
  const types = async () => (await node()).status.conditions.map(({ type }) => type);
  await expect
    .poll(types, SLOW)
    .toEqual(expect.arrayContaining(["KernelDeadlock", "KUBELETProblem", "MemoryProblem", "DiskProblem"]));
  await expect
    .poll(async () => (await node()).status.conditions.filter(({ status }) => status === "Unknown"), SLOW)
    .toEqual([]);
});

test("a HealthCheck runs its probes under the shipped rights", async () => {
  const container = {
    name: "main",
    image: "localhost/busybox:lab",
    command: ["httpd", "-f", "-p", "8080", "-h", "/tmp"],
  };
  const spec = {
    readinessGates: [{ conditionType: "picket.dev/gate" }],
    terminationGracePeriodSeconds: 0,
    containers: [container],
  };
  const selector = { matchLabels: { app: "web" } };
  await apply(
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { namespace, name: "web" },
      spec: { selector, template: { metadata: { labels: selector.matchLabels }, spec } },
    },
    {
      apiVersion: "picket.dev/v1alpha1",
      kind: "HealthCheck",
      metadata: { namespace, name: "gate" },
      spec: {
        selector,
        container: "main",
        startupProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1, failureThreshold: 60 },
        readinessProbe: { exec: { command: ["test", "-e", "/tmp/ready"] }, periodSeconds: 1 },
      },
    },
  );
  await expect.poll(gateOfWeb, SLOW).toBe("False");
  await expect
    .poll(() => kubectl(["exec", "-n", namespace, "deployment/web", "--", "touch", "/tmp/ready"]), SLOW)
    .toBe("");
  await expect.poll(gateOfWeb, SLOW).toBe("True");
});

test("a pod reads neither the agent nor the JSON, unless its account is bound to picket-reader", async () => {
  const statusOf = async (url, token = "") => {
    const script = `wget -S -O /dev/null \${1:+--header "Authorization: Bearer $1"} ${url} 2>&1 || true`;
    const output = await kubectl(["exec", "-n", namespace, "deployment/web", "--", "sh", "-c", script, "sh", token]);
    return Number(/HTTP\/1.1 (\d+)/.exec(output)?.[1]) || output;
  };
  const statuses = (token) =>
    Promise.all(
      ["/api/v1/pods", "/", "/metrics/cadvisor", "/metrics"].map((path) => statusOf(METRICS_API + path, token)),
    );
  const tokenOf = async (namespace, account) => (await kubectl(["create", "token", "-n", namespace, account])).trim();
  const [agent] = await picketPods("node-agent");
  expect(await statusOf(`http://${agent.status.podIP}:19901/metrics/cadvisor`)).toContain("refused");

  const own = await tokenOf(namespace, "default");
  expect(await statuses()).toEqual([401, 401, 401, 200]);
  expect(await statuses(own)).toEqual([403, 403, 403, 200]);
  expect(await statuses(await tokenOf("picket", "picket-reader"))).toEqual([200, 200, 200, 200]);
});

test("a port-forward needs no token, but a sidecar that calls from the same loopback does", async () => {
  const server = await portForward();
  expect(await (await fetch(`${server}/api/v1/pods`)).text()).toContain("picket-prober");
  expect(await runPicket(["status", `--server=${server}`])).toMatchObject({
    stdout: expect.stringContaining("passing"),
  });

  const [{ metadata }] = await picketPods("metrics-api");
  const meshUser = writeTemp("container.json", JSON.stringify({ securityContext: { runAsUser: 1337 } }));
  const sidecar = [
    "--container=sidecar",
    "--image=localhost/busybox:lab",
    "--profile=baseline",
    `--custom=${meshUser}`,
  ];
  const command = ["wget", "-O-", "http://127.0.0.1:9720/api/v1/pods"];
  await kubectl(["debug", "-n", "picket", metadata.name, ...sidecar, "--", ...command]);
  await expect.poll(() => kubectl(["logs", "-n", "picket", metadata.name, "-c", "sidecar"]), SLOW).toContain("401");
});

test("a Node that has no agent is counted", async () => {
  const server = await portForward();
  const problems = async () => (await runPicket(["problems", `--server=${server}`])).stdout;
  await apply({ apiVersion: "v1", kind: "Node", metadata: { name: "mute" } });
  await expect.poll(problems, SLOW).toMatch(/mute +NodeAgent +Unknown.*Agents reporting: 1 of 2/s);
  await kubectl(["delete", "node", "mute"]);
  await expect.poll(problems, SLOW).toContain("Agents reporting: 1 of 1");
});

test("doctor finds it well from outside and inside, and names a right that was taken away", async () => {
  const server = await portForward();
  const doctor = () => runPicket(["doctor", "bus", "rbac", "apiservices", `--server=${server}`]);
  expect(await doctor()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /controller has its rights.*ok +apiservices +metrics.k8s.io.*ok +apiservices +status.picket.dev/s,
    ),
  });
  const inside = (workload, check) =>
    kubectl(["exec", "-n", "picket", workload, "--", "node", "/opt/picket/dist/picket.mjs", "doctor", "bus", check]);
  expect(await inside("deployment/picket-prober", "icmp")).toMatch(/has JetStream\nok +icmp/);
  expect(await inside("daemonset/picket-node-agent", "host")).toContain("/host/dev/kmsg can be read");

  const { rules } = await get("clusterrole", "picket-operator");
  const fewer = { rules: rules.filter(({ resources }) => !resources.includes("ingresses")) };
  await kubectl(["patch", "clusterrole", "picket-operator", "--type=merge", "-p", JSON.stringify(fewer)]);
  await expect.poll(doctor).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/operator may not list ingresses.*Apply your overlay again/s),
  });
});

test("a Receiver says how to let it use its Secret, and then takes a sample", async () => {
  const server = await portForward();
  const namespace = await createNamespace();
  const hook = await startReceiver(undefined, 200, LAB_ADDRESS);
  const spec = { slack: { urlSecret: { name: "slack", key: "url" } } };
  await kubectl(["create", "secret", "generic", "slack", "-n", namespace, `--from-literal=url=${hook.url}/s3cret\n`]);
  await apply({ apiVersion: "picket.dev/v1alpha1", kind: "Receiver", metadata: { namespace, name: "chat" }, spec });
  const sample = () => runPicket(["notify", "test", "chat", "-n", namespace, `--server=${server}`]);
  const message = async () => (await get("receiver", "chat", "-n", namespace)).status?.conditions[0].message;
  for (const missing of ["create rolebinding", "label secret"]) {
    await expect.poll(async () => (await sample()).code + (await message())).toContain(missing);
    await kubectl(/run "kubectl (.*)"/.exec(await message())[1].split(" "));
  }
  await expect.poll(sample).toMatchObject({ code: 0 });
  expect(hook.requests).toMatchObject([{ url: "/s3cret" }]);
  expect(await logs()).not.toContain("s3cret");
  await kubectl(["delete", "receiver", "chat", "-n", namespace]);
});

test("applying again changes nothing, no right is missing, and no key is logged", async () => {
  const versions = async () =>
    (await get("secrets", "-n", "picket")).items.map(({ metadata }) => metadata.resourceVersion);
  const first = await versions();
  await kubectl(["apply", "-k", overlay]);
  expect([await versions(), await unready()]).toEqual([first, []]);
  expect(await refusals()).toEqual([]);
  expect(await logs()).not.toContain("PRIVATE KEY");
});

test("a problem becomes a NoExecute taint that spares what lifts it, and recovery lifts it", async () => {
  const uids = async (...names) =>
    (await Promise.all(names.map(picketPods))).flat().map(({ metadata }) => metadata.uid);
  const spared = await uids("nats", "controller", "node-agent");
  const [prober] = await uids("prober");
  writeFileSync(FAULT, "");
  await expect.poll(taints, SLOW).toEqual(["picket.dev/TestProblem:NoExecute"]);
  await expect.poll(() => uids("prober"), SLOW).not.toContain(prober);
  expect(await refusals()).toEqual([]);

  rmSync(FAULT);
  await expect.poll(taints, SLOW).toEqual([]);
  expect(await uids("nats", "controller", "node-agent")).toEqual(spared);
  await expect.poll(unready, SLOW).toEqual([]);
});

test("deleted services clean up by themselves, and an uninstall removes the rest and names gated workloads", async () => {
  await expect.poll(gateOfWeb, SLOW).toBe("False");
  expect((await runPicket(["uninstall", "--dry-run"])).stdout).toContain(
    "apiservice/v1beta1.metrics.k8s.io: deleted (dry run)",
  );
  expect([await unready(), await gateOfWeb()]).toEqual([[], "False"]);
  const kinds = "serviceaccounts,clusterrolebindings,deployments";
  await kubectl(["delete", "-n", "picket", kinds, "picket-controller", "picket-bootstrap"]);
  const removalRoles = async () => (await clusterState()).objects.filter((name) => /-removal|^apiservice/.test(name));
  await expect.poll(removalRoles, SLOW).toEqual([]);
  expect([await gateOfWeb(), (await clusterState()).node]).toEqual(["True", before.node]);

  // As a controller that was not running would leave it, but of a kind that evicts nothing.
  await kubectl([
    "annotate",
    "node",
    "lab-node",
    "--overwrite",
    'picket.dev/taints={"version":1,"taints":["picket.dev/TestProblem:NoSchedule"]}',
  ]);
  await kubectl(["taint", "node", "lab-node", "picket.dev/TestProblem:NoSchedule", "theirs:PreferNoSchedule"]);

  expect(await uninstall(overlay, { flags: ["--delete-crds"] })).toContain(
    `Deployment ${namespace}/web: picket.dev/gate`,
  );
  expect(await taints()).toEqual(["theirs:PreferNoSchedule"]);
  await kubectl(["taint", "node", "lab-node", "theirs-"]);
  expect(await clusterState()).toEqual(before);
  expect(await gateOfWeb()).toBe("True");
  expect(await kubectl(["get", "crds", "-o", "name"])).not.toContain("picket.dev");
  expect(existsSync("/var/lib/picket") && readdirSync("/var/lib/picket")).toEqual([]);
});
