import { isDeepStrictEqual } from "node:util";
import { conditionOf } from "@picket/kinds/conditions";
import type { ApiService } from "@picket/kinds/core";
import { type KubeObject, pathOf, RESOURCES } from "@picket/kinds/resources";
import { ignoreStatus, type Kube } from "@picket/kube";
import * as z from "zod";
import { API_GROUPS, API_SERVICES, type ApiGroup, describeServer, isPickets, planRelease } from "./api-services.ts";

// An original is an APIService as it was before Picket took it over. The one in Picket's APIService goes when
// Kubernetes deletes that with the manifests, so a copy is kept outside Picket's namespace.

export const ORIGINALS = { namespace: "kube-system", name: "picket-replaced-apiservices" };
const PATH = pathOf(RESOURCES.configMaps, ORIGINALS);

/** Each value is a whole manifest, so its `apiVersion` is the format's version. */
const originalFormat = z.looseObject({
  apiVersion: z.literal(API_SERVICES.apiVersion),
  metadata: z.looseObject({ name: z.string() }),
  spec: z.looseObject({ group: z.enum(API_GROUPS), groupPriorityMinimum: z.int(), versionPriority: z.int() }),
});

/** The APIService as `kubectl apply` would take it. */
export function manifestOf({ metadata: { resourceVersion: _, ...metadata }, spec }: ApiService): ApiService {
  return { apiVersion: API_SERVICES.apiVersion, kind: API_SERVICES.kind, metadata, spec };
}

export function findNamed(all: readonly ApiService[], { metadata }: KubeObject): ApiService | undefined {
  return all.find((each) => each.metadata.name === metadata.name);
}

/** The stored copies, with the originals that Picket's APIServices hold in place of any older ones. */
export function mergeOriginals(
  stored: readonly ApiService[],
  all: readonly ApiService[],
  namespace: string,
): ApiService[] {
  const held = API_GROUPS.flatMap((group) => planRelease(group, all, namespace))
    .filter(({ action }) => action === "restore")
    .map(({ object }) => manifestOf(object));
  const merged = [...held, ...stored.filter((original) => !findNamed(held, original))];
  return merged.sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
}

/** Whether Picket still owes the original's return: it has the name, or is about to register it again. */
export function isOwed(
  original: ApiService,
  all: readonly ApiService[],
  namespace: string,
  serve: readonly ApiGroup[],
): boolean {
  const found = findNamed(all, original);
  return found ? isPickets(found, namespace) : serve.includes(original.spec.group as ApiGroup);
}

/** The APIService of the original's name, if it leads to the original's server again. */
export function findReturned(all: readonly ApiService[], original: ApiService): ApiService | undefined {
  const found = findNamed(all, original);
  return found && describeServer(found) === describeServer(original) ? found : undefined;
}

/** Whether the original is back and does not work, as when a removal was cut short before it could judge that. */
export function isBackAndUnavailable(original: ApiService, all: readonly ApiService[]): boolean {
  const found = findReturned(all, original);
  return found !== undefined && conditionOf(found, "Available")?.status !== "True";
}

/** A value that cannot be read counts as none. */
export async function readOriginals(kube: Kube, signal: AbortSignal): Promise<ApiService[]> {
  const found = await kube.find<{ data?: Record<string, string> }>(PATH, { signal });
  return Object.values(found?.data ?? {}).flatMap((text) => {
    try {
      return [originalFormat.parse(JSON.parse(text))];
    } catch {
      return [];
    }
  });
}

/** Writes only if `originals` differ from what was `stored`. With none, the ConfigMap is deleted. */
export async function writeOriginals(
  kube: Kube,
  stored: readonly ApiService[],
  originals: readonly ApiService[],
  signal: AbortSignal,
): Promise<void> {
  if (isDeepStrictEqual(stored, originals)) return;
  if (originals.length === 0) return void (await kube.delete(PATH, { signal }).catch(ignoreStatus(404)));
  const data = Object.fromEntries(originals.map((original) => [original.metadata.name, JSON.stringify(original)]));
  const configMap = { metadata: { ...ORIGINALS, labels: { "app.kubernetes.io/managed-by": "picket" } }, data };
  await kube.apply(RESOURCES.configMaps, configMap, { signal });
}
