import { join } from "node:path";
import { cleanUp, runPicket, valueIn } from "@picket/testkit";
import { createNamespace, kubectl, lab, NODES, useDefaultStorageClass } from "@picket/testkit/cluster";
import { beforeAll, expect, test, vi } from "vitest";
import { makeImages, RCLONE_IMAGE, smallestCluster, untilServed, userIn } from "../etcd/testing/lab.ts";
import {
  applyProbe,
  get,
  install,
  METRICS_API,
  overlayOf,
  picketPods,
  portForward,
  probeSeries,
  refusals,
  SLOW,
  workloadsOf,
} from "../testing/installation.ts";

// One cluster has the admission rules of both GKE and OpenShift, a cloud's disks, and a Windows node.

const rules = (name) => join(import.meta.dirname, "admission", name);
const RANGE = "openshift.io/sa.scc.uid-range";

async function restartApi(...flags) {
  await lab("stop-api");
  await lab("start-api", ...flags);
}

const firstUserOf = async (namespace) =>
  (await get("namespace", namespace)).metadata.annotations?.[RANGE]?.split("/")[0];

/** Asks the API server for a pod of each workload of an overlay. Resolves with why it refuses, by the pod's name. */
async function refusedPods(overlay, namespace) {
  const refused = {};
  for (const {
    metadata: { name },
    spec,
  } of await workloadsOf(overlay)) {
    const claims = (spec.volumeClaimTemplates ?? []).map(({ metadata }) => ({ name: metadata.name, emptyDir: {} }));
    const volumes = [...(spec.template.spec.volumes ?? []), ...claims];
    const pod = { ...spec.template.spec, volumes, serviceAccountName: "default" };
    const manifest = JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { namespace, name }, spec: pod });
    await kubectl(["create", "--dry-run=server", "-f", "-"], manifest).catch(({ message }) => {
      refused[name] = message;
    });
  }
  return refused;
}

let withoutQuota;
let namespace;

beforeAll(async () => {
  cleanUp(() => restartApi());
  await restartApi(
    `--admission-control-config-file=${rules("gke.yaml")}`,
    // OpenShift has this plugin on.
    "--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
    "--feature-gates=MutatingAdmissionPolicy=true",
    "--runtime-config=admissionregistration.k8s.io/v1beta1=true",
  );
  withoutQuota = await refusedPods(overlayOf("single"), await createNamespace());

  await kubectl(["apply", "-f", rules("openshift.yaml")]);
  cleanUp(() => kubectl(["delete", "-f", rules("openshift.yaml")]));
  await vi.waitFor(async () => {
    namespace = await createNamespace();
    expect(await firstUserOf(namespace)).toBeDefined();
  }, SLOW);

  await useDefaultStorageClass("zonal");
  await lab("fake-node", "windows");
  cleanUp(() => kubectl(["delete", "-n", "kube-node-lease", "lease/windows", "node/windows"]));
  await kubectl(["label", "node", "windows", "kubernetes.io/os=windows"]);
  await install(overlayOf("single", { components: ["openshift", "etcd"] }));
});

test("GKE's rule refuses the critical pods where the quota is missing", () => {
  const refusal = expect.stringContaining("insufficient quota to match these scopes");
  expect(withoutQuota).toMatchObject({
    "picket-nats": refusal,
    "picket-controller": refusal,
    "picket-metrics-api": refusal,
    "picket-node-agent": refusal,
  });
  expect(withoutQuota).not.toHaveProperty("picket-prober");
});

test("OpenShift's rules refuse every pod without the component, and the agent under any other account", async () => {
  const outOfRange = expect.stringContaining("runAsUser must be in the namespace's range");
  const onTheHost = expect.stringContaining("the host's network, processes and ports are not allowed");
  expect(await refusedPods(overlayOf("single"), "picket")).toEqual({
    "picket-nats": outOfRange,
    "picket-nats-single": outOfRange,
    "picket-bootstrap": outOfRange,
    "picket-operator": outOfRange,
    "picket-prober": outOfRange,
    "picket-controller": outOfRange,
    "picket-recorder": outOfRange,
    "picket-metrics-api": outOfRange,
    "picket-node-agent": onTheHost,
  });
  const adapted = overlayOf("ha", { components: ["etcd", "openshift"] });
  expect(await refusedPods(adapted, "picket")).toEqual({ "picket-node-agent": onTheHost });
});

test("every pod is on Linux, and all but the agents run as the namespace's user", async () => {
  const user = await firstUserOf("picket");
  const pods = (await picketPods()).filter(({ metadata }) => !metadata.deletionTimestamp);
  expect(new Set(pods.map(({ spec }) => spec.nodeName))).toEqual(new Set(NODES));
  for (const { metadata } of pods) {
    const ids = metadata.name.includes("node-agent") ? "uid=0 gid=0" : `uid=${user} gid=0`;
    const said = await kubectl(["exec", "-n", "picket", metadata.name, "--", "id"]);
    expect(said.replaceAll("(root)", ""), metadata.name).toContain(ids);
  }
});

test("as that user, Picket probes, pings, measures, and lets a forwarded port in", async () => {
  await applyProbe(namespace, "http", [`${METRICS_API}/healthz`]);
  await applyProbe(namespace, "ping", ["127.0.0.1"], { module: "icmp" });
  const successOf = async (name) =>
    valueIn(await probeSeries(), "probe_success", { job: `probe/${namespace}/${name}` });
  await expect.poll(async () => [await successOf("http"), await successOf("ping")], SLOW).toEqual([1, 1]);
  await expect.poll(() => kubectl(["top", "pods", "-n", "picket"]), SLOW).toMatch(/picket-prober-\S+ +\d+m/);
  expect(await runPicket(["status", `--server=${await portForward()}`])).toMatchObject({
    stdout: expect.stringContaining("passing"),
  });
  expect((await fetch(`${METRICS_API}/api/v1/targets`)).status).toBe(401);
});

test("an etcd cluster forms on disks that need fsGroup, and is backed up and restored", async () => {
  const { newer } = await makeImages();
  const user = userIn(namespace);
  await untilServed();
  await user.create("EtcdCluster", "demo", smallestCluster(newer, { size: 1 }));
  await user.settled("demo");
  await user.claim("backups", "zonal");
  const store = { volume: { claimName: "backups" } };
  await user.create("EtcdBackup", "once", { clusterName: "demo", store, rcloneImage: RCLONE_IMAGE });
  await user.until("etcdbackup/once", "Stored");
  const clusterSpec = smallestCluster(newer, { size: 1, storage: { storageClassName: "network" } });
  await user.create("EtcdRestore", "back", {
    backupName: "once",
    clusterName: "back",
    clusterSpec,
    rcloneImage: RCLONE_IMAGE,
  });
  await user.until("etcdrestore/back", "Restored");

  const pods = (await user.read("pods")).items;
  const assigned = Number(await firstUserOf(namespace));
  expect(pods.length).toBeGreaterThan(2);
  for (const { spec } of pods) {
    expect(spec).toMatchObject({
      nodeSelector: { "kubernetes.io/os": "linux" },
      securityContext: { runAsUser: assigned },
    });
  }
  expect(await refusals()).toEqual([]);
});
