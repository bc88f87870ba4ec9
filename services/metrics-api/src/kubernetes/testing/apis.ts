import { Kube } from "@picket/kube";
import { runService } from "@picket/service";
import { background, testLog } from "@picket/testkit";
import { expect, vi } from "vitest";
import { followCertificate } from "../../ports/certificate.ts";
import { addSecurePort, autoscalingApis } from "../index.ts";
import { call, secureAddressIn } from "./client.ts";
import { startStandInCluster } from "./cluster.ts";

export const NOW_MS = Date.parse("2026-03-01T12:00:00.750Z");

/** The secure port in this process, over data that the test gives. */
export async function startApis({
  nodes = [],
  pods = [],
  targets = [],
  probers = [],
  trustedProbeNamespaces = [],
  adapter,
  cluster,
} = {}) {
  cluster ??= await startStandInCluster();
  const usage = {
    node: (name) => nodes.find((node) => node.name === name),
    nodes: (filter) => nodes.filter(filter),
    pod: (namespace, name) => pods.find((pod) => pod.namespace === namespace && pod.name === name),
    pods: (namespace, filter) => pods.filter((pod) => (namespace ?? pod.namespace) === pod.namespace && filter(pod)),
    eachPod: (namespace, filter) => usage.pods(namespace, filter),
  };
  const probes = { targets: () => targets, probers: () => probers };
  const { log, lines } = testLog();
  const kube = await Kube.load(cluster.kubeconfig, {});
  const ownFaults = new Map();
  const listen = { host: "127.0.0.1", port: 0 };
  background((signal) =>
    runService("metrics-api", { listen, log, version: "test" }, signal, async (service) => {
      service.defer(() => kube.close());
      const platform = { service, kube, clock: { nowMs: () => NOW_MS }, ownFaults };
      const port = { listen, createTlsServer: await followCertificate(platform, cluster), waitingFor: () => undefined };
      const groups = await autoscalingApis(
        platform,
        { usage, windowMs: 15_000, probes },
        { trustedProbeNamespaces, adapter },
      );
      await addSecurePort(platform, port, groups);
    }),
  );
  const address = await vi.waitFor(() => secureAddressIn(lines), 30_000);
  const get = (path, options = cluster.as("alice")) => call(address, path, options);
  if (!cluster.failing) await vi.waitFor(async () => expect((await get("/readyz")).body).toBe("ok"), 30_000);
  return { cluster, get, lines, ownFaults };
}
