import { Informer, RESOURCES } from "@picket/kube";
import { every } from "@picket/service/tasks";
import { background, cleanUp, runPicket, testLog, valueIn } from "@picket/testkit";
import { kubectl, labKube, NODES } from "@picket/testkit/cluster";
import { expect, test } from "vitest";
import { conditionOf, healthCheck, openNamespace, pod } from "../testing/health-checks.ts";
import {
  applyAndWait,
  applyProbe,
  get,
  importImages,
  overlayOf,
  picketPods,
  portForward,
  probeSeries,
  uninstallAtEnd,
  unready,
} from "../testing/installation.ts";
import { importReleasedImages, releasedOverlayOf } from "../testing/released.ts";
import { monitoredFiles, USERS_SETTINGS } from "./testing/sick-node.ts";
import { startWitness } from "./testing/witness.ts";

const SICK = NODES[1];
const TAINT = "picket.dev/DiskFault";
const GATE = "picket.dev/web";
const ROLLOUT = { timeout: 600_000, interval: 2000 };
/** Each look starts kubectl or picket, which would take the CPU that the cluster needs. */
const SLOW = { timeout: 200_000, interval: 3000 };

const hasTaint = (node) => (node.spec.taints ?? []).some(({ key }) => key === TAINT);

/**
 * A metrics-api of 0.1 asks no kubelet, so it lacks a node whose agent is slow to be replaced. It also closes its port
 * before the API server has heard that it stops, which fails requests for a moment.
 */
function isFaultOfRelease({ from, seconds, amiss }, releasedApiGoneMs) {
  const lacksOneNode = amiss.startsWith("only ") && amiss.match(/lab-node/g)?.length >= NODES.length - 1;
  const isBriefFailure = !amiss.startsWith("only ") && seconds < 5;
  return Date.parse(from) < releasedApiGoneMs && (lacksOneNode || isBriefFailure);
}

/** What a user can read of all that Picket has stored. */
async function storedState() {
  const server = await portForward();
  const api = async (path) => (await fetch(`${server}/api/v1/${path}`)).json();
  const { events, problems } = await api(`problems?node=${SICK}`);
  const [slow] = (await api("targets?search=slow")).targets;
  const { metadata, spec } = await get("node", SICK);
  return {
    events: events.filter(({ reason }) => reason === "Hiccup").map(({ message, time }) => ({ message, time })),
    stuck: problems.filter(({ type }) => type === "DriverStuck").map(({ status, since }) => ({ status, since })),
    slow: { id: slow.id, state: slow.state },
    taints: spec.taints,
    ownTaints: JSON.parse(metadata.annotations["picket.dev/taints"]).taints,
  };
}

test.each(["single", "ha"])(
  "one apply upgrades %s, with no false failure, no loss and no gap in usage",
  async (name) => {
    const user = await openNamespace();
    const files = await monitoredFiles(SICK);
    // Its namespace may outlast this test, and the next installation would find the Probes.
    cleanUp(() => user.kubectl("delete", "probes", "--all"));
    const today = overlayOf(name, USERS_SETTINGS);
    await Promise.all([importReleasedImages(), importImages()]);
    uninstallAtEnd(today);
    await applyAndWait(releasedOverlayOf(name, USERS_SETTINGS));

    const script = "echo ok >/tmp/index.html; httpd -p 8080 -h /tmp";
    await user.apply(pod("web", { script, readinessGates: [{ conditionType: GATE }] }));
    const httpGet = { path: "/", port: 8080 };
    const probe = { httpGet, periodSeconds: 2, timeoutSeconds: 2 };
    const check = healthCheck("web", { readinessProbe: probe, livenessProbe: probe });
    await expect.poll(() => user.apply(check), SLOW).toContain("created");
    await expect.poll(() => conditionOf(user.pod("web"), "Ready")?.status, SLOW).toBe("True");
    const web = `http://${user.pod("web").status.podIP}:8080/`;
    await expect.poll(async () => (await fetch(web)).status, SLOW).toBe(200);
    await applyProbe(user.namespace, "fast", [web], { interval: "5s" });
    await applyProbe(user.namespace, "slow", [web], { interval: "24h" });
    await files.hiccup();
    await files.log("stuck");
    await files.fallSick();
    await expect.poll(storedState, SLOW).toMatchObject({
      events: [{ message: "hiccup 0" }],
      stuck: [{ status: "True" }],
      slow: { state: "passing" },
      taints: [{ key: TAINT }],
    });
    await expect.poll(() => user.kubectl("top", "pod", "web"), SLOW).toContain("web");
    await expect.poll(async () => (await kubectl(["top", "nodes"])).match(/lab-node-\d +\d/g), SLOW).toHaveLength(3);
    const before = await storedState();

    const nodeVersions = [];
    const onChange = (name, node) => name === SICK && nodeVersions.push(node);
    const nodes = new Informer(await labKube(), RESOURCES.nodes, testLog().log, { onChange });
    background((signal) => nodes.run(signal));
    const podVersionsBefore = user.history("web").length;
    const witness = await startWitness(user.namespace, 1);
    const hiccups = background((signal) => every(10_000, signal, files.hiccup));
    const startedMs = Date.now();
    await kubectl(["apply", "-k", today]);
    const images = async (service?) =>
      (await picketPods(service)).flatMap(({ spec }) => spec.containers.map(({ image }) => image));
    await expect.poll(() => images("metrics-api"), ROLLOUT).not.toContain("localhost/picket:released");
    const releasedApiGoneMs = Date.now();
    await expect.poll(unready, ROLLOUT).toEqual([]);
    await expect.poll(async () => (await images()).filter((image) => !image.endsWith(":lab")), SLOW).toEqual([]);
    const doctor = async () =>
      runPicket(["doctor", "bus", "storage", "rbac", "apiservices", `--server=${await portForward()}`]);
    await expect.poll(doctor, SLOW).toMatchObject({ code: 0, stdout: expect.not.stringContaining("FAILED") });
    await expect.poll(() => kubectl(["get", "targets", "-A"]), SLOW).toContain("passing");
    await hiccups.stop();
    const { usageGaps, probingGaps, failures } = await witness.stop();
    console.log(`upgraded in ${(Date.now() - startedMs) / 1000} s`, { usageGaps, probingGaps });

    const gaps = usageGaps.filter((gap) => !isFaultOfRelease(gap, releasedApiGoneMs));
    expect.soft({ gaps, failures }).toEqual({ gaps: [], failures: [] });
    expect.soft(new Set(nodeVersions.map(hasTaint))).toEqual(new Set([true]));
    const gates = user
      .history("web")
      .slice(podVersionsBefore - 1)
      .map((one) => conditionOf(one, GATE).status);
    expect.soft(new Set(gates)).toEqual(new Set(["True"]));
    expect.soft(user.events("web", "Unhealthy")).toEqual([]);
    const events = [...before.events, ...files.hiccups.slice(1).map((message) => ({ message }))];
    await expect.poll(storedState, SLOW).toMatchObject({ ...before, events });
    const written = async () =>
      (await get("events", "-A", `--field-selector=reason=Hiccup,involvedObject.name=${SICK}`)).items;
    const writtenCount = async () => (await written()).reduce((sum, { count }) => sum + count, 0);
    await expect.poll(writtenCount, SLOW).toBe(files.hiccups.length);

    const sharedKey = async () => (await get("secret", "-n", "picket", "picket-node-agent")).data["tls.key"];
    await expect.poll(sharedKey, SLOW).toBeFalsy();

    // Today's release has taken over what the last one began.
    await files.recover();
    await expect.poll(async () => hasTaint(await get("node", SICK)), SLOW).toBe(false);
    await user.kubectl("exec", "web", "--", "rm", "/tmp/index.html");
    await expect.poll(() => conditionOf(user.pod("web"), GATE).status, SLOW).toBe("False");
    const job = `probe/${user.namespace}/fast`;
    await expect.poll(async () => valueIn(await probeSeries(), "probe_success", { job }), SLOW).toBe(0);
    await kubectl(["delete", "events", "-A", "--field-selector=reason=Hiccup"]);
  },
);
