import { createNamespace, kubectl } from "@picket/testkit/cluster";
import { expect, test } from "vitest";
import { applyProbe, envPatch, install, METRICS_API, overlayOf, SLOW } from "../testing/installation.ts";

const scaleMetricsApi = (replicas) =>
  kubectl(["scale", "-n", "picket", "deployment/picket-metrics-api", `--replicas=${replicas}`]);

test("while metrics-api is down its group is withdrawn, so that namespaces can be deleted, and then it comes back", async () => {
  // As where the provider serves metrics.k8s.io, so that status.picket.dev is Picket's only group.
  await install(overlayOf("single", { patches: [envPatch("bootstrap", { PICKET_RESOURCE_METRICS: "false" })] }));
  const [kept, doomed] = await Promise.all([createNamespace(), createNamespace()]);
  await applyProbe(kept, "self", [`${METRICS_API}/healthz`]);
  const targets = () => kubectl(["get", "targets", "-n", kept]);
  await expect.poll(targets, SLOW).toContain("passing");
  const annotations = () =>
    kubectl(["get", "apiservice/v1alpha1.status.picket.dev", "-o=jsonpath={.metadata.annotations}"]);
  await expect.poll(annotations, SLOW).not.toContain("probation");

  await scaleMetricsApi(0);
  await kubectl(["wait", "--for=condition=Available=False", "--timeout=60s", "apiservice/v1alpha1.status.picket.dev"]);
  const startedMs = Date.now();
  await kubectl(["delete", "namespace", doomed, "--timeout=240s"]);
  console.log(`the namespace was deleted in ${Math.round((Date.now() - startedMs) / 1000)} s`);

  await scaleMetricsApi(1);
  await expect.poll(targets, SLOW).toContain("passing");
}, 600_000);
