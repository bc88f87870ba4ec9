import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { promisify } from "node:util";
import { cleanUp, runPicket } from "@picket/testkit";
import { apply, createNamespace, kubectl, lab, labDir } from "@picket/testkit/cluster";
import { beforeAll, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import {
  applyAndWait,
  clusterState,
  envPatch,
  get,
  install,
  overlayOf,
  picketPods,
  refusals,
  unready,
} from "../testing/installation.ts";
import { NodeLab } from "../testing/tainting.ts";

// Each test begins with a tainted node, a closed readiness gate and an APIService that was taken over.

const SLOW = { timeout: 150_000, interval: 1500 };
const API_SERVICE = "v1beta1.metrics.k8s.io";
const TAINT = "picket.dev/Sick:PreferNoSchedule";
const RBAC = ["ServiceAccount", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"];
const WRITERS = ["deployment/picket-controller", "deployment/picket-bootstrap"];
const rule = { enable: true, condition: { type: "Sick" }, taint: { effect: "PreferNoSchedule" } };
const withoutProbing = {
  target: { kind: "Deployment", name: "picket-(operator|prober)" },
  patch: JSON.stringify({ $patch: "delete", apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "any" } }),
};
const overlayWith = (more = {}) =>
  overlayOf("single", {
    components: ["taints"],
    files: { "rules.yaml": JSON.stringify({ npc: { enable: true, customConditionToTaint: [rule] } }) },
    configMapGenerator: [
      { name: "picket-taint-rules", namespace: "picket", behavior: "replace", files: ["rules.yaml"] },
    ],
    patches: [withoutProbing, envPatch("bootstrap", { PICKET_TAKE_OVER: "metrics.k8s.io" })],
    ...more,
  });

let namespace;
let nodes: NodeLab;
let overlay;
let before;

/** Another metrics server, which answers the API server's checks and nothing else. */
async function startEarlierOwner() {
  const read = (file) => readFileSync(join(labDir(), "state/pki", file));
  const server = createServer({ cert: read("serving.crt"), key: read("serving.key") }, ({ url }, response) => {
    const list = { kind: "APIResourceList", apiVersion: "v1", groupVersion: "metrics.k8s.io/v1beta1", resources: [] };
    const status = url.startsWith("/apis/metrics.k8s.io/v1beta1") ? 200 : 404;
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(list));
  });
  const { address } = (await get("node", "lab-node")).status.addresses.find(({ type }) => type === "InternalIP");
  await new Promise((resolve) => server.listen(0, address, resolve));
  cleanUp(() => void server.close().closeAllConnections());
  const metadata = { namespace, name: "old-metrics" };
  await apply(
    { apiVersion: "v1", kind: "Service", metadata, spec: { ports: [{ name: "https", port: 443 }] } },
    {
      apiVersion: "discovery.k8s.io/v1",
      kind: "EndpointSlice",
      metadata: { ...metadata, labels: { "kubernetes.io/service-name": metadata.name } },
      addressType: "IPv4",
      ports: [{ name: "https", port: server.address().port }],
      endpoints: [{ addresses: [address], conditions: { ready: true } }],
    },
    {
      apiVersion: "apiregistration.k8s.io/v1",
      kind: "APIService",
      metadata: { name: API_SERVICE, labels: { "k8s-app": "old-metrics" } },
      spec: {
        group: "metrics.k8s.io",
        version: "v1beta1",
        service: metadata,
        insecureSkipTLSVerify: true,
        groupPriorityMinimum: 100,
        versionPriority: 100,
      },
    },
  );
  cleanUp(() => kubectl(["delete", "apiservice", API_SERVICE, "--ignore-not-found"]));
}

/** With no prober, its HealthCheck never passes. */
async function startGatedWorkload() {
  const selector = { matchLabels: { app: "web" } };
  const spec = {
    readinessGates: [{ conditionType: "picket.dev/gate" }],
    terminationGracePeriodSeconds: 0,
    containers: [{ name: "main", image: "localhost/busybox:lab", command: ["sleep", "3600"] }],
  };
  const template = { metadata: { labels: selector.matchLabels }, spec };
  await apply({
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { namespace, name: "web" },
    spec: { selector, template },
  });
  const healthCheck = { selector, readinessProbe: { tcpSocket: { port: 8080 } } };
  const metadata = { namespace, name: "gate" };
  await apply({ apiVersion: "picket.dev/v1alpha1", kind: "HealthCheck", metadata, spec: healthCheck });
}

async function apiService() {
  const [found] = (await get("apiservices", `--field-selector=metadata.name=${API_SERVICE}`)).items;
  const { labels, annotations, ownerReferences } = found?.metadata ?? {};
  return found && { labels, annotations, ownerReferences, spec: found.spec };
}
const gates = async () =>
  (await get("pods", "-n", namespace)).items.map(
    ({ status }) => status.conditions?.find(({ type }) => type === "picket.dev/gate")?.status,
  );
const state = async () => ({
  ...(await clusterState()),
  apiService: await apiService(),
  copies: await kubectl(["get", "configmap", "-n", "kube-system", "picket-replaced-apiservices", "--ignore-not-found"]),
});
const warnings = async () =>
  (await get("events", "-n", namespace, "--field-selector=reason=PicketRemoved")).items.map(
    ({ involvedObject }) => `${involvedObject.kind}/${involvedObject.name}`,
  );
const scale = (replicas) => kubectl(["scale", "-n", "picket", ...WRITERS, `--replicas=${replicas}`]);
const writerPods = async () => [...(await picketPods("controller")), ...(await picketPods("bootstrap"))];
const manifests = async (dir) => parseAllDocuments(await kubectl(["kustomize", dir])).map((each) => each.toJS());
const remove = (objects, ...flags) =>
  kubectl(
    ["delete", "--ignore-not-found", ...flags, "-f", "-"],
    JSON.stringify({ apiVersion: "v1", kind: "List", items: objects }),
  );

async function untilHarmful() {
  await expect.poll(() => nodes.taints("lab-node"), SLOW).toEqual([TAINT]);
  await expect.poll(() => nodes.condition("lab-node", "KernelDeadlock"), SLOW).toBeDefined();
  await expect.poll(gates, SLOW).toEqual(["False"]);
  await expect
    .poll(apiService, SLOW)
    .toMatchObject({ ownerReferences: [{ kind: "ClusterRole" }], spec: { service: { namespace: "picket" } } });
}

/** A gate that is open stays so until a probe fails, so the pod is replaced. */
async function reinstall(dir = overlay) {
  await kubectl(["delete", "pods,events", "--all", "-n", namespace]);
  await applyAndWait(dir);
  await untilHarmful();
}

async function expectNothingLeft() {
  await expect.poll(state, SLOW).toEqual(before);
  expect([await gates(), await warnings()]).toEqual([["True"], ["Deployment/web"]]);
}

beforeAll(async () => {
  namespace = await createNamespace();
  nodes = await NodeLab.open();
  await nodes.setCondition("lab-node", "Sick", "True");
  const withoutSick = JSON.stringify({ status: { conditions: [{ type: "Sick", $patch: "delete" }] } });
  cleanUp(() => kubectl(["patch", "node", "lab-node", "--subresource=status", "-p", withoutSick]));
  await startEarlierOwner();
  before = await state();
  overlay = overlayWith();
  await install(overlay);
  await startGatedWorkload();
}, 400_000);

test("a rollout, a scale to zero and a stop with no API server undo nothing", async () => {
  await untilHarmful();
  const taints = nodes.followTaints("lab-node");
  const { uid } = (await get("apiservice", API_SERVICE)).metadata;
  const signal = async (name, pods) => {
    for (const { status } of pods) {
      const id = status.containerStatuses[0].containerID.replace("containerd://", "");
      await promisify(execFile)("ctr", ["-n", "k8s.io", "tasks", "kill", "--signal", name, id]);
    }
  };
  const restarts = async () => (await writerPods()).map(({ status }) => status.containerStatuses?.[0].restartCount);
  const uidsOf = (pods) => pods.map(({ metadata }) => metadata.uid);

  const first = uidsOf(await writerPods());
  await kubectl(["rollout", "restart", "-n", "picket", ...WRITERS]);
  await expect.poll(async () => uidsOf(await writerPods()).filter((each) => first.includes(each)), SLOW).toEqual([]);
  await scale(0);
  await expect.poll(writerPods, SLOW).toEqual([]);
  expect([await gates(), (await apiService()).spec.service.namespace]).toEqual([["False"], "picket"]);
  await scale(1);
  await expect.poll(unready, SLOW).toEqual([]);
  expect(await refusals()).toEqual([]);

  const pods = await writerPods();
  await lab("stop-api");
  await signal("SIGTERM", pods);
  const tasks = async () => (await promisify(execFile)("ctr", ["-n", "k8s.io", "tasks", "list", "-q"])).stdout;
  for (const { status } of pods)
    await expect.poll(tasks, SLOW).not.toContain(status.containerStatuses[0].containerID.slice(-64));
  await lab("start-api");
  await expect.poll(restarts, SLOW).toEqual([1, 1]);
  const lastWords = await kubectl(["logs", "-n", "picket", "deployment/picket-controller", "--previous"]);
  expect(lastWords).toContain("stopping without a finished clean-up");
  await expect.poll(unready, SLOW).toEqual([]);

  await untilHarmful();
  expect([[...taints], (await get("apiservice", API_SERVICE)).metadata.uid]).toEqual([[TAINT], uid]);
}, 400_000);

test("removing two components, and their rights first, lifts the taint and gives the APIService back", async () => {
  const noMetrics = envPatch("bootstrap", { PICKET_RESOURCE_METRICS: "false" });
  const rights = (await manifests(overlay)).filter(({ metadata }) =>
    /^picket-(taints|register-resource)/.test(metadata.name),
  );
  await remove(rights);
  const reduced = await manifests(overlayWith({ components: [], patches: [withoutProbing, noMetrics] }));
  await apply(...reduced.filter(({ kind }) => kind === "Deployment"));

  await expect.poll(() => nodes.messages("lab-node", "TaintRemoved"), SLOW).toHaveLength(1);
  await expect.poll(state, SLOW).toMatchObject({ apiService: before.apiService, copies: "" });
  expect([await apiService(), nodes.taints("lab-node"), await gates()]).toEqual([before.apiService, [], ["False"]]);
  const mayPatchNodes = async () =>
    (await get("clusterrole", "picket-controller-removal")).rules.some(
      ({ resources, verbs }) => resources.includes("nodes") && verbs.includes("patch"),
    );
  await expect.poll(mayPatchNodes, SLOW).toBe(false);
}, 400_000);

test("a prune in the background, workloads first and with two replicas, that keeps the namespace as Helm does", async () => {
  const doubled = overlayWith({
    replicas: ["controller", "bootstrap"].map((name) => ({ name: `picket-${name}`, count: 2 })),
  });
  await reinstall(doubled);
  await remove((await manifests(doubled)).filter(({ kind }) => kind !== "Namespace").reverse());
  await expectNothingLeft();
}, 400_000);

test("a prune in the foreground that takes every right away well before the workloads", async () => {
  await reinstall();
  const all = await manifests(overlay);
  await remove(
    all.filter(({ kind }) => RBAC.includes(kind)),
    "--cascade=foreground",
  );
  const log = () => kubectl(["logs", "-n", "picket", "deployment/picket-controller"]);
  await expect.poll(log, SLOW).toContain("no longer leading");
  expect(nodes.taints("lab-node")).toEqual([TAINT]);
  await remove(all, "--cascade=foreground");
  await expectNothingLeft();
}, 400_000);

test("deleting the namespace alone", async () => {
  await reinstall();
  await kubectl(["delete", "namespace", "picket"]);
  await remove((await manifests(overlay)).filter(({ kind }) => RBAC.includes(kind)));
  await expectNothingLeft();
}, 400_000);

test("with Picket down the deletion still ends, and picket uninstall mends the rest", async () => {
  await reinstall();
  await scale(0);
  await expect.poll(writerPods, SLOW).toEqual([]);
  await kubectl(["delete", "-k", overlay]);
  expect([await apiService(), nodes.taints("lab-node"), await gates()]).toEqual([undefined, [TAINT], ["False"]]);

  expect(await runPicket(["uninstall"])).toMatchObject({ code: 0, stdout: expect.stringContaining("Deployment") });
  await expectNothingLeft();
}, 400_000);

test("kubectl delete -k leaves no APIService of an earlier owner that has gone since", async () => {
  await reinstall();
  await kubectl(["delete", "service", "-n", namespace, "old-metrics"]);
  await kubectl(["delete", "-k", overlay]);
  before = { ...before, apiService: undefined, objects: [] };
  await expectNothingLeft();

  expect((await runPicket(["uninstall", "--remove-gates"])).stdout).toContain("web: removed the readiness gate");
  await kubectl(["rollout", "status", "-n", namespace, "deployment/web", "--timeout=120s"]);
  await expect.poll(gates, SLOW).toEqual([undefined]);
}, 400_000);
