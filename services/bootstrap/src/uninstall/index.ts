import { type KubeObject, pathOf, RESOURCES } from "@picket/kube";
import { API_GROUPS, type ApiGroup, planRelease } from "../api-plan.ts";
import { listApiServices, takeStep } from "../api-services.ts";
import { act, type Removal } from "./cluster.ts";
import { releaseGates } from "./gates.ts";
import { clearNodes } from "./nodes.ts";
import { emptySpools, stopWriters } from "./workloads.ts";

const CRDS = ["probes.monitoring.coreos.com", "healthchecks.picket.dev"];

/** Undoes what Picket did outside its own manifests. Every step is safe to repeat. */
export async function uninstall(removal: Removal, { deleteCrds }: { deleteCrds: boolean }): Promise<void> {
  const { kube, namespace, signal, say } = removal;
  await stopWriters(removal);

  const apiServices = await listApiServices(kube, signal);
  for (const step of (Object.keys(API_GROUPS) as ApiGroup[]).flatMap((group) =>
    planRelease(group, apiServices, namespace),
  )) {
    const done = step.action === "restore" ? "given back to its earlier owner" : "deleted";
    await act(removal, `apiservice/${step.object.metadata.name}: ${done}`, () => takeStep(kube, step, signal));
  }
  await clearNodes(removal);
  const gated = await releaseGates(removal);
  await emptySpools(removal);

  for (const name of CRDS) {
    const path = pathOf(RESOURCES.crds, { name });
    const crd = await kube.find<KubeObject & { metadata: { managedFields?: { manager: string }[] } }>(path, { signal });
    // One that another tool has since applied is that tool's too.
    const managers = new Set(crd?.metadata.managedFields?.map(({ manager }) => manager));
    managers.delete("kube-apiserver");
    if (!managers.has("picket") || managers.size > 1) continue;
    if (deleteCrds) await act(removal, `crd/${name}: deleted, with its objects`, () => kube.delete(path, { signal }));
    else say(`crd/${name}: kept, with its objects; --delete-crds removes them`);
  }

  if (gated.length > 0) {
    say("\nThese still name a readiness gate of Picket's. Remove it, or their new pods will never become ready:");
    for (const line of gated) say(`  ${line}`);
  }
  say('\nNow remove the rest with "kubectl delete --ignore-not-found -k" and the overlay that you applied.');
}
