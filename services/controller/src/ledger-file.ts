import { type KubeObject, type ObjectMeta, pathOf, RESOURCES } from "@picket/kinds/resources";
import type { Kube, RequestOptions } from "@picket/kube";

// Each ledger is JSON in a ConfigMap of the controller's namespace. Its resource version makes limits hold between leaders.

const KEY = "ledger.json";

interface LedgerFile extends Pick<ObjectMeta, "resourceVersion" | "annotations"> {
  readonly text: string | undefined;
}

/** Every field is undefined while the ConfigMap does not exist. */
export async function readLedgerFile(kube: Kube, name: string, options: RequestOptions): Promise<LedgerFile> {
  const path = pathOf(RESOURCES.configMaps, { namespace: kube.namespace, name });
  const found = await kube.find<KubeObject & { data?: Record<string, string> }>(path, options);
  const { resourceVersion, annotations } = found?.metadata ?? {};
  return { text: found?.data?.[KEY], resourceVersion, annotations };
}

/** Rejects with a 409 unless the ConfigMap is still at the version given. An annotation that is null is removed. */
export async function writeLedgerFile(
  kube: Kube,
  metadata: Pick<ObjectMeta, "name" | "resourceVersion"> & { annotations?: Record<string, null> },
  ledger: object,
  options: RequestOptions,
): Promise<void> {
  const { namespace } = kube;
  const { name, resourceVersion } = metadata;
  // The server would skip a write that changes nothing, so each one names the version that it replaces.
  const text = JSON.stringify({ ...ledger, replaces: resourceVersion });
  const body = {
    metadata: { ...metadata, labels: { "app.kubernetes.io/managed-by": "picket" } },
    data: { [KEY]: text },
  };
  if (resourceVersion) await kube.patch(pathOf(RESOURCES.configMaps, { namespace, name }), "merge", body, options);
  else await kube.create(pathOf(RESOURCES.configMaps, { namespace }), body, options);
}

export function newerLedgerError(name: string, format: number): Error {
  return new Error(`the ConfigMap ${name} holds format ${format}, from a newer Picket; upgrade this one`);
}
