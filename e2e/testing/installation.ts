import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { startChild } from "@picket/programs";
import { cleanUp, ROOT, runPicket, scrape, tempDir } from "@picket/testkit";
import { apply, kubectl, lab, labDir } from "@picket/testkit/cluster";
import { programPath } from "@picket/testkit/programs";
import { expect, vi } from "vitest";
import { parseAllDocuments } from "yaml";

export const SLOW = { timeout: 300_000, interval: 1000 };
export const METRICS_API = "http://picket-metrics-api.picket.svc.cluster.local:9720";

export const get = async (...args) => JSON.parse(await kubectl(["get", ...args, "-o", "json"]));
export const picketPods = async (name?) =>
  (await get("pods", "-n", "picket", ...(name ? ["-l", `app.kubernetes.io/name=picket-${name}`] : []))).items;
export const probeSeries = () => scrape(`${METRICS_API}/metrics/probes`);

/** The documented way in for people. Resolves with the URL. */
export function portForward() {
  return new Promise((resolve, reject) => {
    const command = ["kubectl", "-n", "picket", "port-forward", "service/picket-metrics-api", ":9720"];
    const child = startChild(command, (line) => {
      const address = /^Forwarding from (127\S+)/.exec(line)?.[1];
      if (address) resolve(`http://${address}`);
    });
    cleanUp(() => child.stop());
    void child.exited.then((how) => reject(new Error(`kubectl port-forward ended (${how})`)));
  });
}

/** Builds the images once for each cluster, and resolves with their archives. */
export async function buildImages() {
  const archives = ["picket.tar", "nats.tar"].map((name) => join(labDir(), name));
  if (!archives.every(existsSync)) {
    await promisify(execFile)(join(ROOT, "e2e/lab/images"), ["build", labDir(), await programPath("nats-server")]);
  }
  return archives;
}

/** An overlay as a user would write one, on top of a shipped overlay and components. */
export function overlayOf(overlay, { components = [], files = {}, ...more } = {}) {
  // Every temporary folder is equally far from the repository.
  const shipped = (path) => relative(tempDir(), join(ROOT, "deploy", path));
  const kustomization = {
    resources: [shipped(`overlays/${overlay}`)],
    components: components.map((name) => shipped(`components/${name}`)),
    images: ["picket", "nats"].map((name) => ({ name, newName: `localhost/${name}`, newTag: "lab" })),
    ...more,
  };
  return tempDir({ "kustomization.yaml": JSON.stringify(kustomization), ...files });
}

export const manifestsOf = async (dir) =>
  parseAllDocuments(await kubectl(["kustomize", dir])).map((document) => document.toJS());
export const workloadsOf = async (dir) => (await manifestsOf(dir)).filter(({ spec }) => spec?.template);

export function envPatch(service, env, kind = "Deployment") {
  const containers = [{ name: "picket", env: Object.entries(env).map(([name, value]) => ({ name, value })) }];
  const metadata = { name: `picket-${service}`, namespace: "picket" };
  return {
    patch: JSON.stringify({ apiVersion: "apps/v1", kind, metadata, spec: { template: { spec: { containers } } } }),
  };
}

/** The workloads that are not yet fully rolled out and ready, and the NATS servers that bootstrap has yet to stop. */
export async function unready() {
  const { items } = await get("deployments,statefulsets,daemonsets,services", "-n", "picket");
  const home = items.map(({ metadata }) => metadata.annotations?.["picket.dev/servers"]).find(Boolean);
  const isReady = ({ kind, metadata, spec, status }) => {
    if (kind === "Service") return true;
    if (kind === "StatefulSet" && home && metadata.name !== home) return spec.replicas === 0 && status.replicas === 0;
    const wanted = spec.replicas ?? status.desiredNumberScheduled;
    const counts = [
      status.readyReplicas ?? status.numberReady,
      status.updatedReplicas ?? status.updatedNumberScheduled,
    ];
    return (
      status.observedGeneration === metadata.generation &&
      [...counts, status.replicas ?? wanted].every((count) => count === wanted)
    );
  };
  return items.filter((item) => !isReady(item)).map(({ metadata }) => metadata.name);
}

export async function applyAndWait(dir) {
  await kubectl(["apply", "-k", dir]);
  try {
    await vi.waitFor(async () => expect(await unready()).toEqual([]), SLOW);
  } catch (error) {
    console.error(await kubectl(["get", "pods,events", "-n", "picket"]), await logs().catch(String));
    throw error;
  }
}

export function logs() {
  return kubectl([
    "logs",
    "-n",
    "picket",
    "-l",
    "app.kubernetes.io/part-of=picket",
    "--tail=200",
    "--prefix",
    "--max-log-requests=30",
  ]);
}

/** Lines that show a service lacking a right. One that starts before bootstrap is done tries to create streams. */
export async function refusals() {
  return (await logs())
    .split("\n")
    .filter((line) => /forbidden|violation/i.test(line) && !line.includes("STREAM.CREATE"));
}

/** The documented way out. Resolves with what `picket uninstall` printed. */
export async function uninstall(dir, { flags = [], beforeDelete = async () => {} } = {}) {
  const { code, stdout, stderr } = await runPicket(["uninstall", ...flags]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  await beforeDelete();
  await kubectl(["delete", "--ignore-not-found", "--timeout=120s", "-k", dir]);
  return stdout;
}

export async function importImages() {
  for (const archive of await buildImages()) await lab("import", archive);
}

export function uninstallAtEnd(dir) {
  cleanUp(async () => {
    if (await kubectl(["get", "namespace", "picket", "--ignore-not-found"])) await uninstall(dir);
  });
}

/** Installs, and uninstalls at the end if the test has not. */
export async function install(dir) {
  await importImages();
  uninstallAtEnd(dir);
  await applyAndWait(dir);
}

export async function applyProbe(namespace, name, targets, spec = {}, labels = {}) {
  const isServed = async () =>
    expect(await kubectl(["get", "--raw", "/apis/monitoring.coreos.com/v1"])).toContain('"probes"');
  await vi.waitFor(isServed, SLOW);
  const whole = {
    interval: "2s",
    prober: { url: "blackbox:9115" },
    targets: { staticConfig: { static: targets } },
    ...spec,
  };
  await apply({
    apiVersion: "monitoring.coreos.com/v1",
    kind: "Probe",
    metadata: { namespace, name, labels },
    spec: whole,
  });
}

/** Everything outside namespaces that an installation could leave behind. */
export async function clusterState() {
  const names = await kubectl(["get", "clusterroles,clusterrolebindings,apiservices", "-o", "name"]);
  const { metadata, spec, status } = await get("node", "lab-node");
  return {
    objects: names.split("\n").filter((name) => /picket-|metrics\.k8s\.io|status\.picket\.dev/.test(name)),
    node: {
      annotations: metadata.annotations,
      taints: spec.taints,
      conditions: status.conditions.map(({ type }) => type).sort(),
    },
  };
}
