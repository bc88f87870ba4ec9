import { startPicket } from "@picket/testkit";
import { startFakeApiServer } from "@picket/testkit/api-server";
import { expect, test } from "vitest";
import { deploymentPod, GATED, healthCheckIn } from "./testing/many-pods.ts";

async function startController(server, env?) {
  const controller = await startPicket(["controller", "--kubeconfig", server.kubeconfig], env);
  await controller.ready();
  await expect.poll(() => server.watches("pods")).toBe(1);
  return controller;
}

const reasonsOn = (server, { metadata }) =>
  server.get("pods", metadata.namespace, metadata.name).status.conditions?.map(({ reason }) => reason);

test("gates and leftover conditions are released where there is no HealthCheck", async () => {
  const server = await startFakeApiServer();
  const conditions = [{ type: "picket.dev/gate", status: "False", reason: "NotReady" }];
  const left = (pod) => server.put("pods", { ...pod, status: { ...pod.status, conditions } });
  const gated = left(deploymentPod("shop", 1, GATED));
  const ungated = left(deploymentPod("shop", 2));
  await startController(server);
  const later = server.put("pods", deploymentPod("blog", 3, GATED));
  const reasons = () => [gated, ungated, later].map((pod) => reasonsOn(server, pod));
  await expect.poll(reasons).toEqual([["NoHealthCheck"], [], ["NoHealthCheck"]]);
});

test("a namespace's first HealthCheck finds the pods that ran before it, and its last one releases them", async () => {
  const server = await startFakeApiServer();
  const pods = [1, 2, 3].map((number) => server.put("pods", deploymentPod("shop", number, GATED)));
  const reasons = () => pods.flatMap((pod) => reasonsOn(server, pod));
  await startController(server);
  for (let round = 0; round < 2; round++) {
    await expect.poll(reasons).toEqual(Array(3).fill("NoHealthCheck"));
    const healthCheck = healthCheckIn("shop");
    server.put("healthchecks", healthCheck);
    const status = () => server.get("healthchecks", "shop", "gate").status;
    await expect.poll(status).toBeDefined();
    expect(status().matched).toBe(3);
    for (const pod of pods) server.put("pods", { ...pod, status: { phase: "Pending" } });
    await expect.poll(reasons).toEqual(Array(3).fill("ContainerNotRunning"));
    server.remove("healthchecks", "shop", "gate");
  }
});

test("pods that no HealthCheck needs take no memory, even through a 410", async () => {
  const server = await startFakeApiServer();
  for (let number = 0; number < 10_000; number++) server.put("pods", deploymentPod(`team-${number % 100}`, number));
  server.put("healthchecks", healthCheckIn("team-0"));
  await startController(server, { NODE_OPTIONS: "--max-old-space-size=64" });
  server.expireWatches("pods");
  const later = server.put("pods", deploymentPod("blog", 1, GATED));
  await expect.poll(() => reasonsOn(server, later)).toEqual(["NoHealthCheck"]);
  await expect.poll(() => server.get("healthchecks", "team-0", "gate").status?.matched).toBe(100);
});
