import { isStatus, type Kube } from "./client.ts";
import { type KubeObject, pathOf, RESOURCES } from "./resources.ts";

/** Creates the CRD if the cluster has none of that name, and says whether it did. One that exists is never altered. */
export async function installCrd(kube: Kube, crd: KubeObject, signal: AbortSignal): Promise<boolean> {
  if (await kube.find(pathOf(RESOURCES.crds, crd.metadata), { signal })) return false;
  try {
    await kube.create(pathOf(RESOURCES.crds), crd, { signal });
    return true;
  } catch (error) {
    if (isStatus(error, 409)) return false;
    throw error;
  }
}
