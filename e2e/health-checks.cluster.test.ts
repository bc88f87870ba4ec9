import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { cleanUp, ROOT, scrape, startNats, valueIn } from "@picket/testkit";
import { apply, kubectl } from "@picket/testkit/cluster";
import { beforeAll, expect, test } from "vitest";
import {
  conditionOf,
  controllerKubeconfig,
  healthCheck,
  openNamespace,
  pod,
  podTemplate,
  startReady,
  withoutRepeats,
} from "./testing/health-checks.ts";

const GATE = "picket.dev/web";
const WEB = {
  script: "touch /tmp/ready /tmp/live; httpd -p 8080 -h /tmp",
  container: { ports: [{ name: "http", containerPort: 8080 }] },
  readinessGates: [{ conditionType: GATE }],
};
const get = (path, more) => ({ httpGet: { path, port: "http" }, periodSeconds: 1, failureThreshold: 2, ...more });

let kubeconfig;
beforeAll(async () => {
  kubeconfig = await controllerKubeconfig();
  cleanUp(() => kubectl(["delete", "crd", "healthchecks.picket.dev"]));
});

async function startPlatform(...flags) {
  const nats = await startNats();
  const startController = () =>
    startReady("controller", `--nats=${nats.url}`, `--kubeconfig=${kubeconfig}`, "--lease-duration=5s", ...flags);
  const startProber = () => startReady("prober", `--nats=${nats.url}`);
  const [controller, prober] = await Promise.all([startController(), startProber()]);
  return { nats, controller, prober, startController, startProber };
}

async function failuresOf(controller, { namespace }, healthcheck) {
  const labels = { namespace, healthcheck, result: "failure" };
  return valueIn(await scrape(`${controller.url}/metrics`), "picket_healthcheck_runs_total", labels) ?? 0;
}

test("a pod leaves and rejoins its EndpointSlice, and never because Picket is in trouble", async () => {
  const platform = await startPlatform();
  const space = await openNamespace();
  const slices = space.watch({ apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice", plural: "endpointslices" });
  const serving = () => [...slices.objects.values()][0]?.endpoints?.[0]?.conditions.ready;
  const gates = () => withoutRepeats(space.history("web").flatMap((one) => conditionOf(one, GATE)?.status ?? []));
  const inPod = (...command) => space.kubectl("exec", "web", "--", ...command);
  const spec = { selector: { app: "web" }, ports: [{ port: 8080 }] };
  await space.apply(pod("web", WEB), { apiVersion: "v1", kind: "Service", metadata: { name: "web" }, spec });
  // After a file that stops the API server, the controller manager can take a minute to see new objects.
  await expect.poll(serving, { timeout: 90_000 }).toBe(true);

  await space.apply(healthCheck("web", { readinessProbe: get("/ready", { successThreshold: 2 }) }));
  await expect.poll(() => space.condition("web", "Ready")?.status).toBe("True");
  expect(await space.kubectl("get", "healthchecks")).toMatch(/MATCHED +STARTED +READY +LIVE.*\nweb +1 +1 +1 +1 +Ready/);
  expect(gates()).toEqual(["True"]);

  await inPod("rm", "/tmp/ready");
  const brokenMs = performance.now();
  await expect.poll(serving).toBe(false);
  console.log(`left its EndpointSlice ${Math.round(performance.now() - brokenMs)} ms after it broke (2 × 1s)`);
  await expect
    .poll(() => space.status("web"))
    .toMatchObject({
      ready: 0,
      lastFailure: { pod: "web", probe: "readiness", message: expect.stringMatching(/404/) },
    });
  await inPod("touch", "/tmp/ready");
  await expect.poll(serving).toBe(true);
  const metrics = (await scrape(`${platform.controller.url}/metrics`)).filter(
    ({ labels }) => labels.namespace === space.namespace,
  );
  expect(valueIn(metrics, "picket_healthcheck_runs_total", { result: "failure" })).toBeGreaterThanOrEqual(2);
  expect(valueIn(metrics, "picket_healthcheck_run_duration_seconds_count")).toBeGreaterThanOrEqual(6);
  expect(valueIn(metrics, "picket_healthcheck_pods", { state: "ready" })).toBe(1);
  expect(valueIn(metrics, "picket_healthcheck_probe_passing", { probe: "readiness" })).toBe(1);

  platform.controller.kill("SIGKILL");
  await Promise.all([platform.prober.stop(), platform.nats.stop()]);
  const successor = platform.startController();
  await expect.poll(() => space.condition("web", "Ready")).toMatchObject({ status: "Unknown", reason: "NoResults" });
  await platform.nats.start({ wipe: true });
  await Promise.all([successor, platform.startProber()]);
  await expect.poll(() => space.condition("web", "Ready")?.status).toBe("True");
  expect(gates()).toEqual(["True", "False", "True"]);

  await inPod("rm", "/tmp/ready");
  await expect.poll(serving).toBe(false);
  await space.kubectl("delete", "healthcheck", "web");
  await expect.poll(serving).toBe(true);
});

test("a disruption budget holds an eviction back, and the next waits for the replacement across a restart", async () => {
  const platform = await startPlatform("--allow-evict");
  const space = await openNamespace();
  const selector = { matchLabels: { app: "web" } };
  const template = podTemplate("web", { ...WEB, script: "httpd -p 8080 -h /tmp", readinessGates: [] });
  const livenessProbe = get("/live", { terminationGracePeriodSeconds: 7 });
  const metadata = { name: "web" };
  await space.apply(
    { apiVersion: "apps/v1", kind: "Deployment", metadata, spec: { replicas: 2, selector, template } },
    { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata, spec: { selector, maxUnavailable: 0 } },
    pod("bare", WEB),
  );
  await expect.poll(() => space.pods().filter((one) => conditionOf(one, "Ready")?.status === "True")).toHaveLength(3);
  const replicas = () => space.pods().flatMap(({ metadata }) => (metadata.name === "bare" ? [] : metadata.name));
  const originals = replicas();
  const graceOf = (name) =>
    space.history(name).find((one) => one.metadata.deletionTimestamp)?.metadata.deletionGracePeriodSeconds;
  const evicted = () => ["bare", ...originals].filter((name) => graceOf(name) !== undefined);
  await space.apply(
    healthCheck("web", { livenessProbe, onLivenessFailure: "Evict" }),
    healthCheck("bare", { startupProbe: get("/never"), onLivenessFailure: "Evict" }),
  );

  await expect.poll(() => space.condition("web", "EvictionHeld")?.reason).toBe("DisruptionBudget");
  await expect.poll(() => space.condition("bare", "EvictionHeld")?.reason).toBe("NoOwner");
  await expect.poll(() => space.events("bare", "Unhealthy")[0]?.message).toMatch(/^Startup probe failed: .*404/);
  await expect.poll(() => space.events(originals[0], "Unhealthy")[0]?.message).toMatch(/^Liveness probe failed/);
  expect(evicted()).toEqual([]);

  await space.kubectl("delete", "poddisruptionbudget", "web");
  await expect.poll(() => evicted().map(graceOf)).toEqual([7]);
  await expect.poll(() => space.events("web", "Evicted")).toHaveLength(1);
  await platform.controller.stop();
  const successor = await platform.startController();
  await expect.poll(() => space.status("web")).toMatchObject({ matched: 2, started: 2, live: 0 });
  await expect.poll(() => failuresOf(successor, space, "web")).toBeGreaterThanOrEqual(8);
  expect(space.condition("web", "EvictionHeld").reason).toBe("AwaitingReplacement");
  expect([evicted().length, replicas().length]).toEqual([1, 2]);

  await space.kubectl(
    "exec",
    replicas().find((name) => !originals.includes(name)),
    "--",
    "touch",
    "/tmp/live",
  );
  await expect.poll(evicted).toEqual(originals);
  await expect.poll(() => space.events("web", "Evicted")).toHaveLength(2);
});

test("dropped connections are errors until the pod has answered, and failures afterwards", async () => {
  const { controller } = await startPlatform();
  const space = await openNamespace();
  await space.apply(pod("web", WEB));
  await expect.poll(() => conditionOf(space.pod("web"), "Ready")?.status).toBe("True");
  // What a NetworkPolicy would do, in the test cluster's own network namespace.
  const rule = ["INPUT", "-s", space.pod("web").status.podIP, "-p", "tcp", "--sport", "8080", "-j", "DROP"];
  const firewall = (verb) => execFileSync("iptables", ["--wait", verb, ...rule]);
  firewall("-I");
  cleanUp(() => firewall("-D"));

  await space.apply(healthCheck("web", { readinessProbe: get("/ready", { failureThreshold: 1 }) }));
  await expect.poll(() => space.condition("web", "Probing")?.message).toContain("NetworkPolicy");
  expect(await failuresOf(controller, space, "web")).toBe(0);
  expect(conditionOf(space.pod("web"), GATE).status).toBe("True");
  firewall("-D");
  await expect
    .poll(() => space.status("web").answeredPorts)
    .toEqual(["http"])
    .finally(() => firewall("-I"));
  await expect.poll(() => space.status("web")).toMatchObject({ ready: 0, lastFailure: { reason: "TimeoutConnect" } });
});

test("exec, host and Evict do nothing unless the administrator allows them", async () => {
  const { controller } = await startPlatform();
  const space = await openNamespace();
  const selector = { matchLabels: { app: "web" } };
  const deployment = { replicas: 1, selector, template: podTemplate("web", WEB) };
  await space.apply(
    { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" }, spec: deployment },
    healthCheck("exec", { selector, readinessProbe: { exec: { command: ["touch", "/tmp/ran"] }, periodSeconds: 1 } }),
    healthCheck("host", {
      selector,
      readinessProbe: { tcpSocket: { host: "127.0.0.1", port: Number(new URL(controller.url).port) } },
    }),
    healthCheck("evict", { selector, livenessProbe: get("/never"), onLivenessFailure: "Evict" }),
  );
  await expect.poll(() => failuresOf(controller, space, "evict")).toBeGreaterThanOrEqual(4);
  expect(["exec", "host", "evict"].map((name) => space.condition(name, "Accepted").reason)).toEqual([
    "ExecNotAllowed",
    "HostNotAllowed",
    "EvictNotAllowed",
  ]);
  expect(space.status("host").ready).toBe(0);
  expect(space.pods().map(({ metadata }) => metadata.deletionTimestamp)).toEqual([undefined]);
  expect(await space.kubectl("exec", "deployment/web", "--", "ls", "/tmp")).toBe("live\nready\n");

  await space.kubectl("delete", "healthchecks", "--all");
  const ours = () => space.pods()[0].status.conditions.filter(({ type }) => type.startsWith("picket.dev/"));
  await expect.poll(ours).toMatchObject([{ type: GATE, status: "True" }]);
  expect(await failuresOf(controller, space, "evict")).toBe(0);
});

test("the API server refuses the probes that it would refuse in a pod, and no others", async () => {
  await kubectl(["apply", "-f", join(ROOT, "deploy/crds/healthchecks.yaml")]);
  await kubectl(["wait", "--for=condition=Established", "crd/healthchecks.picket.dev"]);
  const tcpSocket = { port: 80 };
  const cases = [
    [true, { startupProbe: { httpGet: { port: "a-1", httpHeaders: [{ name: "A", value: "" }] }, periodSeconds: 0 } }],
    [true, { livenessProbe: { grpc: tcpSocket, successThreshold: 0, terminationGracePeriodSeconds: 1 } }],
    [false, { readinessProbe: { periodSeconds: 1 } }],
    [false, { readinessProbe: { tcpSocket, grpc: tcpSocket } }],
    [false, { readinessProbe: { tcpSocket, terminationGracePeriodSeconds: 5 } }],
    [false, { livenessProbe: { tcpSocket, successThreshold: 2 } }],
    [false, { livenessProbe: { tcpSocket, terminationGracePeriodSeconds: 0 } }],
    [false, { livenessProbe: { tcpSocket, timeoutSeconds: -1 } }],
    [false, { livenessProbe: { exec: { command: [] } } }],
    [false, { livenessProbe: { httpGet: { port: 80, httpHeaders: [{ name: "a_b", value: "" }] } } }],
    ...["80", 0, 65_536, "a--b"].map((port) => [false, { startupProbe: { tcpSocket: { port } } }]),
  ];
  const admits = (object) =>
    kubectl(["create", "--dry-run=server", "-f", "-"], JSON.stringify(object)).then(Boolean, (error) => {
      if (!/is invalid/.test(error.message)) throw error;
      return false;
    });
  for (const [valid, probes] of cases) {
    const verdicts = await Promise.all([pod("a", { container: probes }), healthCheck("a", probes)].map(admits));
    expect(verdicts, JSON.stringify(probes)).toEqual([valid, valid]);
  }
});

test("the policy admits exec and Evict only from users who may exec and evict in that namespace", async () => {
  const policy = join(ROOT, "deploy/components/health-check-actions/policy.yaml");
  await kubectl(["apply", "-f", join(ROOT, "deploy/crds/healthchecks.yaml"), "-f", policy]);
  cleanUp(() => kubectl(["delete", "-f", policy]));
  const { namespace } = await openNamespace();
  const grant = (name, resources) => {
    const rbac = { apiVersion: "rbac.authorization.k8s.io/v1", metadata: { name, namespace } };
    const rules = [{ apiGroups: ["", "picket.dev"], resources: ["healthchecks", ...resources], verbs: ["*"] }];
    return [
      { ...rbac, kind: "Role", rules },
      { ...rbac, kind: "RoleBinding", roleRef: { kind: "Role", name }, subjects: [{ kind: "User", name }] },
    ];
  };
  await apply(...grant("plain", []), ...grant("executor", ["pods/exec"]), ...grant("evictor", ["pods/eviction"]));
  const as = (user, args, object) =>
    kubectl([`--as=${user}`, "-n", namespace, ...args], object && JSON.stringify(object)).then(
      () => "admitted",
      ({ message }) => /the right to create (\S+)/.exec(message)?.[1] ?? message,
    );
  const network = healthCheck("a", { livenessProbe: get("/") });
  const exec = healthCheck("a", { startupProbe: { exec: { command: ["true"] } } });
  const evict = healthCheck("a", { livenessProbe: get("/"), onLivenessFailure: "Evict" });
  const verdicts = (user) =>
    Promise.all([network, exec, evict].map((object) => as(user, ["create", "--dry-run=server", "-f", "-"], object)));

  await expect.poll(() => verdicts("plain")).toEqual(["admitted", "pods/exec", "pods/eviction"]);
  expect(await verdicts("executor")).toEqual(["admitted", "admitted", "pods/eviction"]);
  expect(await verdicts("evictor")).toEqual(["admitted", "pods/exec", "admitted"]);
  await as("executor", ["create", "-f", "-"], exec);
  const reaim = ["patch", "healthcheck/a", "--type=merge", "-p", '{"spec":{"container":"other"}}'];
  expect(await as("plain", reaim)).toBe("pods/exec");
  expect(await as("plain", ["label", "healthcheck/a", "team=shop"])).toBe("admitted");
});
