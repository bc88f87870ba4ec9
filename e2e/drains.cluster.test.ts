import { pathOf, RESOURCES } from "@picket/kube";
import { every } from "@picket/service/tasks";
import { background, cleanUp, scrape, valueIn } from "@picket/testkit";
import { apply, createNamespace, kubectl } from "@picket/testkit/cluster";
import { expect, test } from "vitest";
import { budgetOf, installRemediator, REMEDIATION_TEMPLATE, remediations, serviceOf } from "./testing/draining.ts";
import { NodeLab, rulesFile, startController } from "./testing/tainting.ts";

// The nodes have no kubelet, so the test says which pods are ready. e2e/deploy/drains.many-nodes.test.ts moves real ones.

test("budgets, last backends and bare pods hold a drain up; then come the hand-off and the release", async () => {
  const [lab, namespace] = await Promise.all([NodeLab.open(), createNamespace(), installRemediator()]);
  cleanUp(() => kubectl(["delete", "--ignore-not-found", "configmap/picket-drain-ledger"]));
  await lab.addNodes("a", "b", "c");
  const beat = () => Promise.all(["a", "b", "c"].map((name) => lab.setCondition(name, "Ready", "True")));
  await beat();
  background((signal) => every(10_000, signal, beat));
  let pods = 0;
  const addPod = async (name, node, hasOwner = true) => {
    const { signal } = new AbortController();
    // No controller looks after pods of a Node, and the garbage collector finds their owner.
    const owner = { apiVersion: "v1", kind: "Node", name: "lab-node", uid: lab.node("lab-node").metadata.uid };
    const ownerReferences = hasOwner ? [{ ...owner, controller: true }] : [];
    const metadata = { namespace, name, labels: { app: name.split("-")[0] }, ownerReferences };
    const spec = { nodeName: node, terminationGracePeriodSeconds: 0, containers: [{ name: "main", image: "none" }] };
    await lab.kube.create(pathOf(RESOURCES.pods, { namespace }), { metadata, spec }, { signal });
    pods++;
    const status = { phase: "Running", podIP: `10.99.0.${pods}`, conditions: [{ type: "Ready", status: "True" }] };
    await lab.kube.patch(pathOf(RESOURCES.pods, metadata, "status"), "merge", { status }, { signal });
  };
  const podsOnA = async () =>
    (await kubectl(["get", "pods", "-n", namespace, "--field-selector=spec.nodeName=a", "-o=name"])).match(
      /(?<=pod\/).+/g,
    );
  await apply(serviceOf(namespace, "web"), budgetOf(namespace, "db", 1));
  await Promise.all([addPod("web-1", "a"), addPod("db-1", "a"), addPod("job-1", "a"), addPod("bare-1", "a", false)]);
  await expect.poll(() => kubectl(["get", "endpointslices", "-n", namespace])).toContain("10.99.0.");

  const rule = { enable: true, condition: { type: "Sick" }, drain: true, remediationTemplate: REMEDIATION_TEMPLATE };
  const settings = { customConditionToTaint: [rule], maxTaintedNode: 3, releaseAfter: "0s" };
  const rules = rulesFile([], { ...settings, drain: { after: "0s", gap: "0s", maxConcurrent: 3 } });
  const controller = await startController(`--config=${rules.path}`);
  await kubectl(["cordon", "b"]);
  await Promise.all(["a", "b"].map((name) => lab.setCondition(name, "Sick", "True")));
  await expect
    .poll(() => lab.messages("a", "DrainBlocked"))
    .toContain(
      `The drain is blocked by ${namespace}/db-1 (The disruption budget db needs 1 healthy pods and has 1 currently), ` +
        `${namespace}/web-1 (it is the last passing backend of the Service ${namespace}/web)`,
    );
  expect(await podsOnA()).toEqual(["bare-1", "db-1", "web-1"]);
  expect(valueIn(await scrape(`${controller.url}/metrics`), "picket_drain_nodes", { state: "blocked" })).toBe(1);

  await Promise.all([addPod("web-2", "c"), addPod("db-2", "c")]);
  await expect
    .poll(() => lab.messages("a", "DrainFinished"))
    .toEqual([`Drained, but for ${namespace}/bare-1 (nothing would replace it)`]);
  expect(await remediations()).toEqual([["b", { strategy: "power" }]]);
  await kubectl(["delete", "pod", "bare-1", "-n", namespace]);
  await expect.poll(async () => (await remediations()).map(([name]) => name)).toEqual(["a", "b"]);

  await Promise.all(["a", "b"].map((name) => lab.setCondition(name, "Sick", "False")));
  const released = "Released the node, because it has been sound for 0s; deleted the Reboot default/";
  await expect
    .poll(() => ["a", "b"].flatMap((name) => lab.messages(name, "DrainReleased")))
    .toEqual([`${released}a; uncordoned it`, `${released}b; left its cordon, which is not Picket's`]);
  await expect.poll(() => ["a", "b"].map((name) => lab.node(name).spec.unschedulable)).toEqual([undefined, true]);
  expect(await remediations()).toEqual([]);
});
