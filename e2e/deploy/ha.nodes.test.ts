import { scrape, select, startHttpTarget, valueIn } from "@picket/testkit";
import { createNamespace, kubectl, LAB_ADDRESS, NODES } from "@picket/testkit/cluster";
import { beforeAll, expect, test } from "vitest";
import { catalogOf } from "../../packages/bus/src/catalog.ts";
import { BusNames } from "../../packages/bus/src/names.ts";
import {
  applyProbe,
  get,
  install,
  overlayOf,
  picketPods,
  probeSeries,
  refusals,
  SLOW,
  unready,
} from "../testing/installation.ts";
import { gapsIn } from "../testing/platform.ts";
import { streamsOn } from "../testing/storage.ts";

const PATHS = Array.from({ length: 60 }, (_, n) => `/${n}`);
const INTERVAL_MS = 4000;
const SERVICES = ["bootstrap", "operator", "prober", "controller", "recorder", "metrics-api", "series", "autoscaling"];
let target;

beforeAll(async () => {
  target = await startHttpTarget(undefined, LAB_ADDRESS);
  await install(overlayOf("ha", { components: ["external-metrics", "prober-autoscaling"] }));
  await applyProbe(
    await createNamespace(),
    "web",
    PATHS.map((path) => target.url + path),
    { interval: "4s" },
  );
}, 400_000);

async function moreRuns(count) {
  const fromMs = Date.now();
  await expect
    .poll(() => PATHS.every((path) => target.hits(path).filter((ms) => ms > fromMs).length >= count), SLOW)
    .toBe(true);
}
const intervalsSince = (fromMs) =>
  PATHS.flatMap((path) => gapsIn(target.hits(path).filter((ms) => ms > fromMs))).map((ms) =>
    Math.round(ms / INTERVAL_MS),
  );
const ownMetrics = (pod, port) => scrape(`http://${pod.status.podIP}:${port}/metrics/self`);

/** How many replicas each workload has, and on how many nodes and in how many zones they are. */
async function spread() {
  const nodes = (await get("nodes")).items.map(({ metadata }) => metadata);
  const zoneOf = (node) => nodes.find(({ name }) => name === node).labels["topology.kubernetes.io/zone"];
  const counts = {};
  for (const name of ["nats", ...SERVICES]) {
    const places = (await picketPods(name))
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .map(({ spec }) => spec.nodeName);
    counts[name] = [places.length, new Set(places).size, new Set(places.map(zoneOf)).size];
  }
  return counts;
}
const APART = { nats: [3, 3, 3], ...Object.fromEntries(SERVICES.map((name) => [name, [2, 2, 2]])) };

test("no two replicas share a node or a zone", async () => {
  await expect.poll(spread, SLOW).toEqual(APART);
});

test("every stream has three replicas, and both metrics-api pods have every target", async () => {
  const [server] = await picketPods("nats");
  const streams = Object.values(await streamsOn(server.metadata.name));
  expect(streams.map(({ config }) => config.num_replicas)).toEqual(
    Object.values(catalogOf(new BusNames("default"))).map(() => 3),
  );
  const passing = async (pod) =>
    select(await scrape(`http://${pod.status.podIP}:9720/metrics/probes`), "probe_success").length;
  await expect.poll(async () => Promise.all((await picketPods("metrics-api")).map(passing)), SLOW).toEqual([60, 60]);
  const measured = async () => (await kubectl(["top", "nodes"])).match(/^\S+(?= +\d+m)/gm);
  await expect.poll(measured, SLOW).toEqual(NODES);
  expect(await refusals()).toEqual([]);
});

test("autoscalers and alerts go on without the pages, and autoscalers without their own part", async () => {
  const scale = (name, count) => kubectl(["scale", "-n", "picket", `deployment/picket-${name}`, `--replicas=${count}`]);
  const servers = async () => {
    const ours = (await get("apiservices")).items.filter(({ spec }) => spec.group?.endsWith("metrics.k8s.io"));
    return [...new Set(ours.map(({ spec }) => spec.service.name))];
  };
  const measured = async () => (await kubectl(["top", "nodes"])).match(/^\S+(?= +\d+m)/gm);
  await expect.poll(servers, SLOW).toEqual(["picket-autoscaling"]);

  await scale("metrics-api", 0);
  await expect.poll(() => picketPods("metrics-api"), SLOW).toEqual([]);
  expect(await measured()).toEqual(NODES);
  const series = await scrape("http://picket-series.picket.svc.cluster.local:9720/metrics/probes");
  expect(select(series, "probe_success")).toHaveLength(60);

  await scale("metrics-api", 2);
  await scale("autoscaling", 0);
  await expect.poll(servers, SLOW).toEqual(["picket-metrics-api"]);
  await expect.poll(measured, SLOW).toEqual(NODES);
  await scale("autoscaling", 2);
  await expect.poll(servers, SLOW).toEqual(["picket-autoscaling"]);
});

test("an HPA scales the probers on their load, out and in, with no run doubled or lost", async () => {
  await expect.poll(() => picketPods("prober"), SLOW).toHaveLength(2);
  await expect.poll(unready, SLOW).toEqual([]);
  await moreRuns(2);
  const fromMs = Date.now();
  const setTarget = (averageValue) => {
    const patch = [
      { op: "replace", path: "/spec/metrics/0/external/target/averageValue", value: averageValue },
      { op: "replace", path: "/spec/maxReplicas", value: 3 },
      { op: "add", path: "/spec/behavior", value: { scaleDown: { stabilizationWindowSeconds: 0 } } },
    ];
    return kubectl(["patch", "-n", "picket", "hpa/picket-prober", "--type=json", "-p", JSON.stringify(patch)]);
  };
  await setTarget("1m");
  const working = async () => {
    const counts = await Promise.all(
      (await picketPods("prober")).map(async (pod) =>
        valueIn(await ownMetrics(pod, 9115), "picket_prober_jobs_total", { verdict: "success" }),
      ),
    );
    return counts.filter((count) => count > 0).length;
  };
  await expect.poll(working, SLOW).toBe(3);
  await setTarget("2");
  await expect.poll(() => picketPods("prober"), SLOW).toHaveLength(2);
  await moreRuns(2);
  expect(new Set(intervalsSince(fromMs))).toEqual(new Set([1]));
  expect((await get("hpa", "-n", "picket", "picket-prober")).status.lastScaleTime).toBeDefined();
});

test("probing goes on while each NATS server in turn is replaced", async () => {
  const fromMs = Date.now();
  for (const { metadata } of await picketPods("nats")) {
    await kubectl(["delete", "pod", "-n", "picket", metadata.name]);
    await expect.poll(unready, SLOW).toEqual([]);
    await moreRuns(1);
  }
  await expect
    .poll(async () => select(await probeSeries(), "probe_success").filter(({ value }) => value === 1), SLOW)
    .toHaveLength(60);
  console.log(`longest gap while the servers were replaced: ${Math.max(...intervalsSince(fromMs))} intervals of 4 s`);
  const most = Math.ceil((Date.now() - fromMs) / INTERVAL_MS) + 1;
  expect(Math.max(...PATHS.map((path) => target.hits(path).filter((ms) => ms > fromMs).length))).toBeLessThanOrEqual(
    most,
  );
}, 400_000);

test("a rollout leaves the replicas apart", async () => {
  await kubectl(["rollout", "restart", "deployments", "-n", "picket"]);
  await expect.poll(unready, SLOW).toEqual([]);
  expect(await spread()).toEqual(APART);
});
